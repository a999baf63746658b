"""The puzzle f(a, b) = a - b, for unit tests of form detection and failure reduction."""

from tests.support.simulated_runners import StatefulRunner
from verifier.core.cases import Batch, Case, Stage
from verifier.core.time_limits import TimeLimit
from verifier.execution.requests import AnswerKind
from verifier.forms.signature import FormConstraints, generate_forms, infer_signature
from verifier.judging.batch_executor import BatchExecutor
from verifier.judging.form_detection import FormDetector
from verifier.judging.test_run import TestRun
from verifier.puzzles.model import Puzzle


def create_case(a, b):
    return Case((a, b), a - b)


def generate_simpler_cases(cases):
    for index, ((a, b), _, _) in enumerate(cases):
        for arguments in [(a - 1, b)] * (a > 0) + [(a, b - 1)] * (b > 0):
            yield [*cases[:index], create_case(*arguments), *cases[index + 1 :]]


CASES = [create_case(a, b) for a in range(30) for b in range(0, 30, 7)]
PUZZLE = Puzzle(
    "subtraction",
    "",
    infer_signature("ab", CASES),
    [create_case(2, 2), create_case(5, 5)],
    simplify_cases=generate_simpler_cases,
)


def detect_form(create_function, is_form_allowed=lambda form: True):
    """Return the result of the test run under the detected form, and an executor for that form."""
    runner = StatefulRunner(create_function)

    def run_tests(form):
        batches = (Batch(Stage.LISTED, cases) for cases in (PUZZLE.examples, CASES))
        executor = BatchExecutor(runner, form, PUZZLE.comparator)
        return TestRun(executor, PUZZLE, TimeLimit(1, 1), lambda _: None).run_batches(batches)

    candidates = generate_forms(PUZZLE.signature, AnswerKind.FUNCTION, None, FormConstraints())
    run_result = FormDetector(runner, PUZZLE, candidates, is_form_allowed).detect_and_verify_form(run_tests)
    return run_result, BatchExecutor(runner, run_result.form, PUZZLE.comparator)
