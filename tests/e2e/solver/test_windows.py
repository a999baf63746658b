"""Commands that run no answer must work without POSIX-only APIs."""

import json
import os
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

# Runs at interpreter startup, in the command and in each of its workers.
SITECUSTOMIZE = """
import multiprocessing, os, signal, sys

# On this platform these modules need the POSIX APIs, so import them before those are removed.
import multiprocessing.pool, multiprocessing.popen_spawn_posix, multiprocessing.resource_tracker
import platformdirs, shutil, subprocess, webbrowser

multiprocessing.set_start_method("spawn")
for module in "resource fcntl termios tty pty pwd grp syslog landlock pyseccomp".split():
    sys.modules[module] = None
for name in "fork wait4 killpg setsid getuid geteuid uname sched_getaffinity fchmod O_NONBLOCK".split():
    vars(os).pop(name, None)
for name in "SIGHUP SIGKILL SIGSTOP SIGALRM SIGPIPE SIGXCPU SIGCHLD alarm setitimer".split():
    vars(signal).pop(name, None)
os.cpu_count = lambda: 2
"""
GOLFCHECK = [sys.executable, "-m", "verifier"]


@pytest.fixture
def windows_options(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(SITECUSTOMIZE)
    environment = {**os.environ, "PYTHONPATH": str(tmp_path), "PYTHONIOENCODING": "cp1252"}
    import_result = subprocess.run([sys.executable, "-c", "import resource"], env=environment, capture_output=True)
    assert b"ModuleNotFoundError" in import_result.stderr
    return {"env": environment, "encoding": "cp1252"}


def test_solve_with_explain_and_html(windows_options, tmp_path):
    page = tmp_path / "page.html"
    command = [*GOLFCHECK, "solve", "boggle", "CA/TS", "--explain", "--html", page]
    assert "step CAT (1,0): found" in subprocess.check_output(command, timeout=60, **windows_options)
    assert page.read_text(encoding="utf-8").startswith("<!doctype html>")


def test_batch_scoring_with_spawned_workers(windows_options, run_solve):
    arguments = ["boggle", "--roll", "300", "--seed", "5", "--dict", "words.txt"]
    output = subprocess.check_output(
        [*GOLFCHECK, "solve", *arguments, "--format", "json"], timeout=60, **windows_options
    )
    assert json.loads(output) == run_solve(*arguments, "--jobs", "1").data


def test_play_serves_page(windows_options):
    with subprocess.Popen([*GOLFCHECK, "play", "--no-browser"], stdout=subprocess.PIPE, **windows_options) as server:
        try:
            with build_opener(ProxyHandler({})).open(server.stdout.readline().strip(), timeout=30) as page:
                assert page.read().startswith(b"<!doctype html>")
        finally:
            server.terminate()


@pytest.mark.parametrize("command_line", ["--help", "check --help", "show", "show ant", "show PUZZLE", "bytes PUZZLE"])
def test_help_show_and_bytes_succeed(windows_options, digit_sum_puzzle, command_line):
    command = [str(digit_sum_puzzle) if word == "PUZZLE" else word for word in command_line.split()]
    process = subprocess.run([*GOLFCHECK, *command], capture_output=True, timeout=120, **windows_options)
    assert (process.returncode, process.stderr, bool(process.stdout)) == (0, "", True)


@pytest.mark.parametrize("command", ["check", "run", "post", "shorten"])
def test_running_answer_requires_wsl(windows_options, digit_sum_puzzle, command):
    process = subprocess.run(
        [*GOLFCHECK, command, "hunt", digit_sum_puzzle], capture_output=True, timeout=60, **windows_options
    )
    assert (process.returncode, process.stderr.count("\n"), "WSL" in process.stderr) == (2, 1, True)
