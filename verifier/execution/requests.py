"""The `Runner` interface, with its request and response types."""

from collections.abc import Sequence
from enum import Enum
from typing import Any, NamedTuple, Protocol

from verifier.core.time_limits import TimeLimit
from verifier.sandbox.limits import MAX_OUTPUT_BYTES, ExecutionFailure


class AnswerKind(Enum):
    FUNCTION = "function"
    PROGRAM = "program"


class ResultMode(Enum):
    """The kind of result that a driver returns for a call."""

    TRUTHINESS = "truth"  # of the result, by the language's rules
    ITEM_TRUTHINESS = "flags"  # of each item of the result
    VALUE = "value"
    SCALAR = "scalar"  # the value in scalar context, as opposed to list context
    MULTIPLE_VALUES = "multiple"  # all the values that it returns, as a list
    STRING_POINTER = "pointed"  # the string at the returned address
    MUTATED_ARGUMENTS = "changed"  # the arguments after the call
    STDOUT = "printed"  # no value; only stdout is captured
    FIRST_ITEMS = "some"  # the result's first few items
    STREAM = "stream"  # no value; the driver prints each item of the result on its own line, lazily


class InputChannel(Enum):
    """How a function can be given its input."""

    ARGUMENTS = "arguments"
    STDIN = "stdin"


ONLY_ARGUMENTS = frozenset({InputChannel.ARGUMENTS})


class RunRequirements(NamedTuple):
    """The properties of a puzzle that affect how its answers run."""

    takes_input: bool = True
    takes_floats: bool = False  # some inputs are floats, and all are numbers
    has_infinite_output: bool = False  # so stdout must not be buffered
    hides_source: bool = False  # an answer must not be able to read its own file


class RunRequest(NamedTuple):
    """A batch of calls.

    A function's call is its argument list; with `curried`, one list per application; with `uses_stdin`,
    its stdin alone. A program's call is its stdin, then its command-line arguments.
    """

    calls: Sequence[Sequence[Any]]
    result_mode: ResultMode
    curried: bool = False
    seeds: Sequence[int] | None = None  # a random seed for each call
    uses_stdin: bool = False
    output_limit: int = MAX_OUTPUT_BYTES  # bytes for each call


class Response(NamedTuple):
    """One entry per completed call. `fault` belongs to the first call that did not complete."""

    values: list[Any]  # a program's value is its exit status
    stdout_per_call: list[bytes]
    fault: ExecutionFailure | None = None
    crashes: Sequence[ExecutionFailure | None] = ()  # for each program call, its abnormal exit if any
    partial_stdout: bytes = b""  # the stdout of the call that caused `fault`


class Runner(Protocol):
    kind: AnswerKind
    entry_point: str
    input_channels: frozenset[InputChannel]  # of a function
    charged_seconds: float  # counted against the answer's limits so far
    uncharged_seconds: float  # additional time, such as process startup
    stderr: str  # the tail of the latest calls' stderr

    def run(self, request: RunRequest, time_limit: TimeLimit) -> Response: ...

    def run_fresh(self, request: RunRequest, time_limit: TimeLimit) -> Response | None:
        """Run `request` in a new interpreter without shortcuts. Return None if `run` already does so."""

    def reset_state(self) -> None:
        """Discard the state left by earlier calls, if that is cheap."""

    def close(self) -> None:
        """Stop all processes, discarding their state. The next request starts new ones."""
