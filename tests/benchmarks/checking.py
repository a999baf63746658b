"""Compare a sandboxed `check` on the word puzzles with a plain Hypothesis test of the same answer.

GOLFCHECK_SAMPLE is the path of a readable `boggle` answer that replaces the default.
"""

import os
from collections.abc import Iterator
from pathlib import Path

from tests.benchmarks.timing import (
    ANSWERS_DIRECTORY,
    BASELINE_COMMAND,
    GOLFCHECK_COMMAND,
    ROOT,
    Row,
    create_job,
    measure_best_times,
    measure_time_and_memory,
    run_check,
)

SAMPLE_PATH = Path(os.environ.get("GOLFCHECK_SAMPLE") or ANSWERS_DIRECTORY / "boggle/pass/grow_paths.py")
TIMED_ANSWERS = [
    ("boggle", "readable", SAMPLE_PATH),
    ("boggle", "golfed", ROOT / "golf/boggle/neighbour_mask.py"),
    ("hunt", "readable", ANSWERS_DIRECTORY / "hunt/pass/all_walks.py"),
    ("ant", "readable", ANSWERS_DIRECTORY / "ant/pass/rolled_faces.py"),
]


def measure_answer(puzzle: str, style: str, answer_path: Path) -> Row:
    baseline_seconds, check_seconds = measure_best_times(
        5,
        create_job([*BASELINE_COMMAND, puzzle, answer_path]),
        create_job([*GOLFCHECK_COMMAND, "check", puzzle, answer_path]),
    )
    check_reports = []
    baseline_startup_seconds, baseline_long_seconds, long_check_seconds = measure_best_times(
        2,
        create_job([*BASELINE_COMMAND, puzzle, answer_path, "1"]),
        create_job([*BASELINE_COMMAND, puzzle, answer_path, "3001"]),
        lambda: check_reports.extend(run_check(puzzle, answer_path, "--cases", "100000")),
    )
    # The baseline's rate excludes its startup time. The rate of `check` includes it.
    rate, baseline_rate = (
        check_reports[0]["cases"] / long_check_seconds,
        3000 / (baseline_long_seconds - baseline_startup_seconds),
    )
    return (
        f"A {style} `{puzzle}` answer",
        f"{check_seconds / baseline_seconds:.2f} × the plain test's time ({check_seconds:.2f} s); "
        f"{rate / baseline_rate:.0f} × its cases a second ({rate:,.0f})",
    )


def run_benchmarks(work_directory: Path) -> Iterator[Row]:
    for answer in TIMED_ANSWERS:
        yield measure_answer(*answer)
    _, megabytes = measure_time_and_memory([*GOLFCHECK_COMMAND, "check", "boggle", SAMPLE_PATH, "--cases", "1000000"])
    yield "Memory for 1,000,000 cases", f"{megabytes:.0f} MB"
