import json

import pytest

from tests.support.sample_answers import SamplePuzzle, build_listed_puzzle, require_language
from tests.support.sample_answers import judge_cache as judge_cache
from verifier.core.time_limits import TimeLimit
from verifier.execution.requests import ResultMode, RunRequest
from verifier.languages import detect_language
from verifier.sandbox import limits
from verifier.sources.counting import build_counted_source

LENGTH = limits.MAX_OUTPUT_BYTES + 9


@pytest.mark.parametrize(
    ("file_name", "code", "verdict"),
    [
        ("a.py", "print('x'*int(input()))", "pass"),
        ("a.py", "lambda n:'x'*n", "pass"),
        ("a.py", "print('x'*int(input())*9)", "error"),
    ],
)
def test_output_limit_scales_with_expected_result(judge_cache, file_name, code, verdict):
    puzzle = SamplePuzzle("repeat", json.dumps([{"input": LENGTH, "output": "x" * LENGTH}]), "cases.json")
    assert judge_cache.verify_answer(puzzle, file_name, code, form="only", timeout=20).verdict == verdict


def test_output_limit_scales_with_expected_list(judge_cache):
    row_count = LENGTH // 1000 + 1
    cases = [{"input": row_count, "output": ["x" * 1000] * row_count}]
    puzzle = SamplePuzzle("rows", json.dumps(cases), "cases.json")
    assert judge_cache.verify_answer(puzzle, "a.py", "lambda n:['x'*1000]*n", form="only").verdict == "pass"


@pytest.mark.parametrize(
    ("file_name", "code"), [("a.py", "lambda n:(0for _ in range(n))"), ("a.js", "n=>Array(n).fill(0)")]
)
def test_driver_item_limit_scales_with_output_limit(judge_cache, file_name, code):
    language = require_language(detect_language(file_name).name)
    source = build_counted_source(code.encode(), language, file_name)
    request = RunRequest([[LENGTH]], ResultMode.VALUE, output_limit=8 * LENGTH)
    with judge_cache.get_judge(build_listed_puzzle("zeros", "2 -> [0, 0]")).launch_answer(source) as (
        _,
        runner,
        _,
    ):
        response = runner.run(request, TimeLimit(60, 60))
    assert not response.fault
    assert [(len(result), set(result)) for result in response.values] == [(LENGTH, {0})]
