"""The quick roll: any stat or skill against a difficulty, a passive defence or another's roll."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Rolling, WizardPage
from gmdesk_rules.engine.errors import InputError, MissingValueError
from gmdesk_rules.engine.state.core import SideId
from gmdesk_rules.engine.state.kinds import ChoiceField
from gmdesk_rules.engine.state.models import Named, field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, format_exact_chance, format_percent, format_signed, say
from gmdesk_rules.games.overlords.messages import format_check_result, format_roll, format_verdict
from gmdesk_rules.games.overlords.procedures.requirements import require_alive
from gmdesk_rules.games.overlords.procedures.rolling import get_result_severity, record_verdict, roll_check
from gmdesk_rules.games.overlords.queries.battle import list_backlash_terms
from gmdesk_rules.games.overlords.queries.characters import CharacterUnit
from gmdesk_rules.games.overlords.queries.checks import PlannedCheck, filter_nonzero_terms, format_terms
from gmdesk_rules.games.overlords.rules import checks, sizes
from gmdesk_rules.games.overlords.rules.checks import CheckResult, ModifierTerm
from gmdesk_rules.games.overlords.rules.sheet import RESISTING_STAT_BY_THREAT, Threat
from gmdesk_rules.games.overlords.state.abilities import ABILITY_BY_NAME, Ability, Layer, Skill
from gmdesk_rules.games.overlords.state.characters import Character, CharacterId
from gmdesk_rules.games.overlords.state.settings import HouseRules
from gmdesk_rules.games.overlords.state.values import Label

_MAX_CHECK_COUNT = 1000

type CheckableName = Annotated[
    str, ChoiceField({word.value: word for word in (*ABILITY_BY_NAME.values(), *Threat)}, say("stat or skill"))
]


def _resolve_ability(ability_name: str) -> Ability:
    return (
        ABILITY_BY_NAME[ability_name]
        if ability_name in ABILITY_BY_NAME
        else RESISTING_STAT_BY_THREAT[Threat(ability_name)]
    )


class RollCheck(Rolling):
    """Check a stat, a skill or a resistance (poison, curses, fear, lies, psionics, backlash) for one character or
    several. Give a difficulty, or an opponent who rolls back or defends passively.
    """

    verb = "check"
    title = say("Check")
    rules = ("OV-02", "OV-03", "OV-06")
    positional = ("who", "skill", "difficulty")
    wizard_pages = (
        WizardPage(say("Check"), ("who", "skill", "difficulty", "modifier")),
        WizardPage(say("Opponent"), ("against", "versus", "passive")),
        WizardPage(say("Size"), ("combat", "layers", "mismatch")),
        WizardPage(say("Record"), ("times", "label", "to")),
    )

    who: list[CharacterId] = field("Who", "One character, or several with commas.", min_length=1)
    skill: CheckableName = field("Stat or skill")
    difficulty: int | None = field("Difficulty", "Empty if an opponent sets it.", default=None, ge=-999, le=999)
    modifier: int = field("Situational modifier", default=0, ge=-999, le=999)
    against: CharacterId | None = field("Opponent", "With a difficulty, only his size counts.", default=None)
    versus: CheckableName | None = field("Opponent's skill", "Empty: the same, or Defence if passive.", default=None)
    passive: bool = field("Passive defence", "The opponent does not roll.", default=False)
    combat: bool | None = field("Combat check", "Whether size counts. Empty: for fighting skills.", default=None)
    layers: list[Layer] = field("Layers", "The largest of these counts. Empty: by the skill.", default_factory=list)
    mismatch: int = field("Mismatch penalty", "For layers of unlike sizes.", default=0, ge=0, le=999)
    times: int = field("Times", default=1, ge=1, le=100)
    label: Label = field("Label", "What the check is for.", default="")
    to: list[SideId] = field("Shown to", "Sides that see the roll. Empty: the master alone.", default_factory=list)

    @property
    def _is_opposed(self) -> bool:
        return self.difficulty is None and not self.passive

    def apply(self, act: Act) -> None:
        characters = [act.world[Character][id] for id in dict.fromkeys(self.who)]
        self._validate_arguments(len(characters))
        opponent = act.world[Character].get(self.against)
        require_alive(act, [*characters, opponent] if opponent else characters)
        planned_checks = [self._build_check(act.world, character, opponent) for character in characters]
        if len(planned_checks) > 1:
            chances = [
                say("{name} {chance}", name=check.roller.name, chance=format_percent(self._compute_chance(check)))
                for check in planned_checks
            ]
            act.add_step(say("Chances"), chances, rule="OV-02")
        outcomes = [
            self._roll_and_log(act, planned_check, opponent)
            for planned_check in planned_checks
            for _ in range(self.times)
        ]
        if len(outcomes) > 1:
            act.count(say("Successes"), sum(outcomes))
            act.event(say("Successes: {passed} of {all}.", passed=sum(outcomes), all=len(outcomes)), "OV-02")

    def _validate_arguments(self, character_count: int) -> None:
        if self.against is None and (self.passive or self.versus):
            raise MissingValueError(say("Name the opponent: against=NAME."))
        if self.against is None and self.difficulty is None:
            raise MissingValueError(say("Give a difficulty, or an opponent as against=NAME."))
        if self.difficulty is not None and (self.passive or self.versus):
            raise InputError(say("The opponent sets the difficulty, so leave the number out."))
        if character_count * self.times > _MAX_CHECK_COUNT:
            raise InputError(say("One command may roll at most {most} checks.", most=_MAX_CHECK_COUNT))

    def _build_check(self, world: World, character: Character, opponent: Character | None) -> PlannedCheck:
        """Return the check of `character`.

        In an opposed roll, its difficulty is the opponent's bonus without the dice.
        """
        character_unit, opponent_unit = (
            CharacterUnit.from_character(world, character),
            CharacterUnit.from_character(world, opponent) if opponent else None,
        )
        bonus = self._list_bonus_terms(character_unit, self.skill, opponent_unit, self.layers)
        bonus += filter_nonzero_terms(
            ModifierTerm(say("situation"), self.modifier), ModifierTerm(say("mismatch"), -self.mismatch)
        )
        if opponent_unit is None or self.difficulty is not None:
            difficulty = [ModifierTerm(say("given"), self.difficulty or 0)]
        elif self.passive:
            difficulty = opponent_unit.list_terms(_resolve_ability(self.versus or Skill.DEFENCE))
            difficulty += filter_nonzero_terms(
                ModifierTerm(say("passive bonus"), world.get_singleton(HouseRules).passive_bonus)
            )
        else:
            difficulty = self._list_bonus_terms(
                opponent_unit, self.versus or self.skill, character_unit, () if self.versus else self.layers
            )
        return PlannedCheck(character, bonus, difficulty, "OV-02")

    def _list_bonus_terms(
        self, character_unit: CharacterUnit, ability_name: str, target: CharacterUnit | None, layers: Sequence[Layer]
    ) -> list[ModifierTerm]:
        ability = _resolve_ability(ability_name)
        terms = (
            list_backlash_terms(character_unit)
            if ability_name == Threat.BACKLASH
            else character_unit.list_terms(ability)
        )
        in_combat = bool(layers) or sizes.is_combat_ability(ability) if self.combat is None else self.combat
        if not in_combat:
            return terms
        rule = character_unit.world.get_singleton(HouseRules).size_penalty
        return terms + character_unit.list_size_penalties(layers or [sizes.get_default_layer(ability)], target, rule)

    def _compute_chance(self, planned_check: PlannedCheck) -> Fraction:
        if self._is_opposed:
            return checks.compute_opposed_chance(
                checks.sum_terms(planned_check.bonus), checks.sum_terms(planned_check.difficulty)
            )
        return planned_check.chance

    def _roll_and_log(self, act: Act, planned_check: PlannedCheck, opponent: Character | None) -> bool:
        if opponent and self._is_opposed:
            result, text = self._roll_opposed(act, planned_check, opponent)
        else:
            act.add_steps([planned_check.build_chance_step(), planned_check.build_bonus_step()])
            if self.passive:
                act.add_steps([planned_check.build_difficulty_step()])
            result = roll_check(act, planned_check)
            text = format_check_result(result)
        record_verdict(
            act, say("{name}, {what}", name=planned_check.roller.name, what=Message(self.skill)), result.is_success
        )
        act.event(self._format_entry(planned_check.roller, text), "OV-02", get_result_severity(result.is_success))
        if self.difficulty is None:
            # The margin would disclose the opponent's sheet.
            text = say(
                "{thrown}: {verdict}",
                thrown=format_roll(result.bonus, result.faces),
                verdict=self._format_verdict(result),
            )
        act.tell(self.to, self._format_entry(planned_check.roller, text), "OV-02")
        return result.is_success

    def _roll_opposed(self, act: Act, planned_check: PlannedCheck, opponent: Character) -> tuple[CheckResult, Message]:
        bonus, other_bonus = checks.sum_terms(planned_check.bonus), checks.sum_terms(planned_check.difficulty)
        tie_text = say("of which a tie {chance}", chance=format_percent(checks.compute_tie_chance(bonus, other_bonus)))
        act.add_step(say("Chance"), format_exact_chance(self._compute_chance(planned_check)), tie_text, "OV-02")
        act.add_steps([planned_check.build_bonus_step()])
        act.add_step(opponent.name, format_signed(other_bonus), format_terms(planned_check.difficulty))
        own_result = roll_check(act, planned_check)
        other_faces = act.roll(checks.CHECK_DICE, opponent.id, "OV-02", say("Opponent's roll")).faces
        result = own_result._replace(difficulty=other_bonus + sum(other_faces))
        return result, say(
            "{thrown} vs {opponent} {other}: {verdict}, margin {margin}",
            thrown=format_roll(bonus, own_result.faces),
            opponent=opponent.name,
            other=format_roll(other_bonus, other_faces),
            verdict=self._format_verdict(result),
            margin=format_signed(result.margin),
        )

    def _format_verdict(self, result: CheckResult) -> Message:
        return say("a tie") if self._is_opposed and result.margin == 0 else format_verdict(result)

    def _format_entry(self, character: Named, text: Message) -> Message:
        line = say("{name}, {skill}: {outcome}", name=character.name, skill=Message(self.skill), outcome=text)
        return say("{label}: {roll}", label=self.label, roll=line) if self.label else line
