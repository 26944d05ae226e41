"""Lookup of characters, squads and machines by id."""

from gmdesk_rules.engine.errors import MissingValueError
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.overlords.state.characters import Character, CombatantEntity
from gmdesk_rules.games.overlords.state.units import Machine, Squad


def list_combatants(
    world: World, character_ids: list[str], squad_ids: list[str], machine_ids: list[str]
) -> list[CombatantEntity]:
    """Return the characters, then the squads, then the machines with these ids, without duplicates."""
    ids_by_type: dict[type[CombatantEntity], list[str]] = {
        Character: character_ids,
        Squad: squad_ids,
        Machine: machine_ids,
    }
    return [world[entity_type][id] for entity_type, ids in ids_by_type.items() for id in dict.fromkeys(ids)]


def require_combatants(
    world: World, character_ids: list[str], squad_ids: list[str], machine_ids: list[str]
) -> list[CombatantEntity]:
    """Return the combatants with these ids. Raise `MissingValueError` if all three lists are empty."""
    combatants = list_combatants(world, character_ids, squad_ids, machine_ids)
    if not combatants:
        raise MissingValueError(say("Name a character, a squad or a machine."))
    return combatants
