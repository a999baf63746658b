"""Create and store the rounds of a game, so that each browser tab can reload its own."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from secrets import token_hex
from threading import Lock
from typing import NamedTuple

from reference import Trie
from verifier.solver import boards
from verifier.solver.board_generator import BoardGenerator
from verifier.solver.limits import MAX_PAGE_CELL_COUNT, MAX_STORED_ROUND_COUNT, SearchLimits, check_limit
from verifier.solver.page import PageData, build_page_data
from verifier.solver.solution import BoardSolution, solve_word_list
from verifier.solver.tiles import TileRows, build_board


class Round(NamedTuple):
    """One solved board. The player's progress is stored in the browser."""

    url_path: str  # random, so that it is unique across server runs too
    solution: BoardSolution
    duration_seconds: int
    seed: int | None

    def build_page_data(self) -> PageData:
        # A string, since a seed may exceed the precision of a JavaScript number.
        seed = None if self.seed is None else str(self.seed)
        return build_page_data(self.solution) | {
            "address": self.url_path,
            "seconds": self.duration_seconds,
            "seed": seed,
        }


@dataclass
class RoundStore:
    generator: BoardGenerator
    seeds: Iterator[int]
    trie: Trie
    round_seconds: int
    search_timeout_seconds: int
    rounds: dict[str, Round] = field(default_factory=dict)  # keyed by URL path, oldest first
    lock: Lock = field(default_factory=Lock)

    def create_random_round(self) -> Round:
        seed = next(self.seeds)
        return self.create_round(self.generator.generate_board(seed), seed)

    def create_round_from_text(self, text: str) -> Round:
        return self.create_round(boards.parse_board(self.generator.game, text))

    def create_round(self, rows: TileRows, seed: int | None = None) -> Round:
        """Solve `rows` and store the round, evicting the oldest beyond MAX_STORED_ROUND_COUNT."""
        game = self.generator.game
        board = build_board(game, rows)
        check_limit(MAX_PAGE_CELL_COUNT, len(board.tiles), "cells for a page")
        solution = solve_word_list(game, rows, board, self.trie, SearchLimits(self.search_timeout_seconds))
        new_round = Round(f"/round/{token_hex(6)}", solution, self.round_seconds, seed)
        with self.lock:
            self.rounds[new_round.url_path] = new_round
            if len(self.rounds) > MAX_STORED_ROUND_COUNT:
                del self.rounds[next(iter(self.rounds))]
        return new_round
