"""Communicate with a driver: a small program, inside the sandbox, that calls the answer in batches.

Its last arguments are a delimiter and the file descriptors of two pipes. It reads requests from the first,
and writes responses to the second as response_parser.py describes.
"""

import marshal
import os
import select
from collections.abc import Sequence
from typing import Any

from verifier.core.time_limits import TimeLimit
from verifier.execution.requests import Response
from verifier.execution.response_parser import MALFORMED_RESPONSE_FAULT, ResponseParser
from verifier.sandbox.limits import MAX_OUTPUT_BYTES
from verifier.sandbox.process import SandboxConfig, SandboxedProcess


def marshal_message(message: Any) -> bytes:
    # Version 2 has no shared references, so a call that mutates an argument cannot affect another call.
    data = marshal.dumps(message, 2)
    return b"%d\n%b" % (len(data), data)


class DriverSession:
    def __init__(self, command: Sequence[str], sandbox_config: SandboxConfig, stdin_fd: int | None = None) -> None:
        self.delimiter = b"~" + os.urandom(6).hex().encode() + b"^"
        # The default stdin is a pipe with one byte in it. If that byte is consumed, the answer reads input.
        self.stdin_probe_fd, write_fd = os.pipe()
        os.write(write_fd, b"\n")
        os.close(write_fd)
        try:
            self.process = SandboxedProcess(
                [*command, self.delimiter.decode()],
                sandbox_config,
                self.stdin_probe_fd if stdin_fd is None else stdin_fd,
            )
        except BaseException:
            os.close(self.stdin_probe_fd)
            raise

    def was_stdin_read(self) -> bool:
        poller = select.poll()
        poller.register(self.stdin_probe_fd, select.POLLIN)
        return not any(events & select.POLLIN for _, events in poller.poll(0))

    def drain_stdin(self) -> None:
        os.read(self.stdin_probe_fd, 1)

    def send_request(
        self,
        request: bytes,
        call_count: int,
        time_limit: TimeLimit,
        output_limit: int = MAX_OUTPUT_BYTES,
        *,
        capture_stdout: bool,
    ) -> tuple[Response, float]:
        """Return the response to `request` and the seconds to charge. After a fatal fault, call `close`."""
        parser = ResponseParser(self.delimiter, call_count, capture_stdout, output_limit)
        fault = self.process.exchange_data(request, parser, time_limit)
        seconds = self.process.watchdog.charged_seconds if fault else self.process.watchdog.sleep_seconds
        if not fault and not parser.is_finished:
            fault = self.process.get_exit_fault()
        try:
            values = parser.parse_values()
            if not fault:
                cpu_seconds, fault = parser.parse_final_record()
                seconds += cpu_seconds
        except ValueError:
            values, fault = [], MALFORMED_RESPONSE_FAULT
        if fault:
            values = values[: call_count - 1]
        stdout_per_call = parser.stdout_per_call[: len(values)]
        return Response(values, stdout_per_call, fault, (), parser.partial_stdout), seconds

    def drain_output(self, time_limit: TimeLimit) -> bytes:
        """Wait up to `time_limit` for the driver to exit, and return its stdout. Call `close` afterwards."""
        parser = ResponseParser(self.delimiter, 0, capture_stdout=True)
        self.process.exchange_data(b"", parser, time_limit)
        return parser.partial_stdout

    def close(self) -> None:
        self.process.close()
        os.close(self.stdin_probe_fd)
