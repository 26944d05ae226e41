"""Cargo volumes and the ships available to a new commander (HF-12, HF-48)."""

from gmdesk_rules.engine.state.world import World
from gmdesk_rules.games.highfleet.rules.trade import PART_VOLUME
from gmdesk_rules.games.highfleet.state.arsenal import ShipClass
from gmdesk_rules.games.highfleet.state.cities import Good
from gmdesk_rules.games.highfleet.state.commanders import CommanderClass
from gmdesk_rules.games.highfleet.state.fleets import Fleet


def compute_cargo_volume(world: World, fleet: Fleet) -> int:
    """Return the volume of the cargo and the spare parts of `fleet`."""
    cargo = sum(world[Good][good].volume * units for good, units in fleet.cargo.items())
    return cargo + fleet.parts * PART_VOLUME


def list_starting_ship_classes(world: World, commander_class: CommanderClass) -> list[ShipClass]:
    """Return the ship classes that `commander_class` may start with, most expensive first (HF-48)."""
    designs = [design for design in world[ShipClass] if not commander_class.ships or design.id in commander_class.ships]
    return sorted(designs, key=lambda design: -design.price)
