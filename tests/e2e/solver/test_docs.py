"""Check the examples in solve.md and algorithms.md against the code."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from hypothesis import seed

DOCS = Path(__file__).parents[3] / "docs"
PAGES = {name: (DOCS / name).read_text(encoding="utf-8") for name in ["solve.md", "algorithms.md"]}
*REFERENCE_BLOCKS, HYPOTHESIS_BLOCK = re.findall(r"(?s)```python\n(.*?)```", PAGES["algorithms.md"])
EXAMPLES = [
    example
    for text in PAGES.values()
    for example in re.findall(r"^\$ golfcheck (.*)\n((?:(?!\$ |```).*\n)*)", text, re.MULTILINE)
]


@pytest.mark.parametrize(("command", "expected_output"), EXAMPLES, ids=[command for command, _ in EXAMPLES])
def test_console_example_output_matches(run_golfcheck, command, expected_output):
    result = run_golfcheck(*shlex.split(command))
    assert result.err + result.out == expected_output


def test_doctests_pass():
    failure_count, example_count = doctest.testfile(
        str(DOCS / "algorithms.md"), module_relative=False, encoding="utf-8"
    )
    assert example_count and not failure_count


def test_code_excerpts_match_reference():
    reference_source = "".join(path.read_text(encoding="utf-8") for path in (DOCS.parent / "reference").glob("*.py"))
    assert len(REFERENCE_BLOCKS) == 3
    assert [code for code in REFERENCE_BLOCKS if code not in reference_source] == []


def test_hypothesis_example_passes():
    namespace = {}
    exec(HYPOTHESIS_BLOCK, namespace)
    seed(0)(namespace["test_golfed_answer"])()
    assert (DOCS.parent / "golf/boggle/neighbour_mask.py").read_text().strip() in HYPOTHESIS_BLOCK
