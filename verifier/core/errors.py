"""Errors in the command line or its input, as opposed to failures of an answer."""

from collections.abc import Iterable
lazy from difflib import get_close_matches


class UsageError(Exception):
    """An error that is printed as one line, with exit status 2."""


def build_unknown_name_error(kind: str, name: str, known_names: Iterable[str]) -> UsageError:
    """Return the error for an unknown `name`, suggesting the closest of `known_names`."""
    names = list(known_names)
    matches = get_close_matches(name.lower(), names, n=1)
    hint = f"did you mean {matches[0]!r}?" if matches else f"choose from {', '.join(names)}"
    return UsageError(f"unknown {kind} {name!r}; {hint}")
