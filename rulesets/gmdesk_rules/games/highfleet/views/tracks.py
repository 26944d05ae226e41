"""The listings of contacts, ELINT bearings and comms-hub lists, each with its age."""

from collections.abc import Iterator
from typing import Any

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Value, say
from gmdesk_rules.engine.views.details import create_dim_span
from gmdesk_rules.engine.views.lines import Line, Span, TextStyle, create_side_span, get_side_style
from gmdesk_rules.engine.views.panes import Column, Detail, Listing
from gmdesk_rules.games.highfleet.messages.knowledge import describe_bearing, describe_track_age
from gmdesk_rules.games.highfleet.queries.knowledge import list_distinct_bearings, list_tracks
from gmdesk_rules.games.highfleet.rules.game_time import describe_time
from gmdesk_rules.games.highfleet.rules.sensors import FLEET_ECHO_TYPES, HEXES_PER_RANGE_STEP, MAX_RANGE_STEP
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.knowledge import Bearing, Contact, HubList, SensorTrack
from gmdesk_rules.games.highfleet.state.settings import Clock
from gmdesk_rules.games.highfleet.views.layout import ECHO_GLYPHS, LAYOUT, LOST_CONTACT_GLYPH

_AGE_COLUMN = Column(say("Age"), 11, right=True)


def build_track_listings(world: World, viewer: Side | None) -> list[Listing[Any]]:
    """Return the non-empty track listings of `viewer`. The master sees all sides' tracks, with their real sources."""
    now = world.get_singleton(Clock).now

    def create_title_span(track: SensorTrack, mark: str) -> Span:
        side_suffix = "" if viewer else f" {world[Side].get_name(track.side)}"
        return Span(
            f"{mark}{track.number}{side_suffix}",
            get_side_style(world, track.side) if track.lost is None else TextStyle.DIM,
        )

    def build_source_lines(track: SensorTrack) -> list[Line]:
        table, _, id = track.source.partition("/")
        source = None if viewer else world.get_table(table).get(id)
        return [LAYOUT.create_line(say("In truth"), Span(source.display_name, TextStyle.WARN))] if source else []

    sides = [viewer.id] if viewer else world[Side].ids
    contacts = Listing(
        Contact,
        (Column(say("Contact")), Column(say("Hex"), 7), _AGE_COLUMN),
        lambda track: [
            create_title_span(track, "#"),
            f"{ECHO_GLYPHS[track.echo]} {track.at}",
            create_dim_span(describe_track_age(track.lost, now)),
        ],
        lambda track: Detail(f"#{track.number}", [*build_contact_lines(world, track), *build_source_lines(track)]),
        ids=[contact.id for side in sides for contact in list_tracks(world, Contact, side)],
    )
    bearings = Listing(
        Bearing,
        (Column(say("ELINT")), Column(say("Hour/step"), 9), _AGE_COLUMN),
        lambda track: [
            create_title_span(track, "E"),
            f"{track.hour}/{track.step}",
            create_dim_span(describe_track_age(track.lost, now)),
        ],
        lambda track: Detail(f"E{track.number}", [*_build_bearing_lines(world, track), *build_source_lines(track)]),
        ids=[bearing.id for side in sides for bearing in list_distinct_bearings(world, side)],
    )
    hub_lists = Listing(
        HubList,
        (Column(say("Hub list")), _AGE_COLUMN),
        lambda track: [
            Span(track.hub, get_side_style(world, track.side)),
            create_dim_span(describe_track_age(track.dated, now)),
        ],
        lambda track: Detail(
            say("{time}, from {hub}", time=describe_time(track.dated), hub=track.hub),
            list(_build_hub_list_lines(world, track)),
        ),
        ids=[hub_list.id for hub_list in world[HubList].where(side=viewer.id)] if viewer else None,
    )
    return [listing for listing in (contacts, bearings, hub_lists) if listing.list_ids(world)]


def is_shown_on_map(contact: Contact) -> bool:
    """Return False for a lost missile or aircraft contact, whose last position is no longer useful."""
    return contact.lost is None or contact.echo in FLEET_ECHO_TYPES


def get_contact_glyph(contact: Contact) -> str:
    return ECHO_GLYPHS[contact.echo] if contact.lost is None else LOST_CONTACT_GLYPH


def get_track_style(track: SensorTrack) -> TextStyle:
    return TextStyle.BAD if track.lost is None else TextStyle.DIM


def build_contact_lines(world: World, contact: Contact) -> Iterator[Line]:
    yield say("{echo} at {hex}", echo=contact.echo, hex=str(contact.at))
    yield from _build_detection_lines(world, contact, contact.means)
    if locked_by := world[Fleet].get(contact.locked_by):
        yield LAYOUT.create_line(say("Lock"), locked_by.name)


def _build_bearing_lines(world: World, bearing: Bearing) -> Iterator[Line]:
    min_distance = (bearing.step - 1) * HEXES_PER_RANGE_STEP + 1
    hexes = (
        f"{min_distance}+"
        if bearing.step == MAX_RANGE_STEP
        else f"{min_distance}-{bearing.step * HEXES_PER_RANGE_STEP}"
    )
    yield describe_bearing(bearing)
    yield say("Hexes from {hex}: {hexes}", hex=str(bearing.origin), hexes=hexes)
    yield from _build_detection_lines(world, bearing, say("ELINT"))


def _build_detection_lines(world: World, track: SensorTrack, method: Value) -> Iterator[Line]:
    yield LAYOUT.create_line(say("Found by"), Span([track.observer, method]))
    yield LAYOUT.create_line(say("Seen"), describe_track_age(track.lost, world.get_singleton(Clock).now))


def _build_hub_list_lines(world: World, hub_list: HubList) -> Iterator[Line]:
    yield create_side_span(world, hub_list.side)
    for sighting in hub_list.sightings:
        yield [Span(str(sighting.at), width=7), Span(sighting.role)]
