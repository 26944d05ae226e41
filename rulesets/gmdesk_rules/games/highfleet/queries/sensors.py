"""The sensor radii of ships and the sensor nodes of cities (HF-16, HF-19)."""

from collections.abc import Iterable
from fractions import Fraction

from gmdesk_rules.engine.state.world import World
from gmdesk_rules.games.highfleet.queries.sides import is_player
from gmdesk_rules.games.highfleet.rules.elements import Vessel
from gmdesk_rules.games.highfleet.rules.sensors import (
    HIGH_ALERT_CITY_TYPES,
    HIGH_ALERT_DELAY_MINUTES,
    NORMAL_ALERT_DELAY_MINUTES,
    VISUAL_DETECTION_RADIUS,
    SensorNode,
    SensorRadii,
    compute_sensor_radius,
)
from gmdesk_rules.games.highfleet.state.arsenal import Element, Sensor, SensorKind
from gmdesk_rules.games.highfleet.state.cities import City
from gmdesk_rules.games.highfleet.state.knowledge import EchoType

_ELEMENT_BY_SENSOR_KIND = {kind: Element(kind.value) for kind in SensorKind}


def compute_sensor_radii(world: World, vessels: Iterable[Vessel]) -> SensorRadii:
    """Return the maximum radius of each kind of sensor on `vessels`.

    Damage scales the range in kilometres before the conversion to hexes. A destroyed sensor is ignored.
    """
    max_radii, sensors = dict.fromkeys(SensorKind, 0), world[Sensor]
    for vessel in vessels:
        for id in vessel.design.sensors:
            sensor = sensors[id]
            range_km: Fraction | int = sensor.range
            if _ELEMENT_BY_SENSOR_KIND[sensor.kind] in vessel.ship.damage:
                if not (
                    remaining_fraction := vessel.get_durability(_ELEMENT_BY_SENSOR_KIND[sensor.kind]).remaining_fraction
                ):
                    continue
                range_km *= remaining_fraction
            max_radii[sensor.kind] = max(max_radii[sensor.kind], compute_sensor_radius(range_km))
    return SensorRadii(*max_radii.values())


def create_city_node(world: World, city: City) -> SensorNode:
    """Return the sensor node of `city`. A city records no contacts, but raises alarms and is detectable by ELINT."""
    radar_radius = compute_sensor_radius(city.radar) if city.radar else 0
    detection_radius = radar_radius or VISUAL_DETECTION_RADIUS if city.owner and not is_player(world, city.owner) else 0
    alarm_delay = HIGH_ALERT_DELAY_MINUTES if city.type in HIGH_ALERT_CITY_TYPES else NORMAL_ALERT_DELAY_MINUTES
    return SensorNode(
        city.address,
        city.owner,
        False,
        city.at,
        EchoType.CITY,
        radar_radius=radar_radius,
        detection_radius=detection_radius,
        alarm_delay=alarm_delay,
    )
