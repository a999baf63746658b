"""Static analysis of a source's top level: its definitions and the references between them."""

import re
import warnings
from bisect import bisect_left
from functools import cache, lru_cache
from importlib import import_module
from itertools import pairwise
from typing import NamedTuple

lazy from tree_sitter import Language as Grammar
lazy from tree_sitter import Node, Parser

from verifier.core.clock import Clock, Deadline, thread_clock
from verifier.core.time_limits import PARSE_TIMEOUT_SECONDS
from verifier.languages.name_resolution import (
    find_free_names,
    find_string_references,
    get_name_without_sigil,
    get_text,
    is_reflection,
    mask_definition,
    walk_tree,
)
from verifier.languages.regex_analysis import RegexAnalyzer
from verifier.languages.schema import GrammarConfig, Language, SourcePatterns

DEFAULT_FUNCTION_NAME = "f"
PARSE_CHUNK_SIZE = 256
MAX_UNTIMED_SOURCE_SIZE = 2048
# Nodes whose children are treated as top-level statements.
WRAPPER_NODE_TYPES = {"expression_statement", "lexical_declaration", "variable_declaration", "sequence_expression"}
PARENTHESIZED_NODE_TYPES = {"parenthesized_expression", "parenthesized_statements"}
STRING_PREFIX_NODE_TYPE = "string_start"  # as in Python's f"..."
QUALIFIER_PATTERN = re.compile(r"[{}]|\w*::")  # as in Perl's ${f} and $::f
NAME_ASSIGNMENT_PATTERN = re.compile(rb"f=(?:\\\n)?[ \t]*")


class SourceAnalysis(NamedTuple):
    anonymous_function_offset: int | None = None  # of the first top-level anonymous function
    unused_name_span: range | None = None  # the byte span of an `f=` whose name is never referenced
    references: dict[str, set[str]] = {}  # the free names in each top-level definition
    reads_input: bool = False
    bodies: dict[str, str] = {}  # the text of each definition, as `mask_definition` returns it
    last_statement_offset: int = 0  # where a bare expression such as `str.upper` would start
    is_complete: bool = True  # False if parsing timed out; only `reads_input` may then be set


@lru_cache(maxsize=8)
def analyze_source(code: bytes, language: Language) -> SourceAnalysis:
    """Analyze `code` with the patterns or the grammar of `language`. With neither, the result is empty."""
    if language.patterns:
        return _analyze_with_patterns(code.decode("latin-1"), language.patterns)
    if not (syntax := language.syntax):
        return SourceAnalysis()
    try:
        return _analyze_with_grammar(code, syntax)
    except TimeoutError:
        return SourceAnalysis(reads_input=_matches_program(code, None, syntax), is_complete=False)


def _analyze_with_patterns(text: str, patterns: SourcePatterns) -> SourceAnalysis:
    analyzer = RegexAnalyzer(text, patterns)
    anonymous_offset, is_program = analyzer.find_anonymous_function_offset(), analyzer.is_program()
    is_named_function = anonymous_offset is None and not is_program
    name_span = analyzer.find_unused_name_span(DEFAULT_FUNCTION_NAME) if is_named_function else None
    bodies = analyzer.get_bodies()
    references = {name: set(re.findall(patterns.name, body)) for name, body in bodies.items()}
    return SourceAnalysis(anonymous_offset, name_span, references, is_program, bodies)


def _analyze_with_grammar(code: bytes, syntax: GrammarConfig) -> SourceAnalysis:
    root = _parse_source(code, syntax)
    matches = re.finditer(syntax.parenthesize.encode(), code) if root.has_error else ()
    if not (boundaries := [offset for match in matches for offset in match.span(1)]):
        return _analyze_tree(root, code, syntax)
    # Parse again with parentheses around each match, then map the offsets back to `code`.
    segments = [code[start:stop] for start, stop in pairwise([0, *boundaries, len(code)])]
    brackets = [b"(", b")"] * (len(boundaries) // 2) + [b""]
    repaired = b"".join(segment + bracket for segment, bracket in zip(segments, brackets))
    inserted_offsets = [offset + index for index, offset in enumerate(boundaries)]

    def map_offset(offset: int) -> int:
        return offset - bisect_left(inserted_offsets, offset)

    analysis = _analyze_tree(_parse_source(repaired, syntax), repaired, syntax)
    anonymous_offset, name_span = analysis.anonymous_function_offset, analysis.unused_name_span
    return analysis._replace(
        anonymous_function_offset=anonymous_offset and map_offset(anonymous_offset),
        unused_name_span=name_span and range(map_offset(name_span.start), map_offset(name_span.stop)),
        last_statement_offset=map_offset(analysis.last_statement_offset),
    )


def _parse_source(code: bytes, syntax: GrammarConfig, clock: Clock = thread_clock) -> Node:
    """Return the root node of `code`. Raise TimeoutError after PARSE_TIMEOUT_SECONDS on `clock`.

    The timeout is needed because error recovery takes quadratic time and runs outside the sandbox.
    """
    parser = Parser(_load_grammar(syntax.grammar))
    code += syntax.terminator.encode()
    if len(code) > MAX_UNTIMED_SOURCE_SIZE:
        deadline = Deadline(clock, PARSE_TIMEOUT_SECONDS)
        # A trial parse, whose read callback reports end of input once the deadline expires.
        parser.parse(lambda offset, _: b"" if deadline.has_expired() else code[offset : offset + PARSE_CHUNK_SIZE])
        if deadline.has_expired():
            raise TimeoutError
    return parser.parse(code).root_node


@cache
def _load_grammar(specifier: str) -> Grammar:
    module_name, _, function_name = specifier.partition(":")
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # from older bindings
        return Grammar(getattr(import_module(module_name), function_name or "language")())


def _analyze_tree(root: Node, code: bytes, syntax: GrammarConfig) -> SourceAnalysis:
    statements = [node for node in _get_statements(root) if node.start_byte < len(code)]  # omit `terminator`
    anonymous_offset = next((node.start_byte for node in statements if _is_anonymous(node, syntax)), None)
    references: dict[str, set[str]] = {}
    bodies: dict[str, list[bytes]] = {}
    definitions: dict[str, list[Node]] = {}
    for node in statements:
        if name_node := node.child_by_field_name("left") or node.child_by_field_name("name"):
            name, free_names = get_name_without_sigil(name_node), set(find_free_names(node, syntax))
            definitions.setdefault(name, []).append(node)
            references.setdefault(name, set()).update(map(get_name_without_sigil, free_names))
            bodies.setdefault(name, []).append(mask_definition(node, code, free_names, syntax))
    for name, string_references in find_string_references(definitions, references, syntax).items():
        references[name] |= string_references
    reads_input = _matches_program(code, root, syntax) or any(
        {get_text(node), node.type}.intersection(syntax.input) and not _is_append_target(node, code)
        for node in walk_tree(root, skipped_types={*syntax.anonymous, *syntax.named})
    )
    is_named_function = anonymous_offset is None and not reads_input
    return SourceAnalysis(
        anonymous_offset,
        _find_unused_name_span(code, root, statements, syntax) if is_named_function else None,
        references,
        reads_input,
        {name: b"\n".join(parts).decode("latin-1") for name, parts in bodies.items()},
        max((node.start_byte for node in statements if not node.is_extra), default=0),
    )


def _matches_program(code: bytes, root: Node | None, syntax: GrammarConfig) -> bool:
    """Return whether `code` matches `syntax.program`, with the strings and comments under `root` masked."""
    if not syntax.program:
        return False
    text = bytearray(code)
    for node in walk_tree(root) if root else ():
        if node.type == "comment" or node.type in syntax.strings:
            text[node.start_byte : node.end_byte] = b" " * len(code[node.start_byte : node.end_byte])
    return bool(re.search(syntax.program, text.decode("latin-1")))


def _get_statements(root: Node) -> list[Node]:
    statements, stack = [], root.named_children[::-1]
    while stack:
        if (node := stack.pop()).type in WRAPPER_NODE_TYPES:
            stack += node.named_children[::-1]
        else:
            statements.append(node)
    return statements


def _is_anonymous(node: Node, syntax: GrammarConfig) -> bool:
    while node.type in PARENTHESIZED_NODE_TYPES and len(node.named_children) == 1:
        node = node.named_children[0]
    leading_nodes = node.named_children[:1] if node.child_by_field_name("block") else []
    return node.type in syntax.anonymous or any(get_text(child) in syntax.anonymous for child in leading_nodes)


def _is_append_target(node: Node, code: bytes) -> bool:
    """Return whether `<<` follows `node`. Ruby's `$*<<x` uses ARGV as an empty list, not as input."""
    return code.startswith(b"<<", node.end_byte)


def _find_unused_name_span(code: bytes, root: Node, statements: list[Node], syntax: GrammarConfig) -> range | None:
    """Return the span of the `f=` before a function, unless `f` is referenced."""
    for statement in statements:
        name, value = statement.child_by_field_name("left"), statement.child_by_field_name("right")
        if not name or not value or get_text(name) != syntax.sigil + DEFAULT_FUNCTION_NAME:
            continue
        assignment = NAME_ASSIGNMENT_PATTERN.match(code, name.end_byte - len(DEFAULT_FUNCTION_NAME))
        is_function = _is_anonymous(value, syntax) or value.type in syntax.ready_made
        if assignment and is_function:
            is_referenced = _is_name_referenced(name, code, root, syntax)
            return None if is_referenced else range(name.start_byte, assignment.end())
    return None


def _is_name_referenced(definition: Node, code: bytes, root: Node, syntax: GrammarConfig) -> bool:
    """Return whether the name `definition` may be referenced. A false negative makes the answer fail."""
    if root.has_error or any(is_reflection(node, syntax) for node in walk_tree(root)):
        # The tree may omit references, so count every occurrence of `f` as a word.
        name_pattern = rb"(?<![A-Za-z_])%bf\b" % re.escape(syntax.sigil).encode()
        prefix_offsets = {node.start_byte for node in walk_tree(root) if node.type == STRING_PREFIX_NODE_TYPE}
        if sum(match.start() not in prefix_offsets for match in re.finditer(name_pattern, code)) > 1:
            return True
    names = (name for name in find_free_names(root, syntax) if name != definition)
    return any(QUALIFIER_PATTERN.sub("", get_text(name)) == get_text(definition) for name in names)
