"""Forms for languages such as C, where characters are integers and arrays carry no length."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from verifier.core.cases import Case
from verifier.core.values import COLLECTION_TYPES
from verifier.execution.requests import ResultMode
from verifier.forms.form import ArgumentSpec, Form, FormDimension, FormOption, OutputChannel, PassingMode, ResultDecoder
from verifier.forms.types import INTEGER, TypeKind, build_list_type

NUMERIC_KINDS = TypeKind.INTEGER, TypeKind.FLOAT


def has_pointers(form: Form) -> bool:
    functions = form.language and form.language.functions
    return bool(functions and functions.pointers and not form.is_text_input)


def generate_pointer_input_forms(form: Form) -> Iterator[Form]:
    yield form
    if not has_pointers(form):
        return
    for applies_to, convert, description, option in (
        (_is_character_spec, _encode_characters, "as codes", FormOption("codes", cost=1)),
        (_is_number_list_spec, _append_zero, "and a final 0", FormOption("zero-ended", cost=2)),
    ):
        if any(map(applies_to, form.argument_specs)):
            specs = [
                spec.add_conversion(convert, description=description) if applies_to(spec) else spec
                for spec in form.argument_specs
            ]
            yield form.apply_option(option, argument_specs=tuple(specs))
    for spec in form.argument_specs:
        if spec.type.kind is TypeKind.TEXT and not spec.type.is_single_character:
            length_spec = spec.add_conversion(_get_text_length, INTEGER)._replace(
                description=f"the length of {spec.name}"
            )
            yield form.replace_argument(spec, spec, length_spec).apply_option(FormOption("text-length", cost=3))
        if spec.type.is_list_of(TypeKind.LIST) or (
            spec.type.is_list_of(TypeKind.TEXT) and not spec.type.leaf_type.is_single_character
        ):
            yield from _generate_grid_forms(form, spec)


def generate_pointer_output_forms(form: Form) -> Iterator[Form]:
    """Yield the variants of `form` that write the result to a buffer or through a pointer argument."""
    if not has_pointers(form) or form.passing_mode is not PassingMode.ARGUMENTS or form.is_batched:
        return
    if form.has_spread_argument:
        return
    in_place_form = form._replace(output_channel=OutputChannel.IN_PLACE)
    is_text = form.result_type.kind is TypeKind.TEXT
    if is_text or any(map(form.result_type.is_list_of, NUMERIC_KINDS)):
        buffer = ArgumentSpec(
            "buffer", "a buffer for the result", slice(0), form.result_type, lambda _: "" if is_text else []
        )
        buffer_option = FormOption("out-buffer", "in that buffer", cost=2)
        yield in_place_form.apply_option(
            buffer_option,
            argument_specs=(*form.argument_specs, buffer),
            mutated_argument_index=len(form.argument_specs),
        )
        yield in_place_form.apply_option(
            buffer_option._replace(keyword="out-buffer-first", cost=3), argument_specs=(buffer, *form.argument_specs)
        )
    if (
        form.result_type.kind in NUMERIC_KINDS
        and form.argument_specs
        and (first_spec := form.argument_specs[0]).type.kind in NUMERIC_KINDS
    ):
        pointer = first_spec.add_conversion(lambda number: [number], build_list_type(first_spec.type), "by a pointer")
        yield in_place_form.replace_argument(first_spec, pointer).apply_option(
            FormOption("out-pointer", cost=2),
            decoder_dimension=partial(_generate_dereferencing_forms, form.decoder_dimension),
        )


def generate_address_forms(form: Form) -> Iterator[Form]:
    """Yield the variant of `form` that decodes a returned integer as the address of a string."""
    if has_pointers(form) and form.output_channel is OutputChannel.RETURNED and form.result_type.kind is TypeKind.TEXT:
        option = FormOption("out-address", "as the address of a string", cost=1)
        yield form.apply_option(option, decoder=form.decoder._replace(result_mode=ResultMode.STRING_POINTER))


def _generate_dereferencing_forms(decoder_dimension: FormDimension, form: Form) -> Iterator[Form]:
    """Yield the forms of `decoder_dimension`, each first unwrapping the pointer, which is a one-item list."""

    def decode_pointer(inner_decoder: ResultDecoder, raw_value: Any, cases: Sequence[Case]) -> Sequence[Any]:
        number = raw_value[0] if isinstance(raw_value, list) and raw_value else raw_value
        return inner_decoder.decode(number, cases) if inner_decoder.decode else [number]

    for variant in decoder_dimension(form):
        yield variant._replace(decoder=variant.decoder._replace(decode=partial(decode_pointer, variant.decoder)))


def _generate_grid_forms(form: Form, grid: ArgumentSpec) -> Iterator[Form]:
    height = grid.add_conversion(len, INTEGER)._replace(description="its height")
    width = grid.add_conversion(lambda rows: max(map(len, rows), default=0), INTEGER)._replace(description="its width")
    flat_grid = grid.add_conversion(_flatten_rows, grid.type.item_type, "in row-major order")
    for prefix, cells in ("", grid), ("flat-", flat_grid):
        for keyword, cost, specs in (
            ("width-height", 3, (cells, width, height)),
            ("height-width", 3, (cells, height, width)),
            ("width-first", 4, (width, height, cells)),
            ("height-first", 4, (height, width, cells)),
        ):
            yield form.replace_argument(grid, *specs).apply_option(FormOption(prefix + keyword, cost=cost))
    yield form.replace_argument(grid, flat_grid, width).apply_option(FormOption("flat-width", cost=4))


def _is_character_spec(spec: ArgumentSpec) -> bool:
    return spec.type.leaf_type.kind is TypeKind.TEXT and spec.type.leaf_type.is_single_character


def _is_number_list_spec(spec: ArgumentSpec) -> bool:
    return not spec.is_spread and any(map(spec.type.is_list_of, NUMERIC_KINDS))


def _encode_characters(value: Any) -> Any:
    if isinstance(value, COLLECTION_TYPES):
        return list(map(_encode_characters, value))
    return ord(value) if isinstance(value, str) and len(value) == 1 else value


def _append_zero(numbers: Any) -> Any:
    return [*numbers, 0] if isinstance(numbers, COLLECTION_TYPES) else numbers


def _get_text_length(text: Any) -> int:
    return len(text) if isinstance(text, str) else 0


def _flatten_rows(rows: Any) -> Any:
    cells = [cell for row in rows for cell in row]
    return "".join(cells) if rows and all(isinstance(row, str) for row in rows) else cells
