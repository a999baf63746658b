"""Measure what a backend cannot query: list bounds, and whether choices determine the input."""

from random import Random

from verifier.fuzzing.choices import NORMAL_MAX_LENGTH, Alphabet, DrawnInput, DrawRequest, DrawTask, draw_inputs
from verifier.fuzzing.engine.strategy_runner import StrategyRunner
from verifier.fuzzing.uniform_chooser import UniformChooser

REPLAY_COUNT = 12
PROBES_PER_DEPTH = 2
MAX_PROBED_DEPTH = 3
PROBE_LENGTH = 2 * NORMAL_MAX_LENGTH
INFERRED_PROBE_LENGTH = 50_000  # an inferred list's normal length is derived from its maximum length


class LengthProbe(UniformChooser):
    """A chooser that requests long lists at `target_depth`, so that bounded lists reach their maximum."""

    def __init__(self, target_depth: int, target_length: int) -> None:
        super().__init__(Random(0))
        self.target_depth, self.target_length = target_depth, target_length
        self.reached_target = False

    def choose_length(self, min_length: int, max_length: int | None, depth: int) -> int:
        self.reached_target |= depth >= self.target_depth
        if depth == self.target_depth and max_length is None:
            return min_length + self.target_length
        return max(min_length, 1)

    def choose_string(self, alphabet: Alphabet, min_length: int, max_length: int | None, depth: int) -> str:
        return UniformChooser(self.rng).choose_string(alphabet, min_length, max_length, depth)


def probe_list_lengths(runner: StrategyRunner) -> DrawTask[None]:
    """Populate `runner.profile.max_lengths`."""
    length = INFERRED_PROBE_LENGTH if runner.domain.size_limits.is_inferred else PROBE_LENGTH
    for depth in range(MAX_PROBED_DEPTH + 1):
        probe = LengthProbe(depth, length)
        yield from draw_inputs([DrawRequest(probe)] * PROBES_PER_DEPTH)
        if not probe.reached_target:
            return


def calibrate_runner(runner: StrategyRunner) -> bool:
    """Calibrate `runner`, and return whether replaying a choice sequence reproduces its input.

    It does not if the strategy calls `random`, or uses `shared`, which is drawn once per example.
    """
    chooser = UniformChooser(Random(0))

    def draw_originals() -> DrawTask[list[DrawnInput]]:
        yield from probe_list_lengths(runner)
        return (yield from draw_inputs([DrawRequest(chooser)] * REPLAY_COUNT))

    if not (originals := runner.run_task(draw_originals())) and not runner.allows_large_inputs:
        runner.allows_large_inputs = True  # every input may exceed Hypothesis's default size limit
        originals = runner.run_task(draw_originals())
    replays = runner.run_task(draw_inputs(DrawRequest(chooser, drawn.choices) for drawn in originals))
    runner.shares_examples = _describe_inputs(originals) == _describe_inputs(replays)
    return runner.shares_examples


def _describe_inputs(inputs: list[DrawnInput]) -> str:
    return repr([(drawn.arguments, drawn.choices) for drawn in inputs])
