"""Backtracking, optimized for boards of repeated letters.

Plain backtracking enumerates every path of A before it rejects AAA…AB, which is infeasible on a 6×6
board. It also recurses once per letter, and Python's recursion limit is about 1,000. The problem is
as hard as finding a Hamiltonian path, so no search is always fast. This one has four optimizations:

1. Compare the tile counts of the word and the board first.
2. Visit only cells from which the word could be completed with reuse.
3. At a backtrack limit, restart from the other end of the word with twice the limit.
4. After a restart, try cells with few free neighbours first, and prune if a tile is unreachable.
"""

from collections import Counter
from typing import NamedTuple

from reference.board import Board, Cell, Path, Tiles
from reference.observer import NULL_OBSERVER, Observer
from reference.optimized.frontier_search import compute_frontiers


class BacktrackingConfig(NamedTuple):
    """The parameters of one search attempt."""

    max_backtrack_count: int
    is_reversed: bool = False  # match the word from its last tile
    start_offset: int = 0  # rotation of the list of start cells
    uses_heuristics: bool = False  # enable optimization 4, which slows each step

    def build_restart_config(self) -> BacktrackingConfig:
        """Double the limit and reverse the direction. After both directions, change the start cell."""
        start_offset = self.start_offset + 1 if self.is_reversed else self.start_offset
        return BacktrackingConfig(
            2 * self.max_backtrack_count, not self.is_reversed, start_offset, uses_heuristics=True
        )


INITIAL_CONFIG = BacktrackingConfig(max_backtrack_count=100)


class BacktrackLimitError(Exception):
    pass


def find_simple_path(board: Board, tiles: Tiles, observer: Observer = NULL_OBSERVER) -> Path | None:
    """Return a path that spells `tiles` and visits no cell twice, or None."""
    for tile in set(tiles):
        if tiles.count(tile) > len(board.cells_with.get(tile, ())):
            observer.ruled_out(f"the board has too few {tile} tiles")
            return None
    config = INITIAL_CONFIG
    while True:
        try:
            path = search_paths(board, tiles[::-1] if config.is_reversed else tiles, config, observer)
            return path[::-1] if path and config.is_reversed else path
        except BacktrackLimitError:
            config = config.build_restart_config()
            observer.restarted(config.is_reversed)


def search_paths(board: Board, tiles: Tiles, config: BacktrackingConfig, observer: Observer) -> Path | None:
    """Run one iterative depth-first search. Raise BacktrackLimitError past the limit in `config`."""
    # The frontiers of the reversed word: for each tile, the cells where the suffix can start.
    viable_cells = compute_frontiers(board, tiles[::-1], observer)[::-1]
    if not viable_cells[0]:
        observer.ruled_out("it cannot be spelled even if cells are reused")
        return None
    start_cells = sorted(viable_cells[0], reverse=True)
    rotation = config.start_offset % len(start_cells)
    path: Path = []
    used_cells: set[Cell] = set()
    # Replaces recursion: the untried cells at each depth, which are popped from the end.
    stack = [start_cells[rotation:] + start_cells[:rotation]]
    backtrack_count = 0
    while stack:
        if not stack[-1]:
            stack.pop()
            if path:
                used_cells.remove(path.pop())
            backtrack_count += 1
            if backtrack_count > config.max_backtrack_count:
                raise BacktrackLimitError
            continue
        cell = stack[-1].pop()
        path.append(cell)
        used_cells.add(cell)
        if len(path) == len(tiles):
            observer.stepped(path, [])
            return path
        candidates = list(viable_cells[len(path)].intersection(board.shape.neighbours[cell]) - used_cells)
        if config.uses_heuristics and len(candidates) > 1:
            is_dead_end = backtrack_count > 0 and has_unreachable_tiles(board, path, tiles[len(path) :])
            candidates = [] if is_dead_end else sort_by_free_degree(board, candidates, used_cells)
        observer.stepped(path, candidates)
        stack.append(candidates)
    return None


def sort_by_free_degree(board: Board, candidates: list[Cell], used_cells: set[Cell]) -> list[Cell]:
    """Sort `candidates` so that the cell with the fewest free neighbours is popped first.

    That cell is the most likely to become unreachable.
    """
    neighbours = board.shape.neighbours
    return sorted(candidates, key=lambda cell: len(set(neighbours[cell]) - used_cells), reverse=True)


def has_unreachable_tiles(board: Board, path: Path, remaining_tiles: Tiles) -> bool:
    """Return whether the free cells reachable from `path` lack any of `remaining_tiles`."""
    missing_counts = Counter(remaining_tiles)
    tile_pairs = set(zip([board.tiles[path[-1]], *remaining_tiles], remaining_tiles))
    visited = set(path)
    stack = [path[-1]]
    while stack:
        cell = stack.pop()
        for neighbour in board.shape.neighbours[cell]:
            if neighbour not in visited and (board.tiles[cell], board.tiles[neighbour]) in tile_pairs:
                visited.add(neighbour)
                stack.append(neighbour)
                missing_counts[board.tiles[neighbour]] -= 1
    return max(missing_counts.values()) > 0
