"""The solver that calls a puzzle's `solve` function in this interpreter."""

import inspect
import traceback
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from verifier.core import time_limits
from verifier.core.cases import UNKNOWN, Arguments
from verifier.core.clock import Clock, cpu_clock
from verifier.core.escaping import truncate_text
from verifier.core.redirection import redirect_stdout_to_stderr
from verifier.oracles.cpu_timer import CpuTimeout, CpuTimer
from verifier.oracles.oracle import OracleError, OracleErrorKind
from verifier.sandbox.forking import can_fork, collect_in_subprocess

IMMUTABLE_TYPES = {int, str, float, bool, bytes, type(None)}


class ReferenceSolver:
    min_timeout_seconds = time_limits.MIN_REFERENCE_TIMEOUT_SECONDS

    def __init__(
        self,
        solve: Callable[..., Any],
        normalize_result: Callable[[Any], Any] = lambda result: result,
        clock: Clock = cpu_clock,
    ) -> None:
        """`normalize_result` raises if a result of `solve` is invalid."""
        self.solve, self.normalize_result, self.clock = solve, normalize_result, clock
        self._code = getattr(inspect.unwrap(solve), "__code__", None)
        self.line_number: int | None = self._code.co_firstlineno if self._code else None
        self._elapsed_seconds = 0.0

    def get_elapsed_seconds(self) -> float:
        return self._elapsed_seconds

    def solve_batch(self, inputs: Sequence[Arguments], timeout_seconds: float, *, isolate: bool) -> list[Any]:
        start_seconds, pending = self.clock(), self._generate_outcomes(inputs, CpuTimer(timeout_seconds))
        with redirect_stdout_to_stderr():
            if isolate and can_fork():
                kill_seconds = timeout_seconds + time_limits.ORACLE_KILL_DELAY_SECONDS
                outcomes = collect_in_subprocess(pending, kill_seconds)
            else:
                outcomes = list(pending)
        self._elapsed_seconds += self.clock() - start_seconds
        if len(outcomes) < len(inputs) and not (outcomes and _is_timeout(outcomes[-1])):
            # The subprocess was killed. That is slow, so the remaining inputs are skipped.
            outcomes.append(self._build_timeout_error(inputs[len(outcomes)], timeout_seconds))
            outcomes += [UNKNOWN] * (len(inputs) - len(outcomes))
        return outcomes

    def _generate_outcomes(self, inputs: Sequence[Arguments], timer: CpuTimer) -> Iterator[Any]:
        with timer.enable_timeouts():
            for arguments in inputs:
                yield (outcome := self._solve_input(arguments, timer))
                if timer.timeout_count and _is_timeout(outcome):
                    return

    def _solve_input(self, arguments: Arguments, timer: CpuTimer) -> Any:
        try:
            result = timer.call_with_timeout(call_solver, self.solve, arguments)
        except CpuTimeout as error:
            return self._build_timeout_error(arguments, timer.timeout_seconds, error)
        except (Exception, SystemExit) as error:
            reason = f"{type(error).__name__}: {truncate_text(str(error))}"
            return OracleError(OracleErrorKind.RAISED, arguments, reason, self._find_line_number(error))
        try:
            # `solve` may return a list that it keeps, and modifies in a later call.
            return _copy_as_builtin(self.normalize_result(result))
        except Exception as error:
            return OracleError(OracleErrorKind.INVALID_RESULT, arguments, str(error), self.line_number)

    def _build_timeout_error(
        self, arguments: Arguments, timeout_seconds: float, error: BaseException | None = None
    ) -> OracleError:
        reason = f"`solve` did not finish in {timeout_seconds:g} s"
        return OracleError(OracleErrorKind.TIMEOUT, arguments, reason, self._find_line_number(error))

    def _find_line_number(self, error: BaseException | None) -> int | None:
        """Return the innermost line of `error`'s traceback in `solve`'s file, or else that of its `def`."""
        frames = traceback.walk_tb(error.__traceback__ if error else None)
        source_path = self._code and self._code.co_filename
        line_numbers = [number for frame, number in frames if frame.f_code.co_filename == source_path]
        return line_numbers[-1] if line_numbers else self.line_number


def call_solver(solve: Callable[..., Any], arguments: Arguments) -> Any:
    """Call `solve` on a copy of `arguments`. An iterator or a range is returned as a list."""
    result = solve(*map(_copy_as_builtin, arguments))
    return list(result) if isinstance(result, Iterator | range) else result


def _is_timeout(outcome: Any) -> bool:
    return isinstance(outcome, OracleError) and outcome.kind is OracleErrorKind.TIMEOUT


def _copy_as_builtin(value: Any) -> Any:
    """Return a deep copy in which subclasses, such as Counter, are built-in types, so that it pickles."""
    if type(value) in IMMUTABLE_TYPES:
        return value
    if isinstance(value, dict):
        return {key: _copy_as_builtin(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        items = [item if type(item) in IMMUTABLE_TYPES else _copy_as_builtin(item) for item in value]
        return items if isinstance(value, list) else tuple(items)
    return set(value) if isinstance(value, set) else value
