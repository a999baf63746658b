"""Properties of the generated cases of the board puzzles."""

from collections import defaultdict
from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reference import Board, can_spell
from verifier.core.cases import CaseBudget, Stage
from verifier.puzzles.boards import adjacency_cases, stress_cases, targeted_cases
from verifier.puzzles.boards.rules import (
    MAX_FUZZED_PATH_COUNT,
    MAX_PATH_COUNT,
    PartialPathCounter,
    build_board_rules,
    extract_letters,
)
from verifier.puzzles.boards.strategies import input_groups
from verifier.puzzles.games import GAMES
from verifier.puzzles.model import PuzzleOptions
from verifier.puzzles.registry import find_puzzle

PUZZLE_NAMES = ["boggle", "hunt", "ant"]
deterministic_settings = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def list_prefix_walks(layout, letters, word):
    """Return the walks that spell each prefix of `word`, grouped by length."""
    walks_by_length = [[(cell,) for cell, letter in enumerate(letters) if letter == word[0]]]
    for letter in word[1:]:
        walks_by_length.append(
            [
                (*walk, cell)
                for walk in walks_by_length[-1]
                for cell in layout.neighbours[walk[-1]]
                if letters[cell] == letter
            ]
        )
    return walks_by_length


@pytest.mark.parametrize("lengths", [None, "2-5", "3-16"])
@pytest.mark.parametrize("use_covering_paths", [False, True])
@pytest.mark.parametrize("name", PUZZLE_NAMES)
def test_adjacency_cases_cover_every_cell_pair(name, use_covering_paths, lengths):
    rules = build_board_rules(GAMES[name], None, lengths)
    for layout in rules.layouts:
        if layout.cell_count < 4 and lengths:
            continue
        accepted_edges, rejected_edges, start_cells, end_cells = set(), set(), set(), set()
        for _, letters, words in adjacency_cases.generate_adjacency_cases(
            rules, layout, use_covering_paths=use_covering_paths
        ):
            for word in (word for word in words if len(word) in rules.word_lengths):
                *_, prefix_walks, complete_walks = [[], *list_prefix_walks(layout, letters, word)]
                if len(complete_walks) == 1:
                    accepted_edges |= set(pairwise(complete_walks[0]))
                    start_cells.add(complete_walks[0][0])
                    end_cells.add(complete_walks[0][-1])
                elif not complete_walks:
                    last_letter_cells = [cell for cell, letter in enumerate(letters) if letter == word[-1]]
                    rejected_edges |= set(product([prefix_walk[-1] for prefix_walk in prefix_walks], last_letter_cells))
        cells = set(range(layout.cell_count))
        edges = {(cell, neighbour) for cell in cells for neighbour in layout.neighbours[cell]}
        assert accepted_edges == edges
        assert rejected_edges == set(product(cells, cells)) - edges
        assert start_cells == end_cells == cells


@pytest.mark.parametrize("is_process_per_case", [False, True])
@pytest.mark.parametrize("name", PUZZLE_NAMES)
def test_fixed_cases_respect_path_limit_and_cover_every_length_and_letter(name, is_process_per_case):
    rules = build_board_rules(GAMES[name])
    batches = find_puzzle(name).case_sources[0].generate_batches(CaseBudget(0, 0, is_process_per_case))
    cases = [case for batch in batches if batch.stage is not Stage.STRESS for case in batch.cases]
    lengths, letters = defaultdict(set), defaultdict(set)
    for (rows, word), expected, _ in cases:
        assert PartialPathCounter(rules.find_layout(rows), extract_letters(rows), word).is_within_limit(
            word, MAX_PATH_COUNT
        )
        lengths[expected].add(len(word))
        letters[expected].add(word[-1])
    assert lengths[True] == lengths[False] == set(rules.word_lengths)
    assert len(letters[True]) == len(letters[False]) == 26


@pytest.mark.parametrize("is_reduced", [False, True])
def test_boggle_cases_cover_every_cell_reuse_distance(is_reduced):
    """For each distance, some case fails an answer that permits cell reuse at only that distance."""
    distances = set()
    for group in targeted_cases.build_targeted_cases(build_board_rules(GAMES["boggle"]), is_reduced):
        for layout, letters, words in group:
            for word in words:
                if not can_spell(Board(letters, layout.get_shape()), word, reuse=False):
                    for path in list_prefix_walks(layout, letters, word)[-1]:
                        reuse_distances = {index - path.index(cell) for index, cell in enumerate(path)} - {0}
                        distances |= reuse_distances if len(reuse_distances) == 1 and len(path) == len(word) else set()
    assert distances >= set(range(2, 36))


def test_fuzzed_boards_cover_sizes_and_differ_by_seed():
    def generate_boards(seed):
        batches = (
            find_puzzle("boggle").case_sources[1].generate_batches(CaseBudget(seed, 8000, is_process_per_case=False))
        )
        return {tuple(case.arguments[0]) for batch in batches for case in batch.cases}

    layouts, boards = build_board_rules(GAMES["boggle"]).layouts, generate_boards(0)
    mean_cell_count = sum(layout.cell_count for layout in layouts) / len(layouts)
    assert sum(len(extract_letters(rows)) for rows in boards) / len(boards) > 0.85 * mean_cell_count
    assert len(boards & generate_boards(1)) < len(boards) / 10


@pytest.mark.parametrize("name", PUZZLE_NAMES)
def test_queue_truncation_cases_have_valid_path_after_index_10000(name):
    rules = build_board_rules(GAMES[name])
    for corner, (layout, letters, (word, _)) in zip(
        [-1, 0], stress_cases.generate_queue_truncation_cases(rules), strict=True
    ):
        *_, prefix_walks, complete_walks = list_prefix_walks(layout, letters, word)
        prefix_walks = [
            prefix_walk
            for prefix_walk in prefix_walks
            if rules.allows_reuse or len(set(prefix_walk)) == len(prefix_walk)
        ]
        valid_prefixes = {path[:-1] for path in complete_walks}
        assert (
            next(
                index
                for index, prefix_walk in enumerate(prefix_walks[:: -1 if corner == 0 else 1])
                if prefix_walk in valid_prefixes
            )
            > 10_000
        )


@deterministic_settings
@given(st.sampled_from(PUZZLE_NAMES), st.data())
def test_fuzzed_cases_respect_partial_path_limit(name, data):
    rules = build_board_rules(GAMES[name])
    for rows, word in data.draw(input_groups(rules)):
        layout = rules.find_layout(rows)
        assert len(word) in rules.word_lengths
        for spelling in word, word[::-1]:
            path_count = sum(map(len, list_prefix_walks(layout, extract_letters(rows), spelling)))
            assert path_count <= MAX_FUZZED_PATH_COUNT + layout.cell_count


@settings(deterministic_settings, max_examples=40)
@given(
    st.sampled_from(PUZZLE_NAMES),
    st.sampled_from(["1", "2", "4", "2-3", "6"]),
    st.integers(1, 30),
    st.integers(0, 5),
)
def test_cases_respect_size_and_word_length_options(name, size, min_length, length_range):
    max_length = min(30, min_length + length_range)
    if min_length > {"boggle": int(size[-1]) ** 2, "hunt": 1 if size == "1" else 30, "ant": 30}[name]:
        return
    puzzle = find_puzzle(name, PuzzleOptions(size, f"{min_length}-{max_length}"))
    rules = build_board_rules(GAMES[name], size, f"{min_length}-{max_length}")
    batches = [
        batch
        for source in puzzle.case_sources
        for batch in source.generate_batches(CaseBudget(1, 50, is_process_per_case=True))
    ]
    cases = [case.arguments for batch in batches for case in batch.cases]
    assert all(rules.find_layout(rows) and min_length <= len(word) <= max_length for rows, word in cases)
    assert {case.expected for case in puzzle.examples} == {True, False}
