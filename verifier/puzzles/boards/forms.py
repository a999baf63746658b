"""The signature of f(board, word), and its calling forms: board formats, letter case and word lists."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from verifier.core.cases import Case
from verifier.execution.requests import ResultMode
from verifier.forms.form import (
    ArgumentSpec,
    DecodeFailure,
    Form,
    FormOption,
    OutputChannel,
    PassingMode,
    ResultDecoder,
    SerializationStyle,
)
from verifier.forms.inputs import generate_named_order_forms
from verifier.forms.pointers import has_pointers
from verifier.forms.results import RESULT_MODE_BY_CHANNEL, SWAPPED_OPTION, generate_truthiness_forms, negate_decoder
from verifier.forms.signature import Signature, SignatureParameter
from verifier.forms.text_decoding import parse_printed_boolean
from verifier.forms.types import BOOLEAN, INTEGER, TEXT, build_list_type
from verifier.puzzles.boards.layouts import BoardRows


class BoardFormat(NamedTuple):
    description: str
    convert: Callable[[BoardRows], Any] | None = None
    accepts_size: bool = False
    requires_size: bool = False
    style: SerializationStyle = SerializationStyle.TEXT


BOARD_FORMATS = {
    "rows": BoardFormat("a list of row strings", accepts_size=True),
    "chars": BoardFormat("a list of lists of characters", lambda rows: list(map(list, rows)), accepts_size=True),
    "text": BoardFormat("rows joined by newlines", "\n".join, accepts_size=True),
    "text-newline": BoardFormat("rows that each end in a newline", lambda rows: "\n".join(rows) + "\n"),
    "spaced": BoardFormat("rows joined by spaces", " ".join),
    "spread": BoardFormat("one argument per row"),
    "flat": BoardFormat("one flat string", "".join, requires_size=True),
    "flat-chars": BoardFormat("one flat list of characters", lambda rows: list("".join(rows)), requires_size=True),
    "json": BoardFormat("JSON", style=SerializationStyle.JSON),
    "json-array": BoardFormat("JSON, in one array with the word", style=SerializationStyle.JSON_ARRAY),
}
# The board formats that each passing mode supports, with the cost of each in form detection.
ARGUMENT_FORMAT_COSTS = {"rows": 0, "text": 1, "chars": 1, "text-newline": 1, "flat": 1, "flat-chars": 3}
BOARD_FORMAT_COSTS = {
    PassingMode.ARGUMENTS: ARGUMENT_FORMAT_COSTS | {"spaced": 3, "spread": 3},
    PassingMode.CURRIED: ARGUMENT_FORMAT_COSTS,
    PassingMode.CURRIED_LAST: {"flat": 1, "text": 0},
    PassingMode.CURRIED_FIRST: {"flat": 1, "text": 0},
    PassingMode.ONE_STRING: {"text": 0, "spaced": 2},
    PassingMode.ONE_LINE: {"spaced": 0},
    PassingMode.STDIN: {"text": 0, "spaced": 1, "json": 1, "json-array": 2, "flat": 2},
    PassingMode.STDIN_ARGV: {"text": 0},
    PassingMode.ARGV: {"spread": 0, "text": 0, "flat": 1, "spaced": 2, "text-newline": 2},
}
MODES_WITH_DEFAULT_FORMAT = PassingMode.ARGUMENTS, PassingMode.CURRIED, PassingMode.STDIN
DIMENSION_GETTERS: dict[str, Callable[[BoardRows], int]] = {
    "width": lambda rows: len(rows[0]),
    "height": len,
    "n": lambda rows: len(rows) // 3,
}


def build_board_signature(size_arguments: Sequence[tuple[str, ...]]) -> Signature:
    """Return the signature of a board puzzle.

    `size_arguments` lists the tuples of `DIMENSION_GETTERS` keys that may accompany a board, likeliest first.
    """
    return Signature(
        (SignatureParameter("board", build_list_type(TEXT)), SignatureParameter("word", TEXT)),
        BOOLEAN,
        decoder_dimension=generate_truthiness_forms,
        input_dimensions=(
            partial(_generate_board_forms, size_arguments),
            generate_named_order_forms,
            _generate_letter_case_forms,
            _generate_word_forms,
        ),
        passing_modes=frozenset(BOARD_FORMAT_COSTS),
    )


def _generate_board_forms(size_arguments: Sequence[tuple[str, ...]], form: Form) -> Iterator[Form]:
    """Yield `form` with each board format that its passing mode supports, with and without dimensions."""
    board, word = form.argument_specs
    word = word._replace(description="the word")
    for name, cost in BOARD_FORMAT_COSTS[form.passing_mode].items():
        board_format = BOARD_FORMATS[name]
        spec = board.add_conversion(board_format.convert) if board_format.convert else board
        spec = spec._replace(description=f"the board as {board_format.description}", is_spread=name == "spread")
        is_default = not cost and form.passing_mode in MODES_WITH_DEFAULT_FORMAT
        board_form = form.apply_option(FormOption(name, cost=cost, is_default=is_default), style=board_format.style)
        if not board_format.requires_size:
            yield board_form._replace(argument_specs=(spec, word))
        accepts_size = board_format.accepts_size and form.passing_mode is not PassingMode.STDIN_ARGV
        if board_format.requires_size or accepts_size:
            # An array of pointers does not carry its row count.
            row_count_arguments = [("height",)] if name == "rows" and has_pointers(form) else []
            for rank, names in enumerate([*row_count_arguments, *size_arguments]):
                extra_cost = 2 * min(rank, 1) + (1 if board_format.requires_size else 3)
                yield board_form._replace(
                    argument_specs=(spec, _build_size_spec(names), word), cost=board_form.cost + extra_cost
                )


def _build_size_spec(names: tuple[str, ...]) -> ArgumentSpec:
    def get_dimensions(rows: BoardRows) -> list[int]:
        return [DIMENSION_GETTERS[name](rows) for name in names]

    return ArgumentSpec(
        "-".join(names), "the board's " + " and ".join(names), 0, INTEGER, get_dimensions, is_spread=True
    )


def _generate_letter_case_forms(form: Form) -> Iterator[Form]:
    yield form.apply_option(FormOption("upper", is_default=True))
    specs = tuple(spec.add_conversion(_convert_to_lowercase) for spec in form.argument_specs)
    yield form.apply_option(FormOption("lower", "in lower case", cost=1), argument_specs=specs)


def _convert_to_lowercase(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_convert_to_lowercase, value))
    return value.lower() if isinstance(value, str) else value


def _generate_word_forms(form: Form) -> Iterator[Form]:
    """Yield the variants of `form` that pass one word, a list of words, or a list of letters."""
    (word,) = (spec for spec in form.argument_specs if spec.name == "word")
    yield form.apply_option(FormOption("one-word", is_default=True))
    is_spread = form.passing_mode in (PassingMode.ARGV, PassingMode.STDIN_ARGV)
    words = word._replace(
        convert=lambda items: list(map(word.convert, items)), description="a list of words", is_spread=is_spread
    )
    list_form = form.replace_argument(word, words)._replace(is_batched=True)
    found_option = FormOption("list-found", "giving the words that it finds", cost=1)
    yield list_form.apply_option(found_option, decoder_dimension=partial(_generate_found_word_forms, word.convert))
    flags_option = FormOption("list-flags", "giving one truthy or falsy value per word", cost=2)
    yield list_form.apply_option(flags_option, decoder_dimension=_generate_flag_forms)
    if not form.is_text_input:
        letters = word.add_conversion(list, description="as a list of letters")
        yield form.replace_argument(word, letters).apply_option(FormOption("letters", cost=2))


def _generate_found_word_forms(convert_word: Callable[[str], str], form: Form) -> Iterator[Form]:
    """Yield `form` with a decoder for a result that is the subset of the words that can be spelled."""

    def decode_found_words(result: Any, cases: Sequence[Case]) -> list[Any]:
        words = [convert_word(case.arguments[1]) for case in cases]
        found_words = [] if result is None else result
        if isinstance(result, str):
            found_words = re.findall(r"""[^\s,\[\](){}'"]+""", result.replace("set()", ""))
        if not isinstance(found_words, list) or not all(word in words for word in found_words):
            return [DecodeFailure(result, "the result is not a subset of the words")] * len(cases)
        return [word in found_words for word in words]

    yield form._replace(decoder=ResultDecoder(RESULT_MODE_BY_CHANNEL[form.output_channel], decode_found_words))


def _generate_flag_forms(form: Form) -> Iterator[Form]:
    decoder = ResultDecoder(
        ResultMode.ITEM_TRUTHINESS if form.output_channel is OutputChannel.RETURNED else ResultMode.STDOUT,
        _decode_flags,
    )
    yield form._replace(decoder=decoder)
    yield form.apply_option(SWAPPED_OPTION._replace(is_auto_detected=False), decoder=negate_decoder(decoder))


def _decode_flags(result: Any, cases: Sequence[Case]) -> list[Any]:
    """Decode `result` as one boolean per case."""
    flags = result
    if isinstance(result, str):
        tokens = re.findall(r"[^\s,\[\]()]+", result)
        if len(tokens) != len(cases):
            tokens = list(result.strip()) if re.fullmatch(r"\s*[01]+\s*", result) else result.splitlines()
        flags = list(map(parse_printed_boolean, tokens))
    if isinstance(flags, list) and len(flags) == len(cases) and all(isinstance(flag, bool) for flag in flags):
        return flags
    return [DecodeFailure(result, "the result is not one boolean per word")] * len(cases)
