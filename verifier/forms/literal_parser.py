"""Parse a value as languages print it: JSON, Python's `repr`, Ruby's `inspect` or Node's `console.log`."""

import contextlib
import json
import re
import warnings
from typing import Any
lazy import ast

from verifier.core.values import MAX_NESTING_DEPTH, NonIntegerNumeral

# Only the formats that languages print, since normalizing 021, +21 or 2e3 may be the puzzle's task.
NUMBER_PATTERN = re.compile(
    r"-?((0|[1-9]\d*)(e[-+]\d+)?|((0|[1-9]\d*)\.\d*|\.\d+)(e[-+]?\d+)?)", re.ASCII | re.IGNORECASE
)
INTEGER_PATTERN = re.compile(r"(0|-?[1-9]\d*+)(n|\.0*+)?", re.ASCII)  # `n` ends a BigInt
NON_FINITE_PATTERN = re.compile(r"[-+]?(nan|inf|infinity)", re.IGNORECASE)
TOKEN_PATTERN = re.compile(
    r"""\s*+( b?"(?:[^"\\]|\\.)*+" | b?'(?:[^'\\]|\\.)*+'
        | set\(\) | Map\(\d+\) | Set\(\d+\) | => | [-+.\w]++ | . )""",
    re.VERBOSE | re.DOTALL,
)
KEYWORDS = {"true": True, "True": True, "false": False, "False": False} | dict.fromkeys(["null", "None", "nil"])
CLOSING_BRACKETS = {"[": "]", "(": ")", "{": "}"}
END_TOKEN = ""


def parse_number(numeral: str) -> int | float:
    """Parse `numeral`. Raise ValueError unless it is in a format that languages print."""
    if integer := INTEGER_PATTERN.fullmatch(numeral):
        # Above 2**53 a float cannot represent every integer, so the printed digits are kept as an int.
        value = int(integer[1])
        return float(value) if "." in numeral and abs(value) <= 2**53 else value
    if NUMBER_PATTERN.fullmatch(numeral) or NON_FINITE_PATTERN.fullmatch(numeral):
        return NonIntegerNumeral(numeral)
    raise ValueError(f"expected a numeral, got {numeral!r}")


def parse_literal(text: str) -> Any:
    """Parse `text` as a literal. Return `text` unchanged if it is not one."""
    try:
        return json.loads(text, parse_int=parse_number, parse_float=parse_number, object_pairs_hook=_build_mapping)
    except ValueError, RecursionError:
        with contextlib.suppress(ValueError, TypeError, SyntaxError, IndexError):
            return _LiteralParser(text).parse_sequence(END_TOKEN, depth=0)
    return text


def _build_mapping(pairs: list[tuple[Any, Any]]) -> dict[Any, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        raise ValueError(f"expected {len(pairs)} distinct keys, got {len(mapping)}")
    return mapping


class _LiteralParser:
    """A recursive-descent parser. Its methods raise ValueError on invalid syntax."""

    def __init__(self, text: str) -> None:
        # A stack: the next token is last.
        self.tokens = [END_TOKEN, END_TOKEN, *TOKEN_PATTERN.findall(text.strip())[::-1]]

    def parse_sequence(self, closing_token: str, depth: int) -> Any:
        """Parse comma-separated items up to `closing`, which decides the type of the result."""
        items: list[Any] = []
        pairs: list[tuple[Any, Any]] = []
        has_comma = False
        while not self._accept_token(closing_token):
            item = self._parse_key_or_value(depth)
            if closing_token == "}" and (self._accept_token(":") or self._accept_token("=>")):
                pairs.append((tuple(item) if isinstance(item, list) else item, self._parse_value(depth)))
            else:
                items.append(item)
            if self._accept_token(","):
                has_comma = True
            elif self.tokens[-1] != closing_token:
                raise ValueError(f"expected ',' or {closing_token!r}, got {self.tokens[-1]!r}")
        if closing_token == "}":
            if items and pairs:
                raise ValueError(f"expected a key for the mapping item {items[0]!r}")
            return set(_build_mapping([(item, None) for item in items])) if items else _build_mapping(pairs)
        if closing_token == END_TOKEN and not items:
            raise ValueError("expected a literal, got empty text")
        return items if closing_token == "]" else items[0] if items and not has_comma else tuple(items)

    def _accept_token(self, token: str) -> bool:
        if self.tokens[-1] != token:
            return False
        self.tokens.pop()
        return True

    def _parse_key_or_value(self, depth: int) -> Any:
        """Parse a value, or an unquoted key as JavaScript and Ruby print it."""
        if (
            self.tokens[-1].isidentifier()
            and self.tokens[-2] == ":"
            and self.tokens[-1] not in ("True", "False", "None")
        ):
            return self.tokens.pop()
        return self._parse_value(depth)

    def _parse_value(self, depth: int) -> Any:
        token = self.tokens.pop()
        if token.startswith(("Map(", "Set(")):
            token = self.tokens.pop()
        if token in CLOSING_BRACKETS and depth <= MAX_NESTING_DEPTH:
            return self.parse_sequence(CLOSING_BRACKETS[token], depth + 1)
        if token == ":" and self.tokens[-1].isidentifier() and depth:
            return self.tokens.pop()
        if token.endswith(('"', "'")):
            with warnings.catch_warnings(action="ignore"):
                return ast.literal_eval(token)
        if token == "set()":
            return set()
        return KEYWORDS[token] if token in KEYWORDS else parse_number(token)
