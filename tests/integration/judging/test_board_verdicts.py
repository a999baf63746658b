"""Verdicts on hunt for fuzzed failures, stress cases, timeouts and restricted rules."""

import pytest

from verifier import assert_passes, verify
from verifier.core.cases import Case
from verifier.judging.factory import open_judge
from verifier.judging.settings import Settings
from verifier.judging.verification import VerifyOptions


def test_fuzzed_failure_is_reproducible_and_reduced(write_file, hunt_source):
    answer = write_file(
        "a.py",
        hunt_source + "f = lambda b, w: spells(b, w) and not (len(b) == 5 and w[3:4] == w[6:7] == 'K')",
    )
    options = {"seed": 3, "cases": 30000, "form": "upper,rows,one-word"}
    first, second = verify("hunt", answer, **options), verify("hunt", answer, **options)
    assert first.stages["fuzzed"] == second.stages["fuzzed"]
    # Shrinking has a time budget, so the two counterexamples may differ in their letters.
    for failing_input in first.counterexample.input, second.counterexample.input:
        assert (len(failing_input["board"]), len(failing_input["word"])) == (5, 7)


@pytest.mark.parametrize(
    ("statement", "verdict"),
    [
        ("while 1: pass", "pass"),
        ("bytearray(1 << 40)", "pass"),
        ("f(b, w)", "pass"),
        ("[][0]", "error"),
        ("stack", "error"),
        ("raise ValueError('out of memory')", "error"),
        ("return", "wrong"),
    ],
)
def test_only_resource_exhaustion_is_ignored_in_the_stress_stage(write_file, hunt_source, statement, verdict):
    code = f"{hunt_source}def f(b, w):\n if b == ['AA'] * 2 and len(w) > 9:\n  {statement}\n return spells(b, w)"
    assert verify("hunt", write_file("a.py", code), size="2", form="rows,upper,one-word").verdict == verdict


def test_infinite_loop_on_a_priority_case_is_a_timeout(write_file):
    form = "arguments,rows,board-word,upper,one-word,returned"
    with open_judge("hunt", Settings(timeout=0.1, allow_slow=True, form=form)) as judge:
        source = judge.load_source(str(write_file("a.py", "def f(b, w):\n while 1: pass")))
        assert (
            judge.verify_source(source, VerifyOptions(priority_cases=[Case((["A"], "A"), True)])).verdict == "timeout"
        )


def test_size_and_word_length_options_restrict_the_cases(write_file, hunt_source):
    answer = write_file(
        "a.py", hunt_source + "f = lambda b, w: len(b) == len(b[0]) == 4 and 2 < len(w) < 17 and spells(b, w)"
    )
    assert verify("hunt", answer).verdict == "wrong"
    report = assert_passes("hunt", answer, size="4x4", word_length="3-16")
    assert report.exhaustive
    assert "size 4x4, word length 3-16" in report.detail
