"""Render a solved board as one self-contained HTML page. The page's scripts do no solving."""

import json
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from string import Template

from reference import Shape
from reference.cube import compute_side_length, find_face_corners
from verifier.solver.solution import BoardSolution, score_word
from verifier.solver.tiles import format_rows

# Concatenated in this order into one script, so they share a global scope.
SCRIPT_NAMES = ["helpers", "net", "svg", "zoom", "cube", "display", "word_list", "word_input", "game", "main"]

PageData = dict[str, object]


def build_page_data(solution: BoardSolution) -> PageData:
    """Return the JSON-serializable form of `solution` that the page's scripts read."""
    game, board = solution.game, solution.board
    return {
        "puzzle": game.name,
        "summary": game.summary,
        "reuse": game.allows_reuse,
        "minLength": game.min_word_length,
        "rows": format_rows(solution.rows),
        "tiles": board.tiles,
        "positions": board.shape.positions,
        "neighbours": board.shape.neighbours,
        "cube": build_cube_data(board.shape) if game.is_cube else None,
        "words": [{"word": word, "path": path, "points": score_word(word)} for word, path in solution.paths.items()],
        "missing": solution.missing_words,
    }


def build_cube_data(shape: Shape) -> PageData:
    n = compute_side_length(len(shape.positions))
    return {"n": n, "corners": sorted(set(find_face_corners(shape.positions, n)))}


def render_board_page(data: PageData) -> str:
    script = "\n".join(['"use strict";', *(read_asset(f"{name}.js") for name in SCRIPT_NAMES)])
    return Template(read_asset("page.html")).substitute(
        style=read_asset("page.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        # Escape "<" so that the data cannot close its <script> element.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )


def read_asset(name: str) -> str:
    return (files("verifier.solver") / "assets" / name).read_text(encoding="utf-8")
