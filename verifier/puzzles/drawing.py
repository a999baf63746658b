"""Draw a board or net, with a path numbered on it."""

from reference.board import Board, Path

MAX_DISPLAYED_VISITS = 3


def render_board(board: Board, path: Path | None = None) -> str:
    """Return `board` as text with 0-based coordinates. Cells on `path` show their step numbers: A1, B2,4."""
    visits: dict[int, list[str]] = {}
    for step, cell in enumerate(path or [], start=1):
        visits.setdefault(cell, []).append(str(step))
    labels = {}
    for cell, position in enumerate(board.shape.positions):
        steps = visits.get(cell, [])
        overflow_marker = "+" if len(steps) > MAX_DISPLAYED_VISITS else ""
        labels[position] = board.tiles[cell].capitalize() + ",".join(steps[:MAX_DISPLAYED_VISITS]) + overflow_marker

    rows = range(min(row for row, _ in labels), max(row for row, _ in labels) + 1)
    columns = range(min(column for _, column in labels), max(column for _, column in labels) + 1)
    lines = [["", *map(str, columns)]]
    lines += [[str(row), *(labels.get((row, column), ".") for column in columns)] for row in rows]
    widths = [max(2, *map(len, column)) for column in zip(*lines)]
    return "\n".join(" ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
