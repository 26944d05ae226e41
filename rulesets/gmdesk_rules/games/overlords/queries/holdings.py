"""The entities that a side owns. These queries read saved rows, so they build no other side's models."""

from collections.abc import Iterable, Sequence

from gmdesk_rules.engine.state.models import Entity, Named
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.games.overlords.queries.battle import EncounterContext
from gmdesk_rules.games.overlords.queries.stores import get_store
from gmdesk_rules.games.overlords.queries.units import CombatUnit
from gmdesk_rules.games.overlords.state.catalogue import Product
from gmdesk_rules.games.overlords.state.characters import Character
from gmdesk_rules.games.overlords.state.encounters import Encounter
from gmdesk_rules.games.overlords.state.facilities import Laboratory, RitualCircle, Tool
from gmdesk_rules.games.overlords.state.projects import Production, Research
from gmdesk_rules.games.overlords.state.stores import SideStore
from gmdesk_rules.games.overlords.state.units import Machine, Squad

_OWNED_ENTITY_TYPES: tuple[type[Entity], ...] = (
    SideStore,
    Character,
    Squad,
    Machine,
    Product,
    Production,
    Research,
    Tool,
    Laboratory,
    RitualCircle,
)


def list_owned_ids(world: World, entity_type: type[Entity], side: str) -> list[str]:
    """Return the ids of the entities of `side`, sorted by name for the reason given in `sort_by_name`."""
    rows = world[entity_type].saved_rows
    ids = (id for id in world[entity_type].ids if rows[id].get("side") == side)
    return sorted(ids, key=lambda id: rows[id]["name"].casefold())


def sort_by_name[E: Named](entities: Iterable[E]) -> list[E]:
    """Return `entities` sorted by name.

    Ids are numbered across all sides, so id order would depend on other sides' entities.
    """
    return sorted(entities, key=lambda entity: entity.name.casefold())


def find_participating_sides(world: World) -> set[str | None]:
    """Return the sides that own an entity of this game. The others play only the campaign's other games."""
    return {row.get("side") for entity_type in _OWNED_ENTITY_TYPES for row in world[entity_type].saved_rows.values()}


def list_known_designs(world: World, side: str) -> list[str]:
    """Return the ids of the products that `side` has designed, is producing, has in its inventory or uses."""
    known_ids = {*list_owned_ids(world, Product, side), *get_store(world, side).inventory}
    known_ids |= {project.product for project in world[Production].where(side=side)}
    known_ids |= {machine.design for machine in world[Machine].where(side=side)}
    for bearer in (*world[Character].where(side=side), *world[Squad].where(side=side)):
        known_ids.update(bearer.gear)
    return [product.id for product in sort_by_name(world[Product]) if product.id in known_ids]


def list_side_battles(world: World, side: str) -> list[tuple[EncounterContext, Sequence[CombatUnit]]]:
    """Return the encounters of `side`, each with its units by name.

    Initiative order would disclose the enemy's sheets.
    """
    battles = [EncounterContext(world, encounter) for encounter in sort_by_name(world[Encounter])]
    side_battles = [battle for battle in battles if side in battle.sides]
    return [
        (battle, sorted(battle.units, key=lambda unit: (unit.side != side, unit.name, unit.id)))
        for battle in side_battles
    ]
