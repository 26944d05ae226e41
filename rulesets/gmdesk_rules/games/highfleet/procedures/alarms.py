"""Detection timers, informer timers, and the alarms raised when they expire (HF-16 to HF-18)."""

from collections.abc import Collection

from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.core import Answer, Side
from gmdesk_rules.engine.text import Message, say
from gmdesk_rules.games.highfleet.procedures import enemy
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.queries.sides import is_player
from gmdesk_rules.games.highfleet.queries.stops import should_stop_clock
from gmdesk_rules.games.highfleet.queries.timers import find_timer_subject
from gmdesk_rules.games.highfleet.rules.game_time import describe_time
from gmdesk_rules.games.highfleet.rules.sensors import SensorNode, get_informer_delay
from gmdesk_rules.games.highfleet.state.cities import City
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.settings import Doctrine
from gmdesk_rules.games.highfleet.state.stop_topics import ALARM_TOPIC
from gmdesk_rules.games.highfleet.state.time_units import MINUTES_PER_HOUR
from gmdesk_rules.games.highfleet.state.timers import Alarm, Timer, TimerKind


def build_detection_timer_id(watcher_address: str, fleet_address: str) -> str:
    """Return the id of the detection timer that one watcher has on one fleet."""
    table, _, id = watcher_address.partition("/")
    return f"{fleet_address.partition('/')[2]}.{'near' if table == City.table else 'seen-by'}.{id}"


def start_detection_timer(simulation: SimulationContext, watcher: SensorNode, target: SensorNode) -> None:
    """Start the detection timer of `watcher` on `target`, unless it is running or has expired."""
    world, id = simulation.world, build_detection_timer_id(watcher.address, target.address)
    if id in world[Timer]:
        return
    fleet, due = world.get_entity(target.address), simulation.clock.now + watcher.alarm_delay
    simulation.schedule_timer(
        Timer(id=id, kind=TimerKind.DETECTION, about=watcher.address, side=target.side, fleet=fleet.id, due=due)
    )
    text = say(
        "{watcher} notices {fleet}: alarm at {time}.",
        watcher=world.get_entity(watcher.address).display_name,
        fleet=fleet.display_name,
        time=describe_time(due),
    )
    simulation.act.event(text, "HF-16")


def update_informer_timers(simulation: SimulationContext, city: City, present_sides: Collection[str]) -> None:
    """Run the informer timer of the captured `city` for each of `present_sides`, and pause it for the other sides."""
    world, now = simulation.world, simulation.clock.now
    for side in world[Side].ids:
        id = f"{side}.informers.{city.id}"
        timer, is_running = world[Timer].get(id), side in present_sides and city.taken_from not in (None, city.owner)
        if is_running and not timer:
            timer = Timer(id=id, kind=TimerKind.INFORMERS, about=city.address, side=side, left=get_informer_delay(city))
        if timer and is_running and timer.left:
            timer.due, timer.left = now + timer.left, 0
            simulation.schedule_timer(timer)
        elif timer and not is_running and timer.due is not None:
            timer.left = max(1, timer.due - now)
            timer.due = None


def raise_alarm(
    simulation: SimulationContext, side: str, position: Hex, cause: Message, rule: str, fleet: Fleet | None = None
) -> None:
    """Raise an alarm for `side` at `position`, and end all running detection timers that `side` has on `fleet`."""
    world = simulation.world
    for timer in simulation.list_detection_timers(fleet) if fleet else ():
        watcher = find_timer_subject(world, timer)
        if (isinstance(watcher, City) and watcher.owner == side) or (
            isinstance(watcher, Fleet) and watcher.side == side
        ):
            timer.due = None
    _register_alarm(simulation, Alarm(side=side, at=position, raised=simulation.clock.now), cause, rule)


def raise_alarm_after_strike(simulation: SimulationContext, fleet: Fleet) -> None:
    """Raise an alarm immediately if `fleet` belongs to a non-player faction and has survived a strike (HF-16).

    No alarm is raised within `Doctrine.search_hours` of an earlier alarm in the same hex.
    """
    world, now = simulation.world, simulation.clock.now
    is_exempt = fleet.id not in world[Fleet] or is_player(world, fleet.side)
    cutoff_time = now - world.get_singleton(Doctrine).search_hours * MINUTES_PER_HOUR
    if not is_exempt and not any(
        alarm.raised >= cutoff_time for alarm in world[Alarm].where(side=fleet.side, at=fleet.at)
    ):
        alarm = Alarm(side=fleet.side, at=fleet.at, raised=now, sighted=False)
        _register_alarm(simulation, alarm, say("{fleet} survives a strike.", fleet=fleet.name), "HF-16")


def _register_alarm(simulation: SimulationContext, alarm: Alarm, cause: Message, rule: str) -> None:
    act, world, side, position = simulation.act, simulation.world, alarm.side, alarm.at
    alarm.id = str(simulation.allocate_number("alarms"))
    world[Alarm].add(alarm)
    end_time = alarm.raised + world.get_singleton(Doctrine).alarm_hours * MINUTES_PER_HOUR
    simulation.schedule_timer(
        Timer(id=f"alarm-{alarm.id}", kind=TimerKind.ALARM, about=alarm.address, side=side, due=end_time)
    )
    text = say(
        "{cause} Alarm {number} at {place}.", cause=cause, number=alarm.id, place=simulation.format_location(position)
    )
    groups = enemy.select_responders(simulation, alarm)
    if not should_stop_clock(world, ALARM_TOPIC):
        act.event(text, rule, Severity.ALERT)
        enemy.respond_to_alarm(simulation, alarm, groups)
        return
    answers = [Answer(key="ignore", label=say("Send nobody"))]
    if groups:
        label = say("Send {groups}", groups=[group.name for group in groups])
        values = {"alarm": alarm.id, "groups": [group.id for group in groups]}
        answers.insert(0, Answer(key="send", label=label, verb="respond", values=values))
    question = say(
        "{alarm} How does {side} respond? `respond` picks other groups.", alarm=text, side=world[Side].get_name(side)
    )
    act.create_stop(ALARM_TOPIC, alarm, question, answers, rule=rule)
