"""Resolving an encounter's orders: one order, one turn, or every turn until the end."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Rolling
from gmdesk_rules.engine.actions.hooks import field_suggestion
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.overlords.actions.encounters import EncounterAction
from gmdesk_rules.games.overlords.procedures import turns
from gmdesk_rules.games.overlords.procedures.rolling import check_dice_limit, record_verdict
from gmdesk_rules.games.overlords.procedures.turns import announce_result, run_automatic_turn
from gmdesk_rules.games.overlords.queries import order_estimates, order_validation
from gmdesk_rules.games.overlords.queries.battle import EncounterContext
from gmdesk_rules.games.overlords.queries.orders import OrderPlan
from gmdesk_rules.games.overlords.state.encounters import Encounter, FighterId


class ResolveOrder(Rolling):
    """Resolve one fighter's declared action. Burns, evasion, interception and fire support come first."""

    verb = "resolve"
    title = say("Resolve an action")
    rules = ("OV-09", "OV-10", "OV-11", "OV-12", "OV-13", "OV-14", "OV-15", "OV-17", "OV-18", "OV-19", "OV-21")
    positional = ("who",)

    who: FighterId = field("Fighter")

    @classmethod
    @field_suggestion("who")
    def suggest_fighter(cls, world: World) -> str | None:
        battles = (EncounterContext(world, encounter) for encounter in world[Encounter])
        return next((unit.id for battle in battles for unit in turns.list_pending_units(battle)), None)

    def apply(self, act: Act) -> None:
        battle = EncounterContext.from_fighter(act.world, self.who)
        unit = battle.get_unit(self.who)
        plan = OrderPlan.from_unit(battle, unit)
        if plan is None or not unit.is_standing:
            raise RuleViolationError(say("{name} has no action to resolve.", name=unit.name))
        act.require(not unit.fighter.now.acted, "OV-09", say("{name} has acted this turn.", name=unit.name))
        unit.fighter.now.acted = False
        turns.refuse_excess_strikes(battle, [unit])
        if not order_validation.is_target_missing(plan):
            act.add_steps(order_estimates.list_steps(plan))
        question = say("{name}, {what}", name=unit.name, what=plan.description)
        stances = turns.begin_turn(act, battle)
        record_verdict(act, question, stances[unit] if unit in stances else turns.execute_order(act, battle, unit))


class ResolveTurn(EncounterAction):
    """Resolve all that is left of an encounter's turn, in order of initiative, and begin the next."""

    verb = "fight"
    title = say("Resolve the turn")
    rules = (*ResolveOrder.rules, "OV-07", "OV-08", "OV-20", "OV-29", "OV-30", "OV-31", "OV-32", "OV-34")
    positional = ("encounter",)
    is_slow = True

    def apply(self, act: Act) -> None:
        battle = self._load_battle(act.world, self.encounter)
        was_decided = battle.is_decided
        turns.finish_turn(act, battle)
        if battle.is_decided and not was_decided:
            announce_result(act, battle)


class FightToEnd(EncounterAction):
    """Fight an encounter until one side is left standing. A fighter with no action that he can carry out attacks
    the nearest enemy, or makes for him.
    """

    verb = "showdown"
    title = say("Fight to the end")
    rules = ResolveTurn.rules
    positional = ("encounter",)
    is_slow = True

    most: int = field("Turns at most", default=30, ge=1, le=200)

    def apply(self, act: Act) -> None:
        battle = self._load_battle(act.world, self.encounter)
        if len(battle.list_standing_sides()) < 2:
            raise RuleViolationError(say("It takes fighters of two sides, standing."))
        for _ in range(self.most):
            act.count(say("Turns"))
            run_automatic_turn(act, battle)
            if len(battle.list_standing_sides()) < 2 or check_dice_limit(act):
                break
        act.record_outcome(say("Result"), battle.result)
        announce_result(act, battle)
