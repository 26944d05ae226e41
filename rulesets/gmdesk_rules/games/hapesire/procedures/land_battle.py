"""Land battles (HP-14, HP-16)."""

from math import floor
from typing import Self

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import format_exact_chance, say
from gmdesk_rules.games.hapesire import messages
from gmdesk_rules.games.hapesire.procedures.interventions import cancel_interventions
from gmdesk_rules.games.hapesire.procedures.population import reduce_population
from gmdesk_rules.games.hapesire.procedures.records import (
    log_engagement,
    record_civilian_deaths,
    record_unit_losses,
)
from gmdesk_rules.games.hapesire.procedures.skill_tests import SkillTest
from gmdesk_rules.games.hapesire.queries import limits
from gmdesk_rules.games.hapesire.queries.armies import build_troop_counts, list_observers, list_present_armies
from gmdesk_rules.games.hapesire.queries.empires import list_audience
from gmdesk_rules.games.hapesire.rules import ground, skill_tests
from gmdesk_rules.games.hapesire.rules.ground_odds import OddsProfile, compute_land_odds
from gmdesk_rules.games.hapesire.state.forces import Army
from gmdesk_rules.games.hapesire.state.planets import Planet


class GroundSide:
    """The troops of one side, which may come from a garrison and several armies."""

    def __init__(
        self, world: World, name: str, empire: str | None, planet: Planet, armies: list[Army], garrison: dict[str, int]
    ) -> None:
        self.name = name
        self.empire = empire
        self.war_test = SkillTest.from_troops(world, empire, planet)
        self._world = world
        self.armies = armies
        self._contingents = [garrison, *(army.units for army in armies)]

    @classmethod
    def from_army(cls, world: World, army: Army) -> Self:
        return cls(world, army.name, army.empire, world[Planet][army.at], [army], {})

    @classmethod
    def from_planet(cls, world: World, planet: Planet) -> Self:
        armies = [army for army in list_present_armies(world, planet.id) if army.empire == planet.owner]
        return cls(world, planet.name, planet.owner, planet, armies, planet.garrison)

    @property
    def troops(self) -> ground.TroopCounts:
        return build_troop_counts(self._world, self._contingents)

    @property
    def unit_count(self) -> int:
        return ground.count_units(self.troops)

    def build_odds_profile(self, decisive_losses: int) -> OddsProfile:
        """Return the inputs of `compute_land_odds` for this side, which is defeated after `decisive_losses` losses."""
        troops = self.troops
        defeat_threshold = ground.compute_strength_to_destroy(troops, decisive_losses)
        return OddsProfile(self.war_test.dice, str(ground.sum_troop_dice(troops)), defeat_threshold)

    def remove_units(self, unit_count: int) -> None:
        """Remove `unit_count` units, the weakest first."""
        for troop, _ in ground.sort_weakest_first(self.troops):
            for contingent in self._contingents:
                removed = min(contingent.get(troop.id, 0), unit_count)
                unit_count -= removed
                if remaining := contingent.pop(troop.id, 0) - removed:
                    contingent[troop.id] = remaining


def require_possible_effect(act: Act, attacker: GroundSide, defender: GroundSide) -> None:
    """Refuse an attack that neither wins nor destroys a unit on its best rolls."""
    best_test = max(skill_tests.compute_test_distribution(attacker.war_test.dice).weights)
    worst_test = min(skill_tests.compute_test_distribution(defender.war_test.dice).weights)
    attack = floor(
        ground.sum_troop_dice(attacker.troops).maximum * ground.compute_initiative_factor(best_test, worst_test)
    )
    defence = floor(
        ground.sum_troop_dice(defender.troops).minimum * ground.compute_initiative_factor(worst_test, best_test)
    )
    is_possible = (
        not defender.unit_count
        or skill_tests.is_challenger_winner(attack, defence)
        or ground.compute_losses(defender.troops, attack)
    )
    act.require(is_possible, "HP-14", say("{name} has no chance to win or to destroy a unit.", name=attacker.name))


def add_land_odds_steps(
    act: Act, attacker: GroundSide, defender: GroundSide, *, losses_to_capture: int | None = None
) -> None:
    """Add the exact odds as calculation steps. For an invasion, `losses_to_capture` defenders must be destroyed."""
    if not act.is_narrating:
        return
    odds = compute_land_odds(
        attacker.build_odds_profile(attacker.unit_count), defender.build_odds_profile(losses_to_capture or 0)
    )
    if odds is None:
        act.add_step(say("Odds"), say("too many to count here"))
    else:
        if losses_to_capture is not None:
            requirement = say(
                "it must destroy {needed} of {units}", needed=losses_to_capture, units=defender.unit_count
            )
            act.add_step(say("Takes the planet"), format_exact_chance(odds.conquest), requirement, "HP-15")
        act.add_step(say("Wins the battle"), format_exact_chance(odds.victory), rule="HP-14")
        act.add_step(say("Is wiped out"), format_exact_chance(odds.annihilation), rule="HP-14")
    for side in (attacker, defender):
        working = say("units {units}, War test {dice}", units=side.unit_count, dice=side.war_test.dice)
        act.add_step(side.name, str(ground.sum_troop_dice(side.troops)), working, "HP-13")


def fight_land_battle(act: Act, planet: Planet, attacker: GroundSide, defender: GroundSide) -> bool:
    """Fight one battle, and return whether `attacker` won."""
    for side in (attacker, defender):
        limits.check_troop_dice_count(side.name, side.troops)
    observers = [attacker.empire, defender.empire, *list_observers(act.world, planet)]
    attacker.name, defender.name = messages.disambiguate_names(
        act.world, (attacker.name, defender.name), (attacker.empire, defender.empire)
    )
    attack_test, defence_test = attacker.war_test.roll_total(act, "HP-14"), defender.war_test.roll_total(act, "HP-14")
    rolled_attack, attack = _roll_strength(act, attacker, attack_test, defence_test)
    _, defence = _roll_strength(act, defender, defence_test, attack_test)
    attacker_losses, defender_losses = (
        ground.compute_losses(attacker.troops, defence),
        ground.compute_losses(defender.troops, attack),
    )
    attacker.remove_units(attacker_losses)
    defender.remove_units(defender_losses)
    record_unit_losses(act, attacker.name, attacker_losses)
    record_unit_losses(act, defender.name, defender_losses)
    percent = ground.compute_civilian_death_percent(rolled_attack)
    deaths = ground.compute_population_share(planet.population, percent)
    working = say("{percent}% of {population} M", percent=percent, population=planet.population)
    act.add_step(say("Civilians"), messages.format_millions(deaths), working, "HP-16")
    has_attacker_won = skill_tests.is_challenger_winner(attack, defence)
    act.record_outcome(say("Land battle won by"), (attacker if has_attacker_won else defender).name)
    record_civilian_deaths(act, deaths)
    text = say(
        "Battle on {planet}: {attacker} {attack} against {defender} {defence}; {winner} wins."
        " Units lost: {lost} and {killed}. Civilians: {dead} M.",
        planet=planet.name,
        attacker=attacker.name,
        attack=attack,
        defender=defender.name,
        defence=defence,
        winner=(attacker if has_attacker_won else defender).name,
        lost=attacker_losses,
        killed=defender_losses,
        dead=deaths,
    )
    log_engagement(act, observers, text, "HP-14")
    reduce_population(act, planet, deaths)
    remove_destroyed_armies(act, [*attacker.armies, *defender.armies])
    return has_attacker_won


def _roll_strength(act: Act, side: GroundSide, own_test: int, enemy_test: int) -> tuple[int, int]:
    """Roll the Strength of `side`, and return it without and with the initiative factor."""
    rolled = act.roll(str(ground.sum_troop_dice(side.troops)), side.war_test.roller_id, "HP-13", side.name).total
    factor = ground.compute_initiative_factor(own_test, enemy_test)
    with_initiative = floor(rolled * factor)
    if factor > 1:
        working = f"{rolled} × (1 + {own_test - enemy_test}/{max(enemy_test, 1)})"
        act.add_step(say("With initiative"), with_initiative, working, "HP-14")
    return rolled, with_initiative


def remove_destroyed_armies(act: Act, armies: list[Army]) -> None:
    for army in armies:
        if army.id in act.world[Army] and not any(army.units.values()):
            cancel_interventions(act, army)
            act.world[Army].remove(army.id)
            act.event(
                say("{name} is no more.", name=army.name),
                "HP-14",
                Severity.BAD,
                audience=list_audience(act.world, [army.empire]),
            )
