"""Coercions accept equivalent representations, but never compute part of the answer's result."""

import pytest

from tests.support import judge_cache

get_cached_judge = judge_cache.get_cached_judge
verify_with_cached_judge = judge_cache.verify_with_cached_judge


WORD_INPUTS = "inputs = st.tuples(st.text('abc', min_size=2))\n"
REVERSE_AND_QUOTE = WORD_INPUTS + "solve = lambda word: f'\"{word[::-1]}\"'"
REVERSE_AND_UNQUOTE = (
    "inputs = st.tuples(st.text('abc', min_size=2).map('\"{}\"'.format))\nsolve = lambda s: s[-2:0:-1]"
)
COUNT_LETTERS = WORD_INPUTS + "solve = lambda word: {letter: word.count(letter) for letter in word}"
NEGATE = "inputs = st.tuples(st.integers(-9, 9))\nsolve = lambda n: -n"
POWER_OF_TEN = "inputs = st.tuples(st.integers(20, 22))\nsolve = lambda n: 10**n"
DOUBLE_BIG_INTEGER = "inputs = st.tuples(st.integers(0, 10**30))\nsolve = lambda n: 2 * n"
SUM_VALUES = (
    "inputs = st.tuples(st.dictionaries(st.text('ab', min_size=1), st.integers(0, 9)))\n"
    "solve = lambda counts: sum(counts.values())"
)


@pytest.mark.parametrize(
    ("puzzle", "file_name", "code"),
    [
        (REVERSE_AND_QUOTE, "a.py", "print(input()[::-1])"),
        (WORD_INPUTS + "solve = lambda word: len(word) + 2", "a.py", "print(len(input()))"),
        (REVERSE_AND_UNQUOTE, "a.py", "print(input()[::-1])"),
        (NEGATE, "a.js", "console.log(-readline())"),
        (NEGATE, "a.pl", 'sub{("-".pop)=~s/--//r}'),
        (NEGATE.replace("-n", "[-n]"), "a.js", "console.log([-readline()])"),
        (POWER_OF_TEN, "a.js", "print(10**readline())"),
        (COUNT_LETTERS, "a.rb", "p gets.chomp.chars.to_h{[_1,1]}"),
        (COUNT_LETTERS, "a.pl", "sub{my%h;map{$_,++$h{$_}}pop=~/./g}"),
    ],
)
def test_coercion_does_not_accept_a_wrong_answer(verify_with_cached_judge, puzzle, file_name, code):
    assert verify_with_cached_judge(puzzle, file_name, code, cases=20).verdict == "wrong"


@pytest.mark.parametrize(
    ("puzzle", "file_name", "code"),
    [
        (REVERSE_AND_QUOTE, "a.py", "print('\"%s\"'%eval(input())[::-1])"),
        (REVERSE_AND_QUOTE, "a.pl", "say'\"'.reverse(eval<>=~s/^\\w/die/er).'\"'"),
        (REVERSE_AND_QUOTE, "a.jq", "explode|reverse|implode"),
        (NEGATE.replace("-n", "-n / 2 if n else 0"), "a.js", "console.log(-readline()/2)"),
        (POWER_OF_TEN, "a.js", "n=>10**n"),
        (COUNT_LETTERS, "a.rb", "p gets.chomp.chars.tally"),
        (COUNT_LETTERS, "a.js", "o={};for(c of readline())o[c]=-~o[c];console.log(o)"),
        (COUNT_LETTERS, "a.pl", "sub{my%h;$h{$_}++for pop=~/./g;%h}"),
        (SUM_VALUES, "a.pl", "sub{my%h=@_;eval join'+',0,values%h}"),
        (DOUBLE_BIG_INTEGER, "a.pl", "use bigint;sub{$_[0]+$_[0]}"),
    ],
)
def test_coercion_accepts_a_correct_answer(verify_with_cached_judge, puzzle, file_name, code):
    report = verify_with_cached_judge(puzzle, file_name, code, cases=20)
    assert report.verdict == "pass", report


def test_declared_json_form_requires_decoding_the_input(verify_with_cached_judge):
    report = verify_with_cached_judge(REVERSE_AND_QUOTE, "a.py", "print(input()[::-1])", form="json", cases=20)
    assert (report.verdict, "does not decode" in report.detail) == ("wrong", True)
