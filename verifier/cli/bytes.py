"""Count bytes and characters, without running anything."""

import argparse
import json
import sys

from verifier.languages import get_language
from verifier.reporting.tables import add_format_option, format_table
from verifier.sources import code_pages
from verifier.sources.counting import read_source
from verifier.sources.discovery import find_answers


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="files or directories")
    parser.add_argument("--language", help="a name, or a language file (default: by file extension)")
    add_format_option(parser)


def run_command(args: argparse.Namespace) -> int:
    language = get_language(args.language) if args.language else None
    discovered = find_answers(args.paths, any_extension=bool(language), extensions=code_pages.CODE_PAGE_BY_EXTENSION)
    if discovered.skipped_paths:
        print(discovered.format_skipped_files(), file=sys.stderr)
    sources = (read_source(path, language) for path in discovered.answer_paths)
    rows = [
        (source.path, source.language_name, source.bytes, source.chars, source.uncounted_parts) for source in sources
    ]
    if args.format == "json":
        keys = "file", "language", "bytes", "chars", "left_out"
        print("[\n" + ",\n".join(json.dumps(dict(zip(keys, row))) for row in rows) + "\n]")
    else:
        headers = "file", "language", "bytes", "chars", "left_out" if args.format == "csv" else "not counted"
        cells = [(*row[:4], ", ".join(row[4])) for row in rows]
        print(format_table(headers, cells, args.format, ["bytes", "chars"]))
    return 0
