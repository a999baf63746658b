"""The type of a parameter or a result, inferred from example values."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import Any, NamedTuple

from verifier.core.values import COLLECTION_TYPES


class TypeKind(Enum):
    BOOLEAN = auto()
    INTEGER = auto()
    FLOAT = auto()
    TEXT = auto()
    LIST = auto()
    OTHER = auto()  # a mapping, a union of types, or unknown


class ValueType(NamedTuple):
    kind: TypeKind
    item_type: ValueType | None = None  # of a list
    may_be_empty: bool = False  # text that may be empty
    is_single_character: bool = False  # text of one character, or a number of one digit
    is_multiline: bool = False
    is_mapping: bool = False

    @property
    def leaf_type(self) -> ValueType:
        """The innermost item type, or this type if it is not a list."""
        return self.item_type.leaf_type if self.item_type else self

    def is_list_of(self, kind: TypeKind) -> bool:
        return bool(self.item_type and self.item_type.kind is kind)


BOOLEAN = ValueType(TypeKind.BOOLEAN)
INTEGER = ValueType(TypeKind.INTEGER)
TEXT = ValueType(TypeKind.TEXT)
UNTYPED = ValueType(TypeKind.OTHER)


def build_list_type(item_type: ValueType) -> ValueType:
    return ValueType(TypeKind.LIST, item_type)


def infer_type(examples: Iterable[Any]) -> ValueType:
    values = list(examples)
    types = set(map(type, values))
    if types == {bool}:
        return BOOLEAN
    if types == {int}:
        return ValueType(TypeKind.INTEGER, is_single_character=all(0 <= value <= 9 for value in values))
    if types in ({float}, {int, float}):
        return ValueType(TypeKind.FLOAT)
    if types == {str}:
        is_character, is_multiline = set(map(len, values)) == {1}, any("\n" in value for value in values)
        return ValueType(
            TypeKind.TEXT, may_be_empty="" in values, is_single_character=is_character, is_multiline=is_multiline
        )
    if values and all(issubclass(value_type, COLLECTION_TYPES) for value_type in types):
        return build_list_type(infer_type(item for value in values for item in value))
    return UNTYPED._replace(is_mapping=types == {dict})
