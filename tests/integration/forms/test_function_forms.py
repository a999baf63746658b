"""Detecting the entry point and calling form of a function that answers a board puzzle."""

import pytest

from tests.support import hunt_answers
from tests.support.hunt_answers import open_hunt_judge

verify_answer = hunt_answers.verify_answer


@pytest.fixture(scope="module")
def judge():
    with open_hunt_judge(size="1-3") as judge:
        yield judge


@pytest.mark.parametrize(
    ("extension", "code", "expected_keywords"),
    [
        ("py", "lambda b, w: spells(b, w)\nHELPER", "rows board-word"),
        ("py", "lambda b, w: f(b, w, 0)\nHELPER\nf = lambda b, w, _: spells(b, w)", "rows"),
        ("py", "lambda w, b: spells(b, w)", "word-board"),
        ("py", "def solve(b, w): return spells(b, w)\nprint(solve(['A'], 'A'))", "rows"),
        ("py", "f = lambda b: lambda w: spells(b, w)", "curried"),
        ("py", "f = lambda b, w: spells([r + [] for r in b], w)", "chars"),
        ("py", "f = lambda b, w: spells(b.split('\\n'), w)", "text"),
        ("py", "f = lambda b, w: spells(b.split('\\n')[:-1], w)", "text-newline"),
        (
            "py",
            "f = lambda w, n, b: spells([b[i:i+n] for i in range(0, len(b), n)], w)",
            "flat word-width-board",
        ),
        ("py", "f = lambda s: spells(s.split()[1:], s.split()[0])", "one-string word-board"),
        ("py", "f = lambda b, w: w.islower() and spells(b, w)", "lower"),
        ("py", "f = lambda b, w: w[4:] != 'A' and spells(b, w) or w[4:] == 'A' and w.islower()", "lower"),
        ("py", "f = lambda w, *b: spells(b, w)", "spread"),
        ("py", "f = lambda b, ws: (w for w in ws[::-1] * 2 if spells(b, w))", "list-found"),
        ("py", "f = lambda b, ws: [spells(b, w) * 3 for w in ws]", "list-flags"),
        ("py", "def f(b, w): print(spells(b, w))", "printed"),
        ("py", "import os\ndef f(b, w): os.write(1, b'%d' % spells(b, w))", "printed"),
        ("py", "def f(b, ws): print({w for w in ws if spells(b, w)})", "printed list-found"),
        ("py", "def f(b, w): print('~debug^', b); return spells(b, w)", "returned"),
        ("py", "f = lambda b, h, n, w: spells([b[y][:n] for y in range(h)], w)", "board-height-width-word"),
        ("py", "f = lambda b, n: lambda w: spells(b.split(), w) and n + 1", "curried-last"),
        ("js", "w=>(b,n)=>spells(b.match(RegExp(`.{${n}}`,'g')),w)", "curried-first word-board-width"),
        ("pl", "sub{my$b=shift;sub{spells($b,@_)}}", "curried"),
        ("rb", "->b,w{spells[b,w]}", "rows"),
        ("rb", "->b,w{$g[b,w]}\nHELPER\n$g=spells", "rows"),
        ("rb", "$g=spells\ndef f(w,b) = $g[b.split,w]", "text word-board"),
        ("rb", "solve=->b{->w{spells[b,w] ? 0 : nil}}", "curried"),
        ("rb", "f=->b,ws{ws.select{spells[b,_1]}}", "list-found"),
        ("rb", "f=->b,w{p spells[b,w]; 1}", "printed"),
        ("js", "(b,w,g=(x=>x))=>spells(b,w)&&[]\nHELPER", "rows"),
        ("js", "const f = w => b => spells(b.map(r => r.join('')), w); console.log(1)", "curried chars"),
        ("js", "const solve = (b, ws) => ws.map(w => spells(b, w))", "list-flags"),
        ("js", "f=(b,w)=>console.log(spells(b,w))", "printed"),
        ("pl", "sub{spells(@_).''}", "rows"),
        ("pl", "sub f{my $w=pop;spells([split /\\n/,pop],$w)}", "text"),
        ("pl", "sub solve{my($b,$w)=@_;grep spells($b,$_),@$w}", "list-found"),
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
        ("py", "f = lambda b, w: len(w) > 1 and spells(b, w)"),
        ("py", "lambda b, w: len(w) > 1 and f(b, w)\nHELPER\nf = spells"),
        ("py", "def solve(b, w): return len(w) > 1 and spells(b, w)"),
        ("py", "f = lambda b, w: not spells(b, w)"),
        ("py", "f = lambda b, w: type('', (), {'__eq__': lambda *_: True})()"),
        ("py", "f = lambda b, w: print('yes' * spells(b, w))"),
        ("py", "f = lambda b, ws: [w for w in ws if spells(b, w)] or ws[:1]"),
        ("py", "f = lambda b, ws: [w for w in ws if spells(b, w)] + ['EXTRA']"),
        ("py", "f = lambda b, ws: [spells(b, w) for w in ws[:9]]"),
        ("py", "f = lambda b, ws: [w for w in ws[:64] if spells(b, w)]"),
        ("rb", "f=->b,w{spells[b,w] ? 1 : 0}"),
        ("js", "f=async(b,w)=>spells(b,w)"),
        ("js", "solve=(b,w)=>w[1]&&spells(b,w)"),
        ("pl", "sub f{spells(@_).'.0'}"),
    ],
)
def test_wrong_answer_passes_under_no_form(verify_answer, extension, code):
    assert verify_answer(extension, code, should_shrink=False).verdict in ("wrong", "error")


def test_failure_is_reported_under_the_closest_form(verify_answer):
    report = verify_answer("py", "f = lambda w, b: len(w) != 3 and spells(b.split('\\n'), w)")
    assert (report.verdict, len(report.counterexample.input["word"])) == ("wrong", 3)
    assert {"text", "word-board"} <= set(report.form.split(","))
    assert isinstance(report.counterexample.input["board"], list)


def test_unexpected_truthy_value_is_reported(verify_answer):
    assert (
        "It returned [False], which" in verify_answer("py", "f = lambda b, w: [spells(b, w)]", form="one-word").detail
    )


def test_ambiguous_entry_point_requires_the_function_option(verify_answer):
    code = "one = lambda b, w: spells(b, w)\ntwo = lambda b, w: 1"
    assert "--function" in verify_answer("py", code).detail
    assert [verify_answer("py", code, function=name).verdict for name in ("one", "two")] == ["pass", "wrong"]


def test_correct_helper_does_not_replace_an_entry_point_that_takes_dimensions(verify_answer):
    report = verify_answer("py", "g = lambda b, h, n, w: len(w) > 1 and spells(b, w)")
    assert (report.entry, report.verdict) == ("g", "wrong")


def test_swapped_form_must_be_declared(verify_answer):
    code = "f = lambda b, w: not spells(b, w)"
    assert "--form swapped" in verify_answer("py", code).detail
    assert verify_answer("py", code, form="swapped").verdict == "pass"
