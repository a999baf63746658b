"""Hypothesis strategies for the built-in word puzzles, for use in your own tests."""

from hypothesis.strategies import SearchStrategy

from verifier.core.cases import Arguments
from verifier.core.errors import build_unknown_name_error
from verifier.puzzles.boards.rules import build_board_rules
from verifier.puzzles.boards.strategies import single_inputs
from verifier.puzzles.games import GAMES

__all__ = ["cases"]


def cases(puzzle: str, *, size: str | None = None, word_length: str | None = None) -> SearchStrategy[Arguments]:
    """Return a strategy of `(board, word)` for "boggle", "hunt" or "ant".

    `size` and `word_length` are written as for `--size` and `--word-length`.
    """
    if puzzle.lower() not in GAMES:
        raise build_unknown_name_error("puzzle", puzzle, GAMES)
    return single_inputs(build_board_rules(GAMES[puzzle.lower()], size, word_length))
