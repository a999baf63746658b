"""Select the entry point from the functions that a driver reported and the source analysis."""

import re
from collections.abc import Callable, Mapping, Sequence, Set
from typing import NamedTuple

from verifier.languages.schema import FunctionConfig
from verifier.languages.source_analysis import DEFAULT_FUNCTION_NAME, SourceAnalysis

ANONYMOUS_FUNCTION_NAME = "golfcheck_entry"
ANONYMOUS_FUNCTION_LABEL = "anonymous function"  # its name in a report
STDIN_NODE = "<stdin>"  # represents stdin in the reference graph
MAX_CANDIDATE_COUNT = 500  # the search for helpers is quadratic in this

# Whether a function that takes from `minimum` to `maximum` arguments fits some calling form of the puzzle.
type ArityPredicate = Callable[[int, int], bool]


def accept_any_arity(minimum: int, maximum: int) -> bool:
    """Return True. This is the `ArityPredicate` for code that runs without a puzzle."""
    return True


class FunctionInfo(NamedTuple):
    """A function that exists after the source loads, as a driver reports it."""

    name: str
    is_user_defined: bool  # False if imported, built in, or unknown to the driver
    is_nullary: bool  # it declares no parameter
    arity_range: Sequence[int] | None  # the minimum and maximum argument count, if known
    referenced_names: Sequence[str]  # for a function that static analysis misses, as from `eval`


class EntryPointError(Exception):
    """No entry point can be selected. The message is shown to the user."""


class NoFunctionError(EntryPointError):
    """The source defines no candidate function."""


class EntryPointSelector(NamedTuple):
    source_analysis: SourceAnalysis
    function_config: FunctionConfig
    takes_input: bool
    accepts_arity: ArityPredicate

    def select_entry_point(self, functions: list[FunctionInfo], requested_name: str | None) -> FunctionInfo:
        """Return the requested function, or else the anonymous one, or else the only non-helper.

        A helper is a function that a candidate references, directly or transitively. If several candidates
        are not helpers, `f` is the entry point.
        """
        by_name = {function.name: function for function in functions}
        defined = [
            function
            for function in functions
            if function.is_user_defined
            or function.name == DEFAULT_FUNCTION_NAME
            or function.name in self.source_analysis.references
        ]
        if requested_name and requested_name not in by_name:
            names = ", ".join(function.name for function in defined if function.name != ANONYMOUS_FUNCTION_NAME)
            raise EntryPointError(f"has no function {requested_name} (defined: {names or 'none'})")
        if entry := by_name.get(requested_name or ANONYMOUS_FUNCTION_NAME):
            return entry
        graph = self._build_reference_graph(functions)
        roots = _find_roots(self._find_candidates(defined, graph), graph)
        roots = (
            [root for root in roots if root.name == DEFAULT_FUNCTION_NAME]
            or [root for root in roots if root.is_user_defined]
            or roots
        )
        if len(roots) > 1:
            names = ", ".join(root.name for root in roots)
            raise EntryPointError(f"has an ambiguous entry point (candidates: {names}); use --function")
        return roots[0]

    def has_parameters(self, function: FunctionInfo) -> bool:
        body = self.source_analysis.bodies.get(function.name)
        return not function.is_nullary and (body is None or bool(re.search(self.function_config.uses_arguments, body)))

    def _find_candidates(self, functions: list[FunctionInfo], graph: Mapping[str, Set[str]]) -> list[FunctionInfo]:
        """Return the `functions` that accept the puzzle's arguments, or else ones whose call will fail."""
        names_with_parameters = {function.name for function in functions if self.has_parameters(function)}
        # An alias such as `r=input` has parameters, yet passes stdin on to its callers.
        excluded = names_with_parameters & {function.name for function in functions if function.is_user_defined}
        names_with_input = names_with_parameters | self._find_stdin_readers(graph, excluded)
        candidates = [function for function in functions if function.name in names_with_input or not self.takes_input]
        # The pattern `uses_arguments` can miss a use, so it never rules out every function.
        candidates = candidates or [function for function in functions if not function.is_nullary]
        candidates = candidates or [function for function in functions if function.name == DEFAULT_FUNCTION_NAME]
        if not candidates:
            raise NoFunctionError("defines no function and reads no input")
        if len(candidates) == 1:
            return candidates
        if len(candidates) > MAX_CANDIDATE_COUNT or not self.source_analysis.is_complete:
            raise EntryPointError("is too large or too complex to find its entry point; use --function")
        return [function for function in candidates if self._accepts_arguments(function)] or candidates

    def _find_stdin_readers(self, graph: Mapping[str, Set[str]], excluded: Set[str]) -> set[str]:
        """Return the definitions outside `excluded` that read stdin, directly or through one another."""
        referrers: dict[str, set[str]] = {}
        for name in graph.keys() - excluded:
            reads_stdin = re.search(self.function_config.reads_stdin, self.source_analysis.bodies.get(name, ""))
            for target in [STDIN_NODE] if reads_stdin else graph[name]:
                referrers.setdefault(target, set()).add(name)
        return _find_reachable(STDIN_NODE, referrers)

    def _accepts_arguments(self, function: FunctionInfo) -> bool:
        return function.is_nullary or not function.arity_range or self.accepts_arity(*function.arity_range)

    def _build_reference_graph(self, functions: list[FunctionInfo]) -> dict[str, set[str]]:
        graph = {name: set(references) for name, references in self.source_analysis.references.items()}
        for function in functions:
            graph.setdefault(function.name, set()).update(function.referenced_names)
        return graph


def _find_roots(candidates: list[FunctionInfo], graph: Mapping[str, Set[str]]) -> list[FunctionInfo]:
    """Return the `candidates` unreachable from any other in `graph`, ignoring mutual recursion."""
    names = {candidate.name for candidate in candidates}
    reachable = {name: _find_reachable(name, graph) & names for name in names}
    helpers = {target for name in names for target in reachable[name] if name not in reachable[target]}
    return [candidate for candidate in candidates if candidate.name not in helpers]


def _find_reachable(start: str, graph: Mapping[str, Set[str]]) -> set[str]:
    visited, stack = {start}, [start]
    while stack:
        unvisited = graph.get(stack.pop(), set()) - visited
        visited |= unvisited
        stack += unvisited
    return visited
