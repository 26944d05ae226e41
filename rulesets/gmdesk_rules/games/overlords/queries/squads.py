"""A squad as one fighter (OV-17, OV-18)."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property

from gmdesk_rules.engine.calculation import CalculationStep
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, Value, format_decimal, format_percent, format_signed, say
from gmdesk_rules.games.overlords.queries.checks import PlannedCheck, filter_nonzero_terms
from gmdesk_rules.games.overlords.queries.machines import list_bridge_terms, list_piloted_terms
from gmdesk_rules.games.overlords.queries.units import CombatUnit, find_fighter
from gmdesk_rules.games.overlords.rules import checks, scale, sheet, squads
from gmdesk_rules.games.overlords.rules.checks import ModifierTerm
from gmdesk_rules.games.overlords.state.abilities import Ability, Layer, Skill
from gmdesk_rules.games.overlords.state.characters import Character, Fate, Pool
from gmdesk_rules.games.overlords.state.encounters import Fighter
from gmdesk_rules.games.overlords.state.ships import Compartment, CompartmentPurpose
from gmdesk_rules.games.overlords.state.units import SheetTemplate, Squad

_ADDITIVE_SKILLS = (Skill.DUEL, Skill.EXTERMINATION, Skill.SNIPER, Skill.PROTECTIVE)


class SquadUnit(CombatUnit):
    """A squad. It deals the damage of its strongest member, and moves and resists as its weakest."""

    combatant: Squad

    def __init__(self, world: World, combatant: Squad, fighter: Fighter | None = None) -> None:
        super().__init__(world, combatant, fighter)
        self.is_mechanical = combatant.drones or (
            bool(self.ranks) and all(member.controller for member, _ in self.ranks)
        )

    def reload_equipment(self) -> None:
        super().reload_equipment()
        self.ranks = [(self.world[SheetTemplate][id], count) for id, count in self.combatant.members.items() if count]
        self.headcount = sum(count for _, count in self.ranks)

    @property
    def commander(self) -> Character | None:
        """The commander, or None if there is none alive."""
        commander = self.world[Character].get(self.combatant.commander)
        return commander if commander and commander.fate is Fate.ALIVE else None

    @property
    def roster(self) -> list[Message]:
        return [say("{product} ×{count}", product=member.name, count=count) for member, count in self.ranks]

    @property
    def is_standing(self) -> bool:
        return bool(self.ranks) and all(
            self.compute_current_points(pool) or pool not in self.combatant.lost for pool in sheet.HIT_POINT_SOURCES
        )

    @property
    def occupied_size(self) -> Fraction:
        return sum((member.body_size * count for member, count in self.ranks), Fraction(0))

    def get_layer_size(self, layer: Layer) -> Fraction:
        return max((member.get_layer_size(layer) for member, _ in self.ranks), default=Fraction(1))

    def compute_max_points(self, pool: Pool) -> int:
        return sum(sheet.compute_max_points(member, pool) * count for member, count in self.ranks)

    def compute_power(self, layer: Layer) -> int:
        return max((sheet.compute_damage(member, layer) for member, _ in self.ranks), default=0)

    def list_base_terms(self, ability: Ability) -> list[ModifierTerm]:
        if self.combatant.drones and self.commander and isinstance(ability, Skill):
            return list_piloted_terms(self.commander, ability, Skill.DRONES, self._bridge)
        return [ModifierTerm(ability, min(self._list_member_modifiers(ability), default=0))]

    def list_action_terms(self, skill: Skill, is_additive: bool, is_commanded: bool) -> list[ModifierTerm]:
        if self.combatant.drones and self.commander:
            return self.list_terms(skill)
        if not (is_commanded and self.commander and self.ranks):
            return [ModifierTerm(say("{skill} of a rabble", skill=skill), self.compute_modifier(skill))]
        return [
            self._build_summed_term(skill)
            if is_additive
            else ModifierTerm(skill, max(*self._list_member_modifiers(skill), self.compute_modifier(skill)))
        ]

    def _build_summed_term(self, skill: Skill) -> ModifierTerm:
        armour_term = self.find_armour_term(skill)
        ranks = [
            (
                max(member.get_modifier(skill), armour_term.amount) if armour_term else member.get_modifier(skill),
                member_count,
            )
            for member, member_count in self.ranks
        ]
        value = squads.sum_member_values(ranks)
        parts = " + ".join(f"{count} × {format_decimal(scale.compute_value(modifier))}" for modifier, count in ranks)
        source = say("{skill} ({parts} = {value})", skill=skill, parts=parts, value=value)
        return ModifierTerm(source, scale.find_modifier(value) if ranks else 0)

    def build_command_check(self, skill: Skill, is_additive: bool) -> PlannedCheck | None:
        if self.commander is None or self.combatant.drones:
            return None
        bonus = list_bridge_terms(self.commander, squads.get_command_skill(skill), self._bridge)
        return PlannedCheck(self.commander, bonus, self.list_action_terms(skill, is_additive, True), "OV-17")

    @property
    def defence_command_terms(self) -> list[ModifierTerm]:
        """The terms of the total that an attack must exceed to kill members (OV-18)."""
        terms = list_bridge_terms(self.commander, Skill.DEFENCE_COMMAND, self._bridge) if self.commander else []
        return terms + filter_nonzero_terms(ModifierTerm(say("evasion"), self.fighter.now.evasion))

    def list_skill_steps(self) -> Iterator[CalculationStep]:
        for skill in _ADDITIVE_SKILLS:
            terms = self.list_action_terms(skill, True, True)
            working: Value = [term.source for term in terms]
            if command_check := self.build_command_check(skill, True):
                working = say(
                    "{sum}; command {chance}, else {lowest}",
                    sum=working,
                    chance=format_percent(command_check.chance),
                    lowest=format_signed(self.compute_modifier(skill)),
                )
            yield CalculationStep(skill, format_signed(checks.sum_terms(terms)), working, "OV-17")
        yield CalculationStep(Skill.DEFENCE, format_signed(self.compute_modifier(Skill.DEFENCE)), rule="OV-17")
        yield CalculationStep(
            say("Losses above"), checks.sum_terms(self.defence_command_terms), Skill.DEFENCE_COMMAND, "OV-18"
        )

    def _list_member_modifiers(self, ability: Ability) -> list[int]:
        return [member.get_modifier(ability) for member, _ in self.ranks]

    @cached_property
    def _bridge(self) -> Compartment | None:
        """The bridge on which the commander stands, if the squad is in another compartment (OV-32)."""
        commander_fighter = find_fighter(self.world, self.commander) if self.commander else None
        compartment = self.world[Compartment].get(commander_fighter.compartment) if commander_fighter else None
        return (
            compartment
            if compartment
            and compartment.purpose is CompartmentPurpose.BRIDGE
            and compartment.id != self.fighter.compartment
            else None
        )
