"""Every idiom matches its own pattern, and its replacements parse."""

import itertools

import pytest

from verifier.shortening.languages import find_language_rules
from verifier.shortening.passes.idioms import generate_idiom_steps, read_idioms
from verifier.shortening.syntax.patterns import NUMBER_METAVARIABLES, TemplateExpander
from verifier.shortening.syntax.tree import ParsedProgram, apply_edits

pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning", "ignore::DeprecationWarning")


def parse_code(code, rules):
    return ParsedProgram(rules.normalize_layout(code), rules.grammar)


def instantiate_pattern(pattern):
    """Return source that matches `pattern`, with a number or an identifier for each metavariable."""
    edits = [
        node.build_edit("7" if name in NUMBER_METAVARIABLES else node.text.replace("_", "v"))
        for name, node in pattern.metavariables
    ]
    code = apply_edits(pattern.program.code, edits)
    if pattern.language_rules.name == "c" and pattern.top_level_nodes[0].kind != "function_definition":
        return f"int main(){{{code}}}"  # C allows statements only in a function
    return code


@pytest.mark.parametrize("language", ["python", "javascript", "ruby", "c"])
def test_every_idiom_replacement_parses(language):
    rules = find_language_rules(language)
    failures = []
    for idiom in read_idioms(rules):
        program = ParsedProgram(instantiate_pattern(idiom.pattern), rules.grammar)
        matches = itertools.chain.from_iterable(idiom.pattern.find_matches(node, {}) for node in program.nodes)
        if not (match := next(matches, None)):
            failures.append(f"no match: {program.code!r}")
            continue
        bindings, matched_nodes = match
        generated_edits = {step.edit for step in generate_idiom_steps(program, rules)}
        for template in idiom.templates:
            expander = TemplateExpander(program, rules, bindings, idiom.substitutions)
            edit = expander.build_replacement(matched_nodes, template)
            result = edit.apply_edit(program.code)
            if edit not in generated_edits:
                failures.append(f"not generated: {program.code!r} -> {result!r}")
            elif parse_code(result, rules).has_error:
                failures.append(f"syntax error: {program.code!r} -> {result!r}")
    assert not failures, "\n".join(failures)
