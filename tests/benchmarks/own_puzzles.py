"""Compare `check` on custom puzzles with a plain Hypothesis test of the same puzzle and answer."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tests.benchmarks.timing import GOLFCHECK_COMMAND, Command, create_job, measure_best_times


class Sample(NamedTuple):
    name: str
    inputs: str
    solve: str
    answer: str


SAMPLES = [
    Sample(
        "two numbers",
        "st.tuples(st.integers(1, 10**6), st.integers(1, 10**6))",
        "def solve(a, b):\n    return math.lcm(a, b)",
        "import math\nf=lambda a,b:a*b//math.gcd(a,b)",
    ),
    Sample(
        "a text",
        "st.tuples(st.text(string.ascii_lowercase))",
        "def solve(word):\n    return len(set(word)) == len(word)",
        "f=lambda w:all(w.count(c)<2for c in w)",
    ),
    Sample(
        "a list",
        "st.tuples(st.lists(st.integers(-1000, 1000)))",
        "def solve(items):\n    return sum(item for item in items if item > 0)",
        "f=lambda l:sum(x+abs(x)for x in l)//2",
    ),
]
BASELINE_SCRIPT = """
import os, runpy, sys
from hypothesis import configuration, given, seed, settings

configuration.set_hypothesis_home_dir(os.devnull)
puzzle, answer = map(runpy.run_path, sys.argv[1:3])

@seed(0)
@settings(max_examples=int(sys.argv[3]), database=None, deadline=None)
@given(puzzle["inputs"])
def test(arguments):
    assert answer["f"](*arguments) == puzzle["solve"](*arguments)

test()
"""
BASELINE_DEFAULT_COUNT, BASELINE_LARGE_COUNT = 1000, 5000
CHECK_DEFAULT_COUNT, CHECK_LARGE_COUNT = 2000, 50_000


def run_benchmarks(work_directory: Path) -> Iterator[tuple[str, str]]:
    """Time whole processes. Rates use the difference between two case counts, which excludes startup."""
    puzzle, answer = work_directory / "puzzle.py", work_directory / "answer.py"
    check_command: Command = [*GOLFCHECK_COMMAND, "check", puzzle, answer, "--seed", "0"]
    baseline_command: Command = [sys.executable, "-c", BASELINE_SCRIPT, puzzle, answer]
    for sample in SAMPLES:
        imports = "import math, string\nfrom hypothesis import strategies as st"
        puzzle.write_text(f"{imports}\ninputs = {sample.inputs}\n{sample.solve}\n")
        answer.write_text(sample.answer)
        check_seconds, baseline_seconds, long_check_seconds, long_baseline_seconds = measure_best_times(
            3,
            create_job(check_command),
            create_job([*baseline_command, str(BASELINE_DEFAULT_COUNT)]),
            create_job([*check_command, "--cases", str(CHECK_LARGE_COUNT)]),
            create_job([*baseline_command, str(BASELINE_LARGE_COUNT)]),
        )
        check_rate = (CHECK_LARGE_COUNT - CHECK_DEFAULT_COUNT) / (long_check_seconds - check_seconds)
        baseline_rate = (BASELINE_LARGE_COUNT - BASELINE_DEFAULT_COUNT) / (long_baseline_seconds - baseline_seconds)
        yield (
            f"Cases a second on {sample.name}, against plain Hypothesis",
            f"{check_rate / baseline_rate:.1f} times ({check_rate:,.0f} against {baseline_rate:,.0f})",
        )
        yield (
            f"Time of a default check on {sample.name}, against its 1,000 examples",
            f"{check_seconds / baseline_seconds:.2f} times ({check_seconds:.2f} s against {baseline_seconds:.2f} s)",
        )
