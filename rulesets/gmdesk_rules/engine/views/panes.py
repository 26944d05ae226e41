"""Panes, as a game describes them: listings with a detail each, and hex boards.

Everything is built on demand, so a pane costs only as much as is on the screen.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from gmdesk_rules.engine.hexes import Hex, Leg, walk_route
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.models import Entity, Row
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, Value
from gmdesk_rules.engine.views.lines import Line, TextStyle


class EditableCell(NamedTuple):
    """A value that is edited in place: by typing, and if it is an integer by + and -.

    Editing runs `verb` with the plain data `given`, and the new value as `field`. The view is redrawn from a preview of
    that action at every key.
    """

    verb: str
    given: Row
    field: str
    value: Any


def create_edit_cell(entity: Entity, name: str, value: Any) -> EditableCell:
    """Return the cell that sets the field with the dotted `name` of `entity` through `edit`."""
    return EditableCell("edit", {"what": entity.table, "which": entity.id}, name, value)


class Item(NamedTuple):
    """A line of a detail on which the cursor can stand.

    `subjects` prefill wizards ahead of the row's own entity. `roll` holds, as plain data, the fields with which
    a quick roll starts the game's check: they must be the check's first positional ones.
    """

    line: Line
    cell: EditableCell | None = None
    subjects: Sequence[Entity] = ()
    roll: Row | None = None


def get_line(line: Line | Item) -> Line:
    return line.line if isinstance(line, Item) else line


class Detail(NamedTuple):
    """The description of one entity or hex. Long lines wrap.

    `aside` stays visible beside `lines` as they scroll, and gets 26 columns. `related` prefill wizards, after the
    entity itself.
    """

    title: Value
    lines: Sequence[Line | Item]
    aside: Sequence[Line | Item] = ()
    related: Sequence[Entity] = ()


class Column(NamedTuple):
    """A column of a listing. Those of width 0 share the free space. If space is short, the highest `spare` is hidden.

    The first column's title heads the listing, so it names the entities: Fleet, not Name.
    """

    title: Value
    width: int = 0
    right: bool = False
    spare: int = 0


class Shortcut(NamedTuple):
    """A key that opens an action's wizard, or with `at_once` runs it.

    The console reserves cdehjklnqruvwyz and the capitals.
    """

    key: str
    verb: str
    label: Message
    at_once: bool = False


class Listing[E: Entity](NamedTuple):
    """A table of the entities of one type."""

    entity_type: type[E]
    columns: Sequence[Column]
    row: Callable[[E], Sequence[Line]]
    detail: Callable[[E], Detail]
    shortcuts: Sequence[Shortcut] = ()
    creation_verb: str | None = None
    """The verb behind `n`, only where it is not the entity type's own `creation_verb`. Empty: there is none."""
    ids: Sequence[str] | None = None
    """Which to list, in order; by default all."""

    def get_creation_verb(self) -> str:
        return self.entity_type.creation_verb if self.creation_verb is None else self.creation_verb

    def list_ids(self, world: World) -> Sequence[str]:
        return world[self.entity_type].ids if self.ids is None else self.ids


class Body(NamedTuple):
    """The shape of a token that points at a clock hour. One that covers several hexes is a token in each."""

    hexes: Sequence[Hex]
    hour: int
    small: bool = False
    """True for a shot, which lies midway between its hexes."""
    barrels: Sequence[int] = ()
    """The hours at which its guns point, the heaviest first."""
    bars: Sequence[float] = ()
    """Shares of 1, drawn as gauges."""
    badge: str = ""


class Marker(NamedTuple):
    """A thing on a hex, drawn as a glyph one cell wide and as much of its label as fits."""

    glyph: str
    label: Value
    style: TextStyle
    subject: Entity
    body: Body | None = None


class Shade(NamedTuple):
    """A tint over a hex. The glyph, one cell wide, distinguishes it without colour."""

    glyph: str
    style: TextStyle


class Ray(NamedTuple):
    """A bearing: a line from a hex towards a clock hour, odd or even."""

    start: Hex
    hour: int
    hexes: int
    style: TextStyle
    label: Value = ""


def trace_trail(start: Hex, route: Sequence[Leg], style: TextStyle) -> dict[Hex, tuple[int, TextStyle]]:
    """Return `route` from `start` in the form of a board's `trails`."""
    *passed, end = start, *walk_route(start, route)
    hours = (leg.hour for leg in route for _ in range(leg.hexes))
    marks = {position: (hour, style) for position, hour in zip(passed, hours, strict=True)}
    return {end: (0, style)} | marks if route else {}


class MapLayer(NamedTuple):
    """What the master can switch on over a board. `shades` is given the cursor's hex."""

    title: Message
    shades: Callable[[Hex], Mapping[Hex, Shade]] = lambda cursor: {}
    rays: Callable[[], Sequence[Ray]] = tuple
    on: bool = False
    pictured: bool = False
    """Whether a picture of the board has it, for which `shades` must not depend on the cursor."""


class Board(NamedTuple):
    """A hex map. `grounds` are drawn in a hex's lower line and `tokens` in its upper one."""

    title: Value
    columns: int
    rows: int
    grounds: Mapping[Hex, Marker]
    tokens: Mapping[Hex, Sequence[Marker]]
    trails: Mapping[Hex, tuple[int, TextStyle]]
    """Where a route passes: the clock hour at which it leaves the hex, or 0 where it ends."""
    detail: Callable[[Hex], Detail]
    shortcuts: Sequence[Shortcut] = ()
    layers: Sequence[MapLayer] = ()
    legend: Sequence[tuple[str, Value]] = ()
    """What each glyph means."""
    arena: bool = False
    """True if the board is never cropped, and opens at the largest scale at which it fits."""

    def list_shown_legend(self) -> list[tuple[str, Value]]:
        """Return the legend of the glyphs that are on the board."""
        markers = [*self.grounds.values(), *(token for tokens in self.tokens.values() for token in tokens)]
        used = {marker.glyph for marker in markers}
        return [(glyph, meaning) for glyph, meaning in self.legend if glyph in used]

    def compute_occupied_ranges(self) -> tuple[range, range]:
        """Return the ranges of the columns and rows that have a marker or a trail, with a border of two hexes."""

        def compute_range(numbers: Sequence[int], count: int) -> range:
            first = min(max(min(numbers) - 2, 0), count - 1)
            return range(first, max(min(max(numbers) + 3, count), first + 1))

        if self.arena:
            return range(self.columns), range(self.rows)
        shown = [*self.grounds, *self.tokens, *self.trails] or [Hex(0, 0)]
        return compute_range([position.column for position in shown], self.columns), compute_range(
            [position.row for position in shown], self.rows
        )


type Point = tuple[float, float]
"""A position on an open table, from its top left corner."""


class Piece(NamedTuple):
    """A thing on an open table. `heading` is in degrees, clockwise from the top."""

    at: Point
    heading: float
    label: Value
    style: TextStyle
    subject: Entity


class Stroke(NamedTuple):
    """A line through points: a path, or the edge of an arc."""

    points: Sequence[Point]
    style: TextStyle


class Plot(NamedTuple):
    """An open table, on which the cursor goes from piece to piece."""

    title: Value
    width: float
    height: float
    pieces: Sequence[Piece]
    detail: Callable[[Entity], Detail]
    strokes: Callable[[Entity], Sequence[Stroke]]
    """Returns the lines drawn around the selected piece."""
    measure: Callable[[Entity, Entity], Value]
    """Returns the ruler's text for two pieces."""
    shortcuts: Sequence[Shortcut] = ()


type View = Board | Plot | Sequence[Listing[Any]]


class Pane(NamedTuple):
    """A tab. Panes of several games with one id merge, their listings as sections."""

    id: str
    title: Message
    order: int
    view: Callable[[World], View]
    advance: Shortcut | None = None
    """The action of the space key in this pane."""
    share: int = 50
    """The percentage of the width that goes to the listing or the board."""
    known: Callable[[World, Side], View] | None = None
    """Builds the pane from one side's own entities and knowledge alone.

    `v` shows it, read-only. A board or a plot here is also a picture in the side's post.
    """
    opened_by: str = ""
    """The name of a table. An action that adds a row to it opens this pane."""
    about: Message | None = None
    """What the pane is for and how to start in it, in a sentence or two. `?` shows it above the keys."""
