"""Extract a reference solver's numeric and string literals, which often mark boundaries in its behaviour."""

import inspect
from collections.abc import Callable, Iterator
from itertools import islice
from types import CodeType, FunctionType
from typing import Any

MAX_LITERAL_COUNT = 200
MAX_STRING_LENGTH = 100
MAX_COLLECTION_SIZE = 64


def extract_literals(solve: Callable[..., Any]) -> list[Any]:
    """Return the literals of `solve`, and of the same-module functions and small collections that it uses."""
    function = inspect.unwrap(solve)
    if not isinstance(function, FunctionType):
        return []
    literals = islice(_walk_literals(function, function.__globals__, set()), 10 * MAX_LITERAL_COUNT)
    return list({repr(literal): literal for literal in literals}.values())[:MAX_LITERAL_COUNT]


def _walk_literals(value: Any, namespace: dict[str, Any], visited_ids: set[int]) -> Iterator[Any]:
    if id(value) in visited_ids:
        return
    visited_ids.add(id(value))
    is_number = type(value) in (int, float) and abs(value) < 1e30
    if is_number or (type(value) is str and len(value) <= MAX_STRING_LENGTH):
        yield value
    else:
        for child in _list_children(value, namespace):
            yield from _walk_literals(child, namespace, visited_ids)


def _list_children(value: Any, namespace: dict[str, Any]) -> list[Any]:
    function = inspect.unwrap(value) if callable(value) else None
    if isinstance(function, FunctionType) and function.__globals__ is namespace:
        return [child for child in _list_children(function.__code__, namespace) if child is not function.__doc__]
    if isinstance(value, CodeType):
        return [*value.co_consts, *(namespace[name] for name in value.co_names if name in namespace)]
    if isinstance(value, dict) and len(value) <= MAX_COLLECTION_SIZE:
        return [*value, *value.values()]
    if isinstance(value, list | tuple) and len(value) <= MAX_COLLECTION_SIZE:
        return list(value)
    if isinstance(value, set | frozenset) and len(value) <= MAX_COLLECTION_SIZE:
        return sorted(value, key=repr)  # set iteration order varies between processes
    return []
