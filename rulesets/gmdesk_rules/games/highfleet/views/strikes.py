"""Strikes in the panes, on the map and in reports. A side sees its own strikes, but not their targets."""

from collections.abc import Iterator

from gmdesk_rules.engine.hexes import Leg
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.details import create_dim_span, create_heading
from gmdesk_rules.engine.views.lines import Line, Span, TextStyle, get_side_style
from gmdesk_rules.engine.views.panes import Column, Detail, Item, Listing, Marker, Shortcut
from gmdesk_rules.engine.views.report import Chapter
from gmdesk_rules.games.highfleet.messages.quantities import describe_counts
from gmdesk_rules.games.highfleet.messages.strikes import (
    describe_composition,
    describe_point_defence,
    describe_scouting_report,
    get_visible_stage,
)
from gmdesk_rules.games.highfleet.queries.squadrons import build_squadron
from gmdesk_rules.games.highfleet.queries.strikes.defence import plan_point_defence
from gmdesk_rules.games.highfleet.queries.strikes.targets import find_target, is_recent_scouting
from gmdesk_rules.games.highfleet.rules.game_time import describe_time
from gmdesk_rules.games.highfleet.rules.strikes.courses import find_next_hex, get_echo_type
from gmdesk_rules.games.highfleet.state.arsenal import Aircraft, Weapon
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.settings import MapSettings
from gmdesk_rules.games.highfleet.state.strikes import AttackStep, AttackStepKind, ScoutingReport, Strike, StrikeStage
from gmdesk_rules.games.highfleet.views.layout import ECHO_GLYPHS, LAYOUT, RUN_UNTIL_SHORTCUT, build_stop_items

_COLUMNS = (Column(say("Strike")), Column(say("Hex"), 5), Column(say("State"), 10))
_SHORTCUTS = (
    Shortcut("i", "impact", say("resolve")),
    Shortcut("p", "defend", say("point defence")),
    Shortcut("b", "recall", say("recall")),
    RUN_UNTIL_SHORTCUT,
)


def list_visible_strikes(world: World, viewer: Side | None) -> list[Strike]:
    return world[Strike].where(side=viewer.id) if viewer else list(world[Strike])


def build_strike_listings(world: World, viewer: Side | None) -> list[Listing[Strike]]:
    def build_row(strike: Strike) -> list[Line]:
        name = Span(f"{ECHO_GLYPHS[get_echo_type(strike)]} {strike.name}", get_side_style(world, strike.side))
        style = TextStyle.WARN if strike.stage is StrikeStage.ATTACKING else TextStyle.DIM
        return [name, str(strike.at), Span(get_visible_stage(strike, viewer), style)]

    def build_detail(strike: Strike) -> Detail:
        return Detail(
            strike.name,
            [
                *build_strike_summary(world, strike, viewer),
                *_build_flyer_lines(world, strike),
                *_build_defence_lines(world, strike, viewer),
            ],
        )

    ids = [strike.id for strike in list_visible_strikes(world, viewer)]
    return [Listing(Strike, _COLUMNS, build_row, build_detail, _SHORTCUTS, ids=ids)] if ids else []


def create_strike_marker(world: World, strike: Strike) -> Marker:
    return Marker(ECHO_GLYPHS[get_echo_type(strike)], strike.name, get_side_style(world, strike.side), strike)


def compute_planned_legs(world: World, strike: Strike) -> list[Leg]:
    """Return the route from the strike's position to its target hex."""
    legs, position = [], strike.at
    while strike.stage is StrikeStage.OUTBOUND and position != strike.target:
        next_position = find_next_hex(position, strike.target, world.get_singleton(MapSettings))
        legs.append(Leg(1, position.compute_bearing(next_position) or 12))
        position = next_position
    return legs


def build_strike_summary(world: World, strike: Strike, viewer: Side | None) -> Iterator[Line | Item]:
    yield from build_stop_items(world, strike, viewer)
    yield Span(describe_composition(world, strike))
    yield LAYOUT.create_line(say("State"), Span(get_visible_stage(strike, viewer)))
    target = None if viewer else find_target(world, strike.quarry)
    if target or strike.stage is StrikeStage.OUTBOUND:
        yield LAYOUT.create_line(say("Target"), target.name if target else str(strike.target))
    yield LAYOUT.create_line(say("Flown"), f"{strike.flown}/{strike.endurance}")
    if strike.due is not None:
        yield LAYOUT.create_line(say("Next hex"), describe_time(strike.due))


def build_strike_chapters(world: World, side: Side) -> list[Chapter]:
    flying = [
        say(
            "{name}: {load} at {hex}, {stage}.",
            name=strike.name,
            load=describe_composition(world, strike),
            hex=str(strike.at),
            stage=get_visible_stage(strike, side),
        )
        for strike in list_visible_strikes(world, side)
    ]
    reports = sorted(world[ScoutingReport].where(side=side.id), key=lambda report: report.dated)
    return [
        Chapter(say("Strikes"), flying),
        Chapter(
            say("Air reconnaissance"),
            [describe_scouting_report(report) for report in reports if is_recent_scouting(world, report)],
        ),
    ]


def _build_flyer_lines(world: World, strike: Strike) -> Iterator[Line]:
    yield ""
    for flyer in strike.flyers:
        model = world[Aircraft].get_name(flyer.aircraft) if flyer.aircraft else ""
        state = say("durability {left}", left=flyer.durability) if flyer.durability else say("shot down")
        carried = [state, *describe_counts(world, Weapon, flyer.weapons)]
        yield [f"{flyer.number} {model} " if model else f"{flyer.number} ", create_dim_span(carried)]


def _build_defence_lines(world: World, strike: Strike, viewer: Side | None) -> Iterator[Line | Item]:
    fleet = find_target(world, strike.quarry)
    if viewer or strike.stage is not StrikeStage.ATTACKING or not isinstance(fleet, Fleet):
        return
    vessels = {vessel.ship.id: vessel for vessel in build_squadron(world, fleet).vessels}
    yield from ("", create_heading(say("Point defence")))
    for id, defence in plan_point_defence(world, vessels.values(), strike).items():
        if strike.has_attack_begun and AttackStep(move=AttackStepKind.DEFEND, who=id) not in strike.turns:
            continue
        shots = Span(
            describe_point_defence(world, vessels[id], strike, defence),
            TextStyle.PLAIN if id in strike.defences else TextStyle.DIM,
        )
        yield Item([Span(vessels[id].ship.name, TextStyle.STRONG), " ", shots], subjects=[vessels[id].ship])
