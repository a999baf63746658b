"""Headers, footers and flags affect execution but not the byte count."""

import pytest

from tests.support.sample_answers import build_parameters
from tests.support.sample_answers import judge_cache as judge_cache
from tests.support.sample_puzzles import LENGTH, REVERSE, SQUARE

WRAPPED_ANSWERS = [
    (SQUARE, "a.sh", "f(){ echo $[$1**2];}", "", "f $1"),
    (
        SQUARE,
        "a.rs",
        "|n|n*n",
        "fn main(){let f:fn(i32)->i32=",
        ';print!("{}",f(std::env::args().nth(1).unwrap().parse().unwrap()))}',
    ),
    (SQUARE, "a.py", "lambda n:n*n", "f=\\", "print(f(int(input())))"),
    (SQUARE, "a.c", "f(n){return n*n;}", "", 'main(n){scanf("%d",&n);printf("%d",f(n));}'),
]
ANSWERS_WITH_FLAGS = [
    (SQUARE, "a.pl", "$_*=$_", "-p"),
    (SQUARE, "a.c", "f(n){return S;}", "-DS=n*n"),
    (SQUARE, "a.php", "<?=$argn**2;", "-F"),
    (SQUARE, "a.php", "echo$argv[1]**2;", "-r"),
    (REVERSE, "a.sed", "G;:a;s/(.)(\\n.*)/\\2\\1/;ta;s/\\n//", "-E"),
    (LENGTH, "a.jq", "length", "-R"),
    (LENGTH, "a.awk", "{print NF}", "-F ''"),
]


@pytest.mark.parametrize(("puzzle", "file_name", "code", "header", "footer"), build_parameters(WRAPPED_ANSWERS))
def test_header_and_footer_are_executed_but_not_counted(
    judge_cache, write_file, puzzle, file_name, code, header, footer
):
    options = {"header": write_file("header", header), "footer": write_file("footer", footer)}
    report = judge_cache.verify_answer(puzzle, file_name, code, **options)
    assert (report.verdict, report.entry, report.bytes) == ("pass", "program", len(code))


@pytest.mark.parametrize(("puzzle", "file_name", "code", "flags"), build_parameters(ANSWERS_WITH_FLAGS))
def test_flags_are_applied_but_not_counted(judge_cache, puzzle, file_name, code, flags):
    report = judge_cache.verify_answer(puzzle, file_name, code, flags=flags)
    assert (report.verdict, report.bytes) == ("pass", len(code)), report.detail
