import multiprocessing
import subprocess
import sys

import pytest


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_workers_import_nothing_from_working_directory(write_file, tmp_path, method):
    for name in "struct", "signal", "random", "multiprocessing":
        write_file(f"{name}.py", "open('ran', 'w')")
    program = (
        "import sys; del sys.path[0]\n"  # not -P, which the workers would inherit
        f"import multiprocessing; multiprocessing.set_start_method({method!r})\n"
        "from verifier.sandbox.workers import map_in_parallel\n"
        "print(*map_in_parallel(abs, [-1, -2], worker_count=2, chunk_size=1))"
    )
    process = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True, timeout=20)
    assert (process.stdout, (tmp_path / "ran").exists()) == ("1 2\n", False)
