"""Cleanup that also happens if golfcheck is killed, when its `finally` blocks cannot run."""

import contextlib
import fcntl
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator

# `read` returns when golfcheck's end of the pipe closes. An answer that is being killed may still create a
# file while `rm` runs, so it gets a second attempt.
REMOVE_AT_EOF_SCRIPT = 'read -r _; rm -rf -- "$0" || { sleep 1; chmod -R u+rwx -- "$0"; rm -rf -- "$0"; }'


@contextlib.contextmanager
def create_run_directory() -> Iterator[str]:
    """Yield the real path of a temporary directory that is removed however this process ends."""
    with tempfile.TemporaryDirectory(prefix="golfcheck-", ignore_cleanup_errors=True) as directory:
        path = os.path.realpath(directory)
        cleanup_process = subprocess.Popen(
            ["/bin/sh", "-c", REMOVE_AT_EOF_SCRIPT, path],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            cwd=os.sep,
            env={"PATH": os.defpath},
            start_new_session=True,  # so a signal to golfcheck's process group does not kill it
        )
        with cleanup_process:
            try:
                yield path
            finally:
                cleanup_process.kill()


@contextlib.contextmanager
def kill_group_on_exit(group_id: int) -> Iterator[None]:
    """Have the kernel kill process group `group_id` when this context, or this process, ends.

    When one end of a pipe closes, Linux signals the owner of the other end if that end has O_ASYNC: see
    F_SETSIG in fcntl(2). Both ends are set up, since a dying process closes its files in no defined order.
    """
    with contextlib.ExitStack() as stack:
        for descriptor in os.pipe() if sys.platform == "linux" else ():
            stack.callback(os.close, descriptor)
            fcntl.fcntl(descriptor, fcntl.F_SETOWN, -group_id)
            fcntl.fcntl(descriptor, fcntl.F_SETSIG, signal.SIGKILL)
            fcntl.fcntl(descriptor, fcntl.F_SETFL, os.O_ASYNC)
        yield
