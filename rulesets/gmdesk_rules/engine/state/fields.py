"""Deriving the list of a model's fields, with their field types, from its annotations."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, TypeAliasType, Union, get_args, get_origin

from pydantic_core import to_jsonable_python

from gmdesk_rules.engine.hexes import Hex, Leg
from gmdesk_rules.engine.state.collection_fields import ListField, MappingField
from gmdesk_rules.engine.state.kinds import ChoiceField, FieldType, FlagField, HexField, Ref, RouteField, TextField
from gmdesk_rules.engine.state.models import Model, Row, serialize_exact
from gmdesk_rules.engine.state.number_fields import NumberField
from gmdesk_rules.engine.text import Choice, Message, Value, say

_SIMPLE_FIELD_TYPES: dict[Any, FieldType] = {
    str: TextField(),
    bool: FlagField(),
    Hex: HexField(),
    list[Leg]: RouteField(),
}


class FieldSpec(NamedTuple):
    """One field of a form. `default` is plain data, and `name` has dots if the field is nested in another."""

    name: str
    label: Message
    help: Message
    type: FieldType
    required: bool
    default: Any


class ModelField(FieldType):
    """A model inside another. It is edited one field at a time."""

    def __init__(self, model: type[Model]) -> None:
        self.model = model

    def list_references(self, value: Any) -> Iterator[tuple[Ref, str]]:
        for field in get_reference_fields(self.model):
            if field.name in value:
                yield from field.type.list_references(value[field.name])

    def get_target_tables(self) -> set[str]:
        return {table for field in get_reference_fields(self.model) for table in field.type.get_target_tables()}


class OpaqueField(FieldType):
    """Data that only the rules write."""


@cache
def get_fields(model: type[Model]) -> dict[str, FieldSpec]:
    fields = {}
    for name, info in model.model_fields.items():
        if info.exclude:
            continue
        default = None if info.is_required() else info.get_default(call_default_factory=True)
        fields[name] = FieldSpec(
            name=name,
            label=Message(info.title or name),
            help=Message(info.description or ""),
            type=_infer_field_type(info.annotation, info.metadata),
            required=info.is_required(),
            default=convert_to_plain_data(default),
        )
    return fields


@cache
def get_reference_fields(model: type[Model]) -> list[FieldSpec]:
    return [field for field in get_fields(model).values() if field.type.get_target_tables()]


def list_leaf_fields(model: type[Model], row: Row) -> Iterator[FieldSpec]:
    """Yield every field of `model` that can be typed, nested ones included, with its value in `row` as its default."""
    for field in get_fields(model).values():
        yield from _expand_field(field._replace(default=row.get(field.name, field.default)))


def _expand_field(field: FieldSpec) -> Iterator[FieldSpec]:
    def create_child(key: object, label: Value, field_type: FieldType, value: Any) -> FieldSpec:
        both = say("{outer}: {inner}", outer=field.label, inner=label)
        return FieldSpec(f"{field.name}.{key}", both, field.help, field_type, False, value)

    match field.type:
        case ModelField(model=model):
            for leaf in list_leaf_fields(model, field.default or {}):
                yield create_child(leaf.name, leaf.label, leaf.type, leaf.default)._replace(help=leaf.help)
        case MappingField(key_type=ChoiceField(labels=labels), item_type=item):
            for key, label in labels.items():
                yield from _expand_field(create_child(key, label, item, (field.default or {}).get(key)))
        case MappingField(item_type=ModelField() | OpaqueField() as item):
            for key, value in (field.default or {}).items():
                yield from _expand_field(create_child(key, key, item, value))
        case ListField(item_type=ModelField() | OpaqueField() as item):
            for number, value in enumerate(field.default or (), start=1):
                yield from _expand_field(create_child(number, number, item, value))
        case OpaqueField():
            pass
        case _:
            yield field


def convert_to_plain_data(default: Any) -> Any:
    if isinstance(default, Fraction):
        return serialize_exact(default)
    if isinstance(default, Model):
        return default.dump_row()
    return None if isinstance(default, Message) else to_jsonable_python(default)


def _has_negative_minimum(metadata: Any) -> bool:
    """Return whether pydantic's constraints declare a range that extends below zero, as that of a modifier does."""
    constraints = (constraint for item in metadata for constraint in getattr(item, "metadata", [item]))
    return any(getattr(constraint, "ge", getattr(constraint, "gt", 0)) < 0 for constraint in constraints)


def _infer_field_type(annotation: Any, metadata: Any = ()) -> FieldType:
    if chosen := [item for item in metadata if isinstance(item, FieldType)]:
        return chosen[-1]
    if isinstance(annotation, TypeAliasType):
        return _infer_field_type(annotation.__value__, metadata)
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _infer_field_type(arguments[0], [*arguments[1:], *metadata])
    if origin in (Union, UnionType):
        given = [argument for argument in arguments if argument is not NoneType]
        if len(given) == 1:
            return _infer_field_type(given[0], metadata)
    if annotation in (int, Fraction):
        return NumberField(is_integer=annotation is int, is_amount=not _has_negative_minimum(metadata))
    return _infer_structured_type(annotation)


def _infer_structured_type(annotation: Any) -> FieldType:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Literal or annotation in (Message, Any):
        return OpaqueField()
    if annotation in _SIMPLE_FIELD_TYPES:
        return _SIMPLE_FIELD_TYPES[annotation]
    if origin is list:
        return ListField(_infer_field_type(arguments[0]))
    if origin is dict:
        return MappingField(_infer_field_type(arguments[0]), _infer_field_type(arguments[1]))
    if isinstance(annotation, type) and issubclass(annotation, Choice):
        return ChoiceField({choice.value: choice.label for choice in annotation})
    if isinstance(annotation, type) and issubclass(annotation, Model):
        return ModelField(annotation)
    raise TypeError(f"no field type is known for {annotation}; use OpaqueField() for data that only the rules write")
