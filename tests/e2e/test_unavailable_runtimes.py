import pytest


@pytest.mark.parametrize(
    ("command", "message"),
    [("missing-interpreter", "apt install example"), ("false", "fails its smoke test")],
)
def test_missing_or_broken_runtime_is_skipped(run_golfcheck, write_file, digit_sum_puzzle, command, message):
    write_file("a.toml", f'title="A"\nextensions=[".a"]\nprogram="{command}"\npackage="example"\nsmoke=""')
    result = run_golfcheck(
        "check", digit_sum_puzzle, write_file("a.a", "1"), "--language", "a.toml", "--format", "json"
    )
    assert (result.status, result.rows[0]["verdict"]) == (1, "skipped")
    assert message in result.rows[0]["detail"]


def test_interpreter_that_cannot_load_driver_is_skipped(run_golfcheck, write_file, digit_sum_puzzle, tmp_path):
    write_file(
        "bin/ruby",
        '#!/bin/sh\ncase $1 in -e) echo $0;; --version) echo 1.8.7;; *) echo "too old" >&2; exit 1;; esac',
    ).chmod(0o755)
    write_file("a.rb", "->n{n.digits.sum}")
    (row,) = run_golfcheck(
        "check", digit_sum_puzzle, "a.rb", "--format", "json", env={"PATH": str(tmp_path / "bin")}
    ).rows
    assert (row["verdict"], "too old" in row["detail"]) == ("skipped", True)
