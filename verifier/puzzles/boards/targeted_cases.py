"""Fixed cases, with one generator for each class of bug, so that detection does not depend on the seed.

A generator yields groups of `BoardCases`; the boards of one group must run consecutively. `is_reduced`
requests fewer cases, for an answer that starts a process per case.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice, product
from random import Random

from reference import Board, can_spell
from verifier.puzzles.boards import walks
from verifier.puzzles.boards.layouts import BoardLayout
from verifier.puzzles.boards.rules import ALPHABET, BoardCases, BoardRules, build_bounded_cases
from verifier.puzzles.boards.walks import (
    assign_path_letters,
    extend_random_walk,
    fill_board,
    generate_simple_path,
    shuffle_alphabet,
    spell_path,
)
from verifier.puzzles.boards.word_generator import WordGenerator, repeat_words

BoardCaseGroups = Iterator[list[BoardCases]]


def generate_smallest_cases(rules: BoardRules, is_reduced: bool) -> Iterator[BoardCases]:
    """Yield every short word over two letters, on the smallest boards."""
    lengths = range(1, 4 if is_reduced else 5)
    words = ["".join(word) for length in lengths for word in product("AB", repeat=length)]
    for layout in rules.layouts:
        is_smallest = layout.cell_count == rules.layouts[0].cell_count <= 6
        if is_smallest or layout.cell_count <= (2 if is_reduced else 4):
            for suffix in islice(product("AB", repeat=layout.cell_count - 1), 2 if is_reduced else 4):
                yield BoardCases(layout, "A" + "".join(suffix), words)


def build_targeted_cases(rules: BoardRules, is_reduced: bool) -> list[list[BoardCases]]:
    """Return the groups of all generators, sorted by word length, which dominates an answer's run time."""
    groups = [
        group for seed, generator in CASE_GENERATORS.items() for group in generator(rules, is_reduced, Random(seed))
    ]
    return sorted(groups, key=lambda group: (max(map(len, group[0].words), default=0), group[0].layout.cell_count))


def _sample_layouts(rules: BoardRules, is_reduced: bool) -> list[BoardLayout]:
    return rules.layouts[::-5] if is_reduced and len(rules.layouts) > 6 else rules.layouts


def _generate_longest_path(rules: BoardRules, layout: BoardLayout, rng: Random) -> list[int]:
    return generate_simple_path(layout, rules.get_max_spellable_length(layout), rng)


def _label_path(layout: BoardLayout, path: list[int], rng: Random) -> tuple[str, str, str]:
    """Assign random letters along `path`. Return the board's letters, the word, and an absent letter."""
    alphabet = shuffle_alphabet(rng)
    letters = assign_path_letters(layout, path, alphabet[:-1])
    return letters, spell_path(letters, path), alphabet[-1]


def _label_cycle_paths(rules: BoardRules, layout: BoardLayout, paths: list[list[int]], rng: Random) -> BoardCases:
    """Return a board with the words of `paths`, retrying until the first word cannot be spelled.

    Only a path with more cells than letters needs retries: its repeated letters may create a valid path.
    """
    cells = list(dict.fromkeys(cell for path in paths for cell in path))
    for _ in range(20):
        letters = assign_path_letters(layout, cells, shuffle_alphabet(rng))
        board_cases = BoardCases(layout, letters, [spell_path(letters, path) for path in paths])
        if len(cells) < len(ALPHABET) or not can_spell(
            Board(letters, layout.get_shape()), board_cases.words[0], reuse=rules.allows_reuse
        ):
            break
        rng.shuffle(cells)
    return board_cases


def generate_full_board_cases(rules: BoardRules, is_reduced: bool, rng: Random) -> BoardCaseGroups:
    """Yield a maximal simple path in both directions, and mutations of it, to test the visited set."""
    for layout in rules.layouts:
        path = _generate_longest_path(rules, layout, rng)
        letters, word, absent_letter = _label_path(layout, path, rng)
        mutations = [word + word[-2:-1], word[:-1] + word[0], word[:-1] + absent_letter, absent_letter + word[1:]]
        yield [BoardCases(layout, letters, [word, word[::-1], *mutations[: 1 if is_reduced else 4]])]


def generate_cell_reuse_cases(rules: BoardRules, is_reduced: bool, rng: Random) -> BoardCaseGroups:
    """Yield, for each cell, words that leave it and return to it immediately."""
    for layout in rules.layouts[-1:] if is_reduced else rules.layouts:
        cells = range(layout.cell_count)
        for cell in cells if len(cells) <= 36 else rng.sample(cells, 24):
            neighbours = layout.neighbours[cell]
            prefix = extend_random_walk(layout, [cell], rules.min_word_length - 2, False, rng)[::-1]
            letters = assign_path_letters(layout, [*prefix, *neighbours])
            paths = [[*prefix, neighbour, cell] for neighbour in neighbours[:1]]
            paths += [[neighbours[0], cell, neighbour, cell] for neighbour in neighbours[1:][-1:]]
            yield [BoardCases(layout, letters, [spell_path(letters, path) for path in paths])]


def generate_cycle_cases(rules: BoardRules, is_reduced: bool, rng: Random) -> BoardCaseGroups:
    """Yield words that revisit a cell after each distance: as the whole word, a suffix and a prefix."""
    layout = rules.layouts[-1]
    for _ in range(1 if is_reduced else 2):
        # Each attempt is random, and may skip a length or end early.
        cycles_by_length: dict[int, list[int]] = {}
        for _ in range(6):
            for cycle in walks.generate_lengthening_cycles(layout, rules.max_word_length - 1, rng):
                cycles_by_length[len(cycle)] = cycle
        for cycle in cycles_by_length.values():
            rotation = rng.randrange(len(cycle))
            closed_path = cycle[rotation:] + cycle[: rotation + 1]
            external_cells = [cell for cell in layout.neighbours[closed_path[0]] if cell not in cycle][:2]
            paths = [closed_path, external_cells[:1] + closed_path, closed_path + external_cells[1:]]
            yield [_label_cycle_paths(rules, layout, paths, rng)]


def generate_prefix_mutation_cases(rules: BoardRules, is_reduced: bool, rng: Random) -> BoardCaseGroups:
    """Yield each prefix of a maximal word, and mutations at each index."""
    layout = rules.layouts[-1]
    letters, word, absent_letter = _label_path(layout, _generate_longest_path(rules, layout, rng), rng)
    for index in range(len(word)):
        prefix, distant_letter = word[:index], word[(index + len(word) // 2) % len(word)]
        words = [word[: index + 1], prefix + absent_letter, prefix + absent_letter + word[index + 1 :]]
        if not is_reduced:
            words += [
                prefix + distant_letter,
                prefix + word[index + 1 :],
                (word[: index + 1] + word[index:])[: rules.max_word_length],
            ]
        yield [BoardCases(layout, letters, words)]


def generate_alphabet_cases(rules: BoardRules, is_reduced: bool, rng: Random) -> BoardCaseGroups:
    """Yield cases for each letter, which an answer may confuse with another or with a sentinel value."""
    prefix_length = max(2, rules.min_word_length - 1)
    layout, large_layout = rules.find_smallest_layout(prefix_length + 4), rules.find_smallest_layout(25)
    for letter in ALPHABET:
        other_letters = shuffle_alphabet(rng).replace(letter, "")
        path = generate_simple_path(layout, prefix_length + 1, rng)
        board_without_letter = assign_path_letters(layout, path, other_letters)
        prefix = spell_path(board_without_letter, path[:prefix_length])
        words = [prefix + letter, letter + prefix, prefix[:-1] + letter, prefix + letter + prefix[-1], letter]
        words = words[: 2 if is_reduced else 5]
        yield [BoardCases(layout, board_without_letter, words)]
        distant_cells = [
            cell for cell in range(layout.cell_count) if cell not in (*path, *layout.neighbours[path[-2:][0]])
        ]
        for cell in path[-1:] + distant_cells[:1]:
            board_with_letter = board_without_letter[:cell] + letter + board_without_letter[cell + 1 :]
            yield [BoardCases(layout, board_with_letter, [prefix + letter, letter + prefix[::-1], *words[2:]])]
        letters = (other_letters * large_layout.cell_count)[: large_layout.cell_count]
        yield [build_bounded_cases(large_layout, letters, [letter * rules.min_word_length])]


def generate_letter_q_cases(rules: BoardRules, is_reduced: bool, rng: Random) -> BoardCaseGroups:
    """Yield cases that fail if Q is treated as the tile QU."""
    length = max(3, rules.min_word_length)
    layout = rules.find_smallest_layout(length)
    path = generate_simple_path(layout, length, rng)
    for prefix in "QA", "QU":
        letters = assign_path_letters(layout, path, prefix + "BCDEFGHIJKLMNOPRSTVWXYZ")
        word = spell_path(letters, path)
        yield [BoardCases(layout, letters, [word, "QU" + word[1:], "Q" + word[2:], word[::-1], "Q", "QU"])]


def generate_long_path_cases(rules: BoardRules, is_reduced: bool, rng: Random) -> BoardCaseGroups:
    """Yield long paths: straight, through every region, alternating on one edge, and random."""
    repeat_count = 4 if len(rules.layouts) <= 6 and not is_reduced else 1
    for layout in _sample_layouts(rules, is_reduced) * repeat_count:
        edge = walks.generate_random_walk(layout, 2, False, rng)
        paths = [
            walks.extend_straight_path(layout, edge[:], rules.max_word_length),
            walks.generate_path_through_regions(layout, rng),
        ]
        if rules.allows_reuse:
            paths += [
                edge * rules.max_word_length,
                extend_random_walk(layout, edge[:], rules.max_word_length, True, rng),
            ]
        for path in paths:
            letters, word, absent_letter = _label_path(layout, path[: rules.max_word_length], rng)
            yield [BoardCases(layout, letters, [word, word[:-1] + word[-2:][0], word[:-1] + absent_letter])]


def generate_repeated_cycle_cases(rules: BoardRules, is_reduced: bool, rng: Random) -> BoardCaseGroups:
    """Yield words of the maximum length that repeat each 2-cycle or 3-cycle of `list_short_cycles`."""
    for layout in rules.layouts[-1:] if rules.allows_reuse else ():
        for cycle in walks.list_short_cycles(layout):
            path = (cycle * rules.max_word_length)[: rules.max_word_length]
            letters, word, _ = _label_path(layout, path, rng)
            yield [BoardCases(layout, letters, [word, word[::-1]])]


def generate_near_uniform_board_cases(rules: BoardRules, is_reduced: bool, rng: Random) -> BoardCaseGroups:
    """Yield boards with the same letter on all cells but one, where almost every path matches a prefix."""
    layouts = [rules.find_smallest_layout(4), rules.find_smallest_layout(9), rules.layouts[-1]]
    for layout in dict.fromkeys(layouts):
        for cell in dict.fromkeys([0, layout.cell_count // 2, layout.cell_count - 1]):
            letters = "A" * cell + "B" + "A" * (layout.cell_count - cell - 1)
            prefixes = ["A" * (rules.min_word_length + extra) for extra in range(3 if is_reduced or cell else 6)]
            words = [word for prefix in prefixes for word in (prefix + "B", "B" + prefix)]
            yield [build_bounded_cases(layout, letters, [*words, "AAC", "AAAA", "ABAB", "BAAB"])]


def generate_path_count_cases(rules: BoardRules, is_reduced: bool, rng: Random) -> BoardCaseGroups:
    """Yield words whose path count, in total or from one cell, is each power of two up to 256."""
    for layout in [layout for layout in rules.layouts if layout.cell_count == 4] or rules.layouts[:1]:
        yield [build_bounded_cases(layout, "A" * layout.cell_count, ["A" * length for length in range(5, 10)])]
    layout = rules.layouts[-1]
    layers = walks.generate_branching_layers(layout, rng)[: len(ALPHABET) - 1]
    letters = {cell: letter for letter, layer in zip(ALPHABET, layers) for cell in layer}
    board = fill_board(layout, letters, "Z")
    yield [build_bounded_cases(layout, board, [ALPHABET[: length + 1] for length in range(len(layers))])]


def generate_repeated_substring_cases(rules: BoardRules, is_reduced: bool, rng: Random) -> BoardCaseGroups:
    """Yield an induced path that repeats a substring, and words with fewer, equal and more repetitions."""
    layout = rules.layouts[-1]
    for substring, repeat_count in product(["A", "AB", "ABC"], [2] if is_reduced else [1, 2, 3, 4]):
        path_word = f"X{substring * repeat_count}Y"
        letters = dict(zip(walks.generate_induced_path(layout, len(path_word), rng), path_word))
        board = fill_board(layout, letters, "Z")
        words = [f"X{substring * count}Y" for count in range(repeat_count - 1, repeat_count + 3)]
        yield [build_bounded_cases(layout, board, words)]


def generate_reserved_word_cases(rules: BoardRules, is_reduced: bool, rng: Random) -> BoardCaseGroups:
    """Yield words that a language may parse as a number, or find as an inherited key of an empty object."""
    for word in "NAN", "INF", "NULL", "FALSE", "MAP", "LENGTH", "CONSTRUCTOR":
        layout = rules.find_smallest_layout(len(word))
        letters = dict(zip(generate_simple_path(layout, len(word), rng), word))
        board = fill_board(layout, letters, "Z")
        yield [BoardCases(layout, board.replace(word[-1], "Z"), [word]), BoardCases(layout, board, [word])]


def generate_single_valid_branch_cases(rules: BoardRules, is_reduced: bool, rng: Random) -> BoardCaseGroups:
    """Yield cases in which many start cells or neighbours match, but only one completes the word."""
    layout = rules.layouts[-1]
    neighbours = layout.neighbours
    for target in dict.fromkeys([0, layout.cell_count - 1] if neighbours[0] else []):
        goal = neighbours[target][0]
        letters = {**dict.fromkeys(neighbours[goal], "C"), target: "A", goal: "B"}
        board = fill_board(layout, letters, "A")
        yield [build_bounded_cases(layout, board, ["AB", "BA", "AAB", "BAA", "A" * rules.min_word_length + "B"])]
    centre = max(range(layout.cell_count), key=lambda cell: len(set(layout.list_second_neighbours(cell))))
    for branch in neighbours[centre]:
        goals = [cell for cell in neighbours[branch] if cell != centre and cell not in neighbours[centre]]
        for goal in sorted(goals, key=lambda cell: len(set(neighbours[cell]) & set(neighbours[centre])))[:1]:
            # A branch that is adjacent to the goal would not be a dead end.
            dead_ends = [neighbour for neighbour in neighbours[centre] if neighbour not in neighbours[goal]]
            letters = {**dict.fromkeys([*dead_ends, branch], "B"), centre: "A", goal: "C"}
            board = fill_board(layout, letters, "Z")
            yield [BoardCases(layout, board, ["ABC", "CBA"])]


def _generate_dead_end_case(
    layout: BoardLayout, path: list[int], indices: Iterable[int], rng: Random
) -> BoardCaseGroups:
    """Yield the word of `path`, with the letter at one of `indices` duplicated on a branch, if possible."""
    neighbours = layout.neighbours
    branches = [
        (index, neighbour)
        for index in indices
        for neighbour in neighbours[path[index - 1 if index else 1]]
        if neighbour not in path[: index + 2]
    ]
    blocking = [(index, cell) for index, cell in branches if cell in path and cell in neighbours[path[index + 1]]]
    if branches:
        index, dead_end = rng.choice(blocking if blocking and rng.random() < 0.7 else branches)
        letters = assign_path_letters(layout, path)
        letters = letters[:dead_end] + letters[path[index]] + letters[dead_end + 1 :]
        word = spell_path(letters, path)
        yield [build_bounded_cases(layout, letters, [word, word[::-1]])]


def generate_dead_end_cases(rules: BoardRules, is_reduced: bool, rng: Random) -> BoardCaseGroups:
    """Yield valid words with a matching branch that fails, preferably by using a cell needed later."""
    layouts = [layout for layout in rules.layouts if layout.cell_count >= 4] or rules.layouts
    for _ in range(50 if is_reduced else 120):
        layout = rng.choice(layouts)
        length = min(rules.min_word_length + rng.randrange(3, 9), rules.max_word_length)
        path = walks.generate_random_walk(layout, length, False, rng)
        yield from _generate_dead_end_case(layout, path, range(len(path) - 1), rng)
    layout = rules.layouts[-1]
    for path in [_generate_longest_path(rules, layout, rng) for _ in range(1 if is_reduced else 2)]:
        for depth in range(8, len(path) - 2):
            yield from _generate_dead_end_case(layout, path[: depth + 4], [depth], rng)


def generate_converging_path_cases(rules: BoardRules, is_reduced: bool, rng: Random) -> BoardCaseGroups:
    """Yield words whose paths converge on a cell with different visited sets, only one of which succeeds."""
    if rules.allows_reuse:
        return
    # Four paths from S to E with the same length, endpoints and rows. Pairs of them have equal index sums.
    for second_row, last_row in product(["XAAZ", "ZAAX"], ["FEZZ", "ZZEF"]):
        rows = ["ZSZZ", second_row, "ZBBZ", last_row]
        if layout := rules.find_layout(rows):
            yield [BoardCases(layout, "".join(rows), ["SABEFBAX", "XABFEBAS"])]
    layouts = [layout for layout in rules.layouts if layout.cell_count in (9, 12)]
    for layout in layouts * (1 if is_reduced else 4):
        letters = "".join(rng.choices("ABCD", k=layout.cell_count))
        word = spell_path(letters, _generate_longest_path(rules, layout, rng))
        yield [build_bounded_cases(layout, letters, [word])]


def generate_split_word_cases(rules: BoardRules, is_reduced: bool, rng: Random) -> BoardCaseGroups:
    """Yield words whose prefix and suffix overlap and can each be spelled, but on separate paths."""
    layout = rules.layouts[-1]
    for overlap in range(1, min(layout.cell_count // 2 - 2, len(ALPHABET) - 4, rules.max_word_length - 1)):
        path = generate_simple_path(layout, 2 * overlap + 3, rng)
        shared = ALPHABET[:overlap]
        letters = dict(zip(path, f"X{shared}Z{shared}Y"))
        board = fill_board(layout, letters, "Z")
        yield [build_bounded_cases(layout, board, [f"X{shared}Y", f"Y{shared[::-1]}X"])]


def generate_straight_line_cases(rules: BoardRules, is_reduced: bool, rng: Random) -> BoardCaseGroups:
    """Yield the straight path from each corner in each direction."""
    layout = rules.layouts[-1]
    for corner in sorted({min(region) for region in layout.list_regions()}):
        for neighbour in layout.neighbours[corner]:
            path = walks.extend_straight_path(layout, [corner, neighbour], rules.max_word_length)
            letters, word, _ = _label_path(layout, path, rng)
            yield [BoardCases(layout, letters, [word, word + word[0]])]


def generate_small_alphabet_cases(rules: BoardRules, is_reduced: bool, rng: Random) -> BoardCaseGroups:
    """Yield random words on small boards with two to four distinct letters, where many paths overlap."""
    small_layouts = [layout for layout in rules.layouts if 4 <= layout.cell_count <= 24] or rules.layouts[:1]
    for index in range(6 if is_reduced else 16):
        layout = rng.choice(small_layouts)
        letters = "".join(rng.choices(rng.sample(ALPHABET, 2 + index % 3), k=layout.cell_count))
        words = WordGenerator(rules, layout, letters).make_random_words(10 if is_reduced else 24, rng)
        board_cases = BoardCases(layout, letters, words)
        change = rng.randrange(layout.cell_count), rng.choice(ALPHABET)
        similar_layout = rng.choice(rules.list_same_size_layouts(layout))
        yield [board_cases, repeat_words(board_cases, similar_layout, [change])]


def generate_stale_state_cases(rules: BoardRules, is_reduced: bool, rng: Random) -> BoardCaseGroups:
    """Yield one word on a series of equal or similar boards, to detect state that persists between calls."""
    for layout in _sample_layouts(rules, is_reduced=True):
        length = min(rules.min_word_length + 2, rules.get_max_spellable_length(layout))
        letters, word, absent_letter = _label_path(layout, generate_simple_path(layout, length, rng), rng)
        mutated = letters.replace(word[-1], absent_letter)
        boards = mutated, letters, letters, mutated, letters[::-1], letters
        group = [BoardCases(layout, board, [word]) for board in boards]
        yield group + [BoardCases(other, letters, [word]) for other in rules.list_same_size_layouts(layout)]


# Each key is the random seed of its generator: changing it changes the cases.
CASE_GENERATORS: dict[str, Callable[[BoardRules, bool, Random], BoardCaseGroups]] = {
    "board_filling": generate_full_board_cases,
    "each_cell_twice": generate_cell_reuse_cases,
    "loops_of_every_length": generate_cycle_cases,
    "every_length_and_position": generate_prefix_mutation_cases,
    "every_letter": generate_alphabet_cases,
    "q_is_only_a_letter": generate_letter_q_cases,
    "far_and_wide": generate_long_path_cases,
    "round_and_round": generate_repeated_cycle_cases,
    "false_starts": generate_near_uniform_board_cases,
    "many_spellings": generate_path_count_cases,
    "repeated_stretches": generate_repeated_substring_cases,
    "words_with_a_meaning": generate_reserved_word_cases,
    "one_true_turning": generate_single_valid_branch_cases,
    "decoys": generate_dead_end_cases,
    "rival_routes": generate_converging_path_cases,
    "overlapping_halves": generate_split_word_cases,
    "straight_lines": generate_straight_line_cases,
    "crowded": generate_small_alphabet_cases,
    "same_word_again": generate_stale_state_cases,
}
