"""Local search, with a tester that runs code in this process."""

import itertools

import pytest

from tests.support.in_process_tester import InProcessTester
from verifier.shortening.candidates import Candidate
from verifier.shortening.languages import find_language_rules
from verifier.shortening.passes.minification import minify_candidate
from verifier.shortening.search import LocalSearch

PYTHON = find_language_rules("python")
pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning", "ignore::DeprecationWarning")

ODD_SQUARES_SOURCE = """
def sum_of_odd_squares(numbers):
    total = 0
    for index in range(len(numbers)):
        if numbers[index] % 2 == 1:
            total = total + numbers[index] * numbers[index]
    return total
"""


def run_search(code, tester, step_count=300):
    search = LocalSearch(minify_candidate(Candidate(code, len(code)), PYTHON, tester)[-1], tester)
    list(itertools.islice(search.run_steps(), step_count))
    return search


def sum_odd_squares(numbers):
    return sum(number * number for number in numbers if number % 2)


def test_search_converts_loop_to_sum_and_accounts_for_all_saved_bytes():
    best = run_search(
        ODD_SQUARES_SOURCE, InProcessTester(sum_odd_squares, [[], [1, 2, 3], [4, 7, 7, 10, 5]])
    ).best_candidate
    assert best.size <= len("f=lambda n:sum(i%2*i*i for i in n)")
    assert (
        sum(reduction.saved_bytes for reduction in best.iter_size_reductions()) == len(ODD_SQUARES_SOURCE) - best.size
    )


def test_rejection_also_removes_other_failing_candidates():
    tester = InProcessTester(sum_odd_squares, [[1], [1, 1]])
    search = run_search(ODD_SQUARES_SOURCE, tester)
    tester.inputs = [[], [2, 3, 5]]
    assert not tester.passes_quick_check(search.best_candidate.code)
    search.reject_candidate(search.best_candidate)
    assert tester.passes_quick_check(search.best_candidate.code)
