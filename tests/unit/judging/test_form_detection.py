"""Form detection, with an in-process function as the answer."""

import pytest

from tests.support.simulated_runners import verify_simulated_answer
from tests.support.subtraction_puzzle import detect_form
from verifier.core.cases import Case


def test_forms_that_tie_on_examples_are_distinguished_by_later_cases():
    run_result, _ = detect_form(lambda: lambda b, a: a - b)
    assert (run_result.failure, run_result.form.keywords) == (None, ("arguments", "order-21", "returned"))


def test_disallowed_form_is_not_selected():
    run_result, _ = detect_form(lambda: lambda b, a: a - b, lambda form: "order-21" not in form.keywords)
    assert run_result.failure


def test_failure_is_reported_under_the_form_with_most_passes():
    run_result, _ = detect_form(lambda: lambda b, a: min(a, 20) - b)
    assert ("order-21" in run_result.form.keywords, run_result.failure.case.arguments[0]) == (True, 21)


def test_dependence_on_earlier_calls_fails_in_a_fresh_process():
    def create_function():
        seen = {0, 1, 2, 5}
        return lambda a, b: (seen.add(a) or a - b) if a < 6 or a - 1 in seen else None

    run_result, _ = detect_form(create_function)
    assert (run_result.failure.in_fresh_process, run_result.failure.case.arguments[0]) == (True, 29)


@pytest.mark.parametrize("seconds", [0.14, 0.3, 1.9])
def test_form_detection_allows_the_full_timeout(seconds):
    cases = [Case((a, b), a - b) for a, b in [(5, 2), (9, 4), (7, 1)]]
    report = verify_simulated_answer(cases, lambda b, a: a - b, lambda b, a: seconds)
    assert (report.verdict, report.form) == ("pass", "arguments,order-21,returned")
