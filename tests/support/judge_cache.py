"""Fixtures that make a verification cheaper, for tests that check a verdict and not its counterexample."""

from contextlib import ExitStack

import pytest

from verifier.execution.requests import AnswerKind
from verifier.judging import failure_reducer
from verifier.judging.factory import open_judge
from verifier.judging.settings import Settings
from verifier.judging.verification import VerifyOptions


@pytest.fixture
def skip_reduction(monkeypatch):
    """A failure is still reproduced in a new process, but no smaller candidate runs."""
    for kind in AnswerKind:
        monkeypatch.setitem(failure_reducer.BUDGET_SECONDS, kind, 0)


@pytest.fixture(scope="module")
def get_cached_judge(tmp_path_factory):
    """Return the judge for a puzzle file's body. Consecutive calls with equal arguments share one.

    Opening a judge forks, which requires that no other judge's threads run. So the previous judge is closed
    first, and a module that uses this fixture must open no judge of its own.
    """
    judges = {}

    def get_cached_judge(body, case_count):
        if (body, case_count) not in judges:
            judges.clear()
            stack.close()
            path = tmp_path_factory.mktemp("puzzle") / "puzzle.py"
            path.write_text(f"from hypothesis import strategies as st\n{body}")
            judge = open_judge(str(path), Settings(seed=1, cases=case_count))
            judges[body, case_count] = stack.enter_context(judge)
        return judges[body, case_count]

    with ExitStack() as stack:
        yield get_cached_judge


@pytest.fixture
def verify_with_cached_judge(get_cached_judge, write_file, require_verdict):
    """Like `verify_with_puzzle`, but share the judge, and do not reduce a failure."""

    def verify_with_cached_judge(body, file_name, code, cases=60, **options):
        judge = get_cached_judge(body, cases).copy_with_options(**options)
        source = judge.load_source(str(write_file(file_name, code)))
        report = judge.verify_source(source, VerifyOptions(should_shrink=False))
        assert not report.is_puzzle_error, report.verdict_message
        return require_verdict(report)

    return verify_with_cached_judge
