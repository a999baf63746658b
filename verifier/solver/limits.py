"""Input size limits, and the time and memory limits of a search."""

from collections.abc import Collection, Container

from reference import Observer
from reference.board import Cell, Path
from verifier.core.clock import Clock, Deadline, thread_clock
from verifier.core.errors import UsageError

MAX_CELL_COUNT = 100_000
MAX_PAGE_CELL_COUNT = 2_500
MAX_BOARD_BYTES = 2**20
MAX_WORD_LIST_BYTES = 32 * 2**20
MAX_WORD_LENGTH = 20_000
MAX_ENTRY_LENGTH = 100
MAX_STORED_ROUND_COUNT = 100
MAX_BOARD_COUNT = 100_000
MAX_GENERATED_CELL_COUNT = 10_000_000
MAX_AMBIGUOUS_QU_COUNT = 8
MAX_FRONTIER_CELL_COUNT = 15_000_000
DEFAULT_TIMEOUT_SECONDS = 20
# Reading the clock costs more than a search step.
EVENTS_PER_CLOCK_READ = 100


def check_limit(limit: int, count: int, noun: str) -> None:
    """Raise UsageError if `count` exceeds `limit`. `noun` names the counted items in the message."""
    if count > limit:
        raise UsageError(f"too many {noun}: {count:,} exceeds the limit of {limit:,}")


class SearchLimits(Observer):
    """Aborts a search that exceeds its CPU time or memory limit. Without reuse, it is exponential."""

    def __init__(self, timeout_seconds: float, clock: Clock = thread_clock) -> None:
        self.timeout_seconds = timeout_seconds
        self.deadline = Deadline(clock, timeout_seconds)
        self.event_count = 0
        self.reset_frontiers()

    def reset_frontiers(self) -> None:
        self.frontier_ids: set[int] = set()
        self.frontier_cell_count = 0

    def check_deadline(self, event_count: int = 1) -> None:
        self.event_count += event_count
        if self.event_count >= EVENTS_PER_CLOCK_READ:
            self.event_count = 0
            if self.deadline.has_expired():
                raise UsageError(f"search timed out after {self.timeout_seconds:g} s; increase --timeout")

    def began(self, tiles: Collection[str]) -> None:
        self.reset_frontiers()

    def restarted(self, backwards: bool) -> None:
        self.reset_frontiers()

    def reached(self, tile: str, cells: Collection[Cell]) -> None:
        self.check_deadline(len(cells))
        # Count an interned frontier only once.
        if id(cells) not in self.frontier_ids:
            self.frontier_ids.add(id(cells))
            self.frontier_cell_count += len(cells)
        if self.frontier_cell_count > MAX_FRONTIER_CELL_COUNT:
            raise UsageError(
                f"the word's frontiers exceed the limit of {MAX_FRONTIER_CELL_COUNT:,} cells; "
                "use a shorter word or a smaller board"
            )

    def stepped(self, path: Path, candidates: Collection[Cell]) -> None:
        self.check_deadline()

    def entered(self, path: Path, is_word: bool, next_tiles: Container[str]) -> None:
        self.check_deadline()

    def spread(self, prefix: str, is_word: bool, cells: Collection[Cell]) -> None:
        self.check_deadline(len(cells))
