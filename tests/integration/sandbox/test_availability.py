"""Detection of sandbox support, and the behaviour without it."""

import ctypes
import errno
import importlib

import pytest

from tests.support.sandbox import requires_sandbox
from verifier import UsageError, verify
from verifier.puzzles.registry import list_bundled_answers
from verifier.sandbox import confinement

pytestmark = requires_sandbox


def test_only_bundled_answers_run_without_sandbox(monkeypatch, answers_directory):
    monkeypatch.setattr(confinement, "get_unavailability_reason", lambda: "it needs Linux")
    untrusted_answer = answers_directory / "hunt/pass/all_walks.py"
    with pytest.raises(UsageError, match="--no-sandbox or set GOLFCHECK_NO_SANDBOX=1"):
        verify("hunt", untrusted_answer)
    bundled_answer = next(path for path in list_bundled_answers("hunt") if path.endswith(".py"))
    assert verify("hunt", bundled_answer, cases=0).verdict == "pass"
    monkeypatch.setenv("GOLFCHECK_NO_SANDBOX", "1")
    report = verify("hunt", untrusted_answer, cases=0)
    assert (report.verdict, report.sandboxed) == ("pass", False)


def test_stale_errno_is_not_a_landlock_failure(tmp_path):
    if reason := confinement.get_unavailability_reason():
        pytest.skip(reason)
    importlib.import_module("landlock.plumbing").landlock_abi_version.cache_clear()
    ctypes.set_errno(errno.ENOSYS)
    assert callable(confinement.prepare_file_confinement(str(tmp_path), (), (), allow_directories=False))


def test_missing_landlock_support_is_reported(monkeypatch):
    monkeypatch.setattr("platform.release", lambda: "6.1.85+")
    monkeypatch.setattr(confinement, "LANDLOCK_CREATE_RULESET", -1)
    assert confinement.get_unavailability_reason.__wrapped__() == "this kernel has no Landlock"
