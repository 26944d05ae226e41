"""The combatants, firepower and expected damage of a computed battle (HF-14, HF-15, HF-34)."""

from collections.abc import Iterable
from fractions import Fraction

from gmdesk_rules.engine.state.world import World
from gmdesk_rules.games.highfleet.queries.sides import find_commander
from gmdesk_rules.games.highfleet.rules.battles import ALARM_RADIUS, compute_damage_per_ship, distribute_damage
from gmdesk_rules.games.highfleet.rules.elements import Vessel
from gmdesk_rules.games.highfleet.rules.squadrons import Squadron
from gmdesk_rules.games.highfleet.state.arsenal import ShipRole, Weapon
from gmdesk_rules.games.highfleet.state.cities import City
from gmdesk_rules.games.highfleet.state.fleets import FleetRole
from gmdesk_rules.games.highfleet.state.timers import Alarm


def list_combatants(world: World, squadron: Squadron) -> list[Vessel]:
    """Return the ships of `squadron` that fight. The flagship of a wounded tarkhan does not (HF-34)."""
    commander = find_commander(world, squadron.fleet.side)
    excluded_ship_id = commander.flagship if commander and commander.wounded else None
    return [vessel for vessel in squadron.vessels if vessel.ship.id != excluded_ship_id]


def apply_expected_damage(world: World, squadron: Squadron, city: City) -> None:
    """Damage the ships of `squadron`, which must be copies, as an assault on the present garrison of `city` would."""
    vessels = list_combatants(world, squadron)
    power = compute_firepower(world, vessels, squadron.fleet.role)
    if not vessels or power < city.garrison:
        return
    damage = compute_damage_per_ship(power, city.garrison, len(vessels), alerted=is_city_alerted(world, city))
    for vessel in vessels if damage else ():
        for element, points in distribute_damage(vessel, damage).items():
            vessel.apply_damage(element, points)


def compute_firepower(world: World, vessels: Iterable[Vessel], role: FleetRole) -> int:
    """Return the damage of one salvo from all working guns of `vessels`. The freighters of a convoy count half."""
    total = Fraction(0)
    for vessel in vessels:
        salvo = sum(world[Weapon][gun].damage * count for gun, count in vessel.design.guns.items())
        is_halved = role is FleetRole.CONVOY and vessel.design.role is ShipRole.FREIGHTER
        total += salvo * vessel.guns.remaining_fraction / (2 if is_halved else 1)
    return int(total)


def is_city_alerted(world: World, city: City) -> bool:
    return any(alarm.at.measure_distance(city.at) <= ALARM_RADIUS for alarm in world[Alarm].where(side=city.owner))
