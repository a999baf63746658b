"""Verify tables of sample answers, with one judge for consecutive answers to the same puzzle."""

import contextlib
import os
import threading
from pathlib import Path
from typing import NamedTuple

import pytest

from verifier.core.values import disable_int_digit_limit
from verifier.execution.launcher import Launcher
from verifier.execution.runtime import RuntimeUnavailableError, find_language_runtime
from verifier.judging.factory import open_judge
from verifier.judging.settings import ANSWER_OPTION_NAMES, Settings
from verifier.judging.verification import VerifyOptions
from verifier.languages import detect_language, get_language
from verifier.sandbox import confinement
from verifier.sandbox.process import SandboxConfig

COMPILED_LANGUAGES = "c", "cpp", "haskell", "java", "rust"


class SamplePuzzle(NamedTuple):
    name: str  # for test ids
    text: str
    file_name: str = "puzzle.py"
    fuzzed_case_count: int = 12


def build_puzzle(name, strategies, solve, examples=None, extra_source="", fuzzed_case_count=12):
    """Return a puzzle file with these source expressions. `strategies` is None if it has no input."""
    lines = ["from hypothesis import strategies as st", f"solve = {solve}", extra_source]
    if strategies:
        lines.append(f"inputs = st.tuples({strategies})")
    if examples:
        lines.append(f"examples = {examples!r}")
    return SamplePuzzle(name, "\n".join(lines), fuzzed_case_count=fuzzed_case_count)


def build_integer_puzzle(name, minimum, maximum, result, **options):
    """Return a puzzle whose result is the expression `result` of one integer, `n`."""
    return build_puzzle(name, f"st.integers({minimum}, {maximum})", f"lambda n: {result}", **options)


def build_listed_puzzle(name, cases_text):
    return SamplePuzzle(name, cases_text, "cases.txt")


def get_language_marks(language_name):
    return [pytest.mark.slow] if language_name in COMPILED_LANGUAGES else []


def build_parameters(rows):
    """Convert rows of (puzzle, file name, ...), grouping them by puzzle and marking compiled ones slow."""
    return [
        pytest.param(
            puzzle,
            file_name,
            *values,
            id=f"{puzzle.name}-{Path(file_name).suffix[1:]}-{values[0][:50]}",
            marks=get_language_marks(detect_language(file_name).name),
        )
        for puzzle, file_name, *values in sorted(rows, key=lambda row: row[0])
    ]


def require_language(name):
    """Return the language, or skip the test if its runtime is missing. CI installs every language."""
    language = get_language(name)
    try:
        find_language_runtime(language)
    except RuntimeUnavailableError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
    return language


def open_launcher(run_directory):
    is_confined = not confinement.get_unavailability_reason()
    config = SandboxConfig(is_confined, str(run_directory), 1, threading.Event())
    return contextlib.closing(Launcher(config, job_count=1))


class JudgeCache:
    """Keeps only the latest judge open, because a new judge forks and no other thread may be running."""

    def __init__(self, tmp_path_factory):
        self.tmp_path_factory, self.exit_stack = tmp_path_factory, contextlib.ExitStack()
        self.key = self.judge = None

    def close(self):
        self.key = self.judge = None
        self.exit_stack.close()

    def get_judge(self, puzzle, **options):
        settings = Settings(**{"seed": 1, "cases": puzzle.fuzzed_case_count, "jobs": 1} | options)
        if self.key != (puzzle, settings):
            self.close()
            puzzle_path = self._write_file(puzzle.file_name, puzzle.text)
            self.judge = self.exit_stack.enter_context(open_judge(puzzle_path, settings))
            self.key = puzzle, settings
        return self.judge

    def verify_answer(self, puzzle, file_name, code, *, should_shrink=True, **options):
        """Return the report on `code`. `options` are fields of `Settings`."""
        require_language(options.get("language") or detect_language(file_name).name)
        answer_options = {name: options.pop(name) for name in ANSWER_OPTION_NAMES if name in options}
        with disable_int_digit_limit():
            judge = self.get_judge(puzzle, **options).copy_with_options(**answer_options)
            source = judge.load_source(self._write_file(file_name, code))
            report = judge.verify_source(source, VerifyOptions(should_shrink=should_shrink))
        assert not report.is_puzzle_error, report.verdict_message
        return report

    def _write_file(self, file_name, text):
        path = self.tmp_path_factory.mktemp("sample") / file_name
        path.write_bytes(text.encode())
        return str(path)


@pytest.fixture(scope="module")
def judge_cache(tmp_path_factory):
    """A module that uses this fixture must not open a judge in any other way."""
    with contextlib.closing(JudgeCache(tmp_path_factory)) as cache:
        yield cache
