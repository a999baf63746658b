"""The watchdog's wall-clock accounting, on an injected clock."""

from verifier.core.time_limits import TimeLimit
from verifier.sandbox import watchdog
from verifier.sandbox.limits import FailureKind


def test_time_while_the_verifier_is_suspended_is_not_charged(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(watchdog, "measure_group_usage", lambda *_: watchdog.ProcessGroupUsage(0.0, True, 1, 0))
    monitor = watchdog.Watchdog(0, "/nonexistent", may_fork=False, clock=lambda: clock[0])
    monitor.start_timing(TimeLimit(2, 10), is_first_exchange=True)
    clock[0] += 3600
    assert monitor.check_limits(0, poll_timed_out=False) is None
    # An answer that is never scheduled still reaches the wall-clock limit.
    faults = []
    for _ in range(500):
        clock[0] += 0.1
        faults.append(monitor.check_limits(0, poll_timed_out=False))
    assert (faults[300], faults[-1].cause) == (None, FailureKind.CASE_TIMEOUT)
