"""The shots that ships and interceptors can fire at a strike, and their allocation to targets (HF-41, HF-42)."""

from collections.abc import Iterable
from fractions import Fraction

from gmdesk_rules.engine.state.world import World
from gmdesk_rules.games.highfleet.queries.sensors import compute_sensor_radii
from gmdesk_rules.games.highfleet.rules.elements import Vessel
from gmdesk_rules.games.highfleet.rules.strikes.damage import sort_vessels_by_name
from gmdesk_rules.games.highfleet.rules.strikes.defence import (
    MAX_MISSILES_PER_SHIP,
    DefensiveShot,
    create_defensive_shot,
)
from gmdesk_rules.games.highfleet.state.arsenal import Weapon, WeaponKind
from gmdesk_rules.games.highfleet.state.strikes import Flyer, PointDefence, Strike


def compute_gun_salvos(world: World, vessel: Vessel, strike: Strike) -> dict[str, DefensiveShot]:
    """Return the salvos that `vessel` can fire at `strike` by gun id, in descending order of expected damage."""
    guns = vessel.design.guns.items()
    shots = filter(
        None,
        (
            create_defensive_shot(strike, world[Weapon][gun], count * vessel.guns.remaining_fraction)
            for gun, count in guns
        ),
    )
    return {shot.weapon.id: shot for shot in sorted(shots, key=lambda shot: -shot.damage * shot.hit_chance)}


def list_defence_missiles(world: World, vessel: Vessel, strike: Strike) -> list[DefensiveShot]:
    """Return one shot for each missile that `vessel` can launch at `strike`. It needs its own fire control."""
    if not compute_sensor_radii(world, [vessel]).fire_control:
        return []
    weapons = [
        weapon for id in vessel.design.missiles if (weapon := world[Weapon][id]).kind is WeaponKind.BATTLE_MISSILE
    ]
    shots = filter(None, (create_defensive_shot(strike, weapon) for weapon in weapons))
    return [
        shot
        for shot in shots
        for _ in range(min(vessel.get_missile_stock(shot.weapon.id).remaining, MAX_MISSILES_PER_SHIP))
    ][:MAX_MISSILES_PER_SHIP]


def list_defending_vessels(world: World, vessels: Iterable[Vessel], strike: Strike) -> list[Vessel]:
    return [
        vessel
        for vessel in sort_vessels_by_name(vessels)
        if compute_gun_salvos(world, vessel, strike) or list_defence_missiles(world, vessel, strike)
    ]


def find_air_to_air_shot(world: World, flyer: Flyer, target_strike: Strike) -> DefensiveShot | None:
    """Return the next missile shot that `flyer` can fire at `target_strike`, or None."""
    return next(
        filter(
            None,
            (
                create_defensive_shot(target_strike, world[Weapon][id])
                for id, remaining in flyer.weapons.items()
                if remaining
            ),
        ),
        None,
    )


def plan_point_defence(world: World, vessels: Iterable[Vessel], strike: Strike) -> dict[str, PointDefence]:
    """Return the declared defence of each ship by id, or a proposed one if it has declared none.

    A damaged flyer deals full damage, so fire stays on one flyer until it is expected to be shot down.
    """
    expected_durability = {flyer.number: Fraction(flyer.durability) for flyer in strike.surviving_flyers}

    def assign_target(shot: DefensiveShot) -> int:
        surviving_numbers = (number for number, remaining in expected_durability.items() if remaining > 0)
        number = next(surviving_numbers, None) or max(expected_durability, key=expected_durability.__getitem__)
        expected_durability[number] -= shot.damage * shot.hit_chance
        return number

    defenders = list_defending_vessels(world, vessels, strike) if expected_durability else []
    for vessel in defenders:
        for shot, number in list_declared_shots(
            world, vessel, strike, strike.defences.get(vessel.ship.id) or PointDefence()
        ):
            if number in expected_durability:
                expected_durability[number] -= shot.damage * shot.hit_chance
    plan = {}
    for vessel in defenders:
        defence = plan[vessel.ship.id] = strike.defences.get(vessel.ship.id) or PointDefence()
        if vessel.ship.id not in strike.defences:
            if salvo := next(iter(compute_gun_salvos(world, vessel, strike).values()), None):
                defence.gun, defence.gun_at = salvo.weapon.id, assign_target(salvo)
            defence.missiles_at = [assign_target(shot) for shot in list_defence_missiles(world, vessel, strike)]
    return plan


def list_declared_shots(
    world: World, vessel: Vessel, strike: Strike, defence: PointDefence
) -> list[tuple[DefensiveShot, int]]:
    """Return the shots of `defence` that `vessel` can still fire, each with its target's number."""
    salvo = compute_gun_salvos(world, vessel, strike).get(defence.gun or "")
    missiles = zip(list_defence_missiles(world, vessel, strike), defence.missiles_at, strict=False)
    return [*([(salvo, defence.gun_at)] if salvo else ()), *missiles]
