"""The output of `run` and `check` for individual results, failures and slow answers."""

import pytest


@pytest.fixture
def cases_path(write_file):
    return write_file("cases.txt", "Test cases:\n[3, 1, 2] -> 3\n[5, 9] -> 9\n[20, 10] -> 20\n")


def test_run_prints_results_and_stderr(run_golfcheck, write_file, cases_path):
    write_file("a.py", "import sys\nlambda a:print('seen',a,file=sys.stderr)or a[0]")
    single_run = run_golfcheck("run", "cases.txt", "a.py", "[7, 8]")
    assert (single_run.status, single_run.out.split("\n")) == (
        0,
        ["  input   [7, 8]", "  got     7", "  stderr  seen [7, 8]", ""],
    )
    full_run = run_golfcheck("run", "cases.txt", "-", "--language", "python", input="lambda a:a[0]")
    assert (full_run.status, full_run.out.splitlines()[-1]) == (1, "2 of 3 agree.")


def test_failure_formats_grids_as_rows_and_text_as_a_diff(run_golfcheck, write_file):
    write_file("grid.txt", "[[1, 2], [3, 4]] -> [[1, 3], [2, 4]]"), write_file("a.py", "lambda g:g")
    assert "  expected   1 3\n             2 4\n" in run_golfcheck("check", "grid.txt", "a.py").out
    write_file("text.out", "one\ntwo\n"), write_file("a.py", "print('one\\ntwo ')")
    assert " one$\n              -two$\n              +two $\n" in run_golfcheck("check", "text.out", "a.py").out


def test_slow_answer_reports_its_largest_input_and_is_ranked_only_if_allowed(run_golfcheck, write_file, hunt_source):
    write_file("a.py", hunt_source + "def f(b, w):\n while len(w) > 9: pass\n return spells(b, w)")
    (row,) = (run := run_golfcheck("check", "hunt", "a.py", "--timeout", 0.2, "--format", "json")).rows
    assert (run.status, row["verdict"], row["rank"]) == (1, "slow", None)
    assert "9 letters on 36 cells" in row["detail"]
    run = run_golfcheck("check", "hunt", "a.py", "--timeout", 0.2, "--format", "json", "--allow-slow")
    assert (run.status, run.rows[0]["rank"]) == (0, 1)
