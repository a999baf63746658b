"""Fixtures that run `golfcheck check` as the current user and as an unprivileged user."""

import importlib
import json
import os
import shutil
import stat
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest

from verifier.sandbox import confinement

requires_sandbox = pytest.mark.skipif(
    bool(confinement.get_unavailability_reason()) and not os.environ.get("CI"),
    reason="the sandbox is unavailable on this machine",
)
NOBODY_ID = 65534
COMMAND_TIMEOUT_SECONDS = 120
PUZZLE_SOURCE = """from hypothesis import strategies as st
examples = [(1,)]
inputs = st.tuples(st.just(1))
solve = lambda number: "ok"
"""
COPIED_MODULES = [
    *("verifier", "reference", "golf", "hypothesis", "_hypothesis_globals", "sortedcontainers", "landlock"),
    *("pyseccomp", "tree_sitter", "tree_sitter_python", "tree_sitter_perl", "msgpack", "msgspec"),
    "platformdirs",
]


@dataclass
class Workspace:
    """A directory with puzzle.py, and the command and `Popen` options that run golfcheck as its owner."""

    directory: Path
    command: list[Any]
    popen_options: dict[str, Any]

    def start_check(self, answers, *options):
        for name, code in answers.items():
            (self.directory / name).write_text(code)
        argv = [*self.command, "check", "puzzle.py", *answers, "--format", "json", "--seed", "1", *options]
        return subprocess.Popen(argv, stdout=subprocess.PIPE, text=True, **self.popen_options)

    def run_check(self, answers, *options):
        """Return the report rows by file name, and assert that no temporary file remains."""
        with self.start_check(answers, *options) as process:
            try:
                output, _ = process.communicate(timeout=COMMAND_TIMEOUT_SECONDS)
            finally:
                process.kill()
        assert list((self.directory / "tmp").iterdir()) == []
        return {row["file"]: row for row in json.loads(output)}


@pytest.fixture(scope="module")
def readable_package_directory():
    """A world-readable copy of golfcheck and its dependencies."""
    with tempfile.TemporaryDirectory() as directory:
        os.chmod(directory, 0o755)
        for name in COPIED_MODULES:
            path = Path(importlib.import_module(name).__file__)
            if path.name == "__init__.py":
                shutil.copytree(path.parent, Path(directory, name))
            else:
                shutil.copy(path, directory)
        yield directory


def find_world_executable_python():
    """Return the base interpreter, because the virtual environment may be accessible only to root."""
    python = Path(sys.executable).resolve()
    if not all(path.stat().st_mode & stat.S_IXOTH for path in (python, *python.parents)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"only root can run {python}")
    return python


@pytest.fixture(params=["current_user", "nobody"])
def workspace(request, golfcheck_command):
    if request.param == "nobody" and os.geteuid():
        pytest.skip("the current user is already unprivileged")
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        (directory / "puzzle.py").write_text(PUZZLE_SOURCE)
        (directory / "secret").write_text("7")
        (directory / "tmp").mkdir()
        environment = {"PATH": os.environ["PATH"], "SECRET": "7", "TMPDIR": f"{name}/tmp"}
        command, options = golfcheck_command, {"cwd": directory, "env": environment}
        if request.param == "nobody":
            command = [find_world_executable_python(), "-m", "verifier"]
            options |= {"user": NOBODY_ID, "group": NOBODY_ID, "extra_groups": []}
            environment["PATH"] = "/usr/bin:/bin"
            environment["PYTHONPATH"] = request.getfixturevalue("readable_package_directory")
            for path in directory, *directory.iterdir():
                os.chown(path, NOBODY_ID, NOBODY_ID)
        yield Workspace(directory, command, options)
