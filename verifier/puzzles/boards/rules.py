"""The rules of a board puzzle, and the limit on the search cost of a case."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from verifier.core.cases import Arguments
from verifier.core.errors import UsageError
from verifier.puzzles.boards.layouts import BoardLayout, BoardRows, CubeGeometry, GridGeometry, parse_range
from verifier.puzzles.games import Game

ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
MAX_WORD_LENGTH_WITH_REUSE, MAX_WORD_LENGTH_WITHOUT_REUSE = 30, 36

# The maximum number of partial paths in a fuzzed case, and in a targeted case. Stress cases have no limit.
MAX_FUZZED_PATH_COUNT = 250
MAX_PATH_COUNT = 3000


class BoardRules:
    """The geometry, the cell reuse rule, and the allowed word lengths and board sizes."""

    def __init__(
        self, geometry: GridGeometry | CubeGeometry, reuse: bool, word_lengths: range, size: str | None = None
    ) -> None:
        self.geometry, self.allows_reuse, self.word_lengths = geometry, reuse, word_lengths
        self.min_word_length, self.max_word_length = word_lengths[0], word_lengths[-1]
        self.layouts = sorted(geometry.list_layouts(size), key=lambda layout: layout.cell_count)

    def get_max_spellable_length(self, layout: BoardLayout) -> int:
        """Return the maximum allowed word length that a path on `layout` can have."""
        if self.allows_reuse and layout.cell_count > 1:
            return self.max_word_length
        return min(self.max_word_length, layout.cell_count)

    def find_smallest_layout(self, min_cell_count: int) -> BoardLayout:
        """Return the smallest layout with at least `min_cell_count` cells, or else the largest."""
        return next((layout for layout in self.layouts if layout.cell_count >= min_cell_count), self.layouts[-1])

    def list_same_size_layouts(self, layout: BoardLayout) -> list[BoardLayout]:
        """Return the layouts with the same cell count as `layout`, including itself."""
        return [other for other in self.layouts if other.cell_count == layout.cell_count]

    def find_layout(self, rows: BoardRows) -> BoardLayout | None:
        """Return the layout of `rows`, or None if its size is out of range."""
        return self._layouts_by_dimensions.get((len(rows), len(rows[0])))

    @cached_property
    def _layouts_by_dimensions(self) -> dict[tuple[int, int], BoardLayout]:
        boards = [layout.build_rows("A" * layout.cell_count) for layout in self.layouts]
        return {(len(rows), len(rows[0])): layout for rows, layout in zip(boards, self.layouts)}


class BoardCases(NamedTuple):
    """One board and the words to test on it. `letters` is in cell order."""

    layout: BoardLayout
    letters: str
    words: list[str]

    def list_inputs(self) -> list[Arguments]:
        rows = self.layout.build_rows(self.letters)
        return [(rows, word) for word in dict.fromkeys(self.words)]


def build_bounded_cases(
    layout: BoardLayout, letters: str, words: Iterable[str], max_path_count: int = MAX_PATH_COUNT
) -> BoardCases:
    """Return the cases for those `words` that have at most `max_path_count` partial paths."""
    counter = PartialPathCounter(layout, letters)
    return BoardCases(layout, letters, [word for word in words if counter.is_within_limit(word, max_path_count)])


def build_board_rules(game: Game, size: str | None = None, word_length: str | None = None) -> BoardRules:
    """Return the rules of `game`, restricted by the values of --size and --word-length."""
    max_length = MAX_WORD_LENGTH_WITH_REUSE if game.allows_reuse else MAX_WORD_LENGTH_WITHOUT_REUSE
    word_lengths = range(1, max_length + 1)
    if word_length is not None:
        word_lengths = parse_range(word_length, word_lengths, "--word-length")
    geometry = CubeGeometry() if game.is_cube else GridGeometry(game.allows_diagonals)
    rules = BoardRules(geometry, game.allows_reuse, word_lengths, size)
    if rules.get_max_spellable_length(rules.layouts[-1]) < rules.min_word_length:
        raise UsageError(f"no word of {rules.min_word_length} letters can be spelled on a board of --size {size}")
    return rules


def describe_restrictions(size: str | None, word_length: str | None) -> str:
    restrictions = {"size": size, "word length": word_length}
    return ", ".join(f"{name} {value.strip()}" for name, value in restrictions.items() if value)


def extract_letters(rows: BoardRows) -> str:
    return "".join(rows).replace(".", "")


class PartialPathCounter:
    """Counts the partial paths that plain backtracking would explore on one board.

    It counts from both ends of the word and lets paths reuse cells, so the bound also holds for
    answers that search backwards, never stop early, or check for reuse only at the end.
    """

    def __init__(self, layout: BoardLayout, letters: str, alphabet: str = ALPHABET) -> None:
        cell_count = layout.cell_count
        # An extra state that leads to every cell, since a word may start anywhere.
        self.start_state = cell_count
        self.transitions: dict[str, list[tuple[int, ...]]] = defaultdict(lambda: [()] * (cell_count + 1))
        for cell, letter in enumerate(letters):
            if letter in alphabet:
                destinations = self.transitions[letter]
                for source in (*layout.neighbours[cell], cell_count):
                    destinations[source] += (cell,)

    def is_within_limit(self, word: str, max_path_count: float) -> bool:
        """Return whether `word` has at most `max_path_count` partial paths in each direction."""
        transitions = self.transitions
        for spelling in word, word[::-1]:
            frontier: list[int] | tuple[int, ...] = (self.start_state,)
            path_count = 0
            for letter in spelling:
                destinations = transitions[letter]
                if len(frontier) == 1:
                    frontier = destinations[frontier[0]]
                elif frontier:
                    frontier = [cell for end in frontier for cell in destinations[end]]
                else:
                    break
                path_count += len(frontier)
                if path_count > max_path_count:
                    return False
        return True
