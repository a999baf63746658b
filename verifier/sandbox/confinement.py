"""Unprivileged confinement: Landlock restricts file access, and seccomp restricts system calls.

Each `prepare_*` function returns a callback that irreversibly confines the process that calls it. The
callback runs between fork and exec, where another thread's lock may still be held. So every import, symbol
lookup and filter compilation happens beforehand, in the parent.
"""

import contextlib
import ctypes
import errno
import mmap
import os
import signal
import sys
import tempfile
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import PurePath
from typing import Any

SYSTEM_PATHS = [
    *(
        f"{root}/{directory}"
        for root in ("", "/usr", "/usr/local")
        for directory in ("bin", "lib", "lib64", "libexec", "include", "share")
    ),
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
]

# Any other system call fails. Omitted on purpose: sockets with an address, signals, leaving the process
# group, changing a file's mode, owner or times, memory that belongs to no process, and io_uring.
ALLOWED_SYSCALLS = """
    read write readv writev pread64 pwrite64 preadv pwritev lseek close close_range dup dup2 dup3
    pipe pipe2 sendfile fsync fdatasync ftruncate fadvise64 umask getcwd chdir fchdir
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
    getdents getdents64 unlink unlinkat rename renameat renameat2 creat
    brk munmap mremap mprotect madvise mincore msync membarrier pkey_alloc pkey_free pkey_mprotect
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2
    eventfd eventfd2 futex set_robust_list set_tid_address rseq arch_prctl sched_yield sched_getaffinity
    sched_getparam sched_getscheduler sched_get_priority_max sched_get_priority_min getpriority getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait rt_sigpending sigaltstack
    restart_syscall pause alarm getitimer setitimer timer_create timer_settime timer_gettime timer_delete
    timerfd_create timerfd_settime nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday
    time times getrusage getrlimit sysinfo uname getrandom capget
    getpid getppid gettid getpgrp getpgid getuid geteuid getgid getegid getresuid getresgid getgroups
    execve exit exit_group wait4 waitid
    shutdown recvfrom getsockname
""".split()  # noqa: SIM905

# A language may request these. They are allowed only if the kernel confines signals to the sandbox.
SIGNAL_SYSCALLS = "kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo", "pidfd_send_signal"

# F_DUPFD to F_SETFL, and F_DUPFD_CLOEXEC. F_SETOWN would direct signals to another process.
ALLOWED_FCNTLS = [0, 1, 2, 3, 4, 1030]
SOCKET_TYPE_MASK = 0xF
TCGETS2 = 0x802C542A  # `isatty` uses it from glibc 2.42; the termios module has no name for it
CLONE_THREAD = 0x10000
CLONE_NAMESPACES_OR_PARENT = 0x7E028000
PR_SET_PDEATHSIG, PR_SET_NAME, PR_GET_NAME, PR_SET_SECCOMP, SECCOMP_MODE_FILTER = 1, 15, 16, 22, 2
PR_SET_CHILD_SUBREAPER = 36
BPF_INSTRUCTION_SIZE = 8
CAPABILITY_VERSION_3 = 0x20080522
LANDLOCK_CREATE_RULESET, LANDLOCK_RESTRICT_SELF, LANDLOCK_CREATE_RULESET_VERSION = 444, 446, 1
LANDLOCK_SCOPE_SIGNAL, MIN_LANDLOCK_SCOPE_ABI = 2, 6


class _FilterProgram(ctypes.Structure):
    _fields_ = [("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p)]


_libc = ctypes.CDLL(None, use_errno=True)
if sys.platform == "linux":
    # Resolved now, because a symbol lookup takes the dynamic loader's lock.
    _prctl, _capset, _syscall = _libc.prctl, _libc.capset, _libc.syscall
_CapabilityHeader, _CapabilitySets = ctypes.c_uint32 * 2, ctypes.c_uint32 * 6


@cache
def get_unavailability_reason() -> str | None:
    """Return why the sandbox cannot be used on this machine, or None if it can."""
    if sys.platform != "linux":
        return "the sandbox requires Linux"
    if _get_landlock_abi_version() < 1:
        return "this kernel has no Landlock"
    try:
        _build_syscall_filter(False, ())
    except RuntimeError, OSError:
        return "libseccomp is not installed"
    return None


def _get_landlock_abi_version() -> int:
    # The library's own probe also parses the kernel release, and fails on one such as 6.1.85+.
    return int(_syscall(LANDLOCK_CREATE_RULESET, None, 0, LANDLOCK_CREATE_RULESET_VERSION))


def can_confine_signals() -> bool:
    """Return whether Landlock can scope signals, which requires Linux 6.12."""
    return _get_landlock_abi_version() >= MIN_LANDLOCK_SCOPE_ABI


def set_parent_death_signal() -> None:
    if sys.platform == "linux":
        _prctl(PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)


def set_child_subreaper() -> None:
    """Make the calling process the parent of its orphaned descendants. The attribute survives exec."""
    if sys.platform == "linux":
        _prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def drop_capabilities() -> None:
    """Drop all capabilities, even as root. File confinement sets no_new_privs, so exec restores none."""
    if _capset(_CapabilityHeader(CAPABILITY_VERSION_3, 0), _CapabilitySets()):
        raise OSError(ctypes.get_errno(), "capset failed")


def prepare_file_confinement(
    scratch_directory: str, readable: tuple[str, ...], hidden: tuple[str, ...], allow_directories: bool
) -> Callable[[], None]:
    """Allow writing in `scratch_directory`, and reading SYSTEM_PATHS and `readable` except `hidden`."""
    from landlock import FSAccess, Ruleset, plumbing

    ctypes.set_errno(0)  # FSAccess asks for the ABI version, and treats a stale errno as a failure
    read_file = FSAccess.READ_FILE | FSAccess.EXECUTE
    read = read_file | FSAccess.READ_DIR
    write = read | FSAccess.all_file() | FSAccess.MAKE_REG | FSAccess.REMOVE_FILE
    # Only a compiler needs subdirectories. Without them, the scratch directory is cleared in one pass.
    if allow_directories:
        write |= FSAccess.MAKE_DIR | FSAccess.REMOVE_DIR | (FSAccess.REFER & FSAccess.all())
    grants = [(scratch_directory, write), (os.devnull, FSAccess.all_file())]
    granted, list_only = _split_readable_paths((*SYSTEM_PATHS, *readable), hidden)
    grants += [(path, read if os.path.isdir(path) else read_file) for path in granted if os.path.exists(path)]
    grants += [(path, FSAccess.READ_DIR) for path in list_only]
    handled_access = FSAccess.all()
    # The library resolves each C function on its first use, which must not be in the child.
    for resolve_function in plumbing.get_add_rule, plumbing.get_prctl, plumbing.get_restrict_self:
        resolve_function()

    def apply_confinement() -> None:
        ctypes.set_errno(0)  # the library treats a stale errno as a failure
        ruleset = Ruleset(handled_access)
        for path, access in grants:
            ruleset.allow(path, rules=access)
        ruleset.apply()

    return apply_confinement


def prepare_signal_confinement() -> Callable[[], None]:
    """Allow signals only to the process and its descendants, if the kernel supports that."""
    # The library does not support scopes. The fields are file access, network access and scopes.
    ruleset_attributes = (ctypes.c_uint64 * 3)(0, 0, LANDLOCK_SCOPE_SIGNAL)

    def apply_confinement() -> None:
        ruleset_fd = _syscall(LANDLOCK_CREATE_RULESET, ruleset_attributes, ctypes.sizeof(ruleset_attributes), 0)
        if ruleset_fd < 0 or _syscall(LANDLOCK_RESTRICT_SELF, ruleset_fd, 0):
            raise OSError(ctypes.get_errno(), "cannot apply the Landlock signal scope")
        os.close(ruleset_fd)

    return apply_confinement if can_confine_signals() else lambda: None


@lru_cache(maxsize=32)
def _split_readable_paths(readable: tuple[str, ...], hidden: tuple[str, ...]) -> tuple[set[str], set[str]]:
    """Return the paths to grant recursively, and the directories that may only be listed.

    Landlock has no deny rules, so each ancestor of a `hidden` path is granted entry by entry.
    """
    hidden_paths = set(hidden)
    ancestors = {str(parent) for path in hidden for parent in PurePath(path).parents}
    granted: set[str] = set()
    list_only: set[str] = set()
    unvisited = [os.path.realpath(path) for path in readable]
    while unvisited:
        path = unvisited.pop()
        if path in hidden_paths or path in list_only:
            continue
        if path in ancestors:
            list_only.add(path)
            with contextlib.suppress(OSError), os.scandir(path) as entries:
                unvisited += [entry.path for entry in entries if not entry.is_symlink()]
        else:
            granted.add(path)
    return granted, list_only


def prepare_syscall_confinement(may_fork: bool, extra_syscalls: tuple[str, ...]) -> Callable[[], None]:
    """Allow the default system calls and `extra_syscalls`. Apply it last: it forbids Landlock's calls."""
    instructions = _build_syscall_filter(may_fork, extra_syscalls)
    program = _FilterProgram(len(instructions) // BPF_INSTRUCTION_SIZE, instructions)

    def apply_confinement() -> None:
        if _prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, ctypes.byref(program), 0, 0):
            raise OSError(ctypes.get_errno(), "cannot install the seccomp filter")

    return apply_confinement


@cache
def _build_syscall_filter(may_fork: bool, extra_syscalls: tuple[str, ...]) -> bytes:
    import _socket as socket
    import termios

    import pyseccomp
    from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, NE, Arg

    rules = pyseccomp.SyscallFilter(ERRNO(errno.EPERM))

    def add_rule(syscall: str, *conditions: Arg, action: int = ALLOW) -> None:
        # An older libseccomp has no name for the newest calls.
        if pyseccomp.resolve_syscall(pyseccomp.Arch.NATIVE, syscall) != -1:
            rules.add_rule(action, syscall, *conditions)

    for syscall in *ALLOWED_SYSCALLS, *extra_syscalls:
        if syscall not in (*SIGNAL_SYSCALLS, "socketpair"):
            add_rule(syscall)
        elif syscall in SIGNAL_SYSCALLS and can_confine_signals():
            add_rule(syscall, Arg(0, NE, 0))  # pid 0 is the whole group, including the driver
    # Event loops wake themselves through a connected pair, which is only a pipe. A datagram socket could
    # send to any address.
    for socket_type in socket.SOCK_STREAM, socket.SOCK_SEQPACKET:
        add_rule("socketpair", Arg(0, EQ, socket.AF_UNIX), Arg(1, MASKED_EQ, SOCKET_TYPE_MASK, socket_type))
    add_rule("sendto", Arg(4, EQ, 0))
    # The memory limit does not count shared mappings, so only a file's may be shared, and only for reading.
    add_rule("mmap", Arg(3, MASKED_EQ, mmap.MAP_SHARED, 0))
    add_rule("mmap", Arg(2, MASKED_EQ, mmap.PROT_WRITE, 0), Arg(3, MASKED_EQ, mmap.MAP_ANONYMOUS, 0))
    for syscall, flags_index in ("open", 1), ("openat", 2):
        # Before Linux 6.2, Landlock lets a file that is opened only for reading be truncated.
        add_rule(syscall, Arg(flags_index, MASKED_EQ, os.O_TRUNC, 0))
        for mode in os.O_WRONLY, os.O_RDWR:
            add_rule(syscall, Arg(flags_index, MASKED_EQ, os.O_ACCMODE, mode))
    for command in ALLOWED_FCNTLS:
        add_rule("fcntl", Arg(1, EQ, command))
    for request in "TCGETS", "TIOCGWINSZ", "FIONREAD", "FIONBIO", "FIOCLEX", "FIONCLEX":
        add_rule("ioctl", Arg(1, EQ, getattr(termios, request)))
    add_rule("ioctl", Arg(1, EQ, TCGETS2))
    for option in PR_SET_NAME, PR_GET_NAME:
        add_rule("prctl", Arg(0, EQ, option))
    add_rule("prlimit64", Arg(0, EQ, 0), Arg(2, EQ, 0))  # only reading its own limits; root could raise them
    # A filter cannot see clone3's flags. On ENOSYS the C library falls back to clone.
    add_rule("clone3", action=ERRNO(errno.ENOSYS))
    # fallocate could reserve space beyond the limits. On EOPNOTSUPP a linker falls back to writing.
    add_rule("fallocate", action=ERRNO(errno.EOPNOTSUPP))
    if may_fork:
        # The fork server installs a stricter filter in each child.
        add_rule("prctl", Arg(0, EQ, PR_SET_SECCOMP))
        add_rule("prctl", Arg(0, EQ, PR_SET_PDEATHSIG), Arg(1, EQ, signal.SIGKILL))
        add_rule("fork")
        add_rule("vfork")
        add_rule("clone", Arg(0, MASKED_EQ, CLONE_NAMESPACES_OR_PARENT, 0))
    else:
        add_rule("clone", Arg(0, MASKED_EQ, CLONE_THREAD, CLONE_THREAD))
    return _export_bpf(rules)


@cache
def build_no_fork_filter() -> bytes:
    """Return a BPF program that forbids new processes but not threads, to stack on a `may_fork` filter."""
    from pyseccomp import ALLOW, ERRNO, MASKED_EQ, Arg, SyscallFilter

    rules = SyscallFilter(ALLOW)
    rules.add_rule(ERRNO(errno.EPERM), "fork")
    rules.add_rule(ERRNO(errno.EPERM), "vfork")
    rules.add_rule(ERRNO(errno.EPERM), "clone", Arg(0, MASKED_EQ, CLONE_THREAD, 0))
    return _export_bpf(rules)


def _export_bpf(rules: Any) -> bytes:
    with tempfile.TemporaryFile() as file:
        rules.export_bpf(file)
        file.seek(0)
        return file.read()
