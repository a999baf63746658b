"""Record the runtime values of an expression, and synthesize a shorter expression with the same values."""

import contextlib
import itertools
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from verifier.shortening.candidates import CandidateTester
from verifier.shortening.language_rules import LanguageRules, RewritePhase, RewriteStep
from verifier.shortening.passes.lookup_table import generate_table_lookups
from verifier.shortening.syntax.tree import Edit, ParsedProgram, SyntaxNode, apply_edits
from verifier.shortening.syntax.variables import find_variables, parenthesize_if_compound
from verifier.shortening.synthesis.compositions import synthesize_compositions
from verifier.shortening.synthesis.enumeration import ValueVector, synthesize_formulas

CONDITIONAL_KIND_PREFIXES = ("conditional", "ternary")
ARITHMETIC_KIND_PREFIXES = ("binary", "unary", "comparison", "boolean", "not_operator")
PARAMETER_NAMES = "abc"
MAX_INPUT_COUNT = 3
MAX_ROW_COUNT = 24
MAX_REPLACEMENT_COUNT = 6
MAX_FORMULA_LENGTH = 20
MAX_MAGNITUDE = 1 << 31
BOOLEAN_DIGITS = {"true": "1", "false": "0"}


class ExpressionSynthesizer:
    def __init__(self, rules: LanguageRules, tester: CandidateTester) -> None:
        self.language_rules, self.tester = rules, tester
        self.expression_replacements: dict[str, list[str]] = {}  # keyed by the original expression's text
        self.function_replacements: list[str] | None = None  # whole answers; None until synthesized

    def generate_steps(self, program: ParsedProgram) -> Iterator[RewriteStep]:
        """Yield a step for each replacement synthesized so far that applies to `program`."""
        for function in self.function_replacements or ():
            yield RewriteStep("Synthesize function", RewritePhase.LAST, Edit(0, len(program.code), function))
        for node in program.nodes:
            for text in self.expression_replacements.get(node.text, ()):
                yield RewriteStep("Synthesize expression", RewritePhase.LAST, node.build_edit(f"({text})"))

    def synthesize_functions(self) -> None:
        """Populate `function_replacements`, using the tester's cases as input-output examples."""
        cases, self.function_replacements = self.tester.get_cases(), []
        cases_by_result = defaultdict(list)
        for case in random.Random(0).sample(cases, len(cases)):
            cases_by_result[repr(case.expected)].append(case)
        # Sample round-robin by result, so that rare results are represented.
        rounds = itertools.zip_longest(*cases_by_result.values())
        cases = [case for round_cases in rounds for case in round_cases if case][:MAX_ROW_COUNT]
        if {len(case.arguments) for case in cases} not in ({1}, {2}, {3}):
            return
        inputs = dict(zip(PARAMETER_NAMES, map(list, zip(*(case.arguments for case in cases)))))
        expected = [case.expected for case in cases]
        rules = self.language_rules
        bodies = _select_shortest(synthesize_compositions(inputs, expected, rules.call_templates))
        if all(map(_is_small_integer, itertools.chain(expected, *inputs.values()))):
            columns = {name: tuple(values) for name, values in inputs.items()}
            formulas = synthesize_formulas(columns, tuple(expected), rules.operators, [], MAX_FORMULA_LENGTH)
            bodies += _select_shortest(formulas)
        self.function_replacements = [rules.build_function(list(inputs), body) for body in bodies]

    def synthesize_next_expression(self, program: ParsedProgram) -> bool:
        """Synthesize replacements for the longest unvisited expression. Return False if there is none."""
        unvisited_nodes = [
            node for node in program.nodes if _is_arithmetic(node) and node.text not in self.expression_replacements
        ]
        for node in sorted(unvisited_nodes, key=lambda node: -len(node.text)):
            self.expression_replacements[node.text] = _select_shortest(self._synthesize_lookups(program, node))
            formulas = self._synthesize_formulas(program, node)
            self.expression_replacements[node.text] += formulas or []
            if self.expression_replacements[node.text] or formulas is not None:
                return True
        return False

    def _synthesize_formulas(self, program: ParsedProgram, node: SyntaxNode) -> list[str] | None:
        """Return shorter formulas for `node`, or None if it is unsuitable for enumeration."""
        leaves = list(_find_operands(node))
        inputs = list(dict.fromkeys(_remove_spaces(leaf) for leaf in leaves if not leaf.text.isdecimal()))
        max_length = len(_remove_spaces(node)) - 1
        if not 0 < len(inputs) <= MAX_INPUT_COUNT or max_length <= 3:
            return None
        rows = self._record_values(program, node, parenthesize_if_compound(node, self.language_rules), inputs)
        if not rows:
            return None
        expected, *columns = zip(*_sample_rows(rows))
        constants = [int(leaf.text) for leaf in leaves if leaf.text.isdecimal()]
        input_columns, operators = dict(zip(inputs, columns)), self.language_rules.operators
        return _select_shortest(synthesize_formulas(input_columns, expected, operators, constants, max_length))

    def _synthesize_lookups(self, program: ParsedProgram, node: SyntaxNode) -> Iterator[str]:
        branches = list(_find_branches(node))
        names = {
            use.text
            for use in find_variables(node, self.language_rules)
            if use.field_name not in ("function", "object")
        }
        are_literals = all(not branch.children and branch.kind != "identifier" for branch in branches)
        if len(branches) > 2 and len(names) == 1 and are_literals:
            edits = [branch.build_edit(str(index)) for index, branch in enumerate(branches)]
            branch_index_expression = f"({apply_edits(program.code, edits, node.start, node.end)})"
            results = {
                value: branches[index].text
                for index, value in self._record_values(program, node, branch_index_expression, [*names])
            }
            if results:
                yield from generate_table_lookups(names.pop(), results, self.language_rules)

    def _record_values(
        self, program: ParsedProgram, node: SyntaxNode, expression: str, inputs: Sequence[str]
    ) -> list[ValueVector]:
        """Return the values of (`expression`, *`inputs`) at `node`, or [] if any is not an integer."""
        rules = self.language_rules
        probe = rules.build_probe([expression, *inputs], parenthesize_if_compound(node, rules))
        instrumented_code = node.build_edit(probe).apply_edit(program.code)
        rows = set()
        with contextlib.suppress(ValueError):
            for line in self.tester.capture_stdout(instrumented_code).splitlines():
                if "probe " in line:
                    words = line.partition("probe ")[2].lower().split()
                    rows.add(tuple(int(BOOLEAN_DIGITS.get(word, word)) for word in words))
            return [row for row in rows if len(row) == 1 + len(inputs) and all(map(_is_small_integer, row))]
        return []


def _select_shortest(texts: Iterable[str]) -> list[str]:
    return sorted(texts, key=len)[:MAX_REPLACEMENT_COUNT]


def _remove_spaces(node: SyntaxNode) -> str:
    """Return the text of `node` without spaces, unless it contains a keyword."""
    has_keywords = any(descendant.text.isalpha() and not descendant.is_named for descendant in node.list_subtree())
    return node.text if has_keywords else node.text.replace(" ", "")


def _is_small_integer(value: object) -> bool:
    return isinstance(value, int) and abs(value) < MAX_MAGNITUDE


def _is_arithmetic(node: SyntaxNode) -> bool:
    return node.kind.startswith(ARITHMETIC_KIND_PREFIXES + CONDITIONAL_KIND_PREFIXES) and bool(node.children)


def _find_operands(node: SyntaxNode) -> Iterator[SyntaxNode]:
    """Yield the non-arithmetic operands under `node`, such as literals, variables and calls."""
    for child in node.named_children:
        yield from _find_operands(child) if _is_arithmetic(child) else [child]


def _find_branches(node: SyntaxNode) -> Iterator[SyntaxNode]:
    """Yield the result expressions of the nested conditionals at `node`."""
    if node.kind.startswith(CONDITIONAL_KIND_PREFIXES) and len(node.named_children) == 3:
        test = node.get_child("condition") or node.named_children[1]
        yield from (branch for child in node.named_children if child is not test for branch in _find_branches(child))
    else:
        yield node


def _sample_rows(rows: Sequence[ValueVector]) -> list[ValueVector]:
    """Select at most MAX_ROW_COUNT of `rows`, preferring small inputs and distinct results."""
    sorted_rows = sorted(rows, key=lambda row: (sum(map(abs, row[1:])), row))
    shuffled = random.Random(0).sample(sorted_rows, len(sorted_rows))
    row_by_result = {row[0]: row for row in shuffled}
    sample = [*sorted_rows[: MAX_ROW_COUNT // 3], *list(row_by_result.values())[: MAX_ROW_COUNT // 3], *shuffled]
    return list(dict.fromkeys(sample))[:MAX_ROW_COUNT]
