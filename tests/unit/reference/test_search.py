"""Compare the plain searches with brute force, and the optimized searches with the plain ones."""

from itertools import pairwise, product
from random import Random

import pytest

from reference import Board, Observer, Trie, can_spell, cube, find_path, find_words, grid, staircase
from reference.all_words import build_trie, search_trie
from reference.backtracking import find_simple_path
from reference.cube import build_cube_shape
from reference.frontier_search import find_walk
from reference.optimized import all_words, backtracking, frontier_search
from reference.search import generate_tilings

PUBLISHED_CUBE = [
    "....KCAAXRHT...........",
    "....ALRZXRKL...........",
    "....NDDLCMCT...........",
    "....ETQZHXQF...........",
    "........FYYUSRZX.......",
    "........CFNPAUVX.......",
    "........ZTJVHZVQ.......",
    "........AUWKGVMC.......",
    "............XWKSDWVZ...",
    "............DPLUVTZF...",
    "............DMFJINRJ...",
    "............ZRXJIAFT...",
]
MAX_WORD_LENGTH = 5
SHORT_WORDS = ["".join(word) for length in range(MAX_WORD_LENGTH + 1) for word in product("AQU", repeat=length)]


class StepLimit(Observer):
    """Fails a search after `max_steps` steps, which unlike a timeout is deterministic."""

    def __init__(self, max_steps):
        self.remaining_steps = max_steps

    def stepped(self, *_):
        self.remaining_steps -= 1
        assert self.remaining_steps >= 0

    entered = stepped


def find_words_by_brute_force(board, reuse):
    paths, words = [[cell] for cell in range(len(board.tiles))], set()
    for _ in range(MAX_WORD_LENGTH):
        words |= {"".join(board.tiles[cell] for cell in path) for path in paths}
        paths = [[*path, neighbour] for path in paths for neighbour in board.shape.neighbours[path[-1]]]
        paths = [path for path in paths if reuse or len(set(path)) == len(path)]
    return words


def assert_spells(board, path, word, reuse):
    assert "".join(board.tiles[cell] for cell in path) == word
    assert all(after in board.shape.neighbours[before] for before, after in pairwise(path))
    assert reuse or len(set(path)) == len(path)


def generate_small_board(random):
    tiles = random.choice([["A", "Q", "U"], ["A", "A", "U"], ["A", "QU", "U"], ["A", "Q", "U", "QU"]])
    if random.random() < 0.25:
        n = random.randint(1, 2)
        return Board(random.choices(tiles, k=6 * n * n), build_cube_shape(tuple(staircase(n))))
    width = random.randint(1, 3)
    rows = [random.choices(tiles, k=width) for _ in range(random.randint(1, 3))]
    return grid(rows, diagonals=random.random() < 0.5)


@pytest.fixture(params=["default", "lowered"])
def thresholds(request, monkeypatch):
    """Optionally lower the thresholds, so that small boards reach the worst-case code paths."""
    if request.param == "lowered":
        monkeypatch.setattr(backtracking, "INITIAL_CONFIG", backtracking.BacktrackingConfig(max_backtrack_count=0.5))
        monkeypatch.setattr(frontier_search, "MAX_UNCACHED_FRONTIER_SIZE", 0)
        monkeypatch.setattr(all_words, "MAX_STEPS_PER_START_CELL", 3)


def find_plain_path(board, word, reuse):
    search = find_walk if reuse else find_simple_path
    return next(filter(None, (search(board, tiles) for tiles in generate_tilings(board, word))), None)


def assert_finds(board, paths, expected, reuse):
    found_paths = {word: path for word, path in paths.items() if path is not None}
    assert found_paths.keys() == expected
    for word, path in found_paths.items():
        assert_spells(board, path, word, reuse)


@pytest.mark.parametrize("reuse", [False, True])
def test_plain_searches_match_brute_force(reuse):
    trie = build_trie(SHORT_WORDS)
    for seed in range(60):
        board = generate_small_board(Random(seed))
        expected = find_words_by_brute_force(board, reuse).intersection(SHORT_WORDS)
        assert_finds(board, {word: find_plain_path(board, word, reuse) for word in SHORT_WORDS}, expected, reuse)
        assert_finds(board, search_trie(board, trie, reuse=reuse), expected, reuse)


def assert_optimized_matches_plain(board, words, reuse):
    expected = {word for word in words if find_plain_path(board, word, reuse)}
    assert {word for word in words if can_spell(board, word, reuse=reuse)} == expected
    assert_finds(board, {word: find_path(board, word, reuse=reuse) for word in words}, expected, reuse)
    assert_finds(board, find_words(board, words, reuse=reuse), expected, reuse)


@pytest.mark.parametrize("reuse", [False, True])
def test_optimized_searches_match_plain_on_short_words(reuse, thresholds):
    for seed in range(60):
        random = Random(seed)
        board = generate_small_board(random)
        assert_optimized_matches_plain(board, SHORT_WORDS, reuse)
        unsorted_with_repeats = random.choices(SHORT_WORDS, k=150)
        expected = search_trie(board, build_trie(unsorted_with_repeats), reuse=reuse).keys()
        assert_finds(board, find_words(board, unsorted_with_repeats, reuse=reuse), expected, reuse)


@pytest.mark.parametrize("reuse", [False, True])
def test_optimized_searches_match_plain_on_long_words(reuse, thresholds):
    for seed in range(60):
        random = Random(seed)
        board = grid([random.choices("AABC", k=4) for _ in range(3)], diagonals=seed % 2 == 0)
        # Words sampled from the board's tiles always pass the tile count check.
        words = ["".join(random.sample(board.tiles, random.randint(6, 12))) for _ in range(20)]
        assert_optimized_matches_plain(board, words, reuse)


@pytest.mark.parametrize(
    ("board", "reuse", "present_words", "absent_words"),
    [
        (cube(PUBLISHED_CUBE), True, "ANT CAN", "PPCG CODE GOLF CUBE WORD WALK SPELL"),
        (
            grid(["AJNES", "TNFTR", "LSAIL", "UDNEX", "EQGMM"], diagonals=True),
            False,
            "DAFTER FATE DATING STANDS LIFTS",
            "SADDEN SULTANS EXIST SUEDE QUEST",
        ),
        (grid(["ABCD"] * 4, diagonals=False), True, "BA BAA", "ACDC"),
    ],
)
def test_published_examples(board, reuse, present_words, absent_words):
    words = f"{present_words} {absent_words}".split()
    assert [word for word in words if can_spell(board, word, reuse=reuse)] == present_words.split()
    assert find_words(board, words, reuse=reuse).keys() == set(present_words.split())


def test_published_cube_paths():
    board = cube(PUBLISHED_CUBE)
    assert board.positions(find_path(board, "ANT", reuse=True)) == [(11, 17), (10, 17), (9, 17)]
    assert board.positions(find_path(board, "CAN", reuse=True))[:2] == [(0, 5), (11, 17)]


@pytest.mark.parametrize(
    ("rows", "word", "is_present"),
    [
        (["AAAAAA"] * 6, "A" * 35 + "B", False),
        (["AAAAAA"] * 6, "A" * 37, False),
        (["AAAAAA"] * 6, "A" * 36, True),
        (["BAAAAA", *["AAAAAA"] * 5], "A" * 35 + "B", True),
        (["BAAAAA", *["AAAAAA"] * 5], "A" * 17 + "B" + "A" * 18, True),
        (["BAAAAA", *["AAAAAA"] * 4, "AAAAAB"], "A" * 16 + "BB" + "A" * 16, False),
        (["BAAAAA", *["AAAAAA"] * 4, "AAAAAB"], "B" + "A" * 34 + "B", True),
        (["AAABAA"] * 6, "A" * 19, False),
        (["A" * 30] * 30, "A" * 900, True),
    ],
)
def test_repeated_letter_boards_stay_within_step_limit(rows, word, is_present):
    path = find_path(grid(rows, diagonals=True), word, reuse=False, observer=StepLimit(20_000))
    assert (path is not None) == is_present


def test_long_words_are_found_on_two_letter_boards():
    for seed in range(40):
        random = Random(seed)
        board = grid([random.choices("AB", k=6) for _ in range(6)], diagonals=True)
        path = [random.randrange(36)]
        while free_cells := [neighbour for neighbour in board.shape.neighbours[path[-1]] if neighbour not in path]:
            path.append(random.choice(free_cells))
        word = "".join(board.tiles[cell] for cell in path)
        assert_spells(board, find_path(board, word, reuse=False, observer=StepLimit(100_000)), word, False)


def test_word_list_on_uniform_board_stays_within_step_limit():
    words = ["A" * length + end for length in range(1, 40) for end in ("", "B")]
    found_paths = find_words(grid(["AAAAAA"] * 6, diagonals=True), words, reuse=False, observer=StepLimit(100_000))
    assert found_paths.keys() == {"A" * length for length in range(1, 37)}


def test_equal_frontiers_are_interned():
    frontiers = frontier_search.compute_frontiers(grid(["A" * 30] * 30, diagonals=False), "A" * 5000)
    assert (len(frontiers), len(set(map(id, frontiers)))) == (5000, 1)


def test_trie_expands_only_visited_nodes():
    trie = Trie(["DOG", "CAT", "COW", "CATS"])
    assert find_words(grid(["CA", "TS"], diagonals=True), trie, reuse=False).keys() == {"CAT", "CATS"}
    assert trie.root.children["D"].children is None
    assert trie.root.children["C"].children["O"].children is None
    assert find_words(grid(["DOG"], diagonals=True), trie, reuse=False) == {"DOG": [0, 1, 2]}
