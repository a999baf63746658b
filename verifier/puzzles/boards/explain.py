"""Explain the reference's result for a board and a word."""

from itertools import groupby, pairwise

from reference import Board, find_path
from reference.board import Path
from verifier.puzzles.drawing import render_board
from verifier.puzzles.model import Explanation


def explain_word(board: Board, word: str, reuse: bool) -> Explanation:
    """Return a one-line reason why `word` can or cannot be spelled on `board`, with a diagram."""
    if path := find_path(board, word, reuse=reuse):
        return Explanation(_explain_match(board, path), render_board(board, path))
    reason, path = _explain_rejection(board, word, reuse)
    return Explanation(reason, render_board(board, path))


def _format_position(board: Board, cell: int) -> str:
    return "({},{})".format(*board.shape.positions[cell])


def _explain_match(board: Board, path: Path) -> str:
    if len(path) == 1:
        return f"the word is the letter at {_format_position(board, path[0])}"
    # No cell of a cube has more than four neighbours, and no grid with diagonal steps is that sparse.
    is_cube = all(len(neighbours) == 4 for neighbours in board.shape.neighbours)
    for (y1, x1), (y2, x2) in pairwise(board.positions(path)):
        step = f"the step from ({y1},{x1}) to ({y2},{x2})"
        if is_cube and abs(y2 - y1) + abs(x2 - x1) > 1:
            return f"{step} crosses a cut edge"
        if len(path) == 2:
            return f"{step} is {'diagonal, which is allowed' if y1 != y2 and x1 != x2 else 'allowed'}"
    revisited_cells = [cell for index, cell in enumerate(path) if cell in path[:index]]
    if revisited_cells:
        return f"the numbered path revisits {_format_position(board, revisited_cells[0])}, which is allowed"
    return f"the numbered path spells all {len(path)} letters"


def _explain_rejection(board: Board, word: str, reuse: bool) -> tuple[str, Path | None]:
    """Return the reason why `word` cannot be spelled, and a path that illustrates it."""
    if path := find_path(board, word, reuse=True):
        return "spelling this needs a cell twice", path
    prefix_path: Path = []
    while longer_path := find_path(board, word[: len(prefix_path) + 1], reuse=reuse):
        prefix_path = longer_path
    letter = word[len(prefix_path)]
    if letter not in board.cells_with:
        return f"there is no {letter} on the board", prefix_path
    deduplicated_word = "".join(letter for letter, _ in groupby(word))
    if word[len(prefix_path) - 1] == letter and (path := find_path(board, deduplicated_word, reuse=reuse)):
        return "spelling this needs a step from a cell to itself", path
    if len(prefix_path) == len(board.cells_with[letter]) == len(board.cells_with[word[0]]) == 1:
        target = _format_position(board, board.cells_with[letter][0])
        return f"there is no step from {_format_position(board, prefix_path[0])} to {target}", prefix_path
    prefix = word[: len(prefix_path)]
    return (f"no {'' if reuse else 'unused '}{letter} is adjacent to the end of {prefix}", prefix_path)
