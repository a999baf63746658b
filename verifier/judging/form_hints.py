"""Suggest an option when an answer matches no calling form and the form may be the cause."""

from typing import NamedTuple

from verifier.forms.types import TypeKind, infer_type
from verifier.judging.batch_executor import CaseFailure

NO_MATCHING_FORM_HINT = "It runs under other calling forms, but passes under none; --form or --function declares one."
OTHER_FORMAT_HINT = "If its result is in another format, --form declares that."
SWAPPED_HINT = "Every example's result is inverted: --form swapped declares that."
EXIT_STATUS_HINT = "If its exit status is the result, --form exit-status declares that."


class FormEvidence(NamedTuple):
    """Observations from form detection on the examples."""

    has_result_under_some_form: bool
    is_inverted: bool  # under the first form, every result is the negation of the expected one
    has_silent_exit_statuses: bool  # under the first form, stdout is empty and the exit status varies


def suggest_form(evidence: FormEvidence, failure: CaseFailure, *, is_boolean_puzzle: bool) -> str:
    """Return a hint for `failure`, or "" if `evidence` does not implicate the form."""
    if is_boolean_puzzle and (evidence.is_inverted or evidence.has_silent_exit_statuses):
        return SWAPPED_HINT if evidence.is_inverted else EXIT_STATUS_HINT
    if failure.fault:
        may_be_form = evidence.has_result_under_some_form and not failure.is_resource_exhaustion
        return NO_MATCHING_FORM_HINT if may_be_form else ""
    expected, actual, detail, _ = failure.mismatch
    is_other_type = type(actual) is not type(expected)
    if detail or (is_other_type and infer_type([expected, actual]).kind is TypeKind.OTHER):
        return OTHER_FORMAT_HINT
    return ""
