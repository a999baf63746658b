"""Clocks and deadlines. Code that reads time takes a `Clock` parameter, so that a test can pass its own."""

import os
import time
from collections.abc import Callable

# Returns seconds since an arbitrary origin.
type Clock = Callable[[], float]

wall_clock: Clock = time.monotonic
thread_clock: Clock = time.thread_time


def cpu_clock() -> float:
    """Return the CPU time of this thread plus that of reaped child processes. Load does not change it."""
    times = os.times()
    return time.thread_time() + times.children_user + times.children_system


class Deadline:
    """Expires once `clock` has advanced by more than `seconds`."""

    def __init__(self, clock: Clock, seconds: float) -> None:
        self._clock, self._end = clock, clock() + seconds

    def has_expired(self) -> bool:
        return self._clock() > self._end
