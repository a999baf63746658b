"""Text-level rewrites: the final cleanup of parsed code, and all rewrites for a language with no grammar."""

import re
import string
from collections import Counter
from collections.abc import Iterator

from verifier.shortening.language_rules import RewritePhase, RewriteStep
from verifier.shortening.syntax.tree import Edit, ParsedProgram, merge_edits

CLOSING_BRACKETS = {"(": ")", "[": "]", "{": "}"}
WHITESPACE = " \t\n"
MAX_DELETED_TOKEN_COUNT = 4
NAME_ASSIGNMENT_PATTERN = re.compile(r"(?<![^\n;])[A-Za-z]=")  # such as f= at the start of a statement
TOKEN_PATTERN = re.compile(r"\w+|[ \t\n]+|.")  # a word, whitespace, or any other character


def generate_cleanup_steps(program: ParsedProgram) -> Iterator[RewriteStep]:
    """Yield deletions of separators and brackets that the minifier kept, outside quoted tokens."""
    code, phase = program.code, RewritePhase.SPECULATIVE
    quoted_tokens = [token for token in program.tokens if token.kind in program.grammar.quoted_kinds]
    edits = [Edit(offset, offset + 1, "") for offset, character in enumerate(code) if character in WHITESPACE + ";"]
    for edit in [*edits, *_remove_bracket_pairs(code)]:
        joins_words = not edit.text and (code[edit.start - 1] + code[edit.end : edit.end + 1]).isalpha()
        if not joins_words and not any(token.start <= edit.start < token.end for token in quoted_tokens):
            yield RewriteStep("Remove whitespace, semicolon or brackets", phase, edit, is_unsound=True)
    for match in NAME_ASSIGNMENT_PATTERN.finditer(code):
        yield RewriteStep("Remove function name", phase, Edit(*match.span(), ""))


def generate_textual_steps(code: str) -> Iterator[RewriteStep]:
    tokens = [Edit(*match.span(), match[0]) for match in TOKEN_PATTERN.finditer(code)]
    for name, phase, edits in [
        ("Remove comment or whitespace", RewritePhase.FIRST, _remove_comments_and_whitespace(code, tokens)),
        ("Shorten name", RewritePhase.FIRST, _shorten_names(code, tokens)),
        ("Remove brackets", RewritePhase.LAST, _remove_bracket_pairs(code)),
    ]:
        yield from (RewriteStep(name, phase, edit) for edit in edits)
    for count in range(1, MAX_DELETED_TOKEN_COUNT + 1):
        for first, last in zip(tokens, tokens[count - 1 :]):
            text = code[first.start : last.end]
            if all(text.count(opener) == text.count(closer) for opener, closer in CLOSING_BRACKETS.items()):
                deletion = Edit(first.start, last.end, "")
                yield RewriteStep("Remove tokens", RewritePhase.SPECULATIVE, deletion, is_unsound=True)


def _remove_comments_and_whitespace(code: str, tokens: list[Edit]) -> Iterator[Edit]:
    start = 0
    for line in code.split("\n"):
        yield Edit(start, start + len(line) + 1, "")
        for comment_prefix in "#", "//", "--":
            if comment_prefix in line:
                yield Edit(start + line.index(comment_prefix), start + len(line), "")
        start += len(line) + 1
    gaps = [token for token in tokens if token.text[0] in WHITESPACE]
    removable_gaps = [gap for gap in gaps if not (code[gap.start - 1] + code[gap.end : gap.end + 1]).isalnum()]
    for selected_gaps in removable_gaps, [gap for gap in removable_gaps if "\n" not in gap.text]:
        if selected_gaps:
            yield merge_edits(code, [gap._replace(text="") for gap in selected_gaps])
    yield from (gap._replace(text=gap.text.strip(" \t")[:1] or " ") for gap in gaps)


def _shorten_names(code: str, tokens: list[Edit]) -> Iterator[Edit]:
    words = Counter(token.text for token in tokens if token.text.isidentifier())
    for letter in [letter for letter in string.ascii_letters if letter not in words and letter != "f"][:1]:
        for word in words:
            yield merge_edits(code, [token._replace(text=letter) for token in tokens if token.text == word])


def _remove_bracket_pairs(code: str) -> Iterator[Edit]:
    open_offsets = []
    for offset, character in enumerate(code):
        if character in CLOSING_BRACKETS:
            open_offsets.append(offset)
        elif open_offsets and character == CLOSING_BRACKETS[code[open_offsets[-1]]]:
            start = open_offsets.pop()
            yield Edit(start, offset + 1, code[start + 1 : offset])
            yield Edit(start, offset + 1, " " + code[start + 1 : offset])
