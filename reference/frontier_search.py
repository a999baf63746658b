"""Find one word with reuse, in O(cells × letters) time.

The cells that can follow a path depend only on its last cell. So it is enough
to track the frontier: the set of cells on which the current prefix can end.
"""

from reference.board import Board, Cell, Path, Tiles

Frontier = frozenset[Cell]


def find_walk(board: Board, tiles: Tiles) -> Path | None:
    """Return a path that spells `tiles` and may reuse cells, or None."""
    frontiers = compute_frontiers(board, tiles)
    return reconstruct_path(board, frontiers) if frontiers[-1] else None


def compute_frontiers(board: Board, tiles: Tiles) -> list[Frontier]:
    """Return the frontier of each non-empty prefix of `tiles`."""
    frontiers = [frozenset(board.cells_with.get(tiles[0], []))]
    for tile in tiles[1:]:
        frontiers.append(advance_frontier(board, frontiers[-1], tile))
    return frontiers


def advance_frontier(board: Board, frontier: Frontier, tile: str) -> Frontier:
    """Return the cells that contain `tile` and are adjacent to a cell of `frontier`."""
    neighbours, tiles = board.shape.neighbours, board.tiles
    return frozenset(
        [neighbour for cell in frontier for neighbour in neighbours[cell] if tiles[neighbour] == tile]
    )


def reconstruct_path(board: Board, frontiers: list[Frontier]) -> Path:
    """Return a path with one cell from each of `frontiers`, built backwards so that no choice fails."""
    path = [min(frontiers[-1])]
    for frontier in reversed(frontiers[:-1]):
        path.append(min(frontier.intersection(board.shape.neighbours[path[-1]])))
    return path[::-1]
