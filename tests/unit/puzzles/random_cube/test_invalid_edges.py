"""Probe words that detect an invalid edge between two cells."""

from random import Random

import pytest

from reference import Board, Shape, can_spell
from verifier.puzzles.boards.layouts import CubeLayout
from verifier.puzzles.boards.rules import ALPHABET
from verifier.puzzles.random_cube.invalid_edges import build_edge_probes, list_invalid_edges
from verifier.puzzles.random_cube.transcript import (
    fold_net,
)


@pytest.mark.parametrize(("n", "letters"), [(1, ALPHABET), (1, "ABC"), (2, ALPHABET), (2, "ABCDEF")])
def test_invalid_edge_is_detected_by_a_probe_or_listed_as_undetectable(n, letters):
    layout = CubeLayout(n)
    board = fold_net(layout.build_rows("".join(Random(0).choices(letters, k=layout.cell_count))))
    words, undetectable_edges = build_edge_probes(board, list_invalid_edges(board), range(1, 31))
    assert words and not any(can_spell(board, word, reuse=True) for word in words)
    for start, end in list_invalid_edges(board):
        adjacency = list(board.shape.neighbours)
        adjacency[start] += (end,)
        faulty_board = Board(board.tiles, Shape(board.shape.positions, adjacency))
        assert (start, end) in undetectable_edges or any(can_spell(faulty_board, word, reuse=True) for word in words)
