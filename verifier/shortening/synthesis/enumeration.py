"""Synthesize short integer expressions by bottom-up enumeration in order of length.

Expressions that are equal on every row are observationally equivalent, so only the first is kept.
"""

import itertools
import operator
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from verifier.shortening.language_rules import BinaryOperator
from verifier.shortening.synthesis.arithmetic import ATOM, UNARY

ValueVector = tuple[int, ...]

PREFIX_OPERATORS: dict[str, Callable[[int], int]] = {"-": operator.neg, "~": lambda value: ~int(value)}
# Each computes the right operand from the result and the left operand.
INVERSE_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.sub,
    "-": lambda result, left: left - result,
    "^": operator.xor,
}
MAX_TERM_COUNT = 60_000


class ArithmeticTerm(NamedTuple):
    text: str
    precedence: int  # of the outermost operator
    values: ValueVector


def synthesize_formulas(
    inputs: Mapping[str, ValueVector],
    expected: ValueVector,
    operators: Sequence[BinaryOperator],
    constants: Sequence[int],
    max_length: int,
) -> Iterator[str]:
    """Yield expressions over `inputs`, of at most about `max_length` characters, that evaluate to `expected`.

    If `expected` consists of 0 and 1, also yield expressions that match it only in truthiness.
    """
    atoms = [ArithmeticTerm(name, ATOM, column) for name, column in inputs.items()]
    atoms += [
        ArithmeticTerm(str(number), ATOM, (number,) * len(expected)) for number in sorted({*range(10), *constants})
    ]
    truth_values = tuple(map(bool, expected))
    is_boolean = set(expected) == {0, 1}
    terms_by_values: dict[ValueVector, ArithmeticTerm] = {}
    for term in itertools.islice(_enumerate_terms(atoms, operators, max_length, terms_by_values), MAX_TERM_COUNT):
        if term.values == expected or (is_boolean and tuple(map(bool, term.values)) == truth_values):
            yield term.text
        elif is_boolean and tuple(value < 1 for value in term.values) == truth_values:
            yield f"({term.text})<1"
    combinations = sorted(_find_term_pairs(terms_by_values, expected, operators), key=len)
    yield from (text for text in combinations[:1] if len(text) <= max_length)


def _enumerate_terms(
    atoms: Sequence[ArithmeticTerm],
    operators: Sequence[BinaryOperator],
    max_length: int,
    terms_by_values: dict[ValueVector, ArithmeticTerm],
) -> Iterator[ArithmeticTerm]:
    """Yield terms in order of length, recording the first of each value vector in `terms_by_values`."""
    terms_by_length: dict[int, list[ArithmeticTerm]] = defaultdict(list)
    for length in range(1, max_length + 1):
        new_atoms = [atom for atom in atoms if len(atom.text) == length]
        for term in itertools.chain(new_atoms, _combine_terms(terms_by_length, length, operators)):
            representative = terms_by_values.setdefault(term.values, term)
            if representative is term:
                terms_by_length[length].append(term)
                if term.precedence < UNARY:
                    terms_by_length[length + 2].append(ArithmeticTerm(f"({term.text})", ATOM, term.values))
            yield term


def _combine_terms(
    terms_by_length: dict[int, list[ArithmeticTerm]], length: int, operators: Sequence[BinaryOperator]
) -> Iterator[ArithmeticTerm]:
    for symbol, prefix_function in PREFIX_OPERATORS.items():
        for term in terms_by_length[length - 1]:
            if term.precedence >= UNARY and not term.text.startswith(symbol):
                yield ArithmeticTerm(symbol + term.text, UNARY, tuple(map(prefix_function, term.values)))
    for symbol, precedence, function in operators:
        is_comparison = function in (operator.lt, operator.gt, operator.eq)
        for left_length in range(1, length - len(symbol)):
            left_terms = [
                term for term in terms_by_length[left_length] if term.precedence >= precedence + is_comparison
            ]
            right_terms = [
                term
                for term in terms_by_length[length - len(symbol) - left_length]
                if _is_valid_right_operand(term, symbol, precedence)
            ]
            for left, right in itertools.product(left_terms, right_terms):
                if left.text.isdigit() and right.text.isdigit():
                    continue
                try:
                    values = tuple(map(function, left.values, right.values))
                except ArithmeticError, ValueError:
                    continue
                yield ArithmeticTerm(left.text + symbol + right.text, precedence, values)


def _is_valid_right_operand(term: ArithmeticTerm, symbol: str, precedence: int) -> bool:
    return term.precedence > precedence and not term.text.startswith(symbol)


def _find_term_pairs(
    terms_by_values: Mapping[ValueVector, ArithmeticTerm], expected: ValueVector, operators: Sequence[BinaryOperator]
) -> Iterator[str]:
    """Yield pairs of terms that combine to `expected`. This meet-in-the-middle step doubles the length."""
    for symbol, precedence, _ in operators:
        if inverse := INVERSE_OPERATORS.get(symbol):
            for left in terms_by_values.values():
                right = terms_by_values.get(tuple(map(inverse, expected, left.values)))
                if right and left.precedence >= precedence and _is_valid_right_operand(right, symbol, precedence):
                    yield left.text + symbol + right.text
