import os
from pathlib import Path

import pytest

from verifier.solver.wordlists import parse_word_list

ENABLE2K_PATH = os.environ.get("GOLFCHECK_WORDLIST", "")
FRENCH_PATH = "/usr/share/dict/french"


@pytest.mark.parametrize(
    "content",
    [
        b"act\ncat\n",
        b"CAT\r\n\r\nAct\r\ncat\r\n",
        b"cat\ract",
        b"\xef\xbb\xbfcat\nact",
        b' cat \t\n"act",,\n',
        "çat\na\u0302ct".encode(),
    ],
)
def test_word_list_formats_parse_identically(run_solve, content):
    Path("list.txt").write_bytes(content)
    result = run_solve("boggle", "CA/TS", "--dict", "list.txt")
    assert (result.words, result.err) == (["ACT", "CAT"], "")


def test_accents_are_stripped_and_invalid_lines_counted(run_solve):
    text = "été\ncœur\nStraße\n\nl'eau\nice cream\nx2\nжук\n" + "a" * 101
    assert parse_word_list(text) == (["ETE", "COEUR", "STRASSE"], 5)
    Path("list.txt").write_text(text, encoding="utf-8")
    assert "dropped 5 lines" in run_solve("boggle", "ET/EA", "--dict", "list.txt").err


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_non_utf8_list_requires_encoding_option(run_solve, encoding):
    Path("list.txt").write_text("été", encoding=encoding)
    assert "--encoding" in run_solve("boggle", "ET/EA", "--dict", "list.txt").error
    assert run_solve("boggle", "ET/EA", "--dict", "list.txt", "--encoding", encoding).words == ["ETE"]


def test_invalid_word_list_reports_cause(run_solve):
    Path("counts.txt").write_text("cat 12\nact 7")
    assert "one word per line" in run_solve("boggle", "CA/TS", "--dict", "counts.txt").error
    assert "a file, en or fr" in run_solve("boggle", "CA/TS", "--dict", "de").error
    assert "unknown encoding" in run_solve("boggle", "CA/TS", "--dict", "words.txt", "--encoding", "x").error


def test_default_list_is_english_and_french_is_selectable(run_solve):
    assert {"CAT", "CAST"} <= set(run_solve("boggle", "CA/TS").words)
    assert "COEUR" in run_solve("boggle", "COE/XRU", "--dict", "fr").words


@pytest.mark.parametrize(
    ("board", "path", "words", "score"),
    [
        ("PERS/LATG/SINE/TERS", ENABLE2K_PATH, 1045, 3625),
        ("STR/EAE/DLP", ENABLE2K_PATH, 267, 545),
        ("RDIEUIANOSSTSABA", FRENCH_PATH, 213, 741),
    ],
    ids=["best 4x4", "best 3x3", "French"],
)
def test_published_scores(run_solve, board, path, words, score):
    if not os.path.isfile(path):
        pytest.skip(
            "needs Debian's wfrench" if path == FRENCH_PATH else "set GOLFCHECK_WORDLIST to ENABLE2K's full path"
        )
    result = run_solve("boggle", board, "--dict", path)
    assert (len(result.words), result.data["score"]) == (words, score)
