"""Parse an answer's output: a cube net, then a boolean for each word."""

import re
from collections.abc import Sequence
from functools import lru_cache

from reference import Board, BoardError, cube
from verifier.puzzles.boards.layouts import BoardRows

BOOLEAN_PATTERN = r"((?i:true|false)|[01])"
SEPARATOR_PATTERN = r"[^A-Za-z0-9]*+"
LEADING_BOOLEAN_REGEX = re.compile(SEPARATOR_PATTERN + BOOLEAN_PATTERN + SEPARATOR_PATTERN)
TRAILING_BOOLEAN_REGEX = re.compile(SEPARATOR_PATTERN + BOOLEAN_PATTERN)
SEPARATOR_REGEX = re.compile(SEPARATOR_PATTERN)


class TranscriptError(Exception):
    """The output does not have the required format."""


def parse_printed_net(text: str, n: int) -> tuple[BoardRows, str]:
    """Return the net of side `n` at the start of `text`, padded with dots, and the remaining text."""
    lines = text.splitlines(keepends=True)
    letter_count = 0
    for line_count, line in enumerate(lines, start=1):
        letter_count += len(re.findall("[A-Z]", line))
        if letter_count == 6 * n * n:
            return _normalize_net(lines[:line_count]), "".join(lines[line_count:])
        if letter_count > 6 * n * n:
            break
    raise TranscriptError(f"the output does not start with a net of {6 * n * n} letters A-Z")


def _normalize_net(lines: list[str]) -> BoardRows:
    if lowercase_match := re.search("[a-z]", "".join(lines)):
        raise TranscriptError(f"the net contains {lowercase_match[0]!r}, a letter outside A-Z")
    rows = [re.sub("[^A-Z]", ".", line.expandtabs()).rstrip(".") for line in lines]
    width = max(map(len, rows))
    rows = [row.ljust(width, ".") for row in rows if row]
    # Gaps between faces or cells are rows and columns without a letter. The left margin stays,
    # so that positions are the ones that the answer printed.
    letter_columns = [x for x in range(width) if any(row[x] != "." for row in rows)]
    return ["." * letter_columns[0] + "".join(row[x] for x in letter_columns) for row in rows]


@lru_cache(maxsize=64)
def _fold_cached_net(net: tuple[str, ...]) -> Board:
    return cube(net)


def fold_net(net: BoardRows) -> Board:
    try:
        return _fold_cached_net(tuple(net))
    except BoardError as error:
        raise TranscriptError(str(error)) from None


def parse_word_verdicts(text: str, words: Sequence[str]) -> list[bool]:
    """Return the boolean for each of `words`. In `text`, all must precede their words or all follow."""
    for is_boolean_first in True, False:
        verdicts, offset = [], 0
        for word in words:
            parsed = _parse_verdict(text, offset, word, is_boolean_first)
            if not parsed:
                break
            verdict, offset = parsed
            verdicts.append(verdict)
        else:
            if SEPARATOR_REGEX.fullmatch(text, offset):
                return verdicts
    raise TranscriptError("after the net, expected each word in order with a boolean")


def _parse_verdict(text: str, offset: int, word: str, is_boolean_first: bool) -> tuple[bool, int] | None:
    """Parse `word` and its boolean at `offset`. Return the boolean and the end offset, or None."""
    prefix = (LEADING_BOOLEAN_REGEX if is_boolean_first else SEPARATOR_REGEX).match(text, offset)
    if not prefix or not text.startswith(word, prefix.end()):
        return None
    suffix = (SEPARATOR_REGEX if is_boolean_first else TRAILING_BOOLEAN_REGEX).match(text, prefix.end() + len(word))
    if not suffix:
        return None
    return (prefix if is_boolean_first else suffix)[1].lower() in ("1", "true"), suffix.end()
