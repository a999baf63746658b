"""Parsing values in the notations in which languages print them."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from verifier.core.values import are_values_equal
from verifier.forms.literal_parser import parse_literal


@pytest.mark.parametrize(
    "text",
    [
        '{"a"=>[1, nil]}',
        '{"a" => [1, nil]}',
        "{a: [1, nil]}",
        "{:a=>[1, nil]}",
        "Map(1) { 'a' => [ 1, null ] }",
    ],
)
def test_mapping_notations_are_parsed(text):
    assert parse_literal(text) == {"a": [1, None]}


@pytest.mark.parametrize("text", ['{"a": 1, "a": 2}', "{1, 1}", "[0x10]", "[+1]", "[1 2]", "[a]", "(", "", "(" * 99])
def test_invalid_literal_is_returned_unchanged(text):
    assert parse_literal(text) == text


@settings(derandomize=True, database=None)
@given(
    st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
        lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
        max_leaves=8,
    )
)
def test_repr_and_json_round_trip(value):
    assert are_values_equal(value, parse_literal(repr(value)))
    assert are_values_equal(value, parse_literal(json.dumps(value)))
