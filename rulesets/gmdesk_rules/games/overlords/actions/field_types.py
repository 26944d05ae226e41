"""The field types that the form hooks of several actions return."""

from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.state.kinds import FieldType, FixedField, Ref
from gmdesk_rules.engine.state.number_fields import AmountField
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.overlords.queries.battle import EncounterContext
from gmdesk_rules.games.overlords.state.ships import Compartment


class NonNegativeAmountField(AmountField):
    """An `AmountField` that rejects a negative result with an error that names `current`."""

    def __init__(self, current: int) -> None:
        super().__init__(current)
        self._current_amount = current

    def parse_text(self, text: str, world: World) -> int:
        result = int(super().parse_text(text, world))
        if result < 0:
            reason = say(
                "“{text}” would leave {result}: the present amount is {current}.",
                text=text,
                result=result,
                current=self._current_amount,
            )
            raise InputError(reason)
        return result


def hide_field_unless(is_applicable: bool) -> FieldType | None:
    """Return the result of a choices hook that removes its field from the form unless `is_applicable`."""
    return None if is_applicable else FixedField()


def build_compartment_field(battle: EncounterContext) -> FieldType:
    return Ref(Compartment.table, among=list(battle.interior.compartments_by_id)) if battle.interior else FixedField()
