"""Checking the bundled answers from the command line."""

import pytest

from verifier.puzzles.registry import PUZZLE_STATEMENTS


@pytest.mark.slow  # one answer is in C
def test_every_bundled_answer_passes(run_golfcheck, tmp_path):
    run = run_golfcheck("--format", "json")
    assert run.status == 0
    assert [row for row in run.rows if row["verdict"] not in ("pass", "skipped")] == []
    assert {row["puzzle"] for row in run.rows} == set(PUZZLE_STATEMENTS)
    assert all(row["exhaustive"] for row in run.rows if row["puzzle"] != "ant-random" and row["verdict"] == "pass")
    assert list(tmp_path.iterdir()) == []


def test_missing_interpreter_gives_the_skipped_verdict(run_golfcheck, write_file):
    write_file("a.rb", "->b,w{1}")
    run = run_golfcheck("check", "hunt", "a.rb", "--format", "json", env={"PATH": "/nonexistent"})
    assert (run.status, run.rows[0]["verdict"]) == (1, "skipped")
    assert "apt install ruby" in run.rows[0]["detail"]
    bundled_run = run_golfcheck("check", "ant-random", "--format", "json", env={"PATH": "/nonexistent"})
    assert (bundled_run.status, {row["verdict"] for row in bundled_run.rows}) == (0, {"pass", "skipped"})
