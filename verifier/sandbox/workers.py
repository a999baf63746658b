"""A process pool for golfcheck's own code. Workers are forked or, as on Windows, spawned."""

import contextlib
import os
import signal
from collections.abc import Callable, Iterable, Iterator
from multiprocessing import get_context, get_start_method
from typing import Any

# Windows cannot wait on more processes at once.
MAX_WORKER_COUNT = 60

_worker_function: Callable[[Any], Any]


def map_in_parallel[Item, Result](
    function: Callable[[Item], Result], items: Iterable[Item], worker_count: int, chunk_size: int
) -> Iterator[Result]:
    """Yield `function(item)` in order. A worker receives `function` once, then `chunk_size` items a task."""
    # Where a fork server is the default, a plain fork works too, and avoids importing everything again.
    context = get_context("fork") if get_start_method() == "forkserver" else get_context()
    pool_size = min(worker_count, MAX_WORKER_COUNT)
    with _use_safe_path(), context.Pool(pool_size, _initialize_worker, (function,)) as pool:
        yield from pool.imap(_call_worker_function, items, chunk_size)


@contextlib.contextmanager
def _use_safe_path() -> Iterator[None]:
    """Keep a spawned worker from importing a struct.py, which may be an answer, in the working directory."""
    previous_value = os.environ.get("PYTHONSAFEPATH")
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        if previous_value is None:
            del os.environ["PYTHONSAFEPATH"]
        else:
            os.environ["PYTHONSAFEPATH"] = previous_value


def _initialize_worker(function: Callable[[Any], Any]) -> None:
    global _worker_function
    _worker_function = function
    # The parent handles Ctrl-C, and terminates the workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _call_worker_function(item: Any) -> Any:
    return _worker_function(item)
