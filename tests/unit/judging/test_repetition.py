"""Repeating cases to detect nondeterministic answers, on a simulated clock."""

import pytest

from tests.support.simulated_runners import create_square_cases, verify_simulated_answer
from verifier.judging import repetition


@pytest.mark.parametrize("seconds", [0, 0.02, 1.9])
def test_single_case_is_repeated_regardless_of_call_time(seconds):
    results = iter([9])
    assert (
        verify_simulated_answer(create_square_cases(3), lambda n: next(results, 0), lambda n: seconds).verdict
        == "wrong"
    )


@pytest.mark.parametrize(
    ("numbers", "failing_second", "verdict"),
    [([3], 9, "wrong"), ([3], 10, "pass"), ([3, 4], 3, "wrong"), ([3, 4], 4, "pass")],
)
def test_repeats_span_several_clock_seconds(numbers, failing_second, verdict):
    ticks = []
    report = verify_simulated_answer(
        create_square_cases(*numbers),
        lambda n: n * n * (len(ticks) < failing_second),
        lambda n: 0,
        reads_clock=True,
        advance_clock=lambda: ticks.append(1),
    )
    assert report.verdict == verdict


@pytest.mark.parametrize(
    ("code", "reads_clock"),
    [
        ("say time%2", True),
        ("say$^T%9", True),
        ("print(time.time())", True),
        ("p Time.now.sec", True),
        ("_=>new Date%2", True),
        ("main(){return time(0);}", True),
        ("print('once upon a time, a long time ago')", False),
        ("y=>new Date(y,1,29).getDay()", False),
        ("->n{n.times{}}", False),
    ],
)
def test_clock_pattern_matches_only_sources_that_read_the_clock(code, reads_clock):
    assert bool(repetition.READS_CLOCK_PATTERN.search(code)) is reads_clock
