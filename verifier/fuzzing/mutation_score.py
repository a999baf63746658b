"""Measure a puzzle's cases: their results, their line coverage of `solve`, and the mutants they miss."""

from collections import Counter
from random import Random
from typing import NamedTuple

from verifier.core.cases import UNKNOWN, Arguments, Case, CaseBudget, build_cases
from verifier.core.escaping import truncate_text
from verifier.fuzzing.instrumented_solver import ExecutionTrace, InstrumentedSolver, Mutant, instrument_solver
from verifier.fuzzing.strategy_source import StrategyCaseSource

CASE_COUNT = 2000
INITIAL_CASE_COUNT = 300
TOP_RESULT_COUNT = 3
MAX_MUTANT_COUNT = 100
MAX_STEPS_PER_TRACE = 100_000
MAX_TOTAL_TRACE_STEPS = 3_000_000
MAX_STEPS_PER_MUTANT = 300_000


class ResultFrequency(NamedTuple):
    result: str  # its repr, truncated
    case_count: int


class SurvivingMutant(NamedTuple):
    """A mutant that passed every case. Either a case is missing, or the mutant is equivalent."""

    line_number: int
    description: str  # such as "a < b -> a <= b"


class SolverCoverage(NamedTuple):
    traced_case_count: int
    uncovered_lines: list[int]
    mutant_count: int
    surviving_mutants: list[SurvivingMutant]


class MutationScore(NamedTuple):
    case_count: int
    coverage: str  # see Batch
    distinct_result_count: int
    top_results: list[ResultFrequency]
    solver_coverage: SolverCoverage | None  # None without the source of a `solve`


def measure_mutation_score(source: StrategyCaseSource) -> MutationScore:
    """Measure the cases that a function answer gets with seed 0."""
    batches = list(source.generate_batches(CaseBudget(0, CASE_COUNT, is_process_per_case=False)))
    cases = build_cases(source.oracle.solve_inputs, source.examples) + [
        case for batch in batches for case in batch.cases
    ]
    result_counts = Counter(repr(case.expected) for case in cases)
    top_results = [
        ResultFrequency(truncate_text(result, 40), count)
        for result, count in result_counts.most_common(TOP_RESULT_COUNT)
    ]
    solver = instrument_solver(source.solve)
    coverage = batches[-1].coverage if batches else ""
    return MutationScore(
        len(cases),
        coverage,
        len(result_counts),
        top_results,
        _measure_solver_coverage(solver, cases) if solver else None,
    )


def _measure_solver_coverage(solver: InstrumentedSolver, cases: list[Case]) -> SolverCoverage:
    """Trace the first cases, then the others in random order, up to MAX_TOTAL_TRACE_STEPS."""
    mutants = solver.build_mutants(MAX_MUTANT_COUNT)
    traces: list[tuple[Arguments, ExecutionTrace]] = []
    step_count = 0
    with solver.enable_tracing():
        for case in cases[:INITIAL_CASE_COUNT] + Random(0).sample(
            cases[INITIAL_CASE_COUNT:], len(cases[INITIAL_CASE_COUNT:])
        ):
            if step_count < MAX_TOTAL_TRACE_STEPS:
                trace = solver.trace_call(case.arguments, MAX_STEPS_PER_TRACE)
                traces.append((case.arguments, trace))
                step_count += trace.step_count
        traces.sort(key=lambda pair: pair[1].step_count)
        survivors = [
            SurvivingMutant(mutant.line_number, mutant.description)
            for mutant in mutants
            if _does_mutant_survive(solver, mutant, traces)
        ]
    uncovered_lines = solver.line_numbers.difference(*(trace.hit_counts for _, trace in traces))
    return SolverCoverage(len(traces), sorted(uncovered_lines), len(mutants), sorted(survivors))


def _does_mutant_survive(
    solver: InstrumentedSolver, mutant: Mutant, traces: list[tuple[Arguments, ExecutionTrace]]
) -> bool:
    step_count = 0
    for arguments, trace in traces:
        if trace.result is not UNKNOWN and solver.is_mutant_killed(mutant, arguments, trace):
            return False
        step_count += trace.step_count
        if step_count > MAX_STEPS_PER_MUTANT:
            break
    return True
