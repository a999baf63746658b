"""Parse a cube net from free-form text."""

import re
from collections.abc import Iterator
from math import sqrt

from reference import BoardError, cube
from verifier.solver.limits import MAX_BOARD_BYTES, MAX_CELL_COUNT, check_limit
from verifier.solver.normalization import is_ascii_alphabetic
from verifier.solver.tiles import PADDING, TileRows


def parse_net(lines: list[str]) -> TileRows:
    """Return the first layout of `lines` that folds into a cube. Any non-letter is padding."""
    lines = [line.rstrip().upper() for line in lines if line.strip()]
    for row_number, line in enumerate(lines, start=1):
        for character in filter(str.isalpha, line):
            if not is_ascii_alphabetic(character):
                raise BoardError(f"row {row_number} has {character!r}, which is not a letter from A to Z")
    check_limit(MAX_CELL_COUNT, sum(map(str.isalpha, "".join(lines))), "cells")
    if len(lines) == 1:
        lines = re.split(r"""["'\[\],\s]+""", lines[0].strip("\"'[] "))
    for layout in generate_layouts(lines):
        try:
            cube(layout)
        except BoardError as error:
            last_error = error
        else:
            return [list(line) for line in layout]
    raise BoardError(f"{last_error}{describe_irregular_row(lines)}")


def generate_layouts(lines: list[str]) -> Iterator[list[str]]:
    """Yield `lines` read as delimited cells, as spaced cells, verbatim, and without gaps between faces."""
    fields = [[field.strip(' "') for field in re.split("[,;\t]", line)] for line in lines]
    if all(len(field) <= 1 for row in fields for field in row):
        yield pad_lines(["".join(field or PADDING for field in row) for row in fields])
    if not any(line[1::2].strip() for line in lines):
        yield pad_lines([line[::2] for line in lines])
    padded_lines = pad_lines([line.expandtabs() for line in lines])
    yield padded_lines
    # A net is connected, so a blank row or column can only be a gap between faces.
    columns = [column for column in zip(*padded_lines) if set(column) != {PADDING}]
    yield ["".join(row) for row in zip(*columns) if set(row) != {PADDING}]


def pad_lines(lines: list[str]) -> list[str]:
    width = max(map(len, lines), default=0)
    check_limit(MAX_BOARD_BYTES, width * len(lines), "positions, padding included")
    return [re.sub("[^A-Z]", PADDING, line).ljust(width, PADDING) for line in lines]


def describe_irregular_row(lines: list[str]) -> str:
    """Return an error suffix if exactly one row's letter count is not a multiple of the side length."""
    letter_counts = [sum(map(str.isalpha, line)) for line in lines]
    n = max(1, round(sqrt(sum(letter_counts) / 6)))
    irregular_rows = [(number, count) for number, count in enumerate(letter_counts, start=1) if count % n]
    if len(irregular_rows) != 1:
        return ""
    row_number, letter_count = irregular_rows[0]
    return f"; row {row_number} has {letter_count}, not a multiple of {n}"
