"""Statistical tests that detect letters which are not uniform and independent.

Each test counts the successes in independent trials with a known probability, and compares the count with the
Chernoff bound P(deviation at least this large) <= exp(-trials * divergence). `FALSE_POSITIVE_PROBABILITY` is
divided among all the tests (a Bonferroni correction).
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import log, perm
from typing import NamedTuple

FALSE_POSITIVE_PROBABILITY = 1e-10
# Neighbours in a row, in a column and on other faces, for cubes of any size.
LAG_DISTANCES = (1, 2, 3, 4, 5, 6, 12, 18, 24, 26, 36, 72, 108)


class BinomialSample(NamedTuple):
    description: str
    success_count: int
    trial_count: int
    success_probability: float = 1 / 26


def find_randomness_violation(cubes: Sequence[str]) -> str | None:
    """Describe the first test that `cubes` fail, or return None.

    Each item is the letters of an independently drawn cube, in row-major order. All have the same size.
    """
    values = [[ord(letter) - ord("A") for letter in letters] for letters in cubes]
    samples = [sample for sample in _generate_samples(values) if sample.trial_count]
    threshold = log(2 * len(samples) / FALSE_POSITIVE_PROBABILITY)
    for description, success_count, trial_count, probability in samples:
        if trial_count * _compute_divergence(success_count / trial_count, probability) > threshold:
            expected = trial_count * probability
            return f"{description} {success_count:,} times in {trial_count:,}; expected about {expected:,.0f}"
    return None


def _generate_samples(cubes: list[list[int]]) -> Iterator[BinomialSample]:
    yield from _generate_value_samples("{letter} occurred", [value for values in cubes for value in values])
    for distance in LAG_DISTANCES:
        # These pairs form no cycle, so their differences are independent too.
        differences = [(b - a) % 26 for values in cubes for a, b in zip(values, values[distance:])]
        yield from _generate_value_samples(f"letters {distance} apart differed by {{value}}", differences)
    for cell, draws in enumerate(zip(*cubes), start=1):
        yield from _generate_value_samples(f"letter {cell} of the net was {{letter}}", draws)
    for distance in range(1, len(cubes[0])):
        # Detect a periodic sequence of letters, with any period.
        starts = {0, len(cubes[0]) - 1 - distance}
        pairs = [(values[index], values[index + distance]) for values in cubes for index in starts]
        yield BinomialSample(f"letters {distance} apart were the same", sum(a == b for a, b in pairs), len(pairs))
    # Detect sampling without replacement, which is too uniform.
    repeat_count = sum(len(set(values[:6])) < 6 for values in cubes)
    yield BinomialSample(
        "the first six letters contained a duplicate", repeat_count, len(cubes), 1 - perm(26, 6) / 26**6
    )
    outcomes = [outcome for values in cubes for outcome in _generate_frequent_half_outcomes(values)]
    yield BinomialSample("a letter was among the 13 most frequent so far", sum(outcomes), len(outcomes), 1 / 2)


def _generate_value_samples(description: str, draws: Sequence[int]) -> Iterator[BinomialSample]:
    """Yield a sample for each of the 26 values in `draws`, the most frequent first."""
    counts = Counter(draws)
    for value in sorted(range(26), key=counts.__getitem__, reverse=True):
        yield BinomialSample(description.format(letter=chr(ord("A") + value), value=value), counts[value], len(draws))


def _generate_frequent_half_outcomes(values: list[int]) -> Iterator[bool]:
    """Yield whether each value is among the 13 most frequent so far.

    That set is fixed before the value is drawn, so each outcome has probability 1/2.
    """
    for start in range(12, len(values), 12):
        counts = Counter(values[:start])
        frequent_values = sorted(range(26), key=counts.__getitem__)[13:]
        yield from (value in frequent_values for value in values[start : start + 12])


def _compute_divergence(observed_rate: float, expected_rate: float) -> float:
    """Return the Kullback-Leibler divergence between two Bernoulli distributions."""
    rates = (observed_rate, expected_rate), (1 - observed_rate, 1 - expected_rate)
    return sum(p * log(p / q) for p, q in rates if p)
