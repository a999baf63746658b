"""Convert a function that consists of one loop into a tail-recursive function.

In the patterns of `recursion_templates`, _P is the parameters, _I and _J are the initializers, and _S and _U
are the loop body. In the templates, _D is the local variables as parameters with defaults, and _N is the
arguments of the recursive call.
"""

import contextlib
from collections.abc import Iterator, Mapping, Sequence

from verifier.shortening.language_rules import LanguageRules
from verifier.shortening.syntax.patterns import Bindings, TemplateExpander, TemplateExpansionError, compile_pattern
from verifier.shortening.syntax.tree import Edit, ParsedProgram, SyntaxNode, apply_edits
from verifier.shortening.syntax.variables import (
    build_substitution_edits,
    find_variables,
    parenthesize_if_compound,
    parse_assignment,
)


def convert_loop_to_recursion(program: ParsedProgram, rules: LanguageRules) -> Iterator[Edit]:
    for loop_pattern, template in rules.recursion_templates.items():
        for node in filter(program.is_statement, program.nodes):
            for bindings, matched_nodes in compile_pattern(loop_pattern, rules).find_matches(node, {}):
                with contextlib.suppress(TemplateExpansionError):
                    text_bindings = _build_defaults_and_arguments(bindings, program, rules)
                    expander = TemplateExpander(program, rules, bindings, text_bindings=text_bindings)
                    yield expander.build_replacement(matched_nodes, compile_pattern(template, rules))


def _build_defaults_and_arguments(bindings: Bindings, program: ParsedProgram, rules: LanguageRules) -> dict[str, str]:
    defaults = _execute_symbolically([*bindings.get("_I", ()), *bindings.get("_J", ())], program, rules)
    updates = _execute_symbolically([*bindings.get("_S", ()), *bindings.get("_U", ())], program, rules)
    names = [use.text for parameter in bindings["_P"] for use in find_variables(parameter, rules)[:1]]
    if not updates or any(name in names for name in defaults):
        raise TemplateExpansionError("the loop assigns no variable, or an initializer assigns a parameter")
    # Loop-invariant variables come last, so the recursive call can omit them.
    names += [name for name in defaults if name in updates]
    ordered_names = sorted(defaults, key=lambda name: name not in updates)
    return {
        "_D": ", ".join(f"{name}={defaults[name]}" for name in ordered_names),
        "_N": ", ".join(updates.get(name, name) for name in names),
    }


def _execute_symbolically(
    statements: Sequence[SyntaxNode], program: ParsedProgram, rules: LanguageRules
) -> dict[str, str]:
    """Return each variable's value after `statements`, as an expression over the initial values."""
    values: dict[str, str] = {}
    for statement in _flatten_sequences(statements):
        values |= _evaluate_assignment(statement, values, program, rules)
    return values


def _flatten_sequences(statements: Sequence[SyntaxNode]) -> Iterator[SyntaxNode]:
    for node in statements:
        yield from _flatten_sequences(node.named_children) if node.kind == "sequence_expression" else [node]


def _evaluate_assignment(
    node: SyntaxNode, values: Mapping[str, str], program: ParsedProgram, rules: LanguageRules
) -> dict[str, str]:
    def substitute_values(value: SyntaxNode) -> str:
        if edits := build_substitution_edits(value, values, rules):
            return f"({apply_edits(program.code, edits, value.start, value.end)})"
        return parenthesize_if_compound(value, rules)

    if assignment := parse_assignment(node, rules):
        text = substitute_values(assignment.value)
        if assignment.operator:
            text = f"({substitute_values(node.children[0])} {assignment.operator} {text})"
        return {assignment.name: text}
    if node.kind == "update_expression":
        (counter,) = node.named_children
        return {counter.text: f"({substitute_values(counter)} {'+' if '++' in node.text else '-'} 1)"}
    if "assignment" in node.kind:  # parallel assignment
        targets, sources = node.children[0].named_children, node.children[-1].named_children
        if len(targets) == len(sources) and node.children[0].kind.endswith(("list", "pattern")):
            return {target.text: substitute_values(source) for target, source in zip(targets, sources)}
    raise TemplateExpansionError(f"expected an assignment, got {node.kind}")
