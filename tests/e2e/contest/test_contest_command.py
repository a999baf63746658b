"""`golfcheck contest`: standings, output formats and validation of the contest file."""

import pytest

from tests.support.contests import write_contest as write_contest

SECOND_HOLE = '[holes.negate]\npuzzle = "holes/negate.txt"\nentries = "entries/negate/"\n'
TWO_HOLES = {
    "holes/negate.txt": "1 -> -1\n-7 -> 7",
    "entries/double/ann.py": "lambda n:n+n",
    "entries/double/bo/long.py": "lambda number:number+number+0",
    "entries/double/bo/old/short.py": "lambda num:num*2",
    "entries/double/cy.py": "lambda n:2",
    "entries/negate/bo.py": "lambda n:-n",
}


def test_score_uses_best_accepted_entry_per_author(run_golfcheck, write_contest):
    result = run_golfcheck("contest", write_contest(TWO_HOLES, SECOND_HOLE), "--format", "json")
    assert result.status == 0
    assert result.rows["standings"] == [
        {"author": "bo", "points": 1750.0},
        {"author": "ann", "points": 1000.0},
        {"author": "cy", "points": 0.0},
    ]
    assert [(row["file"], row["author"], row["verdict"]) for row in result.rows["holes"]["double"]] == [
        ("entries/double/ann.py", "ann", "pass"),
        ("entries/double/bo/old/short.py", "bo", "pass"),
        ("entries/double/bo/long.py", "bo", "pass"),
        ("entries/double/cy.py", "cy", "wrong"),
    ]


def test_markdown_contains_only_headings_and_tables(run_golfcheck, write_contest):
    files = TWO_HOLES | {"entries/double/<b>|[x](y)\n.py": "print('```')", "entries/double/notes.txt": ""}
    result = run_golfcheck("contest", write_contest(files, SECOND_HOLE), "--format", "markdown")
    assert {line[:1] for line in result.out.splitlines()} == {"#", "|", ""}
    assert r"&lt;b&gt;\|\[x\](y)\\n" in result.out
    assert "notes.txt" in result.err


@pytest.mark.parametrize(("output_format", "heading"), [("markdown", r"=a\|&lt;b&gt;"), ("csv", ",'=a|<b>")])
def test_hole_name_is_escaped_in_column_header(run_golfcheck, write_contest, output_format, heading):
    path = write_contest({})
    path.write_text(path.read_text().replace("holes.double", 'holes."=a|<b>"'))
    lines = run_golfcheck("contest", path, "--format", output_format).out.splitlines()
    assert heading in next(line for line in lines if "rank" in line)


def test_equal_totals_have_equal_rank(run_golfcheck, write_contest):
    files = {f"entries/double/{name}.py": "lambda n:n+n" for name in ("b", "=a")}
    result = run_golfcheck(
        "contest", write_contest(files | {"entries/double/c.py": "lambda n:n+n+0"}), "--format", "csv"
    )
    assert result.out.split() == [
        "rank,author,points,double",
        "1,'=a,1000.0,1000.0",
        "1,b,1000.0,1000.0",
        "3,c,857.1,857.1",
    ]


def test_entry_options_apply_only_to_that_entry(run_golfcheck, write_contest):
    files = {
        "entries/double/with.pl": "$_*=2",
        "entries/double/without.pl": "$_*=2",
        "entries/double/odd.txt": "n*2",
        "entries/double/contest.toml": '[entries."without.pl"]\nflags = "-p"',
        "head.py": "n=int(input());print(",
        "foot.py": ")",
    }
    options = r"""
        [entries.'.\entries\double\with.pl']
        flags = "-p"
        [entries."entries/double/odd.txt"]
        language = "python"
        header = "head.py"
        footer = "foot.py"
    """
    path = write_contest(files, options)
    rows = run_golfcheck("contest", path, "--format", "json").rows["holes"]["double"]
    assert {row["author"]: row["accepted"] for row in rows} == {"odd": True, "with": True, "without": False}
    output = run_golfcheck("contest", path).out
    assert "perl -p" in output
    assert "header: n=int(input());print(; footer: )" in output


def test_hole_can_rank_by_character_count(run_golfcheck, write_contest):
    files = {"entries/double/a.py": "lambda 数:数+数", "entries/double/b.py": "lambda n:n+n+0"}
    result = run_golfcheck("contest", write_contest(files, 'rank-by = "chars"'), "--format", "json", "--seed", 5)
    assert result.rows["standings"] == [{"author": "a", "points": 1000}, {"author": "b", "points": 857.1}]
    assert result.rows["holes"]["double"][0]["seed"] == 5


@pytest.mark.parametrize("output_format", ["table", "markdown", "csv", "json"])
def test_contest_without_entries_succeeds(run_golfcheck, write_contest, output_format):
    result = run_golfcheck("contest", write_contest({}), "--format", output_format, "--html", "board.html")
    assert result.status == 0
    assert "double" in result.out


@pytest.mark.parametrize(
    ("extra_toml", "message"),
    [
        ("timeout = ", "is not TOML"),
        ("form = “curried”", "curly quotes"),
        ("timout = 3", "[holes.double] unknown key 'timout'; did you mean 'timeout'?"),
        ('cases = "3"', '[holes.double] `cases` must be an integer, not "3"'),
        ("cases = true", "`cases` must be an integer, not true"),
        ("allow_read = 'a'", "`allow-read` must be a list of strings"),
        ("rank-by = 'lines'", '`rank-by` must be "bytes" or "chars", not "lines"'),
        ('flags = "\\u0000"', "`flags` must not contain a NUL"),
        ("[holes]\nb = 1", "[holes.b] must be a table"),
        ("timeout = -1", "[holes.double] --timeout must be"),
        ("allow-slow = true\nallow_slow = false", "given twice"),
        ('[holes.b]\npuzzle = "hunt"', "[holes.b] requires entries"),
        ('[holes.b]\npuzzle = "hunt"\nentries = "b"', "b is not a directory"),
        ('[holes.b]\npuzzle = "b.py"\nentries = "entries"', "b.py is neither a built-in puzzle nor a file"),
        ('[holes.b]\npuzzle = "hunt"\nentries = "."', "contest.toml is inside ., where entrants could"),
        ('footer = "entries/double/a.py"', "a.py is inside entries/double"),
        ('command = "python3 entries/double/a.py {}"', "a.py is inside entries/double"),
        ('[entries."a.py"]\nflags = "-O"', '[entries."a.py"] does not exist'),
        ('[entries."entries/double/a.py"]\ntimeout = 9', "unknown key 'timeout'"),
        ('[entries."entries/double/a.py"]\nlanguage = "pyton"', "a.py\"] unknown language 'pyton'"),
    ],
)
def test_invalid_contest_file_is_usage_error(run_golfcheck, write_contest, extra_toml, message):
    result = run_golfcheck("contest", write_contest({"entries/double/a.py": "lambda n:n*2"}, extra_toml))
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_existing_html_file_is_overwritten_only_with_force(run_golfcheck, write_contest, write_file):
    html_path = write_file("board.html", "mine")
    assert run_golfcheck("contest", write_contest({}), "--html", "board.html").status == 2
    assert html_path.read_text() == "mine"
    assert run_golfcheck("contest", write_contest({}), "--html", "board.html", "--force").status == 0
    assert html_path.read_text().startswith("<!doctype html>")
