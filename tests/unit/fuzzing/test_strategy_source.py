import itertools
import math
import pickle
from contextlib import closing

import pytest
from hypothesis import strategies as st

from tests.support.oracles import create_oracle, get_frozen_time
from verifier.core.cases import Case, CaseBudget, Stage
from verifier.fuzzing import enumerator, fuzzer
from verifier.fuzzing.choices import NORMAL_MAX_LENGTH
from verifier.fuzzing.domain import InputDomain
from verifier.fuzzing.engine.strategy_runner import StrategyRunner
from verifier.fuzzing.schedule import EXHAUSTIVE_COVERAGE_MESSAGE
from verifier.fuzzing.strategy_source import StrategyCaseSource
from verifier.oracles.oracle import Oracle, OracleError
from verifier.oracles.reference import ReferenceSolver


def generate_batches(strategy, case_count=400, seed=1, oracle=None):
    case_source = StrategyCaseSource(InputDomain(st.tuples(strategy)), oracle or create_oracle(lambda value: 0), [])
    return list(case_source.generate_batches(CaseBudget(seed, case_count, is_process_per_case=False)))


def get_values(batches):
    return [case.arguments[0] for batch in batches for case in batch.cases]


@st.composite
def draw_list_and_index(draw):
    items = draw(st.lists(st.integers(-5, 5), min_size=1))
    return items, draw(st.integers(0, len(items) - 1))


def is_nested_digits(value):
    return all(map(is_nested_digits, value)) if isinstance(value, list) else value in range(10)


@pytest.mark.parametrize(
    ("strategy", "is_in_domain"),
    [
        (st.integers(-70_000, -3), lambda n: -70_000 <= n <= -3),
        (st.integers(min_value=10**30), lambda n: n >= 10**30),
        (st.integers().filter(lambda n: n % 3 == 1), lambda n: n % 3 == 1),
        (st.floats(0.25, 8, exclude_min=True), lambda x: 0.25 < x <= 8),
        (st.floats(allow_nan=False, allow_infinity=False), math.isfinite),
        (st.floats(), lambda x: type(x) is float),
        (st.text("XO.", min_size=11, max_size=11), lambda s: len(s) == 11 and set(s) <= set("XO.")),
        (st.text("([ab])", min_size=3, max_size=40), lambda s: 3 <= len(s) <= 40 and set(s) <= set("([ab])")),
        (st.text(st.characters(min_codepoint=500)), lambda s: all(ord(c) >= 500 for c in s)),
        (st.text(), lambda s: s.encode().decode() == s),
        (st.binary(min_size=2), lambda b: type(b) is bytes and len(b) >= 2),
        (st.from_regex(r"[a-c]{2,}-[0-9]", fullmatch=True), lambda s: s[-2] == "-" and len(s) >= 4),
        (st.dates().map(str), lambda s: len(s) == 10),
        (st.lists(st.integers(1, 30), min_size=4, unique=True), lambda a: len(a) == len(set(a)) >= 4),
        (st.lists(st.integers(), max_size=9, unique_by=abs), lambda a: len(a) == len({*map(abs, a)}) <= 9),
        (st.lists(st.integers(0, 9), min_size=2).map(sorted), lambda a: len(a) >= 2 and a == sorted(a)),
        (st.dictionaries(st.text("ab"), st.booleans(), min_size=2), lambda d: len(d) >= 2),
        (st.permutations(range(9)), lambda p: sorted(p) == list(range(9))),
        (st.none() | st.integers(5, 10**6) | st.just("x"), lambda v: v in (None, "x") or v >= 5),
        (st.recursive(st.integers(0, 9), st.lists, max_leaves=10), is_nested_digits),
        (draw_list_and_index(), lambda pair: 0 <= pair[1] < len(pair[0])),
    ],
)
def test_inputs_are_distinct_and_in_domain(strategy, is_in_domain):
    batches = generate_batches(strategy)
    values = get_values(batches)
    assert [value for value in values if not is_in_domain(value)] == []
    assert len({*map(repr, values)}) == len(values)
    assert sum(len(batch.cases) for batch in batches if batch.stage == Stage.FUZZED) == 400
    assert not any(batch.coverage for batch in batches)


@pytest.mark.parametrize(
    ("strategy", "domain"),
    [
        (st.integers(-3, 9000), range(-3, 9001)),
        (st.integers(-900, 4), range(-900, 5)),
        (st.integers(0, 999).filter(lambda n: n % 7 == 0), range(0, 1000, 7)),
        (st.text("a", max_size=50), ["a" * length for length in range(51)]),
        (st.permutations("abcd").map(tuple), list(itertools.permutations("abcd"))),
        (
            st.tuples(st.booleans(), st.none() | st.just(2)),
            [(False, None), (False, 2), (True, None), (True, 2)],
        ),
        (
            st.lists(st.integers(1, 3), unique=True).map(tuple),
            [items for length in range(4) for items in itertools.permutations([1, 2, 3], length)],
        ),
    ],
)
def test_small_domain_is_exhausted_and_last_batch_reports_coverage(strategy, domain):
    batches = generate_batches(strategy)
    assert sorted(map(repr, get_values(batches))) == sorted(map(repr, domain))
    assert [batch.coverage for batch in batches] == [""] * (len(batches) - 1) + [EXHAUSTIVE_COVERAGE_MESSAGE]
    exhaustive_batches = [batch for batch in batches if batch.stage == Stage.EXHAUSTIVE]
    assert [batch.remaining_case_count for batch in exhaustive_batches] == [
        len(get_values(exhaustive_batches[index + 1 :])) for index in range(len(exhaustive_batches))
    ]


def test_coverage_is_not_reported_if_oracle_skips_input():
    batches = generate_batches(st.integers(0, 20), oracle=create_oracle(lambda n: 1 // (n - 7), ignore_errors=True))
    assert len(get_values(batches)) == 20 and not batches[-1].coverage


def test_float_range_is_not_reported_as_exhausted():
    assert not any(batch.coverage for batch in generate_batches(st.floats(0, 1)))


def test_nondeterministic_strategy_is_not_reported_as_exhausted():
    counter = itertools.count()
    batches = generate_batches(st.builds(lambda: next(counter)))
    assert len(get_values(batches)) == 400 and not batches[-1].coverage


def test_depth_limit_does_not_exhaust_infinite_strategy():
    numerals = st.deferred(lambda: st.just("") | numerals.map(lambda numeral: numeral + "I"))
    assert not generate_batches(numerals)[-1].coverage


def test_zero_case_count_generates_no_batches():
    assert generate_batches(st.integers(0, 9), case_count=0) == []


def test_unsatisfiable_strategy_terminates(monkeypatch):
    monkeypatch.setattr(enumerator, "MAX_SEQUENCE_COUNT", 1000)
    assert get_values(generate_batches(st.integers().filter(lambda n: str(n) == "x"))) == []


def test_strategy_exception_propagates():
    with pytest.raises(ZeroDivisionError):
        generate_batches(st.integers().map(lambda n: 1 // n))


def test_seen_input_set_is_bounded(monkeypatch):
    monkeypatch.setattr(fuzzer, "MAX_SEEN_INPUTS", 500)
    with closing(
        fuzzer.Fuzzer(
            StrategyRunner(InputDomain(st.tuples(st.integers()))),
            create_oracle(abs),
            [],
            None,
            0,
            get_frozen_time,
        )
    ) as integer_fuzzer:
        assert len(integer_fuzzer.generate_cases(3000)) >= 3000 and len(integer_fuzzer.seen_input_hashes) <= 501


def test_stress_inputs_come_last_in_ascending_length():
    batches = generate_batches(st.lists(st.integers(0, 9)))
    fuzzed_batches = [batch for batch in batches if batch.stage == Stage.FUZZED]
    lengths = [len(value) for value in get_values(batches[len(fuzzed_batches) :])]
    assert max(map(len, get_values(fuzzed_batches))) <= NORMAL_MAX_LENGTH
    assert lengths == sorted(lengths) and lengths[0] > NORMAL_MAX_LENGTH and lengths[-1] > 256


def test_oracle_error_is_ignored_only_on_stress_inputs():
    def get_length_or_overflow(items):
        if len(items) > 50:
            raise RecursionError
        return len(items)

    lists = get_values(generate_batches(st.lists(st.booleans()), oracle=create_oracle(get_length_or_overflow)))
    assert NORMAL_MAX_LENGTH < max(map(len, lists)) <= 50
    with pytest.raises(OracleError):
        generate_batches(st.lists(st.booleans()), oracle=create_oracle(lambda items: items[0]))


def test_sample_is_bounded_and_deterministic():
    case_source = StrategyCaseSource(InputDomain(st.tuples(st.lists(st.integers()))), create_oracle(sum), [])
    sample = case_source.sample_cases(20)
    assert 10 <= len(sample) <= 20 and sample == case_source.sample_cases(20)
    assert all(case == Case(case.arguments, sum(case.arguments[0])) for case in sample)


def test_batches_are_picklable():
    batches = generate_batches(st.lists(st.text()), case_count=50)
    assert pickle.loads(pickle.dumps(batches)) == batches


def test_mutants_do_not_corrupt_reference_memo(load_puzzle):
    puzzle = load_puzzle("""
        inputs = st.tuples(st.integers(0, 300))
        memo = {0: 0}
        def solve(n):
            if n + 1 not in memo:
                memo[n + 1] = 2 * n + 2
            return memo.get(n, 2 * n)
    """)
    assert {case.arguments[0]: case.expected for case in puzzle.generate_cases()} == {n: 2 * n for n in range(301)}


@pytest.mark.parametrize(("seconds_per_batch", "is_complete"), [(0, True), (0.3, True), (5, False)])
def test_exhaustive_stage_is_limited_by_oracle_time(seconds_per_batch, is_complete):
    clock = itertools.count(step=seconds_per_batch).__next__
    oracle = Oracle(ReferenceSolver(abs, clock=clock), is_deterministic=False)
    source = StrategyCaseSource(InputDomain(st.tuples(st.integers(1, 3000))), oracle, [])
    batches = list(source.generate_batches(CaseBudget(1, 100, is_process_per_case=False)))
    assert (len(get_values(batches)) == 3000) == is_complete
    assert (batches[-1].coverage == EXHAUSTIVE_COVERAGE_MESSAGE) == is_complete
