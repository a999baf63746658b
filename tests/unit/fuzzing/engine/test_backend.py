"""The custom backend supports every public Hypothesis strategy."""

import inspect
import ipaddress
import math
import random
from decimal import Decimal
from random import Random

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st
from hypothesis.lowlevel import many

from tests.support.oracles import create_oracle
from verifier.core.cases import CaseBudget
from verifier.fuzzing.biased_chooser import BiasedChooser
from verifier.fuzzing.calibration import calibrate_runner
from verifier.fuzzing.choices import DrawRequest, SizeLimits, draw_inputs, infer_choices
from verifier.fuzzing.domain import InputDomain
from verifier.fuzzing.engine.provider import clamp_float
from verifier.fuzzing.engine.strategy_runner import StrategyRunner
from verifier.fuzzing.enumerator import InputEnumerator, RankedChooser
from verifier.fuzzing.mutator import ChoiceMutator
from verifier.fuzzing.strategy_source import StrategyCaseSource
from verifier.fuzzing.uniform_chooser import UniformChooser

digits = st.integers(0, 9)
trees = st.deferred(lambda: digits | st.tuples(trees, trees))
deterministic_settings = settings(derandomize=True, database=None, deadline=None)


def is_tree(value):
    return value in range(10) or (len(value) == 2 and all(map(is_tree, value)))


def require_even(number):
    assume(number % 2 == 0)
    return number


@st.composite
def draw_digits_until_zero(draw):
    items = []
    with many() as elements:
        for _ in elements:
            if (digit := draw(digits)) == 0:
                break
            items.append(digit)
    return items


# Each name in `hypothesis.strategies`, a strategy that uses it, and a condition on its values.
STRATEGIES = {
    "binary": (st.binary(min_size=1, max_size=3), lambda data: 1 <= len(data) <= 3),
    "booleans": (st.booleans(), lambda value: type(value) is bool),
    "builds": (st.builds(divmod, digits, st.just(3)), lambda pair: pair[1] < 3),
    "characters": (st.characters(categories=["Lu"]), str.isupper),
    "complex_numbers": (st.complex_numbers(max_magnitude=2), lambda z: abs(z) <= 2.001),
    "composite": (draw_digits_until_zero(), all),
    "data": (st.builds(lambda data: data.draw(digits), st.data()), lambda n: n in range(10)),
    "dates": (st.dates(), lambda date: date.year >= 1),
    "datetimes": (st.datetimes(), lambda time: time.tzinfo is None),
    "decimals": (st.decimals(0, 1, places=2), lambda x: x == x.quantize(Decimal("0.01")) <= 1),
    "deferred": (trees, is_tree),
    "dictionaries": (st.dictionaries(digits, st.text(), min_size=2), lambda items: len(items) >= 2),
    "emails": (st.emails(), lambda address: "@" in address),
    "fixed_dictionaries": (
        st.fixed_dictionaries({"a": digits}, optional={"b": digits, "c": st.lists(digits)}),
        lambda record: {"a"} <= record.keys() <= {"a", "b", "c"},
    ),
    "floats": (st.floats(-1, -0.0, width=32, allow_subnormal=False), lambda x: math.copysign(1, x) < 0),
    "fractions": (st.fractions(0, 1, max_denominator=9), lambda x: 0 <= x <= 1 and x.denominator <= 9),
    "from_regex": (st.from_regex(r"(a|bc)+\d\1", fullmatch=True), lambda text: text[0] in "ab"),
    "from_type": (st.from_type(dict[str, list[int]]), lambda value: type(value) is dict),
    "frozensets": (st.frozensets(digits, min_size=8), lambda items: len(items) >= 8),
    "functions": (st.functions(returns=digits).map(lambda call: call()), lambda n: n in range(10)),
    "integers": (st.integers(max_value=-5), lambda n: n <= -5),
    "ip_addresses": (st.ip_addresses(v=4), lambda address: type(address) is ipaddress.IPv4Address),
    "iterables": (st.iterables(digits, max_size=3).map(list), lambda items: len(items) <= 3),
    "just": (st.just(7) | st.just(8), lambda n: n in (7, 8)),
    "lists": (st.lists(st.lists(st.none(), max_size=2), min_size=3, max_size=3), lambda rows: len(rows) == 3),
    "none": (st.lists(st.none()), lambda items: not any(items)),
    "nothing": (st.nothing() | digits, lambda n: n in range(10)),
    "one_of": (st.one_of(digits, st.text("a")), lambda value: type(value) in (int, str)),
    "permutations": (st.permutations("abcde"), lambda items: sorted(items) == list("abcde")),
    "random_module": (st.random_module().map(lambda _: random.random()), lambda x: 0 <= x < 1),
    "randoms": (st.randoms().map(lambda rng: rng.sample(range(9), 3)), lambda items: len({*items}) == 3),
    "recursive": (st.recursive(digits, lambda tree: st.tuples(tree, tree), max_leaves=4), is_tree),
    "runner": (st.tuples(st.runner(default=None), digits), lambda pair: pair[0] is None),
    "sampled_from": (st.sampled_from("abcdef").filter("ef".__contains__), lambda letter: letter in "ef"),
    "sets": (st.sets(st.sampled_from("abc"), min_size=1), lambda items: 1 <= len(items) <= 3),
    "shared": (st.tuples(*[st.shared(digits, key="digit")] * 2), lambda pair: pair[0] == pair[1]),
    "slices": (st.slices(5), lambda indices: len("abcde"[indices]) <= 5),
    "text": (st.text(st.sampled_from("ab") | st.just("c"), min_size=2), lambda text: len(text) >= 2),
    "timedeltas": (st.timedeltas(), lambda duration: duration.seconds >= 0),
    "times": (st.times(), lambda time: time.hour < 24),
    "timezone_keys": (st.timezone_keys(), lambda key: type(key) is str),
    "timezones": (st.timezones().map(str), lambda key: type(key) is str),
    "tuples": (st.tuples(digits, st.tuples()), lambda pair: pair[1] == ()),
    "uuids": (st.uuids(version=4), lambda value: value.version == 4),
    "assume in map": (digits.map(require_even), lambda n: n % 2 == 0),
    "flatmap": (
        digits.flatmap(lambda n: st.lists(st.just(n), min_size=n)),
        lambda ns: len(ns) >= sum(ns[:1]),
    ),
}


def create_runner(strategy):
    runner = StrategyRunner(InputDomain(st.tuples(strategy)))
    calibrate_runner(runner)
    return runner


def draw_values(runner, requests):
    return [drawn.arguments[0] for drawn in runner.run_task(draw_inputs(requests))]


def test_every_public_strategy_is_tested():
    functions = {name for name in st.__all__ if inspect.isfunction(getattr(st, name))}
    assert functions - STRATEGIES.keys() == {"register_type_strategy"}


@pytest.mark.parametrize(("strategy", "is_valid"), STRATEGIES.values(), ids=STRATEGIES)
def test_every_chooser_draws_valid_values(strategy, is_valid):
    runner, rng = create_runner(strategy), Random(1)
    biased_chooser, mutator = BiasedChooser(rng, [], SizeLimits()), ChoiceMutator(rng, [])
    inputs = runner.run_task(draw_inputs([DrawRequest(UniformChooser(rng))] * 20))
    requests = (biased_chooser.make_request(mutator.mutate_choices(drawn.choices)) for drawn in inputs * 2)
    inputs += runner.run_task(draw_inputs(requests)) + runner.run_task(InputEnumerator().draw_next_inputs(10))
    values = [drawn.arguments[0] for drawn in inputs]
    assert [value for value in values if not is_valid(value)] == []
    assert len({*map(repr, values)}) > 1


choice_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda children: st.lists(children, max_size=4) | st.lists(children, max_size=4).map(tuple),
)


@settings(deterministic_settings, max_examples=60, suppress_health_check=[HealthCheck.too_slow])
@given(
    st.sampled_from(["fixed_dictionaries", "dictionaries", "lists", "floats", "sets"]),
    st.lists(choice_values),
)
def test_arbitrary_choices_give_valid_value_that_replays(name, choices):
    strategy, is_valid = STRATEGIES[name]
    runner, chooser = StrategyRunner(InputDomain(st.tuples(strategy))), UniformChooser(Random(0))
    inputs = runner.run_task(draw_inputs([DrawRequest(chooser, tuple(choices))]))
    values = [drawn.arguments[0] for drawn in inputs]
    assert all(map(is_valid, values))
    assert draw_values(runner, [DrawRequest(RankedChooser(), drawn.choices) for drawn in inputs]) == values


@deterministic_settings
@given(st.floats(), st.floats(allow_nan=False), st.floats(allow_nan=False))
def test_clamped_float_is_in_range(number, first_bound, second_bound):
    low, high = sorted([first_bound, second_bound])
    clamped = clamp_float(number, low, high, math.ulp(0))
    assert low <= clamped <= high
    assert clamped == number or not low <= number <= high


def test_inferred_choices_reproduce_value():
    strategy = st.tuples(st.lists(st.tuples(digits, st.text())), st.dictionaries(st.text(), st.binary()))
    value = [(3, "ab"), (0, "")], {"key": b"\xff"}
    assert draw_values(create_runner(strategy), [DrawRequest(RankedChooser(), infer_choices(value))]) == [value]


def find_coverage(strategy):
    case_source = StrategyCaseSource(InputDomain(st.tuples(strategy)), create_oracle(lambda *_: 0), [])
    batches = list(case_source.generate_batches(CaseBudget(1, 100, is_process_per_case=False)))
    return {repr(case.arguments[0]) for batch in batches for case in batch.cases}, batches[-1].coverage


def test_lists_with_different_bounds_are_exhausted():
    values, coverage = find_coverage(st.tuples(*(st.lists(st.booleans(), max_size=size) for size in (2, 3))))
    assert len(values) == 7 * 15 and coverage


def test_shared_value_varies_between_inputs():
    assert len(find_coverage(st.shared(digits))[0]) == 10


def test_input_above_hypothesis_buffer_size_is_drawn():
    strategy = st.lists(st.text("ab", min_size=5000), min_size=4)
    assert draw_values(create_runner(strategy), [DrawRequest(RankedChooser())]) == [["a" * 5000] * 4]


def test_drawing_leaves_the_random_module_unchanged():
    state = random.getstate()
    values = draw_values(create_runner(st.builds(random.random)), [DrawRequest(RankedChooser())] * 5)
    assert len({*values}) == 5 and random.getstate() == state
