"""Form options apply to every puzzle. Each has a keyword, which --form can exclude."""

import pytest

from tests.support import judge_cache
from verifier import UsageError

get_cached_judge = judge_cache.get_cached_judge
verify_with_cached_judge = judge_cache.verify_with_cached_judge


WORD_INPUTS = "inputs = st.tuples(st.text('abc', min_size=2))\n"
LIST_INPUTS = "inputs = st.tuples(st.lists(st.integers(0, 99), min_size=1))\nexamples = [([3, 10, 2],)]\n"
REVERSE = WORD_INPUTS + "solve = lambda word: word[::-1]"
SORT = LIST_INPUTS + "solve = lambda items: sorted(items)"
MAXIMUM = LIST_INPUTS + "solve = lambda items: max(items)"
MULTILINE_INPUTS = "inputs = st.tuples(st.lists(st.text('ab', min_size=1), min_size=2).map('\\n'.join))\n"
REVERSE_LINES = MULTILINE_INPUTS + "solve = lambda text: '\\n'.join(text.split()[::-1])"
MULTIPLICATION_TABLE = (
    "inputs = st.tuples(st.integers(1, 5))\nsolve = lambda n: [[x * y for x in range(n)] for y in range(n)]"
)
POWER_OF_TWO = "inputs = st.tuples(st.integers(0, 9))\nsolve = lambda n: 2**n"
DIVMOD_TWO = "inputs = st.tuples(st.integers(0, 9))\nsolve = lambda n: divmod(n, 2)"
REPEAT_NON_ASCII = "inputs = st.tuples(st.integers(0, 9))\nsolve = lambda n: '█' * n"
COUNT_NON_ASCII = "inputs = st.tuples(st.text('eé'))\nsolve = lambda text: text.count('é')"
IS_ODD = "inputs = st.tuples(st.integers(0, 9))\nsolve = lambda n: n % 2 == 1"


@pytest.mark.parametrize(
    ("puzzle", "file_name", "code", "keyword"),
    [
        (REVERSE, "a.js", "a=>a.reverse().join``", "chars"),
        (REVERSE, "a.py", "lambda s:[c+''for c in s[::-1]]", "out-chars"),
        (REVERSE_LINES, "a.js", "a=>a.reverse().join`\n`", "split-lines"),
        (REVERSE_LINES, "a.js", "m=>m.reverse().map(r=>r.join``+'')", "chars"),
        (REVERSE_LINES, "a.py", "lambda s:s.split()[::-1]", "out-lines"),
        (REVERSE_LINES, "a.py", "lambda s:'\\n'.join(s.split('\\n')[-2::-1])", "final-newline"),
        (REVERSE_LINES, "a.py", "lambda s:''.join(l+'\\n'for l in s.split()[::-1])", "out-newline"),
        (MAXIMUM, "a.py", "lambda*a:sorted(a)[-1]", "spread"),
        (MAXIMUM, "a.py", "lambda a,n:sorted(a)[n-1]", "with-length"),
        (SORT, "a.py", "list.sort", "in-place"),
        (SORT, "a.py", "lambda a:print(*sorted(a))", "out-spaced"),
        (
            MULTIPLICATION_TABLE,
            "a.py",
            "r=range(int(input()))\nfor y in r:print(*[x*y for x in r])",
            "out-rows-spaced",
        ),
        (POWER_OF_TWO, "a.py", "f=lambda n:n<1or 2*f(n-1)", "true-for-1"),
        (POWER_OF_TWO, "a.js", "n=>2n**n", "bigint"),
        (REVERSE, "a.pl", "sub{reverse pop}", "scalar"),
        (REVERSE, "a.py", "lambda s:s.decode()[::-1]", "bytes"),
        (REVERSE, "a.py", "lambda s:s.encode()[::-1]", "out-codes"),
        (REVERSE, "a.js", "a=>Buffer.from(a.filter(c=>c>0).reverse())+''", "codes"),
        (DIVMOD_TWO, "a.lua", "function(n)return n//2,n%2 end", "multiple"),
        (REPEAT_NON_ASCII, "a.pl", 'sub{"█"x pop}', "out-bytes"),
        (COUNT_NON_ASCII, "a.pl", "sub{0+(()=pop=~/é/g)}", "bytes"),
        (REPEAT_NON_ASCII + " + '\\n█'", "a.pl", 'sub{"█"x pop,"█"}', "out-bytes"),
        (IS_ODD, "a.rb", "p [p,0][gets.to_i%2]", "literal"),
    ],
)
def test_form_option_is_reported_and_can_be_excluded(verify_with_cached_judge, puzzle, file_name, code, keyword):
    report = verify_with_cached_judge(puzzle, file_name, code, cases=30)
    assert (report.verdict, keyword in report.form.split(",")) == ("pass", True), report
    assert verify_with_cached_judge(puzzle, file_name, code, cases=30, form=f"no-{keyword}").verdict in (
        "wrong",
        "error",
    )


@pytest.mark.parametrize(
    ("puzzle", "code"),
    [
        (WORD_INPUTS + "solve = lambda word: list(word)", "lambda s:s"),
        (MULTILINE_INPUTS + "solve = lambda text: text.split()", "lambda s:s"),
        (WORD_INPUTS + "solve = lambda word: word + '\\n'", "lambda s:print(s)"),
        (LIST_INPUTS + "solve = lambda items: len(items)", "lambda a,n:n"),
        (LIST_INPUTS + "solve = lambda items: items[0]", "lambda a,*_:a"),
        ("inputs = st.tuples(st.booleans())\nsolve = lambda flag: int(flag)", "lambda b:b"),
        (SORT, "lambda a:None"),
    ],
)
def test_form_option_does_not_accept_a_trivial_answer(verify_with_cached_judge, puzzle, code):
    assert verify_with_cached_judge(puzzle, "a.py", code, cases=30).verdict in ("wrong", "error")


@pytest.mark.parametrize(("code", "verdict"), [("sub{pop}", "wrong"), ("sub{0+pop}", "pass")])
def test_returned_numeric_string_is_not_trimmed(verify_with_cached_judge, code, verdict):
    puzzle = "inputs = st.tuples(st.integers(0, 99).map(' {} '.format))\nsolve = lambda text: int(text)"
    assert verify_with_cached_judge(puzzle, "a.pl", code).verdict == verdict


def test_only_keyword_disables_undeclared_options(verify_with_cached_judge):
    assert verify_with_cached_judge(REVERSE, "a.py", "reversed", form="only").verdict == "wrong"
    assert verify_with_cached_judge(REVERSE, "a.py", "reversed", form="only,out-chars").verdict == "pass"
    with pytest.raises(UsageError, match="did you mean 'chars'"):
        verify_with_cached_judge(REVERSE, "a.py", "reversed", form="no-char")
