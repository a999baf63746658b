"""Repeated runs reject an answer whose result is correct only for some random or hash seeds."""

import pytest

from verifier import verify


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize(
    ("file_name", "code"),
    [
        ("a.py", "from random import*\nprint(choice('aaab'))"),
        ("a.py", "from random import*\nlambda:choice('aaab')"),
        ("a.py", "print({'a','b'}.pop())"),
        ("a.py", "lambda:{*'ab'}.pop()"),
        ("a.pl", "%h=(a,1,b,1);say+(keys%h)[0]"),
        ("a.rb", "puts %w(a a a b).sample"),
    ],
)
def test_nondeterministic_answer_fails_a_fixed_output_puzzle(write_file, require_verdict, file_name, code, seed):
    report = require_verdict(
        verify(write_file("expected.out", "a"), write_file(file_name, code), seed=seed, form="only")
    )
    assert report.verdict == "wrong"


def test_nondeterministic_answer_fails_a_short_case_list(verify_with_cases):
    assert (
        verify_with_cases("1 -> 2\n2 -> 4", "a.py", "from random import*\nlambda n:n*2+(random()<.1)").verdict
        == "wrong"
    )


def test_repeats_are_not_counted_as_cases(write_file):
    report = verify(write_file("expected.out", "a"), write_file("a.py", "from random import*\nprint(choice('aa'))"))
    assert (report.verdict, report.cases, report.stages["repeated"] > 1) == ("pass", 1, True)
