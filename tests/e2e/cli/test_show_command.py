"""`golfcheck show`."""


def test_show_lists_and_describes_puzzles(run_golfcheck, digit_sum_puzzle):
    assert [line.split()[0] for line in run_golfcheck("show").out.splitlines()] == [
        "boggle",
        "hunt",
        "ant",
        "ant-random",
    ]
    for name in "boggle", "ant-random":
        assert "Shortest in python" in run_golfcheck("show", name).out
    assert "f(1729) -> 19" in run_golfcheck("show", "digits.py").out


def test_keyboard_interrupt_in_finalizer_exits_with_status_130(run_golfcheck, write_file):
    class_source = "class Finalizer:\n def __del__(self): raise KeyboardInterrupt\n"
    write_file("p.py", f"import time\n{class_source}Finalizer()\ntime.sleep(60)\nsolve = lambda: 1")
    assert run_golfcheck("show", "p.py").status == 130
