import pytest

from verifier import verify


@pytest.mark.parametrize(
    ("code", "verdict", "input_keyword"),
    [
        ("lambda:print(int(input())*2)", "pass", "reads-stdin"),
        ("lambda:print(int(input())*3)", "wrong", "reads-stdin"),
        ("def f():print(int(input())*2)\nf()", "pass", "stdin"),
        ("from threading import*\ndef f():print(int(input())*2)\nThread(target=f).start()", "pass", "stdin"),
        ("lambda n:n*2", "wrong", "stdin"),
    ],
)
def test_input_channel_is_detected_for_stream_cases(write_file, tmp_path, code, verdict, input_keyword):
    for number in 1, 2, 3:
        write_file(f"cases/{number}.in", f"{number}\n")
        write_file(f"cases/{number}.out", f"{number * 2}\n")
    report = verify(tmp_path / "cases", write_file("a.py", code), seed=1)
    assert (report.verdict, report.form.split(",")[0]) == (verdict, input_keyword), report
