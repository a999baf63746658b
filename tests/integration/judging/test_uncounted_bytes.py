"""A leading `f=` and a final newline are uncounted only if the answer passes without them."""

import pytest

from verifier.judging.judge import Judge

POWER_CASES = "1 -> 2\n5 -> 32\n10 -> 1024"
INDIRECT_RECURSION = "f=lambda n:n<1or 2*globals()[chr(102)](n-1)"


@pytest.mark.parametrize(
    ("file_name", "code", "uncounted_parts"),
    [
        ("a.py", INDIRECT_RECURSION + "\n", ("final line end",)),
        ("a.js", "f=n=>n?2*eval('\\x66(n-1)'):1\n", ("final line end",)),
        ("a.py", "f=lambda n:2**n\n", ("final line end", "leading f=")),
        ("a.pl", "say length(<DATA>)**<>\n__DATA__\nx\n", ()),
        ("a.rb", "f=->n{$s.size**n};$s=DATA.read\n__END__\nx\n", ("leading f=",)),
        ("a.pl", "say length(<DATA>)**<>\n__DATA__\nxx\n", ("final line end",)),
    ],
)
def test_required_bytes_are_executed_and_counted(verify_with_cases, file_name, code, uncounted_parts):
    report = verify_with_cases(POWER_CASES, file_name, code)
    uncounted_byte_count = sum({"final line end": 1, "leading f=": 2}[part] for part in uncounted_parts)
    assert (report.verdict, report.left_out, report.bytes) == (
        "pass",
        uncounted_parts,
        len(code) - uncounted_byte_count,
    )


def test_counterexample_comes_from_variant_with_required_bytes(verify_with_cases):
    report = verify_with_cases(POWER_CASES, "a.py", INDIRECT_RECURSION.replace("2*", "3*"))
    assert (report.verdict, report.counterexample.got) == ("wrong", 3)


@pytest.mark.parametrize(
    ("code", "run_index", "replacement", "verdict"),
    [
        ("f=lambda n:2**n\n", 0, (b"2*", b"3*"), "wrong"),
        ("f=lambda n:2**n\n", 0, (b"2*", b")*"), "error"),
        (INDIRECT_RECURSION + "\n", 1, (b"2*", b"3*"), "wrong"),
    ],
)
def test_nonreproducible_failure_is_not_retried(verify_with_cases, monkeypatch, code, run_index, replacement, verdict):
    """The answer is flaky: it has a defect in one verification, and is correct in every other run."""
    verify_variant, sources = Judge._verify_variant, []

    def verify_with_defect(judge, source, options):
        sources.append(source)
        if len(sources) == run_index + 1:
            source = source._replace(code=source.code.replace(*replacement))
        return verify_variant(judge, source, options)

    monkeypatch.setattr(Judge, "_verify_variant", verify_with_defect)
    assert (verify_with_cases(POWER_CASES, "a.py", code).verdict, len(sources)) == (verdict, run_index + 1)


def test_failure_in_repeated_stage_is_not_retried(verify_with_cases):
    code = "from random import*\nf=lambda n:2**n+(random()<.05>(chr(102)in globals()))\n"
    report = verify_with_cases(POWER_CASES, "a.py", code)
    assert (report.verdict, "repeated" in report.stages) == ("wrong", True)
