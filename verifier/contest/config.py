"""Read and validate a contest file. Paths remain relative to that file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_type_hints

from msgspec import defstruct

from verifier.core.errors import UsageError
from verifier.core.escaping import truncate_text
from verifier.core.toml_schema import Table, convert_table, parse_toml
from verifier.judging.settings import ANSWER_OPTION_NAMES, Settings

SettingsOverrides = dict[str, Any]  # fields of Settings, by name


def _define_schema(key_types: dict[str, Any]) -> type[Table]:
    """Return a schema with an optional, hyphenated key for each item of `key_types`."""
    fields = [(name, key_type, None) for name, key_type in key_types.items()]
    schema = defstruct("ContestTable", fields, bases=(Table,), rename="kebab")
    assert issubclass(schema, Table)
    return schema


OPTION_TYPES = get_type_hints(Settings) | {"rank_by": Literal["bytes", "chars"]}
ROOT_SCHEMA = _define_schema({"title": str, "holes": dict, "entries": dict} | OPTION_TYPES)
HOLE_SCHEMA = _define_schema({"puzzle": str, "entries": str} | OPTION_TYPES)
ENTRY_SCHEMA = _define_schema({name: OPTION_TYPES[name] for name in ANSWER_OPTION_NAMES})


class Hole(NamedTuple):
    name: str
    puzzle: str
    entries_directory: str
    rank_by: str
    options: SettingsOverrides


class ContestConfig(NamedTuple):
    title: str
    holes: list[Hole]
    entry_options: dict[str, SettingsOverrides]  # by normalized path


def read_contest(path: Path) -> ContestConfig:
    """Load the contest file at `path`. Raise UsageError if it is invalid; the caller adds the file name."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise UsageError("is not UTF-8 text; save it as UTF-8") from None
    defaults = _validate_table(parse_toml(text), ROOT_SCHEMA)
    title = " ".join(defaults.pop("title", "").split()) or path.stem
    hole_tables, entry_tables = defaults.pop("holes", {}), defaults.pop("entries", {})
    if not hole_tables:
        raise UsageError('has no holes; add [holes.NAME], with puzzle = "..." and entries = "..."')
    holes = [_build_hole(name, table, defaults) for name, table in hole_tables.items()]
    return ContestConfig(title, holes, _build_entry_options(entry_tables))


@contextmanager
def prefix_errors(table_header: str) -> Iterator[None]:
    """Prepend `table_header` to the message of any UsageError raised in the block."""
    try:
        yield
    except UsageError as error:
        raise UsageError(f"{table_header} {error}") from None


def _build_hole(name: str, table: Any, defaults: SettingsOverrides) -> Hole:
    with prefix_errors(f"[holes.{name}]"):
        options = defaults | _validate_table(table, HOLE_SCHEMA)
        for key in "puzzle", "entries":
            if not options.get(key):
                raise UsageError(f'requires {key} = "..."')
    puzzle, directory = _normalize_path(options.pop("puzzle")), _normalize_path(options.pop("entries"))
    return Hole(name, puzzle, directory, options.pop("rank_by", "bytes"), options)


def _build_entry_options(entry_tables: dict[str, Any]) -> dict[str, SettingsOverrides]:
    options: dict[str, SettingsOverrides] = {}
    for raw_path, table in entry_tables.items():
        with prefix_errors(f'[entries."{raw_path}"]'):
            if (path := _normalize_path(raw_path)) in options:
                raise UsageError(f"is a duplicate table for {path}")
            options[path] = _validate_table(table, ENTRY_SCHEMA)
    return options


def _normalize_path(path: str) -> str:
    return os.path.normpath(path.replace("\\", "/"))


def _validate_table(table: Any, schema: type[Table]) -> dict[str, Any]:
    """Validate `table` against `schema` and return it with snake_case keys. `-` and `_` are equivalent."""
    if not isinstance(table, dict):
        raise UsageError(f"must be a table, not {truncate_text(repr(table), 80)}")
    hyphenated = {}
    for key, value in table.items():
        if (name := key.replace("_", "-")) in hyphenated:
            raise UsageError(f"`{key}` is given twice")
        items = value if isinstance(value, list) else [value]
        if any(isinstance(item, str) and "\0" in item for item in items):
            raise UsageError(f"`{key}` must not contain a NUL character")
        hyphenated[name] = value
    convert_table(hyphenated, schema)
    return {key.replace("-", "_"): value for key, value in table.items()}
