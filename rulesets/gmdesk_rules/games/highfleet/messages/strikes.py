"""Phrases about strikes."""

from collections import Counter
from collections.abc import Iterator

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, Value, format_percent, say
from gmdesk_rules.games.highfleet.messages.quantities import describe_counts
from gmdesk_rules.games.highfleet.queries.strikes.defence import list_declared_shots
from gmdesk_rules.games.highfleet.rules.elements import Vessel
from gmdesk_rules.games.highfleet.rules.game_time import describe_time
from gmdesk_rules.games.highfleet.rules.strikes.decks import count_ready_aircraft
from gmdesk_rules.games.highfleet.state.arsenal import Aircraft, Weapon
from gmdesk_rules.games.highfleet.state.settings import Clock
from gmdesk_rules.games.highfleet.state.strikes import PointDefence, ScoutingReport, Strike, StrikeStage


def get_visible_stage(strike: Strike, viewer: Side | None) -> StrikeStage:
    """Return the stage shown to `viewer`. A side is not told that its seeker has found a fleet."""
    is_homing = strike.weapon and strike.stage is StrikeStage.CHASING and not strike.is_intercepting
    return StrikeStage.SEEKING if viewer and is_homing else strike.stage


def describe_composition(world: World, strike: Strike) -> Value:
    """Return the missiles or aircraft models of `strike`. Only its own side and the master may see them."""
    if strike.weapon:
        return describe_counts(world, Weapon, {strike.weapon: len(strike.surviving_flyers)})
    return describe_counts(world, Aircraft, Counter(flyer.aircraft or "" for flyer in strike.surviving_flyers))


def describe_strike_for_target(strike: Strike) -> Message:
    """Return what the attacked side sees of `strike`: a number of missiles or aircraft."""
    count = len(strike.surviving_flyers)
    return say("missiles ×{count}", count=count) if strike.weapon else say("aircraft ×{count}", count=count)


def describe_flyer(strike: Strike, number: int) -> Message:
    return say("missile {number}", number=number) if strike.weapon else say("aircraft {number}", number=number)


def describe_point_defence(world: World, vessel: Vessel, strike: Strike, defence: PointDefence) -> Value:
    return [
        say(
            "{weapon} → {target} ({chance} for {damage})",
            weapon=shot.weapon.name,
            target=describe_flyer(strike, number),
            chance=format_percent(shot.hit_chance),
            damage=shot.damage,
        )
        for shot, number in list_declared_shots(world, vessel, strike, defence)
    ] or say("holds fire")


def describe_missile_stocks(world: World, vessel: Vessel) -> list[Value]:
    return [f"{world[Weapon].get_name(id)} {vessel.get_missile_stock(id)}" for id in vessel.design.missiles]


def describe_aircraft_stocks(world: World, vessel: Vessel) -> Iterator[Value]:
    now = world.get_singleton(Clock).now
    for id in vessel.design.aircraft:
        aboard, count = (
            f"{world[Aircraft].get_name(id)} {vessel.get_aircraft_stock(id)}",
            count_ready_aircraft(vessel, id, now),
        )
        if count == vessel.get_aircraft_stock(id).remaining:
            yield aboard
        else:
            yield say(
                "{aboard} (ready: {count}, all by {time})",
                aboard=aboard,
                count=count,
                time=describe_time(vessel.ship.ready_by[id]),
            )


def describe_scouting_report(report: ScoutingReport) -> Message:
    return say(
        "{time}, a fleet at {hex}: {ships}", time=describe_time(report.dated), hex=str(report.at), ships=report.ships
    )
