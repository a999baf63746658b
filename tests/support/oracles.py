"""Oracles for tests."""

from verifier.oracles.oracle import Oracle
from verifier.oracles.reference import ReferenceSolver


def get_frozen_time():
    """A clock that never advances, so that no time budget depends on the machine's speed."""
    return 0.0


def create_oracle(solve, **options):
    return Oracle(ReferenceSolver(solve, clock=get_frozen_time), **options)
