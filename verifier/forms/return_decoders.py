"""Decoders for the representations in which a function may return a result."""

import sys
from collections.abc import Iterator
from functools import partial
from typing import Any

from verifier.core.values import COLLECTION_TYPES, AssociativeArray
from verifier.forms.form import DecodeFunction, Form, FormOption
from verifier.forms.inputs import build_recursive_converter
from verifier.forms.pointers import has_pointers
from verifier.forms.stdout_decoders import decode_newline_terminated, split_lines
from verifier.forms.text_decoding import coerce_to_expected_type
from verifier.forms.types import TypeKind
from verifier.languages.schema import LiteralSyntax


def generate_return_decoders(form: Form) -> Iterator[tuple[FormOption | None, DecodeFunction]]:
    yield None, _select_default_decoder(form)
    result_type = form.result_type
    if result_type.kind is TypeKind.LIST and form.language and form.language.literals.lists_have_keys:
        yield (FormOption("out-keyed", "as an array with any keys", cost=1), lambda actual, _: _drop_keys(actual))
    if result_type.leaf_type.kind is TypeKind.TEXT and not result_type.leaf_type.is_single_character:
        yield FormOption("out-chars", "as characters", cost=1), partial(_join_strings, "")
    if result_type.leaf_type.kind is TypeKind.TEXT and not form.is_untyped:
        yield (
            FormOption("out-codes", "as character codes", cost=1 if has_pointers(form) else 2),
            _decode_character_codes,
        )
    if result_type.kind is TypeKind.TEXT:
        yield FormOption("out-lines", "as a list of lines", cost=1), partial(_join_strings, "\n")
        yield FormOption("out-newline", "with a final newline", cost=1), decode_newline_terminated
    if result_type.is_list_of(TypeKind.TEXT):
        split = list if result_type.leaf_type.is_single_character else split_lines
        yield (
            FormOption("out-joined", "as one string", cost=2),
            lambda actual, _: split(actual) if isinstance(actual, str) else actual,
        )


def _select_default_decoder(form: Form) -> DecodeFunction:
    if form.is_untyped:
        return _decode_untyped
    literals = form.language and form.language.literals
    if literals and (literals.text_keys or literals.first_key) and form.result_type.leaf_type.kind is TypeKind.OTHER:
        return partial(_coerce_keys, literals)
    return lambda actual, _: actual


def _decode_untyped(actual: Any, expected: Any) -> Any:
    """Coerce `actual`, returned by an untyped language, to the type of `expected`."""
    if isinstance(expected, dict) and isinstance(actual, list) and all(isinstance(key, str) for key in actual[::2]):
        # A mapping is returned flat, as alternating keys and values.
        mapping = dict(zip(actual[::2], actual[1::2]))
        actual = mapping if 2 * len(mapping) == len(actual) else actual
    # A one-item list is returned as its item.
    is_unwrapped = isinstance(expected, COLLECTION_TYPES) and not isinstance(actual, list)
    if isinstance(expected, list | tuple) and len(expected) == 1 and isinstance(expected[0], COLLECTION_TYPES):
        is_unwrapped = is_unwrapped or bool(actual and not isinstance(actual[0], list))
    return coerce_to_expected_type(expected, [actual] if is_unwrapped else actual, is_printed=False)


def _coerce_keys(literals: LiteralSyntax, actual: Any, expected: Any) -> Any:
    """Coerce keys to those of `expected`, for a language that conflates 1 and "1", or lists and mappings."""
    if isinstance(actual, list) and isinstance(expected, dict) and literals.first_key:
        actual = dict(enumerate(actual, int(literals.first_key)))
    if isinstance(actual, dict) and isinstance(expected, dict):
        keys_by_text = {str(key): key for key in expected}
        coerced_mapping = {keys_by_text.get(str(key), key): item for key, item in actual.items()}
        return {key: _coerce_keys(literals, item, expected.get(key)) for key, item in coerced_mapping.items()}
    if isinstance(actual, list) and isinstance(expected, list | tuple) and len(actual) == len(expected):
        return [_coerce_keys(literals, *pair) for pair in zip(actual, expected)]
    return actual


def _drop_keys(actual: Any) -> Any:
    if isinstance(actual, AssociativeArray | list):
        return list(map(_drop_keys, actual.values() if isinstance(actual, AssociativeArray) else actual))
    return actual


def decode_byte_strings(decode: DecodeFunction, actual: Any, expected: Any) -> Any:
    decode_utf8 = build_recursive_converter(
        str, lambda text: text.encode("latin-1", "replace").decode(errors="backslashreplace")
    )
    return decode(decode_utf8(actual), expected)


def _decode_character_codes(actual: Any, expected: Any) -> Any:
    """Convert character codes in `actual` to strings wherever `expected` has a string."""
    if isinstance(expected, COLLECTION_TYPES) and isinstance(actual, list):
        return [_decode_character_codes(item, next(iter(expected), "")) for item in actual]
    codes = actual if isinstance(actual, list) else [actual]
    if all(type(code) is int and 0 <= code <= sys.maxunicode for code in codes):
        return "".join(map(chr, codes))
    return actual


def _join_strings(separator: str, actual: Any, expected: Any) -> Any:
    """Join lists of characters or lines in `actual` with `separator` wherever `expected` has a string."""
    if not isinstance(actual, list):
        return actual
    if isinstance(expected, COLLECTION_TYPES):
        return [_join_strings(separator, item, next(iter(expected), "")) for item in actual]
    # A line may itself be a list of characters.
    parts = [_join_strings("", part, "") for part in actual] if separator else actual
    if all(isinstance(part, str) and ("\n" not in part if separator else len(part) == 1) for part in parts):
        return separator.join(parts)
    return actual
