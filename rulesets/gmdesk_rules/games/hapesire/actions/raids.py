"""Plunder (HP-17)."""

from fractions import Fraction

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Rolling
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.actions.hooks import field_suggestion
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import format_exact_chance, say
from gmdesk_rules.games.hapesire import messages
from gmdesk_rules.games.hapesire.actions.suggestions import find_first_id
from gmdesk_rules.games.hapesire.procedures import invasion
from gmdesk_rules.games.hapesire.procedures.allegiance import break_relation
from gmdesk_rules.games.hapesire.procedures.forces import commit_army
from gmdesk_rules.games.hapesire.procedures.land_battle import GroundSide
from gmdesk_rules.games.hapesire.procedures.population import reduce_population, require_population
from gmdesk_rules.games.hapesire.procedures.records import log_engagement, record_civilian_deaths
from gmdesk_rules.games.hapesire.procedures.skill_tests import add_contest_steps, roll_contest
from gmdesk_rules.games.hapesire.queries.armies import list_available_invaders, list_observers
from gmdesk_rules.games.hapesire.queries.economy import compute_available_loot
from gmdesk_rules.games.hapesire.queries.empires import find_protectorate, list_audience
from gmdesk_rules.games.hapesire.rules import ground, raids
from gmdesk_rules.games.hapesire.state.calendar import SpaceCalendar
from gmdesk_rules.games.hapesire.state.catalogue import StarshipDesign
from gmdesk_rules.games.hapesire.state.empires import Empire
from gmdesk_rules.games.hapesire.state.forces import Armada
from gmdesk_rules.games.hapesire.state.planets import Planet, Standing
from gmdesk_rules.games.hapesire.state.values import ArmyId, Millions


class PlunderPlanet(Rolling):
    """Plunder the planet where an army stands, for PR and for captives, who need freighters in orbit."""

    verb = "plunder"
    title = say("Plunder")
    rules = ("HP-17",)
    positional = ("army",)

    army: ArmyId = field("Army")
    most: int | None = field("At most", "PR to take. Empty: all that it can.", default=None, ge=0)
    captives: Millions = field("Captives", "In millions.", default=Fraction(0))

    @classmethod
    @field_suggestion("army")
    def suggest_army(cls, world: World) -> str | None:
        return find_first_id(list_available_invaders(world))

    def apply(self, act: Act) -> None:
        world, army = act.world, commit_army(act, self.army)
        planet, empire = world[Planet][army.at], world[Empire].get(army.empire)
        if empire is None:
            raise RuleViolationError(say("{name} serves no empire.", name=army.name), "HP-17")
        raiders, garrison = GroundSide.from_army(world, army), GroundSide.from_planet(world, planet)
        is_guarded = planet.owner != empire.id and garrison.unit_count > 0
        if is_guarded:
            add_contest_steps(act, say("Avoids the garrison"), raiders.war_test, garrison.war_test, "HP-17")
        else:
            act.add_step(say("Avoids the garrison"), format_exact_chance(Fraction(1)), rule="HP-17")
        available_loot = compute_available_loot(world, planet)
        working = say("{units} × 2 carried; the planet has {limit}", units=raiders.unit_count, limit=available_loot)
        act.add_step(
            say("Loot"), messages.format_resources(self._compute_loot(raiders, available_loot)), working, "HP-17"
        )
        self._require_plunder_allowed(act, planet, empire)
        _apply_betrayal_penalty(act, planet, empire)
        question = say("Plunder")
        act.record_outcome(question, say("unopposed"))
        if is_guarded and not roll_contest(act, raiders.war_test, garrison.war_test, "HP-17"):
            act.event(
                say("{name} runs into the garrison.", name=army.name),
                "HP-17",
                Severity.BAD,
                audience=list_audience(act.world, [empire.id]),
            )
            has_won = invasion.resolve_battle_on_planet(act, planet, raiders, garrison) and raiders.unit_count
            act.record_outcome(question, say("after a battle") if has_won else say("beaten off"))
            if not has_won:
                return
        available_loot = min(available_loot, compute_available_loot(world, planet))
        self._apply_plunder(act, planet, empire, self._compute_loot(raiders, available_loot), available_loot)

    def _compute_loot(self, raiders: GroundSide, available_loot: int) -> int:
        return raids.compute_loot(
            raiders.unit_count, available_loot if self.most is None else min(available_loot, self.most)
        )

    def _require_plunder_allowed(self, act: Act, planet: Planet, empire: Empire) -> None:
        world = act.world
        require_population(act, planet, "HP-17")
        exhausted_reason = say(
            "{planet} is stripped bare until turn {turn} ends.", planet=planet.name, turn=planet.bare_until
        )
        act.require(
            self.captives or world.get_singleton(SpaceCalendar).turn > planet.bare_until, "HP-17", exhausted_reason
        )
        berths = sum(
            world[StarshipDesign][id].berths * count
            for armada in world[Armada].where(at=planet.id, empire=empire.id)
            for id, count in armada.ships.items()
        )
        text = say("Freighters in orbit hold {berths} M captives, not {wanted} M.", berths=berths, wanted=self.captives)
        act.require(self.captives <= berths, "HP-17", text)

    def _apply_plunder(self, act: Act, planet: Planet, empire: Empire, loot: int, available_loot: int) -> None:
        deaths = ground.compute_population_share(planet.population, raids.PLUNDER_DEATHS_PERCENT)
        captives = min(self.captives, planet.population - deaths)
        planet.plundered = raids.PLUNDERED_TURNS
        planet.looted += loot
        empire.resources += loot
        empire.captives += captives
        act.count(say("Loot"), loot)
        record_civilian_deaths(act, deaths)
        turn = act.world.get_singleton(SpaceCalendar).turn
        if loot == available_loot and turn > planet.bare_until:
            planet.bare_until = turn + raids.BARE_TURNS
        text = say(
            "{empire} plunders {planet}: {loot} PR, {captives} M captives, {dead} M dead.",
            empire=empire.name,
            planet=planet.name,
            loot=loot,
            captives=captives,
            dead=deaths,
        )
        log_engagement(act, [empire.id, *list_observers(act.world, planet)], text, "HP-17")
        reduce_population(act, planet, deaths + captives)


def _apply_betrayal_penalty(act: Act, planet: Planet, empire: Empire) -> None:
    """Apply the contentment penalty if `planet` belongs to `empire` or is its protectorate, which then breaks."""
    protectorate = find_protectorate(act.world, planet.id)
    if planet.owner == empire.id:
        penalty, turns = raids.OUTRAGE_PENALTY, raids.OUTRAGE_TURNS
        empire.outrage = turns
    elif protectorate and protectorate.empire == empire.id:
        penalty, turns = raids.DISTRUST_PENALTY, raids.DISTRUST_TURNS
        empire.distrust = turns
        break_relation(act, planet, empire.id, Standing.HOSTILE, "HP-17")
    else:
        return
    act.event(
        messages.format_contentment_penalty(penalty, turns),
        "HP-17",
        Severity.BAD,
        audience=list_audience(act.world, [empire.id]),
    )
