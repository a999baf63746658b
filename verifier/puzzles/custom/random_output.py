"""Check random output: an answer must produce every result that the reference can, and no other."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from verifier.core.cases import UNKNOWN, Arguments, Batch, BatchSolver, Case, CaseBudget, Stage, select_result_prototype
from verifier.core.escaping import format_count, truncate_text
from verifier.core.seeds import use_random_seed
from verifier.puzzles.comparison import Comparator, Mismatch
from verifier.puzzles.model import Interactor, WrongAnswerError

MAX_RESULT_COUNT = 120
MAX_INPUT_COUNT = 12
INITIAL_DRAW_COUNT = 1000  # calls of the reference for each input, before doubling
MAX_DRAW_COUNT = 400_000  # calls of the reference for all inputs
# A result with this expected count fails to occur with a probability of about 1 in 500 million.
MIN_EXPECTED_OCCURRENCES = 20
# An answer's probabilities may differ from the reference's: a result may be rarer by this factor.
MAX_RARITY_FACTOR = 10
MAX_FUNCTION_CALLS, MAX_PROGRAM_RUNS = 200_000, 2400  # for each input
MAX_RESTART_COUNT = 60


class AcceptedResults(list[Any]):
    def __repr__(self) -> str:
        return f"one of {super().__repr__()}"


class ResultDistribution(NamedTuple):
    """Every result of the reference for one input, with its estimated probability."""

    case: Case  # its expected result is one of `results`, as a prototype for decoding
    results: AcceptedResults
    probabilities: list[float]


class RandomOutputChecker:
    """Samples the reference's distribution on a few small inputs, and checks an answer against it."""

    def __init__(self, oracle: BatchSolver, inputs: Sequence[Arguments], comparator: Comparator) -> None:
        self.oracle, self.comparator, self.remaining_draw_count = oracle, comparator, MAX_DRAW_COUNT
        with use_random_seed(0):
            distinct_inputs = {repr(arguments): arguments for arguments in inputs}.values()
            distributions = list(filter(None, map(self._sample_distribution, distinct_inputs)))
        # Select inputs evenly over the range of result counts.
        distributions.sort(key=lambda distribution: len(distribution.results))
        last_index = len(distributions) - 1
        indices = {round(step * last_index / (MAX_INPUT_COUNT - 1)) for step in range(MAX_INPUT_COUNT)}
        selected = [distributions[index] for index in sorted(indices) if distributions]
        self.distributions = {repr(distribution.case.arguments): distribution for distribution in selected}
        self.cases = [distribution.case for distribution in self.distributions.values()]

    def describe_scope(self) -> str:
        max_result_count = max(len(distribution.results) for distribution in self.distributions.values())
        inputs = format_count(len(self.cases), "small input")
        return f"Only {inputs} with up to {max_result_count} results each could be tested."

    def compare_result(self, case: Case, actual: Any) -> Mismatch | None:
        results = self.distributions[repr(case.arguments)].results
        is_accepted = any(self._matches_result(case, result, actual) for result in results)
        return None if is_accepted else Mismatch(results, actual)

    def run_interaction(self, budget: CaseBudget) -> Interactor:
        for distribution in self.distributions.values():
            yield from self._check_result_coverage(distribution, budget)
        if not budget.is_process_per_case and len(distribution.results) > 1:
            yield from self._check_process_independence(distribution.case)

    def _check_result_coverage(self, distribution: ResultDistribution, budget: CaseBudget) -> Interactor:
        """Call the answer until every result has occurred and this input's share of `budget` is used."""
        case, call_count = distribution.case, 0
        max_call_count = min(
            MIN_EXPECTED_OCCURRENCES * MAX_RARITY_FACTOR / min(distribution.probabilities),
            MAX_PROGRAM_RUNS if budget.is_process_per_case else MAX_FUNCTION_CALLS,
        )
        # A result that is too rare to be expected within the call limit is not required.
        missing_results = [
            result
            for result, probability in zip(distribution.results, distribution.probabilities)
            if probability * max_call_count >= MIN_EXPECTED_OCCURRENCES
        ]
        while missing_results or call_count < budget.fuzzed_case_count // len(self.distributions):
            if missing_results and call_count >= max_call_count:
                missing = truncate_text(repr(missing_results[0]), 80)
                raise WrongAnswerError(f"never gave {missing} in {call_count:,} calls of {_format_call(case)}")
            batch_size = budget.batch_size if call_count else min(budget.batch_size, MIN_EXPECTED_OCCURRENCES)
            results = yield Batch(Stage.FUZZED, [case] * batch_size, is_exempt_from_total_limit=bool(call_count))
            call_count += len(results)
            for actual in {repr(result): result for result in results}.values():
                missing_results = [
                    result for result in missing_results if not self._matches_result(case, result, actual)
                ]

    def _check_process_independence(self, case: Case) -> Interactor:
        """Raise WrongAnswerError if every new process gives the same results, as a counter would."""
        batch = Batch(Stage.FUZZED, [case] * MIN_EXPECTED_OCCURRENCES, needs_fresh_process=True)
        first_results = yield batch
        for _ in range(MAX_RESTART_COUNT):
            later_results = yield batch._replace(is_exempt_from_total_limit=True)
            if repr(later_results) != repr(first_results):
                return
        raise WrongAnswerError(f"is not random: {_format_call(case)} gives the same results in every new process")

    def _matches_result(self, case: Case, result: Any, actual: Any) -> bool:
        return not self.comparator(case._replace(expected=result), actual)

    def _sample_distribution(self, arguments: Arguments) -> ResultDistribution | None:
        """Sample the oracle on `arguments`. Return None if the results are too many or rare to enumerate."""
        results: dict[str, Any] = {}
        counts: Counter[str] = Counter()
        while (draw_count := max(INITIAL_DRAW_COUNT, counts.total())) <= self.remaining_draw_count:
            self.remaining_draw_count -= draw_count
            for result in self.oracle([arguments] * draw_count):
                results[repr(result)] = result
                counts[repr(result)] += 1
            if len(results) > MAX_RESULT_COUNT:
                break
            if min(counts.values()) >= MIN_EXPECTED_OCCURRENCES and UNKNOWN not in results.values():
                keys = sorted(results)
                accepted = AcceptedResults(map(results.get, keys))
                case = Case(arguments, select_result_prototype(accepted))
                return ResultDistribution(case, accepted, [counts[key] / counts.total() for key in keys])
        return None


def _format_call(case: Case) -> str:
    return f"f({truncate_text(', '.join(map(repr, case.arguments)), 80)})"
