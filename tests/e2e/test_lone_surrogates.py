import pytest

from verifier import verify


@pytest.mark.parametrize(
    ("file_name", "code", "verdict"),
    [
        ("a.py", "len", "pass"),
        ("a.py", "import sys;print(len(sys.argv[1])//3)", "pass"),
        ("a.js", "s=>s.length", "pass"),
        ("a.py", "input();print(0)", "wrong"),
    ],
)
def test_lone_surrogate_input_is_verified_and_posted(
    run_golfcheck, write_file, require_verdict, file_name, code, verdict
):
    cases = write_file("cases.json", '[{"input": "\\ud800", "output": 1}, {"input": "\\udc80\\ud800", "output": 2}]')
    assert require_verdict(verify(cases, write_file(file_name, code))).verdict == verdict
    assert run_golfcheck("post", cases, file_name).status == (verdict != "pass")
