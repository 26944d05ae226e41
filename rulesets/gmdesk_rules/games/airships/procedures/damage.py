"""Hits on a ship's boxes, and their effects: runaways, falls, lost guns and wrecks."""

from collections.abc import Sequence

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.state.core import Answer
from gmdesk_rules.engine.text import Message, Value, say, say_plural
from gmdesk_rules.games.airships.procedures.dice import roll_check, roll_faces
from gmdesk_rules.games.airships.queries.audiences import list_public_audience
from gmdesk_rules.games.airships.queries.vessels import AirshipVessel, FlightCondition
from gmdesk_rules.games.airships.rules import damage
from gmdesk_rules.games.airships.state.boxes import ARMOUR_BOX, SheetSection
from gmdesk_rules.games.airships.state.skirmish import Skirmish, SkirmishPhase

_GUN_LOSS_TOPIC = "gun to lose"


def roll_damage(act: Act, vessel: AirshipVessel, hit_count: int, roller_id: str) -> Sequence[Value]:
    """Roll a row for each of `hit_count` hits, strike its next box, and return the losses (AS-10)."""
    faces = roll_faces(act, hit_count, roller_id, "AS-10")
    sections = [damage.get_section_for_face(face) for face in faces]
    act.add_step(say("Rows"), sections, say("[{faces}]", faces=faces), "AS-10")
    return [apply_hit(act, vessel, section) for section in sections]


def apply_hit(act: Act, vessel: AirshipVessel, rolled_section: SheetSection) -> Message:
    """Strike the next box of `rolled_section` as a pending hit, and return the description of the loss."""
    ship, design = vessel.ship, vessel.design
    marked = {section: vessel.count_marked_boxes(section) for section in SheetSection}
    section = damage.find_section_to_strike(design, marked, rolled_section)
    if section is None:
        return say("wreckage")
    ship.fresh[section] = ship.fresh.get(section, 0) + 1
    act.count(say("{name}: boxes struck", name=ship.name))
    if design.get_boxes(section)[marked[section]] == ARMOUR_BOX:
        return say("armour ({row})", row=section)
    if section is SheetSection.LEVITATOR and design.crystal and vessel.with_pending_hits().count_working_boxes(section):
        ship.runaway = ship.runaway or roll_check(act, say("Runaway"), damage.RUNAWAY_THRESHOLD, ship.id, "AS-12")
    return section.label


def resolve_hit_effects(act: Act, vessel: AirshipVessel, *, was_runaway: bool) -> None:
    """Log a new runaway and commit the hits on `vessel`. In the fire phase they stay pending until it ends (AS-01)."""
    act.record_outcome(say("{name} is left", name=vessel.name), vessel.with_pending_hits().condition.label)
    if vessel.ship.runaway and not was_runaway:
        act.event(
            say("{name}: the levitator runs away.", name=vessel.name),
            "AS-12",
            Severity.ALERT,
            audience=list_public_audience(vessel.ship),
        )
    if act.world.get_singleton(Skirmish).phase is SkirmishPhase.FIRE:
        resolve_gun_losses(act, vessel)
    else:
        commit_pending_hits(act, vessel)


def commit_pending_hits(act: Act, vessel: AirshipVessel) -> None:
    """Move the pending hits of `vessel` from `fresh` to `struck`, and log their effects (AS-11)."""
    ship, name = vessel.ship, vessel.name
    condition, speed, lift = vessel.condition, vessel.speed, vessel.lift
    ship.struck, ship.fresh = vessel.marked_counts, {}
    ship.runaway = ship.runaway and vessel.count_working_boxes(SheetSection.LEVITATOR) > 0
    if vessel.is_in_play and (vessel.speed, vessel.lift) != (speed, lift):
        text = say("{name} is down to speed {speed} and lift {lift}.", name=name, speed=vessel.speed, lift=vessel.lift)
        act.event(text, "AS-11", audience=[ship.side])
    condition_messages: dict[str, tuple[Message, str]] = {
        FlightCondition.DESTROYED: (say("{name} breaks apart.", name=name), "AS-11"),
        FlightCondition.FALLING: (say("{name} has lost its levitator and begins to fall.", name=name), "AS-13"),
        FlightCondition.DRIFTING: (say("{name} has lost its engine and drifts.", name=name), "AS-11"),
    }
    if vessel.condition is not condition and vessel.condition in condition_messages:
        act.event(*condition_messages[vessel.condition], Severity.BAD, audience=list_public_audience(vessel.ship))
    resolve_gun_losses(act, vessel)


def resolve_gun_losses(act: Act, vessel: AirshipVessel) -> None:
    """Remove a gun for each struck heavy box (AS-11). A stop asks the owner only if there is a choice of mount."""
    ship = vessel.ship
    ship.silenced = vessel.lost_gun_mounts
    while vessel.is_in_play and vessel.pending_gun_losses:
        guns = vessel.working_guns
        if len(guns) > 1 and vessel.pending_gun_losses < guns.total():
            _create_gun_loss_stop(act, vessel)
            return
        remove_gun(act, vessel, next(iter(guns)))
    act.remove_stop(_GUN_LOSS_TOPIC, ship)


def remove_gun(act: Act, vessel: AirshipVessel, mount: str) -> None:
    vessel.ship.silenced = [*vessel.lost_gun_mounts, mount]
    act.count(say("{name}: guns lost", name=vessel.name))
    text = say(
        "{name} loses a gun: {gun} ({mount}).", name=vessel.name, gun=vessel.get_gun_type(mount).name, mount=mount
    )
    act.event(text, "AS-11", Severity.BAD, audience=[vessel.ship.side])


def _create_gun_loss_stop(act: Act, vessel: AirshipVessel) -> None:
    ship = vessel.ship
    question = say_plural(
        "{name} loses {n} gun. From which mount?",
        "{name} loses {n} guns. From which mount is the first?",
        vessel.pending_gun_losses,
        name=ship.name,
    )
    # The `silence` action is in a higher layer, so each answer names it by its verb.
    answers = [
        Answer(
            key=mount,
            label=say("{mount}: {gun} ×{count}", mount=mount, gun=vessel.get_gun_type(mount).name, count=count),
            verb="silence",
            values={"ship": ship.id, "mount": mount},
        )
        for mount, count in vessel.working_guns.items()
    ]
    act.create_stop(_GUN_LOSS_TOPIC, ship, question, answers, side=ship.side, asked=question, rule="AS-11")
