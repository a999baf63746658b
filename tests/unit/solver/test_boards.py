from random import Random

import pytest

from verifier.core.errors import UsageError
from verifier.puzzles.games import GAMES
from verifier.solver.board_generator import BoardGenerator
from verifier.solver.boards import parse_board
from verifier.solver.tiles import format_rows


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_formatted_board_round_trips(game):
    for seed in range(200):
        random = Random(seed)
        width = random.randint(1, 6)
        rows = BoardGenerator(game, "en", width if game.is_cube else random.randint(2, 6), width).generate_board(seed)
        assert parse_board(game, random.choice(["/", "\n", "\r\n"]).join(format_rows(rows))) == rows
        assert parse_board(game, "\n".join(" ".join(row).lower() for row in rows).replace("qu", "Qu")) == rows


@pytest.mark.parametrize("delimiter", [",", ";", "\t", ", ", "|"])
def test_empty_cell_in_each_row_is_rejected(delimiter):
    for seed in range(100):
        random = Random(seed)
        rows = BoardGenerator(GAMES["boggle"], "en", random.randint(2, 5), random.randint(3, 5)).generate_board(seed)
        shift = random.randrange(5)
        for row_index, row in enumerate(rows):
            row[(row_index + shift) % len(row)] = random.choice(["", " ", '""'])
        with pytest.raises(UsageError, match="empty cell"):
            parse_board(GAMES["boggle"], "\n".join(map(delimiter.join, rows)))
