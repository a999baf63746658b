"""Fold a flat net into a cube, in three dimensions.

The cube is centred on the origin and a cell is two units wide, so that
the centre of every cell has integer coordinates.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import isqrt
from typing import NamedTuple

from reference.board import Board, BoardError, Cell, Position, Shape

Vector = tuple[int, int, int]


def negate_vector(vector: Vector) -> Vector:
    x, y, z = vector
    return -x, -y, -z


def translate_point(point: Vector, direction: Vector, distance: int) -> Vector:
    (x, y, z), (dx, dy, dz) = point, direction
    return x + dx * distance, y + dy * distance, z + dz * distance


class Face(NamedTuple):
    """The 3D orientation of a folded face: the net's two axes, and the outward normal."""

    right: Vector
    down: Vector
    outward: Vector

    def fold_adjacent_faces(self) -> dict[Position, Face]:
        """Map each (row, column) offset to that adjacent face, rotated 90° about the shared edge."""
        right, down, outward = self
        return {
            (0, 1): Face(negate_vector(outward), down, right),
            (0, -1): Face(outward, down, negate_vector(right)),
            (1, 0): Face(right, negate_vector(outward), down),
            (-1, 0): Face(right, outward, negate_vector(down)),
        }


def cube(net: Sequence[str]) -> Board:
    """Fold `net` into a board. Any character other than a letter is padding."""
    letters = {
        (row, column): letter
        for row, line in enumerate(net)
        for column, letter in enumerate(line)
        if letter.isalpha()
    }
    return Board(list(letters.values()), build_cube_shape(tuple(letters)))


def staircase(n: int) -> list[Position]:
    """Return the cell positions of the staircase net of an n×n×n cube."""
    return [
        (row, column)
        for row in range(3 * n)
        for column in range(6 * n - 1)
        if column // n - row // n in (1, 2)
    ]


@lru_cache(maxsize=16)
def build_cube_shape(positions: tuple[Position, ...]) -> Shape:
    """Fold the net at `positions`. Each cell's neighbours are ordered up, right, down, left."""
    n = compute_side_length(len(positions))
    corners = find_face_corners(positions, n)
    faces = fold_faces(set(corners), n)

    centres = []
    for (row, column), (top, left) in zip(positions, corners):
        face = faces[top, left]
        centre = translate_point((0, 0, 0), face.outward, n)
        centre = translate_point(centre, face.down, 2 * (row - top) + 1 - n)
        centres.append(translate_point(centre, face.right, 2 * (column - left) + 1 - n))
    cell_by_centre = {centre: cell for cell, centre in enumerate(centres)}

    def find_neighbour(centre: Vector, direction: Vector, face: Face) -> Cell:
        target = translate_point(centre, direction, 2)
        if target in cell_by_centre:
            return cell_by_centre[target]
        # Cross the edge: move half a cell to reach it, then half a cell along the adjacent face.
        return cell_by_centre[translate_point(translate_point(centre, direction, 1), face.outward, -1)]

    neighbours = []
    for centre, corner in zip(centres, corners):
        face = faces[corner]
        directions = negate_vector(face.down), face.right, face.down, negate_vector(face.right)
        neighbours.append(tuple(find_neighbour(centre, direction, face) for direction in directions))
    return Shape(positions, neighbours)


def compute_side_length(cell_count: int) -> int:
    n = isqrt(cell_count // 6)
    if n == 0 or cell_count != 6 * n * n:
        raise BoardError(f"a cube has 6×n×n letters (6, 24, 54, 96, ...), but this net has {cell_count}")
    return n


def find_face_corners(positions: Sequence[Position], n: int) -> list[Position]:
    """Return, for each of `positions`, the top left corner of the n×n square that contains it."""
    top = min(row for row, _ in positions)
    left = min(column for _, column in positions)
    return [(row - (row - top) % n, column - (column - left) % n) for row, column in positions]


def fold_faces(squares: set[Position], n: int) -> dict[Position, Face]:
    """Map each of `squares`, given by its top left corner, to its orientation. The first stays fixed."""
    if len(squares) != 6:
        raise BoardError(f"the letters span {len(squares)} squares, not six whole {n}×{n} faces")
    root_square = min(squares)
    faces = {root_square: Face(right=(1, 0, 0), down=(0, 1, 0), outward=(0, 0, 1))}
    unvisited = [root_square]
    while unvisited:
        row, column = unvisited.pop()
        for (down, right), face in faces[row, column].fold_adjacent_faces().items():
            square = row + down * n, column + right * n
            if square in squares and square not in faces:
                faces[square] = face
                unvisited.append(square)
    if len(faces) != 6:
        raise BoardError(f"the net is disconnected: all 6 faces must join edge to edge, not {len(faces)}")
    if len({face.outward for face in faces.values()}) != 6:
        raise BoardError("the net does not fold into a cube: two faces overlap")
    return faces
