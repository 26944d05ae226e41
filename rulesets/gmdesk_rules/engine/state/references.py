"""Referential integrity: no saved row may refer to a missing entity."""

from collections.abc import Iterator
from typing import Any

from gmdesk_rules.engine.errors import InputError, RuleViolationError
from gmdesk_rules.engine.name_index import suggest_alternative
from gmdesk_rules.engine.state.changes import Change, Tables, apply_changes, diff_rows
from gmdesk_rules.engine.state.collection_fields import ListField, MappingField
from gmdesk_rules.engine.state.fields import FieldSpec, ModelField, get_reference_fields
from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import Entity, Row
from gmdesk_rules.engine.state.world import Schema
from gmdesk_rules.engine.text import Message, say

_MAX_LISTED_REFERRERS = 8


def apply_delete_rules(tables: Tables, changes: list[Change], schema: Schema) -> list[Change]:
    """Return `changes` followed by the changes that their deletions cause. Raise if a reference would dangle."""
    state, latest = apply_changes(tables, changes), changes
    deleted: dict[str, Message] = {}
    while deleted_addresses := {
        f"{c.table}/{c.id}": _describe_row(schema, c.table, c.id, c.old or {}) for c in latest if c.new is None
    }:
        deleted |= deleted_addresses
        latest = list(_compute_delete_effects(state, set(deleted_addresses), schema))
        state, changes = apply_changes(state, latest), changes + latest
    _refuse_if_used(state, deleted, schema)
    for change in changes:
        if change.new and change.id in state.get(change.table, {}):
            check_references(state, schema, change.table, change.id)
    return changes


def list_cascaded_deletions(tables: Tables, entity: Entity, schema: Schema) -> list[Message]:
    """Return a description of each entity that is deleted together with `entity`."""
    deletion = Change(entity.table, entity.id, tables[entity.table][entity.id], None)
    _, *entailed = apply_delete_rules(tables, [deletion], schema)
    return [
        _describe_row(schema, change.table, change.id, change.old or {}) for change in entailed if change.new is None
    ]


def check_references(tables: Tables, schema: Schema, table: str, id: str) -> None:
    row = tables[table][id]
    for field in get_reference_fields(schema.entity_types[table]):
        for _, address in _list_field_references(field, row):
            target, _, target_id = address.partition("/")
            if target_id not in tables.get(target, {}):
                raise InputError(
                    say(
                        "{key}: {table} has no “{id}”.{hint}",
                        key=f"{table}.{id}.{field.name}",
                        table=target,
                        id=target_id,
                        hint=suggest_alternative(target_id, tables.get(target, {})),
                    )
                )


def _list_field_references(field: FieldSpec, row: Row) -> Iterator[tuple[Ref, str]]:
    return field.type.list_references(row[field.name]) if field.name in row else iter(())


def _find_referrers(
    tables: Tables, deleted_addresses: set[str], schema: Schema
) -> Iterator[tuple[str, str, list[tuple[FieldSpec, Ref, str]]]]:
    """Yield each row that refers to one of `deleted_addresses`, with those references."""
    affected_tables = {address.partition("/")[0] for address in deleted_addresses} | {"*"}
    for table, rows in tables.items() if deleted_addresses else ():
        fields = [
            field
            for field in get_reference_fields(schema.entity_types[table])
            if field.type.get_target_tables() & affected_tables
        ]
        for id, row in rows.items() if fields else ():
            references = [
                (f, ref, address)
                for f in fields
                for ref, address in _list_field_references(f, row)
                if address in deleted_addresses
            ]
            if references:
                yield table, id, references


def _compute_delete_effects(tables: Tables, deleted_addresses: set[str], schema: Schema) -> Iterator[Change]:
    for table, id, references in _find_referrers(tables, deleted_addresses, schema):
        row = tables[table][id]
        if any(ref.on_delete == "cascade" for _, ref, _ in references):
            yield Change(table, id, row, None)
            continue
        cleared = row | {
            field.name: _remove_references(field, row[field.name], deleted_addresses)
            for field, ref, _ in references
            if ref.on_delete == "clear"
        }
        if change := diff_rows(table, id, row, {name: value for name, value in cleared.items() if value is not None}):
            yield change


def _remove_references(field: FieldSpec, value: Any, deleted_addresses: set[str]) -> Any:
    """Return `value` without the parts that refer to `deleted_addresses`, or None if no part is left."""

    def is_unaffected(part: Any) -> bool:
        return not any(address in deleted_addresses for _, address in field.type.list_references(part))

    if isinstance(field.type, ListField):
        return [item for item in value if is_unaffected([item])]
    if isinstance(field.type, MappingField):
        return {key: item for key, item in value.items() if is_unaffected({key: item})}
    return value if isinstance(field.type, ModelField) else None


def _refuse_if_used(tables: Tables, deleted: dict[str, Message], schema: Schema) -> None:
    referrers = list(_find_referrers(tables, set(deleted), schema))
    if referrers:
        users = [
            _describe_row(schema, table, id, tables[table][id]) for table, id, _ in referrers[:_MAX_LISTED_REFERRERS]
        ]
        more = ["…"] * (len(referrers) > _MAX_LISTED_REFERRERS)
        _, _, address = referrers[0][2][0]
        raise RuleViolationError(
            say(
                "Cannot delete {thing}. It is used by: {users}.",
                thing=deleted[address],
                users=[*users, *more],
            )
        )


def _describe_row(schema: Schema, table: str, id: str, row: Row) -> Message:
    return say("{noun} {name}", noun=schema.entity_types[table].noun, name=row.get("name", id))
