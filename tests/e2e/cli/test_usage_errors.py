"""Invalid command lines exit with status 2 and a diagnostic."""

import pytest

DIGIT_SUM_ANSWER = "lambda n:sum(map(int,str(n)))"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("check bogle a.py", "did you mean 'boggle'"),
        ("chek", "did you mean 'check'"),
        ("check boggle missing.py", "missing.py: no such file"),
        ("check a.py", "not a.py alone"),
        ("check boggle a.txt", "--language"),
        ("check boggle a.py --format xml", "invalid choice"),
        ("check boggle a.py --cases -1", "--cases"),
        ("check boggle a.py --timeout nan", "--timeout"),
        ("check boggle a.py --jobs 0", "--jobs"),
        ("check boggle a.py --size 7x7", "within 1-6"),
        ("check boggle a.py --size 2x2 --word-length 9", "no word of 9 letters"),
        ("check ant a.py --size 2x3", "cube's side"),
        ("check cases.txt a.py --form curied", "did you mean 'curried'"),
        ("check boggle a.py --form rows,text", "no calling form"),
        ("check boggle a.py --language cobol", "choose from"),
        ("check --watch", "needs a puzzle"),
        ("bytes big.py", "1 MiB"),
        ("show nothing", "unknown puzzle"),
        ("post boggle missing.py", "missing.py"),
        ("shorten boggle a.py --time 0", "--time"),
    ],
)
def test_usage_error_prints_one_line(run_golfcheck, write_file, arguments, message):
    write_file("a.py", DIGIT_SUM_ANSWER)
    write_file("a.txt", DIGIT_SUM_ANSWER)
    write_file("cases.txt", "1, 2 -> 3")
    write_file("big.py", "#" * (2**20 + 1))
    result = run_golfcheck(*arguments.split())
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err


@pytest.mark.parametrize("arguments", ["check a.py b.py", "check a.py cases.txt", "show a.py", "run a.py b.py"])
def test_answer_passed_as_puzzle_is_reported_and_not_executed(run_golfcheck, write_file, tmp_path, arguments):
    write_file("a.py", "open('marker', 'w')\nlambda n:n*2")
    write_file("b.py", "lambda n:n*2")
    write_file("cases.txt", "1 -> 2")
    result = run_golfcheck(*arguments.split())
    assert (result.status, "if it is an answer, give the puzzle before it" in result.err) == (2, True)
    assert not (tmp_path / "marker").exists()
