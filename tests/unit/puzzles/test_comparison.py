"""Comparing text that contains numbers, within a tolerance."""

import pytest

from verifier.puzzles.comparison import is_text_within_tolerance


@pytest.mark.parametrize(
    ("expected", "actual", "is_match"),
    [
        ("x=0.5, 2", "x=0.50001, 2.00001", True),
        ("0", "-0.0", True),
        ("1e-07", "0", True),
        ("1000000", "1000001", False),
        ("7", "07", False),
        ("v1.5", "v1.50", False),
        ("1.2.3", "1.20.3", False),
        ("0.5 0.5", "0.5  0.5", False),
        ("0.5", "1e999", False),
    ],
)
def test_tolerance_applies_to_numbers_in_text(expected, actual, is_match):
    assert is_text_within_tolerance(expected, actual, 1e-4, real_fields=frozenset({0, 1})) is is_match
