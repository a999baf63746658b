"""Input streams that do not depend on oracle results, so that other processes can prefetch them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import batched, groupby
from random import Random
from typing import Any, NamedTuple

from verifier.fuzzing.biased_chooser import BiasedChooser
from verifier.fuzzing.choices import ChoiceSequence, DrawnInput, DrawRequest, DrawTask, draw_inputs
from verifier.fuzzing.engine.strategy_runner import StrategyRunner
from verifier.fuzzing.enumerator import InputEnumerator
from verifier.fuzzing.mutator import ChoiceMutator
from verifier.fuzzing.uniform_chooser import UniformChooser

# Starting a Hypothesis test costs as much as 20 inputs, so chunks grow as a run goes on.
MIN_CHUNK_SIZE, MAX_CHUNK_SIZE, CHUNK_GROWTH = 100, 800, 1.15
UNIFORM_FRACTION, BIASED_FRACTION, MUTATED_FRACTION = 0.19, 0.62, 0.19
STRESS_INPUTS_PER_CHUNK = 20


class InputChunk(NamedTuple):
    inputs: list[DrawnInput]
    completes_domain: bool = False  # this chunk exhausts the domain


class InputStream:
    def __init__(self, chunks: Iterator[InputChunk]) -> None:
        self.chunks = chunks
        self.buffer: list[DrawnInput] = []
        self.has_last_chunk = False

    @property
    def is_domain_complete(self) -> bool:
        return self.has_last_chunk and not self.buffer

    def take_inputs(self, count: int) -> list[DrawnInput]:
        """Return the next `count` inputs. There are fewer at the end, or after an empty chunk."""
        while len(self.buffer) < count and (chunk := next(self.chunks, None)):
            self.buffer += chunk.inputs
            self.has_last_chunk = chunk.completes_domain
            if not chunk.inputs:
                break
        inputs, self.buffer = self.buffer[: max(0, count)], self.buffer[max(0, count) :]
        return inputs


def generate_chunk_sizes() -> Iterator[int]:
    size = MIN_CHUNK_SIZE
    while True:
        yield size
        size = min(round(size * CHUNK_GROWTH), MAX_CHUNK_SIZE)


def generate_enumerated_chunks(runner: StrategyRunner) -> Iterator[InputChunk]:
    enumerator, sizes = InputEnumerator(), generate_chunk_sizes()
    while enumerator.has_next():
        inputs = runner.run_task(enumerator.draw_next_inputs(next(sizes)))
        yield InputChunk(inputs, enumerator.is_complete and not runner.profile.exceeded_limit)


class RandomInputGenerator:
    """Draws uniform, biased and mutated inputs, with its own runner copy and random number generator."""

    def __init__(self, runner: StrategyRunner, literals: Sequence[Any], seed: int) -> None:
        self.strategy_runner, self.rng = runner.copy(), Random(seed)
        self.chooser = BiasedChooser(self.rng, literals, runner.domain.size_limits)
        self.mutator = ChoiceMutator(self.rng, literals)

    def generate_normal_chunks(self, example_choices: Sequence[ChoiceSequence]) -> Iterator[InputChunk]:
        for size in generate_chunk_sizes():
            yield InputChunk(self.strategy_runner.run_task(self._draw_normal_inputs(size, example_choices)))

    def generate_stress_chunks(
        self, lengths: Iterable[int], parent_choices: Sequence[ChoiceSequence]
    ) -> Iterator[InputChunk]:
        """Yield chunks of stress inputs whose lists and strings, if any, have approximately `lengths`."""
        for chunk_lengths in batched(lengths, STRESS_INPUTS_PER_CHUNK, strict=False):
            yield InputChunk(self.strategy_runner.run_task(self._draw_stress_inputs(chunk_lengths, parent_choices)))

    def _draw_normal_inputs(self, count: int, example_choices: Sequence[ChoiceSequence]) -> DrawTask[list[DrawnInput]]:
        rng = self.rng
        inputs = yield from draw_inputs([DrawRequest(UniformChooser(rng))] * round(count * UNIFORM_FRACTION))
        biased_inputs = yield from draw_inputs(
            self.chooser.make_request() for _ in range(round(count * BIASED_FRACTION))
        )
        biased_choices = [drawn.choices for drawn in biased_inputs] or [()]
        parent_pools = [
            example_choices if example_choices and rng.random() < 0.5 else biased_choices
            for _ in range(round(count * MUTATED_FRACTION))
        ]
        mutated_inputs = yield from draw_inputs(
            self.chooser.make_request(self.mutator.mutate_choices(rng.choice(pool))) for pool in parent_pools
        )
        inputs += biased_inputs + mutated_inputs
        rng.shuffle(inputs)
        return inputs

    def _draw_stress_inputs(
        self, lengths: Iterable[int], parent_choices: Sequence[ChoiceSequence]
    ) -> DrawTask[list[DrawnInput]]:
        """Draw a stress input for each of `lengths`. Among equal lengths, half mutate the previous input."""
        rng, inputs = self.rng, []
        for length, repeats in groupby(lengths):
            prefix: ChoiceSequence = ()
            for _ in repeats:
                if not prefix and parent_choices and rng.random() < 0.3:
                    prefix = self.mutator.extend_sequences(rng.choice(parent_choices), length)
                drawn = yield self.chooser.make_request(prefix, length)
                prefix = ()
                if drawn and drawn.is_stress_input:
                    inputs.append(drawn)
                    if rng.random() < 0.5:
                        prefix = self.mutator.mutate_choices(drawn.choices)
        return inputs
