import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from verifier.core.values import are_values_equal

json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner, max_size=3),
    max_leaves=8,
)


@settings(derandomize=True, database=None, deadline=None)
@given(json_values, json_values)
def test_equality_is_reflexive_symmetric_and_implies_builtin_equality(left, right):
    assert are_values_equal(left, left)
    assert are_values_equal(left, right) == are_values_equal(right, left)
    assert not are_values_equal(left, right) or left == right or "nan" in repr(left)


@pytest.mark.parametrize(
    ("expected", "actual", "is_equal"),
    [((1, 2), [1, 2], True), ({1, 2}, [2, 1], True), (1, 1.0, True), (1, "1", False), (1, True, False)]
    + [([1, 2], [2, 1], False), ({1}, [1, 1], False), ("ab", ["a", "b"], False), ("a\n", "a\r", False)],
)
def test_equality_ignores_container_type_but_not_values(expected, actual, is_equal):
    assert are_values_equal(expected, actual) is is_equal
