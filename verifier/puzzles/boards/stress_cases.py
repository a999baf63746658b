"""Fixed cases with more partial paths than `MAX_PATH_COUNT`.

They detect an overflowing counter, a truncated queue and colliding memo keys. An answer that uses any of
those runs quickly on them. Plain backtracking does not, so a timeout on them is not a failure.
"""

from collections.abc import Iterator
from random import Random

from reference.board import Path
from verifier.puzzles.boards.layouts import BoardLayout
from verifier.puzzles.boards.rules import ALPHABET, MAX_PATH_COUNT, BoardCases, BoardRules, PartialPathCounter
from verifier.puzzles.boards.walks import extend_random_walk, fill_board, shuffle_alphabet, spell_path

# Without cell reuse the reference backtracks too, so the depth must be bounded.
MAX_DEPTH_WITHOUT_REUSE = 12
MAX_DETECTED_QUEUE_LENGTH = 10_000  # a queue truncated to at most this many paths is detected


def build_stress_cases(rules: BoardRules, is_reduced: bool) -> list[BoardCases]:
    """Return the stress cases; fewer if `is_reduced`.

    The deep backtracking cases come first, so that an answer too slow for the others times out early.
    """
    other_cases = [
        *generate_count_overflow_cases(rules, is_reduced),
        *generate_single_exit_cases(rules, is_reduced, Random(0)),
    ]
    other_cases.sort(key=lambda cases: len(cases.words[0]))
    return [*generate_deep_backtracking_cases(rules), *other_cases]


def generate_deep_backtracking_cases(rules: BoardRules) -> Iterator[BoardCases]:
    """Yield cases whose first thousands of paths all fail, whichever end of the board a search starts at."""
    layout = rules.layouts[-1]
    path_counter = PartialPathCounter(layout, "A" * layout.cell_count)
    excessive_depth = next(
        (depth for depth in range(1, 9) if not path_counter.is_within_limit("A" * depth, MAX_PATH_COUNT)), 9
    )
    goal_last, goal_first = (fill_board(layout, {cell: "B"}, "A") for cell in (layout.cell_count - 1, 0))
    short_word, long_word = (
        "A" * min(depth, rules.max_word_length - 1) + "B" for depth in (excessive_depth, excessive_depth + 4)
    )
    # No search order terminates early on this word.
    unspellable_word = "A" * min(MAX_DEPTH_WITHOUT_REUSE, rules.max_word_length - 2) + "BB"
    for words in [short_word, long_word], [unspellable_word], [long_word[::-1], unspellable_word[::-1]]:
        yield from (BoardCases(layout, letters, [word]) for word in words for letters in (goal_last, goal_first))


def generate_queue_truncation_cases(rules: BoardRules) -> Iterator[BoardCases]:
    """Yield cases that a search with a bounded queue gets wrong.

    The word can be spelled only in one corner. A barrier of C cells separates that corner from more than
    `MAX_DETECTED_QUEUE_LENGTH` partial paths that fail.
    """
    layout = rules.layouts[-1]
    # Without reuse, only about half of these short walks are valid paths.
    min_walk_count = MAX_DETECTED_QUEUE_LENGTH * (1 if rules.allows_reuse else 2)
    for corner in layout.cell_count - 1, 0:
        for depth in range(2, min(rules.max_word_length, MAX_DEPTH_WITHOUT_REUSE)):
            exit_path = _build_border_path(layout, corner, 3 if rules.allows_reuse else depth + 1)
            barrier = {neighbour: "C" for cell in exit_path for neighbour in layout.neighbours[cell]}
            letters = fill_board(layout, barrier | dict.fromkeys(exit_path, "A") | {corner: "B"}, "A")
            if _count_walks(layout, letters, depth) > min_walk_count:
                word = "A" * depth + "B"
                yield BoardCases(layout, letters, [word, word[::-1]])
                break


def _build_border_path(layout: BoardLayout, corner: int, length: int) -> Path:
    """Return a path from `corner` that always takes the unvisited neighbour with the index nearest to it."""
    path = [corner]
    while len(path) < length and (unvisited := set(layout.neighbours[path[-1]]) - set(path)):
        path.append(min(unvisited, key=lambda cell: abs(cell - corner)))
    return path


def _count_walks(layout: BoardLayout, letters: str, length: int) -> int:
    """Return the number of walks of `length` cells that visit only the letter A."""
    counts_by_end_cell = [int(letter == "A") for letter in letters]
    for _ in range(length - 1):
        counts_by_end_cell = [
            sum(counts_by_end_cell[neighbour] for neighbour in neighbours) if letter == "A" else 0
            for letter, neighbours in zip(letters, layout.neighbours)
        ]
    return sum(counts_by_end_cell)


def build_long_word_list_cases(rules: BoardRules, word_count: int) -> BoardCases:
    """Return up to `word_count` words on one board, for an answer that takes a list of words.

    Most can be spelled, so an answer that truncates the list fails.
    """
    layout, rng = rules.layouts[-1], Random(word_count)
    letters = (shuffle_alphabet(rng) * layout.cell_count)[: layout.cell_count]
    words: dict[str, None] = {}
    for attempt in range(2 * word_count):
        length = rng.randint(rules.min_word_length, min(rules.max_word_length, rules.min_word_length + 5))
        start = rng.randrange(layout.cell_count)
        word = spell_path(letters, extend_random_walk(layout, [start], length, rules.allows_reuse, rng))
        words[word if attempt % 4 else word[:-1] + rng.choice(ALPHABET)] = None
        if len(words) == word_count:
            break
    return BoardCases(layout, letters, list(words))


def generate_count_overflow_cases(rules: BoardRules, is_reduced: bool) -> Iterator[BoardCases]:
    """Yield uniform boards on which a walk counter overflows.

    On the small ones, the number of walks to each cell is a multiple of 2 ** 8, 2 ** 16 or 2 ** 32.
    """
    small_layouts = [
        layout for layout in rules.layouts if layout.cell_count in (4, 6, 9) and len(layout.neighbours[0]) > 1
    ]
    for layout in dict.fromkeys([*small_layouts, rules.layouts[-1]]) if rules.allows_reuse else ():
        for length in (10, 18, 30) if is_reduced else range(6, 31, 4):
            yield BoardCases(layout, "A" * layout.cell_count, ["A" * min(length, rules.max_word_length)])


def generate_single_exit_cases(rules: BoardRules, is_reduced: bool, rng: Random) -> Iterator[BoardCases]:
    """Yield words that cross a region of one or two letters, then end on a path of unique letters."""
    layout = rules.layouts[-1]
    max_length = rules.max_word_length
    if not rules.allows_reuse:
        max_length = min(max_length, MAX_DEPTH_WITHOUT_REUSE)
    for attempt in range(12 if is_reduced else 48):
        length = rng.randint(min(max(6, rules.min_word_length), max_length), max_length)
        end = rng.choice([0, layout.cell_count - 1, rng.randrange(layout.cell_count)])
        exit_length = rng.randint(1, max(1, min(length // 2, layout.cell_count // 4)))
        exit_path = extend_random_walk(layout, [end], exit_length, False, rng)
        second_letter_cells = {cell: "B" for cell in range(layout.cell_count) if attempt % 2 and rng.random() < 0.4}
        letters = fill_board(layout, second_letter_cells | dict(zip(exit_path, ALPHABET[2:])), "A")
        path = exit_path[:]
        while len(path) < length:
            excluded_cells = exit_path if rules.allows_reuse else path
            candidates = [cell for cell in layout.neighbours[path[-1]] if cell not in excluded_cells]
            if not candidates:
                break
            path.append(rng.choice(candidates))
        word = spell_path(letters, path[::-1])
        yield BoardCases(layout, letters, [word[:-2] + word[-1] if attempt % 6 == 5 else word])
