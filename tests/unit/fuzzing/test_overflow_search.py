"""Targeted cases that maximize the reference's intermediate integers."""

import pytest

from verifier.core.cases import Stage

COLLATZ = """
    inputs = st.tuples(st.integers(1, 200_000))
    def solve(n):
        steps = 0
        while n > 1:
            n = 3 * n + 1 if n % 2 else n // 2
            steps += 1
        return steps
"""


def find_collatz_peak(number):
    peak = number
    while number > 1:
        number = 3 * number + 1 if number % 2 else number // 2
        peak = max(peak, number)
    return peak


@pytest.mark.parametrize("seed", [1, 2])
def test_largest_intermediate_integer_is_found(load_puzzle, seed):
    cases = load_puzzle(COLLATZ).generate_cases(Stage.TARGETED, case_count=200, seed=seed)
    assert max(find_collatz_peak(*case.arguments) for case in cases) >= 2**31


def test_maximum_in_augmented_assignment_is_found(load_puzzle):
    puzzle = load_puzzle("""
        inputs = st.tuples(st.integers(1, 10**6), st.integers(1, 10**6))
        def solve(a, b):
            product = a % 46349
            product *= b % 46349
            return product % 10
    """)
    cases = puzzle.generate_cases(Stage.TARGETED, case_count=200)
    assert max(a % 46349 * (b % 46349) for (a, b), *_ in cases) >= 2**31


def test_search_is_skipped_if_result_is_maximum(load_puzzle):
    puzzle = load_puzzle("inputs = st.tuples(st.integers(0, 10**9))\nsolve = lambda n: 2 * n")
    assert list(puzzle.generate_cases(Stage.TARGETED, case_count=200)) == []
