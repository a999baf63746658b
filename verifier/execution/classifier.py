"""Decide whether an answer is a program or a function. The runners only gather the observations."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import Any, Literal, NamedTuple

from verifier.execution.entry_point import (
    ANONYMOUS_FUNCTION_NAME,
    ArityPredicate,
    EntryPointError,
    EntryPointSelector,
    FunctionInfo,
    NoFunctionError,
    accept_any_arity,
)
from verifier.execution.requests import ONLY_ARGUMENTS, AnswerKind, InputChannel, RunRequirements
from verifier.languages.schema import FunctionConfig
from verifier.languages.source_analysis import SourceAnalysis
from verifier.sandbox.limits import ExecutionFailure, FailureKind

MALFORMED_FUNCTIONS_FAULT = ExecutionFailure(
    FailureKind.CRASHED, "did not load: the driver sent a malformed function list"
)


class Phase(Enum):
    """A phase of the answer's process. Observing one can cost a process, so it is done on demand."""

    LOAD = auto()
    EXIT = auto()


class PhaseObservation(NamedTuple):
    has_read_stdin: bool = False
    has_output: bool = False
    # The remaining fields apply to `Phase.LOAD` only.
    fault: ExecutionFailure | None = None
    functions: Sequence[Sequence[Any]] = ()  # the fields of each `FunctionInfo`, unvalidated


class Observations(NamedTuple):
    function_config: FunctionConfig
    requirements: RunRequirements
    source_analysis: SourceAnalysis
    source_text: str = ""
    flags: Sequence[str] = ()
    requested_name: str | None = None
    accepts_arity: ArityPredicate = accept_any_arity
    load: PhaseObservation | None = None  # None until observed
    exit: PhaseObservation | None = None


class EntryPoint(NamedTuple):
    function: FunctionInfo
    input_channels: frozenset[InputChannel]


type Classification = Literal[AnswerKind.PROGRAM] | EntryPoint | ExecutionFailure


def classify_answer(observations: Observations) -> Classification | Phase:
    """Return the classification that `observations` imply, or else the phase to observe next."""
    may_be_program = not observations.requested_name
    if may_be_program and _shows_program_behavior(observations):
        return AnswerKind.PROGRAM
    if (load := observations.load) is None:
        return Phase.LOAD
    if load.fault:
        return load.fault
    result: EntryPoint | ExecutionFailure
    try:
        result = _find_entry_point(observations, [FunctionInfo(*fields) for fields in load.functions])
    except TypeError:
        result = MALFORMED_FUNCTIONS_FAULT
    except EntryPointError as error:
        # A compiled source without a function is built as a program, so the compiler reports what is missing.
        if isinstance(error, NoFunctionError) and (
            load.has_output or not observations.requirements.takes_input or observations.function_config.compile
        ):
            return AnswerKind.PROGRAM
        result = ExecutionFailure(FailureKind.RAISED, str(error), is_fatal=False)
    is_anonymous = isinstance(result, EntryPoint) and result.function.name == ANONYMOUS_FUNCTION_NAME
    if may_be_program and not is_anonymous and observations.exit is None and _may_run_at_exit(observations):
        return Phase.EXIT
    return result


def _shows_program_behavior(observations: Observations) -> bool:
    """Return whether the answer reads input, or gives its result, without being called."""
    load, at_exit = observations.load or PhaseObservation(), observations.exit or PhaseObservation()
    if (
        any(re.match(observations.function_config.input_switch, flag) for flag in observations.flags)
        or observations.source_analysis.reads_input
        or load.has_read_stdin
        or at_exit.has_read_stdin
    ):
        return True
    if observations.requirements.takes_input:
        return bool(observations.requirements.has_infinite_output and load.has_output and load.fault)
    # With no input to read, a program either prints or fails for lack of a program's environment.
    return load.has_output or at_exit.has_output or bool(load.fault and not load.fault.timed_out)


def _may_run_at_exit(observations: Observations) -> bool:
    """Return whether the source may run code after it loads, as from an END block or an event loop."""
    config = observations.function_config
    return not config.compile and bool(re.search(config.lingers, observations.source_text))


def _find_entry_point(observations: Observations, functions: list[FunctionInfo]) -> EntryPoint:
    """Return the entry point among `functions`, with its input channels. Raise `EntryPointError` if none."""
    requirements, config = observations.requirements, observations.function_config
    needs_input = requirements.takes_input and not requirements.has_infinite_output
    selector = EntryPointSelector(observations.source_analysis, config, needs_input, observations.accepts_arity)
    function = selector.select_entry_point(functions, observations.requested_name)
    if not requirements.takes_input or not re.search(config.reads_stdin, observations.source_text):
        return EntryPoint(function, ONLY_ARGUMENTS)
    uses_only_stdin = needs_input and not selector.has_parameters(function)
    return EntryPoint(function, frozenset([InputChannel.STDIN] if uses_only_stdin else InputChannel))
