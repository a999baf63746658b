"""Probes: words that an answer accepts only if it treats two non-adjacent cells as adjacent."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from reference import Board

DirectedEdge = tuple[int, int]  # (source cell, destination cell)
MAX_PROBE_LENGTH = 4


class EdgeProbes(NamedTuple):
    words: list[str]
    untested_edges: list[DirectedEdge]  # every short word through these also has a valid path


def list_invalid_edges(board: Board) -> list[DirectedEdge]:
    neighbours = board.shape.neighbours
    cells = range(len(neighbours))
    return [(start, end) for start, end in product(cells, cells) if end not in neighbours[start]]


def build_edge_probes(board: Board, edges: Iterable[DirectedEdge], word_lengths: range) -> EdgeProbes:
    """Return probes for `edges`. Each crosses an invalid edge, with at most one valid step on each side."""
    letters, neighbours = board.tiles, board.shape.neighbours
    valid_words = set(_generate_valid_words(board))
    prefixes = [
        [letter, *(letters[neighbour] + letter for neighbour in adjacent)]
        for letter, adjacent in zip(letters, neighbours)
    ]
    suffixes = [[word[::-1] for word in words] for words in prefixes]
    probes: set[str] = set()
    untested_edges = []
    for start, end in edges:
        candidates = [prefix + suffix for prefix in prefixes[start] for suffix in suffixes[end]]
        if probes.isdisjoint(candidates):
            invalid_words = [word for word in candidates if word not in valid_words and len(word) in word_lengths]
            if invalid_words:
                probes.add(min(invalid_words, key=len))  # a shorter word tests more edges
            else:
                untested_edges.append((start, end))
    return EdgeProbes(sorted(probes, key=lambda word: (len(word), word)), untested_edges)


def _generate_valid_words(board: Board) -> Iterator[str]:
    """Yield the words of 2 to `MAX_PROBE_LENGTH` letters that can be spelled on `board`."""
    walks = list(enumerate(board.tiles))
    for _ in range(MAX_PROBE_LENGTH - 1):
        walks = [(cell, word + board.tiles[cell]) for end, word in walks for cell in board.shape.neighbours[end]]
        yield from (word for _, word in walks)
