"""The scores by which form detection ranks calling forms."""

import pytest

from tests.support.subtraction_puzzle import PUZZLE, create_case
from verifier.core.cases import Case
from verifier.execution.requests import AnswerKind, Response
from verifier.forms.signature import FormConstraints, generate_forms, infer_signature
from verifier.judging.batch_executor import BatchExecutor
from verifier.judging.form_score import FormScore, count_constant_passes, score_form, select_informative_cases
from verifier.sandbox import limits


def score_response(keyword, cases, response):
    signature = infer_signature("ab", cases)
    forms = generate_forms(signature, AnswerKind.FUNCTION, None, FormConstraints())
    form = next(form for form in forms if keyword in form.keywords)
    executor = BatchExecutor(None, form, PUZZLE.comparator)
    outcome = executor.judge_response(cases, form.get_call_boundaries(cases), response)
    return score_form(form, PUZZLE.comparator, [(cases, outcome)])


@pytest.mark.parametrize(
    ("values", "fault", "expected"),
    [
        ([1, 2, 3], None, FormScore(3, 3, True, True, True)),
        ([1, 9, 3], None, FormScore(2, 1, True, True, True)),
        ([None] * 3, None, FormScore(0, 0, True, False, True)),
        ([1], limits.create_case_timeout_fault(1), FormScore(1, 1, False, True, False)),
    ],
)
def test_form_score_describes_the_response(values, fault, expected):
    response = Response(values, [b""] * len(values), fault)
    assert score_response("returned", [create_case(5, 4), create_case(5, 3), create_case(7, 4)], response) == expected


def test_empty_stdout_is_no_evidence_for_a_printed_form():
    cases = [Case((1, 2), False), Case((2, 1), True)]
    empty_stdout_score, printed_score = (
        score_response("printed", cases, Response([None] * 2, [stdout] * 2)) for stdout in (b"", b"False")
    )
    assert (empty_stdout_score.pass_count, printed_score.pass_count) == (0, 1)


def test_cases_that_expect_an_argument_are_not_informative():
    assert select_informative_cases([create_case(4, 2), create_case(5, 2)]) == [create_case(5, 2)]
    assert select_informative_cases([create_case(4, 2)]) == [create_case(4, 2)]


def test_constant_baseline_counts_only_booleans():
    assert count_constant_passes([Case((), result) for result in (True, False, False, 0, 0)]) == 2
