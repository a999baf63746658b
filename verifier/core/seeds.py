"""Seeds for a run, and for the `random` module."""

import contextlib
from collections.abc import Iterator
from os import urandom
lazy import random


def generate_seed() -> int:
    """Return a random seed of at most six digits, so that it is easy to retype."""
    return int.from_bytes(urandom(4)) % 1_000_000


@contextlib.contextmanager
def use_random_seed(seed: int) -> Iterator[None]:
    """Seed the `random` module with `seed` for a puzzle's code, and restore its state on exit."""
    state = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(state)
