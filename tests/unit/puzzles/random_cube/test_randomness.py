"""Statistical tests of a cube's letters."""

from random import Random

import pytest

from verifier.puzzles.boards.rules import ALPHABET
from verifier.puzzles.random_cube.randomness import find_randomness_violation


@pytest.mark.parametrize(("cell_count", "cube_count"), [(6, 60), (216, 30)])
def test_uniform_letters_have_no_violation(cell_count, cube_count):
    rng = Random(0)
    for _ in range(30):
        assert (
            find_randomness_violation(["".join(rng.choices(ALPHABET, k=cell_count)) for _ in range(cube_count)]) is None
        )


@pytest.mark.parametrize(
    ("generate_letters", "cube_count", "reason"),
    [
        (lambda rng: rng.sample(ALPHABET, 6), 60, "contained a duplicate 0 times"),
        (lambda rng: rng.sample(ALPHABET * 9, 216), 30, "most frequent"),
        (lambda rng: (rng.choices(ALPHABET, k=199) * 2)[:216], 30, "199 apart"),
    ],
)
def test_sampling_without_replacement_or_with_a_period_is_detected(generate_letters, cube_count, reason):
    rng = Random(0)
    assert reason in find_randomness_violation(["".join(generate_letters(rng)) for _ in range(cube_count)])


def test_uniform_but_correlated_letters_are_detected():
    rng = Random(0)
    assert "apart" in find_randomness_violation(["".join(rng.choices(ALPHABET, k=36)) * 6 for _ in range(30)])
