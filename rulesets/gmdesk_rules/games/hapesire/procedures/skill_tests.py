"""Skill tests: the calculation steps that show their odds, and their rolls (HP-01)."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple, Self

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, Value, format_exact_chance, format_signed, say
from gmdesk_rules.games.hapesire.rules import skill_tests
from gmdesk_rules.games.hapesire.state.empires import Empire, EmpireSkill
from gmdesk_rules.games.hapesire.state.planets import Planet


class SkillTest(NamedTuple):
    """One participant's test: the id of its dice stream, its name, and each modifier with its source."""

    roller_id: str
    name: Value
    modifiers: tuple[tuple[Value, int], ...]
    extra_die: str = ""

    @classmethod
    def from_empire(cls, empire: Empire, skill: EmpireSkill = EmpireSkill.WAR) -> Self:
        return cls(empire.id, empire.name, ((skill, empire.get_skill_modifier(skill)),))

    @classmethod
    def from_troops(cls, world: World, empire_id: str | None, planet: Planet) -> Self:
        """Return the War test of the empire `empire_id`, or for None that of the natives of `planet`."""
        return (
            cls.from_empire(world[Empire][empire_id])
            if empire_id
            else cls(planet.id, say("natives"), ((EmpireSkill.WAR, planet.war),))
        )

    @property
    def dice(self) -> str:
        return skill_tests.format_test_dice(sum(amount for _, amount in self.modifiers), self.extra_die)

    def with_modifier(self, source: Value, amount: int) -> Self:
        return self._replace(modifiers=(*self.modifiers, (source, amount))) if amount else self

    def add_dice_step(self, act: Act) -> None:
        sources = [
            say("{source} {amount}", source=source, amount=format_signed(amount)) for source, amount in self.modifiers
        ]
        act.add_step(self.name, self.dice, sources, "HP-01")

    def roll_total(self, act: Act, rule: str) -> int:
        return act.roll(self.dice, self.roller_id, rule, self.name).total


def add_outcome_steps(act: Act, test: SkillTest, format_outcome: Callable[[int], Message], rule: str) -> None:
    """Add a step with the chance of each outcome of `test`, from the lowest total up."""
    for text, chance in skill_tests.compute_outcome_chances(test.dice, format_outcome).items():
        act.add_step(say("Chance"), format_exact_chance(chance), text, rule)
    test.add_dice_step(act)


def compute_contest_chance(challenger: SkillTest, defender: SkillTest) -> Fraction:
    return skill_tests.compute_win_chance(
        skill_tests.compute_test_distribution(challenger.dice), skill_tests.compute_test_distribution(defender.dice)
    )


def add_contest_steps(act: Act, label: Value, challenger: SkillTest, defender: SkillTest, rule: str) -> Fraction:
    """Add steps for the chance that `challenger` wins an opposed test, and return that chance."""
    chance = compute_contest_chance(challenger, defender)
    act.add_step(label, format_exact_chance(chance), rule=rule)
    challenger.add_dice_step(act)
    defender.add_dice_step(act)
    return chance


def require_nonzero_chance(act: Act, is_possible: object, rule: str) -> None:
    """Refuse a voluntary attempt that no roll can make succeed."""
    act.require(is_possible, rule, say("The chance of success is 0."))


def compute_max_total(test: SkillTest) -> int:
    return max(skill_tests.compute_test_distribution(test.dice).weights)


def roll_contest(act: Act, challenger: SkillTest, defender: SkillTest, rule: str) -> bool:
    """Roll an opposed test, and return whether `challenger` won."""
    return skill_tests.is_challenger_winner(challenger.roll_total(act, rule), defender.roll_total(act, rule))


def roll_against_difficulty(act: Act, test: SkillTest, difficulty: int, rule: str) -> bool:
    """Add steps for the odds of `test`, roll it, and return whether the total reaches `difficulty`."""
    chance = skill_tests.compute_chance_to_reach(skill_tests.compute_test_distribution(test.dice), difficulty)
    act.add_step(say("Chance"), format_exact_chance(chance), say("to reach {difficulty}", difficulty=difficulty), rule)
    test.add_dice_step(act)
    return test.roll_total(act, rule) >= difficulty
