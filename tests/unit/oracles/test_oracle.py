import itertools
import pickle
import re
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.oracles import create_oracle
from verifier.core import time_limits
from verifier.core.cases import UNKNOWN, Case
from verifier.oracles.oracle import Oracle, OracleError, OracleErrorKind


def get_error(oracle, *inputs, **options):
    with pytest.raises(OracleError) as raised:
        oracle.solve_inputs(inputs, **options)
    return raised.value


def hang_on_three(number):
    for _ in range(10**9 if number == 3 else 0):
        pass
    return number


def create_short_timeout_oracle(solve, **options):
    oracle = create_oracle(solve, **options)
    oracle.timeout_seconds = 0.02
    return oracle


def test_arguments_and_results_are_copied():
    shared_result = []

    def solve(items):
        shared_result.append(items.pop())
        return shared_result

    inputs = [([1],), ([2],)]
    assert create_oracle(solve).solve_inputs(inputs) == [[1], [1, 2]] and inputs == [([1],), ([2],)]


def test_iterators_and_ranges_become_lists():
    assert create_oracle(range).solve_inputs([(2,)]) == [[0, 1]] and create_oracle(reversed).solve_inputs(
        [("ab",)]
    ) == [["b", "a"]]


def test_unpicklable_result_is_converted_to_builtin_type():
    (result,) = create_oracle(lambda: defaultdict(lambda: 0, a=[1])).solve_inputs([()])
    assert type(result) is dict and result == {"a": [1]}


def test_solver_stdout_is_redirected_to_stderr(capsys):
    create_oracle(print).solve_inputs([("noise",)])
    assert capsys.readouterr() == ("", "noise\n")


def test_error_has_input_line_and_reason_and_is_picklable():
    def solve(number):
        number -= 1
        return 1 // number

    error = pickle.loads(pickle.dumps(get_error(create_oracle(solve), (2,), (1,))))
    assert (error.arguments, error.line_number) == ((1,), solve.__code__.co_firstlineno + 2)
    assert error.reason.startswith("ZeroDivisionError") and "solve(1,)" in str(error)


def test_system_exit_raises_oracle_error():
    assert get_error(create_oracle(sys.exit), (3,)).reason == "SystemExit: 3"


def test_timeout_raises_oracle_error_in_any_thread():
    with ThreadPoolExecutor(1) as pool:
        worker_error = pool.submit(get_error, create_short_timeout_oracle(hang_on_three), (3,)).result()
    for error in get_error(create_short_timeout_oracle(hang_on_three), (3,)), worker_error:
        assert error.arguments == (3,) and "did not finish" in error.reason


def test_regex_backtracking_is_interrupted():
    oracle = create_short_timeout_oracle(lambda text: bool(re.fullmatch("(a+)+", text)))
    assert "did not finish" in get_error(oracle, ("a" * 30 + "b",)).reason


def test_ignore_errors_or_best_effort_drops_the_input():
    assert create_short_timeout_oracle(hang_on_three, ignore_errors=True).solve_inputs([(3,)]) == [UNKNOWN]
    assert create_oracle(lambda n: 6 // n, ignore_errors=True).solve_inputs([(0,), (2,)]) == [UNKNOWN, 3]
    assert create_oracle(hang_on_three).solve_inputs([(3,), (4,)], best_effort=True) == [UNKNOWN, 4]


class HangingSolver:
    min_timeout_seconds = 0.1

    def __init__(self):
        self.timeouts = []

    def solve_batch(self, inputs, timeout_seconds, *, isolate):
        self.timeouts.append(timeout_seconds)
        return [OracleError(OracleErrorKind.TIMEOUT, inputs[0], "timeout")]


@pytest.mark.parametrize(
    ("best_effort", "expected_timeouts"),
    [(False, [0.5, 0.25, 0.125, 0.1, 0.1, 0.1]), (True, [0.1 * time_limits.BEST_EFFORT_TIMEOUT_FACTOR] * 4)],
)
def test_timeouts_halve_the_limit_or_end_a_best_effort_batch(best_effort, expected_timeouts):
    oracle = Oracle(HangingSolver(), ignore_errors=True)
    assert oracle.solve_inputs([()] * 6, best_effort=best_effort) == [UNKNOWN] * 6
    assert oracle.solver.timeouts == expected_timeouts


def test_nondeterminism_raises_error_unless_declared():
    counter = itertools.count()
    assert "not deterministic" in get_error(create_oracle(lambda: next(counter)), *[()] * 20).reason
    with pytest.raises(OracleError, match="not deterministic"):
        create_oracle(lambda: next(counter)).check_determinism([Case((), 0)])
    assert len(set(create_oracle(lambda: next(counter), is_deterministic=False).solve_inputs([()] * 20))) == 20


def test_nan_result_is_deterministic():
    assert len(create_oracle(lambda: [float("nan")]).solve_inputs([()] * 20)) == 20
