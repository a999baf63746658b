"""The baseline: a plain in-process Hypothesis test, with one board and one word per example.

baseline.py PUZZLE FILE [EXAMPLES [ALPHABET]] exits with status 1 on a mismatch. It does not shrink.
"""

import os
import resource
import string
import sys
from pathlib import Path

from hypothesis import HealthCheck, Phase, configuration, given, seed, settings
from hypothesis import strategies as st

from reference import can_spell, cube, grid


@st.composite
def draw_board(draw, puzzle, alphabet):
    def draw_rows(count, width):
        return draw(st.lists(st.text(alphabet, min_size=width, max_size=width), min_size=count, max_size=count))

    n = draw(st.integers(1, 6))
    if puzzle != "ant":
        return draw_rows(n, draw(st.integers(1, 6)))
    return [("." * (y // n + 1) * n + row).ljust(6 * n - 1, ".") for y, row in enumerate(draw_rows(3 * n, 2 * n))]


def main(puzzle, answer_path, example_count="1000", alphabet=string.ascii_uppercase):
    """The default `alphabet` is the fastest: nearly every search fails within two letters."""
    resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))
    configuration.set_hypothesis_home_dir(os.devnull)
    namespace = {}
    exec(Path(answer_path).read_bytes(), namespace)

    @seed(0)
    @settings(
        max_examples=int(example_count),
        phases=[Phase.generate],
        database=None,
        deadline=None,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    @given(draw_board(puzzle, alphabet), st.text(alphabet, min_size=1, max_size=36 if puzzle == "boggle" else 30))
    def test_answer(rows, word):
        board = cube(rows) if puzzle == "ant" else grid(rows, diagonals=puzzle == "boggle")
        assert bool(namespace["f"](rows, word)) == can_spell(board, word, reuse=puzzle != "boggle")

    test_answer()


if __name__ == "__main__":
    main(*sys.argv[1:])
