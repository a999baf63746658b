"""The bundled answers that take a word list, compared with the reference trie search."""

import pytest

from reference import find_words, grid
from verifier import verify
from verifier.core.cases import Case
from verifier.core.time_limits import TimeLimit
from verifier.judging.batch_executor import BatchExecutor
from verifier.judging.factory import open_judge
from verifier.judging.settings import Settings
from verifier.puzzles.registry import list_bundled_answers


@pytest.mark.parametrize("puzzle_name", ["boggle", "hunt"])
def test_word_list_answer_matches_the_reference(puzzle_name):
    (path,) = [path for path in list_bundled_answers(puzzle_name) if "list" in path]
    form = verify(puzzle_name, path, cases=0).calling_form
    rows = ["TEAR", "NISE", "ATON"]
    words = sorted(["TEA", "TEAR", "TEARS", "TIN", "TINT", "TIT", "SEA", "SEAS", "NOT", "NOTA", "ZOO", "SON"])
    expected_words = dict(find_words(grid(rows, diagonals=puzzle_name == "boggle"), words, reuse=puzzle_name == "hunt"))
    cases = [Case((rows, word), word in expected_words) for word in words]
    with (
        open_judge(puzzle_name, Settings()) as judge,
        judge.launch_answer(judge.load_source(path)) as (_, runner, _),
    ):
        result = BatchExecutor(runner, form, judge.puzzle.comparator).run_batch(cases, TimeLimit(2, 2))
    assert "list-found" in form.keywords
    assert sorted(set(result.response.values[0])) == sorted(expected_words) != []
