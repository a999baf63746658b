"""golfcheck has no other thread when it forks its own code."""

import threading

import pytest

from verifier.core.time_limits import TimeLimit
from verifier.execution.requests import ResultMode, RunRequest
from verifier.judging.factory import open_judge
from verifier.judging.settings import Settings
from verifier.sandbox.forking import ForkedTask
from verifier.shortening.shortener import Shortener

PUZZLE = """
from hypothesis import strategies as st
examples = [(1,), (20,)]
inputs = st.tuples(st.integers(0, 99))
def solve(number):
    return number + 1
"""
ANSWER = "read number; echo $((number + 1))"
REQUEST, TIME_LIMIT = RunRequest([["1\n"], ["2\n"]], ResultMode.STDOUT), TimeLimit(20, 60)


@pytest.fixture
def list_new_threads():
    initial_threads = set(threading.enumerate())
    return lambda: [thread.name for thread in threading.enumerate() if thread not in initial_threads]


def test_threads_exit_when_last_program_closes(write_file, list_new_threads):
    with open_judge(str(write_file("puzzle.py", PUZZLE)), Settings(seed=1, jobs=2)) as judge:
        source = judge.load_source(str(write_file("answer.sh", ANSWER)))
        with judge.launch_answer(source) as (_, runner, _):
            runner.run(REQUEST, TIME_LIMIT)
            with judge.launch_answer(source):
                assert list_new_threads()
            assert runner.run(REQUEST, TIME_LIMIT).stdout_per_call == [b"2\n", b"3\n"]
        assert not list_new_threads()


def test_single_worker_starts_no_thread(write_file, list_new_threads):
    """A trusted answer has one worker, and stays open while later judges fork."""
    with (
        open_judge(str(write_file("puzzle.py", PUZZLE)), Settings(seed=1, jobs=1)) as judge,
        judge.launch_answer(judge.load_source(str(write_file("answer.sh", ANSWER)))) as (_, runner, _),
    ):
        assert runner.run(REQUEST, TIME_LIMIT).stdout_per_call == [b"2\n", b"3\n"]
        assert not list_new_threads()


def test_shortener_forks_without_threads(write_file, list_new_threads, monkeypatch):
    threads_per_fork, initialize_task = [], ForkedTask.__init__

    def record_threads(*arguments):
        threads_per_fork.append(list_new_threads())
        initialize_task(*arguments)

    with open_judge(str(write_file("puzzle.py", PUZZLE)), Settings(seed=1, jobs=2, cases=5)) as judge:
        source = judge.load_source(str(write_file("answer.py", "number = int(input())\nprint(number + 1)")))
        report = judge.verify_source(source)
        monkeypatch.setattr(ForkedTask, "__init__", record_threads)
        Shortener(judge, source, report, 0, lambda: None)._create_judge(seed=2, case_factor=1).close()
    assert threads_per_fork
    assert not any(threads_per_fork)
