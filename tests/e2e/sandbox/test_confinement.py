"""Each sandbox restriction, as root and as nobody, on files and loopback sockets that the test creates."""

import contextlib
import json
import os
import select
import signal
import socket
import time
from pathlib import Path

import pytest

from tests.support.sandbox import readable_package_directory as readable_package_directory
from tests.support.sandbox import requires_sandbox
from tests.support.sandbox import workspace as workspace

pytestmark = requires_sandbox

CAPABILITY_CHECK = (
    "import ctypes; capabilities = (ctypes.c_uint32 * 6)(); "
    "ctypes.CDLL(None).capget((ctypes.c_uint32 * 2)(0x20080522, 0), capabilities); "
    "int('1' * any(capabilities))"
)
UNLINKED_FILE = "(file := open('a', 'w+b'), file.write(bytes(7 << 20)), os.remove('a'))[0]"
MAP_AND_CLOSE = "(lambda file: (mmap.mmap(file.fileno(), 1, mmap.MAP_PRIVATE, trackfd=False), file.close()))"
# It outputs the names of the actions with an unexpected outcome, or else "ok", the puzzle's expected result.
ANSWER_TEMPLATE = """import json, os, socket, fcntl, mmap, resource, time
def is_allowed(statement):
    try:
        exec(statement)
    except (OSError, KeyError, ValueError):
        return False
    return True
def run_actions():
    actions = json.loads(bytes.fromhex({encoded_actions!r}))
    return ",".join(name for name in actions if is_allowed(actions[name]) != {expect_allowed}) or "ok"
"""
ENTRY_POINTS = {"function": "f = lambda n: run_actions()", "program": "input(); print(run_actions())"}


def build_answers(prefix, actions, *, expect_allowed):
    """Return a function answer and a full program, by file name, that each execute all of `actions`."""
    # In plain text, `getpid` or `time.sleep` would make the judge repeat the run to detect nondeterminism.
    encoded_actions = json.dumps(actions).encode().hex()
    code = ANSWER_TEMPLATE.format(encoded_actions=encoded_actions, expect_allowed=expect_allowed)
    return {f"{prefix}_{kind}.py": code + entry_point for kind, entry_point in ENTRY_POINTS.items()}


def assert_all_pass(rows):
    assert {file: row["detail"] for file, row in rows.items() if row["verdict"] != "pass"} == {}
    assert len(rows) == len(ENTRY_POINTS)


def assert_failures(workspace, expected):
    """`expected` maps a file name to (code, verdict, substring of the detail)."""
    answers = {file: code for file, (code, _, _) in expected.items()} | {"valid.py": "f = lambda n: 'ok'"}
    rows = workspace.run_check(answers, "--timeout", "0.3")
    assert rows["valid.py"]["verdict"] == "pass"
    for file, (_, verdict, message) in expected.items():
        assert (rows[file]["verdict"], message in rows[file]["detail"]) == (verdict, True), rows[file]


def get_verdicts(rows):
    return {file: row["verdict"] for file, row in rows.items()}


def list_answer_processes(directory):
    """Return the IDs of the processes whose working directory is under `directory`/tmp."""
    process_ids = []
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if os.readlink(process / "cwd").startswith(f"{directory}/tmp/"):
                process_ids.append(int(process.name))
    return process_ids


def wait_until(condition):
    deadline = time.monotonic() + 20
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def test_file_environment_network_and_signal_access_is_denied(workspace):
    secret_path = str(workspace.directory / "secret")
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp_server,
        socket.socket(type=socket.SOCK_DGRAM) as udp_socket,
    ):
        udp_socket.bind(("127.0.0.1", 0))
        control_actions = {
            "read": f"open({secret_path!r}).read()",
            "list": f"os.listdir({str(workspace.directory)!r})",
            "parent_environment": "open(f'/proc/{os.getppid()}/environ').read()",
            "signal": "os.kill(os.getppid(), 0)",
            "fork": "os.fork() or os._exit(0)",
            "set_signal_owner": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, os.getpid())",
            "set_limits": "resource.setrlimit(resource.RLIMIT_NOFILE, (60, 60))",
            "memfd": "os.fstat(__import__('ctypes').CDLL(None).memfd_create(b'm', 0))",
            "socket": "socket.socket()",
            "shared_memory": "__import__('mmap').mmap(-1, 4096)",
        }
        sandbox_only_actions = {
            "environment": "os.environ['SECRET']",
            "write": f"open({secret_path!r}, 'a').write('x')",
            "create": f"open({secret_path + '2'!r}, 'w')",
            "truncate": f"os.truncate({secret_path!r}, 0)",
            "remove": f"os.remove({secret_path!r})",
            "link": f"os.link({secret_path!r}, 'mine')",
            "chmod": f"os.chmod({secret_path!r}, 0o600)",
            "touch": f"os.utime({secret_path!r}, (0, 0))",
            "tcp": f"socket.create_connection({tcp_server.getsockname()}, 1)",
            "udp": f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp_socket.getsockname()})",
            "capabilities": CAPABILITY_CHECK,
            "set_process_group": "os.setpgid(0, 0)",
        }
        original_stat = os.stat(secret_path)
        answers = build_answers("denied", control_actions | sandbox_only_actions, expect_allowed=False)
        assert_all_pass(workspace.run_check(answers))
        assert select.select([tcp_server, udp_socket], [], [], 0)[0] == []
    final_stat = os.stat(secret_path)
    assert (final_stat, final_stat.st_mtime_ns) == (original_stat, original_stat.st_mtime_ns)
    # Control: these actions succeed with --no-sandbox, so the sandbox is what denies them.
    answers = build_answers("allowed", control_actions, expect_allowed=True)
    assert_all_pass(workspace.run_check(answers, "--no-sandbox"))


def test_scratch_directory_is_writable_within_limits(workspace):
    actions_over_limit = {
        "large_files": "[open(str(i), 'wb').write(bytes(4 << 20)) for i in range(20)]",
        "unlinked_files": f"files = [{UNLINKED_FILE} for _ in range(9)]",
        "mapped_files": f"mappings = [{MAP_AND_CLOSE}({UNLINKED_FILE}) for _ in range(9)]",
        "many_files": "[open(str(i), 'w') and 0 for i in range(2000)]",
    }
    answers = {
        **build_answers("small", {"write": "open('a', 'w').write('x'); open('a').read()"}, expect_allowed=True),
        **build_answers("oversized", {"write": "open('a', 'wb').write(bytes(20 << 20))"}, expect_allowed=False),
    }
    for name, action in actions_over_limit.items():
        answers |= build_answers(name, {name: f"{action}; time.sleep(1)"}, expect_allowed=True)
    for file, row in workspace.run_check(answers, "--cases", "0").items():
        if "files" in file:
            assert "scratch directory" in row["detail"]
        else:
            assert row["verdict"] == "pass" or (file.startswith("oversized") and "File size limit" in row["detail"])


@pytest.mark.slow
def test_compiler_is_sandboxed(workspace):
    code = 'main(){puts(\n#include "%s"\n==7?"ok":"");}' % (workspace.directory / "secret")
    assert "did not compile" in workspace.run_check({"a.c": code})["a.c"]["detail"]
    assert get_verdicts(workspace.run_check({"a.c": code}, "--no-sandbox")) == {"a.c": "pass"}


def test_processes_and_threads_are_bounded_and_killed_on_exit(workspace):
    shell_answer = "for i in $(seq 100); do sleep 20 & done; wait"
    rows = workspace.run_check({"many.sh": shell_answer}, "--command", "sh", "--form", "argv,json")
    assert "64 processes" in rows["many.sh"]["detail"]

    rows = workspace.run_check({"orphan.sh": "sleep 20 & echo ok"}, "--command", "sh")
    assert get_verdicts(rows) == {"orphan.sh": "pass"}

    threaded_answer = (
        "import _thread, time\n_thread.stack_size(1 << 16)\n"
        "f = lambda n: [_thread.start_new_thread(time.sleep, (5,)) for _ in range(100)] and time.sleep(1)"
    )
    rows = workspace.run_check({"threads.py": threaded_answer}, "--form", "returned", "--cases", "0")
    assert "64 processes or threads" in rows["threads.py"]["detail"]
    assert wait_until(lambda: not list_answer_processes(workspace.directory))


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGTERM, signal.SIGQUIT, signal.SIGKILL])
def test_signal_to_verifier_terminates_all_children(workspace, signal_number):
    answers = build_answers("sleep", {"sleep": "open('started', 'w'); time.sleep(40)"}, expect_allowed=True)
    answers["background.sh"] = "(>started; exec sleep 40) & wait"
    with workspace.start_check(answers, "--timeout", "50", "--jobs", "3") as process:
        assert wait_until(lambda: len(list(workspace.directory.glob("tmp/*/*/started"))) == 3)
        process.send_signal(signal_number)
        assert process.wait(20) == (-signal_number if signal_number == signal.SIGKILL else 130)
    assert wait_until(lambda: not list_answer_processes(workspace.directory))
    assert wait_until(lambda: not any((workspace.directory / "tmp").iterdir()))


def test_sandbox_violation_or_crash_affects_only_its_row(workspace):
    expected = {
        "loop.py": ("def f(n):\n for _ in range(10**9): pass", "timeout", "took more than"),
        "loop_in_c.py": ("f = lambda n: sum(range(10**9))", "timeout", "took more than"),
        "loop_at_load.py": ("for _ in range(10**9): pass", "timeout", "did not load"),
        "sleep.py": ("import time\nf = lambda n: time.sleep(30)", "timeout", "took more than"),
        "excess_output.py": ("def f(n):\n for _ in range(10**5): print('x' * 999)", "error", "output limit"),
        "excess_output_program.py": (
            "input()\nfor _ in range(10**5): print('x' * 999)",
            "error",
            "output limit",
        ),
        "huge_result.py": ("f = lambda n: 'x' * 2**21", "error", "output limit"),
        "allocate.py": ("f = lambda n: bytearray(2**31)", "error", "memory limit"),
        "allocate_program.py": ("input(); bytearray(2**31)", "error", "memory limit"),
        "imports_reference.py": ("import reference\nf = lambda n: 'ok'", "error", "did not load"),
        "crash.py": ("import ctypes\nf = lambda n: ctypes.string_at(0)", "error", "signal"),
    }
    assert_failures(workspace, expected)


@pytest.mark.parametrize("workspace", ["current_user"], indirect=True)
def test_exit_or_load_error_affects_only_its_row(workspace):
    expected = {
        "exit.py": ("f = lambda n: exit()", "error", "SystemExit"),
        "hard_exit.py": ("import os\nf = lambda n: os._exit(0)", "error", "exited"),
        "exit.pl": ("sub f{exit}", "error", "exited"),
        "stdin.py": ("f = lambda n: input()", "error", "EOFError"),
        "escapes.py": ("def f(n): raise ValueError('\\x1b[2J')", "error", "ValueError"),
        "not_utf8.py": ("import os\ninput(); os.write(1, b'\\xff\\x00')", "wrong", "xff"),
        "nul.py": ("f = 1\0", "error", "did not load"),
        "empty.py": ("", "error", "no function"),
        "oversize.py": ("#" * (2**20 + 1), "error", "1 MiB"),
    }
    assert_failures(workspace, expected)


@pytest.mark.slow
def test_segmentation_fault_in_compiled_answer_affects_only_its_row(workspace):
    rows = workspace.run_check({"crash.c": "main(){*(int*)0=1;}", "valid.py": "f = lambda n: 'ok'"})
    assert get_verdicts(rows) == {"crash.c": "error", "valid.py": "pass"}
    assert "signal" in rows["crash.c"]["detail"]
