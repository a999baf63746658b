"""Search for the inputs on which the reference's intermediate integers are largest.

An answer with fixed-width integers overflows on those first. The search is evolutionary: it keeps the inputs
with the largest intermediate magnitudes, and mutates their choices.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from verifier.core.cases import UNKNOWN
from verifier.core.clock import Clock
from verifier.core.time_limits import OVERFLOW_SEARCH_SECONDS
from verifier.core.values import measure_value
from verifier.fuzzing.choices import (
    ChoiceSequence,
    DrawnInput,
    DrawRequest,
    draw_inputs,
    list_scalar_paths,
    replace_choice,
)
from verifier.fuzzing.engine.strategy_runner import StrategyRunner
from verifier.fuzzing.instrumented_solver import InstrumentedSolver
from verifier.fuzzing.mutator import ChoiceMutator
from verifier.fuzzing.uniform_chooser import UniformChooser

POPULATION_SIZE = 60
GENERATION_SIZE = 100
RANDOM_INPUTS_PER_GENERATION = 10
ATTEMPTS_PER_CANDIDATE = 5
MAX_GENERATIONS = 120
MAX_TOTAL_CHOICE_CHARACTERS = 200_000  # long inputs get fewer generations
MAX_STALLED_GENERATIONS = 2
MAX_TIMEOUT_COUNT = 4  # calls of the instrumented solver
MIN_MAGNITUDE_BITS = 16  # below this, no search is likely to reach a word size
WORD_BITS = 31, 32, 53, 63, 64
OVERFLOW_MARGIN_BITS = 8  # a magnitude this close below a word size gets every generation


class OverflowCandidate(NamedTuple):
    magnitude: int
    drawn_input: DrawnInput
    is_internal: bool  # it exceeds every number in the input and in the result


class OverflowSearch:
    def __init__(self, runner: StrategyRunner, solver: InstrumentedSolver, rng: Random, clock: Clock) -> None:
        """`solver` must be instrumented for magnitudes."""
        self.clock, self.solver_seconds = clock, 0.0
        self.runner, self.solver, self.rng = runner, solver, rng
        self.chooser, self.mutator = UniformChooser(rng), ChoiceMutator(rng, [])
        self.population: list[OverflowCandidate] = []  # largest first, one for each magnitude
        self.seen_choices: set[str] = set()

    def find_overflow_inputs(self, seed_inputs: Sequence[DrawnInput]) -> list[DrawnInput]:
        """Return inputs by descending magnitude, or none if no intermediate integer is large."""
        self._update_population(seed_inputs)
        if not any(
            candidate.is_internal and candidate.magnitude >> MIN_MAGNITUDE_BITS for candidate in self.population
        ):
            return []
        stalled_count = 0
        for _ in range(MAX_GENERATIONS):
            best_magnitude = self.population[0].magnitude
            requests = [DrawRequest(self.chooser, choices) for choices in self._build_generation()]
            self._update_population(self.runner.run_task(draw_inputs(requests)))
            stalled_count = stalled_count + 1 if self.population[0].magnitude == best_magnitude else 0
            if self._is_finished(stalled_count) or self._is_over_budget():
                break
        return [candidate.drawn_input for candidate in self.population]

    def _is_over_budget(self) -> bool:
        character_count = sum(map(len, self.seen_choices))
        return character_count > MAX_TOTAL_CHOICE_CHARACTERS or self.solver_seconds > OVERFLOW_SEARCH_SECONDS

    def _is_finished(self, stalled_count: int) -> bool:
        best = self.population[0]
        bits = best.magnitude.bit_length()
        if bits > max(WORD_BITS):
            return True
        # A maximum at a bound of the input grows with the input, so no larger one exists.
        is_near_word_size = not best.drawn_input.boundary_values and any(
            0 <= word_bits - bits < OVERFLOW_MARGIN_BITS for word_bits in WORD_BITS
        )
        return stalled_count >= MAX_STALLED_GENERATIONS and not is_near_word_size

    def _update_population(self, inputs: Sequence[DrawnInput]) -> None:
        candidates = {candidate.magnitude: candidate for candidate in self.population}
        threshold = self.population[-1].magnitude if len(candidates) == POPULATION_SIZE else 0
        start_seconds = self.clock()
        with self.solver.enable_tracing():
            for drawn in inputs:
                if drawn.is_stress_input:
                    continue
                trace = self.solver.trace_call(drawn.arguments, 0)
                if trace.result is not UNKNOWN and trace.max_magnitude > threshold:
                    is_internal = trace.max_magnitude > measure_value([drawn.arguments, trace.result])[1]
                    candidates.setdefault(
                        trace.max_magnitude, OverflowCandidate(trace.max_magnitude, drawn, is_internal)
                    )
                if self.solver.timer.timeout_count > MAX_TIMEOUT_COUNT:
                    break
        self.solver_seconds += self.clock() - start_seconds
        self.population = [candidates[magnitude] for magnitude in sorted(candidates, reverse=True)[:POPULATION_SIZE]]

    def _build_generation(self) -> list[ChoiceSequence]:
        """Return empty sequences, which give random inputs, and unseen mutations of the population."""
        generation: list[ChoiceSequence] = [()] * RANDOM_INPUTS_PER_GENERATION
        for _ in range(ATTEMPTS_PER_CANDIDATE * GENERATION_SIZE):
            if (
                len(generation) < GENERATION_SIZE
                and (key := repr(choices := self._mutate_member())) not in self.seen_choices
            ):
                self.seen_choices.add(key)
                generation.append(choices)
        return generation

    def _mutate_member(self) -> ChoiceSequence:
        rng = self.rng
        choices = self.population[int(rng.random() ** 2 * len(self.population))].drawn_input.choices
        integers = [(path, choice) for path, choice in list_scalar_paths(choices) if type(choice) is int]
        if rng.random() < 0.15 or not integers:
            return self.mutator.mutate_choices(choices)
        path, number = rng.choice(integers)
        return tuple(replace_choice(choices, path, self._mutate_bits(abs(number)) * (-1 if number < 0 else 1)))

    def _mutate_bits(self, number: int) -> int:
        """Mutate the low bits and the high bits separately, since carries propagate upward."""
        width = number.bit_length() + self.rng.choice((0, 0, 1, 2)) or 1
        low_count = self.rng.randint(1, width)
        mask = (1 << low_count) - 1
        match self.rng.randrange(4):
            case 0:
                return number | mask
            case 1:
                return number ^ 1 << low_count - 1
        return self.rng.getrandbits(width) & ~mask | number & mask
