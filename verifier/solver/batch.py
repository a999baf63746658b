"""Generate and score many boards in parallel."""

import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple
lazy import json

lazy from tqdm import tqdm

from reference import Trie
from reference.observer import NULL_OBSERVER
from verifier.judging.settings import count_available_cores
from verifier.reporting.tables import format_table
from verifier.solver.board_generator import BoardGenerator
from verifier.solver.limits import SearchLimits
from verifier.solver.solution import solve_word_list
from verifier.solver.tiles import build_board, format_rows
lazy from verifier.sandbox.workers import map_in_parallel

CELLS_PER_TASK = 2_000
# An observer slows the search, and a board of up to this size cannot reach the timeout.
MAX_UNMONITORED_CELL_COUNT = 25


class BoardScore(NamedTuple):
    seed: int
    board: list[str]
    word_count: int
    score: int


class BoardScorer(NamedTuple):
    generator: BoardGenerator
    trie: Trie
    timeout_seconds: float

    def score_board(self, seed: int) -> BoardScore:
        game, rows = self.generator.game, self.generator.generate_board(seed)
        is_monitored = self.generator.cell_count > MAX_UNMONITORED_CELL_COUNT
        observer = SearchLimits(self.timeout_seconds) if is_monitored else NULL_OBSERVER
        solution = solve_word_list(game, rows, build_board(game, rows), self.trie, observer)
        return BoardScore(seed, format_rows(rows), len(solution.paths), solution.score)


def score_boards(scorer: BoardScorer, seeds: range, jobs: int | None) -> Iterator[BoardScore]:
    """Yield the score for each of `seeds`, in order, using at most `jobs` worker processes."""
    boards_per_task = max(1, CELLS_PER_TASK // scorer.generator.cell_count)
    core_count = count_available_cores()
    worker_count = min(jobs or core_count, core_count, len(seeds) // boards_per_task)
    if worker_count < 2:
        yield from map(scorer.score_board, seeds)
        return
    # Each worker receives the trie once, and reuses the nodes that it expands.
    yield from map_in_parallel(scorer.score_board, seeds, worker_count, boards_per_task)


def track_progress(results: Iterable[BoardScore], board_count: int) -> Iterable[BoardScore]:
    """Wrap `results` in a progress bar if stderr is a terminal."""
    if not sys.stderr.isatty():
        return results
    return tqdm(results, total=board_count, unit=" boards", delay=1, leave=False)


def format_scores(results: list[BoardScore], output_format: str) -> str:
    if output_format == "json":
        return json.dumps(
            [
                {"seed": seed, "board": board, "count": word_count, "score": score}
                for seed, board, word_count, score in results
            ]
        )
    rows = [(seed, "/".join(board), word_count, score) for seed, board, word_count, score in results]
    text = format_table(
        ["seed", "board", "words", "points"], rows, output_format, right_aligned=["seed", "words", "points"]
    )
    if output_format == "csv":
        return text
    best = max(results, key=lambda result: result.score)
    mean = sum(result.score for result in results) / len(results)
    summary = f"{len(results):,} boards, {mean:,.1f} points on average"
    return f"{text}\n\n{summary}; the best has {best.score:,} (--seed {best.seed})"
