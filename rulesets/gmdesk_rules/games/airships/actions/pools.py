"""The flak and boarding dice pools. The book gives their dice no effect, so the master rules on it."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Rolling
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.airships.procedures.gunnery import add_range_step
from gmdesk_rules.games.airships.procedures.pools import prepare_dice_pool, roll_sorted_faces
from gmdesk_rules.games.airships.procedures.requirements import require_enemy
from gmdesk_rules.games.airships.queries.audiences import list_public_audience
from gmdesk_rules.games.airships.queries.vessels import build_vessel
from gmdesk_rules.games.airships.state.boxes import SheetSection
from gmdesk_rules.games.airships.state.pieces import AirshipId, CraftId, SmallCraft


class RollFlak(Rolling):
    """Roll a die for each flak box left. The master rules the outcome."""

    verb = "flak"
    title = say("Roll flak")
    rules = ("AS-11", "AS-14")
    positional = ("ship", "craft")

    ship: AirshipId = field("Airship")
    craft: CraftId | None = field("Small craft", "If one is named, the range to it is shown.", default=None)

    def apply(self, act: Act) -> None:
        vessel = build_vessel(act.world, self.ship)
        dice_count = prepare_dice_pool(act, vessel, SheetSection.FLAK)
        if craft := act.world[SmallCraft].get(self.craft):
            add_range_step(act, vessel.ship, craft)
            require_enemy(act, vessel.ship, craft, "AS-14")
        if not dice_count:
            raise RuleViolationError(say("{name} has no flak left.", name=vessel.name), "AS-11")
        faces = roll_sorted_faces(act, vessel, dice_count)
        text = say("{name} rolls its flak: {faces}.", name=vessel.name, faces=faces)
        if craft:
            text = say(
                "{name} rolls its flak against {target}: {faces}.", name=vessel.name, target=craft.name, faces=faces
            )
        involved_pieces = [vessel.ship, craft] if craft else [vessel.ship]
        act.event(text, "AS-14", audience=list_public_audience(*involved_pieces))


class RollBoarding(Rolling):
    """Roll a die for each crew box left, and the defender's too. The master rules the outcome."""

    verb = "grapple"
    title = say("Roll boarding dice")
    rules = ("AS-11", "AS-14")
    positional = ("ship", "defender")

    ship: AirshipId = field("Airship")
    defender: AirshipId | None = field("Defender", "Empty: only one pool is rolled.", default=None)

    def apply(self, act: Act) -> None:
        if self.ship == self.defender:
            raise RuleViolationError(say("A ship cannot be its own target."), "AS-14")
        vessels = [build_vessel(act.world, id) for id in (self.ship, self.defender) if id]
        attacker, *defenders = vessels
        pools = [prepare_dice_pool(act, vessel, SheetSection.CREW) for vessel in vessels]
        for defender in defenders:
            add_range_step(act, attacker.ship, defender.ship)
            require_enemy(act, attacker.ship, defender.ship, "AS-14")
        if not pools[0]:
            raise RuleViolationError(say("{name} has no boarding party left.", name=attacker.name), "AS-11")
        for vessel, dice_count in zip(vessels, pools, strict=True):
            faces = roll_sorted_faces(act, vessel, dice_count) or say("nothing")
            text = say("{name} rolls its boarding dice: {faces}.", name=vessel.name, faces=faces)
            act.event(text, "AS-14", audience=list_public_audience(*(participant.ship for participant in vessels)))
