"""A ship's guns and missiles in battle (HF-26, HF-28, HF-30)."""

from typing import NamedTuple

from gmdesk_rules.games.highfleet.rules.elements import Stock, Vessel
from gmdesk_rules.games.highfleet.state.arsenal import Element, Weapon

MAX_MISSILES_PER_TURN = 2


class Battery(NamedTuple):
    """The guns of one mount, which traverse and fire together."""

    name: str
    damage: int
    """The damage of one salvo when all guns work."""
    point_cost: int
    traverse: int
    speed: int


class MissileRack(NamedTuple):
    weapon: Weapon
    stock: Stock


def compute_artillery_points(size: int) -> int:
    return 5 + size


def compute_salvo_damage(battery: Battery, vessel: Vessel) -> int:
    guns = vessel.guns
    return battery.damage * guns.remaining // guns.maximum


def compute_first_move_distance(speed: int, earlier_salvo_count: int) -> int:
    """Return `speed` minus one for each earlier salvo on the same bearing, and at least 1 (HF-29)."""
    return max(1, speed - earlier_salvo_count)


def resolve_hit_element(vessel: Vessel, declared: Element) -> Element:
    """Return `declared` if that element is exposed and not destroyed, and otherwise the hull."""
    return declared if vessel.count_remaining_points(declared) and vessel.is_exposed(declared) else Element.HULL


def list_exposed_elements(vessel: Vessel) -> list[Element]:
    return [element for element in vessel.elements if resolve_hit_element(vessel, element) is element]
