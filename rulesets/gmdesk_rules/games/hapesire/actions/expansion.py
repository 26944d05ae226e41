"""Annexation and enlightenment of primitive planets (HP-21 to HP-23)."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action, Rolling
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.actions.hooks import field_suggestion
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Choice, Message, say
from gmdesk_rules.games.hapesire import messages
from gmdesk_rules.games.hapesire.actions.suggestions import find_first_id
from gmdesk_rules.games.hapesire.procedures import allegiance
from gmdesk_rules.games.hapesire.procedures.payments import charge_treasury
from gmdesk_rules.games.hapesire.procedures.population import require_population
from gmdesk_rules.games.hapesire.procedures.skill_tests import (
    SkillTest,
    add_outcome_steps,
    compute_max_total,
    require_nonzero_chance,
)
from gmdesk_rules.games.hapesire.queries.empires import find_protectorate, list_audience
from gmdesk_rules.games.hapesire.rules import expansion
from gmdesk_rules.games.hapesire.rules.expansion import AnnexationResult
from gmdesk_rules.games.hapesire.state.empires import Empire, EmpireSkill
from gmdesk_rules.games.hapesire.state.planets import Planet, Relation, Standing
from gmdesk_rules.games.hapesire.state.values import Modifier, PlanetId


class AnnexationMethod(Choice):
    FAST = "fast"
    SLOW = "slow"


def _format_annexation_result(outcome: AnnexationResult) -> Message:
    if outcome.turns is None:
        return say("the protectorate breaks") if outcome.breaks_protectorate else say("no agreement")
    if not outcome.turns:
        return say("annexed at once")
    delay_text = messages.format_annexation_delay(outcome.turns)
    if outcome.enlightens:
        return say("{wait}, half enlightened", wait=delay_text)
    return delay_text if outcome.pays_tribute else say("{wait}, without tribute", wait=delay_text)


class AnnexPlanet(Rolling):
    """Annex a protectorate: fast, for 4 × PP and a test of Economy, or slowly, by Diplomacy after five turns."""

    verb = "annex"
    title = say("Annexation")
    rules = ("HP-21", "HP-22")
    positional = ("planet", "method")

    planet: PlanetId = field("Planet")
    method: AnnexationMethod = field("Method")
    bonus: Modifier = field("Bonus", default=0)

    @classmethod
    @field_suggestion("planet")
    def suggest_planet(cls, world: World) -> str | None:
        protectorates = world[Relation].where(standing=Standing.PROTECTORATE, annexing=0)
        return next((relation.planet for relation in protectorates), None)

    @classmethod
    @field_suggestion("method")
    def suggest_method(cls, world: World, planet: str = "") -> AnnexationMethod:
        protectorate = find_protectorate(world, planet)
        is_eligible = protectorate and protectorate.turns >= expansion.SLOW_ANNEXATION_TURNS
        return AnnexationMethod.SLOW if is_eligible else AnnexationMethod.FAST

    def apply(self, act: Act) -> None:
        planet, relation = act.world[Planet][self.planet], find_protectorate(act.world, self.planet)
        is_fast = self.method is AnnexationMethod.FAST
        rule = "HP-21" if is_fast else "HP-22"
        if relation is None:
            raise RuleViolationError(say("{planet} is nobody's protectorate.", planet=planet.name), rule)
        empire = act.world[Empire][relation.empire]
        resolve_total = expansion.resolve_fast_annexation if is_fast else expansion.resolve_slow_annexation
        test = SkillTest.from_empire(empire, EmpireSkill.ECONOMY if is_fast else EmpireSkill.DIPLOMACY).with_modifier(
            say("situation"), self.bonus
        )
        if not is_fast:
            test = test.with_modifier(say("long protectorate"), expansion.compute_slow_annexation_bonus(relation.turns))
        add_outcome_steps(act, test, lambda total: _format_annexation_result(resolve_total(total)), rule)
        require_population(act, planet, rule)
        require_nonzero_chance(act, resolve_total(compute_max_total(test)).turns is not None, rule)
        act.require(not relation.annexing, rule, say("{planet} is already being annexed.", planet=planet.name))
        if is_fast:
            charge_treasury(
                act, empire, expansion.compute_fast_annexation_cost(planet.pp), say("4 × {pp} PP", pp=planet.pp), rule
            )
        else:
            too_early_reason = say(
                "It takes 5 unbroken turns, and {planet} has had {turns}.", planet=planet.name, turns=relation.turns
            )
            act.require(relation.turns >= expansion.SLOW_ANNEXATION_TURNS, rule, too_early_reason)
            act.require(not relation.tried, rule, say("That has been tried this turn."))
            relation.tried = True
        outcome = resolve_total(test.roll_total(act, rule))
        act.record_outcome(self.title, _format_annexation_result(outcome))
        if act.is_narrating:
            text = say(
                "Annexation of {planet}: {result}.", planet=planet.name, result=_format_annexation_result(outcome)
            )
            act.event(
                text,
                rule,
                Severity.BAD if outcome.turns is None else Severity.GOOD,
                audience=list_audience(act.world, [empire.id]),
            )
        _apply_annexation_result(act, relation, outcome, rule)


def _apply_annexation_result(act: Act, relation: Relation, outcome: AnnexationResult, rule: str) -> None:
    planet = act.world[Planet][relation.planet]
    if outcome.breaks_protectorate:
        allegiance.reset_relation(act.world, planet, relation.empire, Standing.ALOOF)
    elif outcome.turns == 0:
        allegiance.annex_planet(act, planet, act.world[Empire][relation.empire], rule)
    elif outcome.turns:
        relation.annexing = outcome.turns
        if not outcome.pays_tribute:
            relation.share = 0
        if outcome.enlightens:
            allegiance.enlighten_planet(
                act, planet, relation.empire, expansion.count_remaining_steps(planet.efficiency) // 2, rule
            )


def _count_purchasable_steps(planet: Planet) -> int:
    return max(expansion.count_remaining_steps(planet.efficiency) - planet.enlightening, 0)


class EnlightenPlanet(Action):
    """Buy steps of +5% WP for an owned primitive planet, up to 50%. Each costs half its PP and takes a turn."""

    verb = "enlighten"
    title = say("Enlightenment")
    rules = ("HP-23",)
    positional = ("planet", "count")

    planet: PlanetId = field("Planet")
    count: int = field("Steps", default=1, ge=1, le=10)

    @classmethod
    @field_suggestion("planet")
    def suggest_planet(cls, world: World) -> str | None:
        owned = (planet for planet in world[Planet] if planet.owner and planet.population)
        return find_first_id(planet for planet in owned if planet.civilisation and _count_purchasable_steps(planet))

    def apply(self, act: Act) -> None:
        planet, steps = act.world[Planet][self.planet], self.count
        empire = act.world[Empire].get(planet.owner)
        if empire is None:
            raise RuleViolationError(say("{planet} belongs to no empire.", planet=planet.name), "HP-23")
        require_population(act, planet, "HP-23")
        purchasable_steps, price = _count_purchasable_steps(planet), expansion.compute_step_cost(planet.pp)
        planet.enlightening += steps
        target_efficiency = expansion.compute_enlightened_efficiency(planet.efficiency, planet.enlightening)
        act.add_step(say("WP"), f"{planet.efficiency}% → {target_efficiency}%", say("certain; a step a turn"), "HP-23")
        charge_treasury(act, empire, steps * price, f"{steps} × {price}", "HP-23")
        act.require(planet.civilisation, "HP-23", say("{planet} is not primitive.", planet=planet.name))
        too_many_reason = say("Steps left to 50% WP: {left}, not {steps}.", left=purchasable_steps, steps=steps)
        act.require(steps <= purchasable_steps, "HP-23", too_many_reason)
        text = say(
            "{planet} will reach {goal}% WP. Turns: {turns}.",
            planet=planet.name,
            goal=target_efficiency,
            turns=planet.enlightening,
        )
        act.event(text, "HP-23", audience=list_audience(act.world, [empire.id]))
