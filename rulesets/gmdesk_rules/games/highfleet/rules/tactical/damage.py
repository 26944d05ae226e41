"""The damage of ramming and fire (HF-31, HF-32)."""

from fractions import Fraction
from math import ceil

from gmdesk_rules.games.highfleet.rules.elements import Vessel
from gmdesk_rules.games.highfleet.rules.tactical.gunnery import list_exposed_elements
from gmdesk_rules.games.highfleet.state.arsenal import Element
from gmdesk_rules.games.highfleet.state.tactical.battles import FuelFire
from gmdesk_rules.games.highfleet.state.tactical.settings import FireDamageRule

RAMMING_DAMAGE_FRACTION = Fraction(3, 4)
FIRE_DAMAGE_FRACTION = Fraction(5, 100)
EXTINGUISHER_FRACTION = Fraction(20, 100)


def compute_ramming_damage(vessel: Vessel) -> dict[Element, int]:
    return {
        element: int(vessel.get_durability(element).maximum * RAMMING_DAMAGE_FRACTION)
        for element in list_exposed_elements(vessel)
    }


def compute_ignited_fuel(fuel: int, lost_durability: int, max_durability: int) -> Fraction:
    """Return the tonnes of `fuel` that ignite when the tanks lose `lost_durability` of `max_durability`."""
    return Fraction(fuel * lost_durability, max_durability)


def compute_fire_damage(vessel: Vessel, fire: FuelFire, rule: FireDamageRule) -> dict[Element, int]:
    return {
        element: int(
            FIRE_DAMAGE_FRACTION
            * (fire.greatest if rule is FireDamageRule.FUEL else vessel.get_durability(element).maximum)
        )
        for element in vessel.elements
    }


def compute_remaining_fire(fire: FuelFire, extinguisher_count: int) -> Fraction:
    """Return the tonnes that still burn after `extinguisher_count` extinguishers are used."""
    return max(Fraction(0), fire.burning - extinguisher_count * EXTINGUISHER_FRACTION * fire.greatest)


def count_required_extinguishers(fire: FuelFire) -> int:
    return ceil(fire.burning / (EXTINGUISHER_FRACTION * max(fire.greatest, fire.burning))) if fire.burning else 0
