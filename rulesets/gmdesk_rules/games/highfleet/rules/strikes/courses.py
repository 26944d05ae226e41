"""The ranges and courses of missiles and aircraft, and the detection rules of seekers (HF-38, HF-39, HF-43)."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from gmdesk_rules.engine.hexes import FACES, Hex
from gmdesk_rules.games.highfleet.rules.flight import HEX_KM
from gmdesk_rules.games.highfleet.rules.sensors import SensorNode, compute_elint_range
from gmdesk_rules.games.highfleet.state.arsenal import Aircraft, Weapon, WeaponKind
from gmdesk_rules.games.highfleet.state.knowledge import EchoType
from gmdesk_rules.games.highfleet.state.orders import SeekerCone
from gmdesk_rules.games.highfleet.state.settings import MapSettings
from gmdesk_rules.games.highfleet.state.strikes import Strike
from gmdesk_rules.games.highfleet.state.time_units import MINUTES_PER_HOUR, MINUTES_PER_ROUND

SEEKER_KINDS = (WeaponKind.CRUISE_MISSILE, WeaponKind.ANTI_RADAR_MISSILE)
WORLD_MISSILE_KINDS = (*SEEKER_KINDS, WeaponKind.TACTICAL_MISSILE, WeaponKind.BALLISTIC_MISSILE)
CONE_DEPTH_HEXES = 3
ANTI_RADAR_RADIUS = 2
ENDURANCE_FACTOR = Fraction(11, 5)
MAX_SAFE_CARRIER_DRIFT = 1
"""The maximum distance in hexes that a carrier can move with a guaranteed recovery of its aircraft."""
MAX_PARKING_MINUTES = 2 * MINUTES_PER_ROUND


class StrikePerformance(NamedTuple):
    """`speed` is in km/h. `reach` and `endurance` are in hexes."""

    speed: int
    reach: int
    endurance: int

    @classmethod
    def from_missile(cls, weapon: Weapon) -> StrikePerformance:
        return cls(weapon.speed, convert_km_to_hexes(weapon.range), convert_km_to_hexes(weapon.range))

    @classmethod
    def from_aircraft(cls, models: Sequence[Aircraft]) -> StrikePerformance:
        """Return the performance of a group: the minimum speed and the minimum radius of `models`."""
        radius = min(model.radius for model in models)
        return cls(
            min(model.speed for model in models),
            convert_km_to_hexes(radius),
            convert_km_to_hexes(radius * ENDURANCE_FACTOR),
        )


def get_flight_rule(weapon: Weapon | None) -> str:
    """Return the id of the rule for the flight of `weapon`, or of aircraft if it is None."""
    if weapon is None:
        return "HF-43"
    return "HF-39" if weapon.kind is WeaponKind.BALLISTIC_MISSILE else "HF-38"


def convert_km_to_hexes(km: Fraction | int) -> int:
    return km // HEX_KM


def compute_flight_minutes(hex_count: int, speed: int) -> int:
    return ceil(Fraction(hex_count * HEX_KM * MINUTES_PER_HOUR, speed))


def compute_next_hex_minutes(strike: Strike) -> int:
    """Return the minutes to the next hex, derived from the total flight time so that rounding does not accumulate."""
    return compute_flight_minutes(strike.flown + 1, strike.speed) - compute_flight_minutes(strike.flown, strike.speed)


def find_next_hex(position: Hex, goal: Hex, map_settings: MapSettings) -> Hex:
    """Return the neighbour of `position` nearest to `goal` in a straight line, on the map if that adds no hex."""

    def compute_sort_key(candidate: Hex) -> tuple[int, bool, int]:
        column_offset, half_row_offset = candidate.column - goal.column, candidate.half_row - goal.half_row
        return (
            candidate.measure_distance(goal),
            not map_settings.contains_position(candidate),
            3 * column_offset**2 + half_row_offset**2,
        )

    return min(map(position.get_neighbour, FACES), key=compute_sort_key)


def find_next_course_hex(strike: Strike) -> Hex:
    """Return a missile's next hex beyond its target hex: straight at an even course hour, zigzag at an odd one."""
    *_, position = strike.target.trace_ray(strike.course, strike.target.measure_distance(strike.at) + 1)
    return position


def find_nearest_cone(course: int) -> SeekerCone:
    return list(SeekerCone)[(course + 1) // 3 % 4]


def is_in_cone(seeker: Hex, cone: SeekerCone, position: Hex) -> bool:
    """Return whether `position` is in the seeker's cone, which is 90° wide and three hexes deep.

    Columns are √3 half-rows apart, so comparing squares keeps the test exact.
    """
    east, north = position.column - seeker.column, seeker.half_row - position.half_row
    is_vertical = north**2 >= 3 * east**2
    ahead = {
        SeekerCone.UP: is_vertical and north > 0,
        SeekerCone.RIGHT: not is_vertical and east > 0,
        SeekerCone.DOWN: is_vertical and north < 0,
        SeekerCone.LEFT: not is_vertical and east < 0,
    }
    return seeker == position or (ahead[cone] and seeker.measure_distance(position) <= CONE_DEPTH_HEXES)


def can_detect_radar(distance: int, radar_radius: int) -> bool:
    """Return whether an anti-radar seeker's area touches that of a radar with `radar_radius` at `distance`."""
    return bool(radar_radius) and distance <= compute_elint_range(ANTI_RADAR_RADIUS, radar_radius)


def create_strike_node(strike: Strike) -> SensorNode:
    return SensorNode(strike.address, strike.side, False, strike.at, get_echo_type(strike))


def get_echo_type(strike: Strike) -> EchoType:
    return EchoType.MISSILES if strike.weapon else EchoType.AIRCRAFT
