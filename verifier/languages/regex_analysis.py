"""Regex-based source analysis, for a language without a grammar. Offsets are byte offsets (Latin-1 text)."""

import re
from collections.abc import Iterator

from verifier.languages.schema import SourcePatterns

QUOTES = "'", '"'


class RegexAnalyzer:
    """Finds the top-level definitions of `text` with `patterns`. Masking preserves every offset."""

    def __init__(self, text: str, patterns: SourcePatterns) -> None:
        self.text, self.patterns = text, patterns
        self.masked_text = re.sub(patterns.ignored, _mask_string_or_comment, text)
        self.top_level_text = "".join(_mask_bracket_contents(self.masked_text))
        self.definitions = list(re.finditer(patterns.definition, self.top_level_text))

    def is_program(self) -> bool:
        return bool(re.search(self.patterns.program, self.masked_text))

    def find_anonymous_function_offset(self) -> int | None:
        match = re.search(self.patterns.anonymous, self.top_level_text)
        return match.end() if match else None

    def get_bodies(self) -> dict[str, str]:
        """Return, by name, the text from each definition to the next, with comments masked."""
        uncommented = re.sub(self.patterns.ignored, _mask_comment, self.text)
        bodies: dict[str, list[str]] = {}
        end_offsets = [*(match.start() for match in self.definitions[1:]), len(self.text)]
        for match, end in zip(self.definitions, end_offsets):
            bodies.setdefault(self._get_defined_name(match), []).append(uncommented[match.start() : end])
        return {name: "\n".join(parts) for name, parts in bodies.items()}

    def find_unused_name_span(self, name: str) -> range | None:
        """Return the span of the `name=` prefix, unless `name` occurs as a word anywhere else."""
        occurrences = re.findall(rf"(?<![A-Za-z_]){re.escape(self.patterns.sigil + name)}\b", self.text)
        assignment = re.search(self.patterns.naming, self.top_level_text)
        return range(*assignment.span(1)) if assignment and len(occurrences) == 1 else None

    def get_definition_groups(self, name: str) -> dict[str, str]:
        """Return the named groups of the definition of `name`, plus its comma-separated parameter `names`."""
        match = next(match for match in self.definitions if self._get_defined_name(match) == name)
        groups = {key: self._get_group_text(match, key) for key in match.groupdict()}
        parameter_names = re.findall(self.patterns.parameter, groups.get("parameters", ""))
        return groups | {"names": ",".join(parameter_names)}

    def _get_defined_name(self, match: re.Match[str]) -> str:
        groups = (self._get_group_text(match, index + 1) for index in range(match.re.groups))
        return next(filter(None, groups), "")

    def _get_group_text(self, match: re.Match[str], group: int | str) -> str:
        """Return the text of `group` with bracket contents restored and whitespace collapsed."""
        return " ".join(self.masked_text[match.start(group) : match.end(group)].split())


def _mask_bracket_contents(text: str) -> Iterator[str]:
    depth = 0
    for character in text:
        depth -= character in ")]}" and depth > 0
        yield " " if depth else character
        depth += character in "([{"


def _mask_comment(match: re.Match[str]) -> str:
    """Replace a comment with spaces. Keep a string, since it may contain a function name or code."""
    return match[0] if match.lastindex or match[0].startswith(QUOTES) else " " * len(match[0])


def _mask_string_or_comment(match: re.Match[str]) -> str:
    """Replace `match`, or its matched group, with spaces. Keep an opening quote as a placeholder token."""
    start, end = (offset - match.start() for offset in match.span(match.lastindex or 0))
    quote = match[0][start : start + 1] if match[0].startswith(QUOTES, start) else ""
    return match[0][:start] + quote.ljust(end - start) + match[0][end:]
