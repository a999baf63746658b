"""Mutate example inputs without their inferred invariants, so that they may be empty, negative or upper case.

The fuzzer's mutator edits the values as if they were choices. This module then does a strategy's job: it
fills in the placeholders, and restores the types.
"""

import string
import sys
from collections.abc import Sequence
from random import Random
from typing import Any, cast

from verifier.core.cases import Arguments
from verifier.fuzzing.mutator import ChoiceMutator

CHARACTER_CLASSES = (string.ascii_lowercase, string.ascii_uppercase, string.digits, string.punctuation, " ", "-")
MAX_MUTATION_COUNT = 3
SWAP_CASE_PROBABILITY = 0.02  # per string; the mutator swaps the case of only one character
MAX_LENGTH = 40  # items or characters
MAX_GROWTH_FACTOR = 12  # a larger number would mostly cause timeouts
LARGE_INTEGER, LARGE_INTEGER_PROBABILITY = 5_000_000_000, 0.01  # above 32 bits


class InputVariantGenerator:
    def __init__(self, literals: Sequence[str | int | float], seed: int) -> None:
        """The answer's `literals` are mixed in, since its branches depend on them."""
        self.rng = Random(seed)
        self.mutator = ChoiceMutator(self.rng, literals)
        self.numbers = [0, 1, 2, *(literal for literal in literals if not isinstance(literal, str))]

    def generate_variant(self, arguments: Arguments) -> Arguments:
        for _ in range(self.rng.randint(1, MAX_MUTATION_COUNT)):
            arguments = self._restore_type(arguments, self.mutator.mutate_choices(_convert_to_choice(arguments)))
        return arguments

    def _restore_type(self, original: Any, choice: Any) -> Any:
        """Return the value of `original`'s type that is nearest to `choice`."""
        match original, choice:
            case bool(), _:
                return choice if type(choice) is bool else not original
            case int() | float(), _:
                return type(original)(self._limit_number(original, choice))
            case str(), str():
                text = "".join(map(self._limit_character, choice[:MAX_LENGTH]))
                return text.swapcase() if self.rng.random() < SWAP_CASE_PROBABILITY else text
            case tuple(), tuple() if len(choice) == len(original):
                return tuple(map(self._restore_type, original, choice))
            case list(), list() if original:
                templates = original + self.rng.choices(original, k=len(choice))
                return [self._restore_type(*pair) for pair in zip(templates, choice[:MAX_LENGTH])]
            case dict(), list():
                return dict(self._restore_type(list(original.items()), choice))
        return original

    def _limit_number(self, original: float, choice: Any) -> float:
        rng = self.rng
        if rng.random() < LARGE_INTEGER_PROBABILITY and choice != original:
            return LARGE_INTEGER + rng.randrange(100)
        max_magnitude = MAX_GROWTH_FACTOR * min(max(abs(original), 2), 1000)
        limit = max(max_magnitude, abs(original) + 2)
        if type(choice) is not type(original):
            limit = min(limit, sys.float_info.max)  # `float` rejects a larger integer
        if type(choice) in (int, float) and abs(choice) <= limit:
            return cast(float, choice)
        offset = rng.choice([-1, 0, 0, 1] if isinstance(original, int) else [-1, -0.5, -0.01, 0, 0.01, 0.5, 1])
        random_numbers = round(rng.uniform(0, max_magnitude), 1), round(rng.uniform(-9, 20), 1)
        return rng.choice([rng.choice(self.numbers) + offset, -original, *random_numbers])

    def _limit_character(self, character: str) -> str:
        is_valid = character.isprintable() or character in "\n\t"  # the placeholder is neither
        return character if is_valid else self.rng.choice(self.rng.choice(CHARACTER_CLASSES))


def _convert_to_choice(value: Any) -> Any:
    if isinstance(value, dict):
        return _convert_to_choice(list(value.items()))
    return type(value)(map(_convert_to_choice, value)) if isinstance(value, list | tuple) else value
