"""Reduction candidates for a failing board and word."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, permutations
from math import inf
from typing import Any

from verifier.core.cases import Arguments
from verifier.puzzles.boards.layouts import BoardRows
from verifier.puzzles.boards.rules import ALPHABET, MAX_PATH_COUNT, BoardRules, PartialPathCounter, extract_letters
from verifier.puzzles.boards.walks import assign_path_letters

MAX_SINGLE_STEP_CANDIDATES = 60
MAX_BACKTRACKING_PATH_COUNT = 200_000


def generate_simpler_inputs(rules: BoardRules, inputs: list[Arguments]) -> Iterator[list[Arguments]]:
    """Yield the smaller candidates that `rules` allow."""
    max_path_count: float = MAX_PATH_COUNT
    # An answer that finished a stress case can get others, as long as the reference can solve them.
    if not all(_is_allowed(rules, max_path_count, *arguments) for arguments in inputs):
        max_path_count = inf if rules.allows_reuse else MAX_BACKTRACKING_PATH_COUNT
    current_key = get_board_sort_key(inputs)
    for candidate in _generate_candidates(rules, inputs):
        # Counting paths is slow, so the key is compared first.
        if get_board_sort_key(candidate) < current_key and all(
            _is_allowed(rules, max_path_count, *arguments) for arguments in candidate
        ):
            yield candidate


def generate_shorter_words(word: str) -> Iterator[str]:
    """Yield each pair of adjacent letters, then `word` with one slice deleted, longest slice first."""
    if len(word) > 2:
        yield from (word[index : index + 2] for index in range(len(word) - 1))
    for slice_length in sorted({len(word) // 2, len(word) // 4, 2, 1} - {0}, reverse=True):
        yield from (
            word[:index] + word[index + slice_length :]
            for index in range(len(word) - slice_length + 1)
            if slice_length < len(word)
        )


def get_board_sort_key(inputs: Sequence[Arguments]) -> tuple[Any, ...]:
    """Order by length, then prefer boards on which few cells hold a letter of the word."""
    boards = "".join(extract_letters(rows) for rows, _ in inputs)
    words = "".join(word for _, word in inputs)
    matching_cell_count = sum(map(boards.count, set(words)))
    return len(boards), len(words), matching_cell_count, len(set(boards + words)), words, boards


def _is_allowed(rules: BoardRules, max_path_count: float, rows: BoardRows, word: str) -> bool:
    layout = rules.find_layout(rows)
    if not layout or len(word) not in rules.word_lengths:
        return False
    return max_path_count == inf or PartialPathCounter(layout, extract_letters(rows), word).is_within_limit(
        word, max_path_count
    )


def _generate_single_steps(rules: BoardRules, rows: BoardRows, word: str) -> Iterator[list[Arguments]]:
    """Yield each pair of cells that `word` may step between, as the word AB on an otherwise blank board."""
    layout, letters = rules.find_layout(rows), extract_letters(rows)
    assert layout
    pairs = set(pairwise(word))
    steps = (
        (source, target)
        for source, target in permutations(range(layout.cell_count), 2)
        if (letters[source], letters[target]) in pairs
    )
    for step in islice(steps, MAX_SINGLE_STEP_CANDIDATES):
        yield [(layout.build_rows(assign_path_letters(layout, list(step), "ABC")), "AB")]


def _generate_candidates(rules: BoardRules, inputs: list[Arguments]) -> Iterator[list[Arguments]]:
    """Yield edits of `cases`. Cases that share a board or a word still share it afterwards."""
    boards = [rows for index, (rows, _) in enumerate(inputs) if rows not in [earlier for earlier, _ in inputs[:index]]]
    words = list(dict.fromkeys(word for _, word in inputs))

    def replace_board(old: BoardRows, new: BoardRows) -> list[Arguments]:
        return [(new if rows == old else rows, word) for rows, word in inputs]

    def translate_letters(old: str, new: str, *, include_words: bool) -> list[Arguments]:
        table = str.maketrans(old, new)
        translated_boards = [[row.translate(table) for row in rows] for rows in boards]
        return [
            (translated_boards[boards.index(rows)], word.translate(table) if include_words else word)
            for rows, word in inputs
        ]

    for board in boards:
        yield from (replace_board(board, cropped) for cropped in rules.geometry.generate_cropped_boards(board))
    if len(inputs) == 1 and len(words[0]) > 2:
        yield from _generate_single_steps(rules, *inputs[0])
    for old in words:
        for new in generate_shorter_words(old):
            yield [(rows, new if word == old else word) for rows, word in inputs]
    for board in boards:
        for cropped in rules.geometry.generate_cropped_boards(board):
            deleted_letters = dict.fromkeys(map(ord, set(extract_letters(board)) - set(extract_letters(cropped))))
            yield [(rows, word.translate(deleted_letters)) for rows, word in replace_board(board, cropped)]

    used_letters = "".join(dict.fromkeys("".join(words)))
    unused_letters = "".join(letter for letter in ALPHABET if letter not in used_letters)
    for fill_letter in unused_letters[:1]:
        yield translate_letters(unused_letters, fill_letter * len(unused_letters), include_words=False)
        for board in boards:
            for y, row in enumerate(board):
                cleared = ["".join(fill_letter if letter in used_letters else letter for letter in row)]
                cleared += [row[:x] + fill_letter + row[x + 1 :] for x in range(len(row)) if row[x] in used_letters]
                yield from (replace_board(board, [*board[:y], new, *board[y + 1 :]]) for new in cleared)
    yield translate_letters(used_letters + unused_letters, ALPHABET, include_words=True)
    for letter in used_letters:
        for earlier in ALPHABET[: min(3, ALPHABET.index(letter))]:
            yield translate_letters(letter + earlier, earlier + letter, include_words=True)
