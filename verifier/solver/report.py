"""Format a solved board as terminal text, Markdown, CSV or JSON."""

from collections.abc import Collection, Container
from itertools import zip_longest
from math import ceil
lazy import json
lazy from shutil import get_terminal_size

from reference.board import Position
from verifier.core.escaping import format_code_block, format_count
from verifier.reporting.tables import TableRow, format_table
from verifier.solver.solution import BoardSolution, score_word
from verifier.solver.tiles import format_rows
lazy from verifier.puzzles.drawing import render_board

# The board is drawn once per requested word, which makes the output too long above this size.
MAX_DRAWN_CELL_COUNT = 2_500
COLUMN_SEPARATOR = "  "


def format_solution(solution: BoardSolution, output_format: str) -> str:
    if output_format == "json":
        return json.dumps(serialize_solution(solution))
    if output_format == "csv":
        return format_csv(solution)
    is_markdown = output_format == "markdown"
    if solution.requested_words:
        parts = [*format_word_result(solution, word, is_markdown) for word in solution.requested_words]
        is_board_drawn = solution.paths and is_drawable(solution)
        if not is_board_drawn:
            parts.append(format_board_drawing(solution, None, is_markdown))
    else:
        parts = [
            format_board_drawing(solution, None, is_markdown),
            format_markdown_table(solution) if is_markdown else format_word_columns(solution),
        ]
    return "\n\n".join(filter(None, [*parts, format_total(solution)]))


def serialize_solution(solution: BoardSolution) -> dict[str, object]:
    return {
        "board": format_rows(solution.rows),
        "score": solution.score,
        "missing": list(solution.missing_words),
        "words": [
            {"word": word, "path": solution.board.positions(path), "points": score_word(word)}
            for word, path in solution.paths.items()
        ],
    }


def format_csv(solution: BoardSolution, found_words: Container[str] | None = None) -> str:
    """Format `solution` as a single table, which a spreadsheet can sort and filter.

    If `found_words` is given, the other words are marked `missed` and left out of the total.
    """
    scored_words = {word for word in solution.paths if found_words is None or word in found_words}
    rows: list[TableRow] = [("board", line, None, None, None) for line in format_rows(solution.rows)]
    for word, path in solution.paths.items():
        kind = "found" if word in scored_words else "missed"
        coordinates = format_coordinates(solution.board.positions(path))
        rows.append((kind, word, len(word), score_word(word), coordinates))
    rows += [("missing", word, len(word), 0, None) for word in solution.missing_words]
    score = sum(map(score_word, scored_words))
    rows.append(("total", format_count(len(scored_words), "word"), None, score, None))
    return format_table(["kind", "text", "letters", "points", "path"], rows, "csv")


def format_coordinates(positions: list[Position]) -> str:
    return " ".join(f"({row},{column})" for row, column in positions)


def format_total(solution: BoardSolution) -> str:
    missing_suffix = f", {len(solution.missing_words):,} not found" if solution.missing_words else ""
    return format_word_score(solution.paths) + missing_suffix


def format_word_score(words: Collection[str]) -> str:
    return f"{format_count(len(words), 'word')}, {format_count(sum(map(score_word, words)), 'point')}"


def is_drawable(solution: BoardSolution) -> bool:
    return len(solution.board.tiles) <= MAX_DRAWN_CELL_COUNT


def format_board_drawing(solution: BoardSolution, word: str | None, is_markdown: bool) -> str:
    if is_drawable(solution):
        drawing = render_board(solution.board, solution.paths[word] if word else None)
    else:
        drawing = "\n".join(format_rows(solution.rows))
    return format_code_block(drawing) if is_markdown else drawing


def format_word_result(solution: BoardSolution, word: str, is_markdown: bool) -> list[str]:
    name = f"**{word}**" if is_markdown else word
    if word in solution.missing_words:
        return [f"{name}: not found ({solution.missing_words[word]})"]
    path = format_coordinates(solution.board.positions(solution.paths[word]))
    line = f"{name}: found, {format_count(score_word(word), 'point')}, at {path}"
    return [line, format_board_drawing(solution, word, is_markdown)] if is_drawable(solution) else [line]


def format_markdown_table(solution: BoardSolution) -> str:
    rows = [
        (length, len(words), sum(map(score_word, words)), " ".join(words))
        for length, words in solution.group_words_by_length().items()
    ]
    headers = ["Letters", "Count", "Points", "Words"]
    return format_table(headers, rows, "markdown", right_aligned=headers[:3]) if rows else ""


def format_word_columns(solution: BoardSolution) -> str:
    """Format one block per word length, in column-major order, to fit the terminal width."""
    terminal_width = get_terminal_size().columns
    blocks = []
    for length, words in solution.group_words_by_length().items():
        column_count = max(1, terminal_width // (length + len(COLUMN_SEPARATOR)))
        row_count = ceil(len(words) / column_count)
        columns = [words[start : start + row_count] for start in range(0, len(words), row_count)]
        lines = [
            (COLUMN_SEPARATOR + COLUMN_SEPARATOR.join(line)).rstrip() for line in zip_longest(*columns, fillvalue="")
        ]
        blocks.append("\n".join([f"{format_count(length, 'letter')}: {format_word_score(words)}", *lines]))
    return "\n\n".join(blocks)
