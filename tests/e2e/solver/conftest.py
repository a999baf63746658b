import io
import json
import subprocess
import sys
from typing import NamedTuple

import pytest

from verifier.cli import main

WORDS = "act at cat cats cast scat sat tact dog quit quits suit bad cab fed face"


class CommandResult(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def data(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def words(self):
        return [entry["word"] for entry in self.data["words"]]

    @property
    def error(self):
        assert (self.status, self.out, self.err.count("\n")) == (2, "", 1), self
        return self.err


@pytest.fixture
def run_golfcheck(capsys, monkeypatch, tmp_path):
    """Run a command in this process, in a temporary directory that contains only words.txt."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setattr("signal.signal", lambda *_: None)
    (tmp_path / "words.txt").write_text("\n".join(WORDS.split()))

    def run_command(*arguments, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        return CommandResult(main(list(arguments)), *capsys.readouterr())

    return run_command


@pytest.fixture
def run_solve(run_golfcheck):
    return lambda *arguments, **options: run_golfcheck("solve", "--format", "json", *arguments, **options)


@pytest.fixture
def start_play_server(tmp_path):
    """Start `golfcheck play` with WORDS as its word list, and return its URL."""
    servers = []
    word_list_path = tmp_path / "played.txt"
    word_list_path.write_text("\n".join(WORDS.split()))

    def start_server(*arguments):
        command = [sys.executable, "-m", "verifier", "play", "--no-browser", "--dict", word_list_path]
        command += arguments
        servers.append(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True))
        return servers[-1].stdout.readline().strip()

    yield start_server
    for server in servers:
        server.terminate()
    for server in servers:
        assert "Traceback" not in server.communicate(timeout=30)[1]
        assert server.returncode == 0
