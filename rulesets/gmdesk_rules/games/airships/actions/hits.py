"""The actions that mark boxes, deal ruled hits and give up guns."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action, Rolling
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.state.kinds import ChoiceField
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.number_fields import AmountField
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say, say_plural
from gmdesk_rules.games.airships.actions.fields import create_mount_field
from gmdesk_rules.games.airships.procedures.damage import (
    apply_hit,
    remove_gun,
    resolve_gun_losses,
    resolve_hit_effects,
    roll_damage,
)
from gmdesk_rules.games.airships.procedures.requirements import require_in_play
from gmdesk_rules.games.airships.queries.audiences import list_public_audience
from gmdesk_rules.games.airships.queries.vessels import build_vessel
from gmdesk_rules.games.airships.state.boxes import MAX_ROW_LENGTH, SheetSection
from gmdesk_rules.games.airships.state.pieces import AirshipId


class MarkBoxes(Rolling):
    """Set how many boxes of a row are crossed out. New ones count as hits, so a crystal may run away."""

    verb = "mark"
    title = say("Cross out boxes")
    rules = ("AS-10", "AS-11", "AS-12")
    positional = ("ship", "section", "boxes")
    is_override = True

    ship: AirshipId = field("Airship")
    section: SheetSection = field("Row", default=SheetSection.FRAME)
    boxes: int = field("Boxes struck", "Counted from the left, armour included.", ge=0, le=MAX_ROW_LENGTH)

    @classmethod
    @field_suggestion("boxes")
    def suggest_box_count(cls, world: World, ship: str, section: SheetSection) -> int:
        return build_vessel(world, ship).count_marked_boxes(section) + 1

    @classmethod
    @field_choices("boxes")
    def allow_relative_box_count(cls, world: World, ship: str, section: SheetSection) -> AmountField:
        return AmountField(build_vessel(world, ship).count_marked_boxes(section))

    def apply(self, act: Act) -> None:
        vessel, section = build_vessel(act.world, self.ship), self.section
        ship, before, length = vessel.ship, vessel.count_marked_boxes(section), len(vessel.design.get_boxes(section))
        if self.boxes > length:
            raise RuleViolationError(say_plural("That row has {n} box.", "That row has {n} boxes.", length), "AS-10")
        ship.struck[section] = min(ship.struck.get(section, 0), self.boxes)
        ship.fresh[section] = min(before, self.boxes) - ship.struck[section]
        text = say(
            "{name}, {row}: boxes struck {before} → {after} of {length}.",
            name=ship.name,
            row=section,
            before=before,
            after=self.boxes,
            length=length,
        )
        act.event(text, "AS-10", audience=[ship.side])
        was_runaway = ship.runaway
        for _ in range(self.boxes - before):
            apply_hit(act, vessel, section)
        if act.pending_steps and not ship.runaway:
            act.event(say("{name}: the levitator stays under control.", name=ship.name), "AS-12")
        resolve_hit_effects(act, vessel, was_runaway=was_runaway)


class DealHits(Rolling):
    """Deal penetrating hits that the master has ruled, as from small craft or a collision. A die picks each row."""

    verb = "strike"
    title = say("Deal hits")
    rules = ("AS-10", "AS-12", "AS-14")
    positional = ("ship", "hits")

    ship: AirshipId = field("Airship")
    hits: int = field("Hits", default=1, ge=1, le=100)

    def apply(self, act: Act) -> None:
        vessel = build_vessel(act.world, self.ship)
        require_in_play(act, vessel)
        was_runaway = vessel.ship.runaway
        act.add_step(say("Hits"), self.hits)
        losses = roll_damage(act, vessel, self.hits, vessel.ship.id)
        act.event(
            say("{name} loses: {losses}.", name=vessel.name, losses=losses),
            "AS-10",
            Severity.BAD,
            audience=list_public_audience(vessel.ship),
        )
        resolve_hit_effects(act, vessel, was_runaway=was_runaway)


class SilenceGun(Action):
    """Give up the gun that the owner chooses for a struck heavy box."""

    verb = "silence"
    title = say("Give up a gun")
    rules = ("AS-11",)
    positional = ("ship", "mount")

    ship: AirshipId = field("Airship")
    mount: str = field("Mount")

    @classmethod
    @field_suggestion("mount")
    def suggest_mount(cls, world: World, ship: str) -> str | None:
        return next(iter(build_vessel(world, ship).working_guns), None)

    @classmethod
    @field_choices("mount")
    def list_mounts(cls, world: World, ship: str) -> ChoiceField:
        return create_mount_field(build_vessel(world, ship))

    def apply(self, act: Act) -> None:
        vessel = build_vessel(act.world, self.ship)
        if not vessel.pending_gun_losses:
            raise RuleViolationError(say("{name} owes no gun. Cross out a heavy box first.", name=vessel.name), "AS-11")
        if self.mount not in vessel.working_guns:
            raise RuleViolationError(say("No gun of the mount {mount} is left.", mount=self.mount), "AS-11")
        remove_gun(act, vessel, self.mount)
        resolve_gun_losses(act, vessel)
