"""Define and resolve the options that `solve` and `play` share."""

import argparse
import os
import re
import sys

from reference import Board
from verifier.core.errors import UsageError, build_unknown_name_error
from verifier.core.escaping import escape_control_characters, truncate_text
from verifier.puzzles.games import GAMES, Game
from verifier.solver import wordlists
from verifier.solver.limits import DEFAULT_TIMEOUT_SECONDS, MAX_CELL_COUNT, check_limit
lazy from verifier.solver.board_generator import BoardGenerator


def parse_non_negative_integer(text: str) -> int:
    if not re.fullmatch("[0-9]{1,18}", text):
        raise argparse.ArgumentTypeError(f"expected a non-negative integer, got {text!r}")
    return int(text)


def parse_positive_integer(text: str) -> int:
    if not parse_non_negative_integer(text):
        raise argparse.ArgumentTypeError("expected 1 or more, got 0")
    return int(text)


def parse_board_size(text: str) -> tuple[int, int]:
    match = re.fullmatch("([1-9][0-9]{0,8})(?:[x×]([1-9][0-9]{0,8}))?", text.lower())
    if not match:
        raise argparse.ArgumentTypeError(f"expected a size such as 5 or 4x6, got {text!r}")
    return int(match[1]), int(match[2] or match[1])


def add_shared_options(parser: argparse.ArgumentParser, min_length_default: str) -> None:
    add_argument = parser.add_argument
    add_argument("--dict", metavar="LIST", help="en, fr, or a file with one word per line (default: --dice)")
    add_argument("--encoding", default="utf-8", metavar="NAME", help="word list encoding (default: utf-8)")
    add_argument(
        "--min-length",
        type=parse_positive_integer,
        metavar="N",
        help=f"minimum word length (default: {min_length_default})",
    )
    add_argument("--dice", choices=wordlists.LANGUAGES, help="dice set (default: fr with --dict fr, else en)")
    add_argument("--size", type=parse_board_size, help="rolled board size: N or ROWSxCOLUMNS (default: 4; for ant, 3)")
    add_argument("--seed", type=parse_non_negative_integer, metavar="N", help="random seed of the roll")
    add_argument(
        "--timeout",
        type=parse_positive_integer,
        default=DEFAULT_TIMEOUT_SECONDS,
        metavar="SECONDS",
        help="CPU time limit for searching one board (default: %(default)s)",
    )


def print_notice(message: str) -> None:
    print(escape_control_characters(message), file=sys.stderr)


def is_board(argument: str) -> bool:
    """Return whether the PUZZLE `argument` is board text or a file path, rather than a puzzle name."""
    if argument.lower() in GAMES:
        return False
    # A lowercase board without separators is assumed to have at least nine letters (3×3).
    name_match = re.fullmatch("[A-Za-z][a-z]{1,7}(-[a-z]+)?", argument)
    return os.path.isfile(argument) or not name_match


def resolve_game(args: argparse.Namespace) -> Game:
    if args.puzzle.lower() not in GAMES:
        if is_board(args.puzzle):
            board = truncate_text(args.puzzle, 40)
            raise UsageError(f"name the puzzle before the board {board!r}: {', '.join(GAMES)}")
        raise build_unknown_name_error("puzzle", args.puzzle, GAMES)
    game = GAMES[args.puzzle.lower()]
    return game._replace(min_word_length=args.min_length or game.min_word_length)


def load_selected_words(args: argparse.Namespace, board_filter: Board | None = None) -> list[str]:
    """Load the word list that `args` selects, and report dropped lines on stderr."""
    source = args.dict or args.dice or "en"
    words, dropped_count = wordlists.load_word_list(source, args.encoding, board_filter)
    if dropped_count:
        print_notice(wordlists.format_dropped_notice(source, dropped_count))
    return words


def create_board_generator(args: argparse.Namespace, game: Game) -> BoardGenerator:
    height, width = args.size or ((3, 3) if game.is_cube else (4, 4))
    if game.is_cube and height != width:
        raise UsageError(f"--size {height}x{width} is not square; a cube takes --size {height} or {width}")
    language = args.dice or ("fr" if (args.dict or "").lower() == "fr" else "en")
    generator = BoardGenerator(game, language, height, width)
    check_limit(MAX_CELL_COUNT, generator.cell_count, "cells")
    return generator
