"""Iterated local search over rewrites.

A descent applies improving moves until it reaches a local minimum. A perturbation then applies one
non-improving move, which most large reductions require, and starts another descent. Perturbations prefer
short candidates, and a move that was attempted on one candidate gets a lower priority on all of them.
"""

import heapq
import itertools
import random
import re
from collections import Counter
from collections.abc import Generator, Iterator
from typing import NamedTuple

from verifier.shortening.candidates import PARSE_ERRORS, Candidate, CandidateTester
from verifier.shortening.language_rules import RewritePhase, RewriteStep
from verifier.shortening.passes import textual
from verifier.shortening.passes.generic import generate_rewrite_steps
from verifier.shortening.syntax.tree import Edit, ParsedProgram
from verifier.shortening.synthesis.expressions import ExpressionSynthesizer

MAX_SEARCHED_CODE_BYTES = 10_000  # enumerating the rewrites of longer code is too slow
EDIT_KEY_CONTEXT_LENGTH = 3  # characters on each side of an edit that are part of its key

# The cost of a perturbation, in bytes, is the size of its candidate plus these terms.
COST_PER_ATTEMPT = 4.0
SPECULATIVE_STEP_COST = 1.5
COST_PER_ADDED_BYTE = 0.25
MAX_EXTRA_COST = 16.0  # relative to the size of the best candidate

ALLOWED_FAILURES_PER_SUCCESS = 3
ALLOWED_FAILURE_FRACTION = 0.15
RESTART_INTERVAL_STEPS = 8
SYNTHESIS_INTERVAL_STEPS = 40
SYNTHESIS_CANDIDATE_COUNT = 40
MAX_STALLED_STEPS = 4000  # consecutive perturbations without improvement

REQUIRED_SPACE_PATTERN = re.compile(r"\w \w")


class SearchMove(NamedTuple):
    step: RewriteStep
    size_delta: int  # estimated bytes
    key: int  # equal for the same edit in the same context, across candidates


class LocalSearch:
    def __init__(self, initial_candidate: Candidate, tester: CandidateTester, *, is_conservative: bool = False) -> None:
        """If `is_conservative`, skip unsound rewrites and synthesis, which require good case coverage."""
        self.initial_candidate = initial_candidate
        self.tester, self.is_conservative = tester, is_conservative
        rules = initial_candidate.language_rules
        self.synthesizer = ExpressionSynthesizer(rules, tester) if rules and not is_conservative else None
        self.best_candidate = initial_candidate  # the shortest that passed a quick check
        self.candidates = [initial_candidate]
        self.unchecked_candidates: set[Candidate] = set()
        self.finalized_candidates: set[Candidate] = set()
        self.seen_code = {initial_candidate.code}
        self.pending_moves: dict[Candidate, list[SearchMove]] = {}
        self.attempt_counts: Counter[int] = Counter()
        self.success_counts: Counter[str] = Counter()  # by rewrite name
        self.failure_counts: Counter[str] = Counter()
        self.failed_move_keys: set[int] = set()
        self.queue: list[tuple[float, int, Candidate]] = []  # a min-heap on perturbation cost
        self.insertion_counter = itertools.count()
        self.random = random.Random(0)
        self.tested_count = 0

    def run_steps(self) -> Iterator[None]:
        """Run the search, yielding after each tested candidate so that the caller can verify or stop."""
        yield from self._run_descent(self.best_candidate)
        yield from self._run_synthesis()
        stalled_step_count = 0
        for step_number in itertools.count(1):
            previous_best = self.best_candidate
            if step_number % SYNTHESIS_INTERVAL_STEPS == 0:
                yield from self._run_synthesis()
            is_restart = step_number % RESTART_INTERVAL_STEPS == 0
            candidate = self._choose_restart_candidate() if is_restart else None
            candidate = candidate or self._find_cheapest_candidate() or self._choose_restart_candidate()
            if not candidate or stalled_step_count > MAX_STALLED_STEPS:
                return
            move = min(self.pending_moves[candidate], key=self._get_move_cost)
            if self._recheck_candidate(candidate) and (
                perturbed := self._test_move(candidate, move, self._apply_step(candidate, move.step))
            ):
                yield from self._run_descent(perturbed)
            yield
            stalled_step_count = stalled_step_count + 1 if self.best_candidate is previous_best else 0

    def reject_candidate(self, candidate: Candidate) -> None:
        """Remove `candidate` and its descendants, and mark all other candidates for a recheck."""
        self._remove_with_descendants(candidate)
        self.unchecked_candidates = set(self.candidates[1:])
        while not self._recheck_candidate(min(self.candidates)):
            continue
        self.best_candidate = min(self.candidates)
        for other in self.candidates:
            self._enqueue_candidate(other)

    def _remove_with_descendants(self, candidate: Candidate) -> None:
        candidate.is_rejected = True
        for other in self.candidates:  # parents precede their children
            other.is_rejected |= bool(other.parent and other.parent.is_rejected)
        self.candidates = [other for other in self.candidates if not other.is_rejected]

    def _recheck_candidate(self, candidate: Candidate) -> bool:
        """Return whether `candidate` is still valid, retesting it if a rejection may have added cases."""
        if candidate in self.unchecked_candidates:
            self.unchecked_candidates.remove(candidate)
            if not self.tester.passes_quick_check(candidate.code):
                self._remove_with_descendants(candidate)
        return not candidate.is_rejected

    def _run_descent(self, candidate: Candidate) -> Iterator[None]:
        """Apply improving moves to `candidate` until it is a local minimum."""
        while child := (yield from self._find_improvement(candidate)):
            candidate = child
        # Also apply the textual cleanup rewrites, to a copy of the shortest parsed candidate.
        shortest = min((other for other in self.candidates if other.normalized_code), default=None)
        if shortest and shortest not in self.finalized_candidates:
            self.finalized_candidates.add(shortest)
            unparsed = Candidate(shortest.code, shortest.size, shortest, "", shortest.language_rules)
            yield from self._run_descent(self._add_candidate(unparsed))

    def _find_improvement(self, candidate: Candidate) -> Generator[None, None, Candidate | None]:
        """Return the first improving child of `candidate` that passes a quick check, or None."""
        moves = self.pending_moves[candidate] = self._list_moves(candidate)
        self._enqueue_candidate(candidate)
        promising_moves = [move for move in moves if self._is_promising(candidate, move)]
        for move in sorted(promising_moves, key=_get_move_priority):
            if candidate.is_rejected:
                break
            if self._is_promising(candidate, move):
                child = self._apply_step(candidate, move.step)
                if child and not _is_improvement(candidate, move, child):
                    self.failed_move_keys.add(move.key)
                    continue
                child = self._test_move(candidate, move, child)
                yield
                if child:
                    return child
        return None

    def _is_promising(self, candidate: Candidate, move: SearchMove) -> bool:
        if move.key in self.failed_move_keys:
            return False
        if move.step.phase is RewritePhase.SPECULATIVE:
            # Tests are expensive, so a rewrite that fails repeatedly is used only for perturbations.
            max_failures = (
                ALLOWED_FAILURES_PER_SUCCESS * (1 + self.success_counts[move.step.name])
                + self.tested_count * ALLOWED_FAILURE_FRACTION
            )
            return move.size_delta < 0 and self.failure_counts[move.step.name] < max_failures
        return move.size_delta <= 0 or _is_normalizing(candidate, move)

    def _test_move(self, candidate: Candidate, move: SearchMove, child: Candidate | None) -> Candidate | None:
        """Record the attempt at `move`. Return its result, `child`, if that is new and passes."""
        if move in self.pending_moves[candidate]:
            self.pending_moves[candidate].remove(move)
        self.attempt_counts[move.key] += 1
        if child and child.code in self.seen_code:
            return None
        if child:
            self.seen_code.add(child.code)
            self.tested_count += 1
            if self.tester.passes_quick_check(child.code):
                self.success_counts[move.step.name] += 1
                return self._add_candidate(child)
            self.failure_counts[move.step.name] += 1
        self.failed_move_keys.add(move.key)
        self.attempt_counts[move.key] += 1  # a failure counts twice
        return None

    def _add_candidate(self, candidate: Candidate) -> Candidate:
        self.candidates.append(candidate)
        if candidate < self.best_candidate:
            self.best_candidate = candidate
        return candidate

    def _apply_step(self, candidate: Candidate, step: RewriteStep) -> Candidate | None:
        """Return the child that `step` derives from `candidate`, or None if it does not parse."""
        rules = candidate.language_rules
        if rules is None or candidate.normalized_code is None:
            code = step.edit.apply_edit(candidate.code)
            return Candidate(code, self.tester.count_bytes(code), candidate, step.name, rules)
        normalized_code = step.edit.apply_edit(candidate.normalized_code)
        try:
            code = rules.minify_layout(normalized_code)
        except PARSE_ERRORS:
            return None
        size = self.tester.count_bytes(code)
        is_normalizable = candidate.is_normalizable and step.phase < RewritePhase.LAST
        return Candidate(code, size, candidate, step.name, rules, normalized_code, is_normalizable)

    def _list_moves(self, candidate: Candidate) -> list[SearchMove]:
        if len(candidate.code) > MAX_SEARCHED_CODE_BYTES:
            return []
        rules, text = candidate.language_rules, candidate.code
        if rules is None:
            steps = list(textual.generate_textual_steps(text))
        elif candidate.normalized_code is None:
            steps = list(textual.generate_cleanup_steps(ParsedProgram(text, rules.grammar)))
        else:
            text = candidate.normalized_code = rules.normalize_layout(candidate.normalized_code)
            program = ParsedProgram(text, rules.grammar)
            steps = list(generate_rewrite_steps(program, rules))
            if self.synthesizer:
                steps += self.synthesizer.generate_steps(program)
        estimate_size = len if candidate.normalized_code is None else _estimate_minified_size
        moves: dict[Edit, SearchMove] = {}
        for step in (step for step in steps if not (self.is_conservative and step.is_unsound)):
            start, end, replacement = step.edit
            context = text[max(0, start - EDIT_KEY_CONTEXT_LENGTH) : end + EDIT_KEY_CONTEXT_LENGTH]
            size_delta = estimate_size(replacement) - estimate_size(text[start:end])
            moves.setdefault(step.edit, SearchMove(step, size_delta, hash((context, replacement))))
        return list(moves.values())

    def _get_move_cost(self, move: SearchMove) -> float:
        return (
            COST_PER_ATTEMPT * self.attempt_counts[move.key]
            + SPECULATIVE_STEP_COST * (move.step.phase is RewritePhase.SPECULATIVE)
            + COST_PER_ADDED_BYTE * max(0, move.size_delta)
        )

    def _enqueue_candidate(self, candidate: Candidate) -> None:
        heapq.heappush(self.queue, (candidate.size, next(self.insertion_counter), candidate))

    def _find_cheapest_candidate(self) -> Candidate | None:
        """Return the candidate with the cheapest move. Costs only rise, so the heap is updated lazily."""
        while self.queue and self.queue[0][0] <= self.best_candidate.size + MAX_EXTRA_COST:
            queued_cost, insertion_index, candidate = self.queue[0]
            if candidate.is_rejected or not self.pending_moves.get(candidate):
                heapq.heappop(self.queue)
                continue
            cost = candidate.size + min(map(self._get_move_cost, self.pending_moves[candidate]))
            if cost <= queued_cost:
                return candidate
            heapq.heapreplace(self.queue, (cost, insertion_index, candidate))
        return None

    def _choose_restart_candidate(self) -> Candidate | None:
        """Return a random ancestor with an untried move, which an early rewrite may have precluded."""
        lineage = [
            candidate
            for candidate in self.best_candidate.get_lineage()
            if any(
                move.step.phase < RewritePhase.SPECULATIVE and not self.attempt_counts[move.key]
                for move in self.pending_moves.get(candidate, ())
            )
        ]
        return self.random.choice(lineage) if lineage else None

    def _run_synthesis(self) -> Iterator[None]:
        """Synthesize one more expression, for one of the shortest candidates or their ancestors."""
        if not self.synthesizer:
            return
        parsed = [candidate for candidate in self.candidates if candidate.normalized_code]
        shortest = heapq.nsmallest(SYNTHESIS_CANDIDATE_COUNT, parsed)
        if self.synthesizer.function_replacements is None:
            self.synthesizer.synthesize_functions()
            yield from self._run_descent(shortest[0])
        # A lookup table is easiest to detect in nested conditionals before LAST rewrites transform them.
        lineage = shortest[0].get_lineage()
        normalizable = [other for other in lineage if other.normalized_code and other.is_normalizable]
        for candidate in [*normalizable[-1:], *shortest]:
            if candidate.normalized_code and self.synthesizer.synthesize_next_expression(
                ParsedProgram(candidate.normalized_code, self.synthesizer.language_rules.grammar)
            ):
                yield from self._run_descent(candidate)
                return


def _get_move_priority(move: SearchMove) -> tuple[RewritePhase, int]:
    is_shortening_normalization = move.step.phase is RewritePhase.NORMALIZATION and move.size_delta < 0
    return RewritePhase.FIRST if is_shortening_normalization else move.step.phase, move.size_delta


def _is_improvement(candidate: Candidate, move: SearchMove, child: Candidate) -> bool:
    """Return whether a descent accepts `child`. A FIRST rewrite may tie, since it canonicalizes the code."""
    allows_equal_size = move.step.phase is RewritePhase.FIRST and move.size_delta < 0
    is_allowed_tie = allows_equal_size and child.size == candidate.size
    return child < candidate or is_allowed_tie or _is_normalizing(candidate, move)


def _is_normalizing(candidate: Candidate, move: SearchMove) -> bool:
    return candidate.is_normalizable and move.step.phase is RewritePhase.NORMALIZATION


def _estimate_minified_size(text: str) -> int:
    """Estimate the minified size of `text`, ignoring brackets, since most of them are redundant."""
    ignored_count = sum(map(text.count, " \n;{}()"))
    return len(text) - ignored_count + len(REQUIRED_SPACE_PATTERN.findall(text))
