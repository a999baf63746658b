"""The 2D layout of a board: a tile or padding at each position."""

from reference import Board, cube, grid
from verifier.puzzles.games import Game

TileRows = list[list[str]]
PADDING = "."


def build_board(game: Game, rows: TileRows) -> Board:
    return cube(format_rows(rows)) if game.is_cube else grid(rows, diagonals=game.allows_diagonals)


def format_rows(rows: TileRows) -> list[str]:
    """Format each of `rows` as a string that parses back to the same tiles."""
    return ["".join(map(str.capitalize, row)) for row in rows]
