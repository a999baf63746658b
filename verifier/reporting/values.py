"""Format values and their differences: grids as aligned rows, and multiline text as a diff."""

from collections.abc import Sequence
from typing import Any, NamedTuple
lazy from difflib import unified_diff

from verifier.core.escaping import escape_control_characters, get_common_prefix_length, truncate_text

MAX_VALUE_LENGTH = 800
MAX_LINE_COUNT = 40
MAX_LINE_LENGTH = 200
DIFF_CONTEXT_LINES = 2


class DisplayField(NamedTuple):
    name: str
    lines: list[str]


def align_fields(fields: Sequence[DisplayField]) -> list[str]:
    """Return the lines of `fields` in two columns, with each name on its first line only."""
    width = max(len(field.name) for field in fields)
    return [
        escape_control_characters(f"  {name if not index else '':{width}}  {line}")
        for name, lines in fields
        for index, line in enumerate(lines)
    ]


def format_value_lines(value: Any) -> list[str]:
    if _is_grid(value):
        return _truncate_lines(_format_grid_lines(value))
    if isinstance(value, str) and "\n" in value.strip("\n"):
        return _truncate_lines(_format_text_lines(value))
    return [truncate_text(repr(value), MAX_VALUE_LENGTH)]


def build_comparison_fields(expected: Any, actual: Any) -> list[DisplayField]:
    """Return fields that show `expected`, `actual` and, for large values, where they differ."""
    if isinstance(expected, str) and isinstance(actual, str) and "\n" in (expected + actual).strip("\n"):
        diff_lines = _format_diff(_format_text_lines(expected), _format_text_lines(actual))
        return [DisplayField("difference", ["- expected, + got", *diff_lines])]
    fields = [DisplayField("expected", format_value_lines(expected)), DisplayField("got", format_value_lines(actual))]
    if _is_grid(expected) and _is_grid(actual) and list(map(len, expected)) == list(map(len, actual)):
        cells = [(y, x) for y, row in enumerate(expected) for x, cell in enumerate(row) if cell != actual[y][x]]
        coordinates = " ".join(f"({y},{x})" for y, x in cells)
        return fields + ([DisplayField("differ at", [truncate_text(coordinates)])] if cells else [])
    expected_text, actual_text = repr(expected), repr(actual)
    if (index := get_common_prefix_length(expected_text, actual_text)) >= 60:
        window = slice(index - 20, index + 20)
        excerpt = f"character {index + 1:,}: ...{expected_text[window]} against ...{actual_text[window]}"
        fields.append(DisplayField("differ at", [excerpt]))
    return fields


def _is_grid(value: Any) -> bool:
    if not isinstance(value, list | tuple) or len(value) < 2:
        return False
    has_only_rows = all(isinstance(row, list | tuple) and row for row in value)
    return has_only_rows and not any(isinstance(cell, list | tuple | dict | set) for row in value for cell in row)


def _format_grid_lines(rows: Sequence[Sequence[Any]]) -> list[str]:
    width = max(len(repr(cell)) for row in rows for cell in row)
    return [" ".join(repr(cell).rjust(width) for cell in row) for row in rows]


def _format_text_lines(text: str) -> list[str]:
    """Return the lines of `text`, each ending in $ to make trailing spaces and empty lines visible."""
    return [escape_control_characters(line) + "$" for line in text.split("\n")]


def _format_diff(expected: list[str], actual: list[str]) -> list[str]:
    # Diffing takes quadratic time, so diff only a window at the first differing line.
    differing_indices = (index for index, (left, right) in enumerate(zip(expected, actual)) if left != right)
    first_index = next(differing_indices, min(len(expected), len(actual)))
    window = slice(start := max(0, first_index - DIFF_CONTEXT_LINES), first_index + 5 * MAX_LINE_COUNT)
    lines = list(unified_diff(expected[window], actual[window], n=DIFF_CONTEXT_LINES, lineterm=""))[3:]
    lines = ["..." if line.startswith("@@") else line for line in lines]
    return _truncate_lines([f"from line {start + 1:,}:"] * bool(start) + lines)


def _truncate_lines(lines: list[str]) -> list[str]:
    truncation_note = [f"... ({len(lines):,} lines)"] if len(lines) > MAX_LINE_COUNT else []
    return [truncate_text(line, MAX_LINE_LENGTH) for line in lines[:MAX_LINE_COUNT]] + truncation_note
