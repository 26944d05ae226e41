"""Founding empires, charting planets, and plain skill tests."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action, Rolling
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion
from gmdesk_rules.engine.state.core import Side, SideId
from gmdesk_rules.engine.state.kinds import FixedField
from gmdesk_rules.engine.state.models import MAX_NAME_LENGTH, Named, field
from gmdesk_rules.engine.state.validation import validate_entity
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.hapesire import messages
from gmdesk_rules.games.hapesire.messages import format_verdict
from gmdesk_rules.games.hapesire.procedures.skill_tests import (
    SkillTest,
    add_contest_steps,
    compute_max_total,
    require_nonzero_chance,
    roll_against_difficulty,
    roll_contest,
)
from gmdesk_rules.games.hapesire.queries.empires import list_audience
from gmdesk_rules.games.hapesire.state.catalogue import Civilisation, TroopType
from gmdesk_rules.games.hapesire.state.empires import Empire, EmpireSkill
from gmdesk_rules.games.hapesire.state.planets import Planet
from gmdesk_rules.games.hapesire.state.values import CivilisationId, EmpireId, Modifier


def _add_with_unique_name(act: Act, entity: Named) -> None:
    table = act.world[type(entity)]
    duplicate_reason = entity.describe_duplicate_name()
    act.require(not table.where(name=entity.name), "", duplicate_reason)
    table.add(entity)


class FoundEmpire(Action):
    """Found an empire, and a side of the same name if it is given none."""

    verb = "found"
    title = say("Found an empire")
    positional = ("name",)

    name: str = field("Name", min_length=1, max_length=MAX_NAME_LENGTH)
    war: Modifier = field("War", default=0)
    diplomacy: Modifier = field("Diplomacy", default=0)
    economy: Modifier = field("Economy", default=0)
    resources: int = field("PR", "Resources in the treasury.", default=100, ge=0, le=10**12)
    side: SideId | None = field("Side", "Who gets its news.", default=None)

    def apply(self, act: Act) -> None:
        empire = Empire.model_validate(self.dump_row() | {"side": self.side or self._ensure_side(act.world).id})
        _add_with_unique_name(act, empire)
        act.event(say("Added {noun} {name}.", noun=empire.noun, name=empire.name))

    def _ensure_side(self, world: World) -> Side:
        """Return the side that has the empire's name, and create it if there is none."""
        sides = world[Side]
        existing = next(iter(sides.where(name=self.name)), None)
        return existing or sides.add(Side(name=self.name, **Side.get_initial_values(sides)))


class ChartPlanet(Action):
    """Add a planet. A primitive one takes its people, industry and troops from its civilisation."""

    verb = "chart"
    title = say("Chart a planet")
    rules = ("HP-19",)
    positional = ("name", "civilisation")

    name: str = field("Name", min_length=1, max_length=MAX_NAME_LENGTH)
    civilisation: CivilisationId | None = field("Civilisation", "Empty unless it is primitive.", default=None)
    owner: EmpireId | None = field("Owner", "Empty: it is independent.", default=None)
    x: int = field("X", "In light years.", default=0)
    y: int = field("Y", "In light years.", default=0)

    def apply(self, act: Act) -> None:
        row = self.dump_row()
        if civilisation := act.world[Civilisation].get(self.civilisation):
            row |= {name: civilisation.dump_row()[name] for name in ("population", "pp", "efficiency", "garrison")}
        planet = validate_entity(Planet, row, self.name)
        act.add_step(say("Population"), messages.format_millions(planet.population))
        act.add_step(say("PP"), planet.pp)
        act.add_step(say("WP"), f"{planet.efficiency}%")
        act.add_step(say("Garrison"), messages.format_counts(act.world, TroopType, planet.garrison))
        _add_with_unique_name(act, planet)
        act.event(say("Added {noun} {name}.", noun=planet.noun, name=planet.name), "HP-19")


class RollSkillTest(Rolling):
    """Test an empire's skill: 2d6 + skill against a difficulty, or against another empire, which wins a tie."""

    verb = "test"
    title = say("Skill test")
    rules = ("HP-01",)
    positional = ("empire", "skill", "difficulty")

    empire: EmpireId = field("Empire")
    skill: EmpireSkill = field("Skill", default=EmpireSkill.WAR)
    against: EmpireId | None = field("Against", "Empty: against the difficulty.", default=None)
    difficulty: int = field("Difficulty", default=9, ge=-100, le=100)
    bonus: Modifier = field("Bonus", default=0)

    @classmethod
    @field_suggestion("empire")
    def suggest_empire(cls, world: World) -> str | None:
        return next(iter(world[Empire].ids), None)

    @classmethod
    @field_choices("difficulty")
    def hide_difficulty_in_contest(cls, world: World, against: str) -> FixedField:
        return FixedField()

    def apply(self, act: Act) -> None:
        test = SkillTest.from_empire(act.world[Empire][self.empire], self.skill).with_modifier(
            say("situation"), self.bonus
        )
        if self.against:
            opposing_test = SkillTest.from_empire(act.world[Empire][self.against], self.skill)
            require_nonzero_chance(act, add_contest_steps(act, say("Chance"), test, opposing_test, "HP-01"), "HP-01")
            is_success = roll_contest(act, test, opposing_test, "HP-01")
        else:
            require_nonzero_chance(act, compute_max_total(test) >= self.difficulty, "HP-01")
            is_success = roll_against_difficulty(act, test, self.difficulty, "HP-01")
        act.record_outcome(self.title, format_verdict(is_success))
        if act.is_narrating:
            text = say(
                "{name} tests {skill}: {verdict}.", name=test.name, skill=self.skill, verdict=format_verdict(is_success)
            )
            act.event(
                text,
                "HP-01",
                Severity.GOOD if is_success else Severity.BAD,
                audience=list_audience(act.world, [self.empire]),
            )
