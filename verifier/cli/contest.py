"""Judge and rank all the holes of a contest file."""

import argparse
import contextlib
import sys
from pathlib import Path

from verifier.contest.config import SettingsOverrides, read_contest
from verifier.contest.entries import find_entries, list_private_paths
from verifier.contest.judging import judge_contest
from verifier.contest.leaderboard import format_leaderboard
from verifier.contest.standings import JudgedHole
from verifier.core.atomic_write import check_destination, write_atomically
from verifier.core.errors import UsageError
from verifier.core.escaping import escape_control_characters
from verifier.judging.report import Verdict
from verifier.reporting.tables import add_format_option
from verifier.sources.discovery import DiscoveredFiles
lazy from verifier.contest.page import render_leaderboard_page

OVERRIDE_OPTION_NAMES = "seed", "cases", "timeout", "jobs", "allow_slow", "no_sandbox"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the contest file, in TOML")
    add_format_option(parser)
    parser.add_argument("--html", metavar="FILE", help="also write the leaderboard as one page")
    parser.add_argument("--force", action="store_true", help="allow --html to overwrite a file")
    add_option = parser.add_argument_group("options of check, which override the file for every hole").add_argument
    add_option("--seed", type=int, metavar="N")
    add_option("--cases", type=int, metavar="N")
    add_option("--timeout", type=float, metavar="SECONDS")
    add_option("--jobs", type=int, metavar="N")
    add_option("--allow-slow", action="store_true", default=None)
    add_option("--no-sandbox", action="store_true", default=None)


def run_command(args: argparse.Namespace) -> int:
    if args.html is not None:
        check_destination(args.html, force=args.force)
    overrides = {name: getattr(args, name) for name in OVERRIDE_OPTION_NAMES if getattr(args, name) is not None}
    try:
        title, holes = _judge_contest_file(Path(args.file), overrides)
    except UsageError as error:
        raise UsageError(f"{args.file}: {error}") from None
    for judged_hole in holes:
        for _, report in judged_hole.results:
            if report.is_puzzle_error:
                raise UsageError(f"{args.file}: [holes.{judged_hole.hole.name}] {report.verdict_message}")
            if report.verdict is Verdict.SKIPPED:
                _print_warning(f"{report.file} was not judged: {report.verdict_message}")
    if args.html is not None:
        write_atomically(args.html, render_leaderboard_page(title, holes), force=args.force)
    print(format_leaderboard(title, holes, args.format))
    return 0


def _judge_contest_file(file: Path, overrides: SettingsOverrides) -> tuple[str, list[JudgedHole]]:
    contest = read_contest(file)
    # Every path is then read, and reported, relative to the contest file.
    with contextlib.chdir(file.parent):
        hole_entries = find_entries(contest, file.name)
        for entries in hole_entries:
            if entries.skipped_paths:
                summary = DiscoveredFiles([], entries.skipped_paths).format_skipped_files()
                _print_warning(f"{entries.hole.entries_directory}: {summary}")
        private_paths = list_private_paths(contest, file.name, hole_entries)
        return contest.title, judge_contest(hole_entries, overrides, private_paths)


def _print_warning(message: str) -> None:
    print(escape_control_characters(message), file=sys.stderr)
