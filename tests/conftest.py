import compileall
import gc
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest

from verifier import verify
from verifier.core import seeds

ROOT = Path(__file__).parent.parent


def pytest_configure(config):
    """Hundreds of tests start the command. Under PYTHONDONTWRITEBYTECODE, each would compile it again."""
    if not hasattr(config, "workerinput"):  # pytest-xdist's workers start later
        for package in "verifier", "reference":
            compileall.compile_dir(ROOT / package, quiet=1)


class CommandResult(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def fix_default_seed(monkeypatch):
    """A run that is given no seed takes the same one each time, so that tests are deterministic."""
    monkeypatch.setattr(seeds, "urandom", Random(0).randbytes)


@pytest.fixture(autouse=True)
def restore_interpreter_state():
    """`main` removes the integer digit limit and freezes the heap, and some tests call it in this process."""
    limit = sys.get_int_max_str_digits()
    yield
    sys.set_int_max_str_digits(limit)
    gc.unfreeze()


@pytest.fixture(autouse=True, scope="session")
def cache_directory(tmp_path_factory):
    """Keep the tests out of the user's cache directory."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(path := tmp_path_factory.mktemp("cache")))
        yield path


@pytest.fixture
def write_file(tmp_path):
    def write_content(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_content


@pytest.fixture
def golfcheck_command():
    """The argv prefix of golfcheck, for tests that start a process themselves."""
    seed_setup = "import random, verifier.core.seeds; verifier.core.seeds.urandom = random.Random(0).randbytes"
    script = f"import sys; sys.path.insert(0, {str(ROOT)!r}); {seed_setup}; import verifier.__main__"
    return [sys.executable, "-P", "-c", script]


@pytest.fixture(scope="session")
def command_server(cache_directory):
    command = [sys.executable, "-m", "tests.support.command_server"]
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        yield server


@pytest.fixture
def run_golfcheck(golfcheck_command, tmp_path, tmp_path_factory, command_server):
    """Run a command in `tmp_path`. With options for `subprocess.run`, it gets a new interpreter."""

    def run_in_fork(arguments):
        output_directory = tmp_path_factory.mktemp("output")
        paths = {"stdout_path": output_directory / "stdout", "stderr_path": output_directory / "stderr"}
        request = {"arguments": arguments, "directory": tmp_path, "environment": dict(os.environ), **paths}
        print(json.dumps(request, default=str), file=command_server.stdin, flush=True)
        return CommandResult(int(command_server.stdout.readline()), *(path.read_text() for path in paths.values()))

    def run_in_new_interpreter(arguments, options):
        process = subprocess.run(
            [*golfcheck_command, *arguments],
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=240,
            **options,
        )
        return CommandResult(process.returncode, process.stdout, process.stderr)

    def run_command(*arguments, **options):
        arguments = list(map(str, arguments))
        result = run_in_new_interpreter(arguments, options) if options else run_in_fork(arguments)
        assert "Traceback" not in result.err, result.err
        return result

    return run_command


@pytest.fixture
def answers_directory():
    return ROOT / "tests" / "answers"


@pytest.fixture
def hunt_source(answers_directory):
    """Source that defines `spells(board, word)`, right for hunt."""
    return (answers_directory / "hunt/pass/all_walks.py").read_text().replace("def f(", "def spells(")


@pytest.fixture
def digit_sum_puzzle(write_file):
    return write_file(
        "digits.py",
        '''"""Sum the digits."""
from hypothesis import strategies as st

examples = [(0,), (1729,), (55,)]
inputs = st.tuples(st.integers(0, 10**9))

def solve(number):
    return sum(map(int, str(number)))
''',
    )


@pytest.fixture
def require_verdict():
    """Return the report, or skip the test if its language is missing. CI installs every language."""

    def require_verdict(report):
        if report.verdict == "skipped" and not os.environ.get("CI"):
            pytest.skip(report.detail)
        return report

    return require_verdict


@pytest.fixture
def verify_with_cases(write_file, require_verdict):
    """Verify one answer against listed cases, and return the report."""

    def verify_with_cases(cases_text, name, code, **options):
        return require_verdict(verify(write_file("cases.txt", cases_text), write_file(name, code), seed=1, **options))

    return verify_with_cases


@pytest.fixture
def verify_with_puzzle(write_file, require_verdict):
    """Verify one answer against a puzzle file with this body, and return the report."""

    def verify_with_puzzle(body, name, code, **options):
        puzzle = write_file("puzzle.py", f"from hypothesis import strategies as st\n{body}")
        return require_verdict(verify(puzzle, write_file(name, code), **{"seed": 1, "cases": 60} | options))

    return verify_with_puzzle


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the browser tests need chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)
