"""Check that an answer decodes the quotes that a form puts around its input.

An answer that decodes a string literal gives the same result however the literal is escaped. One that treats
the literal as plain text, and so copies the form's quotes or escapes into its result, does not.
"""

from verifier.core.cases import Batch, Stage, sample_evenly
from verifier.core.time_limits import TimeLimit
from verifier.judging.batch_executor import BatchExecutor
from verifier.judging.test_run import TestRunResult

# JSON's escape, and the one that Perl, PHP, Lua and Haskell decode instead.
ESCAPE_FORMATS = "\\u%04x", "\\x%02x"
SAMPLE_SIZE = 24
NOT_DECODED_NOTE = "It does not decode its quoted input: it fails when the same string is written with \\u escapes."


def verify_decoding(executor: BatchExecutor, run: TestRunResult, case_timeout: float) -> None:
    """Rerun a sample of the cases of `run` with escaped input. If every format fails, mark `run` failed."""
    cases = sample_evenly(list(run.history), SAMPLE_SIZE)
    forms = [executor.form._replace(escape_format=escape_format) for escape_format in ESCAPE_FORMATS]
    boundaries = executor.form.get_call_boundaries(cases)
    if forms[0].build_request(cases, boundaries) == executor.form.build_request(cases, boundaries):
        return
    time_limit = TimeLimit(case_timeout, case_timeout * len(cases))
    failures = []
    for form in forms:
        if not (failure := executor._replace(form=form).run_batch(cases, time_limit).failure):
            return
        failures.append(failure)
    run.form, run.failure, run.failed_batch = forms[0], failures[0], Batch(Stage.REPLAY, cases)
    run.relies_on_quoting = True
    run.notes.append(NOT_DECODED_NOTE)
