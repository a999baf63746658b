"""A lazily expanded trie.

Building the plain trie of a real word list takes far longer than searching one board with it.
Here a node is a range of the sorted list, and its children are found by binary search on first use.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

MAX_CHARACTER = chr(0x10FFFF)


class TrieNode:
    """A prefix. The words that start with it are `Trie.words[start:end]`."""

    __slots__ = ("children", "end", "prefix", "start", "word")

    def __init__(self, prefix: str, start: int, end: int, word: str | None) -> None:
        self.prefix = prefix
        self.start = start
        self.end = end
        self.word = word
        self.children: dict[str, TrieNode] | None = None


class Trie:
    """A sorted word list. Expanded nodes are cached, so reuse one instance for many boards."""

    def __init__(self, words: Iterable[str]) -> None:
        self.words = sorted(words)
        self.root = TrieNode("", 0, len(self.words), None)

    def get_children(self, node: TrieNode) -> dict[str, TrieNode]:
        """Map each tile that can follow `node` to its child node, expanding `node` on first use."""
        if node.children is None:
            words, depth = self.words, len(node.prefix)
            children = {}
            start = bisect_right(words, node.prefix, node.start, node.end)
            while start < node.end:
                first_word = words[start]
                prefix = first_word[: depth + 1]
                end = bisect_left(words, prefix + MAX_CHARACTER, start, node.end)
                children[first_word[depth]] = TrieNode(
                    prefix, start, end, first_word if first_word == prefix else None
                )
                start = end
            # A QU tile descends two levels.
            if "Q" in children and "U" in self.get_children(children["Q"]):
                children["QU"] = self.get_children(children["Q"])["U"]
            node.children = children
        return node.children
