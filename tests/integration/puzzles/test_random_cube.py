"""Verdicts for ant-random, whose answers generate their own boards."""

import pytest

from tests.support import judge_cache
from verifier import verify

skip_reduction = judge_cache.skip_reduction
pytestmark = pytest.mark.usefixtures("skip_reduction")


ANSWER_TEMPLATE = """
import random
def cube(n):
    return ["".join(LETTER if x // n - y // n in (1, 2) else "." for x in range(6 * n - 1))
            for y in range(3 * n)]
def f(n, words):
    net = cube(n)
    print(*PRINTED_ROWS, sep="\\n")
    for word in words:
        print(VERDICT)
"""
UNSEEDED_LETTER = "chr(random.SystemRandom().randint(65, 90))"
DEFAULT_SUBSTITUTIONS = {
    "LETTER": "chr(random.randint(65, 90))",
    "PRINTED_ROWS": "net",
    "VERDICT": "word, spells(net, word)",
}


@pytest.fixture
def verify_template(write_file, answers_directory):
    def verify_template(suffix="", seed=2, **substitutions):
        code = (answers_directory / "ant/pass/rolled_faces.py").read_text().replace(
            "def f(", "def spells("
        ) + ANSWER_TEMPLATE
        for placeholder, text in (DEFAULT_SUBSTITUTIONS | substitutions).items():
            code = code.replace(placeholder, text)
        return verify("ant-random", write_file("a.py", code + suffix), seed=seed, size="1-3", cases=100)

    return verify_template


@pytest.mark.parametrize(
    "substitutions",
    [
        {},
        {"PRINTED_ROWS": "map(''.join, zip(*net))"},
        {"PRINTED_ROWS": "[' '.join(row[::-1]).replace('.', ' ') + '\\n' for row in net]"},
        {"VERDICT": "+spells(net, word), word, sep='\\n'"},
        {"suffix": "n, *words = open(0).read().split()\nf(int(n), words)"},
    ],
)
def test_correct_answer_passes_targeted_and_adjacency_cases(verify_template, substitutions):
    report = verify_template(**substitutions)
    assert (report.verdict, report.detail) == ("pass", "Cases were limited to size 1-3.")
    assert report.stages["planted"] + report.stages["probes"] > 1000


def test_unseeded_cube_passes_with_a_note(verify_template):
    report = verify_template(LETTER=UNSEEDED_LETTER)
    assert report.verdict == "pass"
    assert "did not repeat" in report.detail
    assert "planted" not in report.stages


@pytest.mark.parametrize(
    ("substitutions", "reason"),
    [
        ({"VERDICT": "word, spells(net, word[:29])"}, "expected False"),
        ({"PRINTED_ROWS": "[row.replace('.', '') for row in net]"}, "does not fold"),
        ({"LETTER": "chr(random.randint(65, 89))"}, "Z occurred 0 times"),
        ({"LETTER": "chr(random.randint(65, 91))"}, "net"),
        ({"LETTER": "chr(65 + random.Random(x + 99 * y).randrange(26))"}, "not random"),
        ({"LETTER": "chr(random.randint(65, 90) if y else 69)"}, "not random"),
        ({"VERDICT": "word, spells(net, word[:9])", "LETTER": UNSEEDED_LETTER}, "expected False"),
        (
            {
                "VERDICT": "word, spells(net, word) or n == 1 and word == net[0][1] + net[1][3]",
                "LETTER": UNSEEDED_LETTER,
            },
            "expected False",
        ),
    ],
)
def test_wrong_answer_is_reported_with_its_reason(verify_template, substitutions, reason):
    report = verify_template(**substitutions)
    assert report.verdict == "wrong"
    assert reason in report.detail


@pytest.mark.parametrize("seed", range(8))
def test_single_invalid_edge_is_detected_on_a_seeded_cube(verify_template, seed):
    report = verify_template("first, *_, last = fold(3)\nfold(3)[first].append(last)", seed)
    assert (report.verdict, report.counterexample.input["n"]) == ("wrong", 3)
