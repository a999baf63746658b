"""Escape untrusted text for a terminal, Markdown or a spreadsheet."""

import re


def escape_control_characters(text: str) -> str:
    """Return `text` as one line, with each non-printable character replaced by its escape sequence."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def truncate_text(text: str, max_length: int = 200) -> str:
    return text if len(text) <= max_length else f"{text[:max_length]}... ({len(text):,} characters)"


def get_common_prefix_length(first: str, second: str) -> int:
    mismatches = (index for index, (left, right) in enumerate(zip(first, second)) if left != right)
    return next(mismatches, min(len(first), len(second)))


def format_count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def escape_markdown(text: str) -> str:
    entities = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
    # An underscore inside a word never marks emphasis.
    pattern = r"[&<>\\`*\[\]|~$#]|(?<![^\W_])_|_(?![^\W_])"
    return re.sub(pattern, lambda match: entities.get(match[0], "\\" + match[0]), escape_control_characters(text))


def format_code_block(code: str, language: str = "") -> str:
    """Return a Markdown code block whose fence is longer than any run of backticks in `code`."""
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", code)), default=0))
    return f"{fence}{language}\n{code}\n{fence}"


def escape_spreadsheet_cell(text: str) -> str:
    """Prefix `text` with a quote if a spreadsheet would evaluate it as a formula."""
    text = escape_control_characters(text)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
