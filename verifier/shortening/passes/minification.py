"""Minify an answer before the search. These steps almost always preserve behavior."""

import contextlib

from verifier.shortening.candidates import PARSE_ERRORS, Candidate, CandidateTester
from verifier.shortening.language_rules import LanguageRules
from verifier.shortening.passes.generic import get_rewrite_name, shorten_all_names
from verifier.shortening.syntax.tree import ParsedProgram


def minify_candidate(original: Candidate, rules: LanguageRules, tester: CandidateTester) -> list[Candidate]:
    """Return successively minified descendants of `original`, or an empty list if it does not parse."""
    lineage = [original]

    def add_candidate(code: str, normalized_code: str, name: str) -> None:
        lineage.append(Candidate(code, tester.count_bytes(code), lineage[-1], name, rules, normalized_code))

    with contextlib.suppress(*PARSE_ERRORS):
        text = rules.normalize_layout(original.code)
        add_candidate(rules.minify_layout(text), text, "Remove comments and whitespace")
        for rewrite in [*rules.minification_rewrites, shorten_all_names]:
            for edit in rewrite(ParsedProgram(text, rules.grammar), rules):
                code = rules.minify_layout(edit.apply_edit(text))
                if tester.passes_quick_check(code):
                    text = rules.normalize_layout(edit.apply_edit(text))
                    add_candidate(code, text, get_rewrite_name(rewrite))
    return lineage[1:]
