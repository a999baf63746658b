"""Run a compiler in the answer's sandbox, through the fork server."""

import os
import shutil
import sys
from contextlib import closing
from typing import NamedTuple

from verifier.core.time_limits import COMPILE_TIME_LIMIT
from verifier.execution.driver_session import DriverSession, marshal_message
from verifier.execution.job import Job
from verifier.execution.runtime import list_host_interpreter_paths
from verifier.sandbox.limits import ExecutionFailure, FailureKind
from verifier.sandbox.process import SandboxConfig, describe_exit

FORK_SERVER_PATH = os.path.join(os.path.dirname(os.path.dirname(__file__)), "sandbox", "fork_server.py")
DIRECTORY_SYSCALLS = "mkdir", "mkdirat", "rmdir"


class ProcessResult(NamedTuple):
    """The outcome of one process, as the fork server reports it."""

    exit_status: int
    cpu_seconds: float
    stderr: str


def build_fork_server_config(sandbox_config: SandboxConfig, build_directory: str) -> SandboxConfig:
    """Extend `sandbox_config` so that the fork server can start and read `build_directory`."""
    return sandbox_config._replace(
        readable_paths=(
            *sandbox_config.readable_paths,
            *list_host_interpreter_paths(),
            FORK_SERVER_PATH,
            build_directory,
        ),
        may_fork=True,
    )


def run_compiler(command: list[str], job: Job, source_path: str) -> ExecutionFailure | None:
    """Run `command`, and move the files that it creates into the directory of `source_path`."""
    build_directory = os.path.dirname(source_path)
    sandbox_config = build_fork_server_config(job.sandbox_config, build_directory)
    sandbox_config = sandbox_config._replace(
        uses_pty=False,
        is_compiler=True,
        uses_threads=True,
        extra_syscalls=(*sandbox_config.extra_syscalls, *DIRECTORY_SYSCALLS),
    )
    with closing(DriverSession([sys.executable, "-I", "-S", FORK_SERVER_PATH], sandbox_config)) as session:
        request = marshal_message([b"", True, [[command, b"", 0, {}, False]]])
        response, _ = session.send_request(request, 1, COMPILE_TIME_LIMIT, capture_stdout=False)
        if fault := response.fault:
            return fault._replace(message=f"did not compile: {fault.message}")
        if (result := ProcessResult(*response.values[0])).exit_status:
            reason = describe_exit(result.exit_status, result.stderr).replace(source_path, job.source.path)
            return ExecutionFailure(
                FailureKind.CRASHED, f"did not compile: {reason}", killed_by_signal=result.exit_status < 0
            )
        for artifact in os.scandir(session.process.scratch_directory):
            if artifact.is_file(follow_symlinks=False):
                # The sandbox does not let a linker make its output executable.
                os.chmod(shutil.move(artifact.path, os.path.join(build_directory, artifact.name)), 0o700)
    return None
