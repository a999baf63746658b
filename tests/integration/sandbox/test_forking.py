"""Forked tasks and worker pools, which run golfcheck's own code in child processes."""

import os
import threading
from contextlib import closing

import pytest

from verifier.sandbox.forking import ForkedTask, collect_in_subprocess
from verifier.sandbox.workers import map_in_parallel


def test_message_larger_than_pipe_buffer_round_trips():
    messages = [None, os.urandom(1 << 20), "last"]
    assert collect_in_subprocess(iter(messages), 5) == messages


def test_collection_stops_at_an_item_that_exceeds_the_timeout():
    assert collect_in_subprocess((sum(range(end)) for end in (4, 10**10, 5)), 0.05) == [6]


def test_child_blocks_until_credit_is_granted():
    with closing(ForkedTask(lambda parent: parent.send_message(parent.wait_for_credit()))) as child:
        assert not child.wait_for_message(0.05)
        child.grant_credits(1)
        assert child.receive_message() is True
        with pytest.raises(EOFError):
            child.receive_message()
        child.grant_credits(1)  # the child has exited, which is not an error


def test_worker_pool_restores_environment(monkeypatch):
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    assert list(map_in_parallel(os.getenv, ["PYTHONSAFEPATH"], worker_count=1, chunk_size=1)) == ["1"]
    assert "PYTHONSAFEPATH" not in os.environ


def test_forking_with_a_live_thread_warns():
    stop_event = threading.Event()
    thread = threading.Thread(target=stop_event.wait, args=[20])
    thread.start()
    try:
        with pytest.warns(DeprecationWarning, match="multi-threaded"):
            ForkedTask(lambda parent: None).close()
    finally:
        stop_event.set()
        thread.join()
