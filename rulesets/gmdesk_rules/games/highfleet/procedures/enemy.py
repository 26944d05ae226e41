"""The non-player factions: their patrols, radio reports and responses to alarms (HF-18).

A faction acts only on its alarms. This module never reads another side's fleets or a city's owner.
"""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import islice, takewhile
from math import ceil

from gmdesk_rules.engine.hexes import Hex, find_route
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import format_value, say
from gmdesk_rules.games.highfleet.messages.quantities import describe_hex_count
from gmdesk_rules.games.highfleet.procedures import radio
from gmdesk_rules.games.highfleet.procedures.launches.proposals import plan_immediate_launch, propose_strike
from gmdesk_rules.games.highfleet.procedures.order_queues import drop_orders
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.queries.projection import FleetProjection
from gmdesk_rules.games.highfleet.queries.sides import is_player
from gmdesk_rules.games.highfleet.rules.flight import HEX_KM, FlightPerformance
from gmdesk_rules.games.highfleet.rules.game_time import describe_time
from gmdesk_rules.games.highfleet.rules.squadrons import Squadron
from gmdesk_rules.games.highfleet.state.arsenal import Aircraft, Weapon
from gmdesk_rules.games.highfleet.state.cities import City
from gmdesk_rules.games.highfleet.state.fleets import Fleet, FleetRole
from gmdesk_rules.games.highfleet.state.knowledge import NamedCounter
from gmdesk_rules.games.highfleet.state.orders import FlyOrder, LaunchOrder, TransmitOrder, WaitOrder
from gmdesk_rules.games.highfleet.state.settings import DEFAULT_ALARM_REPORT, DEFAULT_PATROL_REPORT, Doctrine
from gmdesk_rules.games.highfleet.state.stop_topics import ORDERS_TOPIC
from gmdesk_rules.games.highfleet.state.time_units import MINUTES_PER_HOUR
from gmdesk_rules.games.highfleet.state.timers import Alarm


def resume_patrol(simulation: SimulationContext, fleet: Fleet) -> None:
    """Queue a flight to the next city of the patrol of `fleet`, followed by a rest there."""
    world, doctrine = simulation.world, simulation.world.get_singleton(Doctrine)
    for _ in range(len(fleet.patrol)):
        city = world[City][fleet.patrol[0]]
        fleet.patrol = [*fleet.patrol[1:], city.id]
        if city.at != fleet.at:
            fleet.orders += [
                FlyOrder(route=find_route(fleet.at, city.at)),
                WaitOrder(minutes=doctrine.rest_hours * MINUTES_PER_HOUR),
            ]
            if not is_player(world, fleet.side) and _is_radio_silence_over(simulation, fleet.side):
                _transmit_report(simulation, fleet, doctrine.patrol_report, city.name)
            return


def select_responders(simulation: SimulationContext, alarm: Alarm) -> list[Fleet]:
    """Return the groups that should respond to `alarm`.

    These are the nearest strike groups that can reach it and are not flying to another alarm, and all groups that can
    launch at it.
    """
    groups = sorted(
        simulation.world[Fleet].where(side=alarm.side, parent=None),
        key=lambda fleet: fleet.at.measure_distance(alarm.at),
    )
    available_groups = (
        group
        for group in groups
        if group.role is FleetRole.STRIKE_GROUP
        and not any(isinstance(order, FlyOrder) and order.to_alarm for order in group.orders)
        and _can_reach(squadron := simulation.get_squadron(group), squadron.cruise_performance, alarm.at)
    )
    nearest = islice(available_groups, simulation.world.get_singleton(Doctrine).responders)
    max_strike_range = _compute_max_strike_range(simulation.world)
    groups_in_range = takewhile(lambda group: group.at.measure_distance(alarm.at) <= max_strike_range, groups)
    return [*nearest, *(group for group in groups_in_range if _propose_launch_order(simulation, group, alarm))]


def respond_to_alarm(simulation: SimulationContext, alarm: Alarm, groups: Sequence[Fleet]) -> None:
    """Make each of `groups` launch at `alarm` if it is a carrier or missile group that can, or else fly there."""
    for group in groups:
        if order := _propose_launch_order(simulation, group, alarm):
            launch = plan_immediate_launch(simulation, simulation.get_squadron(group), order)
            launch.add_flight_steps(simulation.act)
            launch.launch_strike(simulation)
        else:
            _dispatch_group(simulation, group, alarm.at)
    if groups and _is_radio_silence_over(simulation, alarm.side, report_kind="alarm"):
        _transmit_report(
            simulation,
            groups[0],
            simulation.world.get_singleton(Doctrine).alarm_report,
            simulation.format_location(alarm.at),
            report_kind="alarm",
        )


def _compute_max_strike_range(world: World) -> int:
    """Return the maximum range in hexes of any missile or aircraft, so that more distant groups can be skipped."""
    ranges_km = [*(weapon.range for weapon in world[Weapon]), *(model.radius for model in world[Aircraft])]
    return ceil(max(ranges_km, default=0) / HEX_KM)


def _propose_launch_order(simulation: SimulationContext, group: Fleet, alarm: Alarm) -> LaunchOrder | None:
    can_launch = alarm.sighted and group.role in (FleetRole.CARRIER_GROUP, FleetRole.MISSILE_GROUP)
    return propose_strike(simulation, simulation.get_squadron(group), alarm.at) if can_launch else None


def _dispatch_group(simulation: SimulationContext, group: Fleet, position: Hex) -> None:
    """Order `group` to `position` on afterburner, or at cruising speed if its fuel is insufficient for that."""
    act, squadron = simulation.act, simulation.get_squadron(group)
    simulation.invalidate_entity(group)
    drop_orders(act, group)
    act.remove_stop(ORDERS_TOPIC, group)
    projection = FleetProjection(simulation.world, squadron)
    if group.at != position:
        uses_afterburner = _can_reach(squadron, squadron.afterburner_performance, position)
        group.orders.append(FlyOrder(route=find_route(group.at, position), afterburner=uses_afterburner, to_alarm=True))
        projection.project_order(group.orders[-1])
    group.orders.append(WaitOrder(minutes=simulation.world.get_singleton(Doctrine).search_hours * MINUTES_PER_HOUR))
    act.add_step(say("Distance"), describe_hex_count(group.at.measure_distance(position)))
    text = say(
        "{fleet} makes for {place}, and will be there at {time}.",
        fleet=group.name,
        place=simulation.format_location(position),
        time=describe_time(projection.time),
    )
    act.event(text, "HF-18")


def _can_reach(squadron: Squadron, performance: FlightPerformance, position: Hex) -> bool:
    km = squadron.fleet.at.measure_distance(position) * HEX_KM
    return bool(performance.speed) and performance.compute_fuel(Fraction(km)) <= squadron.fleet.fuel


def _is_radio_silence_over(simulation: SimulationContext, side: str, report_kind: str = "patrol") -> bool:
    """Return whether the radio silence after the last report of `report_kind` by `side` has ended."""
    silence = simulation.world[NamedCounter].get(f"{side}.{report_kind}-silence")
    return not silence or silence.last <= simulation.clock.now


def _transmit_report(
    simulation: SimulationContext, fleet: Fleet, template: str, location_name: str, report_kind: str = "patrol"
) -> None:
    doctrine, now = simulation.world.get_singleton(Doctrine), simulation.clock.now
    if not template.strip() or radio.list_transmission_violations(fleet, now):
        return
    template = next(
        (
            format_value(default)
            for default in (DEFAULT_PATROL_REPORT, DEFAULT_ALARM_REPORT)
            if default.message_id == template
        ),
        template,
    )
    text = re.sub("FLEET|PLACE", lambda match: fleet.name if match[0] == "FLEET" else location_name, template)
    simulation.schedule_intercepts(
        radio.transmit_radiogram(simulation.act, fleet, TransmitOrder(frequency=doctrine.frequency, text=text), now)
    )
    simulation.world[NamedCounter].add(
        NamedCounter(id=f"{fleet.side}.{report_kind}-silence", last=now + doctrine.silence_hours * MINUTES_PER_HOUR)
    )
