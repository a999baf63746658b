import random

import pytest

from verifier.shortening.languages import find_language_rules
from verifier.shortening.synthesis.enumeration import synthesize_formulas

PYTHON = find_language_rules("python")


pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning", "ignore::DeprecationWarning")


@pytest.mark.parametrize(
    ("formula", "operators"),
    [
        *((formula, PYTHON.operators) for formula in ["x%3*y", "x*x-y", "~x&y", "x//2^y%5"]),
        # With every operator, enumeration reaches MAX_TERM_COUNT before this length.
        ("(x+y)%3", [operator for operator in PYTHON.operators if operator.symbol in ("+", "%")]),
    ],
)
def test_synthesized_formulas_evaluate_to_expected_values(formula, operators):
    rows = [{"x": x, "y": y} for x, y in zip(range(-5, 15), random.Random(1).sample(range(1, 40), 20))]
    expected = tuple(eval(formula, row) for row in rows)
    columns = {name: tuple(row[name] for row in rows) for name in "xy"}
    formulas = list(synthesize_formulas(columns, expected, operators, [], len(formula)))
    assert formulas
    assert all(tuple(eval(text, row) for row in rows) == expected for text in formulas)
