"""Keep stdout for results while a puzzle's code, which may print, runs."""

import contextlib
import sys
import threading
from collections.abc import Iterator

# Held while process-wide state, such as sys.stdout, is replaced.
global_state_lock = threading.RLock()


@contextlib.contextmanager
def redirect_stdout_to_stderr() -> Iterator[None]:
    with global_state_lock, contextlib.redirect_stdout(sys.stderr):
        yield
