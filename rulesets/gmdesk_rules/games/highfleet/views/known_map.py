"""The map as one side knows it. It is also the picture in the side's post."""

from collections.abc import Iterator
from functools import partial

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.lines import Line, TextStyle
from gmdesk_rules.engine.views.panes import Board, Marker
from gmdesk_rules.games.highfleet.queries.knowledge import (
    collect_known_cities,
    list_own_fleets,
    list_recent_hub_lists,
    list_tracks,
)
from gmdesk_rules.games.highfleet.rules.game_time import describe_time
from gmdesk_rules.games.highfleet.state.knowledge import Contact, HubList
from gmdesk_rules.games.highfleet.state.timers import Alarm
from gmdesk_rules.games.highfleet.views import cities, map_layers, tracks
from gmdesk_rules.games.highfleet.views.layout import ALARM_GLYPH, HUB_SIGHTING_GLYPH, LAYOUT
from gmdesk_rules.games.highfleet.views.map_builder import MapBuilder


def build_known_map(world: World, side: Side) -> Board:
    builder = MapBuilder(world, side)
    builder.add_fleets(list_own_fleets(world, side.id))
    builder.add_strikes()
    for contact in filter(tracks.is_shown_on_map, list_tracks(world, Contact, side.id)):
        marker = Marker(
            tracks.get_contact_glyph(contact), f"#{contact.number}", tracks.get_track_style(contact), contact
        )
        builder.add_token(contact.at, marker, partial(tracks.build_contact_lines, world, contact))
    for hub_list in list_recent_hub_lists(world, side.id)[-1:]:
        for sighting in hub_list.sightings:
            builder.add_token(
                sighting.at,
                Marker(HUB_SIGHTING_GLYPH, sighting.role, TextStyle.DIM, hub_list),
                partial(_build_hub_source_lines, hub_list),
            )
    for alarm in world[Alarm].where(side=side.id):
        marker = Marker(ALARM_GLYPH, say("alarm"), TextStyle.BAD, alarm)
        builder.add_token(
            alarm.at, marker, partial(list, [LAYOUT.create_line(say("Raised"), describe_time(alarm.raised))])
        )
    for position, known_city in collect_known_cities(world, side.id).items():
        marker = Marker(
            cities.get_known_city_glyph(known_city),
            known_city.title,
            cities.get_owner_style(side, known_city),
            known_city,
        )
        builder.add_ground(position, marker, partial(cities.build_known_city_lines, known_city))
    return builder.build_board(map_layers.build_side_layers(world, side))


def _build_hub_source_lines(hub_list: HubList) -> Iterator[Line]:
    yield say("{time}, from {hub}", time=describe_time(hub_list.dated), hub=hub_list.hub)
