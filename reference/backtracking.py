"""Find one word without reuse: extend a path, and backtrack at a dead end."""

from reference.board import Board, Path, Tiles


def find_simple_path(board: Board, tiles: Tiles) -> Path | None:
    """Return a path that spells `tiles` and visits no cell twice, or None."""
    return extend_path(board, tiles, [])


def extend_path(board: Board, tiles: Tiles, path: Path) -> Path | None:
    """Extend `path`, which spells a prefix of `tiles`, to spell all of them. Return None on failure."""
    if len(path) == len(tiles):
        return path
    for cell in board.get_next_cells(path):
        if board.tiles[cell] == tiles[len(path)] and cell not in path:
            full_path = extend_path(board, tiles, [*path, cell])
            if full_path:
                return full_path
    return None
