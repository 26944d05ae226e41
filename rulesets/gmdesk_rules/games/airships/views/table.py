"""The Table pane: every piece with its course and level, and the selected ship's arcs, boxes and targets."""

from collections.abc import Iterator, Sequence
from math import cos, radians, sin

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.models import Entity
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Value, say
from gmdesk_rules.engine.views.details import create_dim_span
from gmdesk_rules.engine.views.lines import Line, Span, TextStyle, create_side_span, get_side_style
from gmdesk_rules.engine.views.panes import Detail, Item, Piece, Plot, Point, Stroke
from gmdesk_rules.games.airships.messages import format_count, format_position, format_range_calculation
from gmdesk_rules.games.airships.queries.vessels import AirshipVessel, FlightCondition, list_vessels_in_play
from gmdesk_rules.games.airships.rules.geometry import measure_range
from gmdesk_rules.games.airships.state.designs import FiringArc
from gmdesk_rules.games.airships.state.pieces import Airship, SmallCraft, TablePiece
from gmdesk_rules.games.airships.state.skirmish import Skirmish, SkirmishPhase
from gmdesk_rules.games.airships.views.boxes import build_damage_rows, build_pending_hits_warning, create_condition_span
from gmdesk_rules.games.airships.views.shortcuts import (
    DEPLOY_SHORTCUT,
    SHIFT_SHORTCUT,
    SHIP_SHORTCUTS,
)

_MAX_TARGETS_LISTED = 12
_ARC_CENTRE_DEGREES = {FiringArc.BOW: 0, FiringArc.STARBOARD: 90, FiringArc.STERN: 180, FiringArc.PORT: 270}
_ALTITUDE_MARKS: dict[str, str] = {FlightCondition.FALLING: "▼", FlightCondition.RUNAWAY: "▲"}


class TablePlotBuilder:
    """Builds the plot for the master or for the side `viewer`, which sees all pieces but only its own sheets."""

    def __init__(self, world: World, viewer: Side | None = None) -> None:
        self._world = world
        self._viewer = viewer
        self._skirmish = world.get_singleton(Skirmish)
        self._vessels = list_vessels_in_play(world)

    def build_plot(self) -> Plot:
        pieces = [
            *(self._build_piece(vessel.ship, _ALTITUDE_MARKS.get(vessel.condition, "")) for vessel in self._vessels),
            *(self._build_piece(craft) for craft in self._world[SmallCraft]),
        ]
        width = max([self._skirmish.width, *(piece.at[0] for piece in pieces)])
        depth = max([self._skirmish.depth, *(piece.at[1] for piece in pieces)])
        shortcuts = (*SHIP_SHORTCUTS, SHIFT_SHORTCUT, DEPLOY_SHORTCUT) if pieces else (DEPLOY_SHORTCUT,)
        return Plot(
            say("Table"), width, depth, pieces, self._build_detail, self._build_strokes, _format_measurement, shortcuts
        )

    def _build_piece(self, piece: TablePiece, altitude_mark: str = "") -> Piece:
        level = f"({piece.altitude})" if isinstance(piece, SmallCraft) else f"[{piece.altitude}{altitude_mark}]"
        point = float(piece.x), float(piece.y)
        return Piece(point, piece.course, f"{piece.name}{level}", get_side_style(self._world, piece.side), piece)

    def _find_inspectable_vessel(self, piece: Entity) -> AirshipVessel | None:
        """Return the vessel of `piece` if it is an airship whose sheet the viewer may see."""
        if isinstance(piece, Airship) and (self._viewer is None or self._viewer.id == piece.side):
            return AirshipVessel(self._world, piece)
        return None

    def _build_strokes(self, piece: Entity) -> Sequence[Stroke]:
        vessel = self._find_inspectable_vessel(piece)
        return list(_build_arc_strokes(vessel, get_side_style(self._world, vessel.ship.side))) if vessel else ()

    def _build_detail(self, piece: Entity) -> Detail:
        assert isinstance(piece, TablePiece)
        lines: list[Line | Item] = [*build_public_lines(self._world, piece)]
        if vessel := self._find_inspectable_vessel(piece):
            lines += [
                self._build_phase_line(vessel),
                *build_damage_rows(vessel, with_effects=False),
                *build_pending_hits_warning(vessel),
            ]
            lines += self._build_target_lines(vessel)
        if self._viewer is None and piece.notes:
            lines += ["", create_dim_span(piece.notes)]
        return Detail(piece.name, lines)

    def _build_phase_line(self, vessel: AirshipVessel) -> Line:
        """Return what `vessel` can still do in the current phase."""
        if self._skirmish.phase is SkirmishPhase.FIRE:
            ready = vessel.ready_guns.total()
            text = say("Guns ready: {ready}/{all}", ready=ready, all=vessel.working_guns.total())
            return Span(text, TextStyle.STRONG if ready else TextStyle.DIM)
        if vessel.ship.moved:
            return create_dim_span(say("Has moved this turn"))
        return Span(say("Speed {speed}, lift {lift}", speed=vessel.speed, lift=vessel.lift), TextStyle.STRONG)

    def _build_target_lines(self, vessel: AirshipVessel) -> Iterator[Line | Item]:
        enemies = vessel.list_enemies_by_range([other.ship for other in self._vessels])[:_MAX_TARGETS_LISTED]
        if enemies:
            yield ""
            yield [Span(say("Target"), TextStyle.HEADING, 6), Span(say("Range"), TextStyle.HEADING, 10, right=True)]
        for enemy in enemies:
            arc = vessel.find_best_arc(enemy)
            guns = vessel.select_guns_in_range(arc, enemy).total()
            line: Line = [
                Span(enemy.name, get_side_style(self._world, enemy.side), 9),
                Span(measure_range(vessel.ship, enemy), width=7, right=True),
                " ",
                Span(format_count(arc, guns), TextStyle.GOOD) if guns else create_dim_span(arc),
            ]
            yield Item(line, subjects=[vessel.ship, enemy])


def build_public_lines(world: World, piece: TablePiece) -> Iterator[Line]:
    """Yield the lines about `piece` that every side may see."""
    if isinstance(piece, Airship):
        vessel = AirshipVessel(world, piece)
        yield [create_side_span(world, piece.side), " · ", vessel.design.name]
        yield [create_condition_span(vessel.condition), " · ", say("level {level}", level=piece.altitude)]
        yield create_dim_span(say("{x}, {y}; course {course}°", x=piece.x, y=piece.y, course=piece.course))
    else:
        yield [create_side_span(world, piece.side), " · ", piece.noun]
        yield create_dim_span(format_position(piece))


def _format_measurement(origin: Entity, target: Entity) -> Value:
    assert isinstance(origin, TablePiece)
    assert isinstance(target, TablePiece)
    return say(
        "{range} ({working})", range=measure_range(origin, target), working=format_range_calculation(origin, target)
    )


def _build_arc_strokes(vessel: AirshipVessel, style: TextStyle) -> Iterator[Stroke]:
    """Yield the edges of each armed horizontal arc of `vessel`, and a curve at the range of each gun type."""
    ship, mounts = vessel.ship, vessel.design.mounts
    centre = float(ship.x), float(ship.y)

    def compute_point(degrees: int, radius: float) -> Point:
        angle = radians(ship.course + degrees)
        return centre[0] + radius * sin(angle), centre[1] - radius * cos(angle)

    ranges = {name: float(vessel.get_gun_type(name).range) for name in vessel.working_guns}
    for arc, centre_degrees in _ARC_CENTRE_DEGREES.items():
        if radii := sorted({radius for name, radius in ranges.items() if arc in mounts[name].arcs}):
            yield Stroke(
                [compute_point(centre_degrees - 45, radii[-1]), centre, compute_point(centre_degrees + 45, radii[-1])],
                TextStyle.DIM,
            )
        for radius in radii:
            yield Stroke(
                [compute_point(degrees, radius) for degrees in range(centre_degrees - 45, centre_degrees + 46, 9)],
                style,
            )
