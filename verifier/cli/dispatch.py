"""Dispatch to a command: a lazily imported module with `add_arguments` and `run_command`."""

import argparse
import gc
import io
import os
import signal
import sys
from importlib import import_module
from typing import NoReturn
lazy import threading

from verifier import __version__
from verifier.core.errors import UsageError, build_unknown_name_error
from verifier.core.escaping import escape_control_characters

# Modules and cases contain few reference cycles, so the default collection frequency only costs time.
GC_THRESHOLD = 50_000

COMMANDS = {
    "check": "verify answers and rank them by size (alone: the bundled answers)",
    "run": "show an answer's result for an input, or for every listed case",
    "contest": "judge and rank a whole contest",
    "bytes": "count bytes without running anything",
    "show": "list the puzzles, or print one with its shortest answers",
    "solve": "find words on a board with the reference solver",
    "play": "play a random board in the browser",
    "shorten": "print a shorter answer that still passes",
    "post": "print a verified answer as a Code Golf Stack Exchange post",
}


class CommandArgumentParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see '{self.prog} --help')")


def format_usage() -> str:
    commands = "\n".join(f"  {name:9}{summary}" for name, summary in COMMANDS.items())
    return (
        "usage: golfcheck [COMMAND] ...\n\nChecks code-golf answers against readable reference solvers.\n\n"
        f"{commands}\n\n'golfcheck COMMAND --help' lists a command's options.\n"
        "Exit status: 0 all passed, 1 something did not pass, 2 invalid arguments or input."
    )


def _attach_flags_value(argv: list[str]) -> list[str]:
    """Rewrite `--flags -p` as `--flags=-p`, because argparse would parse `-p` as an option."""
    if "--flags" not in argv[:-1]:
        return argv
    index = argv.index("--flags")
    return [*argv[:index], f"--flags={argv[index + 1]}", *argv[index + 2 :]]


def dispatch_command(argv: list[str]) -> int:
    if argv and argv[0] in ("-h", "--help", "help", "--version"):
        print(f"golfcheck {__version__}" if argv[0] == "--version" else format_usage())
        return 0
    name, *arguments = argv if argv and not argv[0].startswith("-") else ["check", *argv]
    if name not in COMMANDS:
        raise build_unknown_name_error("command", name, COMMANDS)
    command = import_module(f"verifier.cli.{name}")
    parser = CommandArgumentParser(prog=f"golfcheck {name}", description=command.__doc__, allow_abbrev=False)
    command.add_arguments(parser)
    status: int = command.run_command(parser.parse_intermixed_args(_attach_flags_value(arguments)))
    sys.stdout.flush()
    return status


def _redeliver_interrupt(unraisable: sys.UnraisableHookArgs) -> None:
    """Resend a Ctrl-C that Python discarded in a finalizer, or in Hypothesis's `gc` callback."""
    if not issubclass(unraisable.exc_type, KeyboardInterrupt):
        sys.__unraisablehook__(unraisable)
        return
    # Delay the signal, because an exception raised in this hook would be discarded too.
    threading.Timer(0.01, os.kill, (os.getpid(), signal.SIGINT)).start()


def main(argv: list[str] | None = None) -> int:
    sys.set_int_max_str_digits(0)  # an answer's own interpreter keeps its limit
    gc.set_threshold(GC_THRESHOLD)
    sys.unraisablehook = _redeliver_interrupt
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # Windows has only the first of these.
    for signal_number in (getattr(signal, name, signal.SIGTERM) for name in ("SIGTERM", "SIGHUP", "SIGQUIT")):
        # Unwind as for Ctrl-C, so that child processes and scratch directories are cleaned up.
        if signal.getsignal(signal_number) == signal.SIG_DFL:
            signal.signal(signal_number, signal.default_int_handler)
    try:
        return dispatch_command(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except UsageError as error:
        message = str(error)
    except OSError as error:
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    finally:
        gc.freeze()  # skips the final garbage collection at exit
    print(f"golfcheck: {escape_control_characters(message)}", file=sys.stderr)
    return 2
