"""Repeat a run that has few cases with other random and hash seeds, to detect nondeterministic failures."""

import re
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from random import Random
from typing import NamedTuple, Self

from verifier.core.cases import Batch, Case, Stage
from verifier.core.clock import Clock
from verifier.core.time_limits import NONDETERMINISTIC_SECONDS, RESTART_SECONDS, SINGLE_CASE_SECONDS
from verifier.execution.requests import AnswerKind
from verifier.sandbox import limits
from verifier.sources.counting import Source

# An answer that passes 3 runs in 4 passes 64 runs once in 100 million checks, and 32 once in 10,000.
SEEDED_RUN_COUNT = 64
FRESH_RUN_COUNT = 32  # only a new interpreter takes another hash seed
# A source that reads the current time is run again in this many later seconds of the clock.
CLOCK_RUN_COUNT, SINGLE_CASE_CLOCK_RUN_COUNT = 3, 9
CLOCK_MARGIN_SECONDS = 0.02  # time(2) reads a coarse clock, which lags by up to one kernel tick

# Packed code may contain any of the patterns below.
PACKED_CODE_PATTERN = r"\A(?=.*?(?:eval|exec))(?=.*?[\x80-\xff])"
# Sources of variation between calls: random generators and clocks.
VARIES_PER_CALL_PATTERN = re.compile(
    rf"(?is){PACKED_CODE_PATTERN}|(?<!ope)rand|shuf|sample|choice|secrets|uuid|crypto"
    r"|(?<![a-z])(?:date|clock|nanotime|time\s?[(._;%]|perf_counter)"
)
# Sources of variation between processes only: the pid, addresses and hashes.
VARIES_PER_PROCESS_PATTERN = re.compile(rf"(?s)pid\b|\$\$|(?<![A-Za-z])(?:id|hash)\b|{PACKED_CODE_PATTERN}")
# A match costs seconds, so this pattern is narrow: prose and date arithmetic must not match.
READS_CLOCK_PATTERN = re.compile(
    r"\$\^T|(?<![A-Za-z_$@])(?:(?:local|gm|sys)?time(?:\s?[%&;)/*^|]|\((?:0|NULL)?\)|\Z)|time_ns|EPOCH[SR]"
    r"|Date\(\)|new Date(?![\w(])|Time\.new(?![( ])|currentTimeMillis|date \+)|\.now\b"
)


def wait_for_next_second(clock: Clock = time.time, sleep: Callable[[float], None] = time.sleep) -> None:
    sleep(1 - clock() % 1 + CLOCK_MARGIN_SECONDS)


class RepetitionPlan(NamedTuple):
    seed: int
    varies_per_call: bool = False
    varies_per_process: bool = False
    reads_clock: bool = False
    advance_clock: Callable[[], None] = wait_for_next_second

    @classmethod
    def from_source(cls, source: Source, seed: int) -> Self:
        text = source.code.decode("latin-1")
        reads_clock = bool(READS_CLOCK_PATTERN.search(text))
        if not source.language:  # its syntax is unknown
            return cls(seed, varies_per_call=True, reads_clock=reads_clock)
        varies_per_process = VARIES_PER_PROCESS_PATTERN.search(text) or re.search(source.language.unordered, text)
        return cls(seed, bool(VARIES_PER_CALL_PATTERN.search(text)), bool(varies_per_process), reads_clock)

    def generate_batches(self, cases: Sequence[Case], kind: AnswerKind, answer_clock: Clock) -> Iterator[Batch]:
        """Yield repeats of `cases`. `answer_clock` returns the time that the answer has used so far.

        The seeded and the fresh series each have a budget. If it is not 0, the first repeat always runs.
        """
        if len(cases) >= SEEDED_RUN_COUNT:
            return
        default_budget = SINGLE_CASE_SECONDS if len(cases) == 1 else 0
        random = Random(self.seed)
        seeded = (case._replace(seed=random.randint(1, limits.MAX_SEED)) for case in cycle(cases))
        for repeats, run_count, is_fresh, may_vary in (
            (seeded, SEEDED_RUN_COUNT, False, self.varies_per_call),
            (cycle(cases), FRESH_RUN_COUNT, True, self.varies_per_process),
        ):
            # The calls of one batch to a function share an interpreter, whose start no runner counts.
            needs_restart = is_fresh and kind is AnswerKind.FUNCTION
            deadline = answer_clock() + (NONDETERMINISTIC_SECONDS if may_vary else default_budget)
            done_count = 0
            while done_count < run_count and answer_clock() < deadline:
                # Doubling keeps a slow answer from overrunning the budget by much.
                batch_size = 1 if needs_restart else min(max(1, done_count), run_count - done_count)
                yield Batch(
                    Stage.REPEATED,
                    list(islice(repeats, batch_size)),
                    needs_fresh_process=is_fresh,
                    is_exempt_from_total_limit=True,
                )
                done_count += batch_size
                deadline -= RESTART_SECONDS if needs_restart else 0
        clock_run_count = SINGLE_CASE_CLOCK_RUN_COUNT if len(cases) == 1 else CLOCK_RUN_COUNT
        for case in islice(cycle(cases), clock_run_count if self.reads_clock else 0):
            self.advance_clock()
            yield Batch(Stage.REPEATED, [case], needs_fresh_process=True, is_exempt_from_total_limit=True)
