"""Each answer in tests/answers/PUZZLE/VERDICT/ must get that verdict."""

from pathlib import Path

import pytest

from verifier import assert_passes, verify
from verifier.judging.factory import open_judge
from verifier.judging.settings import Settings
from verifier.judging.verification import VerifyOptions

VERDICT_DIRECTORIES = sorted((Path(__file__).parents[2] / "answers").glob("*/*"))


@pytest.mark.parametrize(
    "directory", VERDICT_DIRECTORIES, ids=lambda directory: f"{directory.parent.name}/{directory.name}"
)
def test_fixed_cases_determine_the_verdict(directory):
    """With no fuzzing, no verdict can depend on the seed."""
    with open_judge(directory.parent.name, Settings(cases=0, timeout=0.5)) as judge:
        reports = [
            judge.verify_source(
                judge.load_source(str(file)), VerifyOptions(should_shrink=False, total_timeout_seconds=4)
            )
            for file in sorted(directory.iterdir())
        ]
    assert {report.file: report.verdict for report in reports} == {report.file: directory.name for report in reports}


@pytest.mark.parametrize(
    ("answer", "cell_count", "word_length", "reason"),
    [
        ("boggle/wrong/first_cell_is_never_marked.py", 2, 3, "needs a cell twice"),
        ("boggle/wrong/marks_used_cells_with_j.py", 2, 3, "there is no J"),
        ("boggle/wrong/one_extra_edge_on_5x6.py", 30, 2, "there is no step from (1,0) to (4,5)"),
        ("boggle/wrong/one_edge_missing_on_6x5.py", 30, 2, "the step from (3,2) to (4,1) is diagonal"),
        ("hunt/wrong/never_revisits_the_previous_cell.py", 2, 3, "revisits"),
        ("ant/wrong/one_edge_missing_on_size_6.py", 216, 2, "the step from (9,15) to (8,15)"),
    ],
)
def test_counterexample_is_minimal(answers_directory, answer, cell_count, word_length, reason):
    counterexample = verify(answer.split("/")[0], answers_directory / answer, seed=1).counterexample
    assert sum(map(str.isalpha, "".join(counterexample.input["board"]))) == cell_count
    assert len(counterexample.input["word"]) == word_length
    assert reason in counterexample.reason
    assert counterexample.got is not counterexample.expected


def test_stateful_failure_reports_the_earlier_call(answers_directory):
    with pytest.raises(AssertionError, match="first call") as raised:
        assert_passes("hunt", answers_directory / "hunt/wrong/caches_false_results_by_word.py", seed=1)
    assert "then" not in str(raised.value)
