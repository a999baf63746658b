"""The board model: a graph with one tile per cell."""

from collections.abc import Sequence

Cell = int
Position = tuple[int, int]
Path = list[Cell]
Tiles = Sequence[str]


class BoardError(ValueError):
    """Raised when the input rows do not form a valid board."""


class Shape:
    """A graph without tiles, so that many boards can share it. Both lists are indexed by cell."""

    def __init__(self, positions: Sequence[Position], neighbours: Sequence[tuple[Cell, ...]]) -> None:
        self.positions = positions
        self.neighbours = neighbours


class Board:
    """A shape with one tile per cell. `cells_with` maps each tile to the cells that contain it."""

    def __init__(self, tiles: Sequence[str], shape: Shape) -> None:
        self.tiles = tiles
        self.shape = shape
        self.cells_with: dict[str, list[Cell]] = {}
        for cell, tile in enumerate(tiles):
            self.cells_with.setdefault(tile, []).append(cell)

    def positions(self, path: Path) -> list[Position]:
        return [self.shape.positions[cell] for cell in path]

    def get_next_cells(self, path: Path) -> Sequence[Cell]:
        """Return the neighbours of the last cell of `path`, or every cell if `path` is empty."""
        return self.shape.neighbours[path[-1]] if path else range(len(self.tiles))
