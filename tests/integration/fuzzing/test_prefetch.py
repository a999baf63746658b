import itertools
import os

import pytest

from verifier.fuzzing import prefetch as prefetch_module
from verifier.fuzzing.prefetch import prefetch_items


@pytest.fixture(params=[True, False], ids=["forked", "in process"])
def is_forked(request, monkeypatch):
    monkeypatch.setattr(prefetch_module, "can_fork", lambda: request.param)
    return request.param


def test_items_arrive_in_order(is_forked):
    with prefetch_items(((index, os.getpid()) for index in range(50)), 2) as items:
        indices, process_ids = zip(*items)
    assert indices == tuple(range(50))
    assert (os.getpid() not in process_ids) == is_forked


def test_error_is_raised_after_preceding_items(is_forked):
    with prefetch_items((6 // divisor for divisor in (3, 2, 0)), 5) as items:
        assert [next(items), next(items)] == [2, 3]
        with pytest.raises(ZeroDivisionError):
            next(items)


@pytest.mark.parametrize("is_forked", [True], indirect=True)
def test_child_of_infinite_iterator_exits_with_context(is_forked):
    with prefetch_items((os.getpid() for _ in itertools.count()), 2) as items:
        child_pid = next(items)
    with pytest.raises(ProcessLookupError):
        os.kill(child_pid, 0)
