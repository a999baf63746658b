"""The sandbox permits the system calls and resource usage of ordinary code."""

import pytest

from verifier import verify
from verifier.sandbox import confinement, limits

DOUBLE_CASES = "3 -> 6\n21 -> 42"


@pytest.mark.parametrize(
    "code",
    [
        "import asyncio\nasync def g(n):return await asyncio.to_thread(abs,n*2)\nlambda n:asyncio.run(g(n))",
        "from threading import*\ne=Event()\nfor _ in range(40):Thread(target=e.wait).start()\nlambda n:n*2",
    ],
)
def test_event_loops_and_threads_are_allowed(verify_with_cases, code):
    report = verify_with_cases(DOUBLE_CASES, "a.py", code)
    assert report.verdict == "pass", report


def test_isatty_ioctl_is_allowed(write_file):
    code = f"import fcntl\nn=0\nfcntl.ioctl(1,{confinement.TCGETS2},bytes(64))\nwhile 1:print(n);n+=1"
    puzzle = write_file("puzzle.py", "kind = 'sequence'\nsolve = lambda n: n")
    assert verify(puzzle, write_file("a.py", code), form="endless,printed,stdin").verdict == "pass"


@pytest.mark.parametrize(
    ("name", "code", "case_count"),
    [
        ("a.rb", '->n{($*<<IO.popen(["echo","#{n*2}"]))[-1].read.to_i}', 100),
        ("a.py", "import os\nlambda n:os.pipe()and n*2", 2 * limits.MAX_OPEN_FILE_COUNT),
    ],
)
def test_function_may_leak_one_handle_per_call(verify_with_cases, name, code, case_count):
    cases = "\n".join(f"{n} -> {2 * n}" for n in range(case_count))
    report = verify_with_cases(cases, name, code)
    assert report.verdict == "pass", report
