"""A resident driver gives the same results as a new process for each case."""

import pytest

from tests.support.sample_answers import open_launcher, require_language
from verifier.core.time_limits import TimeLimit
from verifier.execution.launcher import AnswerOptions
from verifier.execution.requests import ResultMode, RunRequest, RunRequirements
from verifier.sources.counting import build_counted_source

CALLS = [["é∑ 1\n2\n", "x", ""], ["", "-5"], ["3"]]
JAVA_TEMPLATE = "interface M{static int[]n={0};static void main(String[]a)throws Exception{%s}}"


@pytest.mark.parametrize(
    ("language_name", "code", "may_stay_resident"),
    [
        ("js", "print(readline(),readline(),readline(),process.argv.slice(2));alert()", True),
        ("js", "console.log([].t=-~[].t,Array.prototype.t=5,typeof n,n=1,[[1],{a:'b'}],1n,-0)", True),
        ("js", "process.stdin.on('data',d=>process.stdout.write(d+d))", True),
        ("js", "console.log(require('fs').readFileSync(0));null.x", True),
        ("js", "try{console.log(btoa(1))}catch(e){}", False),
        ("js", "setTimeout(_=>console.log(1))", False),
        ("js", "console.log(1);process.exit(3)", False),
        ("js", "console.table([1])", False),
        ("js", "(f=_=>f())()", False),
        pytest.param(
            "java",
            JAVA_TEMPLATE % "System.out.print(n[0]+++new String(System.in.readAllBytes())+a[1]);",
            True,
            marks=pytest.mark.slow,
        ),
    ],
)
def test_resident_driver_matches_fresh_process(tmp_path, language_name, code, may_stay_resident):
    request, time_limit = RunRequest(CALLS, ResultMode.STDOUT), TimeLimit(20, 60)
    source = build_counted_source(code.encode(), require_language(language_name), "answer")
    with (
        open_launcher(tmp_path) as launcher,
        launcher.launch_answer(source, AnswerOptions(as_program=True), RunRequirements()) as (
            _,
            runner,
            fault,
        ),
    ):
        assert not fault and runner.resident_drivers
        actual, expected = runner.run(request, time_limit), runner.run_fresh(request, time_limit)
        assert (actual.values, actual.stdout_per_call) == (expected.values, expected.stdout_per_call)
        assert len(actual.values) == len(CALLS)
        assert may_stay_resident or runner.resident_drivers_disabled
