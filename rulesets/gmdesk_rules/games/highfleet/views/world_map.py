"""The Map pane, as the master sees it."""

from collections.abc import Iterator
from functools import partial

from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.lines import Line, Span, TextStyle, get_side_style
from gmdesk_rules.engine.views.panes import Board, Item, Marker, Shortcut
from gmdesk_rules.games.highfleet.queries.salvage import get_salvage_deadline
from gmdesk_rules.games.highfleet.rules.game_time import describe_time
from gmdesk_rules.games.highfleet.rules.salvage import list_remaining_work
from gmdesk_rules.games.highfleet.state.cities import City
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.timers import Alarm
from gmdesk_rules.games.highfleet.state.wrecks import WreckSite
from gmdesk_rules.games.highfleet.views import cities, map_layers
from gmdesk_rules.games.highfleet.views.layout import (
    ALARM_GLYPH,
    CITY_GLYPHS,
    LAYOUT,
    RUN_UNTIL_SHORTCUT,
    WRECK_SITE_GLYPH,
    build_stop_items,
)
from gmdesk_rules.games.highfleet.views.map_builder import MapBuilder

_SHORTCUTS = (
    Shortcut("g", "fly", say("fly here")),
    Shortcut("o", "route", say("route")),
    Shortcut("a", "storm", say("assault")),
    Shortcut("x", "launch", say("missiles")),
    Shortcut("s", "sortie", say("sortie")),
    Shortcut("f", "fleet", say("new fleet")),
    Shortcut("i", "city", say("new city")),
    RUN_UNTIL_SHORTCUT,
)
_BLANK_MAP_SHORTCUTS = (Shortcut("m", "generate", say("make a world")),)


def build_world_map(world: World) -> Board:
    builder = MapBuilder(world, None)
    builder.add_fleets(world[Fleet])
    builder.add_strikes()
    for city in world[City]:
        marker = Marker(CITY_GLYPHS[city.type], city.name, get_side_style(world, city.owner), city)
        builder.add_ground(city.at, marker, partial(cities.build_city_summary, world, city))
    for alarm in world[Alarm]:
        marker = Marker(ALARM_GLYPH, say("alarm {number}", number=alarm.id), TextStyle.BAD, alarm)
        builder.add_token(alarm.at, marker, partial(_build_alarm_lines, world, alarm))
    for site in world[WreckSite]:
        builder.add_ground(
            site.at,
            Marker(WRECK_SITE_GLYPH, say("wrecks"), TextStyle.DIM, site),
            partial(_build_wreck_site_lines, world, site),
        )
    return builder.build_board(
        map_layers.build_master_layers(world), _SHORTCUTS if world[City].ids else (*_BLANK_MAP_SHORTCUTS, *_SHORTCUTS)
    )


def _build_alarm_lines(world: World, alarm: Alarm) -> Iterator[Line | Item]:
    yield from build_stop_items(world, alarm, None)
    yield LAYOUT.create_line(say("Raised"), describe_time(alarm.raised))


def _build_wreck_site_lines(world: World, site: WreckSite) -> Iterator[Line]:
    yield LAYOUT.create_line(say("Until"), describe_time(get_salvage_deadline(world, site)))
    yield Span(list_remaining_work(site))
