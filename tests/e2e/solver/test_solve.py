"""The solve command: its results, formats, explanations and limits."""

import csv
import resource
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from verifier.puzzles.games import GAMES
from verifier.solver import limits, search_tracer
from verifier.solver.board_generator import BoardGenerator
from verifier.solver.tiles import build_board, format_rows


def test_json_output_for_requested_words(run_solve):
    assert run_solve("boggle", "CA/TS", "cat", "DOG", "Cat").data == {
        "board": ["CA", "TS"],
        "score": 1,
        "missing": ["DOG"],
        "words": [{"word": "CAT", "path": [[0, 0], [0, 1], [1, 0]], "points": 1}],
    }


def test_qu_tile_is_indivisible_and_counts_as_two_letters(run_solve):
    result = run_solve("boggle", "QuI/TS", "--dict", "words.txt")
    assert (result.words, result.data["score"]) == (["QUIT", "QUITS"], 3)


def test_puzzles_differ_in_adjacency_and_min_length(run_solve):
    assert run_solve("boggle", "CA/TS", "at", "cat", "tact").words == ["CAT"]
    assert run_solve("boggle", "CA/TS", "at", "--min-length", "2").words == ["AT"]
    assert run_solve("boggle", "CA/TS", "--dict", "words.txt", "--min-length", "4").words == [
        "CAST",
        "CATS",
        "SCAT",
    ]
    assert run_solve("hunt", "CA/TS", "ca", "cat", "caca").words == ["CA", "CACA"]
    assert run_solve("ant", ".A../BCDE/.F..", "bebe", "af").words == ["BEBE"]


def test_requested_words_must_be_in_dict(run_golfcheck):
    out = run_golfcheck("solve", "boggle", "CA/TS", "cat", "tas", "--dict", "words.txt").out
    assert "CAT: found" in out and "TAS: not found (not in the word list)" in out


def test_csv_output_is_one_table(run_golfcheck):
    out = run_golfcheck("solve", "boggle", "CA/TS", "cat", "dog", "--format", "csv").out
    assert list(csv.reader(out.splitlines())) == [
        ["kind", "text", "letters", "points", "path"],
        ["board", "CA", "", "", ""],
        ["board", "TS", "", "", ""],
        ["found", "CAT", "3", "1", "(0,0) (0,1) (1,0)"],
        ["missing", "DOG", "3", "0", ""],
        ["total", "1 word", "", "1", ""],
    ]


def test_padding_is_not_exported_as_formula(run_golfcheck):
    assert "board,.A..," in run_golfcheck("solve", "ant", "=A--/BCDE/+F@@", "ab", "--format", "csv").out


def test_markdown_output_has_code_block_and_table(run_golfcheck):
    out = run_golfcheck("solve", "boggle", "CA/TS", "--dict", "words.txt", "--format", "markdown").out
    assert out.startswith("```\n   0  1\n0  C  A\n1  T  S\n```\n")
    assert [cell.strip() for cell in out.splitlines()[-3].split("|")[1:-1]] == [
        "4",
        "3",
        "3",
        "CAST CATS SCAT",
    ]


@pytest.mark.parametrize("output_format", ["table", "markdown", "csv"])
def test_board_without_words(run_golfcheck, output_format):
    assert "0 words" in run_golfcheck("solve", "boggle", "XX/XX", "--dict", "words.txt", "--format", output_format).out


def test_columns_fit_terminal_width(run_golfcheck, monkeypatch):
    monkeypatch.setenv("COLUMNS", "12")
    assert "  ACT  SAT\n  CAT\n" in run_golfcheck("solve", "boggle", "CA/TS", "--dict", "words.txt").out


def test_unquoted_rows_print_hint(run_solve):
    assert "write PERS/LATG/SINE/TERS" in run_solve("boggle", "PERS", "LATG", "SINE", "TERS").err


@pytest.mark.parametrize("words", [["--dict", "words.txt"], ["cats", "tact", "dog"]])
@pytest.mark.parametrize(("puzzle", "board"), [("boggle", "CA/TS"), ("hunt", "CAT/TCS"), ("ant", ".A../CSTE/.F..")])
def test_explain_does_not_change_result(run_solve, puzzle, board, words):
    traced_result = run_solve(puzzle, board, *words, "--explain")
    assert traced_result.data == run_solve(puzzle, board, *words).data
    assert traced_result.err.count("\n") >= 3


def test_trace_reports_restarts_and_is_truncated(run_golfcheck, monkeypatch):
    monkeypatch.setattr(search_tracer, "MAX_TRACE_LINE_COUNT", 1000)
    out = run_golfcheck("solve", "boggle", "AAABAA/" * 6, "A" * 19, "--explain").out
    assert "restart from the last letter" in out
    assert "truncated after 1,000 lines" in out.splitlines()[1000]
    assert out.endswith("1 not found\n")


def test_html_overwrite_requires_force(run_solve):
    Path("page.html").write_text("original")
    assert "--force" in run_solve("boggle", "CA/TS", "cat", "--html", "page.html").error
    assert Path("page.html").read_text() == "original"
    assert run_solve("boggle", "CA/TS", "cat", "--html", "page.html", "--force").words == ["CAT"]
    assert Path("page.html").read_text(encoding="utf-8").startswith("<!doctype html>")


def test_failed_html_write_preserves_file(golfcheck_command, tmp_path):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    page = tmp_path / "page.html"
    page.write_text("original")
    command = [*golfcheck_command, "solve", "boggle", "CA/TS", "cat", "--html", page, "--force"]
    process = subprocess.run(command, preexec_fn=limit_file_size, capture_output=True, text=True)
    assert (process.returncode, process.stderr) == (2, f"golfcheck: cannot write {page}: File too large\n")
    assert (list(tmp_path.iterdir()), page.read_text()) == ([page], "original")


@pytest.mark.parametrize("puzzle", GAMES)
def test_large_boards_and_words_are_solved(run_solve, puzzle):
    game, random = GAMES[puzzle], Random(1)
    rows = BoardGenerator(game, "fr", 100, 100).generate_board(1)
    board = build_board(game, rows)
    path = [0]
    for step in range(1, 5000 if game.allows_reuse else 100):
        path.append(random.choice(board.shape.neighbours[path[-1]]) if game.allows_reuse else step)
    word = "".join(board.tiles[cell] for cell in path)
    data = run_solve(puzzle, "-", word, stdin="\n".join(format_rows(rows)).encode()).data
    assert "".join(rows[row][column] for row, column in data["words"][0]["path"]) == word


def test_search_aborts_at_memory_limit(run_solve, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FRONTIER_CELL_COUNT", 50)
    assert "exceed the limit of 50 cells" in run_solve("hunt", "AAAAAA/" * 6, "AAAA").error


def test_timeout_reports_error(run_solve, monkeypatch):
    monkeypatch.setattr(limits.Deadline, "has_expired", lambda _: True)
    assert "timed out after 20 s" in run_solve("boggle", "AAABAA/" * 6, "A" * 19).error


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["bogle", "CA/TS"], "did you mean 'boggle'"),
        (["boggle", "CA/TS", "c\x1bt"], r"'c\x1bt' has a character outside"),
        (["CA/TS", "cat"], "name the puzzle before the board"),
        (["ant-random", "CA/TS"], "unknown puzzle"),
        (["boggle", "CA/TS", ""], "the WORD argument '' has no letters"),
        (["hunt", "CA/TS", "A" * 20_001], "too many letters"),
        (["boggle", "QuQ/UA", "QU" * 9], "too many QUs"),
        (["boggle", "CA/TS", "--seed", "1"], "--seed requires --roll"),
        (["boggle", "CA/TS", "--min-length", "0"], "1 or more"),
        (["boggle", "--roll", "--size", "4x"], "such as 5 or 4x6"),
        (["boggle", "--roll", "--size", "317"], "too many cells"),
        (["ant", "--roll", "--size", "2x3"], "square"),
        (["boggle", "CA/TS", "--html", ""], "output path is empty"),
        (["boggle", "--roll", "0"], "1 or more"),
        (["boggle", "--roll", "100001"], "too many boards"),
        (["boggle", "--roll", "2", "--explain"], "one board"),
        (["boggle", "--roll", "--seed", "1", "--size", "51", "--html", "page.html"], "cells for a page"),
    ],
)
def test_invalid_arguments_report_error(run_solve, arguments, message):
    assert message in run_solve(*arguments).error


def test_solve_imports_no_unused_module(tmp_path):
    (tmp_path / "list").write_text("cat")
    arguments = ["solve", "boggle", "CA/TS", "--dict", str(tmp_path / "list"), "--format", "json"]
    program = f"import sys, verifier.cli; verifier.cli.main({arguments}); print(*sys.modules)"
    loaded_modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "reference.optimized.trie" in loaded_modules
    assert not {"hypothesis", "tabulate", "tqdm", "multiprocessing", "http"} & set(loaded_modules)


@pytest.mark.parametrize(
    ("arguments", "line"),
    [
        (["hunt", "ABA/BAB/ABC", "ababc"], "  B  4 cells: (0,1) (1,0) (1,2) (2,1)"),
        (["ant", ".A../BCDE/.F..", "be"], "  E  1 cell: (1,3); across a cut edge: (1,3)"),
        (["boggle", "AJNES/TNFTR/LSAIL/UDNEX/EQGMM", "sultans"], "              prune S (2,1): already used"),
        (["boggle", "DO/GX", "--dict", "words.txt"], "    prune DG DX: not a prefix of any word"),
    ],
)
def test_trace_reports_steps_and_pruning(run_golfcheck, arguments, line):
    assert line in run_golfcheck("solve", *arguments, "--explain").out.splitlines()


def test_batch_prints_summary(run_golfcheck):
    words = ["pet", "plane", "hit", "suite", "dose", "more"]
    lines = run_golfcheck("solve", "boggle", "--roll", "3", "--seed", "30", *words).out.splitlines()
    assert lines[3].split() == ["31", "SEIH/TUTT/NLPD/EARE", "3", "5"]
    assert lines[-1] == "3 boards, 2.7 points on average; the best has 5 (--seed 31)"
