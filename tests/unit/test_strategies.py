"""The public Hypothesis strategies for the board puzzles."""

import pytest
from hypothesis import Phase, find, given, settings

from reference import can_spell, cube, grid
from verifier.core.errors import UsageError
from verifier.strategies import cases

deterministic_settings = settings(derandomize=True, database=None, deadline=None, max_examples=200)


@pytest.mark.parametrize("puzzle", ["boggle", "hunt", "ant"])
def test_cases_are_valid_and_have_both_results(puzzle):
    results = []

    @deterministic_settings
    @given(cases(puzzle))
    def record_result(case):
        rows, word = case
        board = cube(rows) if puzzle == "ant" else grid(rows, diagonals=puzzle == "boggle")
        assert word.isupper()
        results.append(can_spell(board, word, reuse=puzzle != "boggle"))

    record_result()
    assert set(results) == {True, False}


@deterministic_settings
@given(cases("boggle", size="3x4", word_length="5-6"))
def test_cases_respect_size_and_word_length(case):
    rows, word = case
    assert sorted([len(rows), len(rows[0])]) == [3, 4] and len(word) in (5, 6)


def test_hypothesis_finds_a_word_with_a_reused_cell():
    def requires_reuse(case):
        board = grid(case[0], diagonals=True)
        return can_spell(board, case[1], reuse=True) and not can_spell(board, case[1], reuse=False)

    # The explain phase runs git in a subprocess.
    search_settings = settings(deterministic_settings, phases=[Phase.generate, Phase.shrink])
    rows, word = find(cases("boggle"), requires_reuse, settings=search_settings)
    assert requires_reuse((rows, word)) and len(word) <= 8


def test_unknown_puzzle_is_usage_error():
    with pytest.raises(UsageError, match="boggle"):
        cases("bogle")
