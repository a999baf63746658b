import json
import subprocess
import sys

import pytest


def test_printed_seed_reproduces_roll(run_solve):
    first_result = run_solve("boggle", "--roll", "cat")
    assert run_solve("boggle", "--roll", "cat", *first_result.err.split()[:2]).data == first_result.data
    assert first_result.words + first_result.data["missing"] == ["CAT"]


@pytest.mark.parametrize(
    ("puzzle", "size", "shape"), [("boggle", "5", (5, 5)), ("hunt", "2x7", (2, 7)), ("ant", "2", (6, 11))]
)
def test_size_option_sets_dimensions(run_solve, puzzle, size, shape):
    board = run_solve(puzzle, "cat", "--roll", "--size", size, "--dice", "fr").data["board"]
    assert (len(board), *set(map(len, board))) == shape


def test_french_word_list_selects_french_dice(run_solve):
    arguments = ["boggle", "cat", "--roll", "--seed", "1"]
    assert run_solve(*arguments, "--dict", "fr").data["board"] == run_solve(*arguments, "--dice", "fr").data["board"]
    assert run_solve(*arguments).data["board"] != run_solve(*arguments, "--dice", "fr").data["board"]


def test_parallel_serial_and_single_scores_match(run_solve, tmp_path):
    arguments = ["boggle", "--roll", "400", "--seed", "5", "--dict", str(tmp_path / "words.txt")]
    serial_scores = run_solve(*arguments, "--jobs", "1").data
    command = [sys.executable, "-m", "verifier", "solve", *arguments, "--format", "json"]
    assert json.loads(subprocess.check_output(command, timeout=120)) == serial_scores
    assert [entry["seed"] for entry in serial_scores] == list(range(5, 405))
    best = max(serial_scores, key=lambda entry: entry["score"])
    single_result = run_solve("boggle", "--roll", "--seed", str(best["seed"]), "--dict", "words.txt").data
    assert (single_result["board"], len(single_result["words"]), single_result["score"]) == (
        best["board"],
        best["count"],
        best["score"],
    )
    assert best["score"] > 0
