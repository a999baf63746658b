"""A runner that caches responses for form detection, since many forms differ only in their decoder."""

from verifier.core.time_limits import TimeLimit
from verifier.execution.requests import Response, Runner, RunRequest
from verifier.sandbox.limits import FailureKind


class CachingRunner:
    def __init__(self, runner: Runner) -> None:
        self.runner, self.kind, self.entry_point = runner, runner.kind, runner.entry_point
        self.input_channels = runner.input_channels
        self.response_cache: dict[str, Response] = {}
        self.charged_seconds = self.uncharged_seconds = 0.0
        self.stderr = ""
        self.fatal_fault_count = 0
        self.limit_exceeded_count = 0  # requests that exceeded the time or the memory limit
        self.needs_reset = False

    def run(self, request: RunRequest, time_limit: TimeLimit) -> Response:
        key = repr((request, time_limit))
        if key not in self.response_cache:
            if self.needs_reset:
                self.runner.reset_state()
            seconds_before, self.needs_reset = self.runner.charged_seconds, False
            response = self.response_cache[key] = self.runner.run(request, time_limit)
            self.charged_seconds += self.runner.charged_seconds - seconds_before
            if fault := response.fault:
                self.fatal_fault_count += fault.is_fatal
                self.limit_exceeded_count += fault.timed_out or (fault.is_fatal and fault.cause is FailureKind.MEMORY)
        return self.response_cache[key]

    def run_fresh(self, request: RunRequest, time_limit: TimeLimit) -> None:
        return None

    def reset_state(self) -> None:
        self.needs_reset = True  # deferred until a request misses the cache

    def close(self) -> None:
        self.runner.close()
