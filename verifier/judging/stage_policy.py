"""The policy of each stage of a test run: its time limit, its budget, and the response to exceeding a limit.

Nothing here runs an answer or reads a clock. `TestRun` applies the policies.
"""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import NamedTuple

from verifier.core import time_limits
from verifier.core.cases import Batch, Stage
from verifier.core.time_limits import TimeLimit

MAX_SKIPPED_CASE_COUNT = 20


class Budget(Enum):
    """An account to which the answer's time is charged."""

    TOTAL = auto()
    EXHAUSTIVE = auto()
    STRESS = auto()


class Action(Enum):
    """The response to a case that does not finish."""

    FAIL = auto()  # report the case as a counterexample
    MARK_SLOW = auto()  # continue with smaller cases, because a slow answer may also be wrong
    SKIP_CASE = auto()
    DISCARD_BATCH = auto()  # restart the answer, and continue as if the batch were empty
    END_STAGE = auto()  # omit the remaining cases of the stage, so that the run proves no coverage
    END_RUN = auto()  # stop without a failure


class RunState(NamedTuple):
    """The state of a test run from which time limits are computed."""

    time_limit: TimeLimit  # of the whole run
    spent_seconds: Mapping[Budget, float]
    answer_seconds: float = 0.0
    passed_case_count: int = 0
    skipped_case_count: int = 0
    is_slow: bool = False
    has_unfinished_cases: bool = False


def compute_regular_limit(state: RunState, batch: Batch) -> TimeLimit:
    """Return the case timeout, with the total that `batch` sets or else the remaining total time."""
    spent_seconds = 0 if batch.is_exempt_from_total_limit else state.spent_seconds[Budget.TOTAL]
    total = batch.total_timeout_seconds or state.time_limit.total_seconds - spent_seconds
    return TimeLimit(state.time_limit.call_seconds, total)


def compute_exhaustive_limit(state: RunState, batch: Batch) -> TimeLimit | None:
    """Return the remaining enumeration time, or None if `batch` is projected to exceed it."""
    mean_seconds = state.answer_seconds / max(1, state.passed_case_count)
    spent_seconds = state.spent_seconds[Budget.EXHAUSTIVE]
    budget = time_limits.FULL_ENUMERATION_SECONDS
    if spent_seconds + mean_seconds * (len(batch.cases) + batch.remaining_case_count) >= budget:
        budget = time_limits.PARTIAL_ENUMERATION_SECONDS
    if state.has_unfinished_cases or budget - spent_seconds < mean_seconds * len(batch.cases):
        return None
    return TimeLimit(state.time_limit.call_seconds, budget - spent_seconds)


def compute_stress_limit(state: RunState, batch: Batch) -> TimeLimit | None:
    """Return a limit scaled to the answer's speed, or None if no more stress cases are to run."""
    if state.is_slow or state.skipped_case_count >= MAX_SKIPPED_CASE_COUNT:
        return None
    if batch.stress_timeout_seconds:
        return TimeLimit(batch.stress_timeout_seconds, 2 * batch.stress_timeout_seconds)
    min_call_seconds, budget = time_limits.STRESS_TIME_LIMIT
    mean_seconds = state.spent_seconds[Budget.TOTAL] / max(1, state.passed_case_count)
    remaining = budget - state.spent_seconds[Budget.STRESS]
    call_seconds = max(min_call_seconds, time_limits.STRESS_TIMEOUT_FACTOR * mean_seconds)
    return TimeLimit(call_seconds, remaining) if remaining > 0 else None


class StagePolicy(NamedTuple):
    """How one stage is timed. A wrong result or an ordinary error fails in every stage."""

    # None means that there is no time for the batch, and is handled by `on_timeout`.
    compute_time_limit: Callable[[RunState, Batch], TimeLimit | None] = compute_regular_limit
    budget: Budget = Budget.TOTAL
    on_timeout: Action = Action.MARK_SLOW
    on_exhaustion: Action = Action.FAIL  # of a resource other than time, such as memory or stack
    charges_startup: bool = False  # whether the budget includes the runner's `uncharged_seconds`

    def is_exempt(self, batch: Batch) -> bool:
        """Return whether `batch` has a limit of its own, so that it is not charged to `budget`."""
        if self.budget is Budget.STRESS:
            return bool(batch.stress_timeout_seconds)
        return self.budget is Budget.TOTAL and batch.is_exempt_from_total_limit


REGULAR_POLICY = StagePolicy()
STAGE_POLICIES = {
    # An earlier counterexample may be a stress case, so exceeding a limit is left to the later stages.
    Stage.REPLAY: StagePolicy(on_timeout=Action.DISCARD_BATCH, on_exhaustion=Action.DISCARD_BATCH),
    Stage.SMALLEST: StagePolicy(on_timeout=Action.FAIL),
    Stage.LISTED: REGULAR_POLICY,
    Stage.ADJACENCY: REGULAR_POLICY,
    Stage.TARGETED: REGULAR_POLICY,
    Stage.FUZZED: REGULAR_POLICY,
    Stage.EXHAUSTIVE: StagePolicy(
        compute_exhaustive_limit, Budget.EXHAUSTIVE, on_timeout=Action.END_STAGE, charges_startup=True
    ),
    Stage.REPEATED: StagePolicy(on_timeout=Action.FAIL),  # the same case finished before
    Stage.STRESS: StagePolicy(
        compute_stress_limit, Budget.STRESS, on_timeout=Action.END_RUN, on_exhaustion=Action.SKIP_CASE
    ),
}
