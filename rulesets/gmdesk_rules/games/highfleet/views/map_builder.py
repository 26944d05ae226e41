"""Assemble a map from markers, routes and the captions of each hex."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial

from gmdesk_rules.engine.hexes import Hex, Leg
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.details import create_dim_span
from gmdesk_rules.engine.views.lines import Line, Span, TextStyle, get_side_style
from gmdesk_rules.engine.views.panes import Board, Detail, Item, MapLayer, Marker, Shortcut, trace_trail
from gmdesk_rules.games.highfleet.queries.projection import find_route_start
from gmdesk_rules.games.highfleet.rules.order_queues import collect_route_legs
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.positions import is_within_size_limit
from gmdesk_rules.games.highfleet.state.settings import MapSettings
from gmdesk_rules.games.highfleet.views.fleets import FleetPresenter
from gmdesk_rules.games.highfleet.views.layout import MAP_LEGEND, get_fleet_glyph
from gmdesk_rules.games.highfleet.views.strikes import (
    build_strike_summary,
    compute_planned_legs,
    create_strike_marker,
    list_visible_strikes,
)

type CaptionFactory = Callable[[], Iterable[Line | Item]]
"""Builds a marker's lines. It is called only when the cursor is on the marker's hex."""


class MapBuilder:
    """Builds a map of only the objects added to it, so the caller controls what a side's map reveals."""

    def __init__(self, world: World, viewer: Side | None) -> None:
        self._world = world
        self._viewer = viewer
        self._presenter = FleetPresenter(world, viewer)
        self._grounds: dict[Hex, Marker] = {}
        self._tokens: dict[Hex, list[Marker]] = {}
        self._trails: dict[Hex, tuple[int, TextStyle]] = {}
        self._captions: defaultdict[Hex, list[tuple[Marker, CaptionFactory]]] = defaultdict(list)

    def add_ground(self, position: Hex, marker: Marker, caption: CaptionFactory) -> None:
        if not is_within_size_limit(position):
            return
        self._grounds.setdefault(position, marker)
        self._captions[position].append((marker, caption))

    def add_token(self, position: Hex, marker: Marker, caption: CaptionFactory) -> None:
        if not is_within_size_limit(position):
            return
        self._tokens.setdefault(position, []).append(marker)
        self._captions[position].append((marker, caption))

    def add_trail(self, position: Hex, route: Sequence[Leg], style: TextStyle) -> None:
        self._trails |= trace_trail(position, route, style)

    def add_fleets(self, fleets: Iterable[Fleet]) -> None:
        """Add the marker and route of each fleet. A planned detachment has only a route."""
        for fleet in fleets:
            style = get_side_style(self._world, fleet.side)
            self.add_trail(find_route_start(self._world, fleet), collect_route_legs(fleet.orders), style)
            if not fleet.parent:
                marker = Marker(get_fleet_glyph(fleet), fleet.name, style, fleet)
                self.add_token(fleet.at, marker, partial(self._presenter.build_summary, fleet))

    def add_strikes(self) -> None:
        for strike in list_visible_strikes(self._world, self._viewer):
            marker = create_strike_marker(self._world, strike)
            self.add_trail(strike.at, compute_planned_legs(self._world, strike), marker.style)
            self.add_token(strike.at, marker, partial(build_strike_summary, self._world, strike, self._viewer))

    def build_board(self, layers: Sequence[MapLayer], shortcuts: Sequence[Shortcut] = ()) -> Board:
        map_settings = self._world.get_singleton(MapSettings)
        positions = [Hex(map_settings.columns - 1, map_settings.rows - 1), *self._captions]
        return Board(
            title=say("Map"),
            columns=1 + max(position.column for position in positions),
            rows=1 + max(position.row for position in positions),
            grounds=self._grounds,
            tokens=self._tokens,
            trails=self._trails,
            detail=self._build_hex_detail,
            shortcuts=shortcuts,
            layers=layers,
            legend=MAP_LEGEND,
        )

    def _build_hex_detail(self, position: Hex) -> Detail:
        lines: list[Line | Item] = []
        captions = self._captions.get(position, [])
        for marker, caption in captions:
            title: Line = [Span(f"{marker.glyph} ", marker.style), Span(marker.label, marker.style)]
            lines += [Item(title, subjects=[marker.subject]), *caption(), ""]
        related = [marker.subject for marker, _ in captions]
        return Detail(say("Hex {hex}", hex=str(position)), lines[:-1] or self._legend, related=related)

    @cached_property
    def _legend(self) -> list[Line | Item]:
        used_glyphs = {marker.glyph for captions in self._captions.values() for marker, _ in captions}
        meanings = {meaning: glyph for glyph, meaning in MAP_LEGEND if glyph in used_glyphs}
        legend_lines: list[Line] = [[f"{glyph} ", create_dim_span(meaning)] for meaning, glyph in meanings.items()]
        return [say("Open desert"), "", *legend_lines]
