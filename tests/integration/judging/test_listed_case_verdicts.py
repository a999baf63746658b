"""Verdicts and reports for a file of listed cases."""

import pytest

from verifier import verify


@pytest.fixture
def cases_path(write_file):
    return write_file("cases.txt", "Test cases:\n[3, 1, 2] -> 3\n[5, 9] -> 9\n[20, 10] -> 20\n")


def test_report_notes_that_only_listed_cases_ran(cases_path, write_file):
    report = verify(cases_path, write_file("a.py", "lambda a:max(a[:2])"))
    assert (report.verdict, report.cases, "No other cases were run" in report.detail) == ("pass", 3, True)


def test_timeout_on_some_listed_cases_is_slow(cases_path, write_file):
    report = verify(cases_path, write_file("a.py", "def f(a):\n while a[2:]:0\n return max(a)"), timeout=0.2)
    assert (report.verdict, report.cases) == ("slow", 2)


def test_function_option_accepts_a_method(cases_path, write_file):
    answer = write_file("a.py", "class Solution:\n def top(self,a):return max(a)")
    assert verify(cases_path, answer, function="Solution.top").verdict == "pass"


@pytest.mark.parametrize(
    ("cases_text", "code", "keyword"),
    [
        ("5 -> 101\n6 -> 110", "lambda n:f'{n:b}'", "out-digits"),
        ("101 -> 5\n110 -> 6", "lambda s:int(s,2)", "digits"),
        ("1 2 3 -> 6\n4 4 5 -> 13", "sum", "gathered"),
        ("3 -> 1 2 3\n2 -> 1 2", "lambda n:range(1,n+1)", "out-items"),
        ("f(1, 2) -> 3\nf(4, 4) -> 8", "lambda a,b:a+b", "arguments"),
    ],
)
def test_pasted_values_are_converted_to_other_types(write_file, cases_text, code, keyword):
    report = verify(write_file("cases.txt", cases_text), write_file("a.py", code))
    assert (report.verdict, keyword in report.form.split(",")) == ("pass", True)


def test_allow_slow_does_not_accept_a_constant_function(write_file):
    answer = write_file("a.py", "def f(n):\n while n<1:0\n return 9")
    puzzle = write_file("puzzle.py", "examples = [(3,), (0,), (4,)]\nsolve = lambda n: n * n")
    assert not verify(puzzle, answer, allow_slow=True, timeout=0.15, form="only")


def test_report_is_truthy_only_if_accepted(verify_with_cases):
    reports = [verify_with_cases("1 -> 2\n2 -> 4", "a.py", code) for code in ("lambda n:n*2", "lambda n:n+1")]
    assert list(map(bool, reports)) == [True, False]
