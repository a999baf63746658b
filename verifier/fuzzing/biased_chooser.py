"""Random choices biased towards inputs that break golfed code: repeats, runs, nesting and boundaries."""

import math
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import filterfalse
from random import Random
from typing import Any

from verifier.fuzzing.boundary_values import (
    DEFAULT_MAX_MAGNITUDE,
    INTEGER_SERIES,
    generate_patterned_integer,
    list_boundary_values,
)
from verifier.fuzzing.choices import Alphabet, ChoiceSequence, DrawRequest, SizeLimits, clamp_number

BRACKET_PAIRS = "()", "[]", "{}", "<>"
DENOMINATORS = 1, 1, 2, 2, 4, 10, 10, 100, 1000, 3
MAX_BOUNDARY_POOL_COUNT = 20
AVERAGE_LENGTHS = 2, 4, 4, 6, 10


class BiasedChooser:
    """A chooser whose biases are randomized once per input, so that the values in an input are correlated."""

    allows_retries = True

    def __init__(self, rng: Random, literals: Sequence[Any], size_limits: SizeLimits) -> None:
        self.rng, self.size_limits = rng, size_limits
        self.number_literals = [literal for literal in literals if type(literal) in (int, float)]
        self.string_literals = [literal for literal in literals if type(literal) is str and literal]
        self.integer_generators: list[Callable[[int, int], int]] = [
            *[self._generate_small_integer] * 2,
            *[self._generate_log_uniform] * 3,
            *[self._generate_mixed] * 6,
            self._generate_uniform,
            self._generate_progression,
            self._generate_series_term,
        ]
        self.string_generators: list[Callable[[str, int], str]] = [
            *[self._generate_random_string] * 4,
            *[self._generate_runs] * 2,
            *[self._generate_nested_pairs] * 2,
            self._generate_words,
            self._generate_periodic_string,
            self._generate_literal_string,
            self._generate_distinct_string,
        ]
        self.chosen_integers: list[int] = []  # for the current input
        self.boundary_pools: dict[tuple[int, int], list[int]] = {}
        self.randomize_biases()

    def randomize_biases(self, stress_length: int = 0) -> None:
        """Select the biases of the next input. A nonzero `stress_length` makes it a stress input."""
        self.stress_length = stress_length
        self.stress_depth = self.choose_item((0, 0, 0, 1)) if stress_length else None
        self.average_length = self.choose_item(AVERAGE_LENGTHS)
        self.repeat_probability = self.choose_item((0, 0, 0.2, 0.5, 0.9))  # of reusing an earlier number
        self.integer_generator = self.choose_item(self.integer_generators)
        if self.rng.random() < (0.15 if stress_length else 0.02):
            self.integer_generator = self._generate_near_bound
        elif len(self.chosen_integers) <= 1 and self.rng.random() < 0.4:  # the last input was one number
            self.integer_generator = self._pop_boundary_value
        self.stride: int = self.choose_item((1, 1, -1, -1, 2, -3))
        self.series, self.series_offset = self.choose_item(INTEGER_SERIES), int(self.rng.random() ** 3 * 20)
        self.chosen_integers = []
        self.alphabet_subsets: dict[str, str] = {}

    def make_request(self, prefix: ChoiceSequence = (), stress_length: int = 0) -> DrawRequest:
        """Randomize the biases and return a request for `prefix`. Draw it before making another request."""
        self.randomize_biases(stress_length)
        return DrawRequest(self, prefix)

    def choose_item(self, options: Sequence[Any]) -> Any:
        """Return a random item of `options`, in half the time of `Random.choice`."""
        return options[int(self.rng.random() * len(options))]

    def choose_integer(self, low: int | None, high: int | None) -> int:
        max_magnitude = None if self.stress_length else self.size_limits.get_max_magnitude(low, high)
        if low is None:
            low = min(0, high or 0) - DEFAULT_MAX_MAGNITUDE
        if high is None:
            high = max(0, low) + DEFAULT_MAX_MAGNITUDE
        if max_magnitude is not None:
            low, high = clamp_number(-max_magnitude, low, high), clamp_number(max_magnitude, low, high)
        if self.chosen_integers and self.rng.random() < self.repeat_probability:
            number = self.choose_item(self.chosen_integers[-3:]) + self.choose_item((0, 0, 0, 0, 1, -1))
        else:
            number = self.integer_generator(low, high)
        if not low <= number <= high:
            number = self._generate_log_uniform(low, high)
        self.chosen_integers.append(number)
        return int(number)

    def _generate_small_integer(self, low: int, high: int) -> int:
        magnitude = int(self.rng.random() ** 2 * 12)
        return clamp_number(0, low, high) + self._apply_random_sign(magnitude, low, high)

    def _generate_log_uniform(self, low: int, high: int) -> int:
        """Return an integer in the range whose bit length is roughly uniformly distributed."""
        origin = clamp_number(0, low, high)
        bit_count = int(self.rng.random() * max(high - origin, origin - low).bit_length()) + 1
        number = origin + self._apply_random_sign(self.rng.getrandbits(bit_count), low, high)
        return number if low <= number <= high else self._generate_uniform(low, high)

    def _generate_uniform(self, low: int, high: int) -> int:
        return self.rng.randint(low, high)

    def _generate_mixed(self, low: int, high: int) -> int:
        selector = self.rng.random()
        offset: int = self.choose_item((0, 0, 1, -1))
        if selector < 0.1:
            return int(self.choose_item((low + abs(offset), high - abs(offset))))
        if selector < 0.25:
            return self._generate_small_integer(low, high)
        if selector < 0.45:
            terms = _truncate_series(self.choose_item(INTEGER_SERIES), max(-low, high))
            return self._apply_random_sign(self.choose_item(terms) + offset, low, high)
        if selector < 0.6 and self.number_literals:
            return self._apply_random_sign(self._generate_from_literal(max(-low, high)) + offset, low, high)
        number = self._generate_log_uniform(low, high)
        return generate_patterned_integer(number, self.rng) if selector < 0.85 else number

    def _generate_from_literal(self, max_magnitude: int) -> int:
        """Return a literal's magnitude or, as it may be a modulus, a multiple up to `max_magnitude`."""
        literal = abs(int(self.choose_item(self.number_literals)))
        is_modulus = 1 < literal < max_magnitude and self.rng.random() < 0.5
        return literal * self._generate_log_uniform(1, max_magnitude // literal) if is_modulus else literal

    def _pop_boundary_value(self, low: int, high: int) -> int:
        """Sample the range's boundary values without replacement, so that each is eventually drawn."""
        if not self.boundary_pools.get((low, high)):
            if len(self.boundary_pools) > MAX_BOUNDARY_POOL_COUNT:
                return self._generate_mixed(low, high)
            self.boundary_pools[low, high] = list_boundary_values(
                low, high, [int(literal) for literal in self.number_literals]
            )
            self.rng.shuffle(self.boundary_pools[low, high])
        return self.boundary_pools[low, high].pop()

    def _generate_near_bound(self, low: int, high: int) -> int:
        offset: int = self.choose_item((0, 0, 0, 1))
        is_upper = (self.stride > 0) != (self.rng.random() < self.repeat_probability / 2)
        return high - offset if is_upper else low + offset

    def _generate_progression(self, low: int, high: int) -> int:
        if not self.chosen_integers:
            return self._generate_mixed(low, high)
        return low + (self.chosen_integers[-1] + self.stride - low) % (high - low + 1)

    def _generate_series_term(self, low: int, high: int) -> int:
        """Return adjacent terms on successive calls, such as Fibonacci numbers: a common worst case."""
        terms = _truncate_series(self.series, max(-low, high))
        index = (self.series_offset + len(self.chosen_integers)) % len(terms)
        return self._apply_random_sign(terms[-1 - index], low, high)

    def _apply_random_sign(self, magnitude: int, low: int, high: int) -> int:
        return -magnitude if low < 0 and (high <= 0 or self.rng.random() < 0.4) else magnitude

    def choose_index(self, count: int) -> int:
        if self.chosen_integers and self.rng.random() < self.repeat_probability:
            return int(self.choose_item(self.chosen_integers[-3:]) % count)
        is_endpoint = self.integer_generator == self._generate_progression and self.rng.random() < 0.9
        self.chosen_integers.append((count - 1) * (self.stride < 0) if is_endpoint else self.rng.randrange(count))
        return self.chosen_integers[-1]

    def choose_float(self, low: float, high: float) -> float:
        selector = self.rng.random()
        if selector < 0.1 and self.number_literals:
            literal = self.choose_item(self.number_literals)
            return float(clamp_number(literal, -DEFAULT_MAX_MAGNITUDE, DEFAULT_MAX_MAGNITUDE))
        if selector < 0.3 and math.isfinite(high - low):
            return self.rng.uniform(low, high) if selector < 0.25 else float(self.choose_item((low, high)))
        denominator: int = self.choose_item(DENOMINATORS)
        min_numerator, max_numerator = (int(min(max(bound, -1e9), 1e9) * denominator) for bound in (low, high))
        return self.choose_integer(min_numerator, max_numerator) / denominator

    def choose_boolean(self, probability: float) -> bool:
        return self.choose_index(2) == 1 if probability == 0.5 else self.rng.random() < probability

    def choose_length(self, min_length: int, max_length: int | None, depth: int) -> int:
        if depth == self.stress_depth and self.rng.random() < 0.85:
            return clamp_number(self.stress_length, min_length, max_length)
        normal_max_length = self.size_limits.get_max_length(min_length, max_length)
        length_span = clamp_number(normal_max_length, min_length, max_length) - min_length
        mean_length = 2 if self.stress_length else self.average_length / (1 + depth / 2)
        # The enumerator covers empty lists, so they can be rare here.
        return min_length + int(0.8 + self.rng.expovariate(1 / mean_length)) % (length_span + 1)

    def choose_string(self, alphabet: Alphabet, min_length: int, max_length: int | None, depth: int) -> str:
        length = self.choose_length(min_length, max_length, depth)
        if not length:
            return ""
        common_characters = alphabet.common_characters
        if common_characters not in self.alphabet_subsets:
            self.alphabet_subsets[common_characters] = self._sample_alphabet(common_characters)
        self.alphabet = alphabet
        text: str = self.choose_item(self.string_generators)(self.alphabet_subsets[common_characters], length)
        return text[:max_length]

    def _sample_alphabet(self, characters: str) -> str:
        selector = self.rng.random()
        subset_size = self.choose_item((1, 2, 2, 2, 3, 3, 4, 6))
        if selector < 0.3:
            return characters
        if selector < 0.5:
            start = self.rng.randrange(len(characters))
            return (characters * 2)[start : start + subset_size]  # adjacent characters, wrapping around
        subset = "".join(self.rng.choices(characters[:128], k=subset_size))
        if selector < 0.6:
            return subset + characters[0] + characters[-1]
        if selector < 0.8:
            # Answers often treat letter case and non-alphanumeric characters specially.
            non_alphanumerics = list(filterfalse(str.isalnum, characters[:128])) or characters
            related = "".join(character for character in subset.swapcase() + " " if character in characters)
            return subset + related + str(self.choose_item(non_alphanumerics))
        return subset

    def _generate_random_string(self, characters: str, length: int) -> str:
        return "".join(self.rng.choices(characters, k=length))

    def _generate_distinct_string(self, characters: str, length: int) -> str:
        """Return distinct characters, repeating only once the alphabet, or all but one of it, is used."""
        common_characters = self.alphabet.common_characters
        subset = self.rng.sample(common_characters, min(length, max(1, len(common_characters) - self.rng.randrange(2))))
        return "".join(subset + self.rng.choices(subset, k=length - len(subset)))

    def _generate_runs(self, characters: str, length: int) -> str:
        text, longest_run = "", self.choose_item((3, length, 4 * length))
        while len(text) < length:
            text += self.choose_item(characters) * self.rng.randint(1, longest_run)
        return text[:length]

    def _generate_nested_pairs(self, characters: str, length: int) -> str:
        """Return balanced brackets, or other character pairs nested in the same way."""
        pairs = [pair for pair in BRACKET_PAIRS if self.alphabet.contains_all(pair)]
        if not pairs or self.rng.random() < 0.2:
            pairs = [self._generate_random_string(characters, 2), self._generate_random_string(characters, 2)]
        pairs = self.rng.choices(pairs, k=self.choose_item((1, 3, 6)))
        text, index, nesting_probability = "", 0, self.choose_item((0.1, 0.5, 0.8, 1, 1))
        for _ in range(length // 2):
            text = text[:index] + self.choose_item(pairs) + text[index:]
            index = index + 1 if self.rng.random() < nesting_probability else self.rng.randint(0, len(text))
        return text + self._generate_random_string(characters, length % 2 if self.rng.random() < 0.3 else 0)

    def _generate_periodic_string(self, characters: str, length: int) -> str:
        period = self.rng.randint(1, self.choose_item((2, 4, max(1, length // 2))))
        text = self._generate_random_string(characters, period) * (length // period + 1)
        return text[: length - length % period * self.rng.randrange(2)]

    def _generate_words(self, characters: str, length: int) -> str:
        """Return a string that repeats a few short words."""
        words = [
            self._generate_random_string(characters, self.rng.randint(1, 4))
            for _ in range(self.choose_item((1, 2, 3, 6)))
        ]
        return self._join_words(words, length)

    def _generate_literal_string(self, characters: str, length: int) -> str:
        literals = self.rng.choices(self.string_literals, k=4) if self.string_literals else []
        words = [literal for literal in literals if self.alphabet.contains_all(literal)]
        if words and self.rng.random() < 0.3:
            return words[0]
        if not words or self.rng.random() < 0.5:
            words += list(filter(self.alphabet.contains_all, "".join(literals)))[:20]
            words += self._generate_random_string(characters, 2)
        return self._join_words(words, length, keep_last_word=True)

    def _join_words(self, words: list[str], length: int, keep_last_word: bool = False) -> str:
        separator = " " if self.rng.random() < 0.7 and self.alphabet.contains_all(" ") else ""
        text: str = self.choose_item(words)
        while len(text) < length:
            text += separator + self.choose_item(words)
        return text if keep_last_word else text[:length]


def _truncate_series(series: list[int], max_magnitude: int) -> list[int]:
    return series[: bisect_right(series, max_magnitude + 1)]
