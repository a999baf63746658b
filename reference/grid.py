"""Flat, rectangular boards."""

from collections.abc import Sequence
from functools import lru_cache

from reference.board import Board, BoardError, Shape

ORTHOGONAL_OFFSETS = [(-1, 0), (0, 1), (1, 0), (0, -1)]
DIAGONAL_OFFSETS = [(-1, -1), (-1, 1), (1, 1), (1, -1)]


def grid(rows: Sequence[Sequence[str]], *, diagonals: bool) -> Board:
    """Build a board from `rows`, each a string of letters or a list of tiles."""
    if not rows or not rows[0]:
        raise BoardError("the board is empty")
    width = len(rows[0])
    for row_number, row in enumerate(rows, start=1):
        if len(row) != width:
            raise BoardError(f"row {row_number} has {len(row)} cells, but row 1 has {width}")
    return Board([tile for row in rows for tile in row], build_grid_shape(len(rows), width, diagonals))


@lru_cache(maxsize=128)
def build_grid_shape(height: int, width: int, diagonals: bool) -> Shape:
    offsets = ORTHOGONAL_OFFSETS + DIAGONAL_OFFSETS if diagonals else ORTHOGONAL_OFFSETS
    positions = [(row, column) for row in range(height) for column in range(width)]
    cell_by_position = {position: cell for cell, position in enumerate(positions)}
    neighbours = []
    for row, column in positions:
        cells = [cell_by_position.get((row + down, column + right)) for down, right in offsets]
        neighbours.append(tuple(cell for cell in cells if cell is not None))
    return Shape(positions, neighbours)
