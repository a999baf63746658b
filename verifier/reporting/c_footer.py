"""Generate a `main` that calls a C function. A template cannot, since arrays need the parameter types."""

import re
from typing import Any, NamedTuple

from verifier.execution.requests import ResultMode, RunRequest
from verifier.forms.form import Form
from verifier.forms.types import TypeKind
from verifier.reporting.ato import LinkUnavailableError

STRING_BUFFER_SIZE = 1 << 14  # so that a function can extend a string in place
TYPE_SPECIFIER_PATTERN = r"(?:\b(?:unsigned|signed|char|short|int|long|float|double|__int128|wchar_t)\b\s*)+"
FOOTER_PRELUDE = r"""
#define PRINT_RESULT(call) ({ __auto_type call_result = call; __builtin_printf(_Generic(call_result + 0, \
  char *: "%s\n", int *: "%ls\n", float: "%g\n", double: "%.15g\n", int: "%d\n", unsigned: "%u\n", \
  unsigned long: "%lu\n", default: "%ld\n"), call_result); })"""


class CParameter(NamedTuple):
    base_type: str  # with pointer and array declarators removed
    is_pointer: bool


def build_c_footer(entry: str, definition: dict[str, str], form: Form, request: RunRequest) -> str:
    """Return C code that makes the calls in `request` to `entry` and prints the results.

    `definition` contains the groups from `RegexAnalyzer.get_definition_groups`.
    """
    if request.result_mode is ResultMode.ITEM_TRUTHINESS or (
        request.result_mode is ResultMode.VALUE and form.result_type.kind is TypeKind.LIST
    ):
        raise LinkUnavailableError(f"a footer cannot determine the length of the array that `{entry}` returns")
    signature = definition["declarations"] + definition["parameters"]
    if re.search(r"\]\s*\[|\)\s*\[", signature):
        raise LinkUnavailableError(f"there is no footer for `{entry}`, which takes a two-dimensional array")
    parameters = [_parse_parameter(name, signature) for name in definition["names"].split(",")]
    arrays, statements = [], []
    for call_number, values in enumerate(request.calls, start=1):
        arguments = []
        for position, (value, parameter) in enumerate(zip(values, parameters), start=1):
            if isinstance(value, int | float):
                arguments.append(_format_number(value, parameter))
            else:
                arguments.append(f"input_{call_number}_{position}")
                arrays.append(_format_array_definition(arguments[-1], value, parameter))
        call = f"{entry}({', '.join(arguments)})"
        if request.result_mode is ResultMode.MUTATED_ARGUMENTS:
            index = form.mutated_argument_index
            statements.append(f"  {call}; {_format_print_array(arguments[index], values[index])}")
        else:
            statements.append(f"  {_format_print_call(call, request.result_mode)}")
    return "\n".join([FOOTER_PRELUDE.lstrip(), *arrays, "int main() {", *statements, "}"])


def _parse_parameter(name: str, signature: str) -> CParameter:
    """Return the type of parameter `name`: the last one before it in `signature`, by default int."""
    match = re.search(rf"(\*?)\s*\b{name}\b\s*(\[?)", signature)
    if not match:
        return CParameter("int", is_pointer=False)
    types = re.findall(TYPE_SPECIFIER_PATTERN, signature[: match.start()].rpartition(";")[2])
    is_undeclared = signature[: match.start()].count(";") == signature.count(";") > 0
    base_type = types[-1].strip().replace("wchar_t", "int") if types and not is_undeclared else "int"
    return CParameter(base_type, is_pointer=bool(match[1] or match[2]))


def _format_number(value: float, parameter: CParameter) -> str:
    """Return `value` cast to the type of `parameter`, since a K&R function does not convert arguments."""
    cast = "" if parameter.base_type == "int" else f"({parameter.base_type})"
    return cast + _format_initializer(value, parameter.base_type)


def _format_array_definition(name: str, value: Any, parameter: CParameter) -> str:
    # A non-pointer parameter receives a string's address as an int.
    item_type = parameter.base_type if parameter.is_pointer else "char"
    if isinstance(value, str):
        return f"{item_type} {name}[{STRING_BUFFER_SIZE}] = {_format_initializer(value, item_type)};"
    if all(isinstance(row, int | float) for row in value):
        return f"{item_type} {name}[] = {_format_initializer(value, item_type)};"
    rows = [f"({item_type}[]){_format_initializer(row, item_type, braced=True)}" for row in value]
    return f"{item_type} *{name}[] = {{{', '.join([*rows, '0'])}}};"


def _format_initializer(value: Any, item_type: str, *, braced: bool = False) -> str:
    if isinstance(value, int | float):
        return repr(value + 0)  # adding 0 converts a bool to an int
    if isinstance(value, str) and item_type.endswith("char"):
        text = re.sub(rb'[^ -~]|["\\]', lambda match: b"\\%03o" % ord(match[0]), value.encode()).decode()
        return f'{{"{text}"}}' if braced else f'"{text}"'
    numbers = [*map(ord, value), 0] if isinstance(value, str) else value
    return "{" + ", ".join(_format_initializer(number, item_type) for number in numbers) + "}"


def _format_print_call(call: str, result_mode: ResultMode) -> str:
    match result_mode:
        case ResultMode.STDOUT:
            return f'{call}; __builtin_puts("");'
        case ResultMode.TRUTHINESS:
            return f"PRINT_RESULT(!!{call});"
        case ResultMode.STRING_POINTER:
            return f"PRINT_RESULT((char *)(long){call});"
    return f"PRINT_RESULT({call});"


def _format_print_array(name: str, value: Any) -> str:
    if isinstance(value, str):
        return f"PRINT_RESULT({name});"
    if not all(isinstance(element, int | float) for element in value):
        raise LinkUnavailableError("there is no footer for a function that mutates a nested array")
    loop = f"for (int item_index = 0; item_index < {len(value)}; item_index++)"
    return f'{loop} __builtin_printf("%.20Lg ", (long double){name}[item_index]); __builtin_puts("");'
