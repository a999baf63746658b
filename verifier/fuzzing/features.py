"""Features classify cases. Cases with rare features are mutated more often and run earlier."""

import heapq
import math
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any

from verifier.core.cases import Case
from verifier.fuzzing.choices import DrawnInput


@dataclass(slots=True)
class CorpusEntry:
    drawn_input: DrawnInput
    case: Case
    features: list[Hashable]
    branch_distances: list[int]  # see ExecutionTrace


def classify_value(value: Any) -> Hashable:
    """Return a coarse class for `value`, one of a few dozen."""
    if isinstance(value, bool) or value is None:
        return str(value)
    if isinstance(value, int):
        return "integer", value if -2 < value < 3 else (value > 0, value.bit_length().bit_length())
    if isinstance(value, float):
        return "float", value > 0, value < 0, abs(value) < 1, value.is_integer()
    return "collection", len(value).bit_length()


def extract_input_features(drawn: DrawnInput) -> Iterator[Hashable]:
    yield from (("bound", bound) for bound in drawn.boundary_values[:4])
    for argument_index, argument in enumerate(drawn.arguments):
        yield argument_index, classify_value(argument)
        if isinstance(argument, int):
            yield argument_index, "digits", argument.bit_length() // 3, argument < 0
            yield from ((argument_index, *feature) for feature in _extract_number_features(abs(argument)))
        elif isinstance(argument, str | list | tuple) and len(argument) > 1:
            adjacent_pairs = list(zip(argument, argument[1:]))
            repeat_count = sum(left == right for left, right in adjacent_pairs)
            yield argument_index, "runs", repeat_count.bit_length(), argument == argument[::-1]
            yield argument_index, "distinct", len({*map(repr, argument)}) * 3 // len(argument)
            yield from ((argument_index, "holds", kind) for kind in dict.fromkeys(map(_classify_item, argument)))
        if argument in drawn.arguments[:argument_index]:
            yield argument_index, "equals another"


def _extract_number_features(number: int) -> Iterator[tuple[Hashable, ...]]:
    scale = number.bit_length() // 8
    for offset in -1, 0, 1:
        neighbour = number + offset
        if neighbour > 3 and neighbour.bit_count() == 1:
            yield "power of two", offset, scale
        if neighbour > 3 and neighbour % 100 == 0:
            yield "round", offset, scale, str(neighbour).rstrip("0") == "1"
        if neighbour > 3 and math.isqrt(neighbour) ** 2 == neighbour:
            yield "square", offset, scale


def _classify_item(item: Any) -> Hashable:
    if isinstance(item, str) and len(item) == 1:
        return item.islower(), item.isupper(), item.isdigit(), item.isspace(), item.isascii()
    return classify_value(item)


class CaseSelector:
    """Selects cases greedily, preferring features that have been selected least often."""

    def __init__(self) -> None:
        self.feature_counts: Counter[Hashable] = Counter()

    def select_cases(self, candidates: list[CorpusEntry], count: int) -> tuple[list[CorpusEntry], list[CorpusEntry]]:
        """Return up to `count` of `candidates` in selection order, and the remaining candidates."""
        if len(candidates) <= count:
            return candidates, []
        features = [[*entry.features, *extract_input_features(entry.drawn_input)] for entry in candidates]

        def compute_score(index: int) -> float:
            return sum([1 / (1 + self.feature_counts.get(feature, 0)) ** 2 for feature in features[index]])

        # Scores only decrease as cases are selected, so only the top entry needs to be rescored.
        queue = [(-compute_score(index), index) for index in range(len(candidates))]
        heapq.heapify(queue)
        selected: list[CorpusEntry] = []
        while len(selected) < count:
            _, index = heapq.heappop(queue)
            if (score := compute_score(index)) < -queue[0][0] * 0.7:
                heapq.heappush(queue, (-score, index))
            else:
                selected.append(candidates[index])
                self.feature_counts.update(features[index])
        return selected, [candidates[index] for index in sorted(index for _, index in queue)]
