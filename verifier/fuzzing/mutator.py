"""Mutate a choice sequence, by a local edit or by deriving one choice from its siblings."""

import math
import re
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from verifier.fuzzing.boundary_values import generate_patterned_integer
from verifier.fuzzing.choices import ChoiceSequence

ItemList = list[Any]

PLACEHOLDER_CHARACTER = "\ud800"  # outside almost every alphabet, so the chooser replaces it
PLACEHOLDER_CHOICE = None
NUMERAL_PATTERN = re.compile("[0-9]{1,9}")
GOLDEN_RATIO = 1_618_033_988_749_895, 10**15  # the worst case of Euclid's algorithm


class ChoiceMutator:
    def __init__(self, rng: Random, literals: Sequence[Any]) -> None:
        self.rng = rng
        self.string_literals = [literal for literal in literals if type(literal) is str and literal]
        self.number_literals = [literal for literal in literals if type(literal) is int]
        self.branch_distances: Sequence[int] = ()

    def mutate_choices(self, choices: ChoiceSequence, branch_distances: Sequence[int] = ()) -> ChoiceSequence:
        """Return a mutation of `choices`. `branch_distances` come from the solver's trace of that input."""
        self.branch_distances = branch_distances
        if self.rng.random() < 0.12:
            return tuple(_map_scalars(choices, self._build_scalar_transform()))
        choices = self._mutate_record(choices)
        return self._mutate_record(choices) if self.rng.random() < 0.25 else choices

    def mutate_at_index(
        self, choices: ChoiceSequence, index: int, branch_distances: Sequence[int] = ()
    ) -> ChoiceSequence:
        self.branch_distances = branch_distances
        return (*choices[:index], self._mutate_choice(choices[index]), *choices[index + 1 :])

    def extend_sequences(self, choices: ChoiceSequence, length: int) -> ChoiceSequence:
        """Extend all lists and strings in `choices` equally towards `length`, to preserve their relations."""
        sequences = [choice for choice in choices if type(choice) in (list, str)]
        repeat_count = math.ceil(length / max([1, *map(len, sequences)]))
        extend = self.rng.choice((_repeat_list, _repeat_items, _repeat_halves))
        return tuple(
            _restore_type(choice, extend(list(choice), repeat_count)) if type(choice) in (list, str) else choice
            for choice in choices
        )

    def _build_scalar_transform(self) -> Callable[[Any], Any]:
        factor = self.rng.choice((1, 1, -1, 2, 3, 10, self.rng.randint(2, 40), self.rng.randint(2, 3000)))
        shift = self.rng.choice((1, -1, 2, 9, -9, 99)) if factor == 1 else 0

        def transform_scalar(choice: Any) -> Any:
            if type(choice) is str:
                return "".join(_shift_item(character, shift) for character in choice) if shift else choice[::-1]
            return choice * factor + shift if type(choice) in (int, float) else choice

        return transform_scalar

    def _mutate_choice(self, choice: Any) -> Any:
        if type(choice) is tuple:
            return self._mutate_record(choice)
        if type(choice) in (list, str):
            return self._mutate_sequence(choice)
        if type(choice) is int:
            return self._mutate_integer(choice)
        if type(choice) is float:
            return self.rng.choice(
                (-choice, choice + 1, choice - 0.5, choice * 2, choice / 2, round(choice, 0), PLACEHOLDER_CHOICE)
            )
        return not choice

    def _mutate_record(self, choices: ChoiceSequence) -> ChoiceSequence:
        if not choices:
            return choices
        mutated = list(choices)
        index = self.rng.randrange(len(choices))
        siblings = mutated[:index] + mutated[index + 1 :]
        if siblings and self.rng.random() < 0.55:
            mutated[index] = self._derive_from_siblings(choices[index], siblings)
        else:
            mutated[index] = self._mutate_choice(choices[index])
        if siblings and self.rng.random() < 0.1:
            self.rng.shuffle(mutated)
        return tuple(mutated)

    def _mutate_integer(self, number: int) -> int | None:
        rng = self.rng
        if self.branch_distances and rng.random() < 0.4:
            return number + rng.choice(self.branch_distances) * rng.choice((1, -1))
        match rng.randrange(12):
            case 0 | 1:
                return number + rng.choice((1, -1, 1, -1, 2, -2))
            case 2:
                return number + rng.randint(-9, 9) * int(10 ** rng.randrange(len(str(number))))
            case 3:
                return number * rng.choice((-1, 2, 2, 3, 5, 10, number))
            case 4:
                return number // rng.choice((2, 3, 10))
            case 5:
                return int("".join(self._permute_items(list(str(abs(number))))))
            case 6:
                return generate_patterned_integer(number, rng)
            case 7:
                return int("".join(self._resize_items(list(str(abs(number))), str(rng.randrange(10)))) or "0")
            case 8 if self.number_literals:
                return rng.choice(self.number_literals) + rng.choice((0, 1, -1))
        return PLACEHOLDER_CHOICE

    def _derive_from_siblings(self, choice: Any, siblings: ItemList) -> Any:
        """Return a replacement for `choice` that is derived from `siblings`."""
        rng = self.rng
        sibling = rng.choice(siblings)
        if type(choice) is int and type(sibling) is int:
            numbers = [number for number in siblings if type(number) is int]
            return self._derive_from_integers(sibling, rng.choice(numbers[::-1]), sum(numbers))
        if type(choice) is type(sibling):
            selector = rng.random()
            if selector < 0.35 and type(sibling) in (list, str):
                return _restore_type(sibling, self._permute_items(list(sibling)))
            return sibling if selector < 0.5 else self._mutate_choice(sibling)
        if type(choice) is list:
            index = rng.randint(0, len(choice))
            return [*choice[:index], sibling, *choice[index:]]
        if type(sibling) not in (list, str) or not sibling:
            return self._mutate_choice(choice)
        if type(choice) is not int:
            return rng.choice(sibling) if rng.random() < 0.6 else self._mutate_choice(rng.choice(sibling))
        return self._derive_from_sequence(sibling) + rng.choice((0, 0, 0, 1, -1))

    def _derive_from_integers(self, first: int, second: int, total: int) -> int:
        rng = self.rng
        numerator, denominator = rng.sample(GOLDEN_RATIO, 2)
        derived = rng.choice(
            (first, first, -first, total, total, abs(2 * first - total), 2 * first - second, first * second)
            + (
                first * rng.randint(2, 12),
                first // rng.randint(2, 4),
                (first * numerator + denominator // 2) // denominator,
            )
            + (math.isqrt(first**2 + second**2), math.isqrt(abs(first)), first ** rng.randint(2, 5))
        )
        return int(derived + rng.choice((0, 0, 0, 0, 1, -1)))

    def _derive_from_sequence(self, sequence: Sequence[Any]) -> int:
        rng = self.rng
        numbers = [item for item in sequence if type(item) is int]
        if not numbers or rng.random() < 0.3:
            return rng.choice((len(sequence), len(sequence), len(sequence) // 2, 2 * len(sequence)))
        element = rng.choice(numbers)
        subset = rng.sample(numbers, rng.choice((min(2, len(numbers)), rng.randint(1, len(numbers)))))
        return rng.choice(
            (element, element, 2 * element, max(numbers), min(numbers), sum(numbers), sum(subset), sum(subset))
        )

    def _mutate_sequence(self, sequence: Any) -> Any:
        rng, items, is_text = self.rng, list(sequence), type(sequence) is str
        if is_text and rng.random() < 0.3 and (numerals := list(NUMERAL_PATTERN.finditer(sequence))):
            numeral = rng.choice(numerals)
            number = self._mutate_integer(int(numeral[0]))
            return f"{sequence[: numeral.start()]}{abs(number or 0)}{sequence[numeral.end() :]}"
        if is_text and self.string_literals and rng.random() < 0.08:
            return rng.choice(self.string_literals)
        if not is_text and rng.random() < 0.25 and _is_grid(items):
            return self._transform_grid(items)
        selector = rng.random()
        if not items or selector < 0.4:
            new_item: Any = PLACEHOLDER_CHARACTER if is_text else ()
            if is_text and self.string_literals and rng.random() < 0.3:
                new_item = rng.choice(self.string_literals)
            return _restore_type(sequence, self._resize_items(items, new_item))
        if selector < 0.65:
            return _restore_type(sequence, self._permute_items(items))
        index, other_index = rng.randrange(len(items)), rng.randrange(len(items))
        if selector < 0.7:  # preserves the sum
            items[index], items[other_index] = (_shift_item(items[index], 1), _shift_item(items[other_index], -1))
        elif selector < 0.8:
            items[index] = items[other_index]
        elif is_text:
            character = items[index]
            items[index] = rng.choice(
                (PLACEHOLDER_CHARACTER, character.swapcase(), _shift_item(character, 1), _shift_item(character, -1))
            )
        elif selector < 0.9 and len(items) > 1:
            siblings = rng.sample(items[:index] + items[index + 1 :], min(2, len(items) - 1))
            items[index] = self._derive_from_siblings(items[index], siblings)
        else:
            items[index] = self._mutate_choice(items[index])
        return _restore_type(sequence, items)

    def _transform_grid(self, rows: ItemList) -> ItemList:
        """Return `rows` reflected, transposed or rotated, or made symmetric under that transformation."""
        cells = [list(row) for row in rows]
        transposed = [list(column) for column in zip(*cells)]
        mirrored = [row[::-1] for row in cells]
        transformed = self.rng.choice((transposed, transposed, mirrored, cells[::-1], mirrored[::-1], transposed[::-1]))
        if len(transformed) == len(cells) and self.rng.random() < 0.7:
            transformed = [
                [max(pair, key=_get_sort_key) for pair in zip(*row_pair)] for row_pair in zip(cells, transformed)
            ]
        return [_restore_type(rows[0], row) for row in transformed]

    def _permute_items(self, items: ItemList) -> ItemList:
        """Return a permutation of `items`, which may be modified in place."""
        if not items:
            return items
        rng = self.rng
        index, other_index = rng.randrange(len(items)), rng.randrange(len(items))
        match rng.randrange(7):
            case 0:
                items.reverse()
            case 1:
                items = items[index:] + items[:index]
            case 2:
                items[index], items[other_index] = items[other_index], items[index]
            case 3:
                items[index - 1], items[index] = items[index], items[index - 1]
            case 4:
                rng.shuffle(items)
            case _:
                items.sort(key=_get_sort_key, reverse=rng.random() < 0.4)
        return items

    def _resize_items(self, items: ItemList, new_item: Any) -> ItemList:
        rng = self.rng
        start, end = sorted((rng.randint(0, len(items)), rng.randint(0, len(items))))
        match rng.randrange(12):
            case 0:
                return items[start:end]
            case 1:
                return items[:start] + items[end:]
            case 2:
                return rng.choice((items[1:], items[:-1], items[:start] + items[start + 1 :]))
            case 3:
                return items[:end] + items[start:]
            case 4:
                run = items[start : start + 1] * rng.choice((1, 1, 2, 3, 9, 10))
                return items[:start] + run + items[start:]
            case 5:
                return items[:end] + items[:end][::-1][rng.randrange(2) :]  # a palindrome
            case 6:
                return items[:start] + items + items[start:]
            case 7:
                return rng.choice((_repeat_list, _repeat_items, _repeat_halves))(items, rng.choice((2, 2, 3, 4)))
            case 8:
                return rng.choice(([new_item, *items], [*items, new_item], [new_item, *items, new_item]))
            case 9:
                return [item for item in items if rng.random() < 0.7]
        return [*items[:start], new_item, *items[start:]]


def _is_grid(rows: ItemList) -> bool:
    is_rectangular = all(type(row) is type(rows[0]) in (list, str) and len(row) == len(rows[0]) for row in rows)
    return is_rectangular and len(rows) > 1 and len(rows[0]) > 1


def _restore_type(sequence: Any, items: ItemList) -> Any:
    return "".join(items) if type(sequence) is str else items


def _repeat_list(items: ItemList, repeat_count: int) -> ItemList:
    return items * repeat_count


def _repeat_items(items: ItemList, repeat_count: int) -> ItemList:
    return [item for item in items for _ in range(repeat_count)]


def _repeat_halves(items: ItemList, repeat_count: int) -> ItemList:
    half = len(items) // 2
    return items[:half] * repeat_count + items[half:] * repeat_count


def _shift_item(item: Any, offset: int) -> Any:
    if type(item) is str and len(item) == 1:
        return chr((ord(item) + offset) % 0x110000)
    return item + offset if type(item) is int else item


def _get_sort_key(item: Any) -> tuple[Any, str]:
    """Return a sort key that is comparable across choice types."""
    return (item, "") if type(item) in (int, float) else (0, str(item))


def _map_scalars(choice: Any, transform: Callable[[Any], Any]) -> Any:
    if type(choice) in (list, tuple):
        return type(choice)(_map_scalars(child, transform) for child in choice)
    return transform(choice)
