"""Compare a link's output with the answer's verified response.

Each language's footer displays values in its own notation. Both sides are therefore reduced to tokens: the
numbers, words and symbols that are left without the notation's brackets, quotes and separators.
"""

import math
import re
import sys
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from verifier.core.values import SET_TYPES, iterate_leaves
from verifier.execution.requests import AnswerKind, Response, ResultMode
from verifier.forms.form import Form, OutputChannel
from verifier.forms.text_decoding import decode_stdout

TYPE_NAME = re.compile(r"\b(?:Map|Set|\w+Array)\(\d+\)|\b[A-Za-z_]\w*+(?=\((?:[\[{]|\)))")  # Counter({, set()
TOKEN = re.compile(r"""(-?\d++(?:\.\d++)?(?:e[-+]?\d++)?)n?|[^\W\d]++|[^\s\[\]{}(),:=>'"`\\]""")
ESCAPE = re.compile(r"\\(?:[uU]\{?([0-9a-fA-F]{4,8})\}?|x([0-9a-fA-F]{2})|([ntrfvabe]))")
RATIONAL = re.compile(r"(?<![\d.])(\d++)/([1-9]\d*+)|Fraction\((-?\d++), ([1-9]\d*+)\)")
SYNONYMS = {"none": "", "nil": "", "null": "", "undefined": "", "infinity": "inf"}
DISPLAY_TOLERANCE = 1e-5  # C's footer prints a float with 6 digits


def matches_response(output: bytes, form: Form, response: Response, expected_results: Sequence[Any] = ()) -> bool:
    """Return whether `output` displays `response`. A function's file may also print as it loads.

    The order of tokens is ignored if `response` or `expected_results` contain a mapping or a set.
    """
    if form.kind is AnswerKind.PROGRAM:
        return output.rstrip(b"\n") == b"".join(_format_program_outputs(form, response)).rstrip(b"\n")
    if form.output_channel is OutputChannel.PRINTED:
        return output.endswith(b"".join(stdout + b"\n" for stdout in response.stdout_per_call))
    values = (
        [value[form.mutated_argument_index] for value in response.values]
        if form.output_channel is OutputChannel.IN_PLACE
        else response.values
    )
    expected = _tokenize(" ".join(map(str, iterate_leaves(values))))
    text = decode_stdout(output)
    is_unordered = _has_unordered_collection([values, *expected_results])
    text_variants = text, ESCAPE.sub(_decode_escape, text), RATIONAL.sub(_format_rational, text)
    for actual in map(_tokenize, text_variants):
        actual = actual[max(0, len(actual) - len(expected)) :]
        if is_unordered:  # hash order may differ between runs
            expected, actual = sorted(expected), sorted(actual)
        if form.decoder.result_mode is ResultMode.TRUTHINESS:
            actual = [{"1": "true", "0": "false"}.get(token, token) for token in actual]
        if len(actual) == len(expected) and all(map(_are_same_token, expected, actual)):
            return True
    return False


def _format_program_outputs(form: Form, response: Response) -> Iterator[bytes]:
    """Yield what the link's shell script prints for each case."""
    for status, stdout in zip(response.values, response.stdout_per_call):
        suffix = b"exit status %d" % status if form.output_channel is OutputChannel.EXIT_STATUS else b""
        yield (stdout + suffix).rstrip(b"\n") + b"\n"


def _tokenize(text: str) -> list[str]:
    tokens = (match[1] or match[0] for match in TOKEN.finditer(TYPE_NAME.sub("", text)))
    normalized = (
        token.lower() if token in ("True", "False") else SYNONYMS.get(token.lower(), token) for token in tokens
    )
    return list(filter(None, normalized))


def _decode_escape(match: re.Match[str]) -> str:
    return " " if match[3] else chr(min(int(match[1] or match[2], 16), sys.maxunicode))


def _format_rational(match: re.Match[str]) -> str:
    """Return the number as a driver reports it: an integer, or else a float."""
    numerator, denominator = filter(None, match.groups())
    return numerator if denominator == "1" else str(float(Decimal(numerator) / Decimal(denominator)))


def _are_same_token(expected: str, actual: str) -> bool:
    if expected == actual or not all(token.lstrip("-")[:1].isdecimal() for token in (expected, actual)):
        return expected == actual
    are_integers = all(token.lstrip("-").isdecimal() for token in (expected, actual))
    return not are_integers and math.isclose(float(expected), float(actual), rel_tol=DISPLAY_TOLERANCE)


def _has_unordered_collection(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return any(map(_has_unordered_collection, value))
    return isinstance(value, (dict, *SET_TYPES))
