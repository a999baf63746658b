"""Print the steps of a search, for `solve --explain`."""

from collections.abc import Collection, Container, Iterable
from typing import TextIO

from reference import Board
from reference.board import Cell, Path
from verifier.core.escaping import format_count, truncate_text
from verifier.solver.limits import SearchLimits
from verifier.solver.report import format_coordinates

MAX_TRACE_LINE_COUNT = 50_000
MAX_LISTED_CELL_COUNT = 24
MAX_INDENT_DEPTH = 36


class SearchTracer(SearchLimits):
    """Enforces the search limits, and writes each event to `output_stream` as an indented line."""

    def __init__(self, timeout_seconds: float, board: Board, reuse: bool, output_stream: TextIO) -> None:
        super().__init__(timeout_seconds)
        self.board = board
        self.reuse = reuse
        self.output_stream = output_stream
        self.line_count = 0
        self.tiles: list[str] = []
        self.frontier: Collection[Cell] = ()

    @property
    def is_tracing(self) -> bool:
        return self.line_count < MAX_TRACE_LINE_COUNT

    def write_line(self, depth: int, line: str) -> None:
        if self.is_tracing:
            self.line_count += 1
            print("  " * min(depth, MAX_INDENT_DEPTH) + line, file=self.output_stream)
            if not self.is_tracing:
                print(f"Trace truncated after {MAX_TRACE_LINE_COUNT:,} lines.", file=self.output_stream)

    def format_positions(self, cells: Iterable[Cell]) -> str:
        return format_coordinates(self.board.positions(sorted(cells)))

    def get_path_text(self, path: Path) -> str:
        return "".join(self.board.tiles[cell] for cell in path)

    def began(self, tiles: Collection[str]) -> None:
        super().began(tiles)
        self.tiles, self.frontier = list(tiles), ()
        method = "frontier after each letter" if self.reuse else "trying paths"
        self.write_line(0, f"{truncate_text(''.join(tiles), 60)}: {method}")

    def reached(self, tile: str, cells: Collection[Cell]) -> None:
        super().reached(tile, cells)
        if self.reuse:
            description = self.format_cells(cells, self.frontier) if cells else "no cells: dead end"
            self.write_line(1, f"{tile}  {description}")
            self.frontier = cells

    def format_cells(self, cells: Collection[Cell], previous_frontier: Collection[Cell] = ()) -> str:
        """List the positions of `cells`, marking those reached from `previous_frontier` across a cut edge."""
        listed_cells = sorted(cells)[:MAX_LISTED_CELL_COUNT]
        text = f"{format_count(len(cells), 'cell')}: {self.format_positions(listed_cells)}"
        if len(cells) > len(listed_cells):
            text += " ..."
        crossing_cells = [cell for cell in listed_cells if self.crosses_cut_edge(previous_frontier, cell)]
        if crossing_cells:
            text += f"; across a cut edge: {self.format_positions(crossing_cells)}"
        return text

    def crosses_cut_edge(self, previous_frontier: Collection[Cell], cell: Cell) -> bool:
        """Return whether every step from `previous_frontier` to `cell` crosses a cut edge of the net."""
        if not previous_frontier:
            return False
        row, column = self.board.shape.positions[cell]
        predecessors = [other for other in self.board.shape.neighbours[cell] if other in previous_frontier]
        return all(abs(row - y) + abs(column - x) > 1 for y, x in self.board.positions(predecessors))

    def ruled_out(self, reason: str) -> None:
        self.write_line(1, f"prune the whole word: {reason}")

    def restarted(self, backwards: bool) -> None:
        super().restarted(backwards)
        self.tiles.reverse()
        self.write_line(1, f"backtrack limit: restart from the {'last' if backwards else 'first'} letter")

    def stepped(self, path: Path, candidates: Collection[Cell]) -> None:
        super().stepped(path, candidates)
        if not self.is_tracing:
            return
        depth = len(path)
        is_complete = depth == len(self.tiles)
        self.trace_step(path, is_complete)
        if is_complete:
            return
        tile = self.tiles[depth]
        for neighbour in self.board.shape.neighbours[path[-1]]:
            if self.board.tiles[neighbour] == tile and neighbour not in candidates:
                reason = "already used" if neighbour in path else "cannot complete the word"
                self.write_line(depth + 1, f"prune {tile} {self.format_positions([neighbour])}: {reason}")
        if not candidates:
            self.write_line(depth + 1, "dead end: backtrack")

    def entered(self, path: Path, is_word: bool, next_tiles: Container[str]) -> None:
        super().entered(path, is_word, next_tiles)
        if not self.is_tracing:
            return
        self.trace_step(path, is_word)
        prefix = self.get_path_text(path)
        free_cells = [cell for cell in self.board.get_next_cells(path) if cell not in path]
        adjacent_tiles = {self.board.tiles[cell] for cell in free_cells}
        pruned_prefixes = [prefix + tile for tile in sorted(adjacent_tiles) if tile not in next_tiles]
        if pruned_prefixes:
            self.write_line(len(path) + 1, f"prune {' '.join(pruned_prefixes)}: not a prefix of any word")
        if len(pruned_prefixes) == len(adjacent_tiles):
            self.write_line(len(path) + 1, "dead end: backtrack")

    def trace_step(self, path: Path, is_word: bool) -> None:
        suffix = ": found" if is_word else ""
        prefix = truncate_text(self.get_path_text(path), 60)
        self.write_line(len(path), f"step {prefix} {self.format_positions(path[-1:])}{suffix}")

    def spread(self, prefix: str, is_word: bool, cells: Collection[Cell]) -> None:
        super().spread(prefix, is_word, cells)
        if self.is_tracing:
            suffix = " (found)" if is_word else ""
            self.write_line(len(prefix), f"{prefix}{suffix}  {self.format_cells(cells)}")
