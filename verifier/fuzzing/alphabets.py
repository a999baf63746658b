"""Alphabets, from the sets of code points that Hypothesis passes to a backend."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from verifier.fuzzing.choices import Alphabet

COMMON_CHARACTER_COUNT = 256


def _rank_code_point(code_point: int) -> tuple[int, int]:
    """Return a sort key for Hypothesis's shrink order: "0" to "Z", down from "/", then up from "["."""
    if code_point < ord("0"):
        return 1, -code_point
    return 0 if code_point <= ord("Z") else 2, code_point


@lru_cache(maxsize=256)
def build_alphabet(code_points: Sequence[int]) -> Alphabet:
    """Return the alphabet of `code_points`, which must be in ascending order."""
    characters = "".join(map(chr, sorted(islice(code_points, COMMON_CHARACTER_COUNT), key=_rank_code_point)))
    members = frozenset(characters)

    def contains_all(text: str) -> bool:
        return members.issuperset(text) or all(ord(character) in code_points for character in text)

    is_complete = len(characters) == len(code_points)
    return Alphabet(characters, is_complete, members.issuperset if is_complete else contains_all, code_points)


# A choice sequence stores bytes as Latin-1 strings.
BYTE_ALPHABET = build_alphabet(range(256))
