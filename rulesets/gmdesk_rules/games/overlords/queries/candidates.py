"""The candidates that wizards offer. These queries read saved rows, so that a keystroke does not build every sheet."""

from collections.abc import Sequence

from gmdesk_rules.engine.state.world import World
from gmdesk_rules.games.overlords.queries.stores import get_store
from gmdesk_rules.games.overlords.state.abilities import Ability, Stat
from gmdesk_rules.games.overlords.state.catalogue import Product
from gmdesk_rules.games.overlords.state.characters import Character, Fate
from gmdesk_rules.games.overlords.state.facilities import Facility
from gmdesk_rules.games.overlords.state.gear import ProductForm
from gmdesk_rules.games.overlords.state.references import OwnedRef


def get_character_side(world: World, character_id: str | None) -> str | None:
    return None if character_id is None else world[Character][character_id].side


def resolve_acting_side(world: World, side: str | None, leader_id: str | None) -> str | None:
    """Return `side` if it is given, or else the side of the character `leader_id`."""
    return side or get_character_side(world, leader_id)


def rank_characters(world: World, ability: Ability, candidate_ids: Sequence[str] | None = None) -> list[str]:
    """Return the ids of the living characters among `candidate_ids`, in descending order of `ability`."""
    rows = world[Character].saved_rows
    column = "stats" if isinstance(ability, Stat) else "skills"
    living = [
        id
        for id in (world[Character].ids if candidate_ids is None else candidate_ids)
        if rows[id]["fate"] == Fate.ALIVE
    ]
    return sorted(living, key=lambda id: -rows[id][column].get(ability, 0))


def list_available_characters(world: World, side: str | None) -> list[str]:
    """Return the ids of the characters of `side`, or of the master's own if it has none.

    If `side` is None, return all.
    """
    return _list_side_characters(world, side) or _list_side_characters(world, None) if side else world[Character].ids


def build_side_character_ref(world: World, side: str | None) -> OwnedRef:
    """Return the field type that offers the characters of `side` and the master's own. With no side, it offers all."""
    return OwnedRef(
        Character.table, among=_list_side_characters(world, side) + _list_side_characters(world, None) if side else None
    )


def list_allies(world: World, character_id: str) -> list[str]:
    """Return the ids of the other characters on the side of `character_id`."""
    return [id for id in _list_side_characters(world, get_character_side(world, character_id)) if id != character_id]


def list_available_facilities[F: Facility](world: World, facility_type: type[F], side: str | None) -> list[F]:
    """Return the facilities of `side`, then those without a side."""
    own_facilities = world[facility_type].where(side=side) if side else []
    return own_facilities + world[facility_type].where(side=None)


def _list_side_characters(world: World, side: str | None) -> list[str]:
    rows = world[Character].saved_rows
    return [id for id in world[Character].ids if rows[id].get("side") == side]


def list_designs_by_form(world: World, *forms: ProductForm) -> list[str]:
    rows = world[Product].saved_rows
    return [id for id in world[Product].ids if rows[id].get("form") in forms]


def list_open_designs(world: World, side: str | None) -> list[str]:
    """Return the ids of the products that `side` may make: its own designs, and those of no side."""
    rows = world[Product].saved_rows
    return [id for id in world[Product].ids if rows[id].get("side") in (None, side)]


def list_designs_stocked_first(world: World, side: str | None, *forms: ProductForm) -> list[str]:
    """Return the ids of the designs with one of `forms`: those in the inventory of `side`, then the others that it may
    use.
    """
    inventory = get_store(world, side).inventory
    available = {*inventory, *list_open_designs(world, side)}
    return sorted(
        (id for id in list_designs_by_form(world, *forms) if id in available), key=lambda id: not inventory.get(id)
    )
