from itertools import product

import pytest

from reference import BoardError, grid


@pytest.mark.parametrize(("diagonals", "squared_distances"), [(False, {1}), (True, {1, 2})])
def test_neighbours_match_euclidean_distance(diagonals, squared_distances):
    for height, width in product(range(1, 6), repeat=2):
        shape = grid(["A" * width] * height, diagonals=diagonals).shape
        for (row, column), neighbours in zip(shape.positions, shape.neighbours):
            assert sorted(neighbours) == [
                cell
                for cell, (y, x) in enumerate(shape.positions)
                if (y - row) ** 2 + (x - column) ** 2 in squared_distances
            ]


@pytest.mark.parametrize(("rows", "reason"), [([], "empty"), ([""], "empty"), (["AB", "C"], "row 2 has 1")])
def test_invalid_rows_raise_board_error(rows, reason):
    with pytest.raises(BoardError, match=reason):
        grid(rows, diagonals=True)
