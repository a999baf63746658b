import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.sample_answers import build_integer_puzzle, build_listed_puzzle, require_language
from tests.support.sample_answers import judge_cache as judge_cache
from verifier.core.time_limits import TimeLimit
from verifier.core.values import are_values_equal, disable_int_digit_limit
from verifier.execution.requests import ResultMode, RunRequest
from verifier.forms.text_decoding import coerce_to_expected_type
from verifier.languages import detect_language
from verifier.sources.counting import build_counted_source


def build_value_strategy(integers):
    scalars = st.none() | st.booleans() | integers | st.floats() | st.text() | st.text("$@#{}\\\"'\n")
    return st.recursive(
        scalars, lambda elements: st.lists(elements) | st.dictionaries(st.text(), elements), max_leaves=8
    )


ANY_INTEGER = st.integers() | st.just(7).map(lambda base: -(base**6000))
ECHO_ANSWERS = {
    "a.py": ("lambda v:[v]", ANY_INTEGER),
    "a.rb": ("->v{[v]}", ANY_INTEGER),
    "a.js": ("v=>[v]", st.integers(-(2**53), 2**53) | st.integers(53, 200).map(lambda power: 2**power)),
    "a.pl": ("sub{[@_]}", st.integers(-(2**63), 2**64 - 1)),
}
DOUBLE = build_listed_puzzle("double", "3 -> 6\n21 -> 42")


@pytest.mark.parametrize("file_name", ECHO_ANSWERS)
def test_values_round_trip_through_driver(judge_cache, file_name):
    code, integers = ECHO_ANSWERS[file_name]
    language = require_language(detect_language(file_name).name)
    source = build_counted_source(code.encode(), language, file_name)
    with disable_int_digit_limit(), judge_cache.get_judge(DOUBLE).launch_answer(source) as (_, runner, _):

        @settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
        @given(st.lists(build_value_strategy(integers), min_size=1, max_size=4))
        def check_round_trip(values):
            request = RunRequest([[value] for value in values], ResultMode.VALUE)
            actual = runner.run(request, TimeLimit(9, 9)).values
            expected = [[value] for value in values]
            if language.functions.untyped:
                actual = coerce_to_expected_type(expected, actual, is_printed=False)
            assert are_values_equal(expected, actual), json.dumps(values)

        check_round_trip()


@pytest.mark.parametrize("job_count", [1, 2])
def test_output_limit_applies_per_call_not_per_batch(judge_cache, job_count):
    checker = "agrees = lambda arguments, expected, got: int(got) == expected"
    puzzle = build_integer_puzzle("identity", 0, 39, "n", extra_source=checker, fuzzed_case_count=60)
    report = judge_cache.verify_answer(puzzle, "a.py", "print(input()+' '*900000)", jobs=job_count)
    assert report.verdict == "pass"
