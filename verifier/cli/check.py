"""Verify answers against the reference, and rank them by size."""

import argparse
import contextlib
import os
import sys
from importlib import import_module

from verifier.cli.options import PUZZLE_HELP, add_settings_options, build_settings, discover_answers
from verifier.core.errors import UsageError
from verifier.core.escaping import format_count
from verifier.judging.factory import open_judge
from verifier.judging.report import Report, Verdict
from verifier.judging.settings import Settings
from verifier.languages import detect_language
from verifier.puzzles.registry import PUZZLE_STATEMENTS, get_bundled_relative_path, is_bundled, list_bundled_answers
from verifier.reporting.progress import ProgressBar
from verifier.reporting.results import ReferenceRow, format_results
from verifier.reporting.tables import add_format_option
lazy from verifier.cli.watch import watch_answers
lazy from verifier.judging.judge import Judge
lazy from verifier.judging.ranking import JudgeTask, judge_answers, rank_reports
lazy from verifier.sources.counting import build_counted_source


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("puzzle", nargs="?", metavar="PUZZLE", help=PUZZLE_HELP)
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="files or directories, or - for stdin (default: the bundled answers)"
    )
    add_format_option(parser)
    parser.add_argument("--rank-by", choices=["bytes", "chars"], default="bytes", help="default: bytes")
    parser.add_argument("--watch", action="store_true", help="check again on every save")
    add_settings_options(parser)


def run_command(args: argparse.Namespace) -> int:
    settings = build_settings(args)
    has_single_argument = args.puzzle and not args.paths and args.puzzle.lower() not in PUZZLE_STATEMENTS
    if has_single_argument and (detect_language(args.puzzle) or os.path.exists(args.puzzle)):
        raise UsageError(f"expected PUZZLE PATH..., not {args.puzzle} alone")
    if args.watch:
        return watch_answers(args, settings)
    with contextlib.ExitStack() as stack:
        answers = _find_answers_by_puzzle(args, settings).items()
        paths_by_judge = {
            stack.enter_context(open_judge(puzzle, settings, paths, args.paths)): paths for puzzle, paths in answers
        }
        reports = _judge_and_rank(paths_by_judge, settings, args)
    succeeded = all(
        report.accepted or (report.verdict is Verdict.SKIPPED and is_bundled(report.file)) for report in reports
    )
    for report in reports if not args.paths else ():
        report.file = get_bundled_relative_path(report.file)
    references = {judge.puzzle.name: _build_reference_row(judge, args.rank_by) for judge in paths_by_judge}
    print(format_results(reports, args.format, args.rank_by, references))
    for report in reports:
        if report.is_puzzle_error:
            raise UsageError(report.verdict_message)
    return 0 if succeeded else 1


def _find_answers_by_puzzle(args: argparse.Namespace, settings: Settings) -> dict[str, list[str]]:
    if not args.paths:
        names = list(PUZZLE_STATEMENTS) if args.puzzle is None else [args.puzzle]
        return {name: list_bundled_answers(name.lower()) for name in names}
    discovered = discover_answers(args, settings)
    if discovered.skipped_paths:
        print(discovered.format_skipped_files(), file=sys.stderr)
    return {args.puzzle: discovered.answer_paths}


def _judge_and_rank(answers: dict[Judge, list[str]], settings: Settings, args: argparse.Namespace) -> list[Report]:
    tasks = [JudgeTask(judge, path) for judge, paths in answers.items() for path in paths]
    with ProgressBar(len(tasks)) as bar:

        def report_progress(completed: float, case_count: int) -> None:
            if args.format in ("table", "markdown"):
                import_module("tabulate")  # overlap this slow import with the running answers
            label = f"{int(completed):,} of {format_count(len(tasks), 'answer')}, {case_count:,} cases"
            bar.update_progress(completed, label)

        return rank_reports(judge_answers(tasks, settings.jobs, report_progress), args.rank_by)


def _build_reference_row(judge: Judge, rank_by: str) -> ReferenceRow | None:
    sources = []
    for path in judge.puzzle.reference_files:
        with open(path, "rb") as file:
            sources.append(build_counted_source(file.read(), None, path))
    if not sources or not (language := detect_language(sources[0].path)):
        return None
    return ReferenceRow(language.name, sum(getattr(source, rank_by) for source in sources))
