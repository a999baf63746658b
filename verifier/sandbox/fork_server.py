"""The driver for full programs: it starts a process for each case. See driver_session.py for the protocol.

    [seccomp filter, keep_files, [[command, stdin, seed, environment, uses_pipe], ...]]
        ->  [exit status, CPU seconds, stderr] for each case

`stdin` is the data itself or, for a large input, the path of a file that holds it.

Forking this small process costs a fraction of forking the verifier. If `command[0]` is empty, `command[1]` is
a Python script, which runs in the forked child itself to avoid interpreter startup.
"""

import _signal  # type: ignore[import-not-found]
import atexit
import builtins
import ctypes
import marshal
import os
import select
import struct
import sys
from _json import encode_basestring_ascii as encode_json_string

DELIMITER, REQUEST_FD, RESPONSE_FD = sys.argv[1].encode(), int(sys.argv[2]), int(sys.argv[3])
STDERR_EXCERPT_BYTES = 1500
EXIT_POLL_SECONDS = 0.02
KILL_ORPHANS_REQUEST = b"\0"  # also defined in process.py
SERVER_FRAME_COUNT = 6  # from this module down to `run_script_in_process`
PR_SET_PDEATHSIG, PR_SET_SECCOMP, SECCOMP_MODE_FILTER = 1, 22, 2
CLONE_VM, CLONE_VFORK = 0x100, 0x4000
STACK_SIZE = 1 << 16
SAVED_STDIN_FD, SAVED_STDERR_FD = os.dup(0), os.dup(2)
libc = ctypes.CDLL(None)
prctl = libc.prctl if sys.platform == "linux" else None
CAN_SPAWN = prctl and hasattr(libc, "gnu_get_libc_version") and os.uname().machine in ("x86_64", "aarch64")


def write_all(descriptor: int, data: bytes) -> None:
    remaining = memoryview(data)
    while remaining:
        remaining = remaining[os.write(descriptor, remaining) :]


def run_script_in_process(arguments: list[str], seed: int) -> int:
    """Run the script `arguments[0]` as `__main__`, and return its exit status."""
    sys.argv = arguments
    sys.setrecursionlimit(sys.getrecursionlimit() + SERVER_FRAME_COUNT)
    main = sys.modules["__main__"] = type(sys)("__main__")
    vars(main).update(__builtins__=builtins, __file__=arguments[0])
    status = 0
    try:
        with open(arguments[0], "rb") as file:
            code = file.read()
        if b"random" in code:
            __import__("random").seed(seed)
        exec(compile(code, arguments[0], "exec"), vars(main))
    except SystemExit as exit_request:
        status = exit_request.code if isinstance(exit_request.code, int) else int(exit_request.code is not None)
    except BaseException as error:
        write_all(2, f"{type(error).__name__}: {error}\n".encode(errors="replace"))
        status = 1
    # Emulate interpreter shutdown, which may still produce output.
    if threading := sys.modules.get("threading"):
        threading._shutdown()
    atexit._run_exitfuncs()
    for stream in sys.stdout, sys.__stdout__, sys.stderr:
        if stream and not stream.closed:
            stream.flush()
    vars(main).clear()
    return status & 0xFF


def exec_command(command: list[str], seed: int, seccomp_filter: bytes | None) -> int:
    os.closerange(3, os.sysconf("SC_OPEN_MAX"))
    if prctl:
        prctl(PR_SET_PDEATHSIG, _signal.SIGKILL, 0, 0, 0)
        if seccomp_filter and prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, seccomp_filter, 0, 0):
            raise OSError("cannot install the seccomp filter")
    if not command[0]:
        return run_script_in_process(command[1:], seed)
    os.execv(command[0], command)


def open_stdin(stdin: bytes | str) -> int:
    if isinstance(stdin, str):
        return os.open(stdin, os.O_RDONLY)
    descriptor = os.open(".stream", os.O_RDWR | os.O_CREAT | os.O_TRUNC, 0o600)
    os.unlink(".stream")
    write_all(descriptor, stdin)
    os.lseek(descriptor, 0, os.SEEK_SET)
    return descriptor


def feed_pipe(writer: int, data: bytes) -> None:
    """Write `data` to a running child, which may exit before it has read all of it."""
    _signal.signal(_signal.SIGPIPE, _signal.SIG_IGN)
    try:
        write_all(writer, data)
    except BrokenPipeError:
        return
    finally:
        _signal.signal(_signal.SIGPIPE, _signal.SIG_DFL)
        os.close(writer)


def reap_children(pid: int, options: int) -> tuple[int, int, float]:
    """Reap children up to `pid`. Return `pid`, its wait status and its CPU seconds, or 0 if it is running."""
    while True:
        exited_pid, status, usage = os.wait4(-1, options)
        if exited_pid in (0, pid):
            return exited_pid, status, usage.ru_utime + usage.ru_stime


def kill_orphans() -> None:
    """Kill and reap the processes that a case left running, which this process adopts as their subreaper.

    The sandbox may forbid signals, so the verifier sends them, and acknowledges on the request pipe.
    """
    try:
        while True:
            if not os.waitpid(0, os.WNOHANG)[0]:
                os.write(2, KILL_ORPHANS_REQUEST)
                os.read(REQUEST_FD, 1)
    except ChildProcessError:
        return


def wait_for_exit(pid: int, stderr_reader: int) -> tuple[int, float, bytes]:
    """Drain the child's stderr until it exits. Return its wait status, its CPU seconds and its stderr.

    Only both ends of stderr are kept: a compiler names the cause first, and most interpreters last.
    """
    stderr, exited_pid = b"", 0
    while not exited_pid:
        is_at_eof = False
        if select.select([stderr_reader], [], [], EXIT_POLL_SECONDS)[0]:
            stderr += (chunk := os.read(stderr_reader, 1 << 16))
            is_at_eof = not chunk
        # A background process may keep the pipe open after the child has exited.
        exited_pid, status, cpu_seconds = reap_children(pid, 0 if is_at_eof else os.WNOHANG)
        if exited_pid and not is_at_eof and select.select([stderr_reader], [], [], 0)[0]:
            stderr += os.read(stderr_reader, 1 << 16)
        if len(stderr) > 2 * STDERR_EXCERPT_BYTES:
            stderr = stderr[:STDERR_EXCERPT_BYTES] + b"\n...\n" + stderr[-STDERR_EXCERPT_BYTES:]
    return status, cpu_seconds, stderr


def fork_child(command: list[str], seed: int, seccomp_filter: bytes | None) -> int:
    if pid := os.fork():
        return pid
    status = 127
    try:
        status = exec_command(command, seed, seccomp_filter)
    except OSError as error:
        write_all(2, str(error).encode())
    finally:
        os._exit(status)


class UContext(ctypes.Structure):
    """The leading fields of the C library's ucontext_t, followed by padding and a stack."""

    _fields_ = [
        ("flags", ctypes.c_ulong),
        ("next", ctypes.c_void_p),
        ("stack", ctypes.c_void_p),
        ("stack_flags", ctypes.c_int),
        ("stack_size", ctypes.c_size_t),
        ("rest", ctypes.c_char * 8192),
        ("stack_buffer", ctypes.c_char * STACK_SIZE),
    ]


def spawn_child(command: list[str], seccomp_filter: bytes | None, contexts: list[UContext]) -> int:
    """Start `command` at half the cost of `fork_child`, by sharing memory with the child until its exec.

    No Python may run in such a child, and posix_spawn cannot install `seccomp_filter`. So the child runs a
    chain of C library calls, linked through `contexts`: see makecontext(3).
    """
    argv = (ctypes.c_char_p * (len(command) + 1))(*map(os.fsencode, command))
    program, c_long = os.fsencode(command[0]), ctypes.c_long
    steps: list[tuple[object, ...]] = [(libc.prctl, c_long(PR_SET_PDEATHSIG), c_long(_signal.SIGKILL))]
    if seccomp_filter:
        steps.append((libc.prctl, c_long(PR_SET_SECCOMP), c_long(SECCOMP_MODE_FILTER), seccomp_filter))
    steps += [(libc.execv, program, argv), (libc._exit, c_long(127))]
    for (function, *arguments), context, next_context in zip(steps, contexts, contexts[1:]):
        libc.getcontext(ctypes.byref(context))
        context.next, context.stack_size = ctypes.addressof(next_context), STACK_SIZE
        context.stack = ctypes.addressof(context) + UContext.stack_buffer.offset
        libc.makecontext(ctypes.byref(context), function, len(arguments), *arguments)
    clone_stack = ctypes.byref(contexts[-1], ctypes.sizeof(UContext))
    flags = CLONE_VM | CLONE_VFORK | _signal.SIGCHLD
    pid: int = libc.clone(libc.setcontext, clone_stack, flags, ctypes.byref(contexts[0]))
    if pid < 0:
        raise OSError("cannot start a process: clone failed")
    return pid


def run_case(
    command: list[str],
    stdin: bytes | str,
    seed: int,
    uses_pipe: bool,
    seccomp_filter: bytes | None,
    contexts: list[UContext],
) -> bytes:
    stdin_reader, stdin_writer = os.pipe() if uses_pipe else (open_stdin(stdin), -1)
    stderr_reader, stderr_writer = os.pipe()
    for descriptor, target in (stdin_reader, 0), (stderr_writer, 2):
        os.dup2(descriptor, target)
        os.close(descriptor)
    if contexts and command[0]:
        pid = spawn_child(command, seccomp_filter, contexts)
    else:
        pid = fork_child(command, seed, seccomp_filter)
    os.dup2(SAVED_STDIN_FD, 0)
    os.dup2(SAVED_STDERR_FD, 2)
    if uses_pipe and isinstance(stdin, bytes):
        feed_pipe(stdin_writer, stdin)
    status, seconds, stderr = wait_for_exit(pid, stderr_reader)
    kill_orphans()
    os.close(stderr_reader)
    os.set_blocking(RESPONSE_FD, True)  # a program may change this for every descriptor of the pipe
    stderr_json = encode_json_string(stderr.decode(errors="replace"))
    return f"[{os.waitstatus_to_exitcode(status)},{seconds},{stderr_json}]".encode()


def main() -> None:
    # Python ignores these, and a program would inherit that.
    for signal_number in _signal.SIGPIPE, _signal.SIGXFSZ:
        _signal.signal(signal_number, _signal.SIG_DFL)
    for descriptor in REQUEST_FD, RESPONSE_FD:
        os.set_inheritable(descriptor, False)
    contexts: list[UContext] = []
    with open(REQUEST_FD, "rb") as requests:
        while size := requests.readline():
            instructions, keep_files, calls = marshal.loads(requests.read(int(size)))
            instruction_buffer = ctypes.create_string_buffer(instructions)
            filter_program = struct.pack("HP", len(instructions) // 8, ctypes.addressof(instruction_buffer))
            seccomp_filter = filter_program if instructions else None
            for command, stdin, seed, environment, uses_pipe in calls:
                for name, value in environment.items():
                    os.putenv(name, value)
                record = run_case(command, stdin, seed, uses_pipe, seccomp_filter, contexts)
                write_all(RESPONSE_FD, DELIMITER + record + DELIMITER)
                # The first case is forked, because only `fork_child` can report why an exec failed.
                if CAN_SPAWN and command[0] and not contexts:
                    contexts = [UContext() for _ in range(5)]
                for name in [] if keep_files else os.listdir():
                    if not os.path.isdir(name):
                        os.unlink(name)
            write_all(RESPONSE_FD, DELIMITER + b"[0,null]" + DELIMITER[::-1])


# `run_script_in_process` replaces sys.modules["__main__"], so keep a reference to this module.
this_module = sys.modules[__name__]
main()
