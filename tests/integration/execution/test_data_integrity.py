"""Inputs, sources and results cross the process boundary without truncation or modification."""

import json

import pytest

from verifier import verify
from verifier.core.time_limits import TimeLimit
from verifier.execution.requests import ResultMode, RunRequest
from verifier.judging.factory import open_judge
from verifier.judging.settings import Settings
from verifier.sandbox import limits


def write_stream_case(write_file, stdin, stdout):
    write_file("cases/1.in", stdin)
    return write_file("cases/1.out", stdout).parent


@pytest.mark.parametrize(("file_name", "code"), [("a.py", "print(len(open(0).read()))"), ("a.sh", "wc -c</dev/stdin")])
def test_stdin_is_not_truncated(write_file, file_name, code):
    size = limits.MAX_SCRATCH_BYTES + limits.MAX_FILE_BYTES
    stdin = "x" * (size - 1) + "\n"
    cases = write_stream_case(write_file, stdin, str(size))
    with open_judge(str(cases), Settings()) as judge:
        source = judge.load_source(str(write_file(file_name, code)))
        with judge.launch_answer(source) as (_, runner, _):
            response = runner.run(RunRequest([[stdin]], ResultMode.STDOUT), TimeLimit(60, 60))
    assert list(map(int, response.stdout_per_call)) == [size]


def test_stderr_has_no_size_limit(write_file):
    answer = write_file("a.pl", f"print STDERR 'x'x{limits.MAX_FILE_BYTES + 1};say 2*<>")
    assert verify(write_stream_case(write_file, "4", "8"), answer).verdict == "pass"


def test_long_quine_is_not_truncated(write_file):
    padding = "x" * 70_000
    code = f"s='s=%r;print(s%%s)#{padding}';print(s%s)#{padding}"
    assert verify(write_file("puzzle.py", "kind = 'quine'"), write_file("a.py", code)).verdict == "pass"


@pytest.mark.parametrize(
    ("file_name", "code", "options"),
    [
        ("a.php", 'echo"{seed}{file}{}";', {}),
        ("a.awk", "BEGIN{print x}", {"flags": "-v x={seed}{file}{}"}),
        ("a.txt", "BEGIN{print x}", {"flags": "-v x={seed}{file}{}", "command": "awk -f"}),
    ],
)
def test_braces_are_not_template_fields(write_file, require_verdict, file_name, code, options):
    report = require_verdict(
        verify(write_file("expected.out", "{seed}{file}{}"), write_file(file_name, code), **options)
    )
    assert report.verdict == "pass", report


def test_nul_in_source_argument_is_an_error(write_file, require_verdict):
    report = require_verdict(verify(write_file("expected.out", "1"), write_file("a.php", "echo 1;\0echo 2;")))
    assert (report.verdict, "cannot hold NUL" in report.detail) == ("error", True)


def test_normalized_source_is_executed(write_file, digit_sum_puzzle):
    answer_path = write_file("a.py", b"#coding:L1\r\nlambda n:sum(map(int,str(n)))+ord('\xe9')-234+len('''\r\n''')\r\n")
    assert verify(digit_sum_puzzle, answer_path, cases=20).verdict == "pass"


@pytest.mark.parametrize(("copy_count", "is_accepted"), [(1, True), (3, False)])
def test_file_size_limit_scales_with_largest_case(write_file, copy_count, is_accepted):
    size = limits.MAX_FILE_BYTES + 9
    cases = write_stream_case(write_file, "x" * (size - 1) + "\n", "1")
    code = f"s=open(0).read()*{copy_count}\nwith open('a','w')as f:f.write(s)\nprint(1)"
    assert verify(cases, write_file("a.py", code), timeout=20, form="stdin").accepted is is_accepted


def test_lone_surrogate_unsupported_by_ruby_is_reported(write_file, require_verdict):
    cases = write_file("cases.json", json.dumps([{"input": "\ud800", "output": 1}, {"input": "ab", "output": 2}]))
    report = require_verdict(verify(cases, write_file("a.rb", "->s{2}")))
    assert (report.accepted, "lone surrogate U+D800" in report.detail) == (False, True), report
