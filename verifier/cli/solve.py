"""Find words on a board with the reference solver: the words you name, or all the words of a list."""

import argparse
import re
import sys

from reference import Board, Observer, Trie
from verifier.core.errors import UsageError
from verifier.puzzles.games import Game
from verifier.reporting.tables import add_format_option
from verifier.solver import boards, options
from verifier.solver.limits import (
    MAX_BOARD_COUNT,
    MAX_GENERATED_CELL_COUNT,
    MAX_PAGE_CELL_COUNT,
    SearchLimits,
    check_limit,
)
from verifier.solver.normalization import parse_word_arguments
from verifier.solver.report import format_solution
from verifier.solver.solution import solve_word_list, solve_words
from verifier.solver.tiles import TileRows, build_board
lazy from verifier.core.atomic_write import check_destination, write_atomically
lazy from verifier.core.seeds import generate_seed
lazy from verifier.solver import batch
lazy from verifier.solver.page import build_page_data, render_board_page
lazy from verifier.solver.search_tracer import SearchTracer


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s PUZZLE [BOARD] [WORD ...] [options]"
    parser.epilog = "example: golfcheck solve boggle PERS/LATG/SINE/TERS plates"
    add_option = parser.add_argument
    add_option("puzzle", metavar="PUZZLE", help="boggle, hunt or ant")
    add_option("board", nargs="?", metavar="BOARD", help="rows such as CA/TS, a file, or - for standard input")
    add_option("words", nargs="*", default=[], metavar="WORD", help="words to search for (default: the whole list)")
    add_option("--roll", nargs="?", const="1", metavar="COUNT", help="roll the board; with COUNT, score COUNT boards")
    options.add_shared_options(parser, min_length_default="3 for boggle, else 1")
    add_option(
        "--jobs", type=options.parse_positive_integer, metavar="N", help="cores that score rolled boards (default: all)"
    )
    add_option("--explain", action="store_true", help="print the search step by step")
    add_option("--html", metavar="FILE", help="also write a self-contained page that shows the paths")
    add_option("--force", action="store_true", help="allow --html to overwrite a file")
    add_format_option(parser)


def run_command(args: argparse.Namespace) -> int:
    game = options.resolve_game(args)
    if args.html is not None:
        check_destination(args.html, force=args.force)
    if args.roll is None:
        rows = load_board_argument(args, game)
        print(solve_single_board(args, game, rows, parse_word_arguments(args.words)))
        return 0

    # With --roll there is no BOARD, so that argument is a word. So is a non-numeric value of --roll.
    if re.fullmatch("[0-9]{1,18}", args.roll):
        board_count, word_arguments = int(args.roll), [args.board, *args.words]
    else:
        board_count, word_arguments = 1, [args.board, args.roll, *args.words]
    words = parse_word_arguments([word for word in word_arguments if word is not None])
    seed = generate_seed() if args.seed is None else args.seed
    if board_count != 1:
        print(score_board_batch(args, game, range(seed, seed + board_count), words))
        return 0
    rows = options.create_board_generator(args, game).generate_board(seed)
    if args.seed is None:
        options.print_notice(f"--seed {seed} rolls this board again")
    print(solve_single_board(args, game, rows, words))
    return 0


def load_board_argument(args: argparse.Namespace, game: Game) -> TileRows:
    for name in ("size", "seed", "dice"):
        if getattr(args, name) is not None:
            raise UsageError(f"--{name} requires --roll")
    if args.board is None and sys.stdin.isatty():
        raise UsageError("missing board: pass rows such as PERS/LATG/SINE/TERS, name a file, or use --roll")
    arguments = [args.board, *args.words]
    if len(arguments) > 2 and all(len(argument) == len(arguments) and argument.isalpha() for argument in arguments):
        options.print_notice(f"reading {args.board} as the board; if these are all rows, write {'/'.join(arguments)}")
    return boards.load_board(game, "-" if args.board is None else args.board)


def solve_single_board(args: argparse.Namespace, game: Game, rows: TileRows, words: list[str]) -> str:
    board = build_board(game, rows)
    if args.html:
        check_limit(MAX_PAGE_CELL_COUNT, len(board.tiles), "cells for a page")
    if words:
        dictionary = set(options.load_selected_words(args)) if args.dict else None
        solution = solve_words(game, rows, board, words, dictionary, create_observer(args, game, board))
    else:
        trie = build_trie(args, game, board)
        solution = solve_word_list(game, rows, board, trie, create_observer(args, game, board))
    if args.html:
        write_atomically(args.html, render_board_page(build_page_data(solution)), force=args.force)
        options.print_notice(f"wrote {args.html}")
    return ("\n" if args.explain and args.format == "table" else "") + format_solution(solution, args.format)


def build_trie(args: argparse.Namespace, game: Game, board: Board) -> Trie:
    if not args.explain:
        return Trie(options.load_selected_words(args, board_filter=board))
    # Words that are too short are excluded from the results, so the trace must not find them either.
    return Trie(word for word in options.load_selected_words(args) if len(word) >= game.min_word_length)


def create_observer(args: argparse.Namespace, game: Game, board: Board) -> Observer:
    if not args.explain:
        return SearchLimits(args.timeout)
    # The other formats are read by programs, so the trace goes to stderr.
    return SearchTracer(args.timeout, board, game.allows_reuse, sys.stdout if args.format == "table" else sys.stderr)


def score_board_batch(args: argparse.Namespace, game: Game, seeds: range, words: list[str]) -> str:
    if not seeds:
        raise UsageError("--roll must be 1 or more, not 0")
    if args.explain or args.html:
        raise UsageError("--explain and --html require one board, so --roll cannot take a COUNT")
    board_count = len(seeds)
    generator = options.create_board_generator(args, game)
    check_limit(MAX_BOARD_COUNT, board_count, "boards")
    check_limit(MAX_GENERATED_CELL_COUNT, board_count * generator.cell_count, "cells on all the boards together")
    if words and args.dict:
        raise UsageError("--roll COUNT accepts WORD arguments or --dict, not both")
    scorer = batch.BoardScorer(generator, Trie(words or options.load_selected_words(args)), args.timeout)
    scores = batch.track_progress(batch.score_boards(scorer, seeds, args.jobs), board_count)
    return batch.format_scores(list(scores), args.format)
