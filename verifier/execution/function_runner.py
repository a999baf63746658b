"""Call an answer's function in batches, through its language's driver.

A request is one line: a list, written as a literal of the language.

    ["load", code, seed, requested_name]               ->  the fields of each `FunctionInfo`
    ["call", name, result_mode, curried, calls, seeds] ->  one result per call

`code` is Latin-1 text, so that each character is one byte. Two environment variables configure a driver:

    GOLFCHECK_OUTPUT_LIMIT  the output limit in bytes; an iterator may be truncated after that many items
    GOLFCHECK_RESET_STDIN   if set, stdin is rewritten between calls, so its buffers must be discarded
"""

import re
from collections.abc import Sequence
from typing import Any

from verifier.core.escaping import format_count
from verifier.core.time_limits import MAX_RELOAD_SECONDS, STARTUP_TIMEOUT_SECONDS, TimeLimit
from verifier.execution.classifier import (
    Classification,
    EntryPoint,
    Observations,
    Phase,
    PhaseObservation,
    classify_answer,
)
from verifier.execution.driver_session import DriverSession, marshal_message
from verifier.execution.entry_point import ANONYMOUS_FUNCTION_LABEL, ANONYMOUS_FUNCTION_NAME, FunctionInfo
from verifier.execution.job import Job
from verifier.execution.requests import ONLY_ARGUMENTS, AnswerKind, Response, ResultMode, RunRequest
from verifier.execution.templates import collect_extra_arguments, expand_template
from verifier.languages.serialization import SerializationError, serialize_value
from verifier.languages.source_analysis import DEFAULT_FUNCTION_NAME, SourceAnalysis, analyze_source
from verifier.sandbox import limits
from verifier.sandbox.limits import ExecutionFailure, FailureKind
from verifier.sandbox.stdin_file import StdinFile, encode_input
from verifier.sources.counting import Source

# A function that leaks a file or a process on each call gets a new interpreter once it holds this many.
MAX_HANDLES_BEFORE_RESTART = limits.MAX_OPEN_FILE_COUNT // 4
NOT_A_FUNCTION_FAULT = ExecutionFailure(FailureKind.RAISED, "is a full program; expected a function", is_fatal=False)


class FunctionRunner:
    kind = AnswerKind.FUNCTION

    def __init__(self, job: Job) -> None:
        assert job.source.language and job.source.language.functions
        self.job, self.language = job, job.source.language
        self.function_config = job.source.language.functions
        self.session: DriverSession | None = None
        self.function: FunctionInfo | None = None
        self.entry_point = self.stderr = ""
        self.input_channels = ONLY_ARGUMENTS
        self.stdin_file: StdinFile | None = None  # the driver's stdin, while `uses_stdin` is set
        self.uses_stdin, self.output_limit = False, limits.MAX_OUTPUT_BYTES
        self.called_since_load = False
        self.charged_seconds = self.uncharged_seconds = self.load_seconds = 0.0
        self._set_source(job.source)

    def start(self) -> Classification:
        """Classify the answer. If it is a function, prepare to call its entry point."""
        return self._classify()

    def reload_source(self, source: Source) -> ExecutionFailure | None:
        """Replace the function with the one in `source`. State may leak from one to the other."""
        self._set_source(source)
        classification = self._reload()
        if classification is AnswerKind.PROGRAM:
            return NOT_A_FUNCTION_FAULT
        return None if isinstance(classification, EntryPoint) else classification

    def run(self, request: RunRequest, time_limit: TimeLimit) -> Response:
        handle_count = self.session.process.watchdog.count_handles() if self.session else 0
        if (
            handle_count > MAX_HANDLES_BEFORE_RESTART
            or request.uses_stdin != self.uses_stdin
            or request.output_limit > self.output_limit
        ):
            self.close()
            self.uses_stdin = request.uses_stdin
            self.output_limit = max(self.output_limit, request.output_limit)
        if not self.session and (fault := self._load_source().fault):
            self.close()
            return Response([], [], fault)
        if request.uses_stdin:
            return self._call_with_stdin(request, time_limit)
        return self._call_function(request, time_limit)

    def run_fresh(self, request: RunRequest, time_limit: TimeLimit) -> Response:
        self.close()
        # Outside golfcheck, each new interpreter has a different random seed.
        config = self.job.sandbox_config
        self.job = self.job._replace(sandbox_config=config._replace(seed=1 + config.seed % limits.MAX_SEED))
        return self.run(request, time_limit)

    def reset_state(self) -> None:
        should_reload = self.session and self.called_since_load and self.load_seconds < MAX_RELOAD_SECONDS
        if should_reload and self._load_source().fault:
            self.close()

    def close(self) -> None:
        if self.session:
            self.session.close()
            self.session = None
        if self.stdin_file:
            self.stdin_file.close()
            self.stdin_file = None

    def _set_source(self, source: Source) -> None:
        """Analyze `source`, and bind its anonymous function to a name that it cannot already use."""
        self.code = self.job.wrap_code(source.code)
        self.source_analysis, offset = SourceAnalysis(), source.entry_name_offset
        if offset is None:
            self.source_analysis = analyze_source(self.code, self.language)
            offset = self.source_analysis.anonymous_function_offset
        if offset is not None:
            assignment = f"{self.language.sigil}{ANONYMOUS_FUNCTION_NAME}= ".encode()
            self.code = self.code[:offset] + assignment + self.code[offset:]
        self.requested_name = self.job.function_name
        if self.requested_name == DEFAULT_FUNCTION_NAME and source.named_variant:
            self.requested_name = ANONYMOUS_FUNCTION_NAME

    def _get_flags(self) -> list[str]:
        """Return the job's interpreter flags, then those on the source's first line."""
        match = re.match(self.function_config.switches, self.code.decode("latin-1"))
        return [*self.job.flags, *(match[1].split() if match else [])]

    def _classify(
        self, load: PhaseObservation | None = None, at_exit: PhaseObservation | None = None
    ) -> Classification:
        """Observe each further phase that the classifier requests, and store the entry point if any."""
        observations = Observations(
            self.function_config,
            self.job.requirements,
            self.source_analysis,
            self.code.decode("latin-1"),
            self._get_flags(),
            self.requested_name,
            self.job.accepts_arity,
            load,
            at_exit,
        )
        while isinstance(result := classify_answer(observations), Phase):
            if result is Phase.LOAD:
                observations = observations._replace(load=self._observe_load())
            else:
                observations = observations._replace(exit=self._observe_exit())
        if isinstance(result, EntryPoint):
            self.function, self.input_channels = result
            name = result.function.name
            self.entry_point = ANONYMOUS_FUNCTION_LABEL if name == ANONYMOUS_FUNCTION_NAME else name
        return result

    def _reload(self) -> Classification:
        was_running, load = bool(self.session), self._observe_load()
        if was_running and load.fault and load.fault.cause is FailureKind.CRASHED:
            self.close()  # a language may refuse to define a name twice
            load = self._observe_load()
        # Earlier calls have drained the stdin probe, and observing the exit would end the process.
        return self._classify(load._replace(has_read_stdin=False), at_exit=PhaseObservation())

    def _observe_load(self) -> PhaseObservation:
        response = self._load_source()
        assert self.session
        observation = PhaseObservation(
            has_read_stdin=self.session.was_stdin_read(),
            has_output=bool(response.partial_stdout or any(response.stdout_per_call)),
            fault=response.fault,
            functions=() if response.fault else response.values[0],
        )
        if response.fault and response.fault.is_fatal:
            self.close()
        return observation

    def _observe_exit(self) -> PhaseObservation:
        assert self.session
        output = self.session.drain_output(TimeLimit(STARTUP_TIMEOUT_SECONDS, STARTUP_TIMEOUT_SECONDS))
        observation = PhaseObservation(has_read_stdin=self.session.was_stdin_read(), has_output=bool(output))
        self.close()
        return observation

    def _load_source(self) -> Response:
        seed = self.job.sandbox_config.seed
        if not self.session:
            flags = self._get_flags()
            extras = collect_extra_arguments(self.function_config.extras, self.code, flags, use_shortcuts=True)
            values = self.job.build_template_values(extras, flags, seed)
            self._open_session(expand_template(self.function_config.run, values))
        self.called_since_load = False
        message = self._encode_message(["load", self.code.decode("latin-1"), seed, self.requested_name])
        seconds = self.job.case_timeout_seconds + STARTUP_TIMEOUT_SECONDS
        response, self.load_seconds = self._send_request(message, 1, TimeLimit(seconds, seconds), capture_stdout=True)
        self.uncharged_seconds += self.load_seconds
        if fault := response.fault:
            return response._replace(fault=fault._replace(message=f"did not load: {fault.message}"))
        return response

    def _open_session(self, command: Sequence[str], *readable_paths: str) -> None:
        config = self.job.sandbox_config
        environment = {**config.environment, "GOLFCHECK_OUTPUT_LIMIT": str(self.output_limit)}
        stdin_fd = None
        if self.uses_stdin:
            self.stdin_file = StdinFile(config.run_directory)
            stdin_fd = self.stdin_file.descriptor
            readable_paths += (self.stdin_file.path,)  # the target of /dev/stdin
            environment["GOLFCHECK_RESET_STDIN"] = "1"
        config = config._replace(environment=environment, readable_paths=(*config.readable_paths, *readable_paths))
        self.session = DriverSession(command, config, stdin_fd)

    def _call_with_stdin(self, request: RunRequest, time_limit: TimeLimit) -> Response:
        """Send the calls of `request` one at a time, since stdin is rewritten for each."""
        assert self.stdin_file
        combined, deadline = Response([], []), self.charged_seconds + time_limit.total_seconds
        for index, (text,) in enumerate(request.calls):
            if self.charged_seconds > deadline:
                return combined._replace(fault=limits.TOTAL_TIMEOUT_FAULT)
            self.stdin_file.replace_content(encode_input(text))
            seeds = request.seeds and request.seeds[index : index + 1]
            response = self._call_function(request._replace(calls=[[]], seeds=seeds), time_limit)
            combined.values.extend(response.values)
            combined.stdout_per_call.extend(response.stdout_per_call)
            if response.fault:
                return combined._replace(fault=response.fault, partial_stdout=response.partial_stdout)
        return combined

    def _call_function(self, request: RunRequest, time_limit: TimeLimit) -> Response:
        assert self.function and self.session
        calls, arity_range = request.calls, self.function.arity_range
        argument_count = len(calls[0][0] if request.curried else calls[0])
        if arity_range and not arity_range[0] <= argument_count <= arity_range[1]:
            reason = f"{self.entry_point} does not take {format_count(argument_count, 'argument')}"
            return Response([], [], ExecutionFailure(FailureKind.RAISED, reason, is_fatal=False))
        self.session.drain_stdin()
        self.called_since_load = True
        header, fault = ["call", self.function.name, request.result_mode.value, request.curried], None
        try:
            message = self._encode_message([*header, calls, request.seeds])
        except SerializationError:
            calls, fault = self._get_serializable_prefix(calls)
            message = self._encode_message([*header, calls, request.seeds])
        capture_stdout = request.result_mode in (ResultMode.STDOUT, ResultMode.STREAM)
        response, seconds = self._send_request(message, len(calls), time_limit, capture_stdout=capture_stdout)
        self.charged_seconds += seconds
        if response.fault and response.fault.is_fatal:
            self.close()
        return response._replace(fault=response.fault or fault)

    def _get_serializable_prefix(self, calls: Sequence[Any]) -> tuple[Sequence[Any], ExecutionFailure | None]:
        """Return `calls` up to the first that the language cannot represent, and the fault for that one."""
        for index, call in enumerate(calls):
            try:
                self._encode_message(call)
            except SerializationError as error:
                reason = f"cannot pass the input to a {self.language.name} answer: {error}"
                fault = ExecutionFailure(FailureKind.UNREPRESENTABLE_VALUE, reason, is_fatal=False)
                return calls[:index], fault
        return calls, None

    def _encode_message(self, message: Any) -> bytes:
        if self.function_config.marshal:
            return marshal_message(message)
        return serialize_value(message, self.language.literals).encode() + b"\n"

    def _send_request(
        self, message: bytes, call_count: int, time_limit: TimeLimit, *, capture_stdout: bool
    ) -> tuple[Response, float]:
        assert self.session
        result = self.session.send_request(
            message, call_count, time_limit, self.output_limit, capture_stdout=capture_stdout
        )
        self.stderr = self.session.process.stderr.decode(errors="replace")
        return result
