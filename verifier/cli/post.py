"""Verify an answer, and print it as a Code Golf Stack Exchange post."""

import argparse
import sys

from verifier.cli.options import add_puzzle_and_file_arguments, add_settings_options, build_settings
from verifier.core.escaping import escape_control_characters, format_count
from verifier.judging.factory import open_judge
from verifier.judging.report import Report, Verdict
from verifier.reporting.ato import LinkUnavailableError
from verifier.reporting.failures import format_failure
from verifier.reporting.heading import PostHeading, build_heading
from verifier.reporting.link_harness import LinkAnswer
from verifier.reporting.post import format_post
from verifier.sources.counting import Source
lazy from verifier.judging.judge import Judge
lazy from verifier.reporting.link_check import build_checked_link


def _parse_byte_counts(text: str) -> list[int]:
    tokens = text.replace(",", " ").split()
    if not tokens or not all(token.isascii() and token.isdigit() for token in tokens):
        raise argparse.ArgumentTypeError(f"{text!r} is not a byte count; put --was after the file")
    return list(map(int, tokens))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_puzzle_and_file_arguments(parser)
    parser.add_argument(
        "--was",
        type=_parse_byte_counts,
        nargs="+",
        action="extend",
        default=[],
        metavar="BYTES",
        help="earlier scores, oldest first",
    )
    add_settings_options(parser)


def run_command(args: argparse.Namespace) -> int:
    with open_judge(args.puzzle, build_settings(args), [args.file]) as judge:
        source = judge.load_source(args.file)
        report = judge.verify_source(source)
        if not report.accepted:
            hint = "; --allow-slow accepts a slow one" if report.verdict is Verdict.SLOW else ""
            print(format_failure(report), file=sys.stderr)
            _print_notice(f"only an answer that passes is posted{hint}")
            return 1
        source = report.get_counted_source(source)
        heading = build_heading(source, args.flags, args.command)
        try:
            link = _build_link(judge, source, report, heading)
        except LinkUnavailableError as error:
            link = None
            _print_notice(f"the post has no link: {error}")
    print(format_post(source, report, heading, [size for sizes in args.was for size in sizes], link))
    return 0


def _build_link(judge: Judge, source: Source, report: Report, heading: PostHeading) -> str:
    assert report.calling_form
    if not heading.language:
        raise LinkUnavailableError(f"no Attempt This Online language matches --command for {heading.title}")
    answer_options, cases = judge.answer_options, judge.puzzle.listed_cases or judge.puzzle.examples
    answer = LinkAnswer(
        source,
        heading.language,
        report.entry,
        report.calling_form,
        heading.flags,
        answer_options.header,
        answer_options.footer,
    )
    link, case_count = build_checked_link(judge, answer)
    if case_count < len(cases):
        _print_notice(f"the link runs {case_count:,} of {format_count(len(cases), 'case')}")
    return link


def _print_notice(message: str) -> None:
    print(f"golfcheck: {escape_control_characters(message)}", file=sys.stderr)
