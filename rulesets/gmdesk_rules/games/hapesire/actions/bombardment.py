"""Bombardment of a planet's troops, buildings or people (HP-18)."""

from fractions import Fraction
from typing import NamedTuple

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Rolling
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.state.kinds import FieldType, FixedField, Ref
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Choice, Message, Value, format_exact_chance, say
from gmdesk_rules.games.hapesire import messages
from gmdesk_rules.games.hapesire.actions.suggestions import find_first_id
from gmdesk_rules.games.hapesire.procedures import land_battle
from gmdesk_rules.games.hapesire.procedures.forces import commit_force, require_armada_out_of_battle
from gmdesk_rules.games.hapesire.procedures.land_battle import GroundSide
from gmdesk_rules.games.hapesire.procedures.population import reduce_population, require_population
from gmdesk_rules.games.hapesire.procedures.records import log_engagement, record_civilian_deaths
from gmdesk_rules.games.hapesire.procedures.salvos import add_strength_step, roll_salvo
from gmdesk_rules.games.hapesire.procedures.skill_tests import SkillTest, add_outcome_steps, require_nonzero_chance
from gmdesk_rules.games.hapesire.queries import limits
from gmdesk_rules.games.hapesire.queries.armies import (
    list_enemy_armies,
    list_foreign_armies,
    list_invading_armies,
    list_observers,
)
from gmdesk_rules.games.hapesire.queries.empires import find_protectorate, list_side_empires
from gmdesk_rules.games.hapesire.queries.fleets import build_fleet
from gmdesk_rules.games.hapesire.rules import raids, ships, skill_tests
from gmdesk_rules.games.hapesire.state.catalogue import BuildingType
from gmdesk_rules.games.hapesire.state.empires import Empire
from gmdesk_rules.games.hapesire.state.forces import Armada, Army
from gmdesk_rules.games.hapesire.state.planets import Planet
from gmdesk_rules.games.hapesire.state.values import ArmadaId, ArmyId, BuildingId


class BombardmentAim(Choice):
    TROOPS = "troops"
    BUILDINGS = "buildings"
    PEOPLE = "people"


def _format_collateral_deaths(total: int) -> Message:
    return say("stray deaths: {millions} M a point", millions=raids.compute_collateral_death_rate(total))


class _BombardmentTarget(NamedTuple):
    """`unit_count` units or buildings of `hit_points` each. `troops` is None for buildings."""

    name: Value
    hit_points: int
    unit_count: int
    troops: GroundSide | None = None


class BombardPlanet(Rolling):
    """Bombard the planet that an armada orbits: its troops, its buildings of one kind, or its people."""

    verb = "bombard"
    title = say("Bombardment")
    rules = ("HP-18",)
    positional = ("armada", "aim")

    armada: ArmadaId = field("Armada")
    aim: BombardmentAim = field("Target", default=BombardmentAim.TROOPS)
    building: BuildingId | None = field("Building", default=None)
    army: ArmyId | None = field("Army", "Empty: the defenders, or on an own planet the invaders.", default=None)
    careful: bool = field("Spare the people", "A War test against 6; 2 or less doubles the deaths.", default=False)

    @classmethod
    @field_suggestion("armada")
    def suggest_armada(cls, world: World) -> str | None:
        armadas = (armada for armada in world[Armada].where(busy=False) if armada.ships)
        return find_first_id(
            armada for armada in armadas if armada.at and _has_enemy(world, world[Planet][armada.at], armada.empire)
        )

    @classmethod
    @field_suggestion("building")
    def suggest_building(cls, world: World, armada: str) -> str | None:
        return next(iter(cls._list_building_ids(world, armada)), None)

    @classmethod
    @field_choices("building")
    def list_buildings(cls, world: World, aim: BombardmentAim, armada: str | None = None) -> FieldType:
        if aim is not BombardmentAim.BUILDINGS:
            return FixedField()
        return Ref(BuildingType.table, among=cls._list_building_ids(world, armada) if armada else [])

    @classmethod
    @field_choices("army")
    def list_target_armies(
        cls, world: World, armada: str | None = None, aim: BombardmentAim | None = None
    ) -> FieldType | None:
        if aim and aim is not BombardmentAim.TROOPS:
            return FixedField()
        if armada is None:
            return None
        return Ref(Army.table, among=[army.id for army in list_enemy_armies(world, world[Armada][armada])])

    @classmethod
    @field_choices("careful")
    def hide_careful_for_people(cls, world: World, aim: BombardmentAim) -> FixedField | None:
        return FixedField() if aim is BombardmentAim.PEOPLE else None

    @staticmethod
    def _list_building_ids(world: World, armada_id: str) -> list[str]:
        """Return the ids of the building types on the planet that the armada `armada_id` orbits."""
        planet = world[Planet].get(world[Armada][armada_id].at)
        return [id for id, count in planet.buildings.items() if count] if planet else []

    def apply(self, act: Act) -> None:
        world, armada = act.world, require_armada_out_of_battle(act, self.armada)
        planet, empire = world[Planet].get(armada.at), world[Empire][armada.empire]
        fleet = build_fleet(world, armada)
        if planet is None or not fleet:
            raise RuleViolationError(say("{name} has no ships at a planet.", name=armada.name), "HP-18")
        limits.check_armada_size(world, armada)
        target = self._select_target(act, planet, empire)
        if target:
            self._add_odds_steps(act, target, fleet)
        else:
            require_population(act, planet, "HP-18")
        require_nonzero_chance(
            act, ships.compute_strength_range(fleet)[1] >= (target.hit_points if target else 1), "HP-18"
        )
        observers = [empire.id, *list_observers(world, planet)]
        add_strength_step(act, armada.name, fleet)
        deaths_per_point = raids.AIMED_DEATHS_PER_POINT if self.aim is BombardmentAim.PEOPLE else 1
        if self.careful:
            add_outcome_steps(act, SkillTest.from_empire(empire), _format_collateral_deaths, "HP-18")
        else:
            expected_deaths = min(Fraction(ships.compute_mean_strength(fleet) * deaths_per_point), planet.population)
            working = say("at mean Strength; {rate} M a point", rate=deaths_per_point)
            act.add_step(say("Civilians"), messages.format_millions(expected_deaths), working, "HP-18")
        commit_force(act, armada)
        strength = roll_salvo(act, empire.id, armada.name, fleet, "HP-18").total
        if self.careful:
            deaths_per_point = raids.compute_collateral_death_rate(
                SkillTest.from_empire(empire).roll_total(act, "HP-18")
            )
        deaths = min(Fraction(strength * deaths_per_point), planet.population)
        record_civilian_deaths(act, deaths)
        text = say(
            "{name} bombards {planet} with Strength {strength}. Destroyed: {destroyed}. Civilians: {dead} M.",
            name=armada.name,
            planet=planet.name,
            strength=strength,
            destroyed=self._destroy_targets(act, planet, target, strength) if target else "–",
            dead=deaths,
        )
        log_engagement(act, observers, text, "HP-18")
        reduce_population(act, planet, deaths)
        if target and target.troops:
            land_battle.remove_destroyed_armies(act, target.troops.armies)

    def _select_target(self, act: Act, planet: Planet, empire: Empire) -> _BombardmentTarget | None:
        """Return the troops or the buildings to hit; None when the people are the target."""
        if self.aim is BombardmentAim.PEOPLE:
            return None
        if self.aim is BombardmentAim.TROOPS:
            troops = self._select_troops(act, planet, empire)
            is_garrison = troops.empire == planet.owner and not self.army
            target = _BombardmentTarget(
                self.aim if is_garrison else troops.name, raids.BOMBED_UNIT_HIT_POINTS, troops.unit_count, troops
            )
        elif building := act.world[BuildingType].get(self.building):
            target = _BombardmentTarget(building.name, building.cost, planet.buildings.get(building.id, 0))
        else:
            raise RuleViolationError(say("Name the building to aim at."), "HP-18")
        if not target.unit_count:
            raise RuleViolationError(
                say("{planet} has none of these: {target}.", planet=planet.name, target=target.name), "HP-18"
            )
        return target

    def _select_troops(self, act: Act, planet: Planet, empire: Empire) -> GroundSide:
        world = act.world
        own_empires = list_side_empires(world, empire.id)
        if army := world[Army].get(self.army):
            if army.at != planet.id or not army.is_present:
                raise RuleViolationError(say("{name} is not on {planet}.", name=army.name, planet=planet.name), "HP-18")
            troops = GroundSide.from_army(world, army)
        elif enemies := _list_default_targets(world, planet, empire.id):
            name = ", ".join(enemy.name for enemy in enemies)
            troops = GroundSide(world, name, enemies[0].empire, planet, enemies, {})
        else:
            troops = GroundSide.from_planet(world, planet)
        friendly_fire = say("The troops aimed at belong to {empire} itself.", empire=empire.name)
        act.require(not troops.unit_count or troops.empire not in own_empires, "HP-18", friendly_fire)
        return troops

    def _add_odds_steps(self, act: Act, target: _BombardmentTarget, fleet: ships.ShipCounts) -> None:
        hit_points, target_count = target.hit_points, target.unit_count
        act.add_step(say("Target"), say("{name} ×{count}", name=target.name, count=target_count), rule="HP-18")
        distribution = skill_tests.try_compute_distribution(ships.format_strength_expression(fleet))
        if distribution is None:
            act.add_step(say("Odds"), say("too many to count here"))
            return
        for count in sorted({target_count, (target_count + 1) // 2, 1}, reverse=True):
            required_strength = count * hit_points
            working = say(
                "to destroy {count} of {standing}: Strength {needed}",
                count=count,
                standing=target_count,
                needed=required_strength,
            )
            chance = skill_tests.compute_chance_to_reach(distribution, required_strength)
            act.add_step(say("Chance"), format_exact_chance(chance), working, "HP-18")
            if chance == 1:
                break

    def _destroy_targets(self, act: Act, planet: Planet, target: _BombardmentTarget, strength: int) -> Value:
        """Remove the units or buildings that `strength` destroys, and return their description."""
        count = raids.count_destroyed_targets(strength, target.hit_points, target.unit_count)
        act.count(say("Destroyed: {target}", target=target.name), count)
        if target.troops:
            target.troops.remove_units(count)
        elif self.building:
            planet.buildings[self.building] -= count
        return say("{name} ×{count}", name=target.name, count=count)


def _has_enemy(world: World, planet: Planet, empire_id: str) -> bool:
    return planet.owner != empire_id or bool(list_foreign_armies(world, planet))


def _list_default_targets(world: World, planet: Planet, empire_id: str) -> list[Army]:
    """Return the armies that `empire_id` bombards in place of the defenders of its own planet or protectorate."""
    own_empires = list_side_empires(world, empire_id)
    relation = find_protectorate(world, planet.id)
    is_owner = planet.owner in own_empires
    if not is_owner and not (relation and relation.empire in own_empires):
        return []
    invaders = [army for army in list_invading_armies(world, planet) if army.empire not in own_empires]
    if invaders or not is_owner:
        return invaders
    landed = [army for army in list_foreign_armies(world, planet) if army.empire not in own_empires]
    if len({army.empire for army in landed}) > 1:
        text = say(
            "Nobody has invaded {planet}. Pick the target with army=: {armies}.",
            planet=planet.name,
            armies=[army.name for army in landed],
        )
        raise RuleViolationError(text, "HP-18")
    return landed
