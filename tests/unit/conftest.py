import os
import subprocess

import pytest


@pytest.fixture(autouse=True)
def forbid_processes(monkeypatch):
    """A unit test starts no process. Without `os.fork`, code that can fork runs in this process instead."""

    def fail_test(*arguments, **options):
        pytest.fail("a test that starts a process belongs in tests/integration or tests/e2e")

    monkeypatch.delattr(os, "fork")
    monkeypatch.setattr(subprocess, "Popen", fail_test)
