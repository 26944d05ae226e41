"""Messages that actions, panes and reports share."""

from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, Value, say, say_plural
from gmdesk_rules.games.airships.rules import geometry
from gmdesk_rules.games.airships.state.pieces import TablePiece
from gmdesk_rules.games.airships.state.skirmish import Skirmish, SkirmishPhase


def format_current_time(world: World) -> Message:
    return say("Turn {turn}", turn=world.get_singleton(Skirmish).turn)


def format_status(world: World) -> Message:
    skirmish = world.get_singleton(Skirmish)
    if skirmish.phase is SkirmishPhase.DEPLOYMENT:
        return say("Deployment")
    return say("Turn {turn}, {phase}", turn=skirmish.turn, phase=skirmish.phase)


def format_position(piece: TablePiece) -> Message:
    return say(
        "{x}, {y}; course {course}°; level {level}", x=piece.x, y=piece.y, course=piece.course, level=piece.altitude
    )


def format_range_calculation(origin: TablePiece, target: TablePiece) -> Message:
    return say_plural(
        "{apart} apart, {n} level",
        "{apart} apart, {n} levels",
        abs(origin.altitude - target.altitude),
        apart=geometry.compute_horizontal_distance(geometry.get_position(origin), geometry.get_position(target)),
    )


def format_count(name: Value, count: int) -> Message:
    return say("{name} ×{count}", name=name, count=count)
