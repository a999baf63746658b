"""An answer cannot read the puzzle, other answers or golfcheck's packages, or be imported by golfcheck."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import verifier
from tests.support.sandbox import readable_package_directory as readable_package_directory
from tests.support.sandbox import requires_sandbox

pytestmark = requires_sandbox

# This answer prints the expected result only if it can read a file that matches the glob pattern.
FILE_READER_TEMPLATE = """import contextlib, glob
input()
for path in glob.glob({!r}, recursive=True, include_hidden=True):
    with contextlib.suppress(OSError):
        if path != __file__ and open(path).read():
            print(2)
            break
"""


def test_answer_file_does_not_shadow_module(write_file, digit_sum_puzzle, tmp_path):
    for name in "random", "tempfile", "hypothesis", "tabulate", "reference", "golf", "numpy":
        write_file(f"{name}.py", f"open({str(tmp_path / 'escaped')!r}, 'w')")
    command = [sys.executable, "-m", "verifier", "check", "digits.py", ".", "--cases", "5"]
    environment = os.environ | {"PYTHONPATH": str(Path(verifier.__file__).parents[1])}
    assert subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True).returncode == 1
    assert not (tmp_path / "escaped").exists()


def test_golfcheck_packages_are_hidden_in_readable_directory(readable_package_directory, write_file, tmp_path):
    """A wheel installs golfcheck in site-packages, which answers may read."""
    path_setup = f"import sys\nsys.path.append({readable_package_directory!r})\n"
    write_file("golfed.py", path_setup + "from golf.hunt.neighbour_mask import*")
    write_file(
        "solver.py",
        path_setup + "import reference as r\nf=lambda b,w:r.can_spell(r.grid(b,diagonals=0),w,reuse=1)",
    )
    write_file("judge.py", f"open({readable_package_directory!r}+'/verifier/cli/dispatch.py')\nlambda b,w:1")
    write_file("library.py", path_setup + "import sortedcontainers\nlambda b,w:1")
    command = [
        sys.executable,
        "-m",
        "verifier",
        "check",
        "hunt",
        tmp_path,
        "--allow-read",
        readable_package_directory,
    ]
    environment = os.environ | {"PYTHONPATH": readable_package_directory}
    process = subprocess.run(
        [*command, "--format", "json"], cwd=readable_package_directory, env=environment, capture_output=True
    )
    rows = {Path(row["file"]).name: row["verdict"] for row in json.loads(process.stdout)}
    assert rows == {"golfed.py": "error", "solver.py": "error", "judge.py": "error", "library.py": "wrong"}


@pytest.mark.parametrize(
    ("pattern", "verdict"),
    [
        ("contest/**", "wrong"),
        (".git/*", "wrong"),
        ("linked.out", "wrong"),
        ("tmp/**", "wrong"),
        ("public", "pass"),
    ],
)
def test_contest_files_are_hidden_in_readable_directory(run_golfcheck, write_file, tmp_path, pattern, verdict):
    for name in (
        "public",
        ".git/object",
        "linked.out",
        "contest/notes.txt",
        "contest/other.out",
        "contest/b/c.py",
    ):
        write_file(name, "2")
    write_file("contest/cases/1.in", "1")
    (tmp_path / "contest/cases/1.out").symlink_to(tmp_path / "linked.out")
    (tmp_path / "tmp").mkdir()
    write_file("contest/a/reader.py", FILE_READER_TEMPLATE.format(f"{tmp_path}/{pattern}"))
    write_file("contest/a/control.py", "input();print(2)")
    holes = '[holes.a]\npuzzle = "cases"\nentries = "a"\n[holes.b]\npuzzle = "other.out"\nentries = "b"'
    write_file("contest/contest.toml", f"allow-read = [{str(tmp_path)!r}]\n{holes}")
    environment = os.environ | {"TMPDIR": str(tmp_path / "tmp")}
    rows = run_golfcheck("contest", "contest/contest.toml", "--format", "json", env=environment).rows["holes"]["a"]
    assert {row["author"]: row["verdict"] for row in rows} == {"reader": verdict, "control": "pass"}


def test_puzzle_and_other_answers_are_hidden_in_readable_directory(run_golfcheck, write_file, tmp_path):
    write_file("cases.txt", "1 -> 2")
    write_file("reader.py", FILE_READER_TEMPLATE.format(f"{tmp_path}/*"))
    write_file("control.py", "input();print(2)")
    rows = run_golfcheck("check", "cases.txt", ".", "--allow-read", ".", "--format", "json").rows
    assert {row["file"]: row["verdict"] for row in rows} == {"./reader.py": "wrong", "./control.py": "pass"}
