"""Generate words for a cube whose letters the answer chose."""

from itertools import product
from random import Random

from reference import Board, Shape
from verifier.puzzles.boards import walks
from verifier.puzzles.boards.adjacency_cases import generate_edge_covering_paths
from verifier.puzzles.boards.layouts import CubeLayout
from verifier.puzzles.boards.rules import ALPHABET, BoardRules, build_bounded_cases
from verifier.puzzles.boards.word_generator import WordGenerator

STRESS_WORD_COUNT = 120
MAX_ALTERNATING_WORD_LENGTH = 12  # a longer ABAB... word may have too many partial paths
LETTER_PAIRS = [a + b for a, b in product(ALPHABET, repeat=2)]


class PrintedCubeLayout(CubeLayout):
    """A cube layout with the cell numbering of the net that the answer printed."""

    def __init__(self, n: int, board: Board) -> None:
        super().__init__(n)
        self.board = board

    def get_shape(self) -> Shape:
        return self.board.shape


def generate_targeted_words(rules: BoardRules, n: int, board: Board, random_count: int, rng: Random) -> list[str]:
    """Return words for every edge, long paths and likely invalid steps, and `random_count` random words."""
    layout, letters = PrintedCubeLayout(n, board), "".join(board.tiles)
    neighbours = layout.neighbours
    paths = list(generate_edge_covering_paths(rules, layout, rng))
    paths += [cycle * rules.max_word_length for cycle in walks.list_short_cycles(layout)]
    for _ in range(2):
        edge = walks.generate_random_walk(layout, 2, True, rng)
        paths += [
            edge * rules.max_word_length,
            walks.extend_straight_path(layout, edge[:], rules.max_word_length),
            walks.generate_path_through_regions(layout, rng),
            walks.extend_random_walk(layout, edge, rules.max_word_length, True, rng),
        ]
    words = [walks.spell_path(letters, path[: rules.max_word_length]) for path in paths]
    words += [word[:-1] + rng.choice(ALPHABET) for word in words[-8:]]

    # The likeliest invalid steps: a self-loop, and skipping a cell.
    for cell in rng.sample(range(layout.cell_count), min(layout.cell_count, 24)):
        prefix = walks.extend_random_walk(layout, [cell], max(3, rules.min_word_length - 1), True, rng)[::-1]
        second_neighbour = rng.choice(neighbours[rng.choice(neighbours[cell])])
        words += [walks.spell_path(letters, [*prefix, end]) for end in (cell, second_neighbour)]
    words += rng.sample(ALPHABET, 13)
    words += WordGenerator(rules, layout, letters).make_random_words(random_count, rng)
    words = [word for word in dict.fromkeys(words) if len(word) in rules.word_lengths]
    return sorted(build_bounded_cases(layout, letters, words).words, key=len)


def generate_short_words(rules: BoardRules, word_count: int, rng: Random) -> list[str]:
    """Return up to `word_count` random words, short enough that a random cube spells some of them."""
    lengths = [min(max(length, rules.min_word_length), rules.max_word_length) for length in (1, 2, 2, 2, 2, 3, 3, 3, 4)]
    words = ("".join(rng.choices(ALPHABET, k=rng.choice(lengths))) for _ in range(word_count))
    return list(dict.fromkeys(words))


def generate_board_independent_words(rules: BoardRules, word_count: int, rng: Random) -> list[str]:
    """Return words for an unknown cube: every letter pair, random words and alternating words."""
    words = LETTER_PAIRS + generate_short_words(rules, word_count, rng)
    words += ["".join(rng.choices(ALPHABET, k=length)) for length in rules.word_lengths]
    # Among long words, only alternating ones are likely to be spelled on a random cube.
    for pair in rng.sample(LETTER_PAIRS, word_count):
        length = rng.randint(MAX_ALTERNATING_WORD_LENGTH // 2, MAX_ALTERNATING_WORD_LENGTH)
        word = (pair * length)[:length]
        words += [word, word[:-1] + rng.choice(ALPHABET)]
    return [word for word in dict.fromkeys(words) if len(word) in rules.word_lengths]


def generate_stress_words(rules: BoardRules, n: int, board: Board, rng: Random) -> list[str]:
    """Return long words that alternate on one edge, and so have many paths. Half end in a random letter."""
    layout, letters = PrintedCubeLayout(n, board), "".join(board.tiles)
    words = []
    for index in range(STRESS_WORD_COUNT):
        edge = walks.generate_random_walk(layout, 2, True, rng)
        length = rng.randint(max(rules.min_word_length, rules.max_word_length // 2), rules.max_word_length)
        path = walks.extend_random_walk(layout, (edge * length)[: max(1, length - 2)], length, True, rng)
        word = walks.spell_path(letters, path)
        words.append(word if index % 2 else word[:-1] + rng.choice(ALPHABET))
    return sorted(dict.fromkeys(words), key=len)


def get_two_letter_words(rules: BoardRules) -> list[str]:
    return LETTER_PAIRS if 2 in rules.word_lengths else []
