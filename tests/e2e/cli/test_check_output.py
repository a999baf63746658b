"""`golfcheck check` and `golfcheck bytes`: ranking, output formats and seeds."""

import csv
import io
import json
import os
import subprocess
import sys

import pytest

from verifier import verify

DIGIT_SUM_ANSWER = "lambda n:sum(map(int,str(n)))"


@pytest.fixture
def check_arguments(write_file, digit_sum_puzzle):
    write_file("entries/ann/a.py", DIGIT_SUM_ANSWER + "\n")
    write_file("entries/copy.py", DIGIT_SUM_ANSWER + "\r\n")
    write_file("entries/tie.py", DIGIT_SUM_ANSWER.replace("n:", "x:").replace("(n)", "(x)"))
    write_file("entries/wide.py", DIGIT_SUM_ANSWER.replace("n:", "é:").replace("(n)", "(é)"))
    write_file("entries/=short|.pl", "sub{eval pop=~s/./+$&/gr}")
    write_file("entries/wrong.py", "lambda n:n")
    write_file("entries/notes.txt", "not an answer")
    write_file("entries/.git/hook.py", "nor this")
    return "check", "digits.py", "entries", "--cases", 0


def test_directory_of_answers_is_ranked(run_golfcheck, check_arguments):
    result = run_golfcheck(*check_arguments, "--format", "json")
    rows = [
        (os.path.basename(row["file"]), row["rank"], row["language_rank"], row["bytes"], row["same_as"])
        for row in result.rows
    ]
    assert rows == [
        ("=short|.pl", 1, 1, 25, None),
        ("copy.py", 2, 1, 29, None),
        ("tie.py", 2, 1, 29, None),
        ("a.py", 2, 1, 29, "entries/copy.py"),
        ("wide.py", 5, 4, 31, None),
        ("wrong.py", None, None, 10, None),
    ]
    assert (result.status, result.err) == (1, "ignored 1 file: not answers (notes.txt)\n")
    rows_by_chars = run_golfcheck(*check_arguments, "--format", "json", "--rank-by", "chars").rows
    assert [row["rank"] for row in rows_by_chars] == [1, 2, 2, 2, 2, None]


def test_check_and_bytes_support_every_output_format(run_golfcheck, check_arguments):
    assert "(reference)" in run_golfcheck(*check_arguments).out
    assert "entries/=short\\|.pl" in run_golfcheck(*check_arguments, "--format", "markdown").out
    rows = list(csv.DictReader(io.StringIO(run_golfcheck(*check_arguments, "--format", "csv").out)))
    assert [row["verdict"] for row in rows] == ["pass"] * 5 + ["wrong"]
    assert run_golfcheck("bytes", "entries/wide.py", "--format", "json").rows == [
        {"file": "entries/wide.py", "language": "python", "bytes": 31, "chars": 29, "left_out": []}
    ]
    for output_format in "table", "markdown", "csv":
        assert "CR of each CRLF" in run_golfcheck("bytes", "entries", "--format", output_format).out


def test_repeat_command_reproduces_counterexample(run_golfcheck, write_file, digit_sum_puzzle):
    write_file("a b.py", "lambda n:sum(map(int,str(n)[:6]))")
    row = run_golfcheck("check", "digits.py", "a b.py", "--cases", 300, "--format", "json").rows[0]
    assert row["repeat"] == f"golfcheck check digits.py 'a b.py' --seed {row['seed']} --cases 300"
    repeated_report = verify(digit_sum_puzzle, digit_sum_puzzle.parent / "a b.py", seed=row["seed"], cases=300)
    assert (repeated_report.cases, repeated_report.counterexample.input) == (
        row["cases"],
        row["counterexample"]["input"],
    )


def test_control_characters_from_answer_are_escaped(run_golfcheck, write_file, digit_sum_puzzle):
    write_file("\x1b[31m.py", "def f(n): raise ValueError('\\x1b[2J\\r```')")
    for output_format in "table", "markdown", "csv", "json":
        result = run_golfcheck("check", "digits.py", ".", "--cases", 0, "--format", output_format)
        assert "ValueError" in result.out
        assert result.out.replace("\n", "").isprintable()


def test_puzzle_file_over_answer_size_limit_has_reference_row(run_golfcheck, write_file, digit_sum_puzzle):
    write_file("digits.py", digit_sum_puzzle.read_text() + "#" * 2**20)
    write_file("a.py", DIGIT_SUM_ANSWER)
    result = run_golfcheck("check", "digits.py", "a.py", "--cases", 5)
    assert (result.status, "(reference)" in result.out) == (0, True)


def test_failing_example_is_shrunk(run_golfcheck, write_file, digit_sum_puzzle):
    write_file("a.py", "lambda n:n%9")
    (row,) = run_golfcheck("check", "digits.py", "a.py", "--cases", 20, "--format", "json").rows
    assert row["counterexample"]["input"] == {"number": 9}


def test_default_seed_differs_between_runs(write_file, tmp_path):
    write_file("cases.txt", "12 -> 3\n9 -> 9")
    write_file("a.py", DIGIT_SUM_ANSWER)
    command = [sys.executable, "-m", "verifier", "check", "cases.txt", "a.py", "--format", "json"]
    outputs = [subprocess.check_output(command, cwd=tmp_path) for _ in range(3)]
    assert len({json.loads(output)[0]["seed"] for output in outputs}) > 1


def test_puzzle_stdout_is_excluded_from_json_output(run_golfcheck, write_file, tmp_path):
    write_file(
        "p.py",
        "from hypothesis import strategies as st\n"
        "print(1)\ninputs = st.tuples(st.text().map(lambda s: print(2) or s))\n"
        "solve = lambda s: print(3) or len(s)",
    )
    write_file("a.py", "lambda s:s")
    assert run_golfcheck("check", "p.py", ".", "--cases", 20, "--format", "json").rows[0]["verdict"] == "wrong"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.py", "p.py"]
