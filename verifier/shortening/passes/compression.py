"""Compress Python code into a self-extracting program."""

import zlib
from collections.abc import Iterator

import zopfli.zlib

ZLIB_HEADER_SIZE, ZLIB_CHECKSUM_SIZE = 2, 4
# Negative `wbits` selects a raw stream without a header. As a literal, -9 is one byte shorter than -15.
SMALL_WINDOW_WBITS, MAX_WINDOW_WBITS = -9, -15
SMALL_WINDOW_LIMIT_BYTES = 16_000  # within its first output buffer, zlib resolves references beyond the window


def compress_code(code: str) -> Iterator[str]:
    data = code.encode("latin-1")
    wbits = SMALL_WINDOW_WBITS if len(data) < SMALL_WINDOW_LIMIT_BYTES else MAX_WINDOW_WBITS
    # The shortest stream is not always the one that needs the fewest escapes.
    streams = [zlib.compress(data, 9, MAX_WINDOW_WBITS)]
    for iteration_count in (1, 15, 100) if wbits == SMALL_WINDOW_WBITS else (1,):
        stream = zopfli.zlib.compress(data, numiterations=iteration_count)
        streams.append(stream[ZLIB_HEADER_SIZE:-ZLIB_CHECKSUM_SIZE])
    for stream in streams:
        for quote in "'", '"', "'''":
            literal = quote + _escape_string_literal(stream.decode("latin-1"), quote) + quote
            yield f"#coding:L1\nimport zlib\nexec(zlib.decompress(bytes({literal},'L1'),{wbits}))"


def _escape_string_literal(text: str, quote: str) -> str:
    parts = []
    for character, next_character in zip(text, [*text[1:], quote[0]]):
        if character == "\0":
            parts.append("\\000" if next_character in "01234567" else "\\0")
        elif character == "\r":
            parts.append("\\r")
        elif character == "\n" and len(quote) == 1:
            parts.append("\\n")
        elif character == "\\" and next_character in "\0\n\r\"'\\01234567NUabfnrtuvx":
            parts.append("\\\\")
        elif character == quote[0] and (len(quote) == 1 or next_character == character):
            parts.append("\\" + character)
        else:
            parts.append(character)
    return "".join(parts)
