"""Measure condition coverage with mutants. Without full coverage, a rewrite could delete code undetected."""

from collections.abc import Iterator

from verifier.shortening.language_rules import LanguageRules
from verifier.shortening.syntax.tree import ParsedProgram, SyntaxNode
from verifier.shortening.syntax.variables import parenthesize_if_compound

ABORT_CALL = "abort()"  # crashes in every language: it either aborts or is undefined
LOGICAL_OPERATORS = frozenset({"and", "or", "&&", "||"})


def generate_coverage_mutants(code: str, rules: LanguageRules) -> Iterator[str]:
    """Yield one mutant of `code` for each outcome of each condition. It crashes on that outcome."""
    for node in ParsedProgram(code, rules.grammar).nodes:
        is_nonconstant = node.children or node.kind == "identifier"
        if is_nonconstant and _is_condition(node) and rules.is_expression(node):
            test = parenthesize_if_compound(node, rules)
            for then, otherwise in (test, ABORT_CALL), (ABORT_CALL, test):
                conditional = rules.conditional_template.format(test=test, then=then, otherwise=otherwise)
                yield rules.minify_layout(node.build_edit(f"({conditional})").apply_edit(code))


def _is_condition(node: SyntaxNode) -> bool:
    if not node.parent:
        return False
    siblings = node.parent.children
    follows_if = node is not siblings[0] and siblings[siblings.index(node) - 1].text == "if"
    return (
        node.field_name == "condition" or follows_if or any(sibling.text in LOGICAL_OPERATORS for sibling in siblings)
    )
