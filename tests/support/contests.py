"""A fixture that writes a contest directory."""

import pytest

CONTEST_TOML = """title = "Spring open"
seed = 1
[holes.double]
puzzle = "holes/double.txt"
entries = "entries/double"
"""


@pytest.fixture
def write_contest(write_file):
    """Write `files` and open/contest.toml, whose first hole doubles a number. Return the TOML's path."""

    def write_contest(files, extra_toml=""):
        write_file("open/holes/double.txt", "1 -> 2\n5 -> 10\n21 -> 42\n")
        write_file("open/entries/double/.keep", "")
        for name, content in files.items():
            write_file(f"open/{name}", content)
        return write_file("open/contest.toml", CONTEST_TOML + extra_toml)

    return write_contest
