"""Synthesize a whole function as a composition of standard library calls.

Each call is approximated in Python. `LanguageRules.call_templates` has its syntax, and results are verified.
"""

import contextlib
import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum
from typing import Any, NamedTuple

MAX_CALL_COUNT = 4
MAX_TERM_COUNT = 12_000


class LibraryCall(Enum):
    """A call's argument types and model. Each needs its own lambda, since Enum aliases equal values."""

    def __init__(self, argument_types: tuple[Any, ...], implementation: Callable[..., Any]) -> None:
        self.argument_types, self.implementation = argument_types, implementation

    LENGTH = (list | str,), lambda items: len(items)
    FIRST = (list | str,), lambda items: items[0]
    LAST = (list | str,), lambda items: items[-1]
    SUM = (list,), lambda items: sum(items)
    MAX = (list,), lambda items: max(items)
    MIN = (list,), lambda items: min(items)
    LONGEST = (list,), lambda items: max(items, key=len)
    SHORTEST = (list,), lambda items: min(items, key=len)
    SORTED = (list,), lambda items: sorted(items)
    UNIQUE = (list,), lambda items: list(dict.fromkeys(items))
    REVERSED = (list,), lambda items: items[::-1]
    FLATTENED = (list,), lambda rows: [item for row in rows for item in row]
    JOINED = (list,), lambda words: "".join(words)
    SPACE_JOINED = (list,), lambda words: " ".join(words)
    CHARACTERS = (str,), lambda text: list(text)
    SORTED_CHARACTERS = (str,), lambda text: sorted(text)
    WORDS = (str,), lambda text: text.split()
    REVERSED_STRING = (str,), lambda text: text[::-1]
    UPPER = (str,), lambda text: text.upper()
    LOWER = (str,), lambda text: text.lower()
    SWAPPED_CASE = (str,), lambda text: text.swapcase()
    TITLE = (str,), lambda text: text.title()
    TO_INTEGER = (str,), lambda text: int(text)
    TO_STRING = (int,), lambda number: str(number)
    BINARY = (int,), lambda number: f"{number:b}"
    DIGITS = (int,), lambda number: list(map(int, str(number)))
    ABSOLUTE = (int,), lambda number: abs(number)
    EQUAL = (int | str, int | str), lambda left, right: left == right
    LISTS_EQUAL = (list, list), lambda left, right: left == right
    LESS = (int, int), lambda left, right: left < right
    PLUS = (int, int), lambda left, right: left + right
    MINUS = (int, int), lambda left, right: left - right
    COUNT = (list | str, int | str), lambda items, item: items.count(item)
    CONTAINS = (list | str, int | str), lambda items, item: item in items


COMMON_CALL_TEMPLATES = {  # valid in every language
    LibraryCall.LESS: "{} < {}",
    LibraryCall.PLUS: "{} + {}",
    LibraryCall.MINUS: "{} - {}",
    LibraryCall.EQUAL: "{} == {}",
}


class CompositionTerm(NamedTuple):
    text: str
    values: list[Any]


def synthesize_compositions(
    inputs: Mapping[str, list[Any]], expected: list[Any], templates: Mapping[LibraryCall, str]
) -> Iterator[str]:
    """Yield expressions over `inputs` that evaluate to `expected`, fewest calls first."""
    terms_by_call_count = [[CompositionTerm(name, values) for name, values in inputs.items()]]
    min_length_by_values: dict[str, int] = {}
    for call_count in range(1, MAX_CALL_COUNT + 1):
        terms_by_call_count.append([])
        terms = _combine_terms(terms_by_call_count, call_count, {**templates, **COMMON_CALL_TEMPLATES})
        for term in itertools.islice(terms, MAX_TERM_COUNT):
            if term.values == expected:
                yield term.text
            elif len(term.text) < min_length_by_values.get(key := repr(term.values), len(term.text) + 1):
                min_length_by_values[key] = len(term.text)
                terms_by_call_count[call_count].append(term)


def _combine_terms(
    terms_by_call_count: Sequence[list[CompositionTerm]], call_count: int, templates: Mapping[LibraryCall, str]
) -> Iterator[CompositionTerm]:
    """Yield every well-typed term that contains exactly `call_count` calls."""
    for call, template in templates.items():
        for argument_sizes in itertools.product(range(call_count), repeat=len(call.argument_types)):
            if sum(argument_sizes) == call_count - 1:
                choices = [
                    _filter_by_type(terms_by_call_count[size], value_type)
                    for size, value_type in zip(argument_sizes, call.argument_types)
                ]
                for terms in itertools.product(*choices):
                    with contextlib.suppress(TypeError, ValueError, IndexError):
                        values = list(map(call.implementation, *(term.values for term in terms)))
                        yield CompositionTerm(template.format(*(f"({term.text})" for term in terms)), values)


def _filter_by_type(terms: Sequence[CompositionTerm], value_type: type) -> list[CompositionTerm]:
    return [term for term in terms if all(isinstance(value, value_type) for value in term.values)]
