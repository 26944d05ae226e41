"""From the texts of a form to an action. Wizards and typed commands both come through here."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from pydantic import ValidationError

from gmdesk_rules.engine.actions.action import Action, OpenAction, Rolling
from gmdesk_rules.engine.errors import InputError, MissingValueError
from gmdesk_rules.engine.name_index import NameIndex, fold_name
from gmdesk_rules.engine.state.fields import FieldSpec, get_fields
from gmdesk_rules.engine.state.kinds import FixedField, TextField
from gmdesk_rules.engine.state.models import Row
from gmdesk_rules.engine.state.validation import explain_validation_error
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say

type FieldTexts = Mapping[str, str]
"""What was typed, by field name."""

type Suggester = Callable[[str, World, Row], Any]


class FormField(NamedTuple):
    """The current state of one field of a form. Unless `is_given`, `text` is its default or its saved value."""

    field: FieldSpec
    text: str
    is_given: bool
    error: InputError | None = None


class Form(NamedTuple):
    fields: list[FormField]
    known_values: Row
    action: Action | None
    error: InputError | None

    def get_action(self) -> Action:
        if self.action is None:
            raise self.error or ValueError("a form has an action or an error")
        return self.action


def list_form_fields(action_type: type[Action]) -> list[FieldSpec]:
    """Return the declared fields of `action_type`, in the order in which a form shows them."""
    last = {"faces"} if issubclass(action_type, Rolling) else set()
    hidden = {"values"} if issubclass(action_type, OpenAction) else set()
    fields = [field for field in get_fields(action_type).values() if field.name not in hidden]
    return sorted(fields, key=lambda field: field.name in last)


def narrow_field(action_type: type[Action], field: FieldSpec, world: World, known_values: Row) -> FieldSpec:
    return field._replace(type=action_type.narrow_field(field.name, world, known_values) or field.type)


def index_field_names(names: list[str]) -> NameIndex:
    """Return an index of the field `names` in which a dot separates words, so that `might` finds `stats.might`."""
    return NameIndex(say("field"), {name: name.replace(".", " ") for name in names})


def find_field(fields: Sequence[FieldSpec], key: str) -> str:
    """Return the name of the field that `key` matches: by its name, its last dotted part, its label, or a prefix."""
    names = [field.name for field in fields]
    if key in names:
        return key
    whole = [name for name in names if fold_name(name.rpartition(".")[2]) == fold_name(key)]
    by_name = index_field_names(names)
    if len(whole) != 1 and not by_name.find_matching_keys(key.replace(".", " ")):
        whole = NameIndex(by_name.noun, {field.name: field.label for field in fields}).find_matching_keys(key)
    return whole[0] if len(whole) == 1 else by_name.find_key(key.replace(".", " "))


def fill_form(
    action_type: type[Action], texts: FieldTexts, world: World, *, suggesting: bool | Suggester = False
) -> Form:
    """Parse each of `texts` into its field. With `suggesting`, a field without a text gets its suggested value."""
    suggest = action_type.suggest_value if suggesting is True else suggesting
    form_fields: list[FormField] = []
    known_values: Row = {}
    for declared in list_form_fields(action_type):
        field = narrow_field(action_type, declared, world, known_values)
        if isinstance(field.type, FixedField):
            known_values |= {} if field.type.value is None else {field.name: field.type.value}
            # A wizard can hold a text from before an earlier field changed, so only a typed command is refused.
            if texts.get(field.name) and not suggesting:
                return Form(
                    form_fields, known_values, None, InputError(say("{label} does not apply here.", label=field.label))
                )
            continue
        text = texts.get(field.name)
        if text is None and suggest and (value := suggest(field.name, world, known_values)) is not None:
            text = field.type.format_value(value, world)
        form_fields.append(_parse_field(field, text, world, known_values))
    try:
        if issubclass(action_type, OpenAction) and not any(form_field.error for form_field in form_fields):
            further = {key: text for key, text in texts.items() if key not in get_fields(action_type)}
            form_fields += _parse_extra_fields(action_type, further, world, known_values)
    except InputError as error:
        return Form(form_fields, known_values, None, error)
    return _build_form(action_type, form_fields, known_values)


def format_action_fields(action: Action, world: World) -> dict[str, str]:
    """Return the field texts that parse to `action`, without the fields that have their default."""
    defaults = {field.name: field.default for field in list_form_fields(type(action)) if not field.required}
    row = action.dump_row()
    default_names = {name for name, value in row.items() if name in defaults and value == defaults[name]}
    return {name: text for name, text in format_fields(type(action), row, world).items() if name not in default_names}


def format_fields(action_type: type[Action], row: Row, world: World) -> dict[str, str]:
    """Return the text of each field of `action_type` that has a value in `row`."""
    fields = [
        narrow_field(action_type, field, world, row) for field in list_form_fields(action_type) if field.name in row
    ]
    asked = [field for field in fields if not isinstance(field.type, FixedField)]
    texts = {field.name: _format_field(field, row[field.name], world) for field in asked}
    if issubclass(action_type, OpenAction) and (values := row.get("values")):
        further = [field for field in action_type.list_extra_fields(world, row) if field.name in values]
        texts |= {field.name: _format_field(field, values[field.name], world) for field in further}
    return texts


def _format_field(field: FieldSpec, value: Any, world: World) -> str:
    return "" if value is None else field.type.format_value(value, world)


def _parse_field(field: FieldSpec, text: str | None, world: World, known_values: Row) -> FormField:
    """Parse `text` into `known_values`. If that fails, the returned field holds the error."""
    if text is None or not text.strip():
        if field.required:
            return FormField(
                field, "", text is not None, MissingValueError(say("{label}: a value is needed.", label=field.label))
            )
        if field.default is not None:
            known_values[field.name] = field.default
        return FormField(field, _format_field(field, field.default, world) if text is None else text, text is not None)
    try:
        known_values[field.name] = field.type.parse_text(
            text if isinstance(field.type, TextField) else text.strip(), world
        )
    except InputError as error:
        return FormField(
            field, text, True, type(error)(say("{label}: {reason}", label=field.label, reason=error.reason))
        )
    return FormField(field, text, True)


def _parse_extra_fields(
    action_type: type[OpenAction], texts: FieldTexts, world: World, known_values: Row
) -> Iterator[FormField]:
    fields = list(action_type.list_extra_fields(world, known_values))
    given = {find_field(fields, key): text for key, text in texts.items()}
    values = known_values["values"] = {}
    for field in fields:
        if field.name in given:
            values[field.name] = None
            yield _parse_field(field._replace(default=None), given[field.name], world, values)
        else:
            yield _parse_field(field._replace(required=field.required and field.default is None), None, world, {})


def _build_form(action_type: type[Action], form_fields: list[FormField], known_values: Row) -> Form:
    errors = [form_field.error for form_field in form_fields if form_field.error]
    if errors:
        return Form(
            form_fields, known_values, None, min(errors, key=lambda error: isinstance(error, MissingValueError))
        )
    try:
        return Form(form_fields, known_values, action_type.model_validate(known_values), None)
    except ValidationError as failure:
        key, reason = explain_validation_error(failure, action_type)
        field = get_fields(action_type).get(key.partition(".")[0])
        error = InputError(say("{label}: {reason}", label=field.label, reason=reason) if field else reason)
        marked = [
            form_field._replace(error=error) if field and form_field.field.name == field.name else form_field
            for form_field in form_fields
        ]
        return Form(marked, known_values, None, error)
