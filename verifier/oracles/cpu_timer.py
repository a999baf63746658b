"""A limit on the CPU time of each call into a puzzle's own code."""

import contextlib
import gc
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any

TICK_SECONDS = 0.005  # between readings of the clock
LINES_PER_TICK = 1000


class CpuTimeout(BaseException):
    """Not an Exception, so that `except Exception` in the interrupted code does not catch it."""


class CpuTimer:
    """Use `call_with_timeout` inside `enable_timeouts`, which is set up once for many calls."""

    def __init__(self, timeout_seconds: float) -> None:
        self.timeout_seconds = timeout_seconds
        self.timeout_count = 0
        self._is_in_call = False
        # A call is timed from the preceding tick, which saves reading the clock for each call.
        self._last_tick = self._call_start = time.thread_time()
        self._line_count = 0
        # A signal has no overhead and can interrupt a regular expression, but only the main thread gets it.
        self._uses_signal = hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()

    @contextlib.contextmanager
    def enable_timeouts(self) -> Iterator[None]:
        self._last_tick = time.thread_time()
        with contextlib.ExitStack() as cleanup:
            # Hypothesis times the collector with a callback, in which an interruption would be lost.
            cleanup.callback(gc.callbacks.extend, list(gc.callbacks))
            gc.callbacks.clear()
            if self._uses_signal:
                cleanup.callback(signal.signal, signal.SIGPROF, signal.signal(signal.SIGPROF, self._check_timeout))
                previous_timer = signal.setitimer(signal.ITIMER_PROF, TICK_SECONDS, TICK_SECONDS)
                cleanup.callback(signal.setitimer, signal.ITIMER_PROF, *previous_timer)
            yield

    def call_with_timeout(self, function: Callable[..., Any], *arguments: Any) -> Any:
        tracer = sys.gettrace()
        self._call_start, self._is_in_call = self._last_tick, True
        try:
            if not self._uses_signal:
                sys.settrace(self._count_line)
            return function(*arguments)
        finally:
            self._is_in_call = False
            if not self._uses_signal:
                sys.settrace(tracer)

    def _check_timeout(self, *_: object) -> None:
        self._last_tick = time.thread_time()
        if self._is_in_call and self._last_tick - self._call_start > self.timeout_seconds:
            self.timeout_count += 1
            raise CpuTimeout

    def _count_line(self, *_: object) -> Any:
        self._line_count += 1
        if self._line_count % LINES_PER_TICK == 0:
            self._check_timeout()
        return self._count_line
