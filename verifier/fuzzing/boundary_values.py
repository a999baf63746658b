"""Integers at which golfed code often fails."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain
from random import Random

DEFAULT_MAX_MAGNITUDE = 2**65  # where a strategy sets no bound


def _generate_fibonacci_numbers() -> Iterator[int]:
    current, next_term = 1, 2
    while current < DEFAULT_MAX_MAGNITUDE:
        yield current
        current, next_term = next_term, current + next_term


POWERS_OF_TWO = [2**exponent for exponent in range(65)]
POWERS_OF_TEN = [10**exponent for exponent in range(20)]
WORD_SIZE_LIMITS = [2**exponent for exponent in (0, 7, 8, 15, 16, 24, 31, 32, 53, 63, 64)]
FIBONACCI_NUMBERS = list(_generate_fibonacci_numbers())
FACTORIALS = [math.factorial(number) for number in range(1, 21)]
OTHER_POWERS = sorted({base**exponent for base in (3, 5, 6, 7) for exponent in range(23)})
INTEGER_SERIES = (
    POWERS_OF_TWO,
    POWERS_OF_TEN,
    POWERS_OF_TEN,
    WORD_SIZE_LIMITS,
    FIBONACCI_NUMBERS,
    FACTORIALS,
    OTHER_POWERS,
)


def list_boundary_values(low: int, high: int, literals: Sequence[int]) -> list[int]:
    """Return the sorted boundary values from `low` to `high`. `literals` act as thresholds and as bases."""
    bases = [literal for literal in literals if 2 < literal <= 100][:4]
    powers = [[base**exponent for exponent in range(1, 42)] for base in bases]
    boundaries = [*POWERS_OF_TWO, *POWERS_OF_TEN, *literals, *chain(*powers), *chain(*map(accumulate, powers))]
    numbers = {boundary + offset for boundary in boundaries for offset in (-1, 0, 1)}.union(*INTEGER_SERIES)
    numbers |= {-boundary + offset for boundary in WORD_SIZE_LIMITS + POWERS_OF_TEN for offset in (-1, 0, 1)}
    return sorted(number for number in numbers | {low, high} if low <= number <= high)


def generate_patterned_integer(number: int, rng: Random) -> int:
    """Return an integer near `number` in size with a special property, such as a square or a palindrome."""
    digits = str(abs(number))
    leading_digits = digits[: (len(digits) + 1) // 2]
    root = math.isqrt(abs(number))
    match rng.randrange(10):
        case 0 | 1:
            magnitude = root**2 + rng.choice((0, 0, 1, -1))
        case 2:
            cube_root = round(min(abs(number), DEFAULT_MAX_MAGNITUDE) ** (1 / 3))
            magnitude = cube_root**3 + rng.choice((0, 0, 1, -1))
        case 3:
            magnitude = root * (root + 1) // rng.choice((1, 2))
        case 4:
            magnitude = int(leading_digits + leading_digits[::-1][len(digits) % 2 :])  # a palindrome
        case 5:
            magnitude = int("".join(rng.choices(digits[0] + rng.choice("0019"), k=len(digits))))
        case 6:
            unit = 10 ** rng.randrange(len(digits))
            magnitude = abs(number) // unit * unit + rng.choice((0, 0, -1, 1, unit // 2))
        case 7:
            magnitude = int("".join(sorted(digits, reverse=rng.random() < 0.5)))
        case 8:
            magnitude, factors = 1, rng.sample((2, 2, 3, 3, 5, 7, 11, 13), 3)
            while magnitude * 3 < abs(number):
                magnitude *= rng.choice(factors)
        case _:
            magnitude = abs(number) ^ 1 << rng.randrange(abs(number).bit_length() + 1)
    return -magnitude if number < 0 else magnitude
