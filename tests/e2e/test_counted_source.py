"""Commands execute, count and deduplicate the same variant of a source."""

POWER_CASES = "1 -> 2\n5 -> 32\n10 -> 1024"
INDIRECT_RECURSION = "f=lambda n:n<1or 2*globals()[chr(102)](n-1)"


def test_run_post_and_against_use_the_counted_source(run_golfcheck, write_file):
    write_file("cases.txt", POWER_CASES)
    write_file("a.py", INDIRECT_RECURSION)
    write_file("b.py", "lambda n:2**n%2**20")
    assert run_golfcheck("run", "cases.txt", "a.py").status == 0
    assert f"{len(INDIRECT_RECURSION)} bytes\n\n```python\nf=" in run_golfcheck("post", "cases.txt", "a.py").out
    assert run_golfcheck("check", "cases.txt", "b.py", "--against", "a.py").status == 1


def test_code_page_applies_only_to_its_language(run_golfcheck, write_file):
    write_file("expected.out", "Æ")
    for name in "a.jelly", "b.txt":
        write_file(f"entries/{name}", "Æ")
    rows = run_golfcheck("check", "expected.out", "entries", "--command", "cat", "--format", "json").rows
    assert [(row["language"], row["bytes"], row["same_as"]) for row in rows] == [
        ("jelly", 1, None),
        ("txt", 2, None),
    ]


def test_copy_without_required_final_newline_is_not_a_duplicate(run_golfcheck, write_file):
    write_file("expected.out", "2")
    write_file("entries/a.pl", "say length<DATA>\n__DATA__\nx\n")
    write_file("entries/b.pl", "say length<DATA>\n__DATA__\nx")
    write_file("entries/c.pl", "say 2\n")
    write_file("entries/d.pl", "say 2")
    rows = run_golfcheck("check", "expected.out", "entries", "--format", "json").rows
    assert {row["file"][-4]: (row["verdict"], row["same_as"]) for row in rows} == {
        "a": ("pass", None),
        "b": ("wrong", None),
        "c": ("pass", None),
        "d": ("pass", "entries/c.pl"),
    }
