"""Detecting the calling form of a program that answers a board puzzle."""

import pytest

from tests.support import hunt_answers
from tests.support.hunt_answers import open_hunt_judge

verify_answer = hunt_answers.verify_answer


@pytest.fixture(scope="module")
def judge():
    """Each case starts a process, so there is only one board size."""
    with open_hunt_judge(size="2x3") as judge:
        yield judge


@pytest.mark.parametrize(
    ("extension", "code", "expected_keywords"),
    [
        ("py", "*b, w = open(0).read().split('\\n')\nprint(spells(b, w)); 1 / 0", "stdin no-newline"),
        ("py", "import sys\n_, w, *b = sys.argv\nprint(+spells(b, w))", "argv spread word-board"),
        ("py", "import sys\nprint(spells(sys.stdin.read().split(), sys.argv[1]))", "stdin-argv"),
        ("py", "*b, w = open(0).read().split()\nprint({1} if spells(b, w) else set())", "stdin literal"),
        ("py", "print(spells(eval(input()), eval(input())))", "json"),
        ("py", "print(spells(*eval(input())))", "json-array"),
        ("rb", "*b,w=$<.read.split;p spells[b,w]", "stdin"),
        ("rb", "*b,w=$*;p spells[b,w]", "argv"),
        ("pl", "chomp(@b=<>);$w=pop@b;say spells(\\@b,$w)", "stdin"),
        ("pl", "$w=pop;print spells(\\@ARGV,$w)", "argv"),
    ],
)
def test_form_is_detected(verify_answer, extension, code, expected_keywords):
    report = verify_answer(extension, code)
    assert report.verdict == "pass", report
    assert set(expected_keywords.split()) <= set(report.form.split(","))
    assert report.runtime[-1].isdigit()


@pytest.mark.parametrize(
    ("extension", "code"),
    [
        ("py", "f = spells\ninput(); print(1)"),
        ("py", "f = spells\nimport sys\nfor word in sys.argv[1:]: print(1)"),
        ("py", "*b, w = open(0).read().split()\nexit(not spells(b, w))"),
    ],
)
def test_wrong_answer_passes_under_no_form(verify_answer, extension, code):
    assert verify_answer(extension, code, should_shrink=False).verdict in ("wrong", "error")


def test_crash_as_false_result_passes_with_a_note(verify_answer):
    report = verify_answer("py", "*b, w = open(0).read().split()\nprint(1 / spells(b, w))")
    assert (report.verdict, "ends in an error and prints nothing" in report.detail) == ("pass", True)


def test_declared_exit_status_form_passes(verify_answer):
    code = "*b, w = open(0).read().split()\nexit(not spells(b, w))"
    assert verify_answer("py", code, form="exit-status").verdict == "pass"
