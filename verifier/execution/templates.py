"""Expand the command templates of a language definition."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from verifier.languages.schema import ConditionalArguments

PLACEHOLDER_PATTERN = re.compile(r"\{\w*\}")


def expand_template(template: Iterable[str], values: Mapping[str, str | Sequence[str]]) -> list[str]:
    """Substitute `values` for each {name} in `template`, leaving unknown names unchanged.

    An element that consists of one placeholder expands to several if its value is a list.
    """
    words: list[str] = []
    for word in template:
        value = values.get(word[1:-1]) if PLACEHOLDER_PATTERN.fullmatch(word) else None
        if value is None or isinstance(value, str):
            words.append(PLACEHOLDER_PATTERN.sub(lambda match: str(values.get(match[0][1:-1], match[0])), word))
        else:
            words += value
    return words


def filter_matching_extras(
    extras: Iterable[ConditionalArguments], code: bytes, flags: Sequence[str]
) -> Iterator[ConditionalArguments]:
    """Yield the `extras` whose patterns accept `code` followed by each of `flags` on its own line."""
    text = "\n".join([code.decode("latin-1"), *flags])
    return (extra for extra in extras if re.search(extra.when, text) and not re.search(extra.unless, text))


def collect_extra_arguments(
    extras: Iterable[ConditionalArguments], code: bytes, flags: Sequence[str], *, use_shortcuts: bool
) -> list[str]:
    enabled = (extra for extra in filter_matching_extras(extras, code, flags) if use_shortcuts or not extra.shortcut)
    return [word for extra in enabled for word in extra.words]
