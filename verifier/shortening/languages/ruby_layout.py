"""Normalize and minify the layout of Ruby code."""

import tree_sitter
import tree_sitter_ruby

from verifier.shortening.passes import layout
from verifier.shortening.passes.layout import PrecedenceLevel, PrecedenceTable
from verifier.shortening.syntax.tree import Edit, Grammar, ParsedProgram, SyntaxNode, apply_edits

GRAMMAR = Grammar(
    tree_sitter.Language(tree_sitter_ruby.language()),
    block_kinds=frozenset(
        {"program", "body_statement", "block_body", "then", "else", "do", "parenthesized_statements"}
    ),
    quoted_kinds=frozenset(
        {"string", "regex", "string_array", "symbol_array", "delimited_symbol", "subshell", "heredoc_body"}
    ),
)
MODIFIER_KINDS = ("if_modifier", "unless_modifier", "while_modifier", "until_modifier", "rescue_modifier")
ATOM_KINDS = frozenset(
    {"identifier", "constant", "global_variable", "integer", "float", "character", "simple_symbol", "nil"}
    | {"true", "false", "array", "hash", "call", "element_reference", "lambda", "scope_resolution"}
    | {"if", "unless", "while", "until", "for", "case", "parenthesized_statements", *GRAMMAR.quoted_kinds}
)
OPERATION_KINDS = frozenset({"binary", "assignment", "operator_assignment", "conditional", "pair", *MODIFIER_KINDS})
AMBIGUOUS_CHARACTER_PAIRS = frozenset(
    {"=~", "==", "=>", "!~", "!=", "<<", "&&", "||", "**", "::", "->", "..", "&.", "<="}
)
TRAILING_CONTINUATION_TOKENS = frozenset({"(", "[", "{", ",", "|", ".", "do", "then", "else"})
LEADING_CONTINUATION_TOKENS = frozenset({")", "]", "}", ".", "&."})
KEYWORDS_ALLOWED_AFTER_NUMBER = frozenset({"if", "unless", "while", "until", "end", "else", "and", "then"})


def is_unparenthesized(arguments: SyntaxNode) -> bool:
    """Return whether `arguments` has no parentheses, as in `puts a`."""
    return bool(arguments.children) and arguments.start == arguments.children[0].outer_start


def _get_special_level(node: SyntaxNode) -> PrecedenceLevel | None:
    if node.kind == "range":
        # Without parentheses, an endless range would consume the next expression.
        is_delimited = node.get_child("end") or node.parent_kind != "assignment"
        return PrecedenceLevel.ASSIGNMENT if is_delimited else PrecedenceLevel.SEQUENCE
    arguments = node.get_child("arguments") if node.kind == "call" else None
    is_not_keyword = node.kind == "unary" and node.children[0].text == "not"
    if is_not_keyword or (arguments and is_unparenthesized(arguments)):
        return PrecedenceLevel.SEQUENCE
    if node.kind == "assignment" and any(
        "list" in child.kind or "splat" in child.kind for child in node.named_children
    ):
        return PrecedenceLevel.SEQUENCE
    return None


PRECEDENCE = PrecedenceTable(
    binary_operator_groups=(
        *("||", "&&", "<=> == === != =~ !~", "< <= > >="),
        *("| ^", "&", "<< >>", "+ -", "* / %", "**"),
    ),
    levels_by_kind={
        **dict.fromkeys([*MODIFIER_KINDS, "return", "break", "next"], PrecedenceLevel.SEQUENCE),
        "assignment": PrecedenceLevel.ASSIGNMENT,
        "operator_assignment": PrecedenceLevel.ASSIGNMENT,
        "conditional": PrecedenceLevel.CONDITIONAL,
        "unary": PrecedenceLevel.UNARY,
    },
    atom_kinds=ATOM_KINDS,
    get_special_level=_get_special_level,
)


def normalize_layout(code: str) -> str:
    program = ParsedProgram(code, GRAMMAR)
    edits = [*program.comment_removals, *PRECEDENCE.remove_redundant_parentheses(program)]
    for group in program.find_nodes("parenthesized_statements"):
        if program.is_statement(group) and group.children:
            edits += [Edit(group.start, group.start + 1, ""), Edit(group.end - 1, group.end, "")]
    return apply_edits(code, edits)


def minify_layout(code: str) -> str:
    program = ParsedProgram(normalize_layout(code), GRAMMAR)
    tokens = [token for token in program.tokens if token.text != ";"]
    parts = [token.text for token in tokens[:1]]
    for index, (before, after) in enumerate(zip(tokens, tokens[1:])):
        gap = program.code[before.end : after.start]
        if ("\n" in gap or ";" in gap) and _needs_statement_separator(before, after):
            parts.append(";" if after.kind != "heredoc_body" else "\n")
        elif _needs_space(before, after) or (_is_ternary_operator(before) and _is_method(tokens[index - 1])):
            parts.append(" ")
        parts.append(after.text)
    return "".join(parts)


def _needs_statement_separator(before: SyntaxNode, after: SyntaxNode) -> bool:
    is_operator = not before.is_named and before.parent_kind in OPERATION_KINDS
    return (
        not is_operator
        and before.text not in TRAILING_CONTINUATION_TOKENS
        and after.text not in LEADING_CONTINUATION_TOKENS
    )


def _needs_space(before: SyntaxNode, after: SyntaxNode) -> bool:
    if before.kind == "regex":
        return after.text[0].isalpha()
    if before.kind == "integer" and before.text.isdecimal():
        return after.text[0] in layout.WORD_CHARACTERS and after.text not in KEYWORDS_ALLOWED_AFTER_NUMBER
    if before.text[-1] in layout.WORD_CHARACTERS and after.text[0] in "?!" and after.text != "!=":
        return before.kind not in ("character", "float")
    if after.text == ":" and after.parent_kind == "conditional":
        return _is_method(before)
    if after.text == "::" and after.parent and after.parent.start == after.start:
        return True
    ancestors = [ancestor for ancestor in after.iter_ancestors() if ancestor.start == after.start]
    if _is_method(before) and any(node.kind == "argument_list" and is_unparenthesized(node) for node in ancestors):
        return after.text[0] not in "'\""
    return layout.needs_separator(before.text, after.text, AMBIGUOUS_CHARACTER_PAIRS)


def _is_ternary_operator(token: SyntaxNode) -> bool:
    return not token.is_named and token.parent_kind == "conditional"


def _is_method(token: SyntaxNode) -> bool:
    return token.field_name == "method" or token.kind == "constant" or token.text in ("gets", "p")
