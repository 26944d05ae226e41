"""The derived values of a ritual before its roll, and of a failed ritual."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property

from gmdesk_rules.engine.calculation import CalculationStep
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, Value, say
from gmdesk_rules.games.overlords.queries.checks import (
    PlannedCheck,
    format_terms,
    list_ability_terms,
    list_team_members,
)
from gmdesk_rules.games.overlords.rules import checks, rituals, scale, sheet, sizes
from gmdesk_rules.games.overlords.rules.checks import ModifierTerm
from gmdesk_rules.games.overlords.state.abilities import Skill, Stat
from gmdesk_rules.games.overlords.state.characters import Character, Pool
from gmdesk_rules.games.overlords.state.facilities import RitualCircle
from gmdesk_rules.games.overlords.state.projects import FailedRitual
from gmdesk_rules.games.overlords.state.settings import HouseRules

_MIN_ROLL = 3


def format_amounts_by_mage(mages: Sequence[Character], amounts: Sequence[Value]) -> list[Message]:
    return [say("{name} {amount}", name=mage.name, amount=amount) for mage, amount in zip(mages, amounts, strict=True)]


class RitualBacklash:
    """The stable and the excess mana of a failed ritual, and the damage that they can deal (OV-23)."""

    def __init__(self, mages: Sequence[Character], mana: int, size: Fraction, total: int) -> None:
        self.mages = mages
        self.mana = mana
        self.stable_mana = rituals.compute_stable_mana(mana, total, size)
        self.excess_mana = mana - self.stable_mana
        self.excess_per_mage = Fraction(self.excess_mana, len(mages))
        self.aura_burns = [
            rituals.compute_aura_burn(self.excess_per_mage, sheet.compute_ability_value(mage, Stat.CONDUCTIVITY))
            for mage in mages
        ]
        self.detonation_damage = mana // len(mages)
        self._stable_working = say(
            "value {value} of total {total} × size {size}", value=scale.compute_value(total), total=total, size=size
        )

    @classmethod
    def from_ritual(cls, world: World, ritual: FailedRitual) -> RitualBacklash:
        return cls(list_team_members(world, ritual.leader, ritual.assistants), ritual.mana, ritual.size, ritual.total)

    def list_steps(self) -> Iterator[CalculationStep]:
        yield CalculationStep(say("Stable"), self.stable_mana, self._stable_working, "OV-23")
        working = say(
            "{mana} − {stable}; {share} a mage", mana=self.mana, stable=self.stable_mana, share=self.excess_per_mage
        )
        yield CalculationStep(say("Excess"), self.excess_mana, working, "OV-23")

    @property
    def outward_label(self) -> Message:
        return say(
            "Dump outward: cast {stable} of {mana} mana, lose {excess}",
            stable=self.stable_mana,
            mana=self.mana,
            excess=self.excess_mana,
        )

    @property
    def auras_label(self) -> Message:
        return say(
            "Dump into the auras: {excess} mana, burning {burns}",
            excess=self.excess_mana,
            burns=format_amounts_by_mage(self.mages, self.aura_burns),
        )

    @property
    def detonation_label(self) -> Message:
        return say("Let all {mana} mana detonate next phase", mana=self.mana)


class RitualPlan:
    """The derived values of a ritual. The first of `mages` is the leader."""

    def __init__(self, world: World, mages: Sequence[Character], circle: RitualCircle | None, mana: int) -> None:
        self._size_rule = world.get_singleton(HouseRules).size_difficulty
        self.mages = mages
        self.circle = circle
        self.mana = mana
        self.size = circle.size if circle else sum((mage.aura_size for mage in mages), Fraction(0))
        self.reserves = [sheet.compute_current_points(mage, Pool.MANA) for mage in mages]
        self.contributions = rituals.allocate_mana(mana, self.reserves)

    @cached_property
    def difficulty_candidates(self) -> list[ModifierTerm]:
        """The terms of which the highest is the difficulty."""
        density = say("mana / size ({density})", density=self.mana / self.size)
        candidates = [ModifierTerm(density, rituals.compute_mana_difficulty(self.mana, self.size))]
        if self.circle is None:
            candidates.append(ModifierTerm(say("size"), sizes.compute_size_difficulty(self.size, self._size_rule)))
        return candidates

    @cached_property
    def check(self) -> PlannedCheck:
        leader = self.mages[0]
        bonus = list_ability_terms(leader, Skill.RITUAL)
        if self.circle:
            source = say(
                "mean ({terms})", terms=format_terms([*bonus, ModifierTerm(say("circle"), self.circle.quality)])
            )
            bonus = [ModifierTerm(source, rituals.compute_circle_bonus(self.circle.quality, checks.sum_terms(bonus)))]
        return PlannedCheck(leader, bonus, [max(self.difficulty_candidates, key=lambda term: term.amount)], "OV-22")

    def list_steps(self) -> Iterator[CalculationStep]:
        yield self.check.build_chance_step()
        shares = [
            say("{given}/{has}", given=contribution, has=available)
            for contribution, available in zip(self.contributions, self.reserves, strict=True)
        ]
        yield CalculationStep(say("Mana"), self.mana, format_amounts_by_mage(self.mages, shares))
        candidates = format_terms(self.difficulty_candidates)
        difficulty_working: Value = candidates if self.circle else say("the higher of {demands}", demands=candidates)
        yield self.check.build_difficulty_step()._replace(working=difficulty_working)
        yield self.check.build_bonus_step()
        auras = format_amounts_by_mage(self.mages, [mage.aura_size for mage in self.mages])
        yield CalculationStep(say("Size"), self.size, self.circle.name if self.circle else auras, "OV-22")
        if self.check.chance < 1:
            worst_backlash = RitualBacklash(
                self.mages, self.mana, self.size, checks.sum_terms(self.check.bonus) + _MIN_ROLL
            )
            burns = say("would burn {burns}", burns=format_amounts_by_mage(self.mages, worst_backlash.aura_burns))
            yield CalculationStep(say("Worst excess"), worst_backlash.excess_mana, burns, "OV-23")
