"""Choice sequences: the choices that a strategy makes while it draws one input.

A choice sequence is a tuple. A choice is a number, a boolean, a string, or a list that holds a choice
sequence for each item (a sequence of one choice is written as that choice). So the choice sequence of
`([3, 1], "ab")` is usually that same value. A strategy accepts any sequence, because a missing or invalid
choice is replaced by a new one. So the fuzzer mutates choices, and its inputs stay inside the strategy.
"""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from verifier.core.cases import UNKNOWN, Arguments, Case

ChoiceSequence = tuple[Any, ...]

NORMAL_MAX_LENGTH = 20  # Hypothesis seldom draws longer ones
EXTRAPOLATION_FACTOR = 10  # an inferred strategy extends to this multiple of its largest example
MIN_SIZE_LIMIT = 8


class Alphabet(NamedTuple):
    common_characters: str  # simplest first; only a subset of a large alphabet
    is_complete: bool
    contains_all: Callable[[str], bool]
    code_points: Sequence[int]  # of the whole alphabet


@dataclass(slots=True)
class DrawnInput:
    arguments: Arguments
    choices: ChoiceSequence
    is_stress_input: bool  # above the normal sizes
    boundary_values: list[int]  # its integers that equal a bound of their range
    parent: tuple[ChoiceSequence, Any] | None = None  # the choices and result of the input it was mutated from


class SizeLimits(NamedTuple):
    """The normal sizes, which every answer must handle. An inferred domain takes them from its examples."""

    is_inferred: bool = False

    def get_max_length(self, min_length: int, max_length: int | None) -> int:
        if self.is_inferred and max_length is not None:
            return max(max_length // EXTRAPOLATION_FACTOR, min_length, MIN_SIZE_LIMIT)
        return max(NORMAL_MAX_LENGTH, 2 * min_length)

    def get_max_magnitude(self, low: int | None, high: int | None) -> int | None:
        if self.is_inferred and low is not None and high is not None:
            return max(max(-low, high) // EXTRAPOLATION_FACTOR, MIN_SIZE_LIMIT)
        return None


class Chooser(Protocol):
    """Makes the choices that a prefix does not fix. None means unbounded; `depth` counts enclosing lists."""

    allows_retries: bool  # whether to choose again when a filter rejects a value

    def choose_integer(self, low: int | None, high: int | None) -> int: ...

    def choose_index(self, count: int) -> int: ...

    def choose_float(self, low: float, high: float) -> float: ...

    def choose_boolean(self, probability: float) -> bool: ...

    def choose_length(self, min_length: int, max_length: int | None, depth: int) -> int: ...

    def choose_string(self, alphabet: Alphabet, min_length: int, max_length: int | None, depth: int) -> str: ...


class DrawRequest(NamedTuple):
    """A request for an input that follows `prefix` wherever the strategy allows."""

    chooser: Chooser
    prefix: ChoiceSequence = ()


# Inputs are drawn inside a Hypothesis test, so code that needs them is a coroutine: it yields a
# request, and receives the input, or None if the strategy rejected it. `StrategyRunner.run_task` executes it.
type DrawTask[Result] = Generator[DrawRequest, DrawnInput | None, Result]


def draw_inputs(requests: Iterable[DrawRequest]) -> DrawTask[list[DrawnInput]]:
    inputs = []
    for request in requests:
        if drawn := (yield request):
            inputs.append(drawn)
    return inputs


def pair_with_cases(inputs: Sequence[DrawnInput], results: Sequence[Any]) -> list[tuple[DrawnInput, Case]]:
    """Return each of `inputs` whose result is known, with its case."""
    pairs = zip(inputs, results)
    return [(drawn, Case(drawn.arguments, result)) for drawn, result in pairs if result is not UNKNOWN]


def infer_choices(value: Any) -> ChoiceSequence:
    """Return the choices of `value`, assuming a strategy made of tuples, lists and scalars."""
    if isinstance(value, tuple):
        return tuple(choice for item in value for choice in infer_choices(item))
    if isinstance(value, dict):
        return build_list_choices(map(infer_choices, value.items()))
    if isinstance(value, list | set | frozenset):
        return build_list_choices(map(infer_choices, value if isinstance(value, list) else sorted(value, key=repr)))
    return () if value is None else (value.decode("latin-1") if isinstance(value, bytes) else value,)


def build_list_choices(item_choices: Iterable[ChoiceSequence]) -> ChoiceSequence:
    return ([choices[0] if len(choices) == 1 else choices for choices in item_choices],)


def list_scalar_paths(choice: Any) -> Iterator[tuple[tuple[int, ...], Any]]:
    """Yield the index path and the value of each number, boolean and string in `choice`."""
    if type(choice) not in (list, tuple):
        yield (), choice
        return
    for index, part in enumerate(choice):
        yield from (((index, *path), scalar) for path, scalar in list_scalar_paths(part))


def replace_choice(choice: Any, path: Sequence[int], replacement: Any) -> Any:
    if not path:
        return replacement
    parts = list(choice)
    parts[path[0]] = replace_choice(parts[path[0]], path[1:], replacement)
    return type(choice)(parts)


def clamp_number(number: int, low: int | None, high: int | None) -> int:
    if low is not None and number < low:
        return low
    return high if high is not None and number > high else number
