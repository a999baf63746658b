"""Serialize a Python value as a literal of another language."""

import math
import re
import sys
from typing import Any

from verifier.core.values import BigInteger
from verifier.languages.schema import LiteralSyntax

# Matches a character that needs escaping inside double quotes in at least one language.
UNSAFE_CHARACTER_PATTERN = re.compile(r"[^A-Za-z0-9 !%&'()*+,\-./:;<=>\[\]^_`{|}~]")
SURROGATES = range(0xD800, 0xE000)
SAFE_INTEGER_RANGE = range(-(2**53), 2**53 + 1)


class SerializationError(Exception):
    """A value cannot be represented in the answer's language."""


def serialize_value(value: Any, syntax: LiteralSyntax) -> str:
    """Return `value` as a literal in `syntax`. Tuples, sets and bytes become lists."""
    # Cached by id, because the calls of one request often share a large list, such as a board.
    list_literals: dict[int, str] = {}

    def escape_character(match: re.Match[str]) -> str:
        code_point = ord(match[0])
        if code_point in SURROGATES and not syntax.lone_surrogates:
            raise SerializationError(f"strings in this language cannot hold the lone surrogate U+{code_point:X}")
        return syntax.escape % code_point

    def serialize(value: Any) -> str:
        if isinstance(value, str):
            return f'"{UNSAFE_CHARACTER_PATTERN.sub(escape_character, value)}"'
        if type(value) is int and value in SAFE_INTEGER_RANGE:
            return str(value)
        if isinstance(value, list | tuple | set | frozenset | bytes):
            if id(value) not in list_literals:
                list_literals[id(value)] = syntax.list % ",".join(map(serialize, value))
            return list_literals[id(value)]
        if isinstance(value, dict):
            if syntax.text_keys and not all(isinstance(key, str) for key in value):
                key_type = next(type(key).__name__ for key in value if not isinstance(key, str))
                raise SerializationError(f"dict keys in this language must be strings, not {key_type}")
            pairs = (syntax.pair % (serialize(key), serialize(item)) for key, item in value.items())
            return syntax.mapping % ",".join(pairs)
        return _serialize_scalar(value, syntax)

    return serialize(value)


def _serialize_scalar(value: Any, syntax: LiteralSyntax) -> str:
    if value is None or isinstance(value, bool):
        return {None: syntax.none, True: syntax.true, False: syntax.false}[value]
    if isinstance(value, BigInteger):
        return syntax.big_integer % int(value)
    if isinstance(value, int):
        if not syntax.integers or int(syntax.integers[0]) <= value <= int(syntax.integers[1]):
            return str(value)
        if abs(value) > sys.float_info.max or float(value) != value:
            raise SerializationError(f"numbers in this language cannot hold {value}")
        return repr(float(value))
    if math.isinf(value):
        return syntax.infinity if value > 0 else "-" + syntax.infinity
    return syntax.nan if math.isnan(value) else repr(value)
