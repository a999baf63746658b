import itertools

import pytest
from hypothesis import strategies as st

from tests.support.oracles import create_oracle
from verifier.core.cases import Batch, Case, CaseBudget, Stage, get_input_sort_key
from verifier.core.clock import Deadline
from verifier.fuzzing.batch_source import BatchCaseSource
from verifier.fuzzing.domain import InputDomain
from verifier.fuzzing.engine.strategy_runner import StrategyRunner
from verifier.fuzzing.strategy_source import StrategyCaseSource


class SimulatedProblem:
    """A ReductionProblem whose answer fails where `is_wrong_on` holds. Its clock does not advance."""

    def __init__(self, best_case, is_wrong_on):
        self.best_case, self.is_wrong_on, self.tried_inputs = best_case, is_wrong_on, []

    def get_best_case(self):
        return self.best_case

    def try_cases(self, cases):
        self.tried_inputs += [case.arguments for case in cases]
        failing_case = next((case for case in cases if self.is_wrong_on(*case.arguments)), None)
        if failing_case:
            self.best_case = min(self.best_case, failing_case, key=lambda case: get_input_sort_key(case.arguments))
        return bool(failing_case)

    def get_elapsed_seconds(self):
        return 0

    def is_out_of_time(self):
        return False


def run_passes(source, batch, case, is_wrong_on):
    problem = SimulatedProblem(case, is_wrong_on)
    for run_pass in source.create_reduction_passes(batch):
        run_pass(problem)
    return problem


def reduce_example(strategy, example, is_wrong_on):
    source = StrategyCaseSource(InputDomain(strategy), create_oracle(lambda *_: 0), [example])
    return run_passes(source, Batch(Stage.LISTED, [Case(example, 0)]), Case(example, 0), is_wrong_on)


@pytest.mark.parametrize(
    ("strategy", "example", "is_wrong_on", "expected"),
    [
        (st.integers(1, 10**9), 1728, lambda n: n % 9 == 0, 9),
        (st.integers(1, 10**9), 41041, lambda n: n in (561, 1105, 41041), 561),
        (st.integers(500, 10**9), 98765, lambda n: n > 70_000, 70_001),
        (st.lists(st.integers(3, 99)), [50, 7, 80, 7], lambda a: len(set(a)) < len(a), [3, 3]),
        (st.lists(st.integers(1, 50), unique=True), [9, 44, 3, 48], lambda a: max([0, *a]) > 40, [41]),
        (st.binary(), b"many bytes", lambda data: b"y" in data, b"y"),
        (st.text("abc").map(lambda s: s + "!"), "cabbac!", lambda s: "bb" in s, "bb!"),
        (st.integers(0, 10**6).map(lambda n: -3 * n), -2_999_997, lambda n: n < -9000, -9003),
    ],
)
def test_listed_input_is_reduced(strategy, example, is_wrong_on, expected):
    assert reduce_example(st.tuples(strategy), (example,), is_wrong_on).best_case.arguments == (expected,)


def test_every_candidate_is_in_domain():
    odd_integers = st.tuples(st.integers(100, 10**6).filter(lambda n: n % 2))
    problem = reduce_example(odd_integers, (9999,), lambda n: n % 9 == 0)
    assert problem.best_case.arguments == (117,)
    assert all(n >= 100 and n % 2 for (n,) in problem.tried_inputs)


def test_two_arguments_are_reduced_together():
    def is_wrong_on(first, second):
        return len(first) == len(second) and set(first) == set(second) and sorted(first) != sorted(second)

    pairs = st.tuples(st.text("abcd"), st.text("abcd"))
    first, second = reduce_example(pairs, ("dddddddcdddd", "dddddddcdddc"), is_wrong_on).best_case.arguments
    assert len(first) == len(second) == 3


def test_no_larger_input_is_tried():
    assert reduce_example(st.tuples(st.integers(100, 999)), (5,), lambda n: True).tried_inputs == []


def reduce_first_failure(source, is_wrong_on):
    for batch in source.generate_batches(CaseBudget(1, 500, is_process_per_case=False)):
        for case in batch.cases:
            if is_wrong_on(*case.arguments):
                return run_passes(source, batch, case, is_wrong_on).best_case.arguments


def test_stress_input_from_mapped_strategy_is_reduced():
    strategy = st.tuples(st.lists(st.integers(0, 9)).map(lambda digits: "".join(map(str, digits))))
    source = StrategyCaseSource(InputDomain(strategy), create_oracle(len), [])
    assert reduce_first_failure(source, lambda text: len(text) > 60) == ("0" * 61,)


def test_input_group_is_reduced():
    groups = st.lists(st.tuples(st.integers(0, 255)), min_size=2, max_size=2)
    source = BatchCaseSource(lambda: groups, create_oracle(abs).solve_inputs)
    assert reduce_first_failure(source, lambda n: n > 50) == (51,)


@pytest.mark.parametrize("seconds", [1, 3, 10])
def test_shrinking_stops_at_the_deadline(seconds):
    deadline, tried_inputs = Deadline(itertools.count().__next__, seconds + 1), []
    StrategyRunner(InputDomain(st.tuples(st.integers()))).shrink_input(
        (10**9,),
        lambda arguments: tried_inputs.append(arguments) or arguments > (10**6,),
        deadline.has_expired,
    )
    assert tried_inputs[0] == (10**9,) and len(tried_inputs) <= seconds
