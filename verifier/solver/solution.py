"""Search a board for words, and score the result."""

from typing import NamedTuple

from reference import Board, Observer, Trie, find_path, find_words
from reference.board import Path
from verifier.puzzles.games import Game
from verifier.solver.limits import MAX_AMBIGUOUS_QU_COUNT, check_limit
from verifier.solver.tiles import TileRows

# In descending order of length: the first match applies.
POINTS_BY_MIN_LENGTH = {8: 11, 7: 5, 6: 3, 5: 2, 3: 1}


def score_word(word: str) -> int:
    for min_length, points in POINTS_BY_MIN_LENGTH.items():
        if len(word) >= min_length:
            return points
    return 0


class BoardSolution(NamedTuple):
    game: Game
    rows: TileRows
    board: Board
    paths: dict[str, Path]
    # Maps each rejected word of `requested_words` to the reason.
    missing_words: dict[str, str]
    # The WORD arguments, in order. Empty if a whole word list was searched.
    requested_words: list[str]

    @property
    def score(self) -> int:
        return sum(map(score_word, self.paths))

    def group_words_by_length(self) -> dict[int, list[str]]:
        groups: dict[int, list[str]] = {}
        for word in sorted(self.paths, key=len):
            groups.setdefault(len(word), []).append(word)
        return groups


def solve_word_list(game: Game, rows: TileRows, board: Board, trie: Trie, observer: Observer) -> BoardSolution:
    """Find every word of `trie` on `board` that has the minimum length for `game`."""
    all_paths = find_words(board, trie, reuse=game.allows_reuse, observer=observer)
    paths = {word: all_paths[word] for word in sorted(all_paths) if len(word) >= game.min_word_length}
    return BoardSolution(game, rows, board, paths, {}, [])


def solve_words(
    game: Game, rows: TileRows, board: Board, words: list[str], lexicon: set[str] | None, observer: Observer
) -> BoardSolution:
    """Find each of `words` on `board`. A word must also be in `lexicon`, unless that is None."""
    paths, missing_words = {}, {}
    for word in words:
        if "Q" in board.cells_with and "QU" in board.cells_with:
            check_limit(MAX_AMBIGUOUS_QU_COUNT, word.count("QU"), "QUs in a word, on a board with both Q and Qu")
        if len(word) < game.min_word_length:
            missing_words[word] = f"shorter than {game.min_word_length} letters"
        elif lexicon is not None and word not in lexicon:
            missing_words[word] = "not in the word list"
        elif path := find_path(board, word, reuse=game.allows_reuse, observer=observer):
            paths[word] = path
        else:
            missing_words[word] = "no path"
    return BoardSolution(game, rows, board, paths, missing_words, words)
