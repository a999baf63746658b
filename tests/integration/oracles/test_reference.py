"""The reference solver in a forked process."""

import pytest

from tests.support.oracles import create_oracle
from verifier.core.cases import UNKNOWN
from verifier.oracles.oracle import OracleError


def get_error(oracle, *inputs, **options):
    with pytest.raises(OracleError) as raised:
        oracle.solve_inputs(inputs, **options)
    return raised.value


def create_short_timeout_oracle(solve, **options):
    oracle = create_oracle(solve, **options)
    oracle.timeout_seconds = 0.02
    return oracle


def test_isolated_solver_interrupts_native_loop(monkeypatch):
    monkeypatch.setattr("verifier.oracles.reference.can_fork", lambda: True)  # pytest may have threads

    def sum_range(number):
        return sum(range(number))

    assert get_error(create_short_timeout_oracle(sum_range), (4,), (10**9,), isolate=True).arguments == (10**9,)
    lenient_oracle = create_short_timeout_oracle(sum_range, ignore_errors=True)
    assert lenient_oracle.solve_inputs([(4,), (10**9,)], isolate=True) == [6, UNKNOWN]
    assert get_error(create_oracle(sum_range), (4,), ("x",), isolate=True).reason.startswith("TypeError")
