"""The trie search, optimized for many boards and for boards of repeated letters.

The plain search enumerates every path that spells a prefix, and repeated letters can produce millions.
With reuse, this search visits each prefix once, with its frontier. Without reuse, it enumerates
paths up to a step limit, and then falls back to a separate search for each candidate word.
"""

from collections import defaultdict
from collections.abc import Iterable

from reference.board import Board, Cell, Path
from reference.frontier_search import Frontier, reconstruct_path
from reference.observer import NULL_OBSERVER, Observer
from reference.optimized.trie import Trie, TrieNode
from reference.search import find_path

# A trie node, the last cell of its path, and the preceding cells.
TrieSearchState = tuple[TrieNode, Cell, tuple[Cell, ...]]

# Natural-language words need far fewer steps. Only a board of repeated letters reaches this limit.
MAX_STEPS_PER_START_CELL = 50_000


def find_words(
    board: Board, words: Trie | Iterable[str], *, reuse: bool, observer: Observer = NULL_OBSERVER
) -> dict[str, Path]:
    """Map each of `words` that `board` can spell to one of its paths."""
    trie = words if isinstance(words, Trie) else Trie(words)
    search = search_trie_with_reuse if reuse else search_trie_without_reuse
    return search(board, trie, observer)


def search_trie_without_reuse(board: Board, trie: Trie, observer: Observer) -> dict[str, Path]:
    """Run a depth-first search of the simple paths of `board` that spell a prefix in `trie`."""
    neighbours, board_tiles = board.shape.neighbours, board.tiles
    root_children = trie.get_children(trie.root)
    paths = {}
    for start_cell, tile in enumerate(board_tiles):
        if tile not in root_children:
            continue
        stack: list[TrieSearchState] = [(root_children[tile], start_cell, ())]
        step_count = 0
        while stack:
            step_count += 1
            if step_count > MAX_STEPS_PER_START_CELL:
                return search_words_individually(board, trie, observer)
            node, cell, previous_cells = stack.pop()
            path = previous_cells + (cell,)
            if node.word:
                paths[node.word] = path
            # Hot loop: skip both calls whenever possible.
            children = trie.get_children(node) if node.children is None else node.children
            if observer is not NULL_OBSERVER:
                observer.entered(list(path), bool(node.word), children)
            if not children:
                continue
            for neighbour in neighbours[cell]:
                if board_tiles[neighbour] in children and neighbour not in previous_cells:
                    stack.append((children[board_tiles[neighbour]], neighbour, path))
    return {word: list(path) for word, path in paths.items()}


def search_words_individually(board: Board, trie: Trie, observer: Observer) -> dict[str, Path]:
    """Select candidate words by a search with reuse, then backtrack for each candidate separately."""
    candidate_words = search_trie_with_reuse(board, trie, observer)
    paths = {word: find_path(board, word, reuse=False, observer=observer) for word in candidate_words}
    return {word: path for word, path in paths.items() if path}


def search_trie_with_reuse(board: Board, trie: Trie, observer: Observer) -> dict[str, Path]:
    """Visit each prefix in `trie` at most once, with its frontier on `board`."""
    neighbours, board_tiles = board.shape.neighbours, board.tiles
    all_cells = range(len(board_tiles))
    paths: dict[str, Path] = {}
    stack: list[tuple[TrieNode, list[Frontier]]] = [(trie.root, [])]
    while stack:
        node, frontiers = stack.pop()
        if frontiers:
            observer.spread(node.prefix, bool(node.word), frontiers[-1])
        if node.word:
            paths[node.word] = reconstruct_path(board, frontiers)
        children = trie.get_children(node)
        adjacency_lists = [neighbours[cell] for cell in frontiers[-1]] if frontiers else [all_cells]
        cells_by_tile = defaultdict(list)
        for cells in adjacency_lists:
            for neighbour in cells:
                if board_tiles[neighbour] in children:
                    cells_by_tile[board_tiles[neighbour]].append(neighbour)
        for tile in sorted(cells_by_tile, reverse=True):
            stack.append((children[tile], [*frontiers, frozenset(cells_by_tile[tile])]))
    return paths
