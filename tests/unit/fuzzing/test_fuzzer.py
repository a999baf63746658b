"""Bugs that uniformly random inputs rarely trigger. Each must be detected with every seed."""

import math
from itertools import groupby

import pytest

from verifier.core.cases import Stage

ROTATION = """
    inputs = st.tuples(*[st.text("abcdefghijklmnopqrstuvwxyz")] * 2)
    def solve(first, second):
        return len(first) == len(second) and second in first + first
"""
PERFECT_CUBE = """
    inputs = st.tuples(st.integers(0, 10**12))
    def solve(n):
        return round(n ** (1 / 3)) ** 3 == n
"""
DIGIT_FACTORIALS = """
    from math import factorial
    inputs = st.tuples(st.integers(10, 10**9))
    def solve(n):
        return n == sum(factorial(int(digit)) for digit in str(n))
"""
PAIR_SUM = """
    inputs = st.tuples(st.lists(st.integers(1000, 10**6)), st.integers(1000, 10**7))
    def solve(items, total):
        return any(first + second == total for index, first in enumerate(items) for second in items[:index])
"""
LONGEST_RUN = """
    from itertools import groupby
    inputs = st.tuples(st.text("abcdefghij"))
    def solve(text):
        return max((len(list(run)) for _, run in groupby(text)), default=0)
"""
THRESHOLD = """
    inputs = st.tuples(st.integers(0, 10**9))
    def solve(units):
        return units * 3 if units < 48_271 else units * 2
"""
BYTE_FIELDS = """
    inputs = st.tuples(st.text("0123456789.", max_size=12))
    examples = [("1.2.3",)]
    def solve(text):
        parts = text.split(".")
        return len(parts) == 3 and all(part and int(part) < 256 for part in parts)
"""
LEAST_COMMON_MULTIPLE = """
    from math import lcm
    inputs = st.tuples(st.integers(1, 10**9), st.integers(1, 10**9))
    def solve(first, second):
        return lcm(first, second)
"""


def get_longest_run_length(text):
    return max((len(list(run)) for _, run in groupby(text)), default=0)


def compute_lcm_in_30_steps(first, second):
    dividend, divisor = first, second
    for _ in range(30):
        if divisor:
            dividend, divisor = divisor, dividend % divisor
    return first * second // dividend


def has_fields_below_255(text):
    return text.count(".") == 2 and all(part and int(part) < 255 for part in text.split("."))


BUGGY_ANSWERS = {
    "permuted": (ROTATION, lambda first, second: sorted(first) == sorted(second)),
    "substring": (ROTATION, lambda first, second: second in first * 2 and first in second * 2),
    "large cube": (PERFECT_CUBE, lambda n: n < 10**9 and round(n ** (1 / 3)) ** 3 == n),
    "rare result": (DIGIT_FACTORIALS, lambda n: False),
    "item used twice": (PAIR_SUM, lambda items, total: any(total - item in items for item in items)),
    "run of ten": (LONGEST_RUN, lambda text: min(9, get_longest_run_length(text))),
    "run of a hundred": (LONGEST_RUN, lambda text: min(99, get_longest_run_length(text))),
    "literal": (THRESHOLD, lambda units: units * 3 if units <= 48_271 else units * 2),
    "literal in text": (BYTE_FIELDS, has_fields_below_255),
    "upper bound": (LEAST_COMMON_MULTIPLE, lambda first, second: math.lcm(first % 10**9, second)),
    "worst case": (LEAST_COMMON_MULTIPLE, compute_lcm_in_30_steps),
}


@pytest.mark.parametrize(("source", "answer"), BUGGY_ANSWERS.values(), ids=BUGGY_ANSWERS)
def test_bug_is_detected(load_puzzle, source, answer):
    puzzle = load_puzzle(source)
    for seed in 1, 2, 3:
        assert any(answer(*case.arguments) != case.expected for case in puzzle.generate_cases(seed=seed)), seed


def test_first_process_per_case_batch_covers_rare_branch(load_puzzle):
    puzzle = load_puzzle("""
        inputs = st.tuples(st.integers(1, 1000))
        def solve(n):
            return n % 3 == 0 and (n % 70 != 0 or n % 9 == 0)
    """)
    for seed in 1, 2, 3:
        first_batch = next(puzzle.generate_batches(case_count=200, seed=seed, is_process_per_case=True))
        assert any(n % 210 == 0 and not result for (n,), result, _ in first_batch.cases)


def test_rare_result_is_at_least_10_percent_of_process_per_case_inputs(load_puzzle):
    results = [
        case.expected
        for case in load_puzzle(PERFECT_CUBE).generate_cases(Stage.FUZZED, case_count=200, is_process_per_case=True)
    ]
    assert len(results) == 200 and sum(results) >= 20
