"""Random boards, rolled with the Boggle dice."""

from math import ceil
from random import Random
from typing import NamedTuple

from reference import staircase
from verifier.puzzles.games import Game
from verifier.solver.tiles import PADDING, TileRows

DICE = {
    "en": "AAEEGN ABBJOO ACHOPS AFFKPS AOOTTW CIMOTU DEILRX DELRVY "
    "DISTTY EEGHNW EEINSU EHRTVW EIOSST ELRTTY HIMNQU HLNNRZ",
    "fr": "ETUKNO EVGTIN DECAMP IELRUW EHIFSE RECALS ENTDOS OFXRIA "
    "NAVEDZ EIOATA GLENYU BMAQJO TLIBRA SPULTE AIMSOR ENHRIS",
}


class BoardGenerator(NamedTuple):
    """Rolls one die per cell. Over 16 cells it repeats the dice, which preserves the letter frequencies."""

    game: Game
    language: str
    height: int
    width: int

    @property
    def cell_count(self) -> int:
        return self.height * self.width * (6 if self.game.is_cube else 1)

    def generate_board(self, seed: int) -> TileRows:
        random = Random(seed)
        dice_set = DICE[self.language].split()
        dice = dice_set * ceil(self.cell_count / len(dice_set))
        random.shuffle(dice)
        q_tile = "QU" if self.game.has_qu_tiles and self.language == "en" else "Q"
        tiles = [random.choice(die).replace("Q", q_tile) for die in dice[: self.cell_count]]
        if not self.game.is_cube:
            return [tiles[start : start + self.width] for start in range(0, self.cell_count, self.width)]
        n = self.width
        tile_by_position = dict(zip(staircase(n), tiles))
        columns = range(6 * n - 1)
        return [[tile_by_position.get((row, column), PADDING) for column in columns] for row in range(3 * n)]
