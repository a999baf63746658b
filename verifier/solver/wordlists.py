"""Load a word list: a file with one word per line, or a built-in list from lists/."""

import os
from typing import NamedTuple

from reference import Board
from verifier.core.errors import UsageError
from verifier.core.escaping import format_count
from verifier.solver.limits import MAX_ENTRY_LENGTH, MAX_WORD_LIST_BYTES
from verifier.solver.normalization import is_ascii_alphabetic, read_limited_text, strip_accents

LANGUAGES = ("en", "fr")
# Whitespace, and the delimiters and quotes of a CSV export.
STRIPPED_CHARACTERS = ' \t,;"'


class ParsedWordList(NamedTuple):
    words: list[str]
    dropped_count: int


def load_word_list(source: str, encoding: str = "utf-8", board_filter: Board | None = None) -> ParsedWordList:
    """Load `source`, a language code or a file path.

    With `board_filter`, words that cannot occur on that board may be omitted.
    """
    if source.lower() in LANGUAGES:
        return ParsedWordList(load_builtin_words(source.lower(), board_filter), dropped_count=0)
    if not os.path.exists(source):
        raise UsageError(f"no word list {source!r}; --dict accepts a file, {' or '.join(LANGUAGES)}")
    with open(source, "rb") as file:
        decode_hint = "pass --encoding, such as cp1252 or utf-16"
        text = read_limited_text(file, source, MAX_WORD_LIST_BYTES, encoding, decode_hint)
    word_list = parse_word_list(text)
    if not word_list.words:
        raise UsageError(f"{source} has no words; expected one word per line, in the letters A to Z")
    return word_list


def load_builtin_words(language: str, board_filter: Board | None) -> list[str]:
    """Load the list for `language`, in which each line holds the words with one two-letter prefix.

    Splitting every line is slower than solving a board, so skip the prefixes that `board_filter` lacks.
    """
    with open(os.path.join(os.path.dirname(__file__), "lists", f"{language}.words"), "rb") as file:
        lines = file.readlines()
    if board_filter:
        prefixes = collect_prefixes(board_filter)
        lines = [line for line in lines if line[:2].strip().decode() in prefixes]
    return b"".join(lines).decode().split()


def collect_prefixes(board: Board) -> set[str]:
    """Return the prefixes of one or two letters that a path on `board` can spell."""
    tiles, neighbours = board.tiles, board.shape.neighbours
    tile_pairs = {tile + tiles[cell] for tile, cells in zip(tiles, neighbours) for cell in cells}
    return {letters[:2] for letters in tile_pairs.union(tiles)}


def parse_word_list(text: str) -> ParsedWordList:
    """Normalize the lines of `text`, dropping non-alphabetic and overlong entries.

    The words are neither sorted nor deduplicated, since a trie needs neither.
    """
    text = strip_accents(text).upper()
    entries = text.splitlines()
    if is_ascii_alphabetic("".join(entries)):
        words = entries
    else:
        entries = [entry.strip(STRIPPED_CHARACTERS) for entry in entries]
        words = list(filter(is_ascii_alphabetic, entries))
    words = [word for word in words if 0 < len(word) <= MAX_ENTRY_LENGTH]
    return ParsedWordList(words, len(entries) - entries.count("") - len(words))


def format_dropped_notice(source: str, dropped_count: int) -> str:
    lines = format_count(dropped_count, "line")
    return f"{source}: dropped {lines} with a non-letter or over {MAX_ENTRY_LENGTH} letters"
