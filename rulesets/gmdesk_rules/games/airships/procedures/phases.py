"""The automatic steps between phases: initiative, drifting, falls, runaways and committing hits."""

from collections.abc import Sequence

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.airships.messages import format_position
from gmdesk_rules.games.airships.procedures.damage import commit_pending_hits, resolve_gun_losses
from gmdesk_rules.games.airships.procedures.dice import roll_check, roll_faces
from gmdesk_rules.games.airships.procedures.movement import move_along_path
from gmdesk_rules.games.airships.queries.audiences import list_public_audience
from gmdesk_rules.games.airships.queries.vessels import AirshipVessel, FlightCondition, list_vessels_in_play
from gmdesk_rules.games.airships.rules import damage, movement
from gmdesk_rules.games.airships.state.boxes import SheetSection
from gmdesk_rules.games.airships.state.designs import MAX_ALTITUDE
from gmdesk_rules.games.airships.state.pieces import Airship, AirshipFate


def roll_initiative(act: Act, sides: Sequence[str]) -> list[str]:
    """Return `sides` in order of movement. The lowest die moves first, and tied sides reroll (AS-01)."""
    if len(sides) < 2:
        return list(sides)
    by_face: dict[int, list[str]] = {}
    for side in sides:
        [face] = roll_faces(act, 1, side, "AS-01")
        act.add_step(act.world[Side].get_name(side), face, say("initiative"))
        by_face.setdefault(face, []).append(side)
    return [side for face in sorted(by_face) for side in roll_initiative(act, by_face[face])]


def end_turn(act: Act) -> None:
    """Commit every ship's pending hits, and clear its record of moving and firing."""
    for ship in act.world[Airship]:
        commit_pending_hits(act, AirshipVessel(act.world, ship))
        ship.moved, ship.fired, ship.targets = False, {}, {}


def end_movement_phase(act: Act) -> None:
    """Move the ships that drift, fall or run away."""
    for vessel in list_vessels_in_play(act.world):
        ship = vessel.ship
        if ship.altitude and not ship.fate and not vessel.count_working_boxes(SheetSection.ENGINE):
            move_along_path(act.world, ship, [movement.DRIFT])
            act.event(
                say("{name} drifts to {place}.", name=ship.name, place=format_position(ship)),
                "AS-11",
                audience=list_public_audience(ship),
            )
        if vessel.condition is FlightCondition.FALLING:
            _resolve_fall(act, vessel)
        elif vessel.condition is FlightCondition.RUNAWAY:
            _resolve_runaway(act, vessel)
        resolve_gun_losses(act, vessel)


def _resolve_fall(act: Act, vessel: AirshipVessel) -> None:
    ship, name = vessel.ship, vessel.name
    ship.altitude = movement.compute_altitude_after_fall(ship.altitude)
    if ship.altitude:
        act.event(
            say("{name} falls to level {level}.", name=name, level=ship.altitude),
            "AS-13",
            Severity.BAD,
            audience=list_public_audience(ship),
        )
    elif roll_check(act, say("Crash landing"), damage.CRASH_SURVIVAL_THRESHOLD, ship.id, "AS-13"):
        ship.fate = AirshipFate.GROUNDED
        act.event(
            say("{name} hits the ground and fights on from there.", name=name),
            "AS-13",
            Severity.ALERT,
            audience=list_public_audience(ship),
        )
    else:
        ship.fate = AirshipFate.CRASHED
        act.event(say("{name} crashes.", name=name), "AS-13", Severity.BAD, audience=list_public_audience(ship))


def _resolve_runaway(act: Act, vessel: AirshipVessel) -> None:
    ship, name = vessel.ship, vessel.name
    is_last_attempt = movement.would_exceed_ceiling(ship.altitude, vessel.lift)
    act.add_step(say("Climb"), vessel.lift, say("from level {level}", level=ship.altitude), "AS-12")
    ship.altitude = level = min(ship.altitude + vessel.lift, MAX_ALTITUDE)
    if roll_check(
        act, say("Last try") if is_last_attempt else say("Control"), damage.CONTROL_THRESHOLD, ship.id, "AS-12"
    ):
        ship.runaway = False
        act.event(
            say("{name} regains control at level {level}.", name=name, level=level),
            "AS-12",
            Severity.GOOD,
            audience=list_public_audience(ship),
        )
    elif is_last_attempt:
        ship.fate, ship.runaway = AirshipFate.LOST, False
        act.event(
            say("{name} is lost in the stratosphere.", name=name),
            "AS-12",
            Severity.BAD,
            audience=list_public_audience(ship),
        )
    else:
        act.event(
            say("{name} is carried up to level {level}.", name=name, level=level),
            "AS-12",
            Severity.ALERT,
            audience=list_public_audience(ship),
        )
