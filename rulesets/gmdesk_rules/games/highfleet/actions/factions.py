"""Actions for the master's factions: patrols, alarms and alarm responses."""

from typing import Annotated

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.actions.hooks import field_suggestion, route_origin
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.core import Side, SideId
from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.actions.fields import (
    FleetAction,
    MapLocation,
    require_fleet_on_map,
    require_hex_on_map,
)
from gmdesk_rules.games.highfleet.procedures import alarms, enemy
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.queries.sides import is_player
from gmdesk_rules.games.highfleet.state.cities import City
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.stop_topics import ALARM_TOPIC
from gmdesk_rules.games.highfleet.state.timers import Alarm
from gmdesk_rules.games.highfleet.state.values import CityId, FleetId


class SetPatrol(FleetAction):
    """Have a fleet go round some cities whenever it has no orders, as patrols and convoys do."""

    verb = "patrol"
    title = say("Patrol")
    rules = ("HF-18",)
    positional = ("fleet", "cities")

    cities: list[CityId] = field("Cities", "In order. Empty: the patrol ends.", default_factory=list)
    supplied: bool | None = field("Supplied", "It burns no fuel. Empty: yes, unless it is a player's.", default=None)

    @classmethod
    @field_suggestion("cities")
    def suggest_cities(cls, world: World, fleet: str) -> list[str] | None:
        group = world[Fleet][fleet]
        nearest = sorted(world[City].where(owner=group.side), key=lambda city: city.at.measure_distance(group.at))
        return group.patrol or [city.id for city in nearest[:2]] or None

    def apply(self, act: Act) -> None:
        world, fleet = act.world, self.require_formed_fleet(act)
        fleet.patrol = list(self.cities)
        fleet.supplied = not is_player(world, fleet.side) if self.supplied is None else self.supplied
        if self.cities:
            names = [world[City].get_name(city) for city in self.cities]
            act.event(say("{fleet} patrols {cities}.", fleet=fleet.name, cities=names), "HF-18")
        else:
            act.event(say("{fleet} ends its patrol.", fleet=fleet.name), "HF-18")


class RaiseAlarm(Action):
    """Raise an alarm by hand. The faction's response is proposed as for any other."""

    verb = "alarm"
    title = say("Raise an alarm")
    rules = ("HF-16", "HF-18")
    positional = ("at", "side")

    at: MapLocation = field("Where")
    side: SideId | None = field("Faction", "Empty: the first of the master's.", default=None)

    def apply(self, act: Act) -> None:
        require_hex_on_map(act.world, self.at)
        side = self.side or next((side.id for side in act.world[Side].where(player=False)), None)
        if not side:
            raise RuleViolationError(
                say("There is no faction to raise it. `add side NAME player=no` makes one."), "HF-18"
            )
        alarms.raise_alarm(SimulationContext(act), side, self.at, say("Word reaches the enemy."), "HF-18")


class RespondToAlarm(Action):
    """Send groups to an alarm at full speed. Carrier and missile groups that are in range launch at it instead."""

    verb = "respond"
    title = say("Respond to an alarm")
    rules = ("HF-18",)
    positional = ("alarm", "groups")
    preview_pane = "map"

    alarm: Annotated[str, Ref(Alarm.table)] = field("Alarm", "Its number.")
    groups: list[FleetId] = field("Groups", "Empty: those that are proposed.", default_factory=list)

    @classmethod
    @field_suggestion("alarm")
    def suggest_latest_alarm(cls, world: World) -> str | None:
        return next(reversed(world[Alarm].ids), None)

    @classmethod
    @field_suggestion("groups")
    def suggest_groups(cls, world: World, alarm: str) -> list[str] | None:
        return [
            group.id for group in enemy.select_responders(SimulationContext(Act(world)), world[Alarm][alarm])
        ] or None

    @classmethod
    @route_origin
    def get_alarm_position(cls, world: World, alarm: str) -> Hex:
        return world[Alarm][alarm].at

    def apply(self, act: Act) -> None:
        simulation, alarm = SimulationContext(act), act.world[Alarm][self.alarm]
        groups = [
            require_fleet_on_map(act.world[Fleet][id]) for id in dict.fromkeys(self.groups)
        ] or enemy.select_responders(simulation, alarm)
        if not groups:
            raise RuleViolationError(say("No free group can reach it. Name the groups to send."), "HF-18")
        foreign_fleet_names = [group.name for group in groups if group.side != alarm.side]
        act.require(
            not foreign_fleet_names,
            "HF-18",
            say("These know nothing of that alarm: {fleets}.", fleets=foreign_fleet_names),
        )
        act.remove_stop(ALARM_TOPIC, alarm)
        enemy.respond_to_alarm(simulation, alarm, groups)


ACTIONS = (SetPatrol, RaiseAlarm, RespondToAlarm)
