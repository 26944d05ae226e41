"""Notifications to sides about other sides' use of their characters, and about defeated and returning fighters."""

from collections.abc import Iterable

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.text import Message, say
from gmdesk_rules.games.overlords.messages import format_side_name
from gmdesk_rules.games.overlords.queries.battle import EncounterContext, create_unit
from gmdesk_rules.games.overlords.queries.characters import CharacterUnit
from gmdesk_rules.games.overlords.queries.units import CombatUnit, find_fighter
from gmdesk_rules.games.overlords.state.characters import Character, CombatantEntity


def notify_lending_sides(act: Act, side: str | None, characters: Iterable[Character], rule: str) -> None:
    """Tell the side of each of `characters` who now works for `side`, without naming the work."""
    for character in characters:
        if character.side != side:
            text = say("{name} now works for: {side}.", name=character.name, side=format_side_name(act.world, side))
            act.tell([character.side], text, rule)


def notify_defeat(act: Act, character_unit: CharacterUnit) -> None:
    """Tell the other sides in the encounter that `character_unit` is out of the fight, without the character's fate."""
    act.tell(_list_other_sides(act, character_unit), _format_defeat(character_unit), "OV-07")


def notify_return(act: Act, combatant: CombatantEntity) -> None:
    """Tell the other sides in the encounter that `combatant` is back in the fight."""
    unit = create_unit(act.world, combatant, find_fighter(act.world, combatant))
    act.tell(_list_other_sides(act, unit), say("{name} is back in the fight.", name=unit.name), "OV-07")


def _format_defeat(unit: CombatUnit) -> Message:
    return say("{name} is out of the fight.", name=unit.name)


def _list_other_sides(act: Act, unit: CombatUnit) -> list[str]:
    """Return the other sides in the encounter of `unit`.

    It builds no units, because a large fight calls it at every defeat.
    """
    if not (act.is_narrating and unit.id):
        return []
    return [side for side in EncounterContext.from_fighter(act.world, unit.id).sides if side != unit.side]
