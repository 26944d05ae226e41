"""The actions that add, edit, copy and delete an entity of any type, bypassing the rules."""

from collections import Counter
from collections.abc import Iterable
from copy import deepcopy
from functools import cache
from itertools import count
from typing import Any

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action, OpenAction
from gmdesk_rules.engine.actions.hooks import extra_fields, field_choices
from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.state.fields import FieldSpec, get_fields, list_leaf_fields
from gmdesk_rules.engine.state.kinds import ChoiceField, FieldType, FixedField, Ref
from gmdesk_rules.engine.state.models import Entity, Named, Row, Singleton, field
from gmdesk_rules.engine.state.references import list_cascaded_deletions
from gmdesk_rules.engine.state.table import Table
from gmdesk_rules.engine.state.validation import validate_entity
from gmdesk_rules.engine.state.world import SINGLETON_ID, Schema, World
from gmdesk_rules.engine.text import Message, Value, say


@cache
def create_entity_type_choice(
    schema: Schema, base: type[Entity] = Entity, *, include_singletons: bool = False
) -> ChoiceField:
    """Return a choice of the editable subclasses of `base` by noun. A noun of two games has its game's prefix."""
    editable = [entity_type for entity_type in schema.entity_types.values() if entity_type.is_editable]
    uses = Counter(entity_type.noun for entity_type in editable)
    labels: dict[str, Value] = {}
    for entity_type in editable:
        if issubclass(entity_type, base) and (include_singletons or not issubclass(entity_type, Singleton)):
            owner = schema.find_owner(entity_type)
            prefix = f"{owner.prefix}." if owner and uses[entity_type.noun] > 1 else ""
            labels[entity_type.table] = say("{prefix}{noun}", prefix=prefix, noun=entity_type.noun)
    return ChoiceField(labels, say("kind of thing"))


class _EntityAction(Action):
    """The base of the actions whose fields `what` and `which` name an entity type and one entity of it."""

    @classmethod
    @field_choices("which")
    def list_entities(cls, world: World, what: str) -> FieldType:
        return FixedField(SINGLETON_ID) if issubclass(world.schema.entity_types[what], Singleton) else Ref(what)


def set_nested_values(entity_type: type[Entity], row: Row, values: Row) -> Row:
    """Return a copy of `row` with `values` set at their dotted names. None removes a value."""
    row = deepcopy(
        {name: field.default for name, field in get_fields(entity_type).items() if isinstance(field.default, dict)}
        | row
    )
    for name, value in values.items():
        *path, last = name.split(".")
        container: Any = row
        for part in path:
            container = container[int(part) - 1] if isinstance(container, list) else container.setdefault(part, {})
        if value is None:
            container.pop(last, None)
        else:
            container[last] = value
    return row


def describe_changes(old: Entity, new: Entity, world: World) -> list[Message]:
    def format_leaf(leaf: FieldSpec) -> Value:
        if leaf.default in (None, "", [], {}):
            return say("nothing")
        return leaf.type.format_value(leaf.default, world)

    before = {leaf.name: leaf for leaf in list_leaf_fields(type(old), old.dump_row())}
    return [
        say(
            "{label} {old} → {new}",
            label=leaf.label,
            old=format_leaf(before.get(leaf.name, leaf)),
            new=format_leaf(leaf),
        )
        for leaf in list_leaf_fields(type(new), new.dump_row())
        if leaf.name not in before or leaf.default != before[leaf.name].default
    ]


def _require_free_name(act: Act, entity: Entity) -> None:
    if isinstance(entity, Named):
        others = [other for other in act.world[type(entity)].where(name=entity.name) if other.id != entity.id]
        act.require(
            not others,
            "",
            entity.describe_duplicate_name(),
        )


def _generate_copy_name(table: Table[Entity], original: Entity) -> str:
    """Return the name of `original` with a number that reveals nothing of other owners' things."""
    owner_field = original.owner_field if isinstance(original, Named) else ""
    owner = original.dump_row().get(owner_field)
    taken_names = {row["name"] for row in table.saved_rows.values() if owner is None or row.get(owner_field) == owner}
    return next(name for number in count(2) if (name := f"{original.display_name} {number}") not in taken_names)


class Add(OpenAction):
    """Add a side, a catalogue entry or any other thing, and give its values as name=value."""

    verb = "add"
    title = say("Add")
    positional = ("what", "name")
    is_override = True

    what: str = field("Kind", "What kind of thing to add.")

    @classmethod
    @field_choices("what")
    def list_entity_types(cls, world: World) -> ChoiceField:
        return create_entity_type_choice(world.schema)

    @classmethod
    @extra_fields
    def list_entity_fields(cls, world: World, what: str) -> Iterable[FieldSpec]:
        table = world.get_table(what)
        return list_leaf_fields(table.entity_type, table.entity_type.get_initial_values(table))

    def apply(self, act: Act) -> None:
        table = act.world.get_table(self.what)
        row = set_nested_values(table.entity_type, table.entity_type.get_initial_values(table), self.values)
        entity = validate_entity(table.entity_type, row, str(table.entity_type.noun))
        _require_free_name(act, entity)
        table.add(entity)
        for leaf in list_leaf_fields(table.entity_type, entity.dump_row()):
            if self.values.get(leaf.name) is not None and leaf.default is not None:
                act.add_step(leaf.label, leaf.type.format_value(leaf.default, act.world))
        act.event(say("Added {noun} {name}.", noun=entity.noun, name=entity.display_name))


class Edit(OpenAction, _EntityAction):
    """Set any values of any thing, as name=value. +5 or -5 changes an amount. An empty value resets it."""

    verb = "edit"
    title = say("Edit")
    positional = ("what", "which")
    is_override = True

    what: str = field("Kind", "What kind of thing to edit.")
    which: str = field("Which")

    @classmethod
    @field_choices("what")
    def list_entity_types(cls, world: World) -> ChoiceField:
        return create_entity_type_choice(world.schema, include_singletons=True)

    @classmethod
    @extra_fields
    def list_entity_fields(cls, world: World, what: str, which: str) -> Iterable[FieldSpec]:
        table = world.get_table(what)
        fields = list_leaf_fields(table.entity_type, table[which].dump_row())
        return (leaf._replace(type=leaf.type.bind_current(leaf.default)) for leaf in fields)

    def apply(self, act: Act) -> None:
        table = act.world.get_table(self.what)
        old = table[self.which]
        new = validate_entity(
            table.entity_type,
            set_nested_values(table.entity_type, old.dump_row(), self.values) | {"id": old.id},
            old.display_name,
        )
        if "name" in self.values:
            _require_free_name(act, new)
        changed = describe_changes(old, new, act.world)
        if not changed:
            raise InputError(say("Nothing is changed yet."))
        table.add(new)
        act.event(say("{name}: {changes}.", name=old.display_name, changes=changed))


class Duplicate(_EntityAction):
    """Make a copy of a thing under a new name."""

    verb = "duplicate"
    title = say("Duplicate")
    positional = ("what", "which")
    is_override = True

    what: str = field("Kind", "What kind of thing to copy.")
    which: str = field("Which")
    name: str = field("New name", "Empty: the old name with a number.", default="")

    @classmethod
    @field_choices("what")
    def list_entity_types(cls, world: World) -> ChoiceField:
        return create_entity_type_choice(world.schema, Named)

    def apply(self, act: Act) -> None:
        table = act.world.get_table(self.what)
        original = table[self.which]
        name = self.name or _generate_copy_name(table, original)
        copy = validate_entity(table.entity_type, original.dump_row() | {"name": name}, original.display_name)
        if self.name:
            _require_free_name(act, copy)
        table.add(copy)
        act.event(say("Copied {noun} {name} as {copy}.", noun=copy.noun, name=original.display_name, copy=name))


class Delete(_EntityAction):
    """Delete a thing and what belongs to it. If something else uses it, the refusal names that."""

    verb = "delete"
    title = say("Delete")
    positional = ("what", "which")
    is_override = True

    what: str = field("Kind", "What kind of thing to delete.")
    which: str = field("Which")

    @classmethod
    @field_choices("what")
    def list_entity_types(cls, world: World) -> ChoiceField:
        return create_entity_type_choice(world.schema)

    def apply(self, act: Act) -> None:
        table = act.world.get_table(self.what)
        entity = table[self.which]
        table.remove(entity.id)
        if others := list_cascaded_deletions(act.world.tables, entity, act.world.schema):
            act.add_step(say("Deleted with it"), others)
        act.event(say("Deleted {noun} {name}.", noun=entity.noun, name=entity.display_name))
