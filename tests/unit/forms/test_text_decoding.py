"""Decoding printed booleans and numbers."""

import pytest

from verifier.core.values import are_values_equal
from verifier.forms.literal_parser import parse_literal
from verifier.forms.text_decoding import coerce_to_expected_type, parse_printed_boolean


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", False),
        (" 0\n", False),
        ("NIL", False),
        ("-0.0", False),
        ("-2", True),
        ("1e-999", True),
        ("True", True),
    ]
    + [(text, None) for text in ("yes", "nan", "1 1", "[]", "٣", "\x00")],
)
def test_parse_printed_boolean(text, expected):
    assert parse_printed_boolean(text) is expected


@pytest.mark.parametrize(
    ("expected", "text", "is_equal"),
    [(0, "0", True), (21, "21.0", True), (21, "21n", True), (1e22, "1e+22", True), (0.0, "-0", True)]
    + [(0, "-0", False), (0, "-0.0", False), (10**22, "1e+22", False), (21, "20.99999999999999999999", False)]
    + [(10**17, "100000000000000001.0", False)],
)
def test_expected_integer_requires_plain_decimal_notation(expected, text, is_equal):
    assert are_values_equal(expected, coerce_to_expected_type(expected, text)) is is_equal
    assert are_values_equal([expected], parse_literal(f"[{text}]")) is is_equal
