"""The number of cubes that the interactor requests."""

from random import Random

import pytest

from verifier.puzzles.boards.layouts import CubeLayout
from verifier.puzzles.boards.rules import ALPHABET
from verifier.puzzles.random_cube.interactor import compute_required_cube_count


@pytest.mark.parametrize("n", [1, 2, 6])
def test_required_cube_count_bounds_the_probability_of_missing_an_invalid_edge(n):
    layout, rng, trial_count = CubeLayout(n), Random(0), 1500
    non_neighbour = next(cell for cell in range(1, layout.cell_count) if cell not in layout.neighbours[0])
    undetected_count = 0
    for _ in range(trial_count):
        letters = rng.choices(ALPHABET, k=layout.cell_count)
        starts = [cell for cell, letter in enumerate(letters) if letter == letters[0]]
        undetected_count += any(
            letters[neighbour] == letters[non_neighbour] for cell in starts for neighbour in layout.neighbours[cell]
        )
    assert (undetected_count / trial_count) ** compute_required_cube_count(n) < 1e-6
