"""Run golfcheck's own code in a forked child process. This module must stay importable on Windows."""

import contextlib
import os
import pickle
import select
import signal
import struct
import threading
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple
lazy import fcntl

from verifier.core.time_limits import ORACLE_WALL_TIMEOUT_SECONDS
lazy from verifier.sandbox import confinement

MESSAGE_HEADER = struct.Struct("Q")  # the size of the pickle that follows
READ_BYTES = 1 << 16


def can_fork() -> bool:
    """Return whether forking is available and safe: a child would inherit the locks of other threads."""
    return hasattr(os, "fork") and threading.active_count() == 1


class ParentConnection(NamedTuple):
    """The child's ends of the pipes of a `ForkedTask`."""

    message_fd: int
    credit_fd: int

    def send_message(self, message: object) -> None:
        data = pickle.dumps(message)
        unsent = memoryview(MESSAGE_HEADER.pack(len(data)) + data)
        while unsent:
            unsent = unsent[os.write(self.message_fd, unsent) :]

    def wait_for_credit(self) -> bool:
        """Block until the parent grants a credit, and consume it. Return False if the parent has exited."""
        return bool(os.read(self.credit_fd, 1))


class ForkedTask:
    """A child process that runs `task` and sends pickled messages. The parent throttles it with credits.

    The child ignores Ctrl-C, exits silently if `task` raises, and is killed when its parent exits.
    `pipe_bytes`, if set, is how much it can send before it blocks.
    """

    def __init__(self, task: Callable[[ParentConnection], None], pipe_bytes: int = 0) -> None:
        set_parent_death_signal = confinement.set_parent_death_signal  # import before the fork
        self._message_reader, message_writer = os.pipe()
        # The parent keeps both ends, so that a credit for a child that has exited raises no error.
        self._credit_reader, self._credit_writer = os.pipe()
        self._buffer = bytearray()
        if pipe_bytes:
            with contextlib.suppress(AttributeError, OSError):  # only Linux can resize a pipe
                fcntl.fcntl(message_writer, fcntl.F_SETPIPE_SZ, pipe_bytes)
        self._pid = os.fork()
        if self._pid == 0:
            try:
                set_parent_death_signal()
                signal.signal(signal.SIGINT, signal.SIG_IGN)
                os.close(self._message_reader)
                os.close(self._credit_writer)
                task(ParentConnection(message_writer, self._credit_reader))
            finally:
                os._exit(0)
        os.close(message_writer)

    def grant_credits(self, count: int) -> None:
        os.write(self._credit_writer, bytes(count))

    def wait_for_message(self, timeout_seconds: float) -> bool:
        """Return whether a message begins to arrive, or the child exits, within `timeout_seconds`."""
        poller = select.poll()
        poller.register(self._message_reader, select.POLLIN)
        return bool(self._buffer or poller.poll(timeout_seconds * 1000))

    def receive_message(self) -> Any:
        """Block until the next message arrives. Raise EOFError if the child exits first."""
        (size,) = MESSAGE_HEADER.unpack(self._read_exactly(MESSAGE_HEADER.size))
        return pickle.loads(self._read_exactly(size))

    def close(self) -> None:
        """Kill and reap the child."""
        os.kill(self._pid, signal.SIGKILL)
        os.waitpid(self._pid, 0)
        for descriptor in self._message_reader, self._credit_reader, self._credit_writer:
            os.close(descriptor)

    def _read_exactly(self, size: int) -> bytearray:
        while len(self._buffer) < size:
            if not (chunk := os.read(self._message_reader, READ_BYTES)):
                raise EOFError
            self._buffer += chunk
        data = self._buffer[:size]
        del self._buffer[:size]
        return data


def collect_in_subprocess(results: Iterator[Any], seconds: float) -> list[Any]:
    """Consume `results` in a child process. Stop at the first item that exceeds `seconds` of CPU time.

    Killing the process is the only way to stop a loop that runs in C, such as `sum(range(10**20))`.
    """

    def reset_timers() -> None:
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
        signal.alarm(ORACLE_WALL_TIMEOUT_SECONDS)

    def send_results(parent: ParentConnection) -> None:
        for timer_signal in signal.SIGVTALRM, signal.SIGALRM:
            signal.signal(timer_signal, signal.SIG_DFL)
        reset_timers()
        for result in results:
            parent.send_message(result)
            reset_timers()

    received = []
    with contextlib.closing(ForkedTask(send_results)) as child, contextlib.suppress(EOFError):
        while True:
            received.append(child.receive_message())
    return received
