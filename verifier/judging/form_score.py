"""Score how well a calling form explains an answer's output. Nothing here runs an answer."""

from collections.abc import Sequence
from typing import NamedTuple

from verifier.core.cases import Case
from verifier.forms.form import Form, OutputChannel
from verifier.judging.batch_executor import BatchResult, find_mismatches
from verifier.judging.report import Verdict
from verifier.puzzles.comparison import Comparator

# Cases, and the outcome of running them under the form that is scored.
type Observation = tuple[list[Case], BatchResult]


class FormScore(NamedTuple):
    """Ordered field by field. Greater is better."""

    pass_count: int  # 0 for a printed form without output: that decodes as false, but is no evidence
    passed_prefix_length: int  # the number of cases before the first failure
    is_decodable: bool  # the first failure, if any, has a result
    has_output: bool  # something was returned or printed on the form's channel
    is_within_time_limit: bool  # the first failure, if any, is not a timeout


def score_form(form: Form, comparator: Comparator, observations: Sequence[Observation]) -> FormScore:
    """Return the score of `form` on `observations`, which cover consecutive cases."""
    pass_count = prefix_length = 0
    first_failure, has_output = None, False
    for cases, outcome in observations:
        response, results, failure = outcome
        pass_count += outcome.passed_case_count
        if not first_failure:
            prefix_length, first_failure = pass_count, failure
        if failure and (later_results := results[failure.case_index + 1 :]):
            mismatches = find_mismatches(form, comparator, cases[failure.case_index + 1 :], later_results)
            pass_count += len(later_results) - sum(1 for _ in mismatches)
        if form.output_channel is OutputChannel.PRINTED:
            has_output = has_output or any(map(bytes.strip, response.stdout_per_call))
        elif form.output_channel is OutputChannel.RETURNED:
            has_output = has_output or any(response.values)
    return FormScore(
        pass_count if has_output or form.output_channel is not OutputChannel.PRINTED else 0,
        prefix_length,
        is_decodable=not first_failure or not (first_failure.fault or first_failure.mismatch.detail),
        has_output=has_output,
        is_within_time_limit=not first_failure or first_failure.verdict is not Verdict.TIMEOUT,
    )


def select_informative_cases(cases: Sequence[Case]) -> list[Case]:
    """Drop the `cases` whose expected result is an argument, which many wrong forms pass, unless all are."""
    informative = [case for case in cases if isinstance(case.expected, bool) or case.expected not in case.arguments]
    return informative or list(cases)


def count_constant_passes(cases: Sequence[Case]) -> int:
    """Return how many `cases` a constant boolean passes. A `pass_count` is evidence only above that."""
    return max(sum(case.expected is constant for case in cases) for constant in (True, False))
