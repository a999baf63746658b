"""Verify short answers to hunt on a shared judge. Each answer calls a correct `spells` function."""

from contextlib import contextmanager
from pathlib import Path

import pytest

from verifier.judging.factory import open_judge
from verifier.judging.settings import Settings
from verifier.judging.verification import VerifyOptions
from verifier.puzzles.boards import targeted_cases

PYTHON_HELPER_PATH = Path(__file__).parent.parent / "answers/hunt/pass/all_walks.py"
PYTHON = PYTHON_HELPER_PATH.read_text().replace("def f(", "def spells(")
RUBY = """spells = ->(b, w) {
  at = b.each_with_index.flat_map { |r, y| r.chars.each_with_index.map { |c, x| [Complex(y, x), c] } }.to_h
  w.chars.reduce(nil) { |here, c|
    at.keys.select { |p| at[p] == c && (!here || here.any? { |q| (p - q).abs == 1 }) } }.any?
}
"""
JAVASCRIPT = """function spells(b, w) {
  const all = b.flatMap((r, y) => [...r].map((c, x) => [c, y, x]));
  const near = ([, y, x]) => ([, Y, X]) => Math.hypot(y - Y, x - X) == 1;
  return [...w].reduce((here, c) => all.filter(p => p[0] == c && (!here || here.some(near(p)))), 0).length;
}
"""
PERL = """sub spells { my ($b, $w) = @_; my (@all, @here, $i);
  for my $y (0..$#$b) { push @all, map [substr($b->[$y], $_, 1), $y, $_], 0..length($b->[$y]) - 1 }
  for my $c (split //, $w) {
    @here = grep { my $p = $_;
      $p->[0] eq $c && (!$i || grep 1 == abs($p->[1] - $_->[1]) + abs($p->[2] - $_->[2]), @here) } @all;
    $i++ }
  0 + @here }
"""
HELPER_SOURCES = {"py": PYTHON, "rb": RUBY, "js": JAVASCRIPT, "pl": PERL}


@contextmanager
def open_hunt_judge(size):
    """Open a judge without the targeted cases, which are the majority and irrelevant to calling forms."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(targeted_cases, "build_targeted_cases", lambda rules, is_reduced: [])
        with open_judge("hunt", Settings(size=size, word_length="1-5", cases=20, seed=1)) as judge:
            yield judge


@pytest.fixture
def verify_answer(judge, write_file, require_verdict):
    """Verify `code` on the test module's `judge`. The helper replaces HELPER, or else is prepended."""

    def verify_answer(extension, code, *, should_shrink=True, **options):
        helper = HELPER_SOURCES[extension]
        path = write_file(f"a.{extension}", code.replace("HELPER", helper) if "HELPER" in code else helper + code)
        answer_judge = judge.copy_with_options(**options)
        source = answer_judge.load_source(str(path))
        return require_verdict(answer_judge.verify_source(source, VerifyOptions(should_shrink=should_shrink)))

    return verify_answer
