"""Measure how many wrong answers a default check detects, and how many correct ones it accepts.

GOLFCHECK_CHALLENGES lists directories that contain NAME/puzzle.py, NAME/right/ and NAME/wrong/.
"""

import json
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tests.benchmarks.timing import GOLFCHECK_COMMAND, Row

EXPECTED_VERDICTS = {"right": {"pass"}, "wrong": {"wrong", "error"}}
SEED = "1"


def measure_puzzle_set(puzzle_set_directory: Path) -> Row:
    total_counts: Counter[str] = Counter()
    correct_counts: Counter[str] = Counter()
    puzzles = sorted(puzzle_set_directory.glob("*/puzzle.py"))
    for puzzle in puzzles:
        answers = [answer_path for kind in EXPECTED_VERDICTS for answer_path in puzzle.parent.glob(f"{kind}/*")]
        result = subprocess.run(
            [*GOLFCHECK_COMMAND, "check", puzzle, *answers, "--seed", SEED, "--format", "json"],
            capture_output=True,
        )
        verdicts = {Path(row["file"]): row["verdict"] for row in json.loads(result.stdout or "[]")}
        for answer_path in answers:
            kind = answer_path.parent.name
            total_counts[kind] += 1
            if verdicts.get(answer_path) in EXPECTED_VERDICTS[kind]:
                correct_counts[kind] += 1
            else:
                print(f"{answer_path}: {verdicts.get(answer_path)}", file=sys.stderr)
    return (
        f"{len(puzzles)} puzzles in `{puzzle_set_directory.name}`",
        f"{correct_counts['wrong']} of {total_counts['wrong']} wrong answers caught; "
        f"{correct_counts['right']} of {total_counts['right']} right ones pass",
    )


def run_benchmarks(work_directory: Path) -> Iterator[Row]:
    for puzzle_set_directory in filter(None, os.environ.get("GOLFCHECK_CHALLENGES", "").split(os.pathsep)):
        yield measure_puzzle_set(Path(puzzle_set_directory))
