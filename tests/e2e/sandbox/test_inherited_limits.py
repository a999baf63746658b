"""Verdicts do not depend on the resource limits that golfcheck inherits."""

import resource

import pytest

DOUBLE_CASES = "3 -> 6\n21 -> 42"
# 40,000 stack frames of over 1 KiB each exceed the default stack limit of 8 MiB.
DEEP_RECURSION_ANSWER = 'g(n){char a[1024];return n?g(n-1):0;}main(n){scanf("%d",&n);printf("%d",n*2+g(40000));}'


@pytest.mark.slow
@pytest.mark.parametrize("resource_id", [resource.RLIMIT_STACK, resource.RLIMIT_FSIZE])
def test_inherited_soft_limit_does_not_affect_verdict(run_golfcheck, write_file, resource_id):
    def lower_soft_limit():
        resource.setrlimit(resource_id, (2 << 20, resource.getrlimit(resource_id)[1]))

    write_file("cases.txt", DOUBLE_CASES)
    write_file("a.c", DEEP_RECURSION_ANSWER)
    assert run_golfcheck("check", "cases.txt", "a.c", preexec_fn=lower_soft_limit).status == 0


@pytest.mark.slow
def test_insufficient_hard_limit_skips_answer(run_golfcheck, write_file):
    def lower_hard_limit():
        resource.setrlimit(resource.RLIMIT_STACK, (2 << 20, 2 << 20))

    write_file("cases.txt", DOUBLE_CASES)
    write_file("a.c", DEEP_RECURSION_ANSWER)
    (row,) = run_golfcheck("check", "cases.txt", "a.c", "--format", "json", preexec_fn=lower_hard_limit).rows
    # With CAP_SYS_RESOURCE, golfcheck raises the limit.
    assert row["verdict"] == "pass" or (row["verdict"], "ulimit -H -s" in row["detail"]) == ("skipped", True)


def test_16_jobs_run_with_limit_of_256_open_files(run_golfcheck, write_file, digit_sum_puzzle):
    for index in range(20):
        write_file(f"entries/{index}.py", f"print(sum(map(int,input())))#{index}")

    def lower_open_file_limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))

    assert (
        run_golfcheck(
            "check",
            digit_sum_puzzle,
            "entries",
            "--jobs",
            16,
            "--cases",
            16,
            preexec_fn=lower_open_file_limit,
        ).status
        == 0
    )
