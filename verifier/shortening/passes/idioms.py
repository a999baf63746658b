"""Idioms: rewrites that are declared as patterns in a language's .idioms file.

    ## The --explain label of the rules below
    pattern  ==>  template  ==>  another template
    pattern  ==>  template  WITH  old --> new  WITH  old --> new

WITH also replaces `old` by `new` inside the code that the metavariables matched, and `¶` is a newline. A rule
may be unsound, since each application is verified. The lines `## NORMALIZATION` and `## LAST` set the
`RewritePhase` of the rules below them.
"""

import contextlib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib import resources
from typing import NamedTuple

from verifier.shortening.language_rules import LanguageRules, RewritePhase, RewriteStep
from verifier.shortening.syntax.patterns import (
    Bindings,
    Substitution,
    SyntaxPattern,
    TemplateExpander,
    TemplateExpansionError,
    compile_pattern,
)
from verifier.shortening.syntax.tree import ParsedProgram, SyntaxNode

ANY_STATEMENT = ""


class Idiom(NamedTuple):
    name: str
    phase: RewritePhase
    pattern: SyntaxPattern
    templates: list[SyntaxPattern]
    substitutions: list[Substitution]


def generate_idiom_steps(program: ParsedProgram, rules: LanguageRules) -> Iterator[RewriteStep]:
    idioms = _index_idioms(rules)
    for node in program.nodes:
        if not node.is_named or _is_unreplaceable_identifier(node, rules):
            continue
        keys = {node.kind, _get_index_key(node)} | ({ANY_STATEMENT} if program.is_statement(node) else set())
        for idiom in (idiom for key in sorted(keys) for idiom in idioms.get(key, ())):
            for bindings, matched_nodes in idiom.pattern.find_matches(node, {}):
                for template in idiom.templates:
                    with contextlib.suppress(TemplateExpansionError):
                        expander = TemplateExpander(program, rules, bindings, idiom.substitutions)
                        edit = expander.build_replacement(matched_nodes, template)
                        is_unsound = idiom.phase is RewritePhase.LAST or _discards_code(bindings, template)
                        yield RewriteStep(idiom.name, idiom.phase, edit, is_unsound)


def read_idioms(rules: LanguageRules) -> Iterator[Idiom]:
    path = resources.files("verifier.shortening") / "languages" / f"{rules.name}.idioms"
    name, phase = "", RewritePhase.FIRST
    for line in filter(None, path.read_text(encoding="utf-8").splitlines()):
        heading = line.removeprefix("## ")
        if heading in RewritePhase.__members__:
            phase = RewritePhase[heading]
        elif heading != line:
            name = heading
        else:
            rule, *with_clauses = line.split(" WITH ")
            pattern, *templates = (compile_pattern(text.strip(), rules) for text in rule.split(" ==> "))
            substitutions = [
                Substitution(*(compile_pattern(text.strip(), rules) for text in clause.split(" --> ")))
                for clause in with_clauses
            ]
            yield Idiom(name, phase, pattern, templates, substitutions)


@cache
def _index_idioms(rules: LanguageRules) -> dict[str, list[Idiom]]:
    """Group idioms by the key of their first node, so that each node is matched against few patterns."""
    idioms = defaultdict(list)
    for idiom in read_idioms(rules):
        first = idiom.pattern.top_level_nodes[0]
        key = ANY_STATEMENT if first in idiom.pattern.metavariable_names_by_node else _get_index_key(first)
        idioms[first.kind if "_" in key.removeprefix(first.kind) else key].append(idiom)
    return idioms


def _discards_code(bindings: Bindings, template: SyntaxPattern) -> bool:
    unused_names = bindings.keys() - template.metavariable_names_by_node.values()
    return any(node.kind != "identifier" for name in unused_names for node in bindings[name])


def _get_index_key(node: SyntaxNode) -> str:
    """Return the kind of `node`, followed by its operator or callee name if it has one."""
    callee = node.get_child("function") or node
    label = callee.get_child("method") or callee.get_child("attribute") or callee.get_child("property")
    label = label or node.get_child("operator") or node.get_child("operators") or node.get_child("function")
    return f"{node.kind} {label.text}" if label else node.kind


def _is_unreplaceable_identifier(node: SyntaxNode, rules: LanguageRules) -> bool:
    return node.kind == "identifier" and (not rules.is_variable(node) or rules.is_bound(node))
