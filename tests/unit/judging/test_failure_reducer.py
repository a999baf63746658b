"""Failure reduction and its time budget, on injected clocks."""

from dataclasses import replace
from functools import partial
from itertools import count

import pytest

from tests.support.subtraction_puzzle import PUZZLE, create_case, detect_form
from verifier.core.time_limits import (
    FUNCTION_REDUCTION_SECONDS,
    PROGRAM_REDUCTION_SECONDS,
    REDUCTION_WALL_CLOCK_FACTOR,
    RESTART_SECONDS,
)
from verifier.execution.requests import AnswerKind
from verifier.judging.failure_reducer import FailureReducer


class ManualClock:
    """Starts at a nonzero time, and advances only when a test changes `seconds`."""

    def __init__(self):
        self.seconds = 1024.0

    def __call__(self):
        return self.seconds


def create_reducer(create_function, puzzle=PUZZLE, kind=AnswerKind.FUNCTION):
    """Return a reducer for the answer's first failure, with a ManualClock for CPU and for wall time."""
    run_result, executor = detect_form(create_function)
    assert run_result.failure
    runner = executor.runner
    # Time that the answer used before the reduction must not count against its budget.
    runner.kind, runner.charged_seconds, runner.uncharged_seconds = kind, 64.0, 32.0
    return FailureReducer(executor, puzzle, run_result, 1, cpu_clock=ManualClock(), wall_clock=ManualClock())


def subtract_incorrectly(a, b):
    """Wrong if both arguments exceed 9. A test run first fails on (10, 14); the minimum is (10, 10)."""
    return a - b + (a > 9 and b > 9)


def reduce_with_call_cost(cpu_seconds, wall_seconds):
    """Reduce a failure of `subtract_incorrectly`, advancing the clocks by these amounts on each call."""
    reducer = None

    def call_answer(a, b):
        if reducer:
            reducer.cpu_clock.seconds += cpu_seconds
            reducer.wall_clock.seconds += wall_seconds
        return subtract_incorrectly(a, b)

    reducer = create_reducer(lambda: call_answer)
    return reducer.reduce_failure().cases


def test_nondeterministic_failure_is_kept_but_not_reproduced():
    call_counter = count()
    reducer = create_reducer(lambda: lambda a, b: a - b + (next(call_counter) == 50))
    assert reducer.reduce_failure() is None


def test_reduction_reaches_the_minimal_failure():
    assert create_reducer(lambda: subtract_incorrectly).reduce_failure().cases == [create_case(10, 10)]


def test_reduction_keeps_an_earlier_call_that_the_failure_requires():
    def create_function():
        seen = set()
        return lambda a, b: a - b + (seen.add(a) or (a == 20 and 11 in seen))

    assert create_reducer(create_function).reduce_failure().cases == [create_case(11, 0), create_case(20, 0)]


def test_elapsed_time_sums_verifier_and_answer_time_since_construction():
    reducer = create_reducer(lambda: subtract_incorrectly)
    assert reducer.get_elapsed_seconds() == 0
    reducer.cpu_clock.seconds += 1
    reducer.executor.runner.charged_seconds += 0.5
    reducer.executor.runner.uncharged_seconds += 0.25
    assert reducer.get_elapsed_seconds() == 1.75


@pytest.mark.parametrize(("scaled_wall_seconds", "expected"), [(0.5, 1), (2, 2)])
def test_elapsed_time_is_the_maximum_of_cpu_and_scaled_wall_time(scaled_wall_seconds, expected):
    reducer = create_reducer(lambda: subtract_incorrectly)
    reducer.cpu_clock.seconds += 1
    reducer.wall_clock.seconds += scaled_wall_seconds * REDUCTION_WALL_CLOCK_FACTOR
    assert reducer.get_elapsed_seconds() == expected


def test_each_restart_is_charged_to_the_budget():
    restarts = []
    reducer = create_reducer(lambda: restarts.append(None) or subtract_incorrectly)
    restarts.clear()
    reducer.reduce_failure()
    assert restarts
    assert reducer.get_elapsed_seconds() == pytest.approx(len(restarts) * RESTART_SECONDS)


@pytest.mark.parametrize(
    ("kind", "budget_seconds"),
    [(AnswerKind.FUNCTION, FUNCTION_REDUCTION_SECONDS), (AnswerKind.PROGRAM, PROGRAM_REDUCTION_SECONDS)],
)
def test_budget_depends_on_the_answer_kind(kind, budget_seconds):
    reducer = create_reducer(lambda: subtract_incorrectly, kind=kind)
    reducer.cpu_clock.seconds += budget_seconds
    assert not reducer.is_out_of_time()
    reducer.cpu_clock.seconds += 0.001
    assert reducer.is_out_of_time()


def test_no_candidate_runs_after_the_budget_expires():
    calls = []
    reducer = create_reducer(lambda: lambda a, b: calls.append((a, b)) or subtract_incorrectly(a, b))
    assert reducer.try_cases([create_case(10, 12)])
    calls.clear()
    reducer.cpu_clock.seconds += FUNCTION_REDUCTION_SECONDS + 1
    assert not reducer.try_cases([create_case(10, 10)])
    assert (calls, reducer.get_best_case()) == ([], create_case(10, 12))


def test_failure_is_reproduced_even_if_the_budget_has_expired():
    assert reduce_with_call_cost(FUNCTION_REDUCTION_SECONDS + 1, 0) == [create_case(10, 14)]


@pytest.mark.parametrize(
    ("cpu_factor", "wall_factor"),
    [
        pytest.param(1, 0, id="cpu-time"),
        pytest.param(1, REDUCTION_WALL_CLOCK_FACTOR, id="cpu-time-under-load"),
        pytest.param(0, REDUCTION_WALL_CLOCK_FACTOR, id="wall-time"),
    ],
)
def test_expired_budget_returns_the_smallest_failure_so_far(cpu_factor, wall_factor):
    # The budget expires during the fifth call: one reproduces (10, 14), then each decrement of b takes two.
    call_seconds = FUNCTION_REDUCTION_SECONDS / 4.5
    cases = reduce_with_call_cost(cpu_factor * call_seconds, wall_factor * call_seconds)
    assert cases == [create_case(10, 12)]


@pytest.mark.parametrize(("pass_seconds", "expected_count"), [(0, 2), (FUNCTION_REDUCTION_SECONDS + 1, 1)])
def test_later_passes_are_skipped_after_the_budget_expires(pass_seconds, expected_count):
    started_passes = []

    def run_pass(index, problem):
        started_passes.append(index)
        problem.cpu_clock.seconds += pass_seconds

    passes = [partial(run_pass, index) for index in range(2)]
    puzzle = replace(PUZZLE, create_reduction_passes=lambda failed_batch: passes)
    assert create_reducer(lambda: subtract_incorrectly, puzzle).reduce_failure()
    assert len(started_passes) == expected_count
