"""Format a puzzle's result distribution, line coverage and mutation score."""

from collections.abc import Iterator

from verifier.core.escaping import format_count, truncate_text
from verifier.fuzzing.mutation_score import MutationScore, SolverCoverage

MAX_DISPLAYED_SURVIVOR_COUNT = 10


def format_mutation_score(score: MutationScore) -> list[str]:
    """Return the lines of the Strength section of `golfcheck show`."""
    frequencies = [f"{result} ({_format_percentage(count, score.case_count)})" for result, count in score.top_results]
    if score.distinct_result_count > len(frequencies):
        frequencies.append("...")
    case_count_text = format_count(score.case_count, "case")
    results = format_count(score.distinct_result_count, "different result")
    coverage = f" {score.coverage.capitalize()}." if score.coverage else ""
    lines = [f"{case_count_text} give {results}: {', '.join(frequencies)}.{coverage}"]
    if score.solver_coverage:
        lines += _format_solver_coverage(score.solver_coverage, score.case_count)
    return lines


def _format_percentage(count: int, total: int) -> str:
    """Return `count / total` as a percentage, with two decimals if it is close to 0% or 100%."""
    ratio = count / total
    return f"{ratio:.0%}" if 0.01 <= ratio <= 0.99 or count == total else f"{ratio:.2%}"


def _format_solver_coverage(coverage: SolverCoverage, case_count: int) -> Iterator[str]:
    if coverage.traced_case_count < case_count:
        yield f"`solve` is slow, so it was traced on only {format_count(coverage.traced_case_count, 'case')}."
    if line_numbers := coverage.uncovered_lines:
        noun = "line" if len(line_numbers) == 1 else "lines"
        yield f"Never reached: {noun} {', '.join(map(str, line_numbers))}."
    else:
        yield "Every line of `solve` is reached."
    survivors = coverage.surviving_mutants
    if coverage.mutant_count:
        killed_count = coverage.mutant_count - len(survivors)
        yield f"The cases kill {killed_count} of {format_count(coverage.mutant_count, 'mutant')} of `solve`."
    if survivors:
        yield "Each surviving mutant is either equivalent, or needs an example or wider `inputs`:"
    for line_number, description in survivors[:MAX_DISPLAYED_SURVIVOR_COUNT]:
        yield f"  line {line_number}: {truncate_text(description, 100)}"
    if len(survivors) > MAX_DISPLAYED_SURVIVOR_COUNT:
        yield f"  and {len(survivors) - MAX_DISPLAYED_SURVIVOR_COUNT} more"
