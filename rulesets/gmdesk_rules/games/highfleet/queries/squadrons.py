"""Loading ships with their classes, and fleets with their ships."""

from collections.abc import Iterable

from gmdesk_rules.engine.state.world import World
from gmdesk_rules.games.highfleet.rules.elements import Vessel
from gmdesk_rules.games.highfleet.rules.squadrons import Squadron
from gmdesk_rules.games.highfleet.state.arsenal import ShipClass
from gmdesk_rules.games.highfleet.state.fleets import Fleet, Ship
from gmdesk_rules.games.highfleet.state.settings import FleetRules


def build_vessel(world: World, ship: Ship) -> Vessel:
    return Vessel(ship, world[ShipClass][ship.ship_class])


def build_squadron(world: World, fleet: Fleet, ships: Iterable[Ship] | None = None) -> Squadron:
    """Return the squadron of `fleet`, most expensive ship first. Pass `ships` to avoid looking them up again."""
    vessels = [build_vessel(world, ship) for ship in (world[Ship].where(fleet=fleet.id) if ships is None else ships)]
    vessels.sort(key=lambda vessel: -vessel.design.price)
    return Squadron(fleet, vessels, world.get_singleton(FleetRules).fleet_speed)
