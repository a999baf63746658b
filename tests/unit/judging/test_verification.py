"""Verdicts on slow and hanging answers, on a simulated clock."""

import pytest

from tests.support.simulated_runners import create_cost_function, create_square_cases, verify_simulated_answer
from verifier.core.cases import Case


@pytest.mark.parametrize(
    ("function", "get_cost", "verdict"),
    [
        (lambda n: 9, create_cost_function(0), "wrong"),
        (lambda n: n * n, create_cost_function(0), "timeout"),
        (lambda n: 9, lambda n: 0 if n == 3 else 99, "timeout"),
        (lambda n: n * n % 50, create_cost_function(5), "wrong"),
        (lambda n: n * n * (n != 7), create_cost_function(5, 9), "wrong"),
        (lambda n: n * n * (n != 6), create_cost_function(5, 8), "wrong"),
        (lambda n: n * n, create_cost_function(5, 9), "slow"),
        (lambda n: n * n, lambda n: 99 * (n > 4), "slow"),
        (lambda n: n * n, create_cost_function(5), "slow"),
    ],
)
def test_slow_verdict_requires_evidence_of_correctness(function, get_cost, verdict):
    assert verify_simulated_answer(create_square_cases(3, *range(10)), function, get_cost).verdict == verdict


@pytest.mark.parametrize(("exponent", "verdict"), [(2, "timeout"), (1, "slow")])
def test_identity_function_is_slow_only_on_the_identity_puzzle(exponent, verdict):
    cases = [Case((n,), n**exponent) for n in range(5)]
    assert verify_simulated_answer(cases, lambda n: n, lambda n: 99 * (n > 1)).verdict == verdict


def test_skipped_cases_run_largest_first_until_the_third_timeout():
    timed_out_inputs = []

    def get_cost(n):
        timed_out_inputs.extend([n] * (n > 4))
        return 99 * (n > 4)

    report = verify_simulated_answer(create_square_cases(1, 2, 3, 5, 9, 6, 9, 8, 7), lambda n: n * n, get_cost)
    assert (report.verdict, timed_out_inputs) == ("slow", [5, 9, 8])


def test_listed_cases_have_no_total_timeout():
    assert verify_simulated_answer(create_square_cases(*range(700)), lambda n: n * n, lambda n: 1.9).verdict == "pass"
