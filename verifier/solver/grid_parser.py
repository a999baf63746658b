"""Parse a rectangular board from free-form text."""

import re
from collections import Counter
from math import isqrt
from typing import NamedTuple

from reference import BoardError
from verifier.core.escaping import format_count, truncate_text
from verifier.solver.tiles import TileRows


class GridDimensions(NamedTuple):
    height: int
    width: int

    def __str__(self) -> str:
        return f"{self.height}×{self.width}"


# The alternative tokenizations of one row: first with QU as two tiles, then as one.
RowTokenizations = list[list[str]]

SEPARATOR_PATTERN = r"""[\s,;|"'\[\]]+"""
# A longer string of non-square length is more likely a typo than a single-row board.
MAX_SINGLE_ROW_LENGTH = 6


def parse_grid(lines: list[str], size: GridDimensions | None, *, has_qu_tiles: bool) -> TileRows:
    """Parse `lines` into rows of tiles, and validate them against `size` if it is given.

    A trailing slash in the text leaves an empty last element in `lines`, which marks a single-row board.
    """
    reject_empty_cells(lines)
    tokens_by_line = [re.sub(SEPARATOR_PATTERN, " ", line).split() for line in lines]
    rows = [row for tokens in tokens_by_line for row in tokenize_rows(tokens, has_qu_tiles)]
    for row_number, tokenizations in enumerate(rows, start=1):
        if invalid_match := re.search("[^A-Z]", "".join(tokenizations[0])):
            raise BoardError(f"row {row_number} has {invalid_match[0]!r}, which is not a letter from A to Z")
    if len(rows) == 1 and (size or len(lines) == 1):
        return split_into_rows(rows[0], size)
    return resolve_row_widths(rows, size)


def reject_empty_cells(lines: list[str]) -> None:
    """Raise BoardError for an empty cell in delimited `lines`, since skipping it would change the board.

    Empty margins and blank rows are allowed.
    """
    delimiter = "[,;|]" if re.search("[,;|]", "".join(lines)) else "\t"
    # table[row][column] is True for a non-empty cell.
    table = [[bool(re.sub(SEPARATOR_PATTERN, "", cell)) for cell in re.split(delimiter, line)] for line in lines]
    table = [row for row in table if any(row)]
    if all(sum(row) == 1 for row in table):
        return
    delimited_rows = {row_number: row for row_number, row in enumerate(table, start=1) if len(row) > 1}
    filled_columns = [column for row in delimited_rows.values() for column, is_filled in enumerate(row) if is_filled]
    first_column, last_column = min(filled_columns), max(filled_columns)
    for row_number, row in delimited_rows.items():
        for column, is_filled in enumerate(row[first_column : last_column + 1], start=first_column + 1):
            if not is_filled:
                raise BoardError(f"row {row_number} has an empty cell in column {column}; expected a letter")


def tokenize_rows(tokens: list[str], has_qu_tiles: bool) -> list[RowTokenizations]:
    """Treat `tokens` as one row if each is a single tile, and otherwise as one row per token."""
    tiles = [token.upper() for token in tokens]
    long_tokens = [tile for tile in tiles if len(tile) > 1 and not (has_qu_tiles and tile == "QU")]
    if len(tiles) > 1 and not long_tokens:
        return [[tiles]]
    if 2 * len(long_tokens) < len(tiles) and long_tokens:
        row = truncate_text(" ".join(tokens), 30)
        raise BoardError(f"in the row {row!r}, {truncate_text(long_tokens[0], 20)} is more than one tile")
    patterns = ["Qu|.", "[Qq][Uu]|."] if has_qu_tiles else ["."]
    return [[list(map(str.upper, re.findall(pattern, token))) for pattern in patterns] for token in tokens]


def split_into_rows(tokenizations: RowTokenizations, size: GridDimensions | None) -> TileRows:
    """Reshape a single row to `size`, or to a square if `size` is None."""
    for tiles in tokenizations:
        side_length = isqrt(len(tiles))
        height, width = size or (side_length, side_length)
        if len(tiles) == height * width:
            return [tiles[start : start + width] for start in range(0, len(tiles), width)]
    cell_count_text = format_count(len(tokenizations[0]), "cell")
    if size:
        raise BoardError(f"the size line declares {size}, but the board has {cell_count_text}")
    if len(tokenizations[0]) > MAX_SINGLE_ROW_LENGTH:
        raise BoardError(f"{cell_count_text} do not form a square; end each row with /")
    return tokenizations[:1]


def resolve_row_widths(rows: list[RowTokenizations], size: GridDimensions | None) -> TileRows:
    """Tokenize all `rows` at their most common width. A tie selects the width with fewer Qu tiles."""
    width_counts = Counter(width for row in rows for width in dict.fromkeys(map(len, row)))
    width = max(width_counts, key=width_counts.__getitem__)
    if size and width_counts[size.width] == len(rows):
        width = size.width
    board = []
    for row_number, tokenizations in enumerate(rows, start=1):
        matches = [tiles for tiles in tokenizations if len(tiles) == width]
        if not matches:
            text = truncate_text("".join(map(str.capitalize, tokenizations[0])), 20)
            cell_count_text = format_count(len(tokenizations[0]), "cell")
            raise BoardError(f"row {row_number} ({text}) has {cell_count_text}; expected {width}")
        board.append(matches[0])
    if size and sorted(size) != sorted((len(board), width)):
        raise BoardError(f"the size line declares {size}, but the board is {len(board)}×{width}")
    return board
