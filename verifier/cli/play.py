"""Play timed rounds on random boards in the browser. The page is served to this machine only."""

import argparse
from contextlib import suppress
from itertools import count

from reference import Trie
from verifier.core.errors import UsageError
from verifier.core.seeds import generate_seed
from verifier.game.round_store import RoundStore
from verifier.game.server import GameServer
from verifier.sandbox.browser import open_browser
from verifier.solver import boards, options
from verifier.solver.limits import MAX_PAGE_CELL_COUNT, check_limit

DEFAULT_PUZZLE = "boggle"
DEFAULT_MIN_WORD_LENGTH = 3
MAX_PORT = 65_535


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_option = parser.add_argument
    add_option("puzzle", nargs="?", default=DEFAULT_PUZZLE, metavar="PUZZLE", help="boggle (the default), hunt or ant")
    add_option("board", nargs="?", metavar="BOARD", help="start with this board, given as for solve")
    options.add_shared_options(parser, min_length_default=str(DEFAULT_MIN_WORD_LENGTH))
    add_option(
        "--seconds",
        type=options.parse_positive_integer,
        default=180,
        metavar="N",
        help="length of a round (default: 180)",
    )
    add_option("--port", type=options.parse_non_negative_integer, default=0, metavar="N", help="default: any free port")
    add_option("--no-browser", action="store_true", help="only print the address")
    parser.set_defaults(min_length=DEFAULT_MIN_WORD_LENGTH)


def run_command(args: argparse.Namespace) -> int:
    if args.board is None and options.is_board(args.puzzle):
        args.puzzle, args.board = DEFAULT_PUZZLE, args.puzzle
    game = options.resolve_game(args)
    generator = options.create_board_generator(args, game)
    check_limit(MAX_PAGE_CELL_COUNT, generator.cell_count, "cells for a page")
    if args.port > MAX_PORT:
        raise UsageError(f"--port must be at most {MAX_PORT}, not {args.port}")
    seeds = count(generate_seed() if args.seed is None else args.seed)
    round_store = RoundStore(generator, seeds, Trie(options.load_selected_words(args)), args.seconds, args.timeout)
    if args.board is None:
        first_round = round_store.create_random_round()
    else:
        first_round = round_store.create_round(boards.load_board(game, args.board))
    try:
        server = GameServer(args.port, round_store, first_round)
    except OSError as error:
        raise UsageError(f"cannot serve on port {args.port}: {error.strerror}") from None
    with server, suppress(KeyboardInterrupt):
        print(server.url, flush=True)
        options.print_notice("Play at that address. Ctrl-C stops the server.")
        if not args.no_browser:
            open_browser(server.url)
        server.serve_forever()
    return 0
