import pytest

from verifier.puzzles.games import GAMES
from verifier.solver.board_generator import DICE, BoardGenerator


def has_distinct_dice(tiles, dice):
    """Return whether `tiles` have a bipartite matching to `dice`, using augmenting paths."""
    tile_by_die = {}

    def assign_die(tile, visited_dice):
        for die in dice:
            if tile[0] in die and die not in visited_dice:
                visited_dice.add(die)
                if die not in tile_by_die or assign_die(tile_by_die[die], visited_dice):
                    tile_by_die[die] = tile
                    return True
        return False

    return all(assign_die(tile, set()) for tile in tiles)


@pytest.mark.parametrize(
    ("puzzle", "language", "q_tile"), [("boggle", "en", "QU"), ("boggle", "fr", "Q"), ("hunt", "en", "Q")]
)
def test_roll_shuffles_dice_and_uses_each_once(puzzle, language, q_tile):
    rolls = [sum(BoardGenerator(GAMES[puzzle], language, 4, 4).generate_board(seed), []) for seed in range(300)]
    assert all(len(tiles) == 16 and has_distinct_dice(tiles, DICE[language].split()) for tiles in rolls)
    assert {tile for tiles in rolls for tile in tiles if tile.startswith("Q")} == {q_tile}
    assert len({tiles[0] for tiles in rolls}) > 20
