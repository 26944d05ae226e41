"""Casting a ritual."""

from collections.abc import Sequence
from math import floor

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Rolling, WizardPage
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion
from gmdesk_rules.engine.state.models import MAX_NAME_LENGTH, field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, format_signed, say
from gmdesk_rules.games.overlords.actions.failed_rituals import create_dump_stop
from gmdesk_rules.games.overlords.messages import format_check_result, format_plain_verdict
from gmdesk_rules.games.overlords.procedures.points import change_points
from gmdesk_rules.games.overlords.procedures.requirements import require_alive, require_owned, require_possible
from gmdesk_rules.games.overlords.procedures.rolling import get_result_severity, record_verdict, roll_check
from gmdesk_rules.games.overlords.queries.candidates import (
    get_character_side,
    list_allies,
    list_available_facilities,
    rank_characters,
)
from gmdesk_rules.games.overlords.queries.checks import list_team_members
from gmdesk_rules.games.overlords.queries.naming import find_free_name
from gmdesk_rules.games.overlords.queries.rituals import RitualBacklash, RitualPlan
from gmdesk_rules.games.overlords.rules import checks, rituals, scale
from gmdesk_rules.games.overlords.state.abilities import Skill
from gmdesk_rules.games.overlords.state.characters import Character, CharacterId, Pool
from gmdesk_rules.games.overlords.state.facilities import CircleId, RitualCircle
from gmdesk_rules.games.overlords.state.limits import MAX_TEAM_SIZE, BoundedListField
from gmdesk_rules.games.overlords.state.projects import FailedRitual
from gmdesk_rules.games.overlords.state.references import OwnedRef
from gmdesk_rules.games.overlords.state.values import MAX_AMOUNT, Label

_MAX_SUGGESTED_ASSISTANTS = 4
# 3d6 reaches this total with a chance of 49/54.
_SAFE_ROLL = 7


class CastRitual(Rolling):
    """Cast a ritual: the mages give their mana, and the leader checks Ritual. A failure leaves a stop, with the
    choice of dumping the excess outward, dumping it into the auras, or letting it detonate.
    """

    verb = "ritual"
    title = say("Ritual")
    rules = ("OV-22", "OV-23")
    positional = ("leader", "mana")
    wizard_pages = (
        WizardPage(say("Casting"), ("leader", "assistants", "circle", "mana")),
        WizardPage(say("Record"), ("purpose",)),
    )

    leader: CharacterId = field("Leader", "He makes the check.")
    assistants: list[CharacterId] = field("Assistants", "They add size and mana.", default_factory=list)
    circle: CircleId | None = field("Circle", "It sets the size. Empty: none.", default=None)
    mana: int = field("Mana", "The mages give equal shares.", ge=1, le=MAX_AMOUNT)
    purpose: Label = field("Purpose", "Its name in the log and in the side's report.", default="")

    @classmethod
    @field_suggestion("leader")
    def suggest_leader(cls, world: World) -> str | None:
        return next(iter(rank_characters(world, Skill.RITUAL)), None)

    @classmethod
    @field_suggestion("assistants")
    def suggest_assistants(cls, world: World, leader: str) -> list[str] | None:
        return _list_best_assistants(world, world[Character][leader]) or None

    @classmethod
    @field_choices("assistants")
    def list_assistants(cls, world: World, leader: str) -> BoundedListField:
        return BoundedListField(OwnedRef(Character.table, among=list_allies(world, leader)), MAX_TEAM_SIZE)

    @classmethod
    @field_suggestion("circle")
    def suggest_circle(cls, world: World, leader: str, assistants: list[str] | None = None) -> str | None:
        mages = list_team_members(world, leader, assistants or [])
        circles = [None, *list_available_facilities(world, RitualCircle, mages[0].side)]
        best = max(circles, key=lambda circle: _compute_safe_mana(world, mages, circle))
        return best.id if best else None

    @classmethod
    @field_choices("circle")
    def list_circles(cls, world: World, leader: str) -> OwnedRef:
        circles = list_available_facilities(world, RitualCircle, get_character_side(world, leader))
        return OwnedRef(RitualCircle.table, among=[circle.id for circle in circles])

    @classmethod
    @field_suggestion("mana")
    def suggest_mana(
        cls, world: World, leader: str, assistants: list[str] | None = None, circle: str | None = None
    ) -> int:
        mages = list_team_members(world, leader, assistants or [])
        return _compute_safe_mana(world, mages, world[RitualCircle].get(circle))

    def apply(self, act: Act) -> None:
        mages = list_team_members(act.world, self.leader, self.assistants)
        plan = RitualPlan(act.world, mages, act.world[RitualCircle].get(self.circle), self.mana)
        act.add_steps(plan.list_steps())
        _require_castable(act, plan)
        changes = [
            change_points(mage, Pool.MANA, -contribution)
            for mage, contribution in zip(mages, plan.contributions, strict=True)
        ]
        result = roll_check(act, plan.check)
        name = self.purpose or say("Ritual")
        text = say(
            "{name} by {leader}, {mana} mana: {outcome}",
            name=name,
            leader=mages[0].name,
            mana=self.mana,
            outcome=format_check_result(result),
        )
        record_verdict(act, say("Ritual"), result.is_success)
        if not result.is_success:
            backlash = RitualBacklash(mages, self.mana, plan.size, result.total)
            act.add_steps(backlash.list_steps())
            act.count(say("Excess mana"), backlash.excess_mana)
        act.event(text, "OV-22", get_result_severity(result.is_success), audience=[mages[0].side])
        _notify_assisting_sides(act, plan, changes, result.is_success)
        if not result.is_success:
            failed_name = self.purpose or str(say("Ritual of {name}", name=mages[0].name))[:MAX_NAME_LENGTH]
            failed_ritual = FailedRitual(
                name=find_free_name(failed_name, _list_failed_ritual_names(act.world, mages[0].side)),
                leader=self.leader,
                assistants=[mage.id for mage in mages[1:]],
                mana=self.mana,
                size=plan.size,
                total=result.total,
            )
            create_dump_stop(act, act.world[FailedRitual].add(failed_ritual))


def _list_failed_ritual_names(world: World, side: str | None) -> list[str]:
    return [ritual.name for ritual in world[FailedRitual] if get_character_side(world, ritual.leader) == side]


def _notify_assisting_sides(act: Act, plan: RitualPlan, changes: Sequence[Message], is_success: bool) -> None:
    """Tell each other side the mana that its mage gave and the verdict, without the purpose or the leader's numbers."""
    leader = plan.mages[0]
    for mage, contribution, change in zip(plan.mages, plan.contributions, changes, strict=True):
        if mage.side != leader.side:
            text = say(
                "{name} gives {mana} mana to a ritual of {leader}: {verdict}; {changes}.",
                name=mage.name,
                mana=contribution,
                leader=leader.name,
                verdict=format_plain_verdict(is_success),
                changes=change,
            )
            act.tell([mage.side], text, "OV-22")


def _require_castable(act: Act, plan: RitualPlan) -> None:
    leader, *assistants = plan.mages
    require_owned(act, leader.side, [plan.circle] if plan.circle else [], "OV-22")
    require_alive(act, plan.mages)
    min_skill = rituals.compute_min_assistant_skill(leader.get_modifier(Skill.RITUAL))
    for mage in assistants:
        skill = mage.get_modifier(Skill.RITUAL)
        reason = say(
            "{name} has Ritual {skill}, and an assistant needs {least}.",
            name=mage.name,
            skill=format_signed(skill),
            least=format_signed(min_skill),
        )
        act.require(skill >= min_skill, "OV-22", reason)
    available = sum(plan.reserves)
    act.require(
        plan.mana <= available,
        "OV-22",
        say("It takes {mana} mana, and the mages have {has}.", mana=plan.mana, has=available),
    )
    require_possible(act, [plan.check])


def _list_best_assistants(world: World, leader: Character) -> list[str]:
    min_skill = rituals.compute_min_assistant_skill(leader.get_modifier(Skill.RITUAL))
    best = rank_characters(world, Skill.RITUAL, list_allies(world, leader.id))[:_MAX_SUGGESTED_ASSISTANTS]
    return [id for id in best if world[Character][id].skills.get(Skill.RITUAL, min_skill - 1) >= min_skill]


def _compute_safe_mana(world: World, mages: Sequence[Character], circle: RitualCircle | None) -> int:
    """Return the most mana that `mages` have and can control with a roll of `_SAFE_ROLL`."""
    plan = RitualPlan(world, mages, circle, 1)
    controlled_mana = floor(scale.compute_value(checks.sum_terms(plan.check.bonus) + _SAFE_ROLL) * plan.size)
    return max(1, min(controlled_mana, sum(plan.reserves), MAX_AMOUNT))
