"""Decode input text and normalize it to the letters A to Z."""

import re
from typing import BinaryIO
lazy from unicodedata import normalize

from verifier.core.errors import UsageError
from verifier.core.escaping import truncate_text
from verifier.solver.limits import MAX_WORD_LENGTH, check_limit

# NFKD normalization does not decompose these.
LIGATURES = {"Œ": "OE", "œ": "oe", "Æ": "AE", "æ": "ae", "ß": "ss", "ẞ": "SS"}


def read_limited_text(file: BinaryIO, name: str, max_bytes: int, encoding: str, decode_hint: str) -> str:
    """Decode `file` and strip any BOM. Raise UsageError if it exceeds `max_bytes` or fails to decode."""
    data = file.read(max_bytes + 1)
    if len(data) > max_bytes:
        raise UsageError(f"{name} is larger than the limit of {max_bytes // 2**20} MiB")
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise UsageError(f"unknown encoding {encoding!r}; try utf-8, utf-16 or cp1252") from None
    except UnicodeError:
        raise UsageError(f"{name} is not {encoding} text; {decode_hint}") from None


def strip_accents(text: str) -> str:
    """Remove diacritics from `text` and expand ligatures: été becomes ete, and cœur becomes coeur."""
    if text.isascii():
        return text
    text = re.sub("[\u0300-\u036f]", "", normalize("NFKD", text))
    for ligature, letters in LIGATURES.items():
        text = text.replace(ligature, letters)
    return text


def is_ascii_alphabetic(text: str) -> bool:
    # bytes.isalpha is much faster than str.isalpha.
    return text.isascii() and text.encode().isalpha()


def parse_word_arguments(arguments: list[str]) -> list[str]:
    """Split `arguments` at spaces and commas, and return the distinct uppercase words in order."""
    words = []
    for token in " ".join(arguments).replace(",", " ").split():
        word = strip_accents(token).upper()
        if not is_ascii_alphabetic(word):
            raise UsageError(f"the word {truncate_text(token, 40)!r} has a character outside A to Z")
        check_limit(MAX_WORD_LENGTH, len(word), "letters in a word")
        words.append(word)
    if arguments and not words:
        actual = truncate_text(" ".join(arguments), 40)
        raise UsageError(f"the WORD argument {actual!r} has no letters; expected a word in the letters A to Z")
    return list(dict.fromkeys(words))
