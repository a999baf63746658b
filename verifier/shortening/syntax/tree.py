"""Syntax trees and text edits. Code is decoded as Latin-1, so that character offsets are byte offsets."""

import string
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import tree_sitter

PUNCTUATION = frozenset("(){},;")
NO_OP_KINDS = frozenset({"empty_statement", "pass_statement"})
PARENTHESIZED_KINDS = frozenset({"parenthesized_expression", "parenthesized_statements"})


class Edit(NamedTuple):
    start: int
    end: int
    text: str

    def apply_edit(self, code: str) -> str:
        return code[: self.start] + self.text + code[self.end :]


def apply_edits(code: str, edits: Iterable[Edit], start: int = 0, end: int | None = None) -> str:
    """Return `code[start:end]` with `edits` applied. The edits must not overlap."""
    parts = []
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        parts += [code[start : edit.start], edit.text]
        start = edit.end
    return "".join(parts) + code[start:end]


def merge_edits(code: str, edits: Sequence[Edit]) -> Edit:
    start, end = min(edit.start for edit in edits), max(edit.end for edit in edits)
    return Edit(start, end, apply_edits(code, edits, start, end))


@dataclass(eq=False, slots=True)
class SyntaxNode:
    """A tree node. Punctuation and grouping parentheses are omitted, so patterns ignore them."""

    kind: str
    field_name: str | None  # the grammar's field in the parent, such as "condition"
    start: int
    end: int
    text: str
    is_named: bool  # not a keyword or an operator
    parent: SyntaxNode | None
    outer_start: int  # the outer span includes parentheses and a terminating semicolon
    outer_end: int
    children: list[SyntaxNode] = field(default_factory=list)
    parenthesis_spans: tuple[range, ...] = ()  # innermost first

    def list_subtree(self) -> list[SyntaxNode]:
        """Return this node and its descendants in preorder."""
        nodes, stack = [], [self]
        while stack:
            node = stack.pop()
            nodes.append(node)
            stack += reversed(node.children)
        return nodes

    def iter_ancestors(self) -> Iterator[SyntaxNode]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    def get_child(self, field_name: str) -> SyntaxNode | None:
        return next((child for child in self.children if child.field_name == field_name), None)

    def build_edit(self, text: str) -> Edit:
        return Edit(self.start, self.end, text)

    def is_structurally_equal(self, other: SyntaxNode) -> bool:
        if not self.children and not other.children:
            return self.text.replace('"', "'") == other.text.replace('"', "'")
        if self.kind != other.kind or len(self.children) != len(other.children):
            return False
        return all(map(SyntaxNode.is_structurally_equal, self.children, other.children))

    @property
    def named_children(self) -> list[SyntaxNode]:
        return [child for child in self.children if child.is_named]

    @property
    def parent_kind(self) -> str:
        return self.parent.kind if self.parent else ""


@dataclass(frozen=True)
class Grammar:
    language: tree_sitter.Language
    block_kinds: frozenset[str]  # node kinds whose children are statements
    quoted_kinds: frozenset[str]  # node kinds whose text must be preserved verbatim, such as strings


class ParsedProgram:
    def __init__(self, code: str, grammar: Grammar) -> None:
        self.code, self.grammar = code, grammar
        self.tokens: list[SyntaxNode] = []  # excludes comments; a quoted node is one token
        self.comment_removals: list[Edit] = []
        tree = tree_sitter.Parser(grammar.language).parse(code.encode("latin-1"))
        self.has_error = tree.root_node.has_error
        self.root = self._convert_subtree(tree.walk(), None, in_quotes=False)

    @cached_property
    def nodes(self) -> list[SyntaxNode]:
        return self.root.list_subtree()

    @cached_property
    def unused_letters(self) -> list[str]:
        used_names = {node.text for node in self.nodes if not node.children}
        return [letter for letter in string.ascii_lowercase if letter not in used_names and letter != "f"]

    def find_nodes(self, *kinds: str) -> list[SyntaxNode]:
        return [node for node in self.nodes if node.kind in kinds and node.is_named]

    def is_statement(self, node: SyntaxNode) -> bool:
        return node.parent_kind in self.grammar.block_kinds

    def get_indent(self, position: int) -> int:
        line = self.code[self.code.rfind("\n", 0, position) + 1 : position]
        return len(line) - len(line.lstrip(" "))

    def _convert_subtree(
        self, cursor: tree_sitter.TreeCursor, parent: SyntaxNode | None, in_quotes: bool
    ) -> SyntaxNode:
        """Convert the subtree at `cursor`, appending to `tokens` and `comment_removals`."""
        raw_node = cursor.node
        assert raw_node
        kind, start, end = raw_node.type, raw_node.start_byte, raw_node.end_byte
        node = SyntaxNode(
            kind, cursor.field_name, start, end, self.code[start:end], raw_node.is_named, parent, start, end
        )
        if kind == "comment":
            self.comment_removals.append(node.build_edit(" "))
            return node
        is_quoted = raw_node.is_named and kind in self.grammar.quoted_kinds
        has_children = cursor.goto_first_child()
        if (is_quoted or not has_children) and end > start and not in_quotes:
            self.tokens.append(node)
        if not has_children:
            return node
        while True:
            child = self._convert_subtree(cursor, node, in_quotes or is_quoted)
            if self._is_kept(child, node):
                node.children.append(child)
            if not cursor.goto_next_sibling():
                break
        cursor.goto_parent()
        if is_quoted and not any(child.children for child in node.children):
            node.children = []
        if len(node.children) == 1 and (kind in PARENTHESIZED_KINDS or kind == "expression_statement"):
            return _unwrap_only_child(node)
        if kind == "generator_expression" and node.field_name == "arguments":
            return _wrap_in_argument_list(node)
        return node

    def _is_kept(self, child: SyntaxNode, parent: SyntaxNode) -> bool:
        if child.text == ";" and parent.kind == "for_statement":
            child.kind, child.children, child.is_named = ";", [], False
            return True  # only semicolons distinguish the clauses of a for header
        if child.kind == "expression_statement" and not child.children:
            return False
        if child.kind in ("do", "then", "end", "else") and not child.is_named:
            return parent.kind not in self.grammar.block_kinds
        return child.kind not in PUNCTUATION and child.kind not in NO_OP_KINDS and child.kind != "comment"


def _unwrap_only_child(wrapper: SyntaxNode) -> SyntaxNode:
    (node,) = wrapper.children
    node.parent, node.field_name = wrapper.parent, wrapper.field_name
    node.outer_start, node.outer_end = wrapper.start, wrapper.end
    if wrapper.kind in PARENTHESIZED_KINDS:
        node.parenthesis_spans += (range(wrapper.start, wrapper.end),)
    return node


def _wrap_in_argument_list(node: SyntaxNode) -> SyntaxNode:
    """Give `f(x for x in y)` the same tree as `f((x for x in y))`."""
    arguments = replace(node, kind="argument_list", children=[node])
    node.parent, node.field_name = arguments, None
    return arguments


def shift_indentation(text: str, columns: int) -> str:
    """Indent every line of `text` except the first by `columns`, which may be negative."""
    if columns >= 0:
        return text.replace("\n", "\n" + " " * columns)
    return text.replace("\n" + " " * -columns, "\n")
