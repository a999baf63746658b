"""The single-word API, which selects an optimized search according to `reuse`."""

import re
from collections.abc import Iterable
from itertools import chain, product

from reference.board import Board, Path, Tiles
from reference.observer import NULL_OBSERVER, Observer
from reference.optimized.backtracking import find_simple_path
from reference.optimized.frontier_search import compute_frontiers, find_walk


def find_path(board: Board, word: str, *, reuse: bool, observer: Observer = NULL_OBSERVER) -> Path | None:
    """Return a path on `board` that spells `word`, or None."""
    search = find_walk if reuse else find_simple_path
    for tiles in generate_tilings(board, word):
        observer.began(tiles)
        if path := search(board, tiles, observer):
            return path
    return None


def can_spell(board: Board, word: str, *, reuse: bool) -> bool:
    for tiles in generate_tilings(board, word):
        # With reuse, the last frontier decides the result, so no path is reconstructed.
        result = compute_frontiers(board, tiles)[-1] if reuse else find_simple_path(board, tiles)
        if result:
            return True
    return False


def generate_tilings(board: Board, word: str) -> Iterable[Tiles]:
    """Return every split of `word` into tiles. Only a board with both Q and QU tiles allows several."""
    if "QU" not in board.cells_with or "QU" not in word:
        return [word] if word else []
    qu_tilings = [["QU"], ["Q", "U"]] if "Q" in board.cells_with else [["QU"]]
    choices = [qu_tilings if token == "QU" else [[token]] for token in re.findall("QU|.", word)]
    return (list(chain(*combination)) for combination in product(*choices))
