"""The forceable refusals that many actions share: another side's entities, dead characters and impossible checks."""

from collections.abc import Iterable

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.overlords.messages import format_side_name
from gmdesk_rules.games.overlords.queries.checks import PlannedCheck
from gmdesk_rules.games.overlords.state.catalogue import Product
from gmdesk_rules.games.overlords.state.characters import Character, Fate
from gmdesk_rules.games.overlords.state.facilities import Facility


def require_owned(act: Act, side: str | None, entities: Iterable[Product | Facility | Character], rule: str) -> None:
    """Refuse each of `entities` that belongs to a side other than `side`. One with no side is open to all."""
    for entity in entities:
        if entity.side not in (None, side):
            reason = say(
                "The {noun} {name} belongs to another side: {owner}.",
                noun=entity.noun,
                name=entity.name,
                owner=format_side_name(act.world, entity.side),
            )
            act.require(False, rule, reason)


def require_alive(act: Act, characters: Iterable[Character]) -> None:
    for character in characters:
        reason = say("{name} is not alive: {fate}.", name=character.name, fate=character.fate)
        act.require(character.fate is Fate.ALIVE, "OV-07", reason)


def require_possible(act: Act, planned_checks: Iterable[PlannedCheck | None]) -> None:
    """Refuse each of `planned_checks` whose chance is 0. None stands for a check that is not rolled."""
    for planned_check in planned_checks:
        if planned_check and not planned_check.chance:
            reason = say(
                "The check of {name} cannot succeed: {skill}, {contest}.",
                name=planned_check.roller.name,
                skill=planned_check.bonus[0].source,
                contest=planned_check.summary,
            )
            act.require(False, planned_check.rule, reason)
