"""The effects of expired timers."""

from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.state.core import Answer
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.procedures import alarms
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.procedures.strikes import landing
from gmdesk_rules.games.highfleet.queries.sides import list_fleet_audience
from gmdesk_rules.games.highfleet.queries.timers import find_timer_subject
from gmdesk_rules.games.highfleet.state.cities import City
from gmdesk_rules.games.highfleet.state.commanders import Commander, CommanderStatus
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.stop_topics import ALARM_TOPIC, REMINDER_TOPIC
from gmdesk_rules.games.highfleet.state.strikes import Strike
from gmdesk_rules.games.highfleet.state.timers import Alarm, Timer, TimerKind
from gmdesk_rules.games.highfleet.state.wrecks import SalvageWork, WreckSite


def expire_timer(simulation: SimulationContext, timer: Timer) -> None:
    act, world, subject = simulation.act, simulation.world, find_timer_subject(simulation.world, timer)
    timer.due = None
    if timer.kind not in (TimerKind.DETECTION, TimerKind.INFORMERS):
        world[Timer].remove(timer.id)
    match timer.kind, subject:
        case TimerKind.DETECTION, City(owner=str(side)) | Fleet(side=side) as watcher:
            if fleet := world[Fleet].get(timer.fleet):
                cause = say("{watcher} reports {fleet}.", watcher=watcher.name, fleet=fleet.name)
                alarms.raise_alarm(simulation, side, fleet.at, cause, "HF-16", fleet)
        case TimerKind.INFORMERS, City(taken_from=str(side)) as city:
            alarms.raise_alarm(simulation, side, city.at, say("Informers report from {city}.", city=city.name), "HF-17")
        case TimerKind.ALARM, Alarm() as alarm:
            act.remove_stop(ALARM_TOPIC, alarm)
            world[Alarm].remove(alarm.id)
            act.event(
                say("Alarm {number} at {place} is over.", number=alarm.id, place=simulation.format_location(alarm.at)),
                "HF-14",
            )
        case TimerKind.SURVIVORS, WreckSite() as site:
            _expire_wreck_site(simulation, site)
        case TimerKind.PRESSED, Fleet() as fleet:
            simulation.invalidate_entity(fleet)
            fleet.pressed = max(0, fleet.pressed - timer.heads)
            act.event(
                say("Pressed crew of {fleet} can now be trusted: {heads}.", fleet=fleet.name, heads=timer.heads),
                "HF-37",
                Severity.GOOD,
                audience=list_fleet_audience(world, fleet),
            )
        case TimerKind.WOUND, Commander() as commander:
            _heal_commander(simulation, commander)
        case TimerKind.PARKED, Strike() as strike:
            landing.abandon_parked_strike(simulation, strike)
        case TimerKind.REMINDER, _:
            question = say("Reminder: {text}", text=timer.notes)
            act.create_stop(
                f"{REMINDER_TOPIC} {timer.id}", simulation.clock, question, [Answer(key="done", label=say("Noted"))]
            )


def _heal_commander(simulation: SimulationContext, commander: Commander) -> None:
    commander.wounded = False
    if commander.health is not CommanderStatus.DEAD:
        simulation.act.event(
            say("{name} has recovered.", name=commander.name), "HF-34", Severity.GOOD, audience=[commander.side]
        )


def _expire_wreck_site(simulation: SimulationContext, site: WreckSite) -> None:
    act, world = simulation.act, simulation.world
    if SalvageWork.SURVIVORS not in site.done:
        act.add_step(say("Survivors who die"), sum(site.survivors.values()) + site.strangers, rule="HF-33")
    act.event(
        say("Nothing more can be saved from the wrecks at {place}.", place=simulation.format_location(site.at)), "HF-36"
    )
    for commander in (world[Commander][id] for id in site.tarkhans):
        commander.health = CommanderStatus.DEAD
        act.event(
            say("Nobody came for {name}, and he has died.", name=commander.name),
            "HF-34",
            Severity.BAD,
            audience=[commander.side],
        )
    world[WreckSite].remove(site.id)
