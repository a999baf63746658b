"""The interface between the shortener and one language."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from verifier.shortening.syntax.tree import Edit, Grammar, ParsedProgram, SyntaxNode
from verifier.shortening.synthesis.compositions import LibraryCall


class RewritePhase(IntEnum):
    """The order in which rewrites are tried."""

    FIRST = 0
    NORMALIZATION = 1  # may lengthen the code, to produce the patterns that other rewrites match
    LAST = 2  # destroys those patterns
    SPECULATIVE = 3  # rarely preserves behavior


class RewriteStep(NamedTuple):
    name: str  # the --explain label
    phase: RewritePhase
    edit: Edit
    is_unsound: bool = False  # deletes code or changes semantics, so it requires good case coverage


Rewrite = Callable[[ParsedProgram, "LanguageRules"], Iterator[Edit]]


class BinaryOperator(NamedTuple):
    """A binary integer operator, with the target language's semantics."""

    symbol: str
    precedence: int  # higher binds tighter
    function: Callable[[int, int], int]


@dataclass(frozen=True, eq=False, kw_only=True)
class LanguageRules:
    """A language's grammar and rewrites. Rewrites match normalized code; minified code is run and counted."""

    name: str  # also the stem of the .idioms file
    grammar: Grammar
    normalize_layout: Callable[[str], str]  # may raise SyntaxError
    minify_layout: Callable[[str], str]  # may raise SyntaxError
    rewrites: Mapping[RewritePhase, Sequence[Rewrite]]  # in addition to idioms and generic rewrites

    is_compound: Callable[[SyntaxNode], bool]  # an expression that may need parentheses as an operand
    is_expression: Callable[[SyntaxNode], bool]
    is_variable: Callable[[SyntaxNode], bool]  # an identifier that is not a member or a keyword argument
    is_bound: Callable[[SyntaxNode], bool]  # a variable occurrence that is assigned or declared

    # Concrete syntax. The defaults are C's.
    statement_terminator: str = ";"
    empty_block: str = ""
    sequence_separator: str | None = ", "  # joins expressions that are evaluated sequentially
    assignment_template: str = "{name} = {value}"  # as an expression
    conditional_template: str = "{test} ? {then} : {otherwise}"
    quotient_template: str = "{} / {}"  # integer division

    recursion_templates: Mapping[str, str]  # pattern of a single-loop function -> recursive template
    operator_alternatives: Mapping[str, Sequence[str]]  # operator -> replacements to try
    operators: Sequence[BinaryOperator]
    call_templates: Mapping[LibraryCall, str]
    build_function: Callable[[Sequence[str], str], str]  # (parameters, result expression) -> answer
    # (expressions, result) -> an expression that prints "probe" and `expressions`, and evaluates to `result`
    build_probe: Callable[[Sequence[str], str], str]

    minification_rewrites: Sequence[Rewrite] = ()  # each yields at most one edit
    type_probe_template: str = ""  # an anonymous function that prints the result types of {entry}
    compress_code: Callable[[str], Iterator[str]] | None = None
