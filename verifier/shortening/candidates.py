"""Candidates: versions of an answer, each derived from its parent by one rewrite."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Protocol

from verifier.core.cases import Case
from verifier.core.escaping import get_common_prefix_length
from verifier.shortening.language_rules import LanguageRules

DIFF_CONTEXT_LENGTH = 3  # characters shown on each side of a change
PARSE_ERRORS = SyntaxError, ValueError, RecursionError, MemoryError


class CandidateTester(Protocol):
    """The interface through which the search runs code."""

    def count_bytes(self, code: str) -> int: ...

    def passes_quick_check(self, code: str) -> bool:
        """Return whether `code` passes the recorded counterexamples and a sample of other cases."""

    def get_cases(self) -> list[Case]:
        """Return every known case."""

    def capture_stdout(self, code: str) -> str:
        """Return what `code` prints on the cases of a quick check."""


class SizeReduction(NamedTuple):
    rewrite_name: str
    saved_bytes: int
    resulting_size: int
    old_code: str  # the changed span, with context
    new_code: str


@dataclass(eq=False)
class Candidate:
    code: str  # the text that is run and counted
    size: int
    parent: Candidate | None = None
    rewrite_name: str = ""
    language_rules: LanguageRules | None = None
    normalized_code: str | None = None  # None after a textual rewrite
    is_normalizable: bool = True  # False after a rewrite of phase LAST or SPECULATIVE
    is_rejected: bool = False

    def get_lineage(self) -> list[Candidate]:
        """Return the chain of candidates from the input answer to this one."""
        lineage = [self]
        while parent := lineage[-1].parent:
            lineage.append(parent)
        return lineage[::-1]

    def iter_size_reductions(self) -> Iterator[SizeReduction]:
        for before, after in pairwise(self.get_lineage()):
            if after.rewrite_name:
                # The first minification and compression change the whole code, so they have no useful diff.
                is_local = before.language_rules is after.language_rules
                old, new = _find_changed_spans(before.code, after.code) if is_local else ("", "")
                yield SizeReduction(after.rewrite_name, before.size - after.size, after.size, old, new)

    def __lt__(self, other: Candidate) -> bool:
        """Order by counted bytes, then by code length, which includes uncounted bytes."""
        return (self.size, len(self.code)) < (other.size, len(other.code))


def _find_changed_spans(old: str, new: str) -> tuple[str, str]:
    start = get_common_prefix_length(old, new)
    end = get_common_prefix_length(old[start:][::-1], new[start:][::-1])
    start, end = max(0, start - DIFF_CONTEXT_LENGTH), max(0, end - DIFF_CONTEXT_LENGTH)
    return old[start : len(old) - end], new[start : len(new) - end]
