"""The vacant berths on a carrier's deck (HF-43, HF-45)."""

from gmdesk_rules.engine.state.world import World
from gmdesk_rules.games.highfleet.rules.elements import Vessel
from gmdesk_rules.games.highfleet.state.strikes import Strike


def count_vacant_berths(world: World, vessel: Vessel, model: str) -> int:
    """Return the number of berths for `model` whose aircraft are lost, and not just airborne."""
    flyers = (flyer for strike in world[Strike] for flyer in strike.surviving_flyers)
    airborne_count = sum(flyer.carrier == vessel.ship.id and flyer.aircraft == model for flyer in flyers)
    return max(0, vessel.get_aircraft_stock(model).lost - airborne_count)
