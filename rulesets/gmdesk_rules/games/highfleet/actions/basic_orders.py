"""Actions for the basic orders: wait, land, radar, afterburner and watch."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.hooks import field_suggestion
from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.actions.fields import FleetAction
from gmdesk_rules.games.highfleet.actions.order_submission import (
    NOW_FIELD,
    ON_CONTACT_FIELD,
    START_FIELD,
    enqueue_order,
    is_immediate,
    project_to_order_start,
    require_command_link,
    require_fuel,
    set_order_trigger,
)
from gmdesk_rules.games.highfleet.messages.quantities import describe_hex_count
from gmdesk_rules.games.highfleet.procedures.order_queues import execute_switch_order
from gmdesk_rules.games.highfleet.queries.projection import project_fleet
from gmdesk_rules.games.highfleet.queries.sensors import compute_sensor_radii
from gmdesk_rules.games.highfleet.rules.game_time import describe_time, parse_duration
from gmdesk_rules.games.highfleet.state.arsenal import RadarMode
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.orders import (
    LandOrder,
    SetAfterburnerOrder,
    SetRadarOrder,
    WaitOrder,
    WatchOrder,
)


class OrderWait(FleetAction):
    """Order a fleet to wait on the ground: for a time, until a time, or for a contact."""

    verb = "wait"
    title = say("Wait")
    rules = ("HF-01",)
    positional = ("fleet", "time")

    time: str = field("For", "Hours, such as 2 or 2:30. Empty: only until its start.", default="", max_length=40)
    start: str = START_FIELD
    contact: bool = ON_CONTACT_FIELD

    @classmethod
    @field_suggestion("time")
    def suggest_duration(cls, world: World, fleet: str) -> str:
        return "1"

    def apply(self, act: Act) -> None:
        fleet = self.require_loyal_fleet(act)
        order = set_order_trigger(
            act.world, WaitOrder(minutes=parse_duration(self.time) if self.time else 0), self.start, self.contact
        )
        if order == WaitOrder():
            raise InputError(say("Say how long to wait, or give start=… or contact."))
        projection = project_to_order_start(act.world, fleet, order)
        act.add_step(say("Done by"), describe_time(projection.project_order(order)))
        require_command_link(act, fleet)
        enqueue_order(act, order, projection, "HF-01")


class LandFleet(FleetAction):
    """Order a fleet to land where its earlier orders leave it. `halt` lands it at once."""

    verb = "land"
    title = say("Land")
    rules = ("HF-01",)
    positional = ("fleet",)

    start: str = START_FIELD
    contact: bool = ON_CONTACT_FIELD

    def apply(self, act: Act) -> None:
        fleet, order = (
            self.require_loyal_fleet(act),
            set_order_trigger(act.world, LandOrder(), self.start, self.contact),
        )
        projection = project_to_order_start(act.world, fleet, order)
        act.add_step(say("Done by"), describe_time(projection.time))
        require_command_link(act, fleet)
        enqueue_order(act, order, projection, "HF-01")


class SwitchRadar(FleetAction):
    """Have a fleet's radar sweep the air or the ground, or switch it off. ELINT can hear it while it works."""

    verb = "radar"
    title = say("Radar")
    rules = ("HF-19", "HF-20", "HF-21")
    positional = ("fleet", "mode")

    mode: RadarMode = field("Mode", "Air finds flying fleets; ground finds landed ones and cities.")
    now: bool = NOW_FIELD
    start: str = START_FIELD
    contact: bool = ON_CONTACT_FIELD

    @classmethod
    @field_suggestion("mode")
    def suggest_toggled_mode(cls, world: World, fleet: str) -> RadarMode:
        return RadarMode.AIR if world[Fleet][fleet].radar is RadarMode.OFF else RadarMode.OFF

    def apply(self, act: Act) -> None:
        fleet, order = (
            self.require_loyal_fleet(act),
            set_order_trigger(act.world, SetRadarOrder(mode=self.mode), self.start, self.contact),
        )
        if self.mode is not RadarMode.OFF:
            radius = compute_sensor_radii(act.world, project_fleet(act.world, fleet).squadron.vessels).radar
            act.add_step(say("Radius"), describe_hex_count(radius), rule="HF-19")
            act.require(radius, "HF-19", say("{fleet} has no working radar.", fleet=fleet.name))
        _submit_switch_order(act, fleet, order, "HF-20", now=self.now)


class SwitchAfterburner(FleetAction):
    """Switch the afterburner on or off for all the flights that follow."""

    verb = "afterburner"
    title = say("Afterburner")
    rules = ("HF-05",)
    positional = ("fleet", "on")

    on: bool = field("On", default=True)
    now: bool = NOW_FIELD
    start: str = START_FIELD
    contact: bool = ON_CONTACT_FIELD

    @classmethod
    @field_suggestion("on")
    def suggest_toggled_state(cls, world: World, fleet: str) -> bool:
        return not world[Fleet][fleet].afterburner

    def apply(self, act: Act) -> None:
        fleet, order = (
            self.require_loyal_fleet(act),
            set_order_trigger(act.world, SetAfterburnerOrder(on=self.on), self.start, self.contact),
        )
        squadron = project_fleet(act.world, fleet).squadron
        performance = squadron.afterburner_performance if self.on else squadron.cruise_performance
        act.add_step(
            say("Speed"),
            say("{speed} km/h", speed=performance.speed),
            say("at {use} t/1000 km", use=performance.fuel_use),
            "HF-05",
        )
        _submit_switch_order(act, fleet, order, "HF-05", now=self.now)
        if self.on and self.now:
            require_fuel(act, project_fleet(act.world, fleet))


class KeepWatch(FleetAction):
    """Stop the clock at a fleet's next contact, even if contacts in general do not stop it."""

    verb = "watch"
    title = say("Ask at a contact")
    rules = ("HF-20",)
    positional = ("fleet",)

    start: str = field("Start at", "15:00, R4 02:00 or +2:30. Empty: at once.", default="", max_length=40)

    def apply(self, act: Act) -> None:
        _submit_switch_order(
            act,
            self.require_loyal_fleet(act),
            set_order_trigger(act.world, WatchOrder(), self.start, False),
            "HF-20",
            now=True,
        )


def _submit_switch_order(
    act: Act, fleet: Fleet, order: SetRadarOrder | SetAfterburnerOrder | WatchOrder, rule: str, *, now: bool
) -> None:
    """Execute or queue `order`. With `now` it is the captain's own reaction, and needs no link to the flagship."""
    if not now:
        require_command_link(act, fleet)
    if is_immediate(fleet, order, now=now):
        execute_switch_order(act, fleet, order)
    else:
        enqueue_order(act, order, project_to_order_start(act.world, fleet, order, now=now), rule, now=now)


ACTIONS = (OrderWait, LandFleet, SwitchRadar, SwitchAfterburner, KeepWatch)
