"""The rules of the word games, shared by `check`, `solve` and `play`."""

from typing import NamedTuple


class Game(NamedTuple):
    name: str
    summary: str
    min_word_length: int = 1  # for scoring in `solve` and `play`
    allows_reuse: bool = True
    allows_diagonals: bool = False
    has_qu_tiles: bool = False
    is_cube: bool = False


GAMES = {
    game.name: game
    for game in [
        Game(
            "boggle",
            "Step to any of the 8 cells around. Use no cell twice.",
            min_word_length=3,
            allows_reuse=False,
            allows_diagonals=True,
            has_qu_tiles=True,
        ),
        Game("hunt", "Step up, down, left or right. Cells may be used again."),
        Game("ant", "Step across any edge of the folded cube. Cells may be used again.", is_cube=True),
    ]
}
