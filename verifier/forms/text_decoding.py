"""Convert printed or untyped text to typed values."""

import re
from typing import Any

from verifier.core.values import COLLECTION_TYPES, NonIntegerNumeral, NumberText
from verifier.forms.literal_parser import parse_number
from verifier.languages import Language

NUMBER_PATTERN = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.ASCII)
WHITESPACE = " \t\r\n"
NULL_LITERALS = "", "none", "nil", "null", "undefined"
PRINTED_BOOLEANS = {"true": True, "1": True, "false": False, "": False}
UNTYPED_BOOLEANS = PRINTED_BOOLEANS | {"0": False}  # an untyped language receives False as 0
MAX_EXTRA_DIGITS = 4000  # beyond the expected value's; parsing an integer takes quadratic time


def decode_stdout(stdout: bytes) -> str:
    return stdout.decode(errors="backslashreplace")


def parse_printed_boolean(text: str) -> bool | None:
    """Return the truthiness of `text`, or None unless it is empty, a boolean, a null or a number."""
    token = text.strip(WHITESPACE).lower()
    if token in ("", "false", "none", "nil", "null"):
        return False
    if number := NUMBER_PATTERN.fullmatch(token):
        return bool(number[1].strip("0."))
    return True if token == "true" else None


def parse_literal_truthiness(text: str, language: Language) -> bool | None:
    """Return the truthiness of `text` in `language`, or None if it is not a literal of that language."""
    token = text.strip(WHITESPACE)
    if not token or re.fullmatch(language.printed.falsy, token):
        return False
    return True if re.fullmatch(language.printed.literal, token) else None


def coerce_to_expected_type(expected: Any, actual: Any, is_printed: bool = True) -> Any:
    """Convert the strings in `actual` to the types of the corresponding values in `expected`.

    `actual` was printed if `is_printed`, and otherwise returned by an untyped language. Surrounding
    whitespace is ignored only in printed text.
    """
    if isinstance(actual, str):
        return _coerce_scalar(expected, actual, is_printed)
    if isinstance(actual, list) and isinstance(expected, COLLECTION_TYPES) and expected:
        expected_items = list(expected)
        return [
            coerce_to_expected_type(expected_items[min(index, len(expected_items) - 1)], item, is_printed)
            for index, item in enumerate(actual)
        ]
    if isinstance(actual, dict) and isinstance(expected, dict):
        keys_by_text = {str(key): key for key in expected}
        return {
            keys_by_text.get(key, key): coerce_to_expected_type(
                expected.get(keys_by_text.get(key), ""), item, is_printed
            )
            for key, item in actual.items()
        }
    return actual


def _coerce_scalar(expected: Any, text: str, is_printed: bool) -> Any:
    token = text.strip(WHITESPACE) if is_printed else text
    if isinstance(expected, bool):
        return (PRINTED_BOOLEANS if is_printed else UNTYPED_BOOLEANS).get(token.lower(), text)
    if expected is None:
        return None if token.lower() in NULL_LITERALS else text
    if not isinstance(expected, int | float):
        return str(text)
    if isinstance(text, NumberText):
        return text.number
    max_length = MAX_EXTRA_DIGITS + (expected.bit_length() if isinstance(expected, int) else 0)
    try:
        number = parse_number(token) if len(token) < max_length else text
    except ValueError:
        return text
    # An untyped language always formats a returned number of 10**15 or more with an exponent.
    return float(number) if not is_printed and isinstance(number, NonIntegerNumeral) and number else number
