"""Replace a conditional over literals by a lookup table."""

from collections.abc import Iterator, Mapping, Sequence

from verifier.shortening.language_rules import LanguageRules

MAX_TABLE_LENGTH = 40
MAX_DIVISOR = 60


def generate_table_lookups(name: str, results: Mapping[int, str], rules: LanguageRules) -> Iterator[str]:
    """Yield expressions that map each value of the variable `name` to its literal in `results`."""
    for index_expression, indices in _generate_index_expressions(name, list(results), rules):
        table: dict[int, str] = {}
        is_consistent = all(
            table.setdefault(index, result) == result for index, result in zip(indices, results.values())
        )
        if is_consistent and min(indices) >= 0 and max(indices) < MAX_TABLE_LENGTH:
            padding = min(table.values(), key=len)
            items = [table.get(index, padding) for index in range(max(indices) + 1)]
            yield f"[{', '.join(items)}][{index_expression}]"
            if all(len(item) == 3 and item[0] in "'\"" for item in items):
                yield f"'{''.join(item[1] for item in items)}'[{index_expression}]"


def _generate_index_expressions(
    name: str, values: Sequence[int], rules: LanguageRules
) -> Iterator[tuple[str, list[int]]]:
    """Yield each index expression over the variable `name`, with its results for `values`."""
    yield name, list(values)
    for divisor in range(2, MAX_DIVISOR + 1):
        yield f"{name} % {divisor}", [value % divisor for value in values]
        yield rules.quotient_template.format(name, divisor), [value // divisor for value in values]
