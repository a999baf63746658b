"""Parse TOML and validate it against a msgspec schema, with errors in TOML's terms."""

import re
from typing import Any
lazy import json
lazy import tomllib

import msgspec

from verifier.core.errors import UsageError, build_unknown_name_error
from verifier.core.escaping import truncate_text

TYPOGRAPHIC_CHARACTERS = set("“”‘’\N{NO-BREAK SPACE}")
# msgspec reports the location only in its message, as in "Expected `str` - at `$.extras[0].when`".
VALIDATION_ERROR_PATTERN = r"(?s)(?P<reason>.*?)(?: - at `\$\.?(?P<key_path>[-\w.\[\]]*)`)?"
TYPE_NAMES: dict[type, str] = {
    msgspec.inspect.BoolType: "boolean",
    msgspec.inspect.IntType: "integer",
    msgspec.inspect.FloatType: "number",
    msgspec.inspect.StrType: "string",
    msgspec.inspect.StructType: "table",
    msgspec.inspect.DictType: "table",
}

# Annotates a key whose value must compile as a regular expression.
type Regex = str


class Table(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The base class of a TOML table's schema. Each field is a key."""

    def __post_init__(self) -> None:
        for key, annotation in type(self).__annotations__.items():
            if annotation is Regex:
                try:
                    re.compile(getattr(self, key))
                except re.PatternError as error:
                    raise ValueError(f"`{key}` must be a regular expression: {error}") from None


def parse_toml(text: str) -> dict[str, Any]:
    """Return the root table of `text`. Raise UsageError on a syntax error."""
    try:
        return tomllib.loads(text)
    except ValueError as error:
        hint = "; it contains curly quotes or no-break spaces" if TYPOGRAPHIC_CHARACTERS & set(text) else ""
        raise UsageError(f"is not TOML: {error}{hint}") from None
    except RecursionError:
        raise UsageError("is nested too deeply to parse") from None


def convert_table[T: Table](table: dict[str, Any], schema: type[T]) -> T:
    """Return `table` as an instance of `schema`. Raise UsageError that names the first invalid key."""
    try:
        return msgspec.convert(table, schema)
    except msgspec.ValidationError as error:
        raise UsageError(_format_validation_error(error, table, schema)) from None


def _format_validation_error(error: Exception, table: dict[str, Any], schema: type[Table]) -> str:
    match = re.fullmatch(VALIDATION_ERROR_PATTERN, str(error))
    assert match
    reason = match["reason"]
    key_path = (match["key_path"] or "").partition("[...]")[0]  # msgspec omits the keys of a mapping
    value, expected_type = _resolve_key_path(key_path, table, schema)
    prefix = f"in `{key_path}`: " if key_path else ""
    if key_match := re.fullmatch(r"(?s)Object contains unknown field `(.*)`", reason):
        known_keys = [field.encode_name for field in expected_type.fields]
        return f"{prefix}{build_unknown_name_error('key', key_match[1], known_keys)}"
    if key_match := re.fullmatch(r"Object missing required field (.*)", reason):
        return f"{prefix}{key_match[1]} is missing"
    if error.__cause__:  # raised by a `__post_init__`
        return prefix + reason
    actual = truncate_text(json.dumps(value, ensure_ascii=False, default=str), 40)
    return f"`{key_path}` must be {_describe_type(expected_type)}, not {actual}"


def _resolve_key_path(key_path: str, table: dict[str, Any], schema: type[Table]) -> tuple[Any, Any]:
    """Return the value at `key_path` in `table`, and its msgspec type in `schema`."""
    value: Any = table
    value_type: Any = msgspec.inspect.type_info(schema)
    for key in re.findall(r"[-\w]+", key_path):
        if key.isdecimal():
            value, value_type = value[int(key)], value_type.item_type
        else:
            value = value[key]
            value_type = next(field.type for field in value_type.fields if field.encode_name == key)
        if isinstance(value_type, msgspec.inspect.UnionType):  # `X | None`, and TOML has no null
            value_type = value_type.types[0]
    return value, value_type


def _describe_type(value_type: Any) -> str:
    """Return a noun phrase for the msgspec type `value_type`, such as "a list of strings"."""
    if isinstance(value_type, msgspec.inspect.LiteralType):
        return " or ".join(map(json.dumps, value_type.values))
    if isinstance(value_type, msgspec.inspect.CollectionType):
        return f"a list of {TYPE_NAMES[type(value_type.item_type)]}s"
    if isinstance(value_type, msgspec.inspect.DictType):
        return f"a table of {TYPE_NAMES.get(type(value_type.value_type), 'value')}s"
    name = TYPE_NAMES[type(value_type)]
    return f"an {name}" if name == "integer" else f"a {name}"
