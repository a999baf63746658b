"""Distribute a program's cases among drivers that run in parallel."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, wait
from functools import partial
from itertools import pairwise
from typing import Any

from verifier.core.time_limits import MAX_STARTUP_SECONDS, STARTUP_JITTER_SECONDS, STARTUP_MARGIN, TimeLimit
from verifier.execution.compiler import ProcessResult
from verifier.execution.driver_session import DriverSession
from verifier.execution.requests import Response
from verifier.sandbox import limits
from verifier.sandbox.limits import FailureKind
from verifier.sandbox.process import SandboxConfig

# One worker's response, and the seconds outside its finished processes: asleep, or in one that was killed.
type TimedResponse = tuple[Response, float]


class DriverPool:
    """One driver session per worker. Every value in a response is a `ProcessResult`."""

    def __init__(
        self,
        driver_command: Sequence[str],
        sandbox_config: SandboxConfig,
        thread_pool: Executor,
        get_worker_count: Callable[[], int],
        startup_seconds: float = MAX_STARTUP_SECONDS,
    ) -> None:
        self.driver_command, self.sandbox_config = driver_command, sandbox_config
        self.thread_pool, self.get_worker_count = thread_pool, get_worker_count
        self.sessions: dict[int, DriverSession] = {}
        self.startup_seconds = startup_seconds

    def dispatch_calls(
        self, calls: list[Any], encode_calls: Callable[[list[Any]], bytes], time_limit: TimeLimit, output_limit: int
    ) -> list[TimedResponse]:
        """Run one contiguous slice of `calls` on each worker, and return the responses in order."""
        worker_count = self.get_worker_count()
        for surplus_index in [index for index in self.sessions if index >= worker_count]:
            self.sessions.pop(surplus_index).close()
        slice_count = min(worker_count, len(calls))
        bounds = pairwise(len(calls) * index // slice_count for index in range(slice_count + 1))
        tasks = [
            partial(self._send_request, index, encode_calls(calls[start:stop]), stop - start, time_limit, output_limit)
            for index, (start, stop) in enumerate(bounds)
        ]
        # A trusted answer has one worker and stays open while the main thread forks, so it needs no thread.
        # Any other thread may exit before this pool closes, which would kill the driver that it started.
        if worker_count == 1 and threading.current_thread() is threading.main_thread():
            return [task() for task in tasks]
        try:
            futures = list(map(self.thread_pool.submit, tasks))
            wait(futures)
        except KeyboardInterrupt:
            self.sandbox_config.stop_event.set()  # the launcher joins the threads before the judge closes
            raise
        return [future.result() for future in futures]

    def estimate_startup_overhead(self, cpu_times: list[float]) -> float:
        """Return the part of `cpu_times` that is startup or jitter, based on the fastest process so far."""
        self.startup_seconds = min([self.startup_seconds, *cpu_times])
        return min(sum(cpu_times), (2 * self.startup_seconds + STARTUP_JITTER_SECONDS) * len(cpu_times))

    def close(self) -> None:
        for index in list(self.sessions):
            self.sessions.pop(index).close()

    def _send_request(
        self, worker_index: int, request: bytes, call_count: int, time_limit: TimeLimit, output_limit: int
    ) -> TimedResponse:
        if worker_index not in self.sessions:
            self.sessions[worker_index] = DriverSession(self.driver_command, self.sandbox_config)
        limit_with_startup = TimeLimit(
            time_limit.call_seconds + self.startup_seconds + STARTUP_MARGIN.call_seconds,
            time_limit.total_seconds + call_count * (2 * self.startup_seconds + STARTUP_MARGIN.total_seconds),
        )
        response, seconds = self.sessions[worker_index].send_request(
            request, call_count, limit_with_startup, output_limit, capture_stdout=True
        )
        response = response._replace(values=[ProcessResult(*fields) for fields in response.values])
        if fault := response.fault:
            self.sessions.pop(worker_index).close()
            seconds = max(0.0, seconds - sum(result.cpu_seconds for result in response.values))
            if fault.cause is FailureKind.CASE_TIMEOUT:
                response = response._replace(fault=limits.create_case_timeout_fault(time_limit.call_seconds))
        return response, seconds
