"""Load a board from a file, standard input or a command-line argument."""

import os
import re
import sys
from typing import BinaryIO

from reference import BoardError
from verifier.core.errors import UsageError
from verifier.puzzles.games import Game
from verifier.solver.grid_parser import GridDimensions, parse_grid
from verifier.solver.limits import MAX_BOARD_BYTES, MAX_CELL_COUNT, check_limit
from verifier.solver.net_parser import parse_net
from verifier.solver.normalization import read_limited_text, strip_accents
from verifier.solver.tiles import TileRows

SIZE_LINE_PATTERN = r"""(?x)
    \s* (?P<height> [1-9][0-9]{0,5} )
    (?: [ \t,;xX×*]+ (?P<width> [1-9][0-9]{0,5} ) )?
    [,;]*                           # empty cells, in a spreadsheet export
    (?: [ \t]*[\n/] | [ \t]+ )
"""
# A newline, a slash, or the comma between two nested JSON arrays.
ROW_SEPARATOR_PATTERN = r"[\n/]|(?<=\]),"
# A short file extension or a leading slash, neither of which occurs in a board.
FILE_NAME_PATTERN = r"(\.{0,2}/)*[^.\n]*\w\.[a-z]\w{1,4}|\.{0,2}/[^.\n]+"


def load_board(game: Game, source: str) -> TileRows:
    """Parse `source`: `-` for standard input, a file path, or the text of the board."""
    if source == "-":
        return read_board(game, sys.stdin.buffer, "the board")
    # Board text such as CA/TS may also be the path of a directory.
    if os.path.exists(source) and (not os.path.isdir(source) or re.fullmatch(FILE_NAME_PATTERN, source)):
        with open(source, "rb") as file:
            return read_board(game, file, source)
    if re.fullmatch(FILE_NAME_PATTERN, source):
        raise UsageError(f"{source}: no such file")
    return parse_board(game, source)


def read_board(game: Game, file: BinaryIO, name: str) -> TileRows:
    return parse_board(game, read_limited_text(file, name, MAX_BOARD_BYTES, "utf-8", "save it as UTF-8"))


def parse_board(game: Game, text: str) -> TileRows:
    """Parse `text` as a board for `game`, skipping titles and comments. Raise UsageError if invalid."""
    lines = [strip_accents(line) for line in text.splitlines() if line.strip() and not is_ignored_line(game, line)]
    try:
        return parse_tile_rows(game, "\n".join(lines))
    except BoardError as error:
        hint = "; if the first line is a title, end it with a colon" if has_title(game, lines) else ""
        raise UsageError(f"{error}{hint}") from None


def is_ignored_line(game: Game, line: str) -> bool:
    is_title = re.fullmatch(r'.*:[\s,;"]*', line)
    is_fence = re.fullmatch(r"```\w*\s*", line)
    # In a net, # may be padding.
    is_comment = line.lstrip().startswith("#") and not game.is_cube
    return bool(is_title or is_fence or is_comment)


def parse_tile_rows(game: Game, text: str) -> TileRows:
    size = None
    if match := re.match(SIZE_LINE_PATTERN, text):
        size = GridDimensions(int(match["height"]), int(match["width"] or match["height"]))
        text = text[match.end() :]
    if not any(map(str.isalnum, text)):
        raise BoardError("the board is empty")
    if game.is_cube:
        return parse_net(re.split(r"[\n/]", text))
    rows = parse_grid(re.split(ROW_SEPARATOR_PATTERN, text), size, has_qu_tiles=game.has_qu_tiles)
    check_limit(MAX_CELL_COUNT, sum(map(len, rows)), "cells")
    return rows


def has_title(game: Game, lines: list[str]) -> bool:
    """Return whether the first of `lines` looks like prose, or the others parse without it."""
    if len(lines) < 3:
        return False
    try:
        parse_tile_rows(game, "\n".join(lines[1:]))
    except BoardError:
        return bool(re.search(r"[a-z]{2} \w{2}", lines[0]))
    return True
