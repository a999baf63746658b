import subprocess
import sys

import pytest

from verifier.sandbox import watchdog


@pytest.mark.skipif(not watchdog.HAS_PROC, reason="requires /proc")
def test_process_is_active_if_any_thread_is_running():
    """A Java program's main thread blocks, and idle time is charged to an answer."""
    busy_loop = "print(flush=True);[0 for _ in range(10**9)if 0]"
    code = f"import threading;threading.Timer(0.1,exec,[{busy_loop!r}]).start()"
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, process_group=0) as child:
        try:
            child.stdout.readline()
            assert any(watchdog.measure_group_usage(child.pid, may_fork=False).is_active for _ in range(1000))
        finally:
            child.kill()
