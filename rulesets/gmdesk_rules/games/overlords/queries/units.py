"""The combat values of a combatant, including its gear and its shield. Each modifier names its source."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import floor
from typing import NamedTuple

from gmdesk_rules.engine.calculation import CalculationStep, RuleViolation
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import format_signed, say
from gmdesk_rules.games.overlords.queries.checks import PlannedCheck
from gmdesk_rules.games.overlords.queries.designs import build_strike
from gmdesk_rules.games.overlords.rules import checks, gear, scale, sheet, sizes
from gmdesk_rules.games.overlords.rules.checks import ModifierTerm
from gmdesk_rules.games.overlords.rules.combat import FieldPosition
from gmdesk_rules.games.overlords.rules.damage import DEFAULT_TYPE_BY_LAYER, DamageMitigation, WeaponStrike
from gmdesk_rules.games.overlords.state.abilities import BRANCH_BY_ABILITY, Ability, AbilityBranch, Layer, Skill, Stat
from gmdesk_rules.games.overlords.state.catalogue import Product
from gmdesk_rules.games.overlords.state.characters import CombatantEntity, Pool
from gmdesk_rules.games.overlords.state.encounters import Fighter
from gmdesk_rules.games.overlords.state.gear import WEAPON_FORMS, GearFitting, ProductForm
from gmdesk_rules.games.overlords.state.projects import PowerStat
from gmdesk_rules.games.overlords.state.settings import SizePenaltyRule

LAYER_BY_POWER = {PowerStat(stat): layer for layer, stat in sheet.POWER_STAT_BY_LAYER.items()}
FIGHTING_SKILLS = (Skill.SNIPER, Skill.ARTILLERY, Skill.DEFENCE, Skill.DUEL, Skill.EXTERMINATION, Skill.PROTECTIVE)

_POWERED_STATS = (Stat.TOUGHNESS, Stat.MOBILITY)


class AttackProfile(NamedTuple):
    """The weapons and the damage of an attack. `reach` applies to a duel, and `shot_reach` to all other orders."""

    weapons: Sequence[Product]
    strikes: Sequence[WeaponStrike]
    layers: Sequence[Layer]
    reach: int
    shot_reach: int


def find_fighter(world: World, combatant: CombatantEntity) -> Fighter | None:
    return next(iter(world[Fighter].where(unit=combatant.address)), None)


class CombatUnit:
    """A combatant with its fighter. Outside an encounter, it gets an unsaved default fighter."""

    headcount = 1
    is_mechanical = False

    def __init__(self, world: World, combatant: CombatantEntity, fighter: Fighter | None = None) -> None:
        self.world = world
        self.combatant = combatant
        self.fighter = fighter or Fighter(name=combatant.name, unit=combatant.address, encounter="")
        self.id, self.name, self.side = self.fighter.id, combatant.name, combatant.side
        self.reload_equipment()

    def reload_equipment(self) -> None:
        """Recompute the attributes derived from the combatant. Call it after its gear or members change."""
        self.gear = [self.world[Product][id] for id in self.combatant.gear]
        self.weapons = [piece for piece in self.gear if piece.form in WEAPON_FORMS]
        self.armour = [piece for piece in self.gear if piece.form is ProductForm.ARMOUR]

    @property
    def is_standing(self) -> bool:
        raise NotImplementedError

    def list_base_terms(self, ability: Ability) -> list[ModifierTerm]:
        """Return the terms of `ability` without gear and the shield."""
        raise NotImplementedError

    def get_layer_size(self, layer: Layer) -> Fraction:
        raise NotImplementedError

    def compute_max_points(self, pool: Pool) -> int:
        raise NotImplementedError

    @property
    def occupied_size(self) -> Fraction:
        """The size that the unit occupies in a compartment."""
        return self.get_layer_size(Layer.BODY)

    @property
    def position(self) -> FieldPosition:
        return FieldPosition(self.fighter.x, self.fighter.y)

    def compute_current_points(self, pool: Pool) -> int:
        return max(0, self.compute_max_points(pool) - self.combatant.lost.get(pool, 0))

    def compute_base_modifier(self, ability: Ability) -> int:
        return checks.sum_terms(self.list_base_terms(ability))

    def list_terms(self, ability: Ability) -> list[ModifierTerm]:
        """Return the terms that the unit adds to any check of `ability`."""
        terms = self.list_base_terms(ability)
        if self.armour and (armour_term := self.find_armour_term(ability)):
            terms = [*terms, ModifierTerm(armour_term.source, armour_term.amount - checks.sum_terms(terms))]
        if self.fighter.shield and ability is Stat(self.fighter.shield_from):
            reduced_modifier = scale.find_modifier(
                max(self._compute_available_power(LAYER_BY_POWER[self.fighter.shield_from]), Fraction(1, 100))
            )
            terms = [*terms, ModifierTerm(say("shield"), reduced_modifier - checks.sum_terms(terms))]
        return terms

    def compute_modifier(self, ability: Ability) -> int:
        return checks.sum_terms(self.list_terms(ability))

    def list_action_terms(self, skill: Skill, is_additive: bool, is_commanded: bool) -> list[ModifierTerm]:
        """Return the terms of `skill` for an order. `is_additive` and `is_commanded` affect only a squad."""
        return self.list_terms(skill)

    def build_command_check(self, skill: Skill, is_additive: bool) -> PlannedCheck | None:
        """Return the check that must precede an order that uses `skill`, or None."""
        return None

    def list_skill_steps(self) -> Iterator[CalculationStep]:
        """Yield each fighting skill with its sources."""
        for skill in FIGHTING_SKILLS:
            terms = self.list_terms(skill)
            yield CalculationStep(
                skill, format_signed(checks.sum_terms(terms)), [term.source for term in terms], "OV-16"
            )

    @property
    def mobility(self) -> Fraction:
        return scale.compute_value(self.compute_modifier(Stat.MOBILITY))

    @property
    def initiative(self) -> int:
        return self.compute_modifier(Stat.MOBILITY)

    @property
    def throwing_reach(self) -> int:
        return floor(self.mobility + sheet.compute_throw_distance(self.compute_modifier(Stat.MIGHT)))

    def compute_power(self, layer: Layer) -> int:
        """Return the power of `layer`, which is divided between damage and the shield."""
        return sheet.compute_scaled_value(
            self.compute_base_modifier(sheet.POWER_STAT_BY_LAYER[layer]), self.get_layer_size(layer)
        )

    def compute_damage_bonus(self, layer: Layer) -> int:
        """Return the damage that the unit's own power in `layer` adds to a weapon."""
        return max(0, self.compute_power(layer) - self.get_shield_drain(layer))

    def get_shield_drain(self, layer: Layer) -> int:
        return self.fighter.shield if LAYER_BY_POWER[self.fighter.shield_from] is layer else 0

    def count_remaining_shots(self, weapon: Product) -> int | None:
        max_shots = gear.get_uses_per_fight(weapon)
        return None if max_shots is None else max(0, max_shots - self.fighter.shots.get(weapon.id, 0))

    def build_attack(self, power: PowerStat | None = None) -> AttackProfile:
        """Return the attack with all loaded weapons, or with those that use `power`. Without any, it is unarmed."""
        required_layer = LAYER_BY_POWER[power] if power else None
        weapons = [
            weapon
            for weapon in self.weapons
            if self.count_remaining_shots(weapon) != 0 and required_layer in (None, gear.get_power_layer(weapon))
        ]
        layers = list(dict.fromkeys(map(gear.get_power_layer, weapons))) or [required_layer or Layer.BODY]
        damage_bonuses = {layer: self.compute_damage_bonus(layer) for layer in layers}
        strikes = [
            build_strike(
                weapon, 0 if weapon.form is ProductForm.RANGED else damage_bonuses.pop(gear.get_power_layer(weapon), 0)
            )
            for weapon in weapons
        ]
        if not weapons:
            strikes = [
                WeaponStrike(
                    sheet.POWER_STAT_BY_LAYER[layers[0]],
                    max(0, damage_bonuses[layers[0]]),
                    DEFAULT_TYPE_BY_LAYER[layers[0]],
                )
            ]
        reach_bonus = (
            min(self._compute_reach_bonus(weapon, gear.get_power_layer(weapon)) for weapon in weapons)
            if weapons
            else self._compute_reach_bonus(None, layers[0])
        )
        reach = floor(self.mobility + reach_bonus)
        is_thrown = not reach_bonus and all(weapon.form is ProductForm.MELEE for weapon in weapons[:1])
        return AttackProfile(weapons, strikes, layers, reach, self.throwing_reach if is_thrown else reach)

    def list_size_penalties(
        self, layers: Sequence[Layer], target: CombatUnit | None, rule: SizePenaltyRule
    ) -> list[ModifierTerm]:
        """Return the combat penalties for the unit's size (OV-03) and for gear of another size (OV-30)."""
        size = max(map(self.get_layer_size, layers))
        target_modifier = (
            sizes.compute_size_modifier(max(map(target.get_layer_size, layers)))
            if target and rule is SizePenaltyRule.RELATIVE
            else 0
        )
        terms = []
        if penalty := sizes.compute_combat_penalty(sizes.compute_size_modifier(size), target_modifier, rule):
            terms.append(ModifierTerm(say("size (OV-03)"), -penalty))
        held_weapons = [
            weapon for weapon in self.weapons if weapon.form in WEAPON_FORMS and gear.get_power_layer(weapon) in layers
        ]
        for pieces, user_size in ((held_weapons, size), (self.armour, self.get_layer_size(Layer.BODY))):
            if gap := gear.compute_size_mismatch_penalty(pieces, user_size):
                terms.append(ModifierTerm(say("size of {gear}", gear=[piece.name for piece in pieces]), -gap))
        return terms

    @property
    def max_armour_points(self) -> int:
        return sum(map(gear.compute_hit_points, self.armour)) * self.headcount

    @property
    def armour_points(self) -> int:
        return max(0, self.max_armour_points - self.combatant.dents)

    @property
    def max_shield_points(self) -> int:
        """The declared shield, limited to the current power that feeds it."""
        declared_points = self.fighter.shield
        return declared_points and min(declared_points, self.compute_power(LAYER_BY_POWER[self.fighter.shield_from]))

    @property
    def mitigation(self) -> DamageMitigation:
        return DamageMitigation(
            threshold=sheet.compute_threshold(self.compute_modifier(Stat.TOUGHNESS)),
            shield=max(0, self.max_shield_points - self.fighter.now.shield_lost),
            armour=self.armour_points,
            armour_threshold=sum(map(gear.compute_threshold, self.armour)),
            is_mechanical=self.is_mechanical,
            is_aura_first=self.get_layer_size(Layer.AURA) > self.get_layer_size(Layer.BODY),
        )

    @property
    def strain(self) -> int:
        """The body damage that powered armour deals in a turn in which the unit acts (OV-29)."""
        armour_terms = [(self.find_armour_term(stat), stat) for stat in _POWERED_STATS if self.armour]
        return sum(
            gear.compute_strain(term.amount, self.compute_base_modifier(stat)) for term, stat in armour_terms if term
        )

    @property
    def controlling_armour(self) -> Product | None:
        """The armour whose controller has taken control from the wearer (OV-29)."""
        for piece in self.armour:
            if piece.controller is not None and gear.can_controller_take_over(
                piece.controller, self.compute_base_modifier(Skill.VEHICLES)
            ):
                return piece
        return None

    def has_fitting(self, fitting: GearFitting) -> bool:
        return any(fitting in piece.fittings for piece in self.gear)

    def list_overload_violations(self) -> Iterator[RuleViolation]:
        """Yield a violation for each power in which the weapons are too strong for the unit (OV-30)."""
        for stat in sheet.POWER_STAT_BY_LAYER.values():
            combined_power, max_power = (
                gear.compute_combined_power(self.weapons, stat),
                self.compute_base_modifier(stat) + gear.MAX_MODIFIER_GAP,
            )
            if combined_power is not None and combined_power > max_power:
                reason = say(
                    "The weapons have {stat} {summed}, and {name} can wield {most}.",
                    stat=stat,
                    summed=format_signed(combined_power),
                    name=self.name,
                    most=format_signed(max_power),
                )
                yield RuleViolation("OV-30", reason)

    def _compute_available_power(self, layer: Layer) -> Fraction:
        """Return the value of the power of `layer`, minus the part that feeds the shield."""
        return max(
            Fraction(0),
            scale.compute_value(self.compute_base_modifier(sheet.POWER_STAT_BY_LAYER[layer]))
            - self.get_shield_drain(layer) / self.get_layer_size(layer),
        )

    def _compute_reach_bonus(self, weapon: Product | None, layer: Layer) -> Fraction | int:
        """Return the metres that an attack with `weapon`, or an unarmed one, adds to reach."""
        if layer is Layer.BODY:
            return (
                scale.compute_value(gear.compute_effective_modifier(weapon, Stat.MOBILITY))
                if weapon and weapon.form is ProductForm.RANGED
                else 0
            )
        focus = (
            scale.compute_value(gear.compute_effective_modifier(weapon, sheet.POWER_STAT_BY_LAYER[layer]))
            if weapon and weapon.form in WEAPON_FORMS
            else 0
        )
        return self._compute_available_power(layer) + focus

    def find_armour_term(self, ability: Ability) -> ModifierTerm | None:
        """Return the modifier with which armour replaces the wearer's `ability`, or None (OV-29)."""
        candidates = []
        for piece in self.armour:
            if piece.powered and isinstance(ability, Stat) and ability in _POWERED_STATS and ability in piece.stats:
                max_modifier = self.compute_base_modifier(ability) + gear.MAX_MODIFIER_GAP
                armour_modifier = gear.compute_effective_modifier(piece, ability)
                candidates.append(
                    ModifierTerm(
                        piece.name, min(armour_modifier, max_modifier) if self.combatant.throttled else armour_modifier
                    )
                )
            elif piece.controller is not None and BRANCH_BY_ABILITY[ability] in (
                AbilityBranch.COMBAT,
                AbilityBranch.SUPPORT,
            ):
                is_applicable = (
                    piece.controller > self.compute_base_modifier(ability) or piece is self.controlling_armour
                )
                candidates += [ModifierTerm(piece.name, piece.controller)] if is_applicable else []
        return max(candidates, key=lambda term: term.amount) if candidates and self.armour_points else None
