"""Unbiased random choices from the whole range of a strategy."""

import math
import struct
import sys
from random import Random

from verifier.fuzzing.alphabets import BYTE_ALPHABET
from verifier.fuzzing.choices import Alphabet, clamp_number

BIT_WIDTHS = 4, 8, 8, 16, 16, 16, 32, 64, 128
CONTINUE_PROBABILITY = 5 / 6  # a list has 5 items on average, as in Hypothesis
COMMON_CHARACTER_PROBABILITY = 0.8
SPECIAL_MAGNITUDES = (
    *(0.0, 0.5, 1 / 3, 1.1, 1e-5, 1e7, 1e16, 2.0**53, math.inf, math.nan),
    *(sys.float_info.min, sys.float_info.max, sys.float_info.epsilon, math.ulp(0)),
)


class UniformChooser:
    allows_retries = True

    def __init__(self, rng: Random) -> None:
        self.rng = rng

    def choose_integer(self, low: int | None, high: int | None) -> int:
        rng = self.rng
        if low is not None and high is not None:
            return rng.choice((low, high)) if rng.random() < 0.05 else rng.randint(low, high)
        magnitude = rng.getrandbits(rng.choice(BIT_WIDTHS))
        signs = [-1] * (low is None or low < 0) + [1] * (high is None or high > 0)
        return clamp_number(0, low, high) + rng.choice(signs) * magnitude

    def choose_index(self, count: int) -> int:
        return self.rng.randrange(count)

    def choose_float(self, low: float, high: float) -> float:
        rng, selector = self.rng, self.rng.random()
        if selector < 0.4:
            special_value = rng.choice(SPECIAL_MAGNITUDES) * rng.choice((1, -1))
            return rng.choice((special_value, special_value, math.nextafter(low, high), math.nextafter(high, low)))
        if math.isfinite(high - low):
            return rng.uniform(low, high)
        return float(struct.unpack("d", rng.randbytes(8))[0]) if selector < 0.7 else rng.gauss(0, 100)

    def choose_boolean(self, probability: float) -> bool:
        return self.rng.random() < probability

    def choose_length(self, min_length: int, max_length: int | None, depth: int) -> int:
        length = min_length
        while length != max_length and self.choose_boolean(CONTINUE_PROBABILITY):
            length += 1
        return length

    def choose_string(self, alphabet: Alphabet, min_length: int, max_length: int | None, depth: int) -> str:
        length = self.choose_length(min_length, max_length, depth)
        if alphabet is BYTE_ALPHABET:
            return self.rng.randbytes(length).decode("latin-1")
        characters = self.rng.choices(alphabet.common_characters, k=length)
        if not alphabet.is_complete:
            for index in range(length):
                if not self.choose_boolean(COMMON_CHARACTER_PROBABILITY):
                    characters[index] = chr(self.rng.choice(alphabet.code_points))
        return "".join(characters)
