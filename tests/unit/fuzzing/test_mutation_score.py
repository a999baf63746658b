from hypothesis import strategies as st

from tests.support.oracles import create_oracle
from verifier.fuzzing.domain import InputDomain
from verifier.fuzzing.mutation_score import ResultFrequency, SurvivingMutant, measure_mutation_score
from verifier.fuzzing.schedule import EXHAUSTIVE_COVERAGE_MESSAGE
from verifier.fuzzing.strategy_source import StrategyCaseSource


def test_narrow_strategy_reports_uncovered_lines_and_surviving_mutants(load_puzzle):
    puzzle = load_puzzle("""
        inputs = st.tuples(st.integers(1, 10))
        def is_even(n):
            return n % 2 == 0
        def solve(n):
            if n > 100:
                return None
            return is_even(n) and n < 7
        def agrees(arguments, expected, got):
            return expected == got
    """)
    score = measure_mutation_score(puzzle.case_source)
    assert (score.case_count, score.coverage, score.distinct_result_count) == (
        10,
        EXHAUSTIVE_COVERAGE_MESSAGE,
        2,
    )
    assert score.top_results == [ResultFrequency("False", 7), ResultFrequency("True", 3)]
    assert score.solver_coverage.uncovered_lines == [8]
    assert SurvivingMutant(7, "n > 100 -> n >= 100") in score.solver_coverage.surviving_mutants
    assert SurvivingMutant(9, "n < 7 -> n < 6") not in score.solver_coverage.surviving_mutants
    assert len(score.solver_coverage.surviving_mutants) < score.solver_coverage.mutant_count


def test_nonterminating_mutant_is_killed(load_puzzle):
    puzzle = load_puzzle("""
        inputs = st.tuples(st.integers(0, 30))
        def solve(n):
            steps = 0
            while n > 0:
                n -= 1
                steps += 1
            return steps
    """)
    assert measure_mutation_score(puzzle.case_source).solver_coverage.surviving_mutants == [
        SurvivingMutant(6, "n > 0 -> n != 0")
    ]


def test_solver_without_source_reports_only_result_distribution():
    score = measure_mutation_score(
        StrategyCaseSource(InputDomain(st.tuples(st.integers(-2, 2))), create_oracle(abs), [], abs)
    )
    assert (score.distinct_result_count, score.solver_coverage) == (3, None)
