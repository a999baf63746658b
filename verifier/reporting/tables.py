"""Format rows as a terminal table, Markdown or CSV."""

import argparse
from collections.abc import Iterable, Sequence
lazy import csv
lazy import io

lazy from tabulate import tabulate

from verifier.core.escaping import escape_control_characters, escape_markdown, escape_spreadsheet_cell

TableRow = Sequence[str | int | float | None]


def add_format_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--format", choices=["table", "markdown", "csv", "json"], default="table", help="default: table"
    )


def format_table(
    headers: Sequence[str], rows: Iterable[TableRow], style: str, right_aligned: Sequence[str] = ()
) -> str:
    """Return `rows` escaped for `style`: table, markdown or csv. `right_aligned` lists column headers."""
    escape = {"table": escape_control_characters, "markdown": escape_markdown, "csv": escape_spreadsheet_cell}[style]
    escaped_headers = list(map(escape, headers))
    cells = [[escape(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    if style == "csv":
        buffer = io.StringIO()
        csv.writer(buffer, lineterminator="\n").writerows([escaped_headers, *cells])
        return buffer.getvalue().removesuffix("\n")

    return tabulate(
        cells,
        escaped_headers,
        tablefmt="pipe" if style == "markdown" else "simple",
        disable_numparse=True,
        colalign=["right" if header in right_aligned else "left" for header in headers] if cells else None,
    )
