"""Decoders for the formats in which an answer may print a result."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from verifier.core.values import COLLECTION_TYPES
from verifier.forms.form import DecodeFailure, DecodeFunction, FormOption
from verifier.forms.literal_parser import parse_literal
from verifier.forms.text_decoding import coerce_to_expected_type
from verifier.forms.types import TypeKind, ValueType


def generate_stdout_decoders(result_type: ValueType) -> Iterator[tuple[FormOption | None, DecodeFunction]]:
    yield None, _decode_default
    if result_type.kind not in (TypeKind.LIST, TypeKind.INTEGER, TypeKind.FLOAT):
        yield FormOption("literal", "as a literal", cost=2), _decode_literal
    if result_type.kind in (TypeKind.INTEGER, TypeKind.FLOAT):
        # For a puzzle whose task is to format a number.
        yield FormOption("out-exact", cost=2), _decode_exact_number
    if result_type.kind is TypeKind.TEXT:
        # For a puzzle in which the trailing newline is significant.
        yield FormOption("out-exact", cost=2), lambda text, _: text
        yield FormOption("out-newline", cost=2), decode_newline_terminated
    if not result_type.item_type and result_type.kind is not TypeKind.OTHER:
        return
    item_type = result_type.item_type or result_type
    splitters: dict[str, Callable[[str], list[str]]] = {
        "spaced": str.split if not item_type.leaf_type.may_be_empty else partial(_split_items, " "),
        "commas": partial(_split_on_commas, item_type.leaf_type.may_be_empty),
    }
    if item_type.leaf_type.is_single_character:
        splitters["joined"] = list
    yield FormOption("out-lines", "one item per line"), partial(_decode_list, split_lines, None)
    for keyword, splitter in splitters.items():
        if item_type.kind is TypeKind.LIST:
            yield (
                FormOption(f"out-rows-{keyword}", "one row per line", cost=1),
                partial(_decode_list, split_lines, splitter),
            )
        else:
            yield (FormOption(f"out-{keyword}", cost=1), partial(_decode_list, _build_line_splitter(splitter), None))


def _decode_default(text: str, expected: Any) -> Any:
    if isinstance(expected, str):
        return text if text == expected else text.removesuffix("\n")
    if isinstance(expected, (*COLLECTION_TYPES, dict)):
        return parse_literal(text)
    return coerce_to_expected_type(expected, text)


def _decode_literal(text: str, expected: Any) -> Any:
    """Parse `text` as a literal, unless `expected` is a number: 0x1F must not be accepted for 31."""
    return _decode_default(text, expected) if type(expected) in (int, float) else parse_literal(text)


def _decode_exact_number(text: str, expected: Any) -> Any:
    return expected if text.removesuffix("\n") == str(expected) else text


def decode_newline_terminated(actual: Any, _: Any) -> Any:
    if isinstance(actual, str) and (not actual or actual.endswith("\n")):
        return actual[:-1]
    return DecodeFailure(actual, "not a string with a trailing newline")


def split_lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def _split_items(separator: str, text: str) -> list[str]:
    return text.split(separator) if text else []


def _split_on_commas(allows_empty_items: bool, text: str) -> list[str]:
    items = _split_items(",", text if allows_empty_items else text.removesuffix(","))
    return [item.strip(" ") for item in items]


def _build_line_splitter(splitter: Callable[[str], list[str]]) -> Callable[[str], list[str]]:
    return lambda text: splitter(text.removesuffix("\n"))


def _decode_list(
    split_items: Callable[[str], list[str]], split_row: Callable[[str], list[str]] | None, text: str, expected: Any
) -> Any:
    """Split `text` into items with `split_items`, and each item with `split_row` if that is given."""
    if not isinstance(expected, COLLECTION_TYPES):
        return _decode_default(text, expected)
    if text in ("", "\n") and not any(item != "" for item in expected) and len(expected) < 2:
        return expected  # [] and [""] have the same printed form
    items: list[Any] = split_items(text)
    if split_row:
        items = list(map(split_row, items))
    elif any(isinstance(item, (*COLLECTION_TYPES, dict)) for item in expected):
        return list(map(parse_literal, items))
    return coerce_to_expected_type(expected, items)
