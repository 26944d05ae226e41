"""Sensor radii, detection conditions and alarm delays (HF-16, HF-17, HF-19 to HF-22)."""

from fractions import Fraction
from math import ceil
from typing import NamedTuple

from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.games.highfleet.rules.flight import HEX_KM
from gmdesk_rules.games.highfleet.state.arsenal import RadarMode, WeaponKind
from gmdesk_rules.games.highfleet.state.cities import City, CityType
from gmdesk_rules.games.highfleet.state.fleets import Fleet, FleetRole
from gmdesk_rules.games.highfleet.state.knowledge import DetectionMethod, EchoType
from gmdesk_rules.games.highfleet.state.time_units import MINUTES_PER_HOUR

MAX_RANGE_STEP = 5
HEXES_PER_RANGE_STEP = 2
VISUAL_DETECTION_RADIUS = 2
"""The detection radius in hexes of a city or a convoy whose radar is off."""

FLEET_ECHO_TYPES = (EchoType.FLYING, EchoType.LANDED)
HIGH_ALERT_CITY_TYPES = (CityType.FLEET_BASE, CityType.COMMS_HUB)
HIGH_ALERT_DELAY_MINUTES = 5 * MINUTES_PER_HOUR
NORMAL_ALERT_DELAY_MINUTES = 7 * MINUTES_PER_HOUR
_ECHO_TYPES_BY_RADAR_MODE = {
    RadarMode.OFF: (),
    RadarMode.AIR: (EchoType.FLYING, EchoType.MISSILES, EchoType.AIRCRAFT),
    RadarMode.GROUND: (EchoType.LANDED, EchoType.CITY),
}


class SensorRadii(NamedTuple):
    """Radii in hexes, in the order of `SensorKind`. The radius is 0 if there is no working sensor."""

    radar: int = 0
    elint: int = 0
    infrared: int = 0
    fire_control: int = 0


class SensorNode(NamedTuple):
    """The sensor data of a fleet, a city or a strike. `side` is None for a mutinous fleet."""

    address: str
    side: str | None
    is_player: bool
    position: Hex
    echo: EchoType
    radar_mode: RadarMode = RadarMode.OFF
    radar_radius: int = 0
    """0 while the radar is off."""
    elint_radius: int = 0
    infrared_radius: int = 0
    detection_radius: int = 0
    """The radius within which a player's fleet starts this node's detection timer."""
    alarm_delay: int = HIGH_ALERT_DELAY_MINUTES


def compute_sensor_radius(range_km: Fraction | int) -> int:
    """Return the radius in hexes of a sensor with `range_km` (HF-19)."""
    return 1 + (range_km >= 100) + range_km // HEX_KM


def create_fleet_node(fleet: Fleet, radii: SensorRadii, *, is_player: bool) -> SensorNode:
    echo = EchoType.LANDED if fleet.landed else EchoType.FLYING
    radar_radius = 0 if fleet.radar is RadarMode.OFF else radii.radar
    if fleet.mutinous:
        return SensorNode(fleet.address, None, False, fleet.at, echo, radar_radius=radar_radius)
    detection_radius = (
        0 if is_player else radar_radius or (VISUAL_DETECTION_RADIUS if fleet.role is FleetRole.CONVOY else 0)
    )
    return SensorNode(
        fleet.address,
        fleet.side,
        is_player,
        fleet.at,
        echo,
        fleet.radar,
        radar_radius,
        radii.elint,
        radii.infrared,
        detection_radius,
    )


def get_informer_delay(city: City) -> int:
    """Return the minutes that a side can spend in the captured `city` before informers report it (HF-17)."""
    return (36 if city.type in HIGH_ALERT_CITY_TYPES else 48) * MINUTES_PER_HOUR


def find_detection_method(observer: SensorNode, target: SensorNode, distance: int) -> DetectionMethod | None:
    """Return how `observer` detects `target` at `distance` hexes, or None if it does not (HF-20)."""
    if observer.side is None or observer.echo not in FLEET_ECHO_TYPES:
        return None
    if not distance:
        return DetectionMethod.EYE
    if distance <= observer.infrared_radius and target.echo is not EchoType.AIRCRAFT:
        return DetectionMethod.INFRARED
    return (
        DetectionMethod.RADAR
        if distance <= observer.radar_radius and target.echo in _ECHO_TYPES_BY_RADAR_MODE[observer.radar_mode]
        else None
    )


def compute_elint_range(elint_radius: int, radar_radius: int) -> int:
    """Return the maximum distance in hexes at which ELINT detects a radar. Their areas must touch (HF-21)."""
    return elint_radius + radar_radius + 1 if elint_radius and radar_radius else 0


def compute_range_step(distance: int) -> int:
    return min(max(ceil(distance / HEXES_PER_RANGE_STEP), 1), MAX_RANGE_STEP)


def compute_lock_range(
    kind: WeaponKind | None, radii: SensorRadii, *, at_missile: bool = False, scouted: bool = False
) -> int | None:
    """Return the maximum lock distance in hexes for a weapon of `kind`, or None if it is unlimited (HF-22)."""
    if not radii.fire_control:
        return 0
    if kind is WeaponKind.BALLISTIC_MISSILE:
        return None if scouted else 0
    return radii.radar if kind is WeaponKind.TACTICAL_MISSILE and not at_missile else radii.fire_control
