"""Measure the speed of `solve` and the coverage of its word lists.

A row is omitted if it needs one of these and it is missing:
    GOLFCHECK_WORDLIST        the ENABLE2K file
    GOLFCHECK_HYBRID_BOGGLE   a checkout of danvk/hybrid-boggle, with its C++ module built for this Python
    /usr/share/dict/french    Debian's wfrench
"""

import compileall
import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from tests.benchmarks.timing import (
    EMPTY_PYTHON_COMMAND,
    GOLFCHECK_COMMAND,
    ROOT,
    Row,
    create_job,
    measure_best_times,
    measure_time_and_memory,
)
from verifier.solver import wordlists

ENABLE2K_PATH = os.environ.get("GOLFCHECK_WORDLIST", "")
HYBRID_BOGGLE_PATH = os.environ.get("GOLFCHECK_HYBRID_BOGGLE", "")
FRENCH_PATH = "/usr/share/dict/french"
BEST_BOARD = "PERS/LATG/SINE/TERS"
BOARD_COUNT = 5_000
SOLVE_COMMAND = [*GOLFCHECK_COMMAND, "solve"]
SOLVE_BEST_BOARD = [*SOLVE_COMMAND, "boggle", BEST_BOARD, "--format", "json"]


def measure_single_board() -> Row:
    startup_seconds, solve_seconds = measure_best_times(
        15, create_job(EMPTY_PYTHON_COMMAND), create_job(SOLVE_BEST_BOARD)
    )
    measurement = f"{solve_seconds * 1000:.0f} ms, {solve_seconds / startup_seconds:.1f} × `python -c pass`"
    return f"`solve boggle {BEST_BOARD}`, whole process", measurement


def compare_with_hybrid_boggle(work_directory: Path) -> Row:
    def create_scorer_job(word_list):
        command = [sys.executable, "-m", "boggle.score", "--size", "44", "--dictionary", word_list]
        board = BEST_BOARD.replace("/", "").lower().encode()
        return partial(subprocess.run, command, input=board, cwd=HYBRID_BOGGLE_PATH, capture_output=True, check=True)

    english_path = work_directory / "en.txt"
    english_path.write_text("\n".join(wordlists.load_word_list("en").words).lower())
    solve_seconds, same_list_seconds, enable2k_seconds = measure_best_times(
        15,
        create_job(SOLVE_BEST_BOARD),
        create_scorer_job(english_path),
        create_scorer_job("wordlists/enable2k.txt"),
    )
    measurement = (
        f"{solve_seconds / same_list_seconds:.2f} × its time on the same list, "
        f"{solve_seconds / enable2k_seconds:.2f} × its time on ENABLE2K"
    )
    return "The same, against hybrid-boggle's C++ scorer", measurement


def measure_batch() -> Row:
    roll_command = [*SOLVE_COMMAND, "boggle", "--roll", str(BOARD_COUNT), "--seed", "0", "--format", "csv"]
    serial_seconds, parallel_seconds = measure_best_times(
        2, create_job([*roll_command, "--jobs", "1"]), create_job(roll_command)
    )
    measurement = (
        f"{BOARD_COUNT / serial_seconds:,.0f} boards/s on one core, "
        f"{serial_seconds / parallel_seconds:.1f} × that on {os.cpu_count()}"
    )
    return f"`solve boggle --roll {BOARD_COUNT}`", measurement


def measure_large_board() -> Row:
    seconds, megabytes = measure_time_and_memory([*SOLVE_COMMAND, "boggle", "--roll", "--size", "100", "--seed", "0"])
    return "All words on a 100×100 `boggle` board", f"{seconds:.1f} s, {megabytes:.0f} MB"


def compare_word_lists(language: str, name: str, path: str) -> Row:
    """Compare only words of 3 to 8 letters, the most common lengths on a board."""
    builtin_words, reference_words = (
        {word for word in wordlists.load_word_list(source).words if 3 <= len(word) <= 8} for source in (language, path)
    )
    shared_count = len(builtin_words & reference_words)
    measurement = (
        f"has {shared_count / len(reference_words):.1%} of them, "
        f"which are {shared_count / len(builtin_words):.0%} of its own"
    )
    return f"`--dict {language}`, against {name}'s words of 3 to 8 letters", measurement


def run_benchmarks(work_directory: Path) -> Iterator[Row]:
    # An installed package has precompiled bytecode.
    for package in "reference", "verifier":
        compileall.compile_dir(ROOT / package, quiet=1)
    yield measure_single_board()
    if HYBRID_BOGGLE_PATH:
        compileall.compile_dir(Path(HYBRID_BOGGLE_PATH, "boggle"), quiet=2)
        yield compare_with_hybrid_boggle(work_directory)
    yield measure_batch()
    yield measure_large_board()
    if ENABLE2K_PATH:
        yield compare_word_lists("en", "ENABLE2K", ENABLE2K_PATH)
    if os.path.exists(FRENCH_PATH):
        yield compare_word_lists("fr", "wfrench", FRENCH_PATH)
