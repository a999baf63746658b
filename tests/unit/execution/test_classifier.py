"""The decision between program, function and error."""

import copy

import pytest

from verifier.execution.classifier import (
    MALFORMED_FUNCTIONS_FAULT,
    EntryPoint,
    Observations,
    Phase,
    PhaseObservation,
    classify_answer,
)
from verifier.execution.entry_point import ANONYMOUS_FUNCTION_NAME, FunctionInfo
from verifier.execution.requests import ONLY_ARGUMENTS, AnswerKind, InputChannel, RunRequirements
from verifier.languages.schema import FunctionConfig
from verifier.languages.source_analysis import SourceAnalysis
from verifier.sandbox.limits import ExecutionFailure, FailureKind

PROGRAM = AnswerKind.PROGRAM
CONFIG = FunctionConfig("", input_switch="-[np]", lingers="END", reads_stdin="gets")
F, G, H, ANONYMOUS = (FunctionInfo(name, True, False, (1, 1), []) for name in [*"fgh", ANONYMOUS_FUNCTION_NAME])
NULLARY = FunctionInfo("f", True, True, (0, 0), [])
CRASH = ExecutionFailure(FailureKind.RAISED, "NameError")
TIMEOUT = ExecutionFailure(FailureKind.CASE_TIMEOUT, "timed out")
STDIN_OBSERVATION, OUTPUT_OBSERVATION = (
    PhaseObservation(has_read_stdin=True),
    PhaseObservation(has_output=True),
)

# Overrides for the fields of `Observations`.
NO_INPUT = {"requirements": RunRequirements(takes_input=False)}
INFINITE = {"requirements": RunRequirements(has_infinite_output=True)}
COMPILED = {"function_config": copy.replace(CONFIG, compile=["cc"])}
READS_INPUT = {"source_analysis": SourceAnalysis(reads_input=True)}
END_BLOCK = {"source_text": "END{}"}
REQUEST_F = {"requested_name": "f"}


def build_load_overrides(*functions, **fields):
    return {"load": PhaseObservation(functions=functions, **fields)}


def classify_with_overrides(overrides):
    return classify_answer(Observations(CONFIG, RunRequirements(), SourceAnalysis())._replace(**overrides))


CLASSIFICATIONS = {
    "nothing observed": ({}, Phase.LOAD),
    "input flag": ({"flags": ["-l", "-p"]}, PROGRAM),
    "other flag": ({"flags": ["-l"]}, Phase.LOAD),
    "source reads input": (READS_INPUT, PROGRAM),
    "load reads stdin": (build_load_overrides(F, has_read_stdin=True), PROGRAM),
    "load reads stdin and fails": (build_load_overrides(has_read_stdin=True, fault=CRASH), PROGRAM),
    "load fails": (build_load_overrides(fault=CRASH), CRASH),
    "load prints and fails": (build_load_overrides(has_output=True, fault=CRASH), CRASH),
    "load prints, no function": (build_load_overrides(has_output=True), PROGRAM),
    "load prints, one function": (build_load_overrides(F, has_output=True), F),
    "malformed function list": (build_load_overrides(["f"]), MALFORMED_FUNCTIONS_FAULT),
    "no input, load prints": (NO_INPUT | build_load_overrides(F, has_output=True), PROGRAM),
    "no input, load fails": (NO_INPUT | build_load_overrides(fault=CRASH), PROGRAM),
    "no input, load times out": (NO_INPUT | build_load_overrides(fault=TIMEOUT), TIMEOUT),
    "no input, no function": (NO_INPUT | build_load_overrides(), PROGRAM),
    "no input, nullary function": (NO_INPUT | build_load_overrides(NULLARY), NULLARY),
    "infinite, prints until timeout": (
        INFINITE | build_load_overrides(has_output=True, fault=TIMEOUT),
        PROGRAM,
    ),
    "infinite, silent timeout": (INFINITE | build_load_overrides(fault=TIMEOUT), TIMEOUT),
    "infinite, load prints": (INFINITE | build_load_overrides(F, has_output=True), F),
    "exit hook": (END_BLOCK | build_load_overrides(F), Phase.EXIT),
    "exit hook, no function": (END_BLOCK | build_load_overrides(), Phase.EXIT),
    "exit hook, anonymous function": (END_BLOCK | build_load_overrides(ANONYMOUS), ANONYMOUS),
    "exit hook, load fails": (END_BLOCK | build_load_overrides(fault=CRASH), CRASH),
    "exit reads stdin": (END_BLOCK | build_load_overrides(F) | {"exit": STDIN_OBSERVATION}, PROGRAM),
    "exit prints": (END_BLOCK | build_load_overrides(F) | {"exit": OUTPUT_OBSERVATION}, F),
    "no input, exit prints": (
        NO_INPUT | END_BLOCK | build_load_overrides(F) | {"exit": OUTPUT_OBSERVATION},
        PROGRAM,
    ),
    "compiled, no function": (COMPILED | build_load_overrides(), PROGRAM),
    "compiled, exit hook": (COMPILED | END_BLOCK | build_load_overrides(F), F),
    "requested, source reads input": (REQUEST_F | READS_INPUT | {"flags": ["-p"]}, Phase.LOAD),
    "requested, load reads stdin": (REQUEST_F | END_BLOCK | build_load_overrides(F, has_read_stdin=True), F),
    "requested, no input, load fails": (REQUEST_F | NO_INPUT | build_load_overrides(fault=CRASH), CRASH),
    "requested over anonymous": (REQUEST_F | build_load_overrides(ANONYMOUS, F), F),
    "anonymous over f": (build_load_overrides(F, ANONYMOUS), ANONYMOUS),
    "f over another root": (build_load_overrides(G, F), F),
    "caller over helper f": (
        build_load_overrides(F, G) | {"source_analysis": SourceAnalysis(references={"g": {"f"}})},
        G,
    ),
}


@pytest.mark.parametrize(("overrides", "expected"), CLASSIFICATIONS.values(), ids=list(CLASSIFICATIONS))
def test_observations_determine_classification(overrides, expected):
    result = classify_with_overrides(overrides)
    assert (result.function if isinstance(result, EntryPoint) else result) == expected


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        (build_load_overrides(), "defines no function"),
        (build_load_overrides(G, H, has_output=True), "candidates: g, h"),
        (COMPILED | build_load_overrides(G, H), "candidates: g, h"),
        (REQUEST_F | NO_INPUT | build_load_overrides(G), "has no function f (defined: g)"),
    ],
)
def test_missing_or_ambiguous_entry_point_is_an_error(overrides, message):
    assert message in classify_with_overrides(overrides).message


@pytest.mark.parametrize(
    ("overrides", "expected"),
    [
        (build_load_overrides(F), ONLY_ARGUMENTS),
        (build_load_overrides(F) | {"source_text": "gets"}, set(InputChannel)),
        (build_load_overrides(NULLARY) | {"source_text": "gets"}, {InputChannel.STDIN}),
        (build_load_overrides(NULLARY) | {"source_text": "gets"} | INFINITE, set(InputChannel)),
        (build_load_overrides(NULLARY) | {"source_text": "gets"} | NO_INPUT, ONLY_ARGUMENTS),
    ],
)
def test_entry_point_input_channels(overrides, expected):
    assert classify_with_overrides(overrides).input_channels == expected
