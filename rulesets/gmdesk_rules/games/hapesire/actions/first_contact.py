"""First contact with a primitive civilisation (HP-20)."""

from collections.abc import Iterator

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Rolling
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.actions.hooks import field_suggestion
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, say
from gmdesk_rules.games.hapesire.procedures import allegiance, invasion
from gmdesk_rules.games.hapesire.procedures.population import require_population
from gmdesk_rules.games.hapesire.procedures.skill_tests import (
    SkillTest,
    add_outcome_steps,
    compute_max_total,
    require_nonzero_chance,
)
from gmdesk_rules.games.hapesire.queries.armies import list_present_armies
from gmdesk_rules.games.hapesire.queries.empires import find_protectorate, list_audience
from gmdesk_rules.games.hapesire.rules import expansion
from gmdesk_rules.games.hapesire.rules.expansion import ContactResult
from gmdesk_rules.games.hapesire.state.catalogue import Civilisation
from gmdesk_rules.games.hapesire.state.empires import Empire, EmpireSkill
from gmdesk_rules.games.hapesire.state.forces import Armada, Army
from gmdesk_rules.games.hapesire.state.planets import Planet, Relation, Standing
from gmdesk_rules.games.hapesire.state.values import EmpireId, Modifier, PlanetId


def _list_empires_present(world: World, planet_id: str) -> list[str]:
    """Return the ids of the empires that have a ship or troops at the planet `planet_id`."""
    armada_empires = [armada.empire for armada in world[Armada].where(at=planet_id) if any(armada.ships.values())]
    return armada_empires + [
        army.empire for army in list_present_armies(world, planet_id) if army.empire and any(army.units.values())
    ]


def _iterate_possible_contacts(world: World) -> Iterator[tuple[str, str]]:
    """Yield (planet id, empire id) for each force at a primitive planet that its empire has not contacted."""
    contacted = {(relation.planet, relation.empire) for relation in world[Relation]}
    forces: list[Armada | Army] = [*world[Armada], *world[Army].where(wait=0)]
    for force in forces:
        planet = world[Planet].get(force.at)
        if (
            planet
            and planet.civilisation
            and planet.population
            and not planet.owner
            and force.empire
            and (planet.id, force.empire) not in contacted
        ):
            yield planet.id, force.empire


def _format_contact_result(result: ContactResult) -> Message:
    match result.standing:
        case None:
            return say("annexed at once")
        case Standing.HOSTILE:
            return say("a battle, and no more talks")
        case Standing.ALOOF:
            return say("no agreement")
        case Standing.TRADE:
            return say("trade by one freighter")
        case Standing.PROTECTORATE:
            return say("protectorate at {share}%, freighters: {count}", share=result.share, count=result.freighters)


class MakeFirstContact(Rolling):
    """Offer a protectorate to a primitive civilisation at first contact: a test of Diplomacy."""

    verb = "contact"
    title = say("First contact")
    rules = ("HP-19", "HP-20")
    positional = ("planet", "empire")

    planet: PlanetId = field("Planet")
    empire: EmpireId = field("Empire")
    bonus: Modifier = field("Bonus", default=0)

    @classmethod
    @field_suggestion("planet")
    def suggest_planet(cls, world: World) -> str | None:
        return next((planet_id for planet_id, _ in _iterate_possible_contacts(world)), None)

    @classmethod
    @field_suggestion("empire")
    def suggest_empire(cls, world: World, planet: str) -> str | None:
        return next(
            (empire_id for planet_id, empire_id in _iterate_possible_contacts(world) if planet_id == planet), None
        )

    def apply(self, act: Act) -> None:
        world = act.world
        planet, empire = world[Planet][self.planet], world[Empire][self.empire]
        civilisation = world[Civilisation].get(planet.civilisation)
        if civilisation is None or planet.owner:
            raise RuleViolationError(
                say("{planet} is not an independent primitive planet.", planet=planet.name), "HP-20"
            )
        test = SkillTest.from_empire(empire, EmpireSkill.DIPLOMACY).with_modifier(say("situation"), self.bonus)
        add_outcome_steps(
            act,
            test,
            lambda total: _format_contact_result(expansion.resolve_first_contact(total, civilisation)),
            "HP-20",
        )
        self._require_contact_allowed(act, planet, empire)
        best_standing = expansion.resolve_first_contact(compute_max_total(test), civilisation).standing
        require_nonzero_chance(act, best_standing not in (Standing.HOSTILE, Standing.ALOOF), "HP-20")
        result = expansion.resolve_first_contact(test.roll_total(act, "HP-20"), civilisation)
        act.record_outcome(self.title, _format_contact_result(result))
        if act.is_narrating:
            text = say(
                "First contact of {empire} with {planet}: {result}.",
                empire=empire.name,
                planet=planet.name,
                result=_format_contact_result(result),
            )
            act.event(
                text,
                "HP-20",
                Severity.BAD if result.standing is Standing.HOSTILE else Severity.PLAIN,
                audience=list_audience(act.world, [empire.id]),
            )
        if result.standing is None:
            allegiance.annex_planet(act, planet, empire, "HP-20")
            return
        protectorate = find_protectorate(world, planet.id)
        if protectorate and protectorate.empire != empire.id and result.standing is Standing.PROTECTORATE:
            allegiance.break_relation(act, planet, protectorate.empire, Standing.ALOOF, "HP-20")
        relation = allegiance.reset_relation(world, planet, empire.id, result.standing)
        relation.share, relation.freighters = result.share, result.freighters
        if result.standing is Standing.HOSTILE:
            _resolve_hostile_contact(act, planet, empire)

    @staticmethod
    def _require_contact_allowed(act: Act, planet: Planet, empire: Empire) -> None:
        world, placeholders = act.world, {"empire": empire.name, "planet": planet.name}
        require_population(act, planet, "HP-20")
        relations = world[Relation].where(planet=planet.id, empire=empire.id)
        act.require(not relations, "HP-20", say("{empire} has had its first contact with {planet}.", **placeholders))
        protected_reason = say("{planet} already has a protector.", planet=planet.name)
        act.require(not find_protectorate(world, planet.id), "HP-20", protected_reason)
        absent_reason = say("{empire} has no ship or troops at {planet}.", **placeholders)
        act.require(empire.id in _list_empires_present(world, planet.id), "HP-20", absent_reason)


def _resolve_hostile_contact(act: Act, planet: Planet, empire: Empire) -> None:
    """Make an army of `empire` on `planet` invade it. Without one, log that the mission is driven off."""
    for army in list_present_armies(act.world, planet.id):
        if army.empire == empire.id and any(army.units.values()):
            army.busy = True
            invasion.resolve_invasion(act, army)
            return
    act.event(
        say("The mission has no troops to fight with, and is driven off."),
        "HP-20",
        Severity.BAD,
        audience=list_audience(act.world, [empire.id]),
    )
