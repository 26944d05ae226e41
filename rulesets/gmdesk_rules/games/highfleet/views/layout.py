"""The glyphs, layout and items that the game's panes share."""

from collections.abc import Iterator

from gmdesk_rules.engine.state.core import Side, Stop
from gmdesk_rules.engine.state.models import Entity
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Value, say
from gmdesk_rules.engine.views.details import EMPTY_MARK, DetailLayout, create_dim_span
from gmdesk_rules.engine.views.lines import Line, Span, TextStyle, get_side_style
from gmdesk_rules.engine.views.panes import Item, Shortcut, create_edit_cell
from gmdesk_rules.games.highfleet.state.cities import CityType
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.knowledge import EchoType

LAYOUT = DetailLayout(label_width=9)
EMPTY_SPAN = create_dim_span(EMPTY_MARK)
RUN_UNTIL_SHORTCUT = Shortcut("t", "run", say("run until"))

CITY_GLYPHS = {
    CityType.FLEET_BASE: "★",
    CityType.TRADE_HUB: "¢",
    CityType.COMMS_HUB: "Ψ",
    CityType.SHIPYARD: "⌂",
    CityType.FUEL_DEPOT: "◊",
    CityType.SHIP_PARK: "†",
}
UNKNOWN_CITY_GLYPH = "○"
LANDED_GLYPH = "■"
MUTINY_GLYPH = "!"
LOST_CONTACT_GLYPH = "?"
HUB_SIGHTING_GLYPH = "¤"
ALARM_GLYPH = "‼"
WRECK_SITE_GLYPH = "✕"
ECHO_GLYPHS = {
    EchoType.FLYING: "▲",
    EchoType.LANDED: "▼",
    EchoType.CITY: UNKNOWN_CITY_GLYPH,
    EchoType.MISSILES: "»",
    EchoType.AIRCRAFT: "Δ",
}
_HEADING_GLYPHS = {12: "↑", 2: "↗", 4: "↘", 6: "↓", 8: "↙", 10: "↖"}


MAP_LEGEND: list[tuple[str, Value]] = [
    *((glyph, city_type) for city_type, glyph in CITY_GLYPHS.items()),
    (UNKNOWN_CITY_GLYPH, say("unknown city")),
    (LANDED_GLYPH, EchoType.LANDED),
    *((arrow, EchoType.FLYING) for arrow in _HEADING_GLYPHS.values()),
    (MUTINY_GLYPH, say("in mutiny")),
    *((ECHO_GLYPHS[echo], say("contact: {echo}", echo=echo)) for echo in (EchoType.FLYING, EchoType.LANDED)),
    *((ECHO_GLYPHS[echo], echo) for echo in (EchoType.MISSILES, EchoType.AIRCRAFT)),
    (LOST_CONTACT_GLYPH, say("lost contact")),
    (HUB_SIGHTING_GLYPH, say("in a comms hub's list")),
    (ALARM_GLYPH, say("alarm")),
    (WRECK_SITE_GLYPH, say("wrecks")),
]


def get_fleet_glyph(fleet: Fleet) -> str:
    if fleet.mutinous:
        return MUTINY_GLYPH
    return LANDED_GLYPH if fleet.landed else _HEADING_GLYPHS.get(fleet.heading_hour or 0, "→")


def create_fleet_item(world: World, fleet: Fleet) -> Item:
    return Item(Span(f"{get_fleet_glyph(fleet)} {fleet.name}", get_side_style(world, fleet.side)), subjects=[fleet])


def build_stop_items(world: World, entity: Entity, viewer: Side | None) -> Iterator[Item]:
    """Yield the stops about `entity`: all of them for the master, or those that are addressed to `viewer`."""
    for stop in world[Stop].where(about=entity.address):
        if viewer is None:
            yield Item(Span(say("? {question}", question=stop.question), TextStyle.WARN), subjects=[stop])
        elif stop.side == viewer.id and stop.asked:
            yield Item(Span(say("? {question}", question=stop.asked), TextStyle.WARN))


def build_notes_lines(entity: Entity, text: str, viewer: Side | None = None) -> Iterator[Line | Item]:
    """Yield the master's notes, or nothing for a side. Unlike `LAYOUT.create_notes`, it dims the empty mark."""
    if viewer is None:
        yield Item(LAYOUT.create_line(say("Notes"), text or EMPTY_SPAN), create_edit_cell(entity, "notes", text))
