"""Assemble the ant-random puzzle. The expected results depend on the cube that the answer prints."""

from collections.abc import Iterator
from random import Random
from typing import Any

from reference import can_spell
from verifier.core.cases import Arguments, Case
from verifier.core.escaping import format_count
from verifier.execution.requests import AnswerKind
from verifier.puzzles.boards.explain import explain_word
from verifier.puzzles.boards.layouts import CubeLayout
from verifier.puzzles.boards.puzzle import list_reference_files
from verifier.puzzles.boards.rules import BoardRules
from verifier.puzzles.boards.simplify import generate_shorter_words
from verifier.puzzles.comparison import Mismatch
from verifier.puzzles.model import Explanation, Puzzle, SizeMetric
from verifier.puzzles.random_cube.forms import RANDOM_CUBE_SIGNATURE, WordResult
from verifier.puzzles.random_cube.interactor import CubeInteractor, build_initial_cases
from verifier.puzzles.random_cube.transcript import fold_net

DEFAULT_CASE_COUNT = 900


def build_random_cube_puzzle(name: str, statement: str, rules: BoardRules, restrictions: str) -> Puzzle:
    return Puzzle(
        name,
        statement,
        RANDOM_CUBE_SIGNATURE,
        build_initial_cases(rules),
        create_interactor=lambda budget: CubeInteractor(rules, Random(budget.seed)).run_interaction(
            budget.fuzzed_case_count
        ),
        default_case_counts=dict.fromkeys(AnswerKind, DEFAULT_CASE_COUNT),
        comparator=_compare_result,
        size_metric=SizeMetric(
            lambda arguments: (arguments[0], len(arguments[1])),
            lambda size: f"{format_count(int(size[1]), 'letter')} at n = {size[0]}",
        ),
        simplify_cases=lambda cases: _simplify_cases(rules, cases),
        explain_case=_explain_case,
        get_custom_inputs=_get_named_inputs,
        illustration_lines=_build_illustration(),
        restriction_description=restrictions,
        reference_files=list_reference_files(rules),
    )


def _compare_result(case: Case, result: WordResult) -> Mismatch | None:
    if can_spell(fold_net(result.net), case.arguments[1], reuse=True) == result.is_spellable:
        return None
    case_with_net = case._replace(arguments=(*case.arguments, result.net))
    return Mismatch(not result.is_spellable, result.is_spellable, case=case_with_net)


def _simplify_cases(rules: BoardRules, cases: list[Case]) -> Iterator[list[Case]]:
    for index, case in enumerate(cases):
        n, word = case.arguments
        for shorter_word in generate_shorter_words(word):
            if len(shorter_word) in rules.word_lengths:
                yield [*cases[:index], case._replace(arguments=(n, shorter_word)), *cases[index + 1 :]]


def _explain_case(arguments: Arguments) -> Explanation:
    _, word, *net = arguments
    return explain_word(fold_net(net[0]), word, reuse=True) if net else Explanation()


def _get_named_inputs(case: Case) -> dict[str, Any]:
    n, *other_arguments = case.arguments
    return {"n": n, "random_seed": case.seed, **dict(zip(["word", "board"], other_arguments))}


def _build_illustration() -> list[str]:
    net, words = CubeLayout(1).build_rows("ANTXYZ"), ["ANT", "AT", "NAN"]
    verdicts = [f"{int(can_spell(fold_net(net), word, reuse=True))} {word}" for word in words]
    return [f"f(1, {words}) may print", *(f"  {line}" for line in net + verdicts)]
