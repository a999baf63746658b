from pathlib import Path

import pytest

from tests.support.sample_answers import build_listed_puzzle
from tests.support.sample_answers import judge_cache as judge_cache
from tests.support.sample_languages import CUSTOM_DEFINITION
from verifier.languages.registry import BUNDLED_DIRECTORY

SQUARE = build_listed_puzzle("square", "3 -> 9\n-5 -> 25\n12 -> 144")
SQUARE_PROGRAM = "print(int(input())**2)"


def test_language_option_accepts_definition_file(judge_cache, write_file):
    definition_path = str(write_file("custom.toml", CUSTOM_DEFINITION))
    report = judge_cache.verify_answer(SQUARE, "a.txt", SQUARE_PROGRAM, language=definition_path)
    assert (report.verdict, report.language) == ("pass", "custom")


def test_environment_variable_adds_definition_directory(judge_cache, write_file, monkeypatch):
    monkeypatch.setenv("GOLFCHECK_LANGUAGES", str(write_file("languages/custom.toml", CUSTOM_DEFINITION).parent))
    assert judge_cache.verify_answer(SQUARE, "a.py2", SQUARE_PROGRAM).verdict == "pass"
    assert judge_cache.verify_answer(SQUARE, "a.py2", "print(9)").verdict == "wrong"


def test_custom_definition_can_use_bundled_driver(judge_cache, write_file):
    driver_keys = 'driver = "python_driver.py"\n[functions]\nmarshal = true\nsmoke = "lambda n:n+1"'
    definition_path = str(write_file("custom.toml", CUSTOM_DEFINITION + driver_keys))
    report = judge_cache.verify_answer(SQUARE, "a.txt", "def f(n):return n*n", language=definition_path)
    assert (report.verdict, report.entry) == ("pass", "f")


@pytest.mark.slow
def test_idiom_unsupported_by_compiler_is_skipped(judge_cache, write_file):
    """With -O2, gcc does not implicitly return the last computed value. Neither does clang."""
    definition = Path(BUNDLED_DIRECTORY, "c.toml").read_text().replace('"-fcommon", "-w"', '"-O2", "-w"')
    definition_path = str(write_file("optimized.toml", definition))
    report = judge_cache.verify_answer(SQUARE, "a.c", "f(n){n*=n;}", language=definition_path)
    assert (report.verdict, "uses the same idiom as" in report.detail) == ("skipped", True)
    report = judge_cache.verify_answer(SQUARE, "a.c", "f(n){return n+n;}", language=definition_path)
    assert report.verdict == "wrong"
