"""Show an answer's results for the given inputs, or for every listed case."""

import argparse
import sys

from verifier.cli.options import add_puzzle_and_file_arguments, add_settings_options, build_settings
from verifier.core.cases import UNKNOWN, Case
from verifier.core.errors import UsageError
from verifier.core.escaping import escape_control_characters, format_count
from verifier.judging.factory import open_judge
from verifier.puzzles.model import Puzzle
from verifier.reporting.run_output import format_output_blocks, format_output_table
lazy from verifier.case_files import parse_case_input
lazy from verifier.judging.result_collection import AnswerNotRunnableError, collect_results


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_puzzle_and_file_arguments(parser)
    parser.add_argument("inputs", nargs="*", metavar="INPUT", help="written as in listed cases: '[1, 2], \"a\"'")
    add_settings_options(parser)


def run_command(args: argparse.Namespace) -> int:
    with open_judge(args.puzzle, build_settings(args), [args.file]) as judge:
        puzzle = judge.puzzle
        cases = [_parse_case(puzzle, text) for text in args.inputs] or None
        try:
            outcomes = collect_results(judge, judge.load_source(args.file), cases)
        except AnswerNotRunnableError as error:
            print(escape_control_characters(f"{args.file}: {error}"), file=sys.stderr)
            return 1
    print(format_output_blocks(outcomes) if args.inputs else format_output_table(outcomes))
    return 1 if any(outcome.failed for outcome in outcomes) else 0


def _parse_case(puzzle: Puzzle, text: str) -> Case:
    """Parse the arguments in `text`, and take the expected result from a listed case or the oracle."""
    known_cases = puzzle.listed_cases or puzzle.examples
    arguments = parse_case_input(text, known_cases)
    if len(arguments) != len(known_cases[0].arguments) and not puzzle.signature.is_variadic:
        expected_count = format_count(len(known_cases[0].arguments), "argument")
        raise UsageError(f"expected {expected_count}, got {len(arguments)} in {text!r}")
    if known_case := next((case for case in known_cases if case.arguments == arguments), None):
        return known_case
    try:
        (expected,) = puzzle.oracle([arguments])
    except UsageError, ValueError, TypeError, LookupError:
        expected = UNKNOWN  # the user's input may be outside the puzzle's domain
    return known_cases[0]._replace(arguments=arguments, expected=expected)
