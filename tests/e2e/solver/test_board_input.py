"""Board parsing."""

from pathlib import Path
from random import Random

import pytest

from verifier.puzzles.games import GAMES


@pytest.mark.parametrize(
    "text",
    [
        "CAT/SEA/TOP",
        "cat sea top",
        "Cat, Sea, Top",
        "catseatop",
        "c a t s e a t o p",
        "C A T / S E A / T O P",
        "CAT/SEA/TOP/",
        "\n  CAT\r\n\r\n  SEA \r\n  TOP\r\n\n",
        "CAT\rSEA\rTOP",
        "3 3\nC A T\nS E A\nT O P\n",
        "3x3 CATSEATOP",
        "3\nCAT\nSEA\nTOP",
        "C,A,T\nS,E,A\n,,\nT,O,P",
        '"C";"A";"T"\n"S";"E";"A"\n"T";"O";"P"',
        "C\tA\tT\nS\tE\tA\nT\tO\tP",
        "C\u00a0A\u00a0T\nS E A\nT O P",
        '["CAT", "SEA", "TOP"]',
        "[['C', 'A', 'T'], ['S', 'E', 'A'], ['T', 'O', 'P']]",
        "Sunday's board:\nCAT\nSEA\nTOP",
        "# round 2\n```\nCAT\nSEA\nTOP\n```",
        "çàt/séa/tôp",
        ",,,,\n,C,A,T,\n,S,E,A,\n,T,O,P,",
        "\tC\tA\tT\n\tS\tE\tA\n\tT\tO\tP",
        "C,\tA,\tT,\nS,\tE,\tA,\nT,\tO,\tP",
        "| C | A | T |\n| S | E | A |\n| T | O | P |",
        '[\n\t"CAT",\n\t"SEA",\n\t"TOP"\n]',
        '"Sunday, round 2:",,\nC,A,T\nS,E,A\nT,O,P',
    ],
)
def test_grid_formats_parse_identically(run_solve, text):
    assert run_solve("boggle", text, "cat").data["board"] == ["CAT", "SEA", "TOP"]


@pytest.mark.parametrize(
    ("puzzle", "text", "board"),
    [
        ("boggle", "QuI/TS", ["QuI", "TS"]),
        ("boggle", "QUI/TS", ["QuI", "TS"]),
        ("boggle", "qui/ts", ["QuI", "TS"]),
        ("boggle", "quits", ["QuI", "TS"]),
        ("boggle", "QU I\nT S", ["QuI", "TS"]),
        ("boggle", "QUI/TSA", ["QUI", "TSA"]),
        ("boggle", "QUI/QUA", ["QUI", "QUA"]),
        ("boggle", "2 2\nQUI\nQUA", ["QuI", "QuA"]),
        ("boggle", "QUIT", ["QU", "IT"]),
        ("hunt", "Qui/tsa", ["QUI", "TSA"]),
        ("boggle", "CAT", ["CAT"]),
        ("boggle", "CATS/", ["CATS"]),
        ("boggle", "C/A/T/S", ["C", "A", "T", "S"]),
        ("boggle", "2 3 CATSEA", ["CAT", "SEA"]),
    ],
)
def test_qu_tiles_and_non_square_shapes(run_solve, puzzle, text, board):
    assert run_solve(puzzle, text, "cat").data["board"] == board


@pytest.mark.parametrize(
    "text",
    [
        ".A../BCDE/.F..",
        " a\r\nbcde\r\n f\r\n",
        ".A.. BCDE .F..",
        "#A##\nBCDE\n#F##",
        "  A\nB C D E\n  F",
        ". A . .\nB C D E\n. F . .",
        "   A\n\nB  C  D  E\n\n   F",
        ",A,,\nB,C,D,E\n,F,,",
        "\tA\nB\tC\tD\tE\n\tF",
        '[".A..", "BCDE", ".F.."]',
        "My cube:\n.A\nBCDE\n.F",
    ],
)
def test_net_formats_parse_identically(run_solve, text):
    assert run_solve("ant", text, "ab").data["board"] == [".A..", "BCDE", ".F.."]


def test_gaps_between_faces_are_removed(run_solve):
    net = "   AB\n   CD\n\nEF GH IJ KL\nMN OP QR ST\n\n   UV\n   WX"
    assert run_solve("ant", net, "ET").data["missing"] == ["ET"]
    assert run_solve("ant", net, "EL", "AE").words == ["EL", "AE"]


def test_file_and_stdin_parse_identically(run_solve):
    content = b"\xef\xbb\xbfCA\r\nTS\r\n"
    Path("board.txt").write_bytes(content)
    expected = run_solve("boggle", "CA/TS", "--dict", "words.txt").data
    assert run_solve("boggle", "board.txt", "--dict", "words.txt").data == expected
    assert run_solve("boggle", "--dict", "words.txt", stdin=content).data == expected
    assert run_solve("boggle", "-", "cat", stdin=content).words == ["CAT"]


@pytest.mark.parametrize("puzzle", GAMES)
def test_random_text_parses_or_reports_error(run_solve, puzzle):
    for seed in range(150):
        random = Random(seed)
        text = "".join(random.choices([*'ABqu..//\n\n ,\t"[]:#2é\x1bЖ', "Qu"], k=random.randint(0, 14)))
        result = run_solve(puzzle, "-", "ab", stdin=text.encode())
        assert result.data["board"] if result.status == 0 else result.error[:-1].isprintable()


@pytest.mark.parametrize(
    ("puzzle", "text", "message"),
    [
        ("boggle", "A,B,note/C,D,note", "in the row 'A B note', NOTE is more than one tile"),
        ("boggle", "PERS/LAT/SINE/TERS", "row 2 (LAT) has 3 cells; expected 4"),
        ("boggle", "PER/LATG/SINE/TERS", "row 1 (PER) has 3 cells"),
        ("boggle", "C,,A\nT,S,", "row 1 has an empty cell in column 2"),
        ("boggle", "C,,A,T,S", "row 1 has an empty cell in column 2"),
        ("boggle", '[["C", "A", ""], ["", "T", "S"]]', "row 1 has an empty cell in column 3"),
        ("boggle", "C,A\nQu,", "row 2 has an empty cell in column 2"),
        ("boggle", "CA/T5", "row 2 has '5'"),
        ("boggle", "PERSLATGSINETER", "15 cells do not form a square"),
        ("boggle", "4 4\nCA\nTS", "declares 4×4, but the board is 2×2"),
        ("boggle", "Board of the day\nCA\nTS", "first line is a title"),
        ("boggle", "Sunday\nCA\nTS", "first line is a title"),
        ("boggle", " ", "empty"),
        ("boggle", "boards/today.txt", "no such file"),
        ("hunt", "QuI/TS", "row 2"),
        ("ant", "cube.txt", "no such file"),
        ("ant", "ABC/DEF", "does not fold"),
        ("ant", "Cube\n.A\nBCDE\n.F", "first line is a title"),
        ("ant", "AB/CD/EFGHIJKL/MNOPQRS/UV/WX", "row 4 has 7, not a multiple of 2"),
    ],
)
def test_invalid_board_reports_cause(run_solve, puzzle, text, message):
    assert message in run_solve(puzzle, text, "cat").error


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("CA\nTS".encode("utf-16"), "save it as UTF-8"),
        (b"A" * 317**2, "too many cells"),
        (b"A" * 2**21, "1 MiB"),
    ],
    ids=["utf-16", "cells", "bytes"],
)
def test_invalid_file_reports_cause(run_solve, content, message):
    assert message in run_solve("boggle", stdin=content).error
