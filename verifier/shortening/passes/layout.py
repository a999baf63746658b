"""Minify parentheses, braces and spaces in languages without significant indentation."""

import string
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum

from verifier.shortening.syntax.tree import Edit, ParsedProgram, SyntaxNode

WORD_CHARACTERS = frozenset(string.ascii_letters + string.digits + "_$" + "".join(map(chr, range(128, 256))))
BRACED_BLOCK_KINDS = frozenset({"statement_block", "compound_statement"})
BODY_OWNER_KINDS = frozenset(
    {"if_statement", "else_clause", "for_statement", "for_in_statement", "while_statement", "do_statement"}
)
PARENTHESIZED_CONDITION_KINDS = frozenset(
    {"if_statement", "else_clause", "while_statement", "do_statement", "switch_statement"}
)
POSTFIX_OPERAND_FIELDS = frozenset({"object", "function", "receiver", "constructor"})


class PrecedenceLevel(IntEnum):
    """The precedence of an expression. Higher levels bind tighter."""

    ALWAYS_PARENTHESIZED = -1
    SEQUENCE = 0
    ASSIGNMENT = 1
    CONDITIONAL = 2
    BINARY = 3  # the lowest binary operator group; each following group adds 1
    UNARY = 20
    ATOM = 30


@dataclass(frozen=True)
class PrecedenceTable:
    binary_operator_groups: tuple[str, ...]  # space-separated operators, lowest precedence first
    levels_by_kind: Mapping[str, PrecedenceLevel]  # for the other compound expressions
    atom_kinds: frozenset[str]  # expressions that never need parentheses
    get_special_level: Callable[[SyntaxNode], PrecedenceLevel | None]  # a context-dependent override
    else_branch_level: PrecedenceLevel = PrecedenceLevel.ASSIGNMENT  # the minimum after a ternary's colon

    def get_level(self, node: SyntaxNode) -> int:
        if (level := self.get_special_level(node)) is not None:
            return level
        if node.kind.startswith("binary"):
            for index, group in enumerate(self.binary_operator_groups):
                if node.children[1].text in group.split():
                    return PrecedenceLevel.BINARY + index
            return PrecedenceLevel.SEQUENCE
        return self.levels_by_kind.get(node.kind, PrecedenceLevel.ATOM)

    def is_compound(self, node: SyntaxNode) -> bool:
        return self.get_level(node) < PrecedenceLevel.ATOM

    def is_expression(self, node: SyntaxNode) -> bool:
        return node.is_named and (node.kind in self.atom_kinds or self.is_compound(node))

    def remove_redundant_parentheses(self, program: ParsedProgram) -> Iterator[Edit]:
        for node in program.nodes:
            if node.parenthesis_spans:
                is_needed = self.get_level(node) < self._get_min_level(node, program)
                for span in node.parenthesis_spans[is_needed:]:
                    yield Edit(span.start, span.start + 1, " ")
                    yield Edit(span.stop - 1, span.stop, "")

    def _get_min_level(self, node: SyntaxNode, program: ParsedProgram) -> int:
        """Return the lowest precedence that `node` can have in its position without parentheses."""
        parent = node.parent
        assert parent
        parent_level = self.get_level(parent)
        if parent.kind == "ERROR" or (
            node.field_name in ("condition", "value") and parent.kind in PARENTHESIZED_CONDITION_KINDS
        ):
            return PrecedenceLevel.ATOM + 1
        if node.field_name in POSTFIX_OPERAND_FIELDS or (
            node.field_name == "argument" and parent_level == PrecedenceLevel.ATOM
        ):
            return PrecedenceLevel.ATOM
        if parent.kind.startswith("binary"):
            is_first = node is parent.children[0]
            if parent.children[1].text == "**":
                return PrecedenceLevel.ATOM if is_first else parent_level
            return max(PrecedenceLevel.ASSIGNMENT, parent_level if is_first else parent_level + 1)
        if parent.kind == "range" or parent_level == PrecedenceLevel.UNARY:
            return PrecedenceLevel.UNARY if parent_level == PrecedenceLevel.UNARY else PrecedenceLevel.BINARY
        if parent_level == PrecedenceLevel.CONDITIONAL:
            if node.field_name == "condition":
                return PrecedenceLevel.BINARY
            return self.else_branch_level if node.field_name == "alternative" else PrecedenceLevel.ASSIGNMENT
        is_statement_level = parent.kind.endswith("_statement") or program.is_statement(node)
        is_in_sequence = parent.kind in ("sequence_expression", "comma_expression")
        if is_statement_level or is_in_sequence or node.field_name == "index":
            return PrecedenceLevel.SEQUENCE
        return PrecedenceLevel.ASSIGNMENT


def add_missing_braces(program: ParsedProgram) -> Iterator[Edit]:
    for body in _find_bodies(program):
        if body.kind not in BRACED_BLOCK_KINDS:
            yield Edit(body.outer_start, body.outer_start, "{")
            yield Edit(body.outer_end, body.outer_end, "}")
    for token in program.tokens:
        owner = token.parent
        if token.text == ";" and owner and owner.text == ";":  # an empty statement
            if program.is_statement(owner):
                yield token.build_edit("")
            elif owner.field_name in ("body", "consequence") and owner.kind != ";":
                yield token.build_edit("{}")


def remove_redundant_braces(program: ParsedProgram, is_expression: Callable[[SyntaxNode], bool]) -> dict[int, str]:
    """Return token replacements, by offset, that unbrace each body of one statement or only expressions."""
    replacements: dict[int, str] = {}
    for body in _find_bodies(program):
        statements = body.children
        has_else = body.field_name == "consequence" and body.parent and body.parent.get_child("alternative")
        if body.kind not in BRACED_BLOCK_KINDS or (
            has_else and any(node.kind == "if_statement" for node in body.list_subtree())
        ):
            continue
        if all(map(is_expression, statements)) or (len(statements) == 1 and "declaration" not in statements[0].kind):
            replacements |= {statement.outer_end - 1: "," for statement in statements[:-1]}
            replacements |= {body.start: "", body.end - 1: "" if statements else ";"}
    return replacements


def _find_bodies(program: ParsedProgram) -> Iterator[SyntaxNode]:
    for owner in program.find_nodes(*BODY_OWNER_KINDS):
        for child in owner.named_children:
            if child.field_name in ("body", "consequence") or owner.kind == "else_clause":
                yield child


def needs_separator(before: str, after: str, ambiguous_pairs: frozenset[str]) -> bool:
    """Return whether `before` and `after` would be tokenized differently without a space between them."""
    return {before[-1], after[0]} <= WORD_CHARACTERS or before[-1] + after[0] in ambiguous_pairs


def join_tokens(tokens: list[str], ambiguous_pairs: frozenset[str]) -> str:
    spaced_tokens = (
        " " * needs_separator(before, after, ambiguous_pairs) + after for before, after in zip(tokens, tokens[1:])
    )
    return "".join([*tokens[:1], *spaced_tokens])
