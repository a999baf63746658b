"""Board layouts (one size of grid or cube) and geometries (all the sizes of one kind of board)."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product

from reference import Board, Shape, cube, grid, staircase
from reference.cube import build_cube_shape
from reference.grid import build_grid_shape
from verifier.core.errors import UsageError

BoardRows = list[str]
SIDE_LENGTH_RANGE = range(1, 7)


def parse_range(text: str, allowed: range, option: str) -> range:
    """Parse `text` as N or LOW-HIGH, inclusive and within `allowed`. `option` names it in errors."""
    match = re.fullmatch(r"\s*(\d{1,9})\s*(?:(?:-|–|\.\.)\s*(\d{1,9})\s*)?", text)
    if not match:
        raise UsageError(f"{option} must be a number or a range such as 2-5, not {text!r}")
    low, high = int(match[1]), int(match[2] or match[1])
    if not allowed[0] <= low <= high <= allowed[-1]:
        raise UsageError(f"{option} {text} is not an ascending range within {allowed[0]}-{allowed[-1]}")
    return range(low, high + 1)


def _parse_side_ranges(size: str | None) -> list[range]:
    if size is None:
        return [SIDE_LENGTH_RANGE]
    return [parse_range(side, SIDE_LENGTH_RANGE, "--size") for side in re.split("[xX×]", size)]


class BoardLayout(ABC):
    """The graph of one board size, without letters. Cells are numbered in row-major order."""

    cell_count: int

    @cached_property
    def neighbours(self) -> Sequence[tuple[int, ...]]:
        return self.get_shape().neighbours

    def list_second_neighbours(self, cell: int) -> list[int]:
        """Return the end of every two-step walk from `cell`, with duplicates."""
        return [end for neighbour in self.neighbours[cell] for end in self.neighbours[neighbour]]

    @abstractmethod
    def get_shape(self) -> Shape: ...

    @abstractmethod
    def build_rows(self, letters: str) -> BoardRows: ...

    @abstractmethod
    def get_next_cell_in_line(self, previous: int, cell: int) -> int | None:
        """Return the cell that continues the straight line from `previous` through `cell`, or None."""

    @abstractmethod
    def list_wraparound_cells(self, cell: int) -> list[int]:
        """Return the cells that index arithmetic without bounds checks would reach from `cell`."""

    @abstractmethod
    def list_regions(self) -> list[set[int]]:
        """Return sets of cells that span the board: the corners of a grid, or the faces of a cube."""


class GridLayout(BoardLayout):
    def __init__(self, height: int, width: int, diagonals: bool) -> None:
        self.height, self.width, self.allows_diagonals = height, width, diagonals
        self.cell_count = height * width

    def get_shape(self) -> Shape:
        return build_grid_shape(self.height, self.width, self.allows_diagonals)

    def build_rows(self, letters: str) -> BoardRows:
        return [letters[start : start + self.width] for start in range(0, self.cell_count, self.width)]

    def get_next_cell_in_line(self, previous: int, cell: int) -> int | None:
        return 2 * cell - previous if 2 * cell - previous in self.neighbours[cell] else None

    def list_wraparound_cells(self, cell: int) -> list[int]:
        width = self.width
        offsets = 1, width - 1, width, width + 1
        return [(cell + sign * offset) % self.cell_count for offset in offsets for sign in (1, -1)]

    def list_regions(self) -> list[set[int]]:
        return [{0}, {self.width - 1}, {self.cell_count - self.width}, {self.cell_count - 1}]


class CubeLayout(BoardLayout):
    def __init__(self, n: int) -> None:
        self.side_length = n
        self.cell_count = 6 * n * n

    def get_shape(self) -> Shape:
        return build_cube_shape(tuple(staircase(self.side_length)))

    def build_rows(self, letters: str) -> BoardRows:
        n = self.side_length
        return [
            ("." * (row // n + 1) * n + letters[2 * n * row : 2 * n * (row + 1)]).ljust(6 * n - 1, ".")
            for row in range(3 * n)
        ]

    def get_next_cell_in_line(self, previous: int, cell: int) -> int | None:
        neighbours = self.neighbours[cell]
        return neighbours[(neighbours.index(previous) + 2) % 4] if previous in neighbours else None

    def list_wraparound_cells(self, cell: int) -> list[int]:
        n = self.side_length
        return [(cell + sign * offset) % self.cell_count for offset in (1, n, 2 * n - 1, 2 * n) for sign in (1, -1)]

    def list_regions(self) -> list[set[int]]:
        faces: dict[tuple[int, int], set[int]] = {}
        for cell, (row, column) in enumerate(staircase(self.side_length)):
            faces.setdefault((row // self.side_length, column // self.side_length), set()).add(cell)
        return list(faces.values())


class GridGeometry:
    layout_label = "board shape"
    size_arguments = (("width",), ("width", "height"), ("height", "width"))
    reference_module = "grid"

    def __init__(self, diagonals: bool) -> None:
        self.allows_diagonals = diagonals

    def list_layouts(self, size: str | None) -> list[BoardLayout]:
        side_ranges = _parse_side_ranges(size)
        if len(side_ranges) > 2:
            raise UsageError(f"--size must be ROWSxCOLUMNS or one range for both, not {size!r}")
        return [
            GridLayout(height, width, self.allows_diagonals)
            for height, width in product(side_ranges[0], side_ranges[-1])
        ]

    def build_board(self, rows: BoardRows) -> Board:
        return grid(rows, diagonals=self.allows_diagonals)

    def count_cells(self, rows: BoardRows) -> int:
        return len(rows) * len(rows[0])

    def generate_cropped_boards(self, rows: BoardRows) -> Iterator[BoardRows]:
        """Yield each board that results from removing one row or one column."""
        for y in range(len(rows)) if len(rows) > 1 else ():
            yield rows[:y] + rows[y + 1 :]
        for x in range(len(rows[0])) if len(rows[0]) > 1 else ():
            yield [row[:x] + row[x + 1 :] for row in rows]


class CubeGeometry:
    layout_label = "cube size"
    size_arguments = (("width",), ("n",))
    reference_module = "cube"

    def list_layouts(self, size: str | None) -> list[BoardLayout]:
        side_ranges = _parse_side_ranges(size)
        if len(side_ranges) > 3 or len(set(side_ranges)) > 1:
            raise UsageError(f"--size must be a cube's side length, such as 4 or 2-5, not {size!r}")
        return [CubeLayout(n) for n in side_ranges[0]]

    def build_board(self, rows: BoardRows) -> Board:
        return cube(rows)

    def count_cells(self, rows: BoardRows) -> int:
        return 6 * (len(rows) // 3) ** 2

    def generate_cropped_boards(self, rows: BoardRows) -> Iterator[BoardRows]:
        """Yield each cube that results from removing the same row and column from every face."""
        n = len(rows) // 3
        for removed_row, removed_column in product(range(n), repeat=2) if n > 1 else ():
            letters = (rows[y][x] for y, x in staircase(n) if y % n != removed_row and x % n != removed_column)
            yield CubeLayout(n - 1).build_rows("".join(letters))
