"""Measure the size and correctness of the results of `shorten` on two external data sets.

GOLFCHECK_SHORTENING     a directory whose subdirectories have puzzle.py or cases.txt, readable.EXT
                         and golfed.EXT
GOLFCHECK_HUMANEVALPACK  as in humaneval.py
"""

import ast
import contextlib
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import python_minifier

from tests.benchmarks.timing import GOLFCHECK_COMMAND
from verifier import verify
from verifier.languages import get_language
from verifier.languages.source_analysis import analyze_source
from verifier.sources.counting import read_source

BUDGET_SECONDS, HUMANEVAL_BUDGET_SECONDS = 20, 10
TASK_COUNT = 40


class ShorteningResult(NamedTuple):
    path: Path
    candidate_count: int

    @property
    def size(self):
        return read_source(self.path).bytes


def run_benchmarks(work_directory):
    if answers_directory := os.environ.get("GOLFCHECK_SHORTENING"):
        yield from compare_with_golfed_answers(Path(answers_directory), work_directory)
    else:
        yield "Readable answers", "not measured: set GOLFCHECK_SHORTENING"
    if data_directory := os.environ.get("GOLFCHECK_HUMANEVALPACK"):
        yield from compare_with_minifier(Path(data_directory, "python", "data", "humanevalpack.jsonl"), work_directory)
    else:
        yield "HumanEvalPack", "not measured: set GOLFCHECK_HUMANEVALPACK"


def run_shorten(puzzle, answer, seconds, work_directory):
    command = [*GOLFCHECK_COMMAND, "shorten", puzzle, answer, "--time", str(seconds), "--seed", "1"]
    process = subprocess.run(command, capture_output=True, check=True)
    result = work_directory / f"shortened{answer.suffix}"
    result.write_bytes(process.stdout)
    return ShorteningResult(result, int(re.findall(rb"([\d,]+) candidate", process.stderr)[-1].replace(b",", b"")))


def compare_with_golfed_answers(answers_directory, work_directory):
    shortened_bytes = baseline_bytes = max_candidate_count = 0
    readable_paths = sorted(answers_directory.glob("*/readable.*"))
    for answer in readable_paths:
        puzzle = next(path for name in ("puzzle.py", "cases.txt") if (path := answer.with_name(name)).exists())
        result = run_shorten(puzzle, answer, BUDGET_SECONDS, work_directory)
        shortened_bytes += result.size
        baseline_bytes += read_source(answer.with_stem("golfed")).bytes
        max_candidate_count = max(max_candidate_count, result.candidate_count)
    yield (
        f"{len(readable_paths)} readable answers, {BUDGET_SECONDS} s each, over golfed ones",
        format_ratio(shortened_bytes, baseline_bytes),
    )
    yield "Most candidates in one of those runs", f"{max_candidate_count:,}"


def compare_with_minifier(path, work_directory):
    tasks = [task for line in path.read_text().splitlines() if extract_examples(task := json.loads(line))]
    selected_tasks = [tasks[index * len(tasks) // TASK_COUNT] for index in range(TASK_COUNT)]
    shortened_bytes = baseline_bytes = failure_count = 0
    for task in selected_tasks:
        result, minified, is_passing = shorten_task(task, HUMANEVAL_BUDGET_SECONDS, work_directory)
        shortened_bytes += result.size
        baseline_bytes += minified
        failure_count += not is_passing
        print(task["task_id"], "passes" if is_passing else "FAILS", result.path.read_bytes(), file=sys.stderr)
    yield (
        f"{TASK_COUNT} HumanEvalPack solutions, {HUMANEVAL_BUDGET_SECONDS} s each, over python-minifier",
        format_ratio(shortened_bytes, baseline_bytes),
    )
    yield "Of those results, failing the set's full tests", str(failure_count)


def shorten_task(task, seconds, work_directory):
    """Return the result, python-minifier's smallest size, and whether the result passes the full tests."""
    solution = task["declaration"] + task["canonical_solution"]
    answer, cases = work_directory / "solution.py", work_directory / "cases.txt"
    answer.write_text(solution)
    cases.write_text("\n".join(extract_examples(task)))
    result = run_shorten(cases, answer, seconds, work_directory)
    minified = python_minifier.minify(solution, remove_literal_statements=True, rename_globals=True)
    return result, len(minified.encode()), passes_full_tests(task, result.path, cases)


def extract_examples(task):
    """Return case file lines for the comparisons with literals in the example test of `task`."""
    try:
        test = ast.parse(task["example_test"])
    except SyntaxError:  # a few of these tests are broken
        return []
    lines = []
    for node in ast.walk(test):
        match node:
            case ast.Compare(ast.Call(ast.Name(name), arguments), [ast.Eq() | ast.Is()], [result]):
                with contextlib.suppress(ValueError):
                    argument_text = ", ".join(repr(ast.literal_eval(argument)) for argument in arguments)
                    if name == task["entry_point"]:
                        lines.append(f"{argument_text} -> {ast.literal_eval(result)!r}")
    return lines


def passes_full_tests(task, result, cases):
    code = result.read_bytes()
    offset = analyze_source(code.rstrip(), get_language("python")).anonymous_function_offset
    entry = (
        "anonymous" if offset is not None else "f" if read_source(result).named_variant else verify(cases, result).entry
    )
    if offset is not None:
        code = code[:offset] + b"anonymous=" + code[offset:]
    script = f"scope = {{}}\nexec({code!r}, scope)\n{task['entry_point']} = scope[{entry!r}]\n{task['test']}"
    try:
        return not subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=20).returncode
    except subprocess.TimeoutExpired:
        return False


def format_ratio(shortened_bytes, baseline_bytes):
    return f"{shortened_bytes / baseline_bytes:.2f} ({shortened_bytes:,} bytes to {baseline_bytes:,})"
