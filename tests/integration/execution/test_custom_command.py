"""Running an answer with the `command` option."""

from verifier import verify


def test_command_runs_the_unmodified_file(write_file, digit_sum_puzzle):
    answer = write_file("a.golf", b"s/./$t+=$&/ge;$_=$t#\xff\x00")
    report = verify(digit_sum_puzzle, answer, command="perl -p", cases=20)
    assert (report.verdict, report.bytes, report.language) == ("pass", 22, "golf")
    shell_answer = write_file("a.sh", "read n; echo $(($(echo $n | sed 's/./+&/g')))")
    assert verify(digit_sum_puzzle, shell_answer, command="sh {}", cases=20).verdict == "pass"
