"""Generate words for a board: valid walks, and mutations of them."""

import math
from collections.abc import Callable, Iterable
from itertools import repeat
from random import Random

from reference.board import Path
from verifier.puzzles.boards.layouts import BoardLayout
from verifier.puzzles.boards.rules import (
    ALPHABET,
    MAX_FUZZED_PATH_COUNT,
    BoardCases,
    BoardRules,
    PartialPathCounter,
    build_bounded_cases,
)
from verifier.puzzles.boards.walks import RandomSource, extend_random_walk, extend_straight_path, spell_path

ATTEMPTS_PER_WORD = 1.5  # some words are duplicates, or have too many partial paths
REPEATED_WORD_COUNT = 8
MEAN_EXTRA_LETTER_COUNT = 3.5
UNIFORM_LENGTH_PROBABILITY = 0.08


def repeat_words(original: BoardCases, layout: BoardLayout, changes: Iterable[tuple[int, str]]) -> BoardCases:
    """Return the last words of `original` on a similar board, to detect an answer with a faulty cache.

    `layout` has the same cell count as `original.layout`. Each of `changes` is a cell and its new letter.
    """
    replacements = dict(changes)
    letters = "".join([replacements.get(cell, letter) for cell, letter in enumerate(original.letters)])
    words = original.words[-REPEATED_WORD_COUNT:]
    return build_bounded_cases(layout, letters, words, MAX_FUZZED_PATH_COUNT + layout.cell_count)


class WordGenerator:
    """Generates words for one board. Each `make_*_word` method takes a target length."""

    rng: RandomSource  # the choices for the current word

    def __init__(self, rules: BoardRules, layout: BoardLayout, letters: str) -> None:
        self.rules, self.layout, self.letters = rules, layout, letters
        self.previous_word = letters[0]
        generators: list[tuple[Callable[[int], str], int]] = [
            (self.make_valid_word, 7),
            (self.make_straight_line_word, 1),
            (self.make_prefix_word, 1),
            (self.make_random_letter_word, 1),
            (self.make_mutated_suffix_word, 2),
            (self.make_mutated_letter_word, 1),
            (self.make_self_loop_word, 1),
            (self.make_skipped_cell_word, 1),
            (self.make_wraparound_word, 1),
            (self.make_spliced_word, 1),
            (self.make_reused_cell_word, 1 if rules.allows_reuse else 4),
            (self.make_palindromic_word, 1),
        ]
        self.weighted_generators = [generator for generator, weight in generators for _ in range(weight)]

    def make_random_words(self, word_count: int, rng: Random) -> list[str]:
        return self.make_words(word_count, repeat(rng, round(word_count * ATTEMPTS_PER_WORD)))

    def make_words(self, word_count: int, attempts: Iterable[RandomSource]) -> list[str]:
        """Return up to `word_count` distinct words, each generated from the choices of one of `attempts`."""
        rules = self.rules
        path_counter = PartialPathCounter(self.layout, self.letters)
        max_path_count = MAX_FUZZED_PATH_COUNT + self.layout.cell_count
        min_length = rules.min_word_length
        spellable_length = rules.get_max_spellable_length(self.layout)
        max_length = max(min_length, min(rules.max_word_length, spellable_length + 1))
        words: dict[str, None] = {}
        for choices in attempts:
            self.rng = choices
            generator = self.weighted_generators[self._draw_index(len(self.weighted_generators))]
            length = min_length + 1 + int(-MEAN_EXTRA_LETTER_COUNT * math.log(1 - self.rng.random()))
            if self.rng.random() < UNIFORM_LENGTH_PROBABILITY or length > max_length:
                length = min_length + self._draw_index(max_length - min_length + 1)
            word = generator(length)
            if word in words or not min_length <= len(word) <= rules.max_word_length:
                continue
            if not path_counter.is_within_limit(word, max_path_count):
                max_length = max(min_length, len(word) - 1)
                continue
            words[word] = None
            self.previous_word = word
            if len(words) == word_count:
                break
        return list(words)

    def _draw_index(self, limit: int) -> int:
        return int(self.rng.random() * limit)

    def _draw_path(self, length: int) -> Path:
        return self._extend_path([self._draw_index(self.layout.cell_count)], length)

    def _extend_path(self, path: Path, length: int) -> Path:
        return extend_random_walk(self.layout, path, length, self.rules.allows_reuse, self.rng)

    def _make_invalid_step_word(self, length: int, list_destinations: Callable[[int], list[int]]) -> str:
        """Return the word of a walk in which one step goes to a cell from `list_destinations(source)`."""
        path = self._draw_path(1 + self._draw_index(length - 1))
        if candidates := list_destinations(path[-1]):
            path.append(candidates[self._draw_index(len(candidates))])
        return spell_path(self.letters, self._extend_path(path, length))

    def _draw_letter(self) -> str:
        source = self.letters if self.rng.random() < 0.8 else ALPHABET
        return source[self._draw_index(len(source))]

    def make_valid_word(self, length: int) -> str:
        return spell_path(self.letters, self._draw_path(length))

    def make_straight_line_word(self, length: int) -> str:
        return spell_path(self.letters, extend_straight_path(self.layout, self._draw_path(2), length))

    def make_palindromic_word(self, length: int) -> str:
        word = self.make_valid_word(2 + self._draw_index(3))
        return ((word + word[-2:0:-1]) * length)[:length]

    def make_prefix_word(self, length: int) -> str:
        return self.previous_word[: 1 + self._draw_index(len(self.previous_word) - 1)]

    def make_random_letter_word(self, length: int) -> str:
        return "".join([self.letters[self._draw_index(len(self.letters))] for _ in range(length)])

    def make_mutated_suffix_word(self, length: int) -> str:
        return self.make_valid_word(length - 1) + self._draw_letter()

    def make_mutated_letter_word(self, length: int) -> str:
        word = self.make_valid_word(length)
        index = self._draw_index(len(word))
        return word[:index] + self._draw_letter() + word[index + 1 :]

    def make_self_loop_word(self, length: int) -> str:
        return self._make_invalid_step_word(length, lambda cell: [cell])

    def make_skipped_cell_word(self, length: int) -> str:
        return self._make_invalid_step_word(length, self.layout.list_second_neighbours)

    def make_wraparound_word(self, length: int) -> str:
        return self._make_invalid_step_word(length, self.layout.list_wraparound_cells)

    def make_spliced_word(self, length: int) -> str:
        """Join two walks at cells with the same letter, so that each pair of letters is valid on its own."""
        path = self._draw_path(1 + self._draw_index(length - 1))
        letter = self.letters[path[-1]]
        matching_cell = self.letters.find(letter, path[-1] + 1)
        path[-1] = matching_cell if matching_cell >= 0 else self.letters.find(letter)
        return spell_path(self.letters, self._extend_path(path, length))

    def make_reused_cell_word(self, length: int) -> str:
        path = self._draw_path(length - 1 - self._draw_index(2))
        if candidates := [neighbour for neighbour in self.layout.neighbours[path[-1]] if neighbour in path]:
            path.append(candidates[self._draw_index(len(candidates))])
        return spell_path(self.letters, self._extend_path(path, length))
