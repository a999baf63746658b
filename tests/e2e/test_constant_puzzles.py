"""A puzzle that a constant answer would pass is a usage error."""

import pytest

from verifier import UsageError


def test_constant_expected_result_is_a_puzzle_error(verify_with_puzzle, run_golfcheck):
    puzzle = "inputs = st.tuples(st.integers(0, 10**12))\nsolve = lambda n: hash((n, 1)) == 12345"
    with pytest.raises(UsageError, match="a constant would pass"):
        verify_with_puzzle(puzzle, "a.py", "lambda n:0")
    result = run_golfcheck("check", "puzzle.py", "a.py", "--cases", 60, "--format", "json")
    assert (result.status, result.rows[0]["verdict"]) == (2, "error")
    assert verify_with_puzzle(puzzle, "a.py", "lambda n:1").verdict == "wrong"


def test_small_domain_requires_two_distinct_results(verify_with_puzzle):
    constant_puzzle = "inputs = st.tuples(st.integers(20, 99))\nsolve = lambda n: 2.0**-(n * n)"
    with pytest.raises(UsageError, match="a constant would pass"):
        verify_with_puzzle(constant_puzzle, "a.py", "lambda n:0")
    puzzle = "inputs = st.tuples(st.integers(0, 99))\nsolve = lambda n: int(n == 7)\nexamples = [(7,)]"
    assert verify_with_puzzle(puzzle, "a.py", "lambda n:+(n==7)").exhaustive


def test_examples_provide_the_variation_in_a_small_inferred_domain(verify_with_puzzle):
    """Only the examples 78 and 79 are of normal size and have a result other than 0."""
    puzzle = "examples = [(50,), (78,), (79,)]\nsolve = lambda n: max(0, n - 77)"
    assert verify_with_puzzle(puzzle, "a.py", "lambda n:(n>77)*(n-77)", cases=200).verdict == "pass"
    assert verify_with_puzzle(puzzle, "a.py", "lambda n:0", cases=200).verdict == "wrong"
