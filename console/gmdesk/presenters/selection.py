"""The selected entities and hex, and prefilling an action's fields from them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gmdesk_rules.engine.actions.action import Action, OpenAction
from gmdesk_rules.engine.actions.forms import format_fields, list_form_fields
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.collection_fields import ListField
from gmdesk_rules.engine.state.fields import FieldSpec
from gmdesk_rules.engine.state.kinds import FieldType, HexField, Ref
from gmdesk_rules.engine.state.models import Entity, Row
from gmdesk_rules.engine.state.world import World


class Selection(NamedTuple):
    """`subjects` are the selected entities, most specific first. `related` entities are used only for prefilling."""

    subjects: Sequence[Entity] = ()
    related: Sequence[Entity] = ()
    position: Hex | None = None

    def prefill_fields(self, action_type: type[Action], world: World, given: Row | None = None) -> dict[str, str]:
        """Return field texts for `action_type`: `given`, and the selected values that the action does not exclude."""
        row = dict(given or {})
        self._assign_to_fields(row, list_form_fields(action_type))
        for name in [name for name in row if name not in (given or ())]:
            narrowed_type = None if name in action_type.positional[:1] else action_type.narrow_field(name, world, row)
            if action_type.vetoes_prefill(name, world, row) or _excludes_value(narrowed_type, row[name]):
                del row[name]
        if issubclass(action_type, OpenAction) and given:
            row["values"] = {}
            self._assign_to_fields(
                row["values"], [field for field in action_type.list_extra_fields(world, row) if field.required]
            )
        return format_fields(action_type, row, world)

    def is_subject_of_action(self, action_type: type[Action]) -> bool:
        """Return whether a required or first positional field of `action_type` accepts part of this selection."""
        leading_fields = [
            field
            for field in list_form_fields(action_type)
            if field.required or field.name in action_type.positional[:1]
        ]
        accepts_position = self.position is not None and any(
            isinstance(field.type, HexField) for field in leading_fields
        )
        return accepts_position or any(
            _accepts_entity(field, entity) for field in leading_fields for entity in (*self.subjects, *self.related)
        )

    def _assign_to_fields(self, row: Row, fields: Iterable[FieldSpec]) -> None:
        fields = list(fields)
        for entity in {entity.address: entity for entity in (*self.subjects, *self.related)}.values():
            if field := next(
                (field for field in fields if field.name not in row and _accepts_entity(field, entity)), None
            ):
                row[field.name] = [entity.id] if isinstance(field.type, ListField) else entity.id
        if self.position is not None:
            unfilled_fields = (field for field in fields if isinstance(field.type, HexField) and field.name not in row)
            row |= {field.name: list(self.position)} if (field := next(unfilled_fields, None)) else {}


def _accepts_entity(field: FieldSpec, entity: Entity) -> bool:
    field_type = field.type.item_type if isinstance(field.type, ListField) else field.type
    return isinstance(field_type, Ref) and field_type.table == entity.table


def _excludes_value(narrowed_type: FieldType | None, value: object) -> bool:
    """Return whether `narrowed_type` excludes the selected `value`, as a target excludes the firing ship."""
    field_type = narrowed_type.item_type if isinstance(narrowed_type, ListField) else narrowed_type
    id = value[0] if isinstance(value, list) else value
    return isinstance(field_type, Ref) and field_type.among is not None and id not in field_type.among
