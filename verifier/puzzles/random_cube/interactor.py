"""The interactor of ant-random: read a cube from one call, and test words on it in the next."""

import time
from collections.abc import Generator, Sequence
from math import ceil, isqrt, log
from random import Random
from typing import Any

from verifier.core.cases import Batch, Case, Stage
from verifier.core.escaping import format_count
from verifier.core.time_limits import CLOCK_SEED_DELAY_SECONDS
from verifier.puzzles.boards.layouts import BoardRows
from verifier.puzzles.boards.rules import BoardRules, extract_letters
from verifier.puzzles.model import Interactor, WrongAnswerError
from verifier.puzzles.random_cube.invalid_edges import (
    MAX_PROBE_LENGTH,
    DirectedEdge,
    build_edge_probes,
    list_invalid_edges,
)
from verifier.puzzles.random_cube.randomness import find_randomness_violation
from verifier.puzzles.random_cube.transcript import fold_net
from verifier.puzzles.random_cube.words import (
    generate_board_independent_words,
    generate_short_words,
    generate_stress_words,
    generate_targeted_words,
    get_two_letter_words,
)

EXPECTED_OUTPUT_DESCRIPTION = "a cube net, then each word with a boolean"
RANDOMNESS_TEST_CUBE_COUNT = 30
FUZZED_WORDS_PER_CUBE = 80
SHORT_WORDS_PER_CUBE = 150
STRESS_WORDS_PER_CALL, PROBES_PER_CALL = 20, 500
MAX_PROBED_CUBE_COUNT = 6
FALSE_NEGATIVE_PROBABILITY = 1e-6
NONDETERMINISTIC_CUBE_NOTE = (
    "The cube did not repeat under the same random seed, so short and random words replaced the targeted "
    "ones; long words have little coverage."
)


def build_initial_cases(rules: BoardRules) -> list[Case]:
    words = generate_short_words(rules, 8, Random(0))
    return [
        Case((n, word), EXPECTED_OUTPUT_DESCRIPTION, seed=1) for n in _list_side_lengths(rules)[:2] for word in words
    ]


def compute_required_cube_count(n: int) -> int:
    """Return how many random cubes of side `n` expose an invalid edge with near certainty.

    The edge goes undetected on a cube where a valid edge spells the same pair of letters. If the two letters
    differ, that is an edge from either of its cells (8 with probability 1/26) or one of the 24n² others (each
    with probability 1/26²).
    """
    detection_probability = (25 / 26) ** 9 * (1 - 1 / 26**2) ** (24 * n * n)
    return ceil(log(FALSE_NEGATIVE_PROBABILITY) / log(1 - detection_probability))


class CubeInteractor:
    def __init__(self, rules: BoardRules, rng: Random) -> None:
        self.rules, self.rng, self.side_lengths = rules, rng, _list_side_lengths(rules)
        self.nondeterministic_side_lengths: set[int] = set()  # where a seed did not reproduce its cube

    def run_interaction(self, fuzzed_case_count: int) -> Interactor:
        yield Batch(Stage.SMALLEST, build_initial_cases(self.rules))
        # Test each size twice, then random larger sizes until the case budget is used.
        round_count = max(2 * len(self.side_lengths), ceil(fuzzed_case_count / FUZZED_WORDS_PER_CUBE))
        for round_index in range(round_count):
            if round_index < 2 * len(self.side_lengths):
                n = self.side_lengths[round_index // 2]
            else:
                n = self.rng.choice(self.side_lengths[-4:])
            start = fuzzed_case_count * round_index // round_count
            end = fuzzed_case_count * (round_index + 1) // round_count
            yield from self._test_cube(n, end - start)
        yield from self._test_randomness()
        for n in self.side_lengths:
            if n in self.nondeterministic_side_lengths:
                yield from self._test_edges_without_seed(n)
            else:
                yield from self._test_invalid_edges(n)
        yield from self._test_stress_words(self.side_lengths[-1])

    def _test_cube(self, n: int, fuzzed_case_count: int) -> Interactor:
        """Test targeted words on one cube, or board-independent words if its seed does not reproduce it."""
        seed = self._draw_seed()
        (net,) = yield from self._request_nets(n, [seed])
        # Try twice: a generator seeded from the clock repeats unless the second changes between calls.
        for _ in range(2):
            # A word built for one cube can have billions of paths on another, so check that it repeats.
            (latest_net,) = yield from self._request_nets(n, [seed])
            if latest_net == net:
                words = generate_targeted_words(self.rules, n, fold_net(net), fuzzed_case_count, self.rng)
                results = yield _build_batch(Stage.TARGETED, n, seed, words)
                latest_net = results[0].net
            if latest_net == net:
                return
            net = latest_net
        self.nondeterministic_side_lengths.add(n)
        words = generate_board_independent_words(self.rules, SHORT_WORDS_PER_CUBE, self.rng)
        yield _build_batch(Stage.FUZZED, n, seed, words)._replace(note=NONDETERMINISTIC_CUBE_NOTE)

    def _test_invalid_edges(self, n: int) -> Interactor:
        """Test every non-adjacent pair of cells. Pairs that one cube cannot test are retried on the next."""
        remaining_edges: list[DirectedEdge] | None = None
        for _ in range(MAX_PROBED_CUBE_COUNT if self.rules.min_word_length <= MAX_PROBE_LENGTH else 0):
            seed = self._draw_seed()
            (net,) = yield from self._request_nets(n, [seed])
            board = fold_net(net)
            edges = remaining_edges or list_invalid_edges(board)
            words, untested_edges = build_edge_probes(board, edges, self.rules.word_lengths)
            for offset in range(0, len(words), PROBES_PER_CALL):
                batch = _build_batch(Stage.ADJACENCY, n, seed, words[offset : offset + PROBES_PER_CALL])
                results = yield batch._replace(is_exempt_from_total_limit=True)
                if results[0].net != net:
                    break  # the answer seeds from the clock, and the second has changed
            else:
                if not (remaining_edges := untested_edges):
                    return

    def _test_edges_without_seed(self, n: int) -> Interactor:
        """Test all letter pairs on enough cubes to expose an invalid edge.

        The number of calls is the interactor's choice, so they are exempt from the total time limit.
        """
        seen_cubes: set[str] = set()
        words = get_two_letter_words(self.rules)
        for _ in range(compute_required_cube_count(n) if words else 0):
            batch = _build_batch(Stage.FUZZED, n, self._draw_seed(), words)
            results = yield batch._replace(is_exempt_from_total_limit=True)
            if extract_letters(results[0].net) in seen_cubes:
                return  # the answer seeds from the clock, so more calls would repeat this cube
            seen_cubes.add(extract_letters(results[0].net))

    def _test_stress_words(self, n: int) -> Interactor:
        seed = self._draw_seed()
        (net,) = yield from self._request_nets(n, [seed])
        words = generate_stress_words(self.rules, n, fold_net(net), self.rng)
        for offset in range(0, len(words), STRESS_WORDS_PER_CALL):
            yield _build_batch(Stage.STRESS, n, seed, words[offset : offset + STRESS_WORDS_PER_CALL])

    def _test_randomness(self) -> Interactor:
        """Raise WrongAnswerError if the letters fail a statistical test, or the cubes keep repeating."""
        for n in dict.fromkeys([self.side_lengths[0], self.side_lengths[-1]]):
            # At n = 1 a cube has only 6 letters, so the tests need more cubes.
            call_count = RANDOMNESS_TEST_CUBE_COUNT * max(1, 3 - n)
            nets = yield from self._request_nets(n, self.rng.sample(range(1, 2**31), call_count))
            cubes = list(dict.fromkeys(map(extract_letters, nets)))
            if reason := find_randomness_violation(cubes):
                raise WrongAnswerError(f"the cube's letters are not random at n = {n}: {reason}")
        if len(cubes) > call_count / 2:
            return
        # A generator seeded from the clock repeats itself too, but only within a second.
        for _ in range(2):
            time.sleep(CLOCK_SEED_DELAY_SECONDS)
            (later_net,) = yield from self._request_nets(n, [self._draw_seed()])
            if extract_letters(later_net) not in cubes:
                return
        raise WrongAnswerError(
            f"the cube's letters are not random: {format_count(len(cubes), 'different cube')} in {call_count} calls"
        )

    def _request_nets(self, n: int, seeds: list[int]) -> Generator[Batch, Sequence[Any], list[BoardRows]]:
        """Call the answer once for each of `seeds`, and return the nets that it prints."""
        cases = [
            Case((n, generate_short_words(self.rules, 1, self.rng)[0]), EXPECTED_OUTPUT_DESCRIPTION, seed)
            for seed in seeds
        ]
        results = yield Batch(Stage.FUZZED, cases)
        return [result.net for result in results]

    def _draw_seed(self) -> int:
        return self.rng.randrange(1, 2**31)


def _list_side_lengths(rules: BoardRules) -> list[int]:
    return [isqrt(layout.cell_count // 6) for layout in rules.layouts]


def _build_batch(stage: Stage, n: int, seed: int, words: list[str]) -> Batch:
    return Batch(stage, [Case((n, word), EXPECTED_OUTPUT_DESCRIPTION, seed) for word in words])
