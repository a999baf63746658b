"""Graph properties of the folded cube, independent of any search."""

from itertools import combinations

import pytest

from reference import BoardError, cube, staircase
from reference.cube import build_cube_shape

SIZES = range(1, 7)


def translate_to_origin(squares):
    top, left = min(row for row, _ in squares), min(column for _, column in squares)
    return tuple(sorted((row - top, column - left) for row, column in squares))


def generate_orientations(squares):
    oriented = set()
    for _ in range(4):
        squares = [(column, -row) for row, column in squares]
        oriented |= {
            translate_to_origin(squares),
            translate_to_origin([(row, -column) for row, column in squares]),
        }
    return oriented


def generate_hexominoes():
    shapes = {((0, 0),)}
    for _ in range(5):
        shapes = {
            min(generate_orientations([*shape, square]))
            for shape in shapes
            for row, column in shape
            for square in [(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)]
            if square not in shape
        }
    return sorted(shapes)


def scale_squares(squares, n):
    cells = [(row * n + y, column * n + x) for row, column in squares for y in range(n) for x in range(n)]
    return tuple(sorted(cells))


def is_cube_net(squares, n=1):
    try:
        build_cube_shape(scale_squares(squares, n))
    except BoardError:
        return False
    return True


NETS = [shape for shape in generate_hexominoes() if is_cube_net(shape)]


def get_staircase_neighbours(n):
    return build_cube_shape(tuple(staircase(n))).neighbours


def canonicalize_graph(neighbours, first_cell, first_direction):
    """Renumber the graph in breadth-first order from `first_cell`, visiting neighbours clockwise."""
    label_by_cell, queue, graph = {first_cell: 0}, [(first_cell, first_direction)], []
    for cell, rotation in queue:
        adjacent_cells = neighbours[cell][rotation:] + neighbours[cell][:rotation]
        for neighbour in adjacent_cells:
            if neighbour not in label_by_cell:
                label_by_cell[neighbour] = len(label_by_cell)
                queue.append((neighbour, neighbours[neighbour].index(cell)))
        graph.append([label_by_cell[neighbour] for neighbour in adjacent_cells])
    return graph


@pytest.mark.parametrize("n", SIZES)
def test_graph_is_symmetric_and_4_regular(n):
    neighbours = get_staircase_neighbours(n)
    assert len(neighbours) == 6 * n * n
    for cell, adjacent_cells in enumerate(neighbours):
        assert len(set(adjacent_cells) - {cell}) == len(adjacent_cells) == 4
        assert all(cell in neighbours[neighbour] for neighbour in adjacent_cells)


@pytest.mark.parametrize("n", SIZES)
def test_each_corner_has_one_triangle(n):
    neighbours = get_staircase_neighbours(n)
    triangles = {
        frozenset((cell, first, second))
        for cell, adjacent_cells in enumerate(neighbours)
        for first, second in combinations(adjacent_cells, 2)
        if second in neighbours[first]
    }
    assert len(triangles) == 8


@pytest.mark.parametrize("n", SIZES)
def test_straight_walk_returns_after_4n_steps_across_four_faces(n):
    neighbours, positions = get_staircase_neighbours(n), staircase(n)
    for start, adjacent_cells in enumerate(neighbours):
        for first_cell in adjacent_cells:
            walk = [start, first_cell]
            while len(walk) < 4 * n + 2:
                reverse_direction = neighbours[walk[-1]].index(walk[-2])
                walk.append(neighbours[walk[-1]][(reverse_direction + 2) % 4])
            assert walk[-2:] == [start, first_cell]
            assert len(set(walk)) == 4 * n
            assert len({(positions[cell][0] // n, positions[cell][1] // n) for cell in walk}) == 4


@pytest.mark.parametrize("n", SIZES)
def test_neighbour_order_is_up_right_down_left(n):
    cell_by_position = {position: cell for cell, position in enumerate(staircase(n))}
    for (row, column), adjacent_cells in zip(cell_by_position, get_staircase_neighbours(n)):
        adjacent_positions = [(row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)]
        assert [
            cell_by_position.get(position, neighbour) for position, neighbour in zip(adjacent_positions, adjacent_cells)
        ] == list(adjacent_cells)


@pytest.mark.parametrize("n", [1, 2])
def test_11_of_35_hexominoes_fold_in_every_orientation(n):
    fold_results = [
        {is_cube_net(oriented, n) for oriented in generate_orientations(shape)} for shape in generate_hexominoes()
    ]
    assert (fold_results.count({True}), fold_results.count({False}), len(fold_results)) == (11, 24, 35)


@pytest.mark.parametrize("n", [1, 2, 3, 4])
def test_all_11_nets_are_isomorphic(n):
    # The first cell of any net is the top left corner of a face, and all such corners are symmetric.
    expected = canonicalize_graph(get_staircase_neighbours(n), 0, 0)
    assert len(NETS) == 11
    for net in NETS:
        for oriented in generate_orientations(net):
            assert canonicalize_graph(build_cube_shape(scale_squares(oriented, n)).neighbours, 0, 0) == expected


@pytest.mark.parametrize(
    ("net", "reason"),
    [
        ([], "this net has 0"),
        (["ABCDE"], "this net has 5"),
        (["ABCDEF"], "two faces overlap"),
        (["AB.CD", "E...F"], "disconnected"),
        (["ABCDEFGH"] * 3, "six whole 2×2 faces"),
    ],
)
def test_invalid_net_raises_board_error(net, reason):
    with pytest.raises(BoardError, match=reason):
        cube(net)
