"""Call a function that is compiled together with its language's driver.

The entry point is selected before compilation, so there is no "load" request. A "call" request is as in
function_runner.py, but always in JSON syntax, with \\u{hex} for a character that needs an escape.
"""

import os
import re
from typing import Any

from verifier.core.time_limits import TimeLimit
from verifier.execution.classifier import Classification, EntryPoint, PhaseObservation
from verifier.execution.compiler import run_compiler
from verifier.execution.entry_point import FunctionInfo
from verifier.execution.function_runner import FunctionRunner
from verifier.execution.job import Job
from verifier.execution.requests import Response, RunRequest
from verifier.execution.templates import collect_extra_arguments, expand_template
from verifier.languages.regex_analysis import RegexAnalyzer
from verifier.languages.schema import LiteralSyntax
from verifier.languages.serialization import serialize_value
from verifier.sandbox.limits import ExecutionFailure, FailureKind

CURRYING_UNSUPPORTED_FAULT = ExecutionFailure(
    FailureKind.RAISED, "a compiled function cannot be called in curried form", is_fatal=False
)


class CompiledRunner(FunctionRunner):
    def __init__(self, job: Job, build_directory: str) -> None:
        super().__init__(job)
        self.build_directory = build_directory
        self.source_path = os.path.join(build_directory, "Answer" + self.language.extensions[0])
        self.template_values: dict[str, Any] = {"file": self.source_path, "folder": build_directory}
        self.has_been_called = False

    def start(self) -> Classification:
        classification = self._classify()
        if isinstance(classification, EntryPoint):
            return self._compile_source(classification.function.name) or classification
        return classification

    def run(self, request: RunRequest, time_limit: TimeLimit) -> Response:
        if request.curried:
            return Response([], [], CURRYING_UNSUPPORTED_FAULT)
        response = super().run(request, time_limit)
        # A call that the driver rejected has changed no state.
        self.has_been_called |= bool(response.values)
        return response

    def reset_state(self) -> None:
        if self.has_been_called:
            self.close()

    def _reload(self) -> Classification:
        self.close()
        return self.start()

    def _observe_load(self) -> PhaseObservation:
        """List the functions in the source text. Nothing can run before compilation."""
        assert self.language.patterns
        self.analyzer = RegexAnalyzer(self.code.decode("latin-1"), self.language.patterns)
        names = self.analyzer.get_bodies()
        return PhaseObservation(functions=[FunctionInfo(name, True, False, None, []) for name in names])

    def _compile_source(self, entry_name: str) -> ExecutionFailure | None:
        config, job, text = self.function_config, self.job, self.code.decode("latin-1")
        extras = collect_extra_arguments(config.extras, self.code, job.flags, use_shortcuts=False)
        self.template_values |= job.build_template_values(extras, job.flags, job.sandbox_config.seed)
        values = {
            **self.template_values,
            **self.analyzer.get_definition_groups(entry_name),
            "entry": entry_name,
            "takes_floats": str(int(job.requirements.takes_floats)),
        }
        preamble = match[0] if (match := re.match(config.opening, text)) else ""
        driver_path = os.fsencode(self.language.driver).decode("latin-1")
        (body,) = expand_template([config.wrapper], values | {"code": text[len(preamble) :], "driver": driver_path})
        with open(self.source_path, "w", encoding="latin-1", newline="") as file:
            file.write(preamble + body)
        fault = run_compiler(expand_template(config.compile, values), job, self.source_path)
        os.remove(self.source_path)
        return fault

    def _load_source(self) -> Response:
        command = expand_template(self.function_config.run, self.template_values)
        self._open_session(command, self.build_directory)
        self.has_been_called = False
        return Response([], [])

    def _encode_message(self, message: Any) -> bytes:
        return serialize_value(message, LiteralSyntax()).encode() + b"\n"
