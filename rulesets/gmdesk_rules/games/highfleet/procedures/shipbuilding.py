"""Creating and naming ships, naming fleets, and assigning flagships."""

import itertools
import re
from collections.abc import Mapping

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.models import MAX_NAME_LENGTH
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.games.highfleet.queries.sides import find_commander, is_player, list_loyal_fleets
from gmdesk_rules.games.highfleet.queries.squadrons import build_squadron
from gmdesk_rules.games.highfleet.state.arsenal import ShipClass
from gmdesk_rules.games.highfleet.state.commanders import CommanderStatus
from gmdesk_rules.games.highfleet.state.fleets import Fleet, Ship
from gmdesk_rules.games.highfleet.state.knowledge import NamedCounter


def commission_ships(world: World, fleet: Fleet, counts: Mapping[str, int]) -> list[Ship]:
    """Add ships to `fleet` by `counts` of class ids, with names such as Negev A1.

    Each side has its own sequence, so a number reveals nothing about other sides. Numbers are never reused.
    """
    prefix = compute_pennant_prefix(world, fleet.side)
    pennant_pattern = re.compile(rf" {re.escape(prefix)}([0-9]{{1,9}})$")
    fleet_ids = {own_fleet.id for own_fleet in world[Fleet].where(side=fleet.side)}
    matches = ((id, pennant_pattern.search(name)) for id, name in world[Ship].name_index.names.items())
    numbers = (int(match[1]) for id, match in matches if match and world[Ship][id].fleet in fleet_ids)
    designs = [world[ShipClass][id] for id, count in counts.items() for _ in range(count)]
    series = f"{fleet.side}.ships"
    counter = world[NamedCounter].get(series) or world[NamedCounter].add(NamedCounter(id=series))
    last_number = max([counter.last, *numbers])
    counter.last = last_number + len(designs)
    ships = [
        Ship(name=f"{design.name} {prefix}{number}"[-MAX_NAME_LENGTH:], fleet=fleet.id, ship_class=design.id)
        for number, design in enumerate(designs, start=last_number + 1)
    ]
    return [world[Ship].add(ship) for ship in ships]


def generate_fleet_name(world: World, side: str, base_name: str) -> str:
    """Return `base_name`, numbered if it is taken. A player's name is checked only against that player's fleets.

    A number therefore reveals no fleet of another side.
    """
    if not is_player(world, side):
        return world[Fleet].generate_unique_name(base_name)[-MAX_NAME_LENGTH:]
    own_names = {fleet.name for fleet in world[Fleet].where(side=side)}
    candidates = (
        (f"{base_name} {number}" if number > 1 else base_name)[-MAX_NAME_LENGTH:] for number in itertools.count(1)
    )
    return next(name for name in candidates if name not in own_names)


def assign_flagship(world: World, side: str) -> None:
    """Make the most expensive ship of `side` the flagship, if its commander is aboard and has none."""
    commander = find_commander(world, side)
    if commander and not commander.flagship and commander.health is CommanderStatus.ABOARD:
        vessels = [
            vessel for fleet in list_loyal_fleets(world, side) for vessel in build_squadron(world, fleet).vessels
        ]
        if vessels:
            commander.flagship = max(vessels, key=lambda vessel: vessel.design.price).ship.id


def compute_pennant_prefix(world: World, side: str) -> str:
    """Return the shortest unique prefix of the name of `side`. A player is compared only with other players."""
    name = world[Side].get_name(side)
    other_names = [
        other.name for other in world[Side] if other.id != side and (other.player or not is_player(world, side))
    ]
    prefixes = (name[:length] for length in range(1, len(name)))
    return next((prefix for prefix in prefixes if not any(other.startswith(prefix) for other in other_names)), name)
