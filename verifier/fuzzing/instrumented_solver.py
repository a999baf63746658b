"""An instrumented copy of `solve` that records a trace of each call, and mutants of that copy.

The puzzle file is executed again for the copy, so that no mutant can corrupt a cache of the real `solve`.
Work is counted in steps, not seconds, so that a seed repeats a run.
"""

import ast
import contextlib
import io
import tokenize
from collections.abc import Callable, Hashable, Iterator
from typing import Any, NamedTuple

from verifier.core.cases import UNKNOWN, Arguments
from verifier.core.redirection import redirect_stdout_to_stderr
from verifier.core.time_limits import TRACE_TIMEOUT_SECONDS
from verifier.fuzzing.code_mutations import CodeMutation, generate_mutations
from verifier.fuzzing.engine import redirect_hypothesis_storage
from verifier.fuzzing.instrumentation import PROBE_VARIABLE_NAME, CoverageInstrumenter, Instrumenter, TraceProbe
from verifier.oracles.cpu_timer import CpuTimeout, CpuTimer
from verifier.oracles.reference import call_solver

MAX_BRANCH_DISTANCES = 8


class ExecutionTrace(NamedTuple):
    result: Any  # UNKNOWN if it raised, or exceeded its step limit
    step_count: int
    hit_counts: dict[Hashable, int]  # for each line, and each outcome of each condition
    branch_distances: list[int]  # the differences between compared integers
    max_magnitude: int  # of an intermediate integer, if instrumented for that


class Mutant(NamedTuple):
    line_number: int
    description: str
    solve: Callable[..., Any]


class InstrumentedSolver:
    """Call `trace_call` inside `enable_tracing`."""

    def __init__(self, name: str, source_path: str, namespace: dict[str, Any], instrumenter: Instrumenter) -> None:
        with tokenize.open(source_path) as source:
            module = ast.parse(source.read())
        self.function_name, self.source_path = name, source_path
        self.definitions = _find_reachable_definitions(name, module)
        self.mutations: list[CodeMutation] = [
            mutation for definition in self.definitions for mutation in generate_mutations(definition)
        ]
        for definition in self.definitions:
            instrumenter.instrument_definition(definition)
        self.line_numbers = instrumenter.line_numbers
        self.probe, self.timer = TraceProbe(), CpuTimer(TRACE_TIMEOUT_SECONDS)
        self.namespace: dict[str, Any] = {key: namespace.get(key) for key in ("__name__", "__file__", "__package__")}
        self.namespace[PROBE_VARIABLE_NAME] = self.probe
        with redirect_hypothesis_storage(), self.enable_tracing():
            exec(compile(ast.fix_missing_locations(module), source_path, "exec"), self.namespace)
        self.line_numbers -= self.probe.hit_counts.keys()  # they ran while the file loaded
        self.solve: Any = self.namespace[name]

    @contextlib.contextmanager
    def enable_tracing(self) -> Iterator[None]:
        """Enable timeouts, and discard output, which the real `solve` has already printed."""
        sink = io.StringIO()
        with (
            redirect_stdout_to_stderr(),
            contextlib.redirect_stdout(sink),
            contextlib.redirect_stderr(sink),
            self.timer.enable_timeouts(),
        ):
            yield

    def trace_call(self, arguments: Arguments, max_steps: int, mutant: Mutant | None = None) -> ExecutionTrace:
        probe = self.probe
        probe.reset_state(max_steps)
        try:
            result = self.timer.call_with_timeout(call_solver, mutant.solve if mutant else self.solve, arguments)
        except Exception, SystemExit, CpuTimeout:
            result = UNKNOWN
        distances = [distance for distance in probe.branch_distances.values() if distance][:MAX_BRANCH_DISTANCES]
        return ExecutionTrace(
            result, max_steps - probe.remaining_steps, probe.hit_counts, distances, probe.max_magnitude
        )

    def is_mutant_killed(self, mutant: Mutant, arguments: Arguments, trace: ExecutionTrace) -> bool:
        """Return whether the result of `mutant` differs from that in `trace`, the original's trace."""
        result = self.trace_call(arguments, 4 * trace.step_count + 50, mutant).result
        return bool(result != trace.result and trace.result == trace.result)  # NaN equals nothing

    def build_mutants(self, max_count: int) -> list[Mutant]:
        """Return up to `max_count` mutants, evenly spaced in the source."""
        count = min(max_count, len(self.mutations))
        mutants = []
        for mutation in (self.mutations[index * len(self.mutations) // count] for index in range(count)):
            namespace = dict(self.namespace)
            self.probe.reset_state(1000)
            with mutation.apply_temporarily(), contextlib.suppress(Exception, CpuTimeout), self.enable_tracing():
                exec(compile(ast.Module(self.definitions, []), self.source_path, "exec"), namespace)
                mutants.append(Mutant(mutation.line_number, mutation.description, namespace[self.function_name]))
        return mutants


def instrument_solver(
    solve: Callable[..., Any] | None, instrumenter_class: type[Instrumenter] = CoverageInstrumenter
) -> InstrumentedSolver | None:
    """Return None unless `solve` is a top-level function of a file that can be executed again."""
    function: Any = getattr(solve, "__wrapped__", solve)
    namespace = getattr(function, "__globals__", {})
    name = next((name for name, value in namespace.items() if value is solve), None)
    if name is None or namespace.get("__name__") == "__main__":
        return None
    try:
        return InstrumentedSolver(name, function.__code__.co_filename, namespace, instrumenter_class())
    except Exception, SystemExit:
        return None  # the fuzzer also works without it


def _find_reachable_definitions(name: str, module: ast.Module) -> list[ast.stmt]:
    """Return the top-level definitions of `module` that are reachable from the function `name`."""
    definitions_by_name: dict[str, ast.stmt] = {}
    for statement in module.body:
        match statement:
            case ast.FunctionDef(name=defined_name) | ast.ClassDef(name=defined_name):
                definitions_by_name[defined_name] = statement
            case ast.Assign(targets=[ast.Name(id=defined_name)], value=ast.Lambda()):
                definitions_by_name[defined_name] = statement
    reachable = [definitions_by_name.pop(name)]
    for definition in reachable:
        referenced_names = [node.id for node in ast.walk(definition) if isinstance(node, ast.Name)]
        reachable += [
            definitions_by_name.pop(referenced_name)
            for referenced_name in dict.fromkeys(referenced_names)
            if referenced_name in definitions_by_name
        ]
    return sorted(reachable, key=lambda definition: definition.lineno)
