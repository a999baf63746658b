import math

from hypothesis import HealthCheck, Phase, example, given, seed, settings
from hypothesis import strategies as st

from verifier.shortening.input_variants import InputVariantGenerator

scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text()
# `extract_literals` returns only numbers in this range.
literal_values = st.text() | st.integers(0, 10**9) | st.floats(0, 10**9)
nested_values = st.recursive(
    scalars,
    lambda children: (
        st.lists(children, max_size=4)
        | st.lists(children, max_size=4).map(tuple)
        | st.dictionaries(scalars, children, max_size=4)
    ),
    max_leaves=12,
)


def matches_type(variant, original):
    """Return whether `variant` has the type of `original` at every depth.

    A tuple matches by position. Each list item, dict key and dict value must match one in `original`.
    """
    if type(variant) is not type(original):
        return False
    match original:
        case tuple():
            return len(variant) == len(original) and all(map(matches_type, variant, original))
        case list():
            return all(any(matches_type(item, template) for template in original) for item in variant)
        case dict():
            return matches_type([*variant], [*original]) and matches_type([*variant.values()], [*original.values()])
    return True


@seed(0)
@settings(
    max_examples=100,
    phases=[Phase.explicit, Phase.generate, Phase.shrink],
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
@example(arguments=([math.inf, 10**400] * 5,), literals=[], generator_seed=0)
@given(
    arguments=st.lists(nested_values, max_size=3).map(tuple),
    literals=st.lists(literal_values, max_size=3),
    generator_seed=st.integers(0, 2**32),
)
def test_variants_of_any_nested_example_preserve_types(arguments, literals, generator_seed):
    generator = InputVariantGenerator(literals, generator_seed)
    for _ in range(30):
        assert matches_type(generator.generate_variant(arguments), arguments)


def test_variants_preserve_types_and_exceed_example_domain():
    generator = InputVariantGenerator(["u", 100], seed=1)
    variants = [generator.generate_variant(("abc", [1, 2], {"k": 1.5})) for _ in range(1000)]
    assert {tuple(map(type, variant)) for variant in variants} == {(str, list, dict)}
    texts, lists, _ = zip(*variants)
    assert {"", "ABC"} <= set(texts) and any("u" in text for text in texts)
    assert any(number > 2**32 for numbers in lists for number in numbers)
    assert [] in lists and {-1, 0, 100} <= {number for numbers in lists for number in numbers}
