"""The fuzzing corpus: solved inputs, indexed by their results, their coverage and the mutants they kill."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from verifier.core.cases import UNKNOWN, Case
from verifier.fuzzing.choices import DrawnInput
from verifier.fuzzing.features import CorpusEntry, classify_value
from verifier.fuzzing.instrumented_solver import ExecutionTrace, InstrumentedSolver

MAX_DISTINCT_RESULTS = 24  # further results are grouped by `classify_value`
MAX_RESULTS_FOR_BOUNDARY_FEATURES = 12
MAX_ENTRIES_PER_FEATURE = 12
MAX_STEPS_PER_TRACE = 150
MAX_TOTAL_TRACE_STEPS = 40_000
MAX_TOTAL_MUTANT_STEPS = 20_000
CALL_OVERHEAD_STEPS = 12  # the fixed cost of a call, in trace steps
MAX_MUTANT_COUNT = 30
REQUIRED_KILL_COUNT = 2  # of each mutant


@dataclass(frozen=True)
class BoundaryFeature:
    """The feature of a case whose result differs from its parent's after one choice was mutated."""

    choice_index: int
    result: Hashable


class MutationParent(NamedTuple):
    entry: CorpusEntry
    choice_index: int | None  # the choice to mutate, if one is known to affect the result


class Corpus:
    def __init__(self, solver: InstrumentedSolver | None, rng: Random) -> None:
        self.instrumented_solver, self.rng = solver, rng
        self.result_counts: Counter[Hashable] = Counter()
        self.feature_counts: Counter[Hashable] = Counter()
        self.entries_by_feature: dict[Hashable, list[CorpusEntry]] = {}  # a reservoir sample per feature
        self.remaining_trace_steps = MAX_TOTAL_TRACE_STEPS
        self.remaining_mutant_steps = MAX_TOTAL_MUTANT_STEPS
        self.remaining_kills = dict.fromkeys(
            solver.build_mutants(MAX_MUTANT_COUNT) if solver else [], REQUIRED_KILL_COUNT
        )

    def is_skewed(self) -> bool:
        """Return whether nearly all inputs have the same result."""
        return any(count > 0.85 * self.result_counts.total() for count in self.result_counts.values())

    def is_rare_result(self, result: Any) -> bool:
        return self.result_counts[self._classify_result(result)] < 0.15 * self.result_counts.total()

    def count_steps(self, drawn: DrawnInput, max_steps: int) -> int:
        """Return the solver's step count on `drawn`, traced up to `max_steps`; `max_steps` if unknown."""
        if not self.instrumented_solver:
            return max_steps
        with self.instrumented_solver.enable_tracing():
            trace = self.instrumented_solver.trace_call(drawn.arguments, max_steps)
        return trace.step_count + CALL_OVERHEAD_STEPS

    def select_parents(self, count: int) -> list[MutationParent]:
        """Return `count` entries to mutate, sampled by feature so that rare features get equal weight."""
        if not self.entries_by_feature:
            return []
        features = self.rng.choices(list(self.result_counts), k=count // 3)
        boundary_features = [key for key in self.entries_by_feature if isinstance(key, BoundaryFeature)]
        if boundary_features:
            features += self.rng.choices(boundary_features, k=count // 4)
        features += self.rng.choices(list(self.entries_by_feature), k=count - len(features))
        return [
            MutationParent(
                self.rng.choice(self.entries_by_feature[feature]),
                feature.choice_index if isinstance(feature, BoundaryFeature) else None,
            )
            for feature in features
        ]

    def add_cases(self, solved_inputs: list[tuple[DrawnInput, Case]]) -> list[CorpusEntry]:
        """Compute the features of `solved_inputs`, add them to the corpus, and return their entries."""
        entries = [CorpusEntry(drawn, case, self._record_result(case), []) for drawn, case in solved_inputs]
        if self.instrumented_solver and self.remaining_trace_steps > 0:
            with self.instrumented_solver.enable_tracing():
                for entry in entries:
                    self._trace_entry(self.instrumented_solver, entry)
        for entry in entries:
            if len(self.result_counts) <= MAX_RESULTS_FOR_BOUNDARY_FEATURES:
                _add_boundary_feature(entry)
            self._store_entry(entry)
        return entries

    def _classify_result(self, result: Any) -> Hashable:
        if isinstance(result, int | str):
            exact_key = "result", result
            if exact_key in self.result_counts or len(self.result_counts) < MAX_DISTINCT_RESULTS:
                return exact_key
        return classify_value(result)

    def _record_result(self, case: Case) -> list[Hashable]:
        result_key = self._classify_result(case.expected)
        self.result_counts[result_key] += 1
        size_bucket = len(repr(case.arguments)).bit_length()
        features = [result_key, (classify_value(case.expected), size_bucket, case.expected in case.arguments)]
        if type(case.expected) is int:
            features.append(("magnitude", case.expected < 0, min(case.expected.bit_length(), 65)))
        return features

    def _trace_entry(self, solver: InstrumentedSolver, entry: CorpusEntry) -> None:
        if self.remaining_trace_steps <= 0:
            return
        trace = solver.trace_call(entry.case.arguments, MAX_STEPS_PER_TRACE)
        self.remaining_trace_steps -= trace.step_count + CALL_OVERHEAD_STEPS
        entry.features.extend([(event, count.bit_length()) for event, count in trace.hit_counts.items()])
        entry.branch_distances.extend(trace.branch_distances)
        if trace.result is not UNKNOWN and self.remaining_mutant_steps > 0:
            self._run_mutants(solver, entry, trace)

    def _run_mutants(self, solver: InstrumentedSolver, entry: CorpusEntry, trace: ExecutionTrace) -> None:
        for mutant, remaining_kill_count in self.remaining_kills.items():
            if remaining_kill_count:
                self.remaining_mutant_steps -= trace.step_count + CALL_OVERHEAD_STEPS
                if solver.is_mutant_killed(mutant, entry.case.arguments, trace):
                    self.remaining_kills[mutant] -= 1
                    entry.features.append(mutant)

    def _store_entry(self, entry: CorpusEntry) -> None:
        self.feature_counts.update(entry.features)
        for feature in entry.features:
            count = self.feature_counts[feature]
            if count <= MAX_ENTRIES_PER_FEATURE:
                self.entries_by_feature.setdefault(feature, []).append(entry)
            elif (index := int(self.rng.random() * count)) < MAX_ENTRIES_PER_FEATURE:
                self.entries_by_feature[feature][index] = entry


def _add_boundary_feature(entry: CorpusEntry) -> None:
    if entry.drawn_input.parent is None:
        return
    parent_choices, parent_result = entry.drawn_input.parent
    pairs = zip(parent_choices, entry.drawn_input.choices)
    changed_indices = [index for index, (before, after) in enumerate(pairs) if before != after]
    if len(changed_indices) == 1 and parent_result != entry.case.expected:
        entry.features.append(BoundaryFeature(changed_indices[0], entry.features[0]))
