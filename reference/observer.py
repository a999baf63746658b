"""Callbacks for the events of a search."""

from collections.abc import Collection, Container, Sequence

from reference.board import Cell, Path


class Observer:
    """Base class whose callbacks do nothing. An exception raised by an override aborts the search."""

    def began(self, tiles: Sequence[str]) -> None:
        """Called when a single-word search for `tiles` starts."""

    def reached(self, tile: str, cells: Collection[Cell]) -> None:
        """Called with the frontier `cells` after the frontier search consumes `tile`."""

    def ruled_out(self, reason: str) -> None:
        """Called when a precheck rejects the word for `reason`, before any path is tried."""

    def stepped(self, path: Path, candidates: Collection[Cell]) -> None:
        """Called when backtracking appends a cell to `path`. It will try `candidates` next."""

    def restarted(self, backwards: bool) -> None:
        """Called when backtracking exceeds its limit and restarts, from the last tile if `backwards`."""

    def entered(self, path: Path, is_word: bool, next_tiles: Container[str]) -> None:
        """Called when the trie search appends a cell to `path`. `next_tiles` are the node's children."""

    def spread(self, prefix: str, is_word: bool, cells: Collection[Cell]) -> None:
        """Called when the trie search with reuse visits `prefix`, whose frontier is `cells`."""


NULL_OBSERVER = Observer()
