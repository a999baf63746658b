"""Generate inputs that contain an answer's literals, since golfed code often fails at its own constants."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest
from random import Random
from typing import Any

from verifier.core.cases import Arguments
from verifier.fuzzing.biased_chooser import BiasedChooser
from verifier.fuzzing.choices import (
    ChoiceSequence,
    DrawnInput,
    DrawRequest,
    DrawTask,
    draw_inputs,
    list_scalar_paths,
    replace_choice,
)
from verifier.fuzzing.engine.strategy_runner import StrategyRunner
from verifier.fuzzing.uniform_chooser import UniformChooser

BASE_INPUT_COUNT = 12  # inputs into which literals are substituted
MAX_SMALL_INTEGER = 2  # other stages already cover these
MAX_SUBSTITUTIONS_PER_INPUT = 4
ATTEMPTS_PER_INPUT = 2
NUMERAL_PATTERN = re.compile("[0-9]+")


class LiteralSearch:
    def __init__(self, runner: StrategyRunner, examples: Sequence[Arguments], seed: int) -> None:
        """`runner` must be calibrated."""
        self.strategy_runner, self.examples, self.rng = runner, examples, Random(seed)
        self.chooser = UniformChooser(self.rng)

    def find_inputs(self, literals: Sequence[Any], count: int) -> list[DrawnInput]:
        """Return up to `count` inputs that contain one of `literals`, taking the literals round-robin."""
        literals = [literal for literal in literals if type(literal) is not int or abs(literal) > MAX_SMALL_INTEGER]
        if not literals:
            return []
        return self.strategy_runner.run_task(self._draw_inputs(literals, count))

    def _draw_inputs(self, literals: Sequence[Any], count: int) -> DrawTask[list[DrawnInput]]:
        bases = yield from self._draw_bases()
        substitutions = [self._substitute_literal(literal, literals, bases) for literal in literals]
        inputs: dict[str, DrawnInput] = {}
        attempts = filter(None, chain.from_iterable(zip_longest(*substitutions)))
        for choices, choice in islice(attempts, ATTEMPTS_PER_INPUT * max(count, len(literals))):
            drawn = yield DrawRequest(self.chooser, choices)
            # The provider replaces a choice that the strategy does not allow.
            if drawn and any(choice == scalar for _, scalar in list_scalar_paths(drawn.choices)):
                inputs.setdefault(repr(drawn.arguments), drawn)
            if len(inputs) == count:
                break
        return list(inputs.values())

    def _draw_bases(self) -> DrawTask[list[ChoiceSequence]]:
        domain = self.strategy_runner.domain
        examples = self.rng.sample(self.examples, min(len(self.examples), BASE_INPUT_COUNT // 3))
        inputs = yield from draw_inputs(
            DrawRequest(self.chooser, domain.encode_choices(example)) for example in examples
        )
        biased_chooser = BiasedChooser(self.rng, [], domain.size_limits)
        inputs += yield from draw_inputs(biased_chooser.make_request() for _ in range(BASE_INPUT_COUNT - len(inputs)))
        return [drawn.choices for drawn in inputs if not drawn.is_stress_input]

    def _substitute_literal(
        self, literal: Any, literals: Sequence[Any], bases: list[ChoiceSequence]
    ) -> Iterator[tuple[ChoiceSequence, Any]]:
        """Yield each variant of `bases` that contains `literal`, with the choice that contains it."""
        variants = [literal] if type(literal) is str else [literal, -literal, literal + 1, literal - 1]
        for index, base in enumerate(bases):
            scalar_paths = list(list_scalar_paths(base))
            if index % 3 == 2:  # a condition may need several literals at once
                for path, scalar in scalar_paths:
                    base = replace_choice(
                        base, path, next(self._embed_literal(self.rng.choice(literals), scalar), scalar)
                    )
            for path, scalar in self.rng.sample(scalar_paths, min(len(scalar_paths), MAX_SUBSTITUTIONS_PER_INPUT)):
                for variant in variants if index == 1 else variants[:1]:
                    yield from (
                        (replace_choice(base, path, choice), choice) for choice in self._embed_literal(variant, scalar)
                    )

    def _embed_literal(self, literal: Any, scalar: Any) -> Iterator[Any]:
        """Yield choices that contain `literal` and have the type of `scalar`."""
        if type(scalar) is str:
            text, index = str(literal), self.rng.randint(0, len(scalar))
            yield text
            if type(literal) is int and NUMERAL_PATTERN.search(scalar):
                yield NUMERAL_PATTERN.sub(text, scalar, count=1)
            else:
                yield scalar[:index] + text + scalar[index + self.rng.choice((0, len(text))) :]
        elif type(literal) is not str and (type(scalar) is float or (type(scalar) is type(literal) is int)):
            yield type(scalar)(literal)
