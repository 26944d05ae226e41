"""Changing a sheet: buying stats and skills, and losing and regaining points."""

from typing import Annotated

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action, Rolling
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.actions.hooks import field_choices
from gmdesk_rules.engine.errors import InputError, RuleViolationError
from gmdesk_rules.engine.state.kinds import ChoiceField
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Value, format_signed, say
from gmdesk_rules.games.overlords.actions.field_types import NonNegativeAmountField
from gmdesk_rules.games.overlords.procedures.fate import resolve_empty_pool
from gmdesk_rules.games.overlords.procedures.notifications import notify_defeat
from gmdesk_rules.games.overlords.procedures.points import change_points
from gmdesk_rules.games.overlords.procedures.requirements import require_alive
from gmdesk_rules.games.overlords.queries.characters import CharacterUnit
from gmdesk_rules.games.overlords.rules import scale, sheet
from gmdesk_rules.games.overlords.state.abilities import (
    ABILITY_BY_NAME,
    BRANCH_BY_ABILITY,
    Ability,
    Layer,
    Modifier,
    Skill,
    Stat,
)
from gmdesk_rules.games.overlords.state.characters import Character, CharacterId, Pool
from gmdesk_rules.games.overlords.state.values import Amount


class SetAbility(Action):
    """Buy a stat or a skill at a modifier, for its price on the scale. With no modifier, a skill is given up."""

    verb = "set"
    title = say("Set a stat or skill")
    rules = ("OV-01", "OV-03", "OV-04", "OV-05")
    positional = ("who", "ability", "modifier")

    who: CharacterId = field("Character")
    ability: Annotated[str, ChoiceField(ABILITY_BY_NAME, say("stat or skill"))] = field("Stat or skill")
    modifier: Modifier | None = field("Modifier", "Empty: the skill is not bought.", default=None)

    def apply(self, act: Act) -> None:
        character, ability = act.world[Character][self.who], ABILITY_BY_NAME[self.ability]
        old_modifier = character.get_bought_modifier(ability)
        self._set_modifier(character, ability)
        new_modifier = character.get_bought_modifier(ability)
        if new_modifier == old_modifier:
            raise InputError(say("Nothing is changed yet."))
        if new_modifier is not None:
            _add_price_steps(act, character, ability, new_modifier)
        total_price = sheet.compute_total_price(character)
        values: dict[str, Value] = {
            "name": character.name,
            "ability": ability,
            "old": _format_modifier(old_modifier),
            "new": _format_modifier(new_modifier),
        }
        if total_price > character.budget:
            text = say(
                "{name}: {ability} {old} → {new}; {over} over budget.", over=total_price - character.budget, **values
            )
        else:
            text = say(
                "{name}: {ability} {old} → {new}; {left} souls left.", left=character.budget - total_price, **values
            )
        act.add_step(say("Souls spent"), total_price, say("of {budget}", budget=character.budget))
        act.event(
            text,
            "OV-05",
            Severity.ALERT if total_price > character.budget else Severity.PLAIN,
            audience=[character.side],
        )

    def _set_modifier(self, character: Character, ability: Ability) -> None:
        if isinstance(ability, Stat):
            if self.modifier is None:
                raise InputError(say("{stat} is a stat, so it needs a modifier.", stat=ability))
            character.stats[ability] = self.modifier
        elif self.modifier is None:
            character.skills.pop(ability, None)
        else:
            character.skills[ability] = self.modifier


def _format_modifier(modifier: int | None) -> Value:
    return say("not bought") if modifier is None else format_signed(modifier)


def _add_price_steps(act: Act, character: Character, ability: Ability, modifier: int) -> None:
    branch, ability_price = BRANCH_BY_ABILITY[ability], sheet.compute_ability_price(character, ability)
    price, factor = scale.compute_price(modifier), sheet.get_price_factor(character, branch)
    if isinstance(ability, Skill) or factor == 1:
        act.add_step(say("Price"), ability_price, say("10 × 10^({modifier}/10)", modifier=modifier), "OV-01")
    elif isinstance(branch, Layer):
        act.add_step(say("Price"), ability_price, say("{price} × size {size}", price=price, size=factor), "OV-03")
    else:
        act.add_step(
            say("Price"), ability_price, say("{price} × streams {streams}", price=price, streams=factor), "OV-04"
        )
    working = say("5 × 5^({modifier}/10), level {level}", modifier=modifier, level=scale.compute_level(modifier))
    act.add_step(say("Value"), scale.compute_value(modifier), working, "OV-01")


class SetPoints(Rolling):
    """Set a character's present hit points, sanity or mana. At 0, the checks for that follow."""

    verb = "points"
    title = say("Set hit points or mana")
    rules = ("OV-06", "OV-07")
    positional = ("who", "pool", "points")

    who: CharacterId = field("Character")
    pool: Pool = field("Which points")
    points: Amount = field("Points")

    @classmethod
    @field_choices("points")
    def build_points_field(cls, world: World, who: str, pool: Pool) -> NonNegativeAmountField:
        return NonNegativeAmountField(sheet.compute_current_points(world[Character][who], pool))

    def apply(self, act: Act) -> None:
        character = act.world[Character][self.who]
        require_alive(act, [character])
        current_points, max_points = (
            sheet.compute_current_points(character, self.pool),
            sheet.compute_max_points(character, self.pool),
        )
        if self.points > max_points:
            raise RuleViolationError(
                say("{pool}: {name} has at most {most}.", pool=self.pool, name=character.name, most=max_points), "OV-06"
            )
        if self.points == current_points:
            raise InputError(say("Nothing is changed yet."))
        change = change_points(character, self.pool, self.points - current_points)
        act.event(say("{name}: {changes}.", name=character.name, changes=change), "OV-06", audience=[character.side])
        was_alive = character.is_alive
        resolve_empty_pool(act, character, self.pool)
        if was_alive and not character.is_alive:
            notify_defeat(act, CharacterUnit.from_character(act.world, character))


class RestCharacters(Action):
    """Let characters regain hit points, sanity and mana. The book sets no rate, so the master does."""

    verb = "rest"
    title = say("Rest")
    rules = ("OV-06",)
    positional = ("who",)

    who: list[CharacterId] = field("Who", "One character, or several with commas.", min_length=1)
    pools: list[Pool] = field("Which points", "Empty: all of them.", default_factory=list)
    percent: int = field("Percent", "How much of each maximum comes back.", default=100, ge=1, le=100)

    def apply(self, act: Act) -> None:
        for id in dict.fromkeys(self.who):
            character = act.world[Character][id]
            require_alive(act, [character])
            changes = [
                change_points(character, pool, sheet.compute_max_points(character, pool) * self.percent // 100)
                for pool in Pool
                if pool in character.lost and pool in (self.pools or Pool)
            ]
            if changes:
                text = say("{name} rests: {changes}.", name=character.name, changes=changes)
                act.event(text, "OV-06", Severity.GOOD, audience=[character.side])
            else:
                act.event(say("{name} rests, with nothing to regain.", name=character.name), "OV-06")
