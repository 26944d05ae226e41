"""Form hooks: class methods of an action that adapt its form to the world and to the fields filled in so far.

    @classmethod
    @field_choices("tool")
    def list_suitable_tools(cls, world: World, engineer: str, product: str | None = None) -> Ref: ...

Each parameter after `world` has the name and the type of a field, which is checked when the action's class is created.
A hook is called once the fields of all its parameters without a default have values. A subclass replaces a hook by
declaring another for the same field.
"""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from functools import cache
from inspect import Parameter, signature
from types import FunctionType, NoneType
from typing import Annotated, Any, NamedTuple, TypeAliasType, Union, get_args, get_origin

lazy from pydantic import TypeAdapter, ValidationError

from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.fields import FieldSpec
from gmdesk_rules.engine.state.kinds import FieldType
from gmdesk_rules.engine.state.models import Model, Row
from gmdesk_rules.engine.state.world import World

_DECLARATION_ATTRIBUTE = "_form_hook_keys"


class HookRole(Enum):
    CHOICES = auto()
    SUGGESTION = auto()
    PREFILL_VETO = auto()
    ROUTE_ORIGIN = auto()
    EXTRA_FIELDS = auto()


type HookKey = tuple[HookRole, str]
"""A role and a field's name. The name is empty for a hook of the whole form."""


def field_choices[F: Callable[..., FieldType | None]](*field_names: str) -> Callable[[F], F]:
    """Declare a hook that returns a narrower field type, such as `Ref(table, among=ids)`, or `FixedField()`."""
    return lambda method: _declare_hook(method, HookRole.CHOICES, field_names)


def field_suggestion[F: Callable[..., object]](*field_names: str) -> Callable[[F], F]:
    """Declare a hook that returns the value, of the field's type, with which a wizard prefills it, or None."""
    return lambda method: _declare_hook(method, HookRole.SUGGESTION, field_names)


def field_prefill_veto[F: Callable[..., bool]](*field_names: str) -> Callable[[F], F]:
    """Declare a hook that returns True if a wizard must not prefill the field from the selection."""
    return lambda method: _declare_hook(method, HookRole.PREFILL_VETO, field_names)


def route_origin[F: Callable[..., Hex | None]](method: F) -> F:
    """Declare the hook that returns the hex where the action's route starts, so that the route can be drawn."""
    return _declare_hook(method, HookRole.ROUTE_ORIGIN, [""])


def extra_fields[F: Callable[..., Iterable[FieldSpec]]](method: F) -> F:
    """Declare the hook that returns the further fields of an `OpenAction`."""
    return _declare_hook(method, HookRole.EXTRA_FIELDS, [""])


class FormHook(NamedTuple):
    """A hook of `model`, with whether each of its field parameters is required."""

    model: type[Model]
    method: Callable[..., Any]
    parameters: dict[str, bool]

    def call_with_values(self, world: World, values: Row) -> Any:
        """Call the hook with the plain data `values` converted to the fields' types. Return None if one is missing."""
        arguments = {}
        for name, is_required in self.parameters.items():
            if (value := _convert_value(self.model, name, values.get(name))) is not None:
                arguments[name] = value
            elif is_required:
                return None
        return self.method(world, **arguments)


def collect_hooks(model: type[Model]) -> dict[HookKey, FormHook]:
    """Return the hooks of `model` and its bases. Raise `TypeError` if one does not match the fields."""
    bases = [base for base in reversed(model.__mro__) if base not in Model.__mro__]
    method_names = {key: name for base in bases for key, name in _collect_declarations(base).items()}
    return {key: _create_hook(model, key, method_name) for key, method_name in method_names.items()}


def _declare_hook[F](method: F, role: HookRole, field_names: Iterable[str]) -> F:
    setattr(method, _DECLARATION_ATTRIBUTE, [(role, name) for name in field_names])
    return method


@cache
def _collect_declarations(owner: type) -> dict[HookKey, str]:
    """Return the name of each hook method in the body of the class `owner`, by the keys that it declares."""
    method_names: dict[HookKey, str] = {}
    for name, member in vars(owner).items():
        if type(member) in (classmethod, staticmethod):
            method_names |= dict.fromkeys(getattr(member.__func__, _DECLARATION_ATTRIBUTE, ()), name)
        elif type(member) is FunctionType and hasattr(member, _DECLARATION_ATTRIBUTE):
            raise TypeError(f"{owner.__name__}.{name}: a form hook must be a class or static method")
    return method_names


def _create_hook(model: type[Model], key: HookKey, method_name: str) -> FormHook:
    role, field_name = key
    method, location = getattr(model, method_name), f"{model.__name__}.{method_name}"
    method_signature = signature(method)
    _, *parameters = method_signature.parameters.values()
    for name in filter(None, [field_name, *(parameter.name for parameter in parameters)]):
        if name not in model.model_fields:
            raise TypeError(f"{location}: {model.__name__} has no field {name!r}")
    annotations = [(parameter.name, parameter.annotation) for parameter in parameters]
    if role is HookRole.SUGGESTION and method_signature.return_annotation is not None:
        annotations.append((field_name, method_signature.return_annotation))
    for name, annotation in annotations:
        if (actual := _strip_annotation(annotation)) != (expected := _get_field_annotation(model, name)):
            raise TypeError(f"{location}: the field {name!r} has the type {expected}, and the hook declares {actual}")
    return FormHook(model, method, {parameter.name: parameter.default is Parameter.empty for parameter in parameters})


def _strip_annotation(annotation: Any) -> Any:
    """Return `annotation` without aliases, metadata and None, at any depth."""
    if isinstance(annotation, type):
        return annotation
    if isinstance(annotation, TypeAliasType):
        return _strip_annotation(annotation.__value__)
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _strip_annotation(arguments[0])
    if origin is Union and len(members := [member for member in arguments if member is not NoneType]) == 1:
        return _strip_annotation(members[0])
    return origin[*map(_strip_annotation, arguments)] if origin in (list, dict) else annotation


@cache
def _get_field_annotation(model: type[Model], name: str) -> Any:
    return _strip_annotation(model.model_fields[name].annotation)


def _convert_value(model: type[Model], name: str, value: Any) -> Any:
    """Return the plain `value` as the type of the field `name`, or None if it is missing or invalid."""
    if value is None or _get_field_annotation(model, name) in (str, int, bool, list[str], dict[str, int]):
        return value
    try:
        return _create_adapter(model, name).validate_python(value)
    except ValidationError:
        return None


@cache
def _create_adapter(model: type[Model], name: str) -> TypeAdapter[Any]:
    return TypeAdapter(model.model_fields[name].rebuild_annotation())
