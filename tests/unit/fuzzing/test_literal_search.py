"""Targeted cases that contain an answer's literals."""

import pytest
from hypothesis import strategies as st

from tests.support.oracles import create_oracle
from verifier.core.cases import CaseBudget
from verifier.fuzzing.domain import InputDomain
from verifier.fuzzing.strategy_source import StrategyCaseSource
from verifier.inference.strategy import infer_domain


def find_literal_inputs(domain, literals, examples=(), is_process_per_case=False):
    case_source = StrategyCaseSource(domain, create_oracle(lambda *_: 0), examples)
    batches = case_source.build_literal_batches(literals, CaseBudget(1, 200, is_process_per_case))
    return [case.arguments for batch in batches for case in batch.cases]


@pytest.mark.parametrize(
    ("strategy", "literal", "contains_literal"),
    [
        (st.integers(0, 10**9), 48271933, lambda n: n == 48271933),
        (st.integers(-(10**9), 0), 777_001, lambda n: n == -777_001),
        (st.floats(0, 10), 2.718, lambda x: x == 2.718),
        (st.lists(st.integers()), 99_999, lambda items: 99_999 in items),
        (st.text("abcdefgh"), "cabbage", lambda text: text == "cabbage"),
        (st.text("abcdefgh"), "cabbage", lambda text: "cabbage" in text != "cabbage"),
        (st.dictionaries(st.text(), st.integers()), "magic", lambda record: "magic" in record),
        (st.integers(0, 10**9).map(str), 5551234, lambda text: text == "5551234"),
    ],
)
@pytest.mark.parametrize("is_process_per_case", [False, True])
def test_literal_appears_in_inputs(strategy, literal, contains_literal, is_process_per_case):
    inputs = find_literal_inputs(
        InputDomain(st.tuples(strategy)), [literal, 17, "x"], is_process_per_case=is_process_per_case
    )
    assert any(contains_literal(*arguments) for arguments in inputs)


def test_literal_outside_domain_is_skipped():
    domain = InputDomain(st.tuples(st.integers(0, 1000).filter(lambda n: n % 2), st.text("ab")))
    assert find_literal_inputs(domain, [5000, "abc"]) == []


def test_literal_is_inserted_in_inferred_stdin():
    examples = [("3\n100000 20 3\n",), ("2\n7 50000\n",)]
    assert any("61873" in text.split() for (text,) in find_literal_inputs(infer_domain(examples), [61873], examples))
