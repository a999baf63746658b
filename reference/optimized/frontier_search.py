"""The frontier search, optimized for long words on large boards.

On a board of one repeated letter, the plain search recomputes and stores the whole board for
each letter of the word. This one memoizes large frontiers, and stops at the first empty one.
"""

from reference.board import Board, Path, Tiles
from reference.frontier_search import Frontier, advance_frontier, reconstruct_path
from reference.observer import NULL_OBSERVER, Observer

# Above this size, a cache lookup is faster than recomputing the next frontier.
MAX_UNCACHED_FRONTIER_SIZE = 100


def find_walk(board: Board, tiles: Tiles, observer: Observer = NULL_OBSERVER) -> Path | None:
    """Return a path that spells `tiles` and may reuse cells, or None."""
    frontiers = compute_frontiers(board, tiles, observer)
    return reconstruct_path(board, frontiers) if frontiers[-1] else None


def compute_frontiers(board: Board, tiles: Tiles, observer: Observer = NULL_OBSERVER) -> list[Frontier]:
    """Return the frontier of each non-empty prefix of `tiles`, up to the first empty frontier."""
    cache: dict[tuple[Frontier, str], Frontier] = {}
    # Equal frontiers share one object, to save memory.
    interned: dict[Frontier, Frontier] = {}
    frontiers: list[Frontier] = []
    for tile in tiles:
        if not frontiers:
            frontier = frozenset(board.cells_with.get(tile, ()))
        elif len(frontier) <= MAX_UNCACHED_FRONTIER_SIZE:
            frontier = advance_frontier(board, frontier, tile)
        else:
            if (frontier, tile) not in cache:
                interned.setdefault(frontier, frontier)
                next_frontier = advance_frontier(board, frontier, tile)
                cache[frontier, tile] = interned.setdefault(next_frontier, next_frontier)
            frontier = cache[frontier, tile]
        observer.reached(tile, frontier)
        frontiers.append(frontier)
        if not frontier:
            break
    return frontiers
