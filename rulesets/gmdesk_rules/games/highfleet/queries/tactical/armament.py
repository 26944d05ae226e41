"""A ship's batteries, missile racks and fire control, from the catalogues (HF-28, HF-30)."""

from gmdesk_rules.engine.state.world import World
from gmdesk_rules.games.highfleet.queries.sensors import compute_sensor_radii
from gmdesk_rules.games.highfleet.rules.elements import Vessel
from gmdesk_rules.games.highfleet.rules.tactical.gunnery import Battery, MissileRack
from gmdesk_rules.games.highfleet.state.arsenal import ShipClass, Weapon, WeaponKind

_MOUNT_KINDS = (WeaponKind.MAIN_GUN, WeaponKind.SECONDARY_GUN)


def build_batteries(world: World, design: ShipClass) -> list[Battery]:
    """Return the main battery of `design`, then the secondary one. Either may be absent."""
    guns = [(world[Weapon][id], count) for id, count in design.guns.items() if count]
    mounts = ([(gun, count) for gun, count in guns if gun.kind is kind] for kind in _MOUNT_KINDS)
    return [
        Battery(
            name="+".join(gun.name for gun, _ in mount),
            damage=sum(gun.damage * count for gun, count in mount),
            point_cost=max(1, sum(gun.points for gun, _ in mount)),
            traverse=min(gun.turn for gun, _ in mount),
            speed=max(1, min(gun.battle_speed for gun, _ in mount)),
        )
        for mount in mounts
        if mount
    ]


def list_missile_racks(world: World, vessel: Vessel) -> list[MissileRack]:
    """Return the missiles of `vessel` that can be launched on the board, with their stocks."""
    carried = (world[Weapon][id] for id, count in vessel.design.missiles.items() if count)
    return [
        MissileRack(weapon, vessel.get_missile_stock(weapon.id))
        for weapon in carried
        if weapon.kind is WeaponKind.BATTLE_MISSILE
    ]


def has_fire_control(world: World, vessel: Vessel) -> bool:
    return bool(compute_sensor_radii(world, [vessel]).fire_control)
