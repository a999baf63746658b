"""Hypothesis strategies for the board puzzles: a board, then words that are valid or nearly valid on it."""

from functools import cache
from itertools import batched, cycle

from hypothesis import strategies as st

from verifier.core.cases import Arguments
from verifier.puzzles.boards.layouts import BoardLayout
from verifier.puzzles.boards.rules import ALPHABET, BoardCases, BoardRules
from verifier.puzzles.boards.word_generator import ATTEMPTS_PER_WORD, WordGenerator, repeat_words

WORDS_PER_BOARD = 40
BYTES_PER_WORD = 40  # one for each choice: the kind of word, its length, its start and each step
MAX_CHANGED_LETTERS = 3  # letters by which the second board differs
MIN_SKEW_BYTE = 204  # on one board in five, one letter fills half of the cells
BYTE_FRACTIONS = [byte / 256 for byte in range(256)]
ALPHABET_SIZES = 26, 2, 3, 4, 6, 9, 13, 20  # with a small alphabet, many paths match each prefix of a word


@cache
def layouts(rules: BoardRules) -> st.SearchStrategy[BoardLayout]:
    return st.sampled_from(rules.layouts)


@cache
def byte_strings(size: int) -> st.SearchStrategy[bytes]:
    """Return a strategy for `size` bytes. Drawing all of them costs as much as drawing one integer."""
    return st.binary(min_size=size, max_size=size)


class ByteRandomSource:
    """A `RandomSource` that cycles through drawn bytes.

    All zeros give a short walk from the first cell, so words shrink toward that walk.
    """

    def __init__(self, choices: tuple[int, ...]) -> None:
        self.random = map(BYTE_FRACTIONS.__getitem__, cycle(choices)).__next__


def make_alphabet(choices: bytes) -> str:
    """Decode `choices` into the letters that a board may use. All zeros give A to Z in order."""
    size_index, skew, *indices = choices
    unused_letters, size = list(ALPHABET), ALPHABET_SIZES[size_index % len(ALPHABET_SIZES)]
    alphabet = "".join([unused_letters.pop(index % len(unused_letters)) for index in indices[:size]])
    return alphabet[0] * size + alphabet if skew > MIN_SKEW_BYTE else alphabet


@cache
@st.composite
def board_cases(draw: st.DrawFn, rules: BoardRules, word_count: int) -> BoardCases:
    """Draw a board with up to `word_count` words."""
    layout = draw(layouts(rules))
    alphabet = make_alphabet(draw(byte_strings(2 + len(ALPHABET))))
    offsets = draw(byte_strings(layout.cell_count))  # zeros put the alphabet on the board in order
    letters = "".join([alphabet[(cell + offset) % len(alphabet)] for cell, offset in enumerate(offsets)])

    choices = draw(byte_strings(BYTES_PER_WORD * round(word_count * ATTEMPTS_PER_WORD)))
    attempts = map(ByteRandomSource, batched(choices, BYTES_PER_WORD, strict=True))
    return BoardCases(layout, letters, WordGenerator(rules, layout, letters).make_words(word_count, attempts))


def single_inputs(rules: BoardRules) -> st.SearchStrategy[Arguments]:
    """Return a strategy for one (board, word) pair."""
    return board_cases(rules, 1).filter(lambda cases: cases.words).map(lambda cases: cases.list_inputs()[0])


@st.composite
def input_groups(draw: st.DrawFn, rules: BoardRules) -> list[Arguments]:
    """Draw inputs with many words on one board, then some of the same words on a similar board."""
    cases = draw(board_cases(rules, WORDS_PER_BOARD))
    same_size_layouts = rules.list_same_size_layouts(cases.layout)
    layout_index, change_count, *choices = draw(byte_strings(2 + 2 * MAX_CHANGED_LETTERS))
    layout = same_size_layouts[layout_index % len(same_size_layouts)]
    changes = [
        (cell % layout.cell_count, ALPHABET[letter % len(ALPHABET)])
        for cell, letter in batched(choices, 2, strict=True)
    ]
    changes = changes[: max(layout is cases.layout, change_count % (MAX_CHANGED_LETTERS + 1))]
    return cases.list_inputs() + repeat_words(cases, layout, changes).list_inputs()
