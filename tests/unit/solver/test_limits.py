from itertools import count

import pytest

from reference import find_path, grid
from verifier.core.errors import UsageError
from verifier.solver import limits


def test_search_aborts_at_timeout():
    observer = limits.SearchLimits(20, clock=count(step=60).__next__)
    with pytest.raises(UsageError, match="timed out after 20 s"):
        find_path(grid(["AAABAA"] * 6, diagonals=True), "A" * 19, reuse=False, observer=observer)
