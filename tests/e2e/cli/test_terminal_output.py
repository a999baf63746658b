"""Interactive output of `golfcheck check`: the progress bar and --watch."""

import os
import pty
import signal
import subprocess
import termios

DIGIT_SUM_ANSWER = "lambda n:sum(map(int,str(n)))"


def test_progress_bar_is_shown_on_terminal(golfcheck_command, write_file, digit_sum_puzzle, tmp_path):
    write_file("a.py", f"import time\ntime.sleep(1.2)\n{DIGIT_SUM_ANSWER}")
    master_descriptor, slave_descriptor = pty.openpty()
    termios.tcsetwinsize(slave_descriptor, (24, 80))
    command = [*golfcheck_command, "check", "digits.py", "a.py", "--cases", "0"]
    subprocess.run(command, cwd=tmp_path, stderr=slave_descriptor, stdout=subprocess.DEVNULL, check=True)
    os.close(slave_descriptor)
    assert b"of 1 answer" in os.read(master_descriptor, 9999)
    os.close(master_descriptor)


def test_watch_rechecks_after_write_and_rename(golfcheck_command, write_file, digit_sum_puzzle, tmp_path):
    write_file("a.py", DIGIT_SUM_ANSWER + " ")
    command = [
        "timeout",
        "100",
        *golfcheck_command,
        "check",
        "digits.py",
        "a.py",
        "--watch",
        "--cases",
        "200",
    ]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as watcher:
        results = (line for line in watcher.stdout if "  a.py  " in line)
        try:
            assert "pass  30 bytes, best 30" in next(results)
            write_file("a.py", "lambda n:sum(map(int,str(n)[:5]))")
            assert "wrong  33 bytes (+3), best 30" in next(results)
            write_file("a.py", "lambda n:sum(map(int,str(n)[:4]))")
            assert "wrong  33 bytes (+3), best 30, 1 case " in next(results)
            write_file("a.py~", DIGIT_SUM_ANSWER).rename(tmp_path / "a.py")
            assert "pass  29 bytes (-1), best 29" in next(results)
        finally:
            watcher.send_signal(signal.SIGINT)
