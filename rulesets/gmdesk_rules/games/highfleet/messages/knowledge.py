"""Messages for sensor radii, tracks, known cities, demand forecasts and comms-hub lists."""

from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, Value, say
from gmdesk_rules.games.highfleet.rules.game_time import format_clock_time
from gmdesk_rules.games.highfleet.rules.sensors import SensorRadii
from gmdesk_rules.games.highfleet.state.arsenal import SensorKind
from gmdesk_rules.games.highfleet.state.cities import City, Good
from gmdesk_rules.games.highfleet.state.knowledge import Bearing, Contact, DemandForecast, KnownCity, Sighting


def describe_sensor_radii(sensor_radii: SensorRadii) -> Value:
    working_sensors = [
        (sensor_kind, radius) for sensor_kind, radius in zip(SensorKind, sensor_radii, strict=True) if radius
    ]
    return [
        say("{sensor} {radius}", sensor=sensor_kind, radius=radius) for sensor_kind, radius in working_sensors
    ] or say("none")


def describe_track_age(lost_time: int | None, now: int) -> Message:
    return say("now") if lost_time is None else say("{time} ago", time=format_clock_time(max(0, now - lost_time)))


def describe_contact(contact: Contact) -> Message:
    return say(
        "#{number} ({echo} at {hex} by {means})",
        number=contact.number,
        echo=contact.echo,
        hex=str(contact.at),
        means=contact.means,
    )


def describe_bearing(bearing: Bearing) -> Message:
    return say(
        "E{number} (a radar at {hour} o'clock, range step {step})",
        number=bearing.number,
        hour=bearing.hour,
        step=bearing.step,
    )


def get_known_city_name(known_city: KnownCity) -> Value:
    return known_city.title or say("unknown city")


def describe_demand_forecast(world: World, forecast: DemandForecast) -> Message:
    city, good = world[City].get_name(forecast.city), world[Good].get_name(forecast.good)
    return say("{city} wants {good} in round {round}.", city=city, good=good, round=forecast.round)


def describe_sightings(sightings: list[Sighting]) -> Value:
    return [say("{role} at {hex}", role=sighting.role, hex=str(sighting.at)) for sighting in sightings] or say(
        "nothing"
    )
