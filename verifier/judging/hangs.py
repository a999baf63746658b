"""Distinguish an answer that hangs from one that is slow. `--allow-slow` accepts only the latter."""

from collections.abc import Sequence
from operator import ge

from verifier.core.cases import Case
from verifier.judging.batch_executor import CaseFailure
from verifier.puzzles.model import Puzzle
from verifier.sandbox.limits import FailureKind


def is_hang(puzzle: Puzzle, timeout: CaseFailure, finished_cases: Sequence[Case]) -> bool:
    """Return whether a trivial answer would pass `finished_cases`, or `timeout` is on the smallest case."""
    if not puzzle.create_interactor and _is_passed_by_identity(puzzle, finished_cases, timeout.case):
        return True
    first, *others = finished_cases
    if puzzle.create_interactor:  # its cases have no single expected result
        excludes_constant = any(case.arguments != first.arguments for case in others)
    else:
        excludes_constant = any(puzzle.comparator(case, first.expected) for case in others)
    size = puzzle.size_metric.get_size(timeout.case.arguments)
    other_sizes = {puzzle.size_metric.get_size(case.arguments) for case in finished_cases} - {size}
    is_smallest = bool(other_sizes) and all(all(map(ge, other, size)) for other in other_sizes)
    is_case_timeout = timeout.fault is not None and timeout.fault.cause is FailureKind.CASE_TIMEOUT
    return not excludes_constant or (is_smallest and is_case_timeout)


def _is_passed_by_identity(puzzle: Puzzle, finished_cases: Sequence[Case], timed_out_case: Case) -> bool:
    """Return whether returning one argument passes `finished_cases`, but fails some other known case."""

    def passes_all(index: int, cases: Sequence[Case]) -> bool:
        return all(index < len(case.arguments) and not puzzle.comparator(case, case.arguments[index]) for case in cases)

    known_cases = [timed_out_case, *puzzle.examples, *puzzle.listed_cases]
    return any(
        passes_all(index, finished_cases) and not passes_all(index, known_cases)
        for index in range(len(timed_out_case.arguments))
    )
