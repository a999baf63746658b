"""An answer's source together with its runtime, sandbox and options."""

from collections.abc import Sequence
from typing import NamedTuple

from verifier.execution.entry_point import ArityPredicate, accept_any_arity
from verifier.execution.requests import RunRequirements
from verifier.execution.runtime import Runtime
from verifier.execution.templates import expand_template
from verifier.sandbox.process import SandboxConfig
from verifier.sources.counting import Source


class Job(NamedTuple):
    source: Source  # without a language, the runtime is a command with `{}` for the file
    runtime: Runtime
    sandbox_config: SandboxConfig
    requirements: RunRequirements
    case_timeout_seconds: float
    function_name: str | None = None
    flags: Sequence[str] = ()
    header: bytes = b""
    footer: bytes = b""
    accepts_arity: ArityPredicate = accept_any_arity

    def wrap_code(self, code: bytes) -> bytes:
        return b"\n".join(filter(None, [self.header, code, self.footer]))

    def build_template_values(
        self, extras: Sequence[str], flags: Sequence[str], seed: int
    ) -> dict[str, str | Sequence[str]]:
        language = self.source.language
        assert language
        values = {"seed": str(seed), "driver": language.driver}
        return {
            **values,
            "program": self.runtime.command,
            "options": expand_template(language.options, values),
            "extras": expand_template(extras, values),
            "flags": flags,
        }
