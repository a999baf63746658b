"""The shortener's time budget, on a fake clock."""

import itertools

from verifier.judging.factory import open_judge
from verifier.judging.settings import Settings
from verifier.shortening.search import LocalSearch
from verifier.shortening.shortener import Shortener

MAX_STEP_COUNT = 1000


def test_search_stops_when_injected_clock_passes_deadline(digit_sum_puzzle, write_file, monkeypatch):
    step_count = 0

    def run_steps(search):
        nonlocal step_count
        for _ in itertools.repeat(None, MAX_STEP_COUNT):
            step_count += 1
            search.tested_count += 1
            yield

    monkeypatch.setattr(LocalSearch, "run_steps", run_steps)
    path = str(write_file("a.py", "f=lambda n:sum(map(int,str(n)))"))
    with open_judge(str(digit_sum_puzzle), Settings(seed=1, cases=10), [path]) as judge:
        source = judge.load_source(path)
        report = judge.verify_source(source)
        # Each step takes 1,000 seconds, so the real duration of a check is negligible.
        shortener = Shortener(judge, source, report, 100_500, lambda: None, clock=lambda: 1000 * step_count)
        shortener.shorten_answer()
    assert step_count == 101
