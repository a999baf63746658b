"""Build the puzzle for a word game on a board."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from random import Random
from typing import Any

import reference
from reference import can_spell
from verifier.core.cases import Arguments, Batch, Case, CaseBudget, Stage, build_cases
from verifier.core.escaping import format_count
from verifier.core.time_limits import EXTENDED_STRESS_TIMEOUT_SECONDS
from verifier.fuzzing.batch_source import BatchCaseSource
from verifier.puzzles.boards import adjacency_cases, stress_cases, targeted_cases
from verifier.puzzles.boards.explain import explain_word
from verifier.puzzles.boards.forms import build_board_signature
from verifier.puzzles.boards.layouts import CubeGeometry
from verifier.puzzles.boards.rules import BoardCases, BoardRules
from verifier.puzzles.boards.simplify import generate_simpler_inputs, get_board_sort_key
from verifier.puzzles.boards.walks import assign_path_letters, extend_random_walk, generate_simple_path, spell_path
from verifier.puzzles.case_sources import FixedCaseSource
from verifier.puzzles.model import Puzzle, SizeMetric
lazy from verifier.puzzles.boards.strategies import input_groups

LONG_LIST_WORD_COUNT, STRESS_LIST_WORD_COUNT = 300, 1100  # just above 256 and 1,024


def build_board_puzzle(name: str, statement: str, rules: BoardRules, restriction_description: str) -> Puzzle:
    solve_batch = partial(_solve_batch, rules)
    fuzzed_source = BatchCaseSource(lambda: input_groups(rules), solve_batch)
    return Puzzle(
        name,
        statement,
        build_board_signature(rules.geometry.size_arguments),
        _build_board_cases(rules, _generate_examples(rules)),
        case_sources=[FixedCaseSource(partial(_generate_fixed_batches, rules)), fuzzed_source],
        build_long_batches=partial(_build_long_batches, rules),
        oracle=solve_batch,
        size_metric=SizeMetric(
            partial(_measure_input, rules),
            lambda size: f"{format_count(int(size[1]), 'letter')} on {format_count(int(size[0]), 'cell')}",
        ),
        get_sort_key=get_board_sort_key,
        create_reduction_passes=fuzzed_source.create_reduction_passes,
        simplify_cases=partial(_simplify_cases, rules),
        explain_case=lambda arguments: explain_word(
            rules.geometry.build_board(arguments[0]), arguments[1], rules.allows_reuse
        ),
        restriction_description=restriction_description,
        reference_files=list_reference_files(rules),
    )


def list_reference_files(rules: BoardRules) -> list[str]:
    modules = ["board", rules.geometry.reference_module, "frontier_search" if rules.allows_reuse else "backtracking"]
    return [os.path.join(os.path.dirname(reference.__file__), f"{module}.py") for module in modules]


def _solve_batch(rules: BoardRules, inputs: Sequence[Arguments]) -> list[Any]:
    results, previous_rows = [], None
    for rows, word in inputs:
        if rows is not previous_rows:
            previous_rows, board = rows, rules.geometry.build_board(rows)
        results.append(can_spell(board, word, reuse=rules.allows_reuse))
    return results


def _measure_input(rules: BoardRules, arguments: Arguments) -> tuple[int, int]:
    rows, word = arguments
    return rules.geometry.count_cells(rows), len(word)


def _generate_examples(rules: BoardRules) -> Iterator[BoardCases]:
    """Yield equally many true and false cases, simplest first."""
    rng = Random(0)
    length = min(max(2, rules.min_word_length), rules.max_word_length)
    large_layouts = [
        layout
        for layout in rules.layouts
        if rules.get_max_spellable_length(layout) >= length and layout.cell_count >= 6
    ]
    large_layouts.sort(key=lambda layout: len(layout.neighbours[0]) < 2)  # single rows and columns go last
    # X is on none of these boards.
    alphabets = (word + "BFJQVZ" for word in ("CATSHOP", "DOGMILK", "HENSTAR", "RYEWIND"))
    for layout in large_layouts[:2] or rules.layouts[-1:]:
        for extra_length in 0, 1:
            word_length = min(length + extra_length, rules.max_word_length)
            path = extend_random_walk(
                layout, generate_simple_path(layout, word_length, rng), word_length, rules.allows_reuse, rng
            )
            letters = assign_path_letters(layout, [*path, *range(layout.cell_count)], next(alphabets))
            word = spell_path(letters, path)
            yield BoardCases(layout, letters, [word, word[:-1] + "X", word[::-1], word[0] + word[:-1]])


def _generate_fixed_batches(rules: BoardRules, budget: CaseBudget) -> Iterator[Batch]:
    is_process_per_case = budget.is_process_per_case
    yield Batch(
        Stage.SMALLEST,
        _build_board_cases(
            rules, [*targeted_cases.generate_smallest_cases(rules, is_process_per_case), *_generate_examples(rules)]
        ),
    )
    # An answer may fold the whole cube on every call.
    use_covering_paths = is_process_per_case or isinstance(rules.geometry, CubeGeometry)
    for layout in rules.layouts:
        for board_cases in adjacency_cases.generate_adjacency_cases(
            rules, layout, use_covering_paths=use_covering_paths
        ):
            yield Batch(Stage.ADJACENCY, _build_board_cases(rules, [board_cases]))
    if adjacency_cases.is_exhaustive(rules):
        sizes = format_count(len(rules.layouts), rules.geometry.layout_label)
        yield Batch(Stage.ADJACENCY, [], coverage=f"every ordered pair of cells, and every start and end, on {sizes}")
    for group in targeted_cases.build_targeted_cases(rules, is_process_per_case):
        yield Batch(Stage.TARGETED, _build_board_cases(rules, group))
    yield Batch(
        Stage.STRESS,
        _build_board_cases(rules, stress_cases.generate_queue_truncation_cases(rules)),
        stress_timeout_seconds=EXTENDED_STRESS_TIMEOUT_SECONDS,
    )
    yield Batch(Stage.STRESS, _build_board_cases(rules, stress_cases.build_stress_cases(rules, is_process_per_case)))


def _build_long_batches(rules: BoardRules) -> list[Batch]:
    long_cases, longest_cases = (
        _build_board_cases(rules, [stress_cases.build_long_word_list_cases(rules, count)])
        for count in (LONG_LIST_WORD_COUNT, STRESS_LIST_WORD_COUNT)
    )
    return [
        Batch(Stage.TARGETED, long_cases),
        Batch(Stage.STRESS, longest_cases, stress_timeout_seconds=EXTENDED_STRESS_TIMEOUT_SECONDS),
    ]


def _build_board_cases(rules: BoardRules, boards: Iterable[BoardCases]) -> list[Case]:
    inputs = [
        (rows, word)
        for board_cases in boards
        for rows, word in board_cases.list_inputs()
        if len(word) in rules.word_lengths
    ]
    return build_cases(partial(_solve_batch, rules), inputs)


def _simplify_cases(rules: BoardRules, cases: list[Case]) -> Iterator[list[Case]]:
    for inputs in generate_simpler_inputs(rules, [case.arguments for case in cases]):
        yield build_cases(partial(_solve_batch, rules), inputs)
