"""Planned checks, and the terms of their bonuses and difficulties."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from gmdesk_rules.engine.calculation import CalculationStep
from gmdesk_rules.engine.state.models import Named
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, format_exact_chance, format_signed, say
from gmdesk_rules.games.overlords.rules import checks
from gmdesk_rules.games.overlords.rules.checks import ModifierTerm
from gmdesk_rules.games.overlords.state.abilities import Ability
from gmdesk_rules.games.overlords.state.characters import Character


class PlannedCheck(NamedTuple):
    """A check before its roll, with the terms of its bonus and its difficulty."""

    roller: Named
    bonus: Sequence[ModifierTerm]
    difficulty: Sequence[ModifierTerm]
    rule: str

    @property
    def chance(self) -> Fraction:
        return checks.compute_success_chance(checks.sum_terms(self.bonus), checks.sum_terms(self.difficulty))

    @property
    def summary(self) -> Message:
        return say(
            "{dice}{bonus} against {difficulty}",
            dice=checks.CHECK_DICE,
            bonus=format_signed(checks.sum_terms(self.bonus)),
            difficulty=checks.sum_terms(self.difficulty),
        )

    def build_chance_step(self) -> CalculationStep:
        return CalculationStep(say("Chance"), format_exact_chance(self.chance), self.summary, "OV-02")

    def build_bonus_step(self) -> CalculationStep:
        return CalculationStep(say("Bonus"), format_signed(checks.sum_terms(self.bonus)), format_terms(self.bonus))

    def build_difficulty_step(self) -> CalculationStep:
        return CalculationStep(
            say("Difficulty"), checks.sum_terms(self.difficulty), format_terms(self.difficulty), self.rule
        )


def list_ability_terms(character: Character, ability: Ability) -> list[ModifierTerm]:
    """Return the terms that `character` adds to any check of `ability`."""
    is_bought = character.get_bought_modifier(ability) is not None
    return [
        ModifierTerm(
            ability if is_bought else say("{skill} (not bought)", skill=ability), character.get_modifier(ability)
        )
    ]


def filter_nonzero_terms(*terms: ModifierTerm) -> list[ModifierTerm]:
    return [term for term in terms if term.amount]


def format_terms(terms: Sequence[ModifierTerm]) -> list[Message]:
    return [say("{source} {amount}", source=term.source, amount=format_signed(term.amount)) for term in terms]


def list_team_members(world: World, leader_id: str, member_ids: Sequence[str]) -> list[Character]:
    """Return the characters of a team without duplicates, the leader first."""
    return [world[Character][id] for id in dict.fromkeys([leader_id, *member_ids])]
