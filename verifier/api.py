"""Verify an answer from Python, or from pytest."""

import os
from typing import Any

from verifier.core.errors import UsageError
from verifier.core.values import disable_int_digit_limit
from verifier.judging.factory import open_judge
from verifier.judging.report import Report
from verifier.judging.settings import Settings
from verifier.reporting.failures import format_failure
from verifier.sources.discovery import find_answers

__all__ = ["Report", "UsageError", "assert_passes", "verify"]


def verify(puzzle: str | os.PathLike[str], path: str | os.PathLike[str], **options: Any) -> Report:
    """Check the answer at `path` against `puzzle`, and return its report.

    `options` are those of `golfcheck check`, such as seed=7 or word_length="3-16". Raise UsageError where
    the command would exit with status 2.
    """
    file = os.fspath(path)
    find_answers([file])
    with disable_int_digit_limit(), open_judge(os.fspath(puzzle), Settings(**options), [file]) as judge:
        report = judge.verify_source(judge.load_source(file))
    if report.is_puzzle_error:
        raise UsageError(report.verdict_message)
    return report


def assert_passes(puzzle: str | os.PathLike[str], path: str | os.PathLike[str], **options: Any) -> Report:
    """Call `verify`, and raise AssertionError with the counterexample unless the answer is accepted."""
    __tracebackhide__ = True
    report = verify(puzzle, path, **options)
    if not report.accepted:
        with disable_int_digit_limit():
            raise AssertionError(format_failure(report))
    return report
