"""Find the reads and assignments of variables."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from verifier.shortening.language_rules import LanguageRules
from verifier.shortening.syntax.tree import Edit, ParsedProgram, SyntaxNode


class Assignment(NamedTuple):
    node: SyntaxNode
    name: str
    operator: str  # "+" for +=, and empty for =
    value: SyntaxNode


def parse_assignment(node: SyntaxNode, rules: LanguageRules) -> Assignment | None:
    if "assignment" not in node.kind or "pattern" in node.kind or len(node.children) != 3:
        return None
    target, operator, value = node.children
    if target.kind != "identifier" or not rules.is_expression(value):
        return None
    return Assignment(node, target.text, operator.text.removesuffix("="), value)


def find_variables(root: SyntaxNode, rules: LanguageRules) -> list[SyntaxNode]:
    return [node for node in root.list_subtree() if node.kind == "identifier" and rules.is_variable(node)]


def build_substitution_edits(root: SyntaxNode, values: Mapping[str, str], rules: LanguageRules) -> list[Edit]:
    """Return edits that replace each variable under `root` by its entry in `values`."""
    return [use.build_edit(values[use.text]) for use in find_variables(root, rules) if use.text in values]


def parenthesize_if_compound(node: SyntaxNode, rules: LanguageRules) -> str:
    """Return text for `node` that is safe as an operand. Minification removes redundant parentheses."""
    return f"({node.text})" if rules.is_compound(node) else node.text


def find_loop_control_nodes(program: ParsedProgram, rules: LanguageRules) -> Iterator[SyntaxNode]:
    """Yield each loop's condition, and the nodes in the loop that assign that condition's variables."""
    for loop in program.nodes:
        if loop.kind.startswith(("while", "until", "for", "do")) and (condition := loop.get_child("condition")):
            yield condition
            names = {use.text for use in find_variables(condition, rules)}
            for use in find_variables(loop, rules):
                if use.text in names and rules.is_bound(use):
                    yield next(node for node in use.iter_ancestors() if "list" not in node.kind)
