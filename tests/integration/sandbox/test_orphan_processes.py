"""The processes that a case leaves running are killed before the next case starts."""

import pytest

from verifier.core.time_limits import TimeLimit
from verifier.execution.requests import ResultMode, RunRequest
from verifier.judging.factory import open_judge
from verifier.judging.settings import Settings
from verifier.sandbox.limits import MAX_TASK_COUNT, FailureKind
from verifier.sandbox.process import SandboxedProcess
from verifier.sandbox.watchdog import measure_group_usage

TIME_LIMIT = TimeLimit(20, 60)


@pytest.fixture
def run_bash_cases(write_file):
    """Run `code` in one fork server. Return the response, and the usage of its process group afterwards."""

    def run_cases(code, case_count, **options):
        puzzle_path, answer_path = write_file("puzzle.out", "ok\n"), write_file("answer.sh", code)
        with (
            open_judge(str(puzzle_path), Settings(seed=1, jobs=1, **options)) as judge,
            judge.launch_answer(judge.load_source(str(answer_path))) as (_, runner, _),
        ):
            response = runner.run(RunRequest([[""]] * case_count, ResultMode.STDOUT), TIME_LIMIT)
            session = runner.fork_servers.sessions.get(0)
            return response, session and measure_group_usage(session.process.process.pid, may_fork=True)

    return run_cases


def test_orphans_of_earlier_cases_do_not_count_toward_task_limit(run_bash_cases):
    case_count = MAX_TASK_COUNT // 8 + 2
    response, _ = run_bash_cases("for i in {1..8};do sleep 30 & done;echo ok", case_count)
    assert response.fault is None
    assert response.stdout_per_call == [b"ok\n"] * case_count


@pytest.mark.parametrize("no_sandbox", [False, True])
@pytest.mark.parametrize("command", ["sleep 30 &", "sleep 30 >&- 2>&- &", "(sleep 30 & sleep 30;:) &"])
def test_only_fork_server_remains_after_case(run_bash_cases, command, no_sandbox):
    response, usage = run_bash_cases(f"{command} echo ok;exit 3", 2, no_sandbox=no_sandbox)
    assert (response.values, response.fault) == ([3, 3], None)
    assert (usage.task_count, usage.zombie_count) == (1, 0)


def test_orphans_of_one_case_count_toward_task_limit(run_bash_cases):
    response, _ = run_bash_cases(f"for i in {{0..{MAX_TASK_COUNT}}};do sleep 30 & done", 1)
    assert response.fault.cause is FailureKind.OTHER_LIMIT


def test_exit_status_of_orphan_is_ignored(run_bash_cases):
    response, _ = run_bash_cases("( (exit 7) & )|cat;exit 3", 2)
    assert response.values == [3, 3]


def test_case_without_orphans_sends_no_kill_request(run_bash_cases, monkeypatch):
    monkeypatch.delattr(SandboxedProcess, "_kill_orphans")
    response, _ = run_bash_cases(r"echo ok|cat;printf '\0' >&2", 2)
    assert response.stdout_per_call == [b"ok\n"] * 2
