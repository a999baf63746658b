"""Find every word of a list by traversing the board and a trie together.

A path is pruned as soon as no word starts with its letters.
"""

from collections.abc import Iterable

from reference.board import Board, Path


class TrieNode:
    """A prefix. `word` is set if the prefix is a whole word, and `children` is keyed by the next letter."""

    def __init__(self) -> None:
        self.word: str | None = None
        self.children: dict[str, TrieNode] = {}

    def get_descendant(self, tile: str) -> TrieNode | None:
        """Return the node reached by the letters of `tile`, or None. A QU tile descends two levels."""
        node = self
        for letter in tile:
            if letter not in node.children:
                return None
            node = node.children[letter]
        return node


def build_trie(words: Iterable[str]) -> TrieNode:
    root = TrieNode()
    for word in words:
        node = root
        for letter in word:
            if letter not in node.children:
                node.children[letter] = TrieNode()
            node = node.children[letter]
        node.word = word
    return root


def search_trie(board: Board, root: TrieNode, *, reuse: bool) -> dict[str, Path]:
    """Map each word under `root` that `board` can spell to one of its paths."""
    paths = {}

    def visit_node(path: Path, node: TrieNode) -> None:
        if node.word:
            paths[node.word] = path
        for cell in board.get_next_cells(path):
            child = node.get_descendant(board.tiles[cell])
            if child and (reuse or cell not in path):
                visit_node([*path, cell], child)

    visit_node([], root)
    return paths
