"""Extract the number and string literals from an answer's source.

They only suggest inputs, so one lexical scan serves every language, and a false match costs one case.
"""

import re
from collections.abc import Iterator
from fractions import Fraction

MAX_CONSTANT_COUNT = 60
MAX_SCANNED_BYTES = 20_000
MAX_MAGNITUDE = 1e40
MAX_EXPONENT = 128
NUMBER_PATTERN = re.compile(r"0[xX][0-9a-fA-F]{1,32}|(?:\d{0,40}\.)?\d{1,40}(?:[eE]-?\d{1,2})?", re.ASCII)
POWER_PATTERN = re.compile(r"(\d{1,3})(\*\*|<<)(\d{1,3})", re.ASCII)
STRING_PATTERN = re.compile(r"""(["'`/])((?:(?!\1)[^\n]){0,60})\1""")


def find_constants(code: bytes) -> list[int | float | str]:
    """Return each constant in `code` once, the longest first, since other cases rarely contain those."""
    text = code[:MAX_SCANNED_BYTES].decode(errors="replace")
    numbers = [number for number in _find_numbers(text) if number < MAX_MAGNITUDE]
    constants = dict.fromkeys([*numbers, *(match[2] for match in STRING_PATTERN.finditer(text) if match[2])])
    return sorted(constants, key=lambda constant: -len(str(constant)))[:MAX_CONSTANT_COUNT]


def _find_numbers(text: str) -> Iterator[int | float]:
    for numeral in NUMBER_PATTERN.findall(text.replace("..", "  ")):  # in `1..9`, the dots are a range
        number = int(numeral, 16) if numeral[:2] in ("0x", "0X") else Fraction(numeral)
        yield int(number) if number.is_integer() else float(number)
    for base, operator, exponent in POWER_PATTERN.findall(text):
        if int(exponent) <= MAX_EXPONENT:
            yield int(base) ** int(exponent) if operator == "**" else int(base) << int(exponent)
