"""The effect of each stage policy on a test run, on a simulated clock."""

import pytest

from tests.support.simulated_runners import SimulatedRunner, create_cost_function, create_square_cases
from verifier.core.cases import Batch, Stage
from verifier.core.time_limits import TimeLimit
from verifier.execution.requests import AnswerKind
from verifier.forms.signature import FormConstraints, generate_forms, infer_signature
from verifier.judging.batch_executor import BatchExecutor
from verifier.judging.stage_policy import MAX_SKIPPED_CASE_COUNT, STAGE_POLICIES, Budget, RunState
from verifier.judging.test_run import TestRun
from verifier.puzzles.model import Puzzle


def run_stage(stage, function, get_cost, numbers=(3, 9, 4), **batch_options):
    """Run two listed cases, then `numbers` in `stage`, then one more listed case."""
    cases = create_square_cases(1, 2)
    puzzle = Puzzle("puzzle", "", infer_signature("a", cases), cases)
    form = next(generate_forms(puzzle.signature, AnswerKind.FUNCTION, None, FormConstraints()))
    batches = [
        Batch(Stage.LISTED, cases),
        Batch(stage, create_square_cases(*numbers), **batch_options),
        Batch(Stage.LISTED, create_square_cases(0), coverage="all"),
    ]
    executor = BatchExecutor(SimulatedRunner(function, get_cost), form, puzzle.comparator)
    test_run = TestRun(executor, puzzle, TimeLimit(2, 10), lambda _: None)
    test_run.run_batches(batch for batch in batches)
    return test_run


def summarize_run(test_run):
    result = test_run.result
    verdict = result.failure.verdict if result.failure else "slow" if result.timeouts else "pass"
    return verdict, [case.arguments[0] for case in result.history][2:], result.coverage


def exhaust_memory_on_nine(n):
    if n == 9:
        raise MemoryError
    return n * n


def test_every_stage_has_a_policy():
    assert set(STAGE_POLICIES) == set(Stage)


@pytest.mark.parametrize(
    ("stage", "on_timeout", "on_exhaustion"),
    [
        (Stage.REPLAY, ("pass", [3, 0], "all"), ("pass", [3, 0], "all")),
        (Stage.SMALLEST, ("timeout", [3], ""), ("error", [3], "")),
        (Stage.FUZZED, ("slow", [3, 4, 0], ""), ("error", [3], "")),
        (Stage.EXHAUSTIVE, ("pass", [3, 0], ""), ("error", [3], "")),
        (Stage.REPEATED, ("timeout", [3], ""), ("error", [3], "")),
        (Stage.STRESS, ("pass", [3], ""), ("pass", [3, 4, 0], "")),
    ],
)
def test_stage_policy_decides_the_effect_of_an_exceeded_limit(stage, on_timeout, on_exhaustion):
    assert summarize_run(run_stage(stage, lambda n: n * n, create_cost_function(9))) == on_timeout
    assert summarize_run(run_stage(stage, exhaust_memory_on_nine, create_cost_function())) == on_exhaustion


@pytest.mark.parametrize("stage", Stage)
def test_wrong_result_fails_in_every_stage(stage):
    assert summarize_run(run_stage(stage, lambda n: n * n % 50, create_cost_function())) == ("wrong", [3], "")


@pytest.mark.parametrize(
    ("stage", "batch_options", "budgets"),
    [
        (Stage.FUZZED, {}, [Budget.TOTAL]),
        (Stage.FUZZED, {"is_exempt_from_total_limit": True}, []),
        (Stage.EXHAUSTIVE, {"is_exempt_from_total_limit": True}, [Budget.EXHAUSTIVE]),
        (Stage.STRESS, {}, [Budget.STRESS]),
        (Stage.STRESS, {"stress_timeout_seconds": 1}, []),
    ],
)
def test_stage_is_charged_to_its_budget(stage, batch_options, budgets):
    test_run = run_stage(stage, lambda n: n * n, lambda n: 0.01 * (n == 9), **batch_options)
    assert [budget for budget, seconds in test_run.spent_seconds.items() if seconds] == budgets


def test_stress_stage_ends_after_the_maximum_of_skipped_cases():
    numbers = [9] * MAX_SKIPPED_CASE_COUNT + [4]
    assert summarize_run(run_stage(Stage.STRESS, exhaust_memory_on_nine, create_cost_function(), numbers))[1] == []


@pytest.mark.parametrize(
    ("case_count", "remaining_count", "expected"),
    [(50, 900, TimeLimit(2, 10)), (50, 1000, TimeLimit(2, 1)), (200, 1000, None)],
)
def test_exhaustive_budget_depends_on_the_projected_time(case_count, remaining_count, expected):
    state = RunState(TimeLimit(2, 10), dict.fromkeys(Budget, 0.0), answer_seconds=1, passed_case_count=100)
    batch = Batch(Stage.EXHAUSTIVE, create_square_cases(*range(case_count)), remaining_case_count=remaining_count)
    assert STAGE_POLICIES[batch.stage].compute_time_limit(state, batch) == expected
