"""Reject most wrong candidates cheaply, using earlier counterexamples and a sample of the other cases."""

import contextlib
import itertools
from collections.abc import Iterator, Sequence
from random import Random

from verifier.core.cases import Case, Stage
from verifier.core.time_limits import TimeLimit
from verifier.execution.function_runner import FunctionRunner
from verifier.execution.requests import AnswerKind, ResultMode, Runner
from verifier.forms.form import Form
from verifier.forms.text_decoding import decode_stdout
from verifier.judging.batch_executor import BatchExecutor
from verifier.judging.judge import Judge
from verifier.puzzles.model import bind_answer_source
from verifier.sources.counting import Source, build_counted_source

FIRST_ROUND_CASE_COUNT = {AnswerKind.FUNCTION: 6, AnswerKind.PROGRAM: 1}
SAMPLE_SIZE = {AnswerKind.FUNCTION: 200, AnswerKind.PROGRAM: 4}
CASE_POOL_SIZE = {AnswerKind.FUNCTION: 10_000, AnswerKind.PROGRAM: 60}
SAMPLE_SECONDS = 0.02  # the input answer's target time on the sample
MIN_TIME_LIMIT = TimeLimit(0.02, 0.1)
MAX_SAMPLE_STRIDE = 20
CALIBRATION_TIME_LIMIT = TimeLimit(2, 2)
MAX_SLOWDOWN_FACTOR = 4


class Prefilter:
    """The `CandidateTester` of a real search. For speed, all function candidates share one process."""

    def __init__(
        self, judge: Judge, original_source: Source, forms: Sequence[Form], type_probe_template: str = ""
    ) -> None:
        """Accept a candidate that passes under any of `forms`, which must all make the same calls.

        With a `type_probe_template`, its result types must also equal those of `original_source`.
        """
        self.judge, self.original_source = judge, original_source
        self.forms, self.type_probe_template = forms, type_probe_template
        self.kind = forms[0].kind
        self.counterexamples = list(judge.puzzle.examples[: FIRST_ROUND_CASE_COUNT[self.kind]])
        self.exit_stack = contextlib.ExitStack()
        self.shared_runner: FunctionRunner | None = None
        self.expected_types: str | None = None
        self.known_cases = self._collect_cases()
        self.sample_cases = self._sample_known_cases(SAMPLE_SIZE[self.kind])
        self.time_limit = MIN_TIME_LIMIT

    def calibrate_limits(self) -> None:
        """Shrink `sample_cases` and raise `time_limit` if the input answer is slow."""
        seconds = self._time_input_answer(self.sample_cases)
        if seconds > SAMPLE_SECONDS and not self.forms[0].is_infinite:
            stride = int(min(seconds / SAMPLE_SECONDS + 1, MAX_SAMPLE_STRIDE))
            self.sample_cases = self.sample_cases[::stride]
            seconds = self._time_input_answer(self.sample_cases)
        seconds = max(seconds, self._time_input_answer(self.counterexamples))
        self.time_limit = TimeLimit(*(max(limit, MAX_SLOWDOWN_FACTOR * seconds) for limit in MIN_TIME_LIMIT))

    def _time_input_answer(self, cases: list[Case]) -> float:
        with self._open_runner(self.original_source) as runner:
            if not runner:
                return 0.0
            start_seconds = runner.charged_seconds
            executor = BatchExecutor(runner, self.forms[0], self.judge.puzzle.comparator)
            executor.run_batch(cases, CALIBRATION_TIME_LIMIT)
            return runner.charged_seconds - start_seconds

    def close(self) -> None:
        self.exit_stack.close()

    def build_source(self, code: str) -> Source:
        source = build_counted_source(
            code.encode("latin-1") + b"\n", self.original_source.language, self.original_source.path
        )
        return source if self.kind is AnswerKind.FUNCTION else source.named_variant or source

    def count_bytes(self, code: str) -> int:
        return self.build_source(code).bytes

    def add_counterexamples(self, cases: Sequence[Case]) -> None:
        """Move or insert `cases` at the front of `counterexamples`."""
        self.counterexamples = [*cases, *(case for case in self.counterexamples if case not in cases)]

    def passes_quick_check(self, code: str) -> bool:
        source = self.build_source(code)
        if any(rule(source.code) for rule in self.judge.puzzle.source_rules):
            return False
        count = FIRST_ROUND_CASE_COUNT[self.kind]
        rounds = [self.counterexamples[:count], self.counterexamples[count:], self.sample_cases]
        if (bound_puzzle := bind_answer_source(self.judge.puzzle, source.code)) is not self.judge.puzzle:
            rounds = [list(bound_puzzle.examples)]
        with self._open_runner(source) as runner:
            if not runner:
                return False
            forms = list(self.forms)
            for cases in filter(None, rounds):
                if not self._passes_cases(runner, forms, cases, self.time_limit):
                    return False
        return not self.type_probe_template or self._preserves_result_types(source)

    def passes_all_cases(self, code: str) -> bool:
        """Return whether `code` passes the quick check and every case in `known_cases`."""
        if not self.passes_quick_check(code):
            return False
        total_seconds = self.time_limit.total_seconds * len(self.known_cases) / len(self.sample_cases)
        limit = self.time_limit._replace(total_seconds=total_seconds)
        with self._open_runner(self.build_source(code)) as runner:
            return bool(runner and self._passes_cases(runner, list(self.forms), self.known_cases, limit))

    def get_cases(self) -> list[Case]:
        return self.known_cases

    def capture_stdout(self, code: str) -> str:
        return self._run_for_stdout(self.build_source(code), [*self.counterexamples, *self.sample_cases])

    def _passes_cases(self, runner: Runner, forms: list[Form], cases: list[Case], time_limit: TimeLimit) -> bool:
        """Return whether `runner` passes `cases` under some form, removing failed ones from `forms`."""
        comparator = self.judge.puzzle.comparator
        result = BatchExecutor(runner, forms[0], comparator).run_batch(cases, time_limit)
        while result.failure and len(forms) > 1:
            del forms[0]
            result = BatchExecutor(runner, forms[0], comparator).judge_response(
                cases, forms[0].get_call_boundaries(cases), result.response
            )
        failure = result.failure
        if failure and not failure.is_resource_exhaustion and len(failure.call_cases) == 1:
            self.add_counterexamples(failure.call_cases)
        return not failure

    def _preserves_result_types(self, source: Source) -> bool:
        """Compare result types exactly. The judge accepts a generator as a list, but a caller may not."""
        if self.expected_types is None:
            self.expected_types = self._probe_result_types(self.original_source)
        return self._probe_result_types(source) == self.expected_types

    def _probe_result_types(self, source: Source) -> str:
        with self._open_runner(source) as runner:
            if not isinstance(runner, FunctionRunner) or not runner.function:
                return ""
            code = runner.code + b"\n" + self.type_probe_template.format(entry=runner.function.name).encode()
        return self._run_for_stdout(source._replace(code=code, entry_name_offset=None), self.sample_cases)

    def _run_for_stdout(self, source: Source, cases: list[Case]) -> str:
        form = self.forms[0]
        request = form.build_request(cases, form.get_call_boundaries(cases))
        time_limit = TimeLimit(*(MAX_SLOWDOWN_FACTOR * seconds for seconds in self.time_limit))
        with self._open_runner(source) as runner:
            response = runner and runner.run(request._replace(result_mode=ResultMode.STDOUT), time_limit)
        return "\n".join(map(decode_stdout, response.stdout_per_call)) if response else ""

    @contextlib.contextmanager
    def _open_runner(self, source: Source) -> Iterator[Runner | None]:
        """Yield a runner with `source` loaded, or None if it fails to load as the expected answer kind."""
        if self.shared_runner:
            yield None if self.shared_runner.reload_source(source) else self.shared_runner
            return
        options = self.judge.answer_options._replace(
            as_program=self.kind is AnswerKind.PROGRAM, case_timeout_seconds=0.0
        )
        with contextlib.ExitStack() as stack:
            _, runner, failure = stack.enter_context(
                self.judge.launcher.launch_answer(source, options, self.judge.puzzle.signature.requirements)
            )
            if isinstance(runner, FunctionRunner) and not failure:
                self.shared_runner = runner
                self.exit_stack.enter_context(stack.pop_all())
            yield runner if not failure and runner.kind is self.kind else None

    def _collect_cases(self) -> list[Case]:
        cases: dict[str, Case] = {}
        puzzle, provider = self.judge.puzzle, self.judge.case_provider
        # Exhaustive and stress cases come last, and an answer is not required to finish them.
        batches = [] if puzzle.create_interactor else provider.generate_batches(self.forms[0])
        required_batches = itertools.takewhile(
            lambda batch: batch.stage not in (Stage.EXHAUSTIVE, Stage.STRESS), batches
        )
        for batch in itertools.chain(
            [puzzle.examples, puzzle.listed_cases], (batch.cases for batch in required_batches)
        ):
            cases |= {repr(case.arguments): case for case in batch}
            if len(cases) >= CASE_POOL_SIZE[self.kind]:
                break
        return list(cases.values())

    def _sample_known_cases(self, size: int) -> list[Case]:
        cases = self.known_cases
        if self.forms[0].is_infinite:
            return cases
        return [cases[index] for index in sorted(Random(0).sample(range(len(cases)), min(size, len(cases))))]
