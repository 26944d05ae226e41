"""Moving a piece along a path, the preconditions of a move, and its preview."""

from collections.abc import Sequence
from fractions import Fraction

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, say
from gmdesk_rules.engine.views.lines import TextStyle
from gmdesk_rules.engine.views.panes import Stroke
from gmdesk_rules.games.airships.messages import format_position
from gmdesk_rules.games.airships.procedures.requirements import require_in_play, require_phase
from gmdesk_rules.games.airships.queries.audiences import list_public_audience
from gmdesk_rules.games.airships.queries.vessels import AirshipVessel, FlightCondition
from gmdesk_rules.games.airships.rules import movement
from gmdesk_rules.games.airships.rules.movement import Pose
from gmdesk_rules.games.airships.rules.paths import PathStep, Rotation, StraightRun
from gmdesk_rules.games.airships.state.pieces import Airship, AirshipFate, TablePiece, round_to_hundredths
from gmdesk_rules.games.airships.state.skirmish import Skirmish, SkirmishPhase

_ARROWHEAD_RUN, _ARROWHEAD_DEGREES = StraightRun(Fraction(-2)), 35


def move_along_path(world: World, piece: TablePiece, path: Sequence[PathStep]) -> list[Pose]:
    """Move `piece` to the end of `path`, clamped to the table, and return the unclamped track."""
    skirmish = world.get_singleton(Skirmish)
    poses = movement.compute_track(Pose(piece.x, piece.y, piece.course), path)
    poses = [Pose(round_to_hundredths(x), round_to_hundredths(y), course) for x, y, course in poses]
    x, y, piece.course = poses[-1]
    piece.x = min(max(x, Fraction(0)), max(Fraction(skirmish.width), piece.x))
    piece.y = min(max(y, Fraction(0)), max(Fraction(skirmish.depth), piece.y))
    return poses


def draw_arrowhead(act: Act, piece: TablePiece) -> None:
    """Draw the position and the course of `piece` in the action's preview."""
    tip = Pose(piece.x, piece.y, piece.course)
    for degrees in (-_ARROWHEAD_DEGREES, _ARROWHEAD_DEGREES):
        _draw_track(act, movement.compute_track(tip, [Rotation(degrees), _ARROWHEAD_RUN]))


def _draw_track(act: Act, poses: Sequence[Pose]) -> None:
    act.draw_stroke(
        Stroke(
            [(float(x), float(y)) for x, y, _ in poses],
            TextStyle.BAD if act.overridden_violations else TextStyle.STRONG,
        )
    )


def move_piece(act: Act, piece: TablePiece, path: Sequence[PathStep], altitude: int, rule: str) -> None:
    """Move `piece` along `path` to `altitude`, require that it stays on the table, and log the move."""
    poses, skirmish = move_along_path(act.world, piece, path), act.world.get_singleton(Skirmish)
    act.require(
        poses[-1] == (piece.x, piece.y, piece.course),
        rule,
        say("That is off the table, which is {width} by {depth}.", width=skirmish.width, depth=skirmish.depth),
    )
    _draw_track(act, poses)
    draw_arrowhead(act, piece)
    is_stationary = not path and altitude == piece.altitude
    piece.altitude = altitude
    text = say("{name} moves to {place}.", name=piece.name, place=format_position(piece))
    act.event(
        say("{name} holds its place.", name=piece.name) if is_stationary else text,
        rule,
        audience=list_public_audience(),
    )


def require_can_move(act: Act, vessel: AirshipVessel) -> None:
    require_phase(act, SkirmishPhase.MOVEMENT)
    require_in_play(act, vessel)
    name = vessel.name
    act.require(
        vessel.ship.fate is not AirshipFate.GROUNDED, "AS-13", say("{name} is a ground battery now.", name=name)
    )
    act.require(not vessel.ship.moved, "AS-01", say("{name} has already moved this turn.", name=name))


def require_path_within_speed(act: Act, vessel: AirshipVessel, path: Sequence[PathStep]) -> None:
    astern_ratio, speed = movement.compute_astern_ratio(vessel.design), vessel.speed
    cost = movement.compute_path_cost(path, astern_ratio)
    cost_items: list[tuple[Fraction | int, Message]] = [
        (cost.ahead, say("{units} ahead", units=cost.ahead)),
        (cost.astern, say("{units} astern", units=cost.astern)),
        (cost.turning, say("{units} turning", units=cost.turning)),
    ]
    items = [text for units, text in cost_items if units] or say("nothing")
    act.add_step(
        say("Units left"), speed - cost.total, say("of {speed}; spent: {items}", speed=speed, items=items), "AS-02"
    )
    act.require(
        astern_ratio or not movement.has_astern_run(path), "AS-02", say("{name} cannot go astern.", name=vessel.name)
    )
    act.require(
        cost.total <= speed,
        "AS-02",
        say("The path costs {cost}, and the speed is {speed}.", cost=cost.total, speed=speed),
    )


def require_valid_turns(act: Act, vessel: AirshipVessel, path: Sequence[PathStep]) -> None:
    max_degrees = vessel.design.sharpest_turn
    for number, (turn, straight) in enumerate(movement.iterate_turns(path), start=1):
        act.require(
            straight >= movement.MIN_RUN_BEFORE_TURN,
            "AS-03",
            say("Rotation {number} needs 1 unit straight before it, and has {units}.", number=number, units=straight),
        )
        act.require(
            abs(turn.degrees) <= max_degrees,
            "AS-03",
            say(
                "Rotation {number} is of {degrees}°, and the ship's sharpest is {most}°.",
                number=number,
                degrees=abs(turn.degrees),
                most=max_degrees,
            ),
        )


def require_altitude_within_lift(act: Act, vessel: AirshipVessel, altitude: int) -> None:
    old_altitude, lift, condition = vessel.ship.altitude, vessel.lift, vessel.condition
    if altitude == old_altitude:
        return
    act.add_step(say("Altitude"), altitude, say("from {old}, with lift {lift}", old=old_altitude, lift=lift), "AS-04")
    if condition in (FlightCondition.RUNAWAY, FlightCondition.FALLING):
        reason = say("{name} cannot choose its altitude: {condition}.", name=vessel.name, condition=condition)
        act.require(False, "AS-12" if condition is FlightCondition.RUNAWAY else "AS-13", reason)
    else:
        reason = say(
            "From level {old} to {new} is more than the lift of {lift}.", old=old_altitude, new=altitude, lift=lift
        )
        act.require(abs(altitude - old_altitude) <= lift, "AS-04", reason)


def add_initiative_steps(act: Act, ship: Airship) -> None:
    """Add a step for each earlier side that has not finished moving.

    Orders reach the master in any sequence, so a move out of turn is reported but not refused.
    """
    world, order = act.world, act.world.get_singleton(Skirmish).order
    for side in order[: order.index(ship.side)] if ship.side in order else ():
        if any(AirshipVessel(world, other).is_waiting_to_move for other in world[Airship].where(side=side)):
            act.add_step(say("Moves earlier"), world[Side].get_name(side), rule="AS-01")
