"""The `shorten` command. Search progress per second varies by machine, so tests budget in candidates."""

import os
import pty
import re
import shutil
import signal
import subprocess
import sys
import termios

import pytest

from tests.conftest import ROOT, CommandResult
from verifier import verify

PYTHON_SOURCE = '''from typing import Any
def add_digits(number: Any) -> int:
    """Adds the digits up."""
    total = 0
    for digit in str(number):
        total += int(digit)
    return total
'''
SOURCES_BY_INTERPRETER = {
    "node": ("a.js", "function add(n) {\n  // so far\n  return n && n % 10 + add(Math.floor(n / 10));\n}\n"),
    "ruby": ("a.rb", "def add(number)\n  # so far\n  return number.to_s.chars.map { |c| c.to_i }.sum\nend\n"),
    "gcc": ("a.c", 'int main(void) {\n  int n, t = 0; // so far\n  for (scanf("%d", &n); n; n /= 10)\n'
            '    t += n % 10;\n  printf("%d", t);\n}\n'),
}  # fmt: skip
# Runs the command with a search that ends only on its deadline or on SIGINT.
INFINITE_SEARCH_SCRIPT = f"""
import itertools, signal, sys
sys.path.insert(0, {str(ROOT)!r})
from verifier.shortening.search import LocalSearch
run_steps = LocalSearch.run_steps
LocalSearch.run_steps = lambda search: itertools.chain(run_steps(search), itertools.repeat(None))
signal.signal(signal.SIGINT, signal.default_int_handler)  # background processes ignore SIGINT
import verifier.__main__
"""
INFINITE_SEARCH_COMMAND = [sys.executable, "-c", INFINITE_SEARCH_SCRIPT, "shorten"]


@pytest.fixture
def run_shorten(tmp_path):
    """Return a function that runs the command and decodes stdout as Latin-1, one character per byte."""

    def run_shorten(*arguments, candidate_count=20):
        command = [
            sys.executable,
            ROOT / "tests/support/deterministic_shorten.py",
            *map(str, [candidate_count, *arguments]),
        ]
        environment = os.environ | {"PYTHONPATH": str(ROOT)}
        process = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, timeout=240)
        assert process.returncode == 0, process.stderr
        return CommandResult(process.returncode, process.stdout.decode("latin-1"), process.stderr.decode())

    return run_shorten


def test_python_is_shortened_and_explained(run_shorten, write_file, digit_sum_puzzle):
    original = write_file("a.py", PYTHON_SOURCE)
    result = run_shorten("digits.py", "a.py", "--cases", 100, "--explain", candidate_count=80)
    report = verify(digit_sum_puzzle, write_file("b.py", result.out), cases=100, seed=2)
    assert (result.status, report.verdict, original.read_text()) == (0, "pass", PYTHON_SOURCE)
    saved_byte_counts = [int(line.split()[0]) for line in result.err.splitlines()[1:-1] if line[:5].strip()]
    assert sum(saved_byte_counts) == len(PYTHON_SOURCE) - 1 - report.bytes
    assert "Shorten all names" in result.err and "fresh seed" in result.err


def test_minification_ignores_time_budget(run_shorten, write_file, digit_sum_puzzle):
    write_file("a.py", PYTHON_SOURCE)
    result = run_shorten("digits.py", "a.py", "--cases", 100, candidate_count=0)
    assert len(result.out) <= len("def f(n):\n t=0\n for d in str(n):t+=int(d)\n return t\n")


@pytest.mark.parametrize("interpreter", ["node", "ruby", pytest.param("gcc", marks=pytest.mark.slow)])
def test_other_languages_are_shortened(run_shorten, write_file, digit_sum_puzzle, interpreter):
    if not shutil.which(interpreter):
        pytest.skip(f"{interpreter} is not installed")
    name, code = SOURCES_BY_INTERPRETER[interpreter]
    write_file(name, code)
    shortened_code = run_shorten("digits.py", name, "--cases", 20).out
    assert verify(digit_sum_puzzle, write_file("short_" + name, shortened_code), cases=20, seed=2).verdict == "pass"
    assert "so far" not in shortened_code


def test_language_without_grammar_is_shortened(run_shorten, write_file, digit_sum_puzzle):
    code = "sub f {\n  my $total = 0;  # so far\n  $total += $_ for split //, shift;\n  return $total;\n}\n"
    write_file("a.pl", code)
    shortened_code = run_shorten("digits.py", "a.pl", "--cases", 50, candidate_count=100).out
    assert verify(digit_sum_puzzle, write_file("b.pl", shortened_code), cases=50, seed=2).verdict == "pass"
    assert len(shortened_code) < len(code)


def test_behavior_outside_listed_cases_is_preserved(run_shorten, write_file):
    """No listed case has a U, an uppercase letter or an empty string, and a generator passes as a list."""
    write_file("cases.txt", '"cab" -> ["c", "b"]\n"dog" -> ["d", "g"]\n')
    write_file(
        "a.py",
        "def f(text):\n    if not text:\n        return ['none']\n"
        "    return [c for c in text if c.lower() not in ['a', 'e', 'i', 'o', 'u']]\n",
    )
    result = run_shorten("cases.txt", "a.py", candidate_count=200)
    namespace = {}
    exec(result.out if result.out.startswith(("def", "f=")) else "f=" + result.out, namespace)
    assert [namespace["f"](text) for text in ("", "Quiet Us")] == [["none"], list("Qt s")]
    assert "compared with the input answer" in result.err


def test_uncovered_branch_is_preserved(run_shorten, write_file):
    write_file("cases.txt", "1 -> 1\n2 -> 4\n")
    write_file("a.py", "def f(n):\n    if n * 7919 % 1000003 == 4242:\n        return 'rare'\n    return n * n\n")
    result = run_shorten("cases.txt", "a.py", candidate_count=100)
    assert "rare" in result.out and "only conservative rewrites" in result.err


def test_pack_compresses_long_answer(run_shorten, write_file, tmp_path):
    text = "\n".join(f"{count} green bottles, hanging on the wall" for count in range(30))
    write_file("song.out", text)
    write_file("a.py", f"print({text!r})")
    result = run_shorten("song.out", "a.py", "--pack", candidate_count=0)
    code = result.out.encode("latin-1")
    report = verify(tmp_path / "song.out", write_file("b.py", code))
    assert (report.verdict, code[:10]) == ("pass", b"#coding:L1")
    assert report.bytes < len(text) / 4
    assert "passed 1 case on" in result.err


def test_wrong_answer_and_unsupported_pack_are_rejected(run_golfcheck, write_file, digit_sum_puzzle):
    write_file("a.py", "lambda n:n")
    write_file("a.pl", "sub{1}")
    wrong_result, pack_result = (
        run_golfcheck("shorten", digit_sum_puzzle, "a.py"),
        run_golfcheck("shorten", digit_sum_puzzle, "a.pl", "--pack"),
    )
    assert (wrong_result.status, wrong_result.out, pack_result.status) == (1, "", 2)


def test_time_budget_stops_infinite_search(digit_sum_puzzle, write_file):
    command = [
        *INFINITE_SEARCH_COMMAND,
        digit_sum_puzzle,
        write_file("a.py", PYTHON_SOURCE),
        "--cases",
        "100",
        "--time",
        "1",
    ]
    process = subprocess.run(command, capture_output=True, timeout=240)
    assert process.returncode == 0
    assert len(process.stdout) < len(PYTHON_SOURCE)


def test_sigint_prints_best_candidate(digit_sum_puzzle, write_file):
    master_fd, slave_fd = pty.openpty()
    termios.tcsetwinsize(slave_fd, (24, 100))
    size, terminal_output = len(PYTHON_SOURCE) - 1, b""
    command = [
        *INFINITE_SEARCH_COMMAND,
        digit_sum_puzzle,
        write_file("a.py", PYTHON_SOURCE),
        "--cases=100",
        "--seed=1",
        "--time=240",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=slave_fd) as process:
        os.close(slave_fd)
        try:
            while all(int(best) == size for best in re.findall(rb"-> (\d+) bytes", terminal_output)):
                terminal_output += os.read(master_fd, 9999)
            process.send_signal(signal.SIGINT)
            code = process.communicate(timeout=240)[0]
        finally:
            process.kill()
    os.close(master_fd)
    # Every best candidate has passed these same cases.
    report = verify(digit_sum_puzzle, write_file("b.py", code), cases=100, seed=1)
    assert (process.returncode, report.verdict) == (130, "pass")
    assert report.bytes < size
