"""Vehicles and warships as fighters, with the skills that their crews give them (OV-16)."""

from fractions import Fraction

from gmdesk_rules.engine.text import say
from gmdesk_rules.games.overlords.queries.checks import filter_nonzero_terms, format_terms, list_ability_terms
from gmdesk_rules.games.overlords.queries.designs import Blueprint, build_compartment_weapon
from gmdesk_rules.games.overlords.queries.units import FIGHTING_SKILLS, CombatUnit
from gmdesk_rules.games.overlords.rules import checks, gear, scale, sheet, ships, squads
from gmdesk_rules.games.overlords.rules.checks import ModifierTerm
from gmdesk_rules.games.overlords.state.abilities import Ability, Layer, Skill, Stat
from gmdesk_rules.games.overlords.state.catalogue import Product
from gmdesk_rules.games.overlords.state.characters import Character, Fate, Pool
from gmdesk_rules.games.overlords.state.ships import Compartment, CompartmentPurpose
from gmdesk_rules.games.overlords.state.units import Machine


def list_bridge_terms(character: Character, skill: Skill, bridge: Compartment | None) -> list[ModifierTerm]:
    """Return the terms of `skill`, including the penalty of a low-quality `bridge` (OV-32)."""
    terms = list_ability_terms(character, skill)
    if bridge is None:
        return terms
    full_skill = checks.sum_terms(terms)
    return terms + filter_nonzero_terms(
        ModifierTerm(bridge.name, ships.limit_skill_by_bridge(full_skill, bridge) - full_skill)
    )


def list_piloted_terms(
    operator: Character, skill: Skill, piloting: Skill, bridge: Compartment | None = None
) -> list[ModifierTerm]:
    skill_modifier, piloting_modifier = (
        checks.sum_terms(list_bridge_terms(operator, skill, bridge)),
        operator.get_modifier(piloting),
    )
    source = say(
        "{name} ({skill} + {piloting}) / 2", name=operator.name, skill=skill_modifier, piloting=piloting_modifier
    )
    return [ModifierTerm(source, squads.compute_piloted_skill(skill_modifier, piloting_modifier))]


class VehicleUnit(CombatUnit):
    """A vehicle. Its power stat is its weapon, and each skill is the best that one crew member provides."""

    combatant: Machine
    is_mechanical = True

    def reload_equipment(self) -> None:
        super().reload_equipment()
        self.design = self.world[Product][self.combatant.design]
        self.gear.append(self.design)
        self.weapons = [self.design] if gear.get_power_stat(self.design) in self.design.stats else []

    @property
    def crew(self) -> list[Character]:
        members = (self.world[Character][id] for id in dict.fromkeys(self.combatant.crew))
        return [member for member in members if member.fate is Fate.ALIVE]

    @property
    def is_standing(self) -> bool:
        return self.compute_current_points(Pool.BODY) > 0

    def get_layer_size(self, layer: Layer) -> Fraction:
        return self.design.size

    def compute_max_points(self, pool: Pool) -> int:
        """Return the maximum of `pool`.

        A vehicle always has a body, and other layers only if their stats were bought.
        """
        if pool not in sheet.HIT_POINT_SOURCES:
            return gear.compute_mana(self.design) if pool is Pool.MANA else 0
        stat, _ = sheet.HIT_POINT_SOURCES[pool]
        has_layer = pool is Pool.BODY or stat in self.design.stats
        return (
            sheet.compute_scaled_value(gear.compute_effective_modifier(self.design, stat), self.design.size)
            if has_layer
            else 0
        )

    def list_base_terms(self, ability: Ability) -> list[ModifierTerm]:
        if isinstance(ability, Stat):
            return [ModifierTerm(ability, gear.compute_effective_modifier(self.design, ability))]
        candidates = [list_piloted_terms(pilot, ability, Skill.VEHICLES) for pilot in self.crew]
        return max(candidates, key=checks.sum_terms, default=[ModifierTerm(say("no crew"), 0)])

    def compute_power(self, layer: Layer) -> int:
        return sum(gear.compute_damage(gun) for gun in self.weapons if gear.get_power_layer(gun) is layer)

    def compute_damage_bonus(self, layer: Layer) -> int:
        return -self.get_shield_drain(layer)


class ShipUnit(VehicleUnit):
    """A ship. Its bays are its weapons, and each operator contributes to one skill."""

    def reload_equipment(self) -> None:
        super().reload_equipment()
        self.blueprint = Blueprint(self.world, self.design)
        guns = (
            build_compartment_weapon(bay, self.design)
            for bay in self._list_working_compartments(CompartmentPurpose.BAY)
        )
        self.weapons = [gun for gun in guns if gun]

    def get_station_skill(self, operator: Character) -> Skill:
        return self.combatant.posts.get(operator.id) or max(FIGHTING_SKILLS, key=operator.get_modifier)

    @property
    def mobility(self) -> Fraction:
        return Fraction(
            ships.compute_speed(self._list_working_compartments(CompartmentPurpose.ENGINE), self.blueprint.size)
        )

    def get_layer_size(self, layer: Layer) -> Fraction:
        return self.blueprint.size

    def compute_max_points(self, pool: Pool) -> int:
        if pool is Pool.BODY:
            return sum(map(ships.compute_hit_points, self.blueprint.compartments))
        if pool is Pool.PSYCHOFORM:
            return sum(
                sheet.compute_scaled_value(weapon.stats.get(Stat.WILL, 0), weapon.size)
                for weapon in self._list_working_compartments(CompartmentPurpose.DAMPER)
            )
        return (
            sum(map(ships.compute_mana, self._list_working_compartments(CompartmentPurpose.REACTOR)))
            if pool is Pool.MANA
            else 0
        )

    def list_base_terms(self, ability: Ability) -> list[ModifierTerm]:
        if isinstance(ability, Stat):
            return [ModifierTerm(ability, self._compute_stat_modifier(ability))]
        bridges = self._list_working_compartments(CompartmentPurpose.BRIDGE) or [
            Compartment(name=str(say("no bridge")), ship=self.design.id)
        ]
        bridge = max(bridges, key=lambda candidate: candidate.quality or 0)
        operators = [candidate for candidate in self.crew if self.get_station_skill(candidate) is ability]
        operator_terms = [
            term for candidate in operators for term in list_piloted_terms(candidate, ability, Skill.WARSHIPS, bridge)
        ]
        if len(operator_terms) < 2:
            return operator_terms or [ModifierTerm(say("no crew"), 0)]
        value = squads.sum_member_values((term.amount, 1) for term in operator_terms)
        return [
            ModifierTerm(
                say("{skill} ({parts} = {value})", skill=ability, parts=format_terms(operator_terms), value=value),
                scale.find_modifier(value),
            )
        ]

    def _compute_stat_modifier(self, stat: Stat) -> int:
        """Return the modifier of `stat`: the compartments' lowest for Toughness, that of the speed for Mobility, and
        otherwise their highest.
        """
        if stat is Stat.MOBILITY:
            return scale.find_modifier(max(self.mobility, Fraction(1)))
        modifiers = [weapon.stats.get(stat, 0) for weapon in self.blueprint.compartments] or [0]
        return min(modifiers) if stat is Stat.TOUGHNESS else max(modifiers)

    def _list_working_compartments(self, purpose: CompartmentPurpose) -> list[Compartment]:
        """Return the compartments with `purpose` that are neither destroyed nor seized."""
        return [
            weapon
            for weapon in self.blueprint.list_compartments(purpose)
            if self.combatant.holes.get(weapon.id, 0) < ships.compute_hit_points(weapon)
            and weapon.id not in self.combatant.taken
        ]
