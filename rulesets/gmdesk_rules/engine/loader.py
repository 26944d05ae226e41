"""Finding and loading games, and building the schema of a campaign from them."""

from collections.abc import Sequence
from functools import cache, cached_property
from importlib import import_module
lazy from pkgutil import iter_modules

from gmdesk_rules import games as games_package
from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.name_index import suggest_alternative
from gmdesk_rules.engine.ruleset import RulePage, Ruleset
from gmdesk_rules.engine.state.changes import Tables
from gmdesk_rules.engine.state.core import CORE_ENTITIES, CampaignSettings
from gmdesk_rules.engine.state.world import SINGLETON_ID, Schema, World
from gmdesk_rules.engine.text import say


class GameSet(Schema[Ruleset]):
    """The loaded rulesets of one campaign."""

    @cached_property
    def rules(self) -> dict[str, RulePage]:
        return {rule.id: rule for ruleset in self.rulesets for rule in ruleset.load_rules()}


def list_installed_games() -> list[str]:
    """Return the ids of all games, without importing any."""
    return [module.name for module in iter_modules(games_package.__path__)]


def get_default_games() -> Sequence[str]:
    """Return the ids of the games of a new campaign that names none."""
    return games_package.DEFAULTS


def load_ruleset(id: str) -> Ruleset:
    if id not in list_installed_games():
        raise InputError(
            say("No game is called “{id}”.{hint}", id=id, hint=suggest_alternative(id, list_installed_games()))
        )
    ruleset: Ruleset = import_module(f"{games_package.__name__}.{id}").RULESET
    return ruleset


@cache
def load_games(ids: tuple[str, ...]) -> GameSet:
    return GameSet(CORE_ENTITIES, [load_ruleset(id) for id in dict.fromkeys(ids)])


def get_games(world: World) -> GameSet:
    return load_games(world.schema.ruleset_ids)


def create_world(tables: Tables) -> World:
    """Return the world of `tables`, loading the games that its settings name."""
    return World(tables, load_games(tuple(tables[CampaignSettings.table][SINGLETON_ID]["rulesets"])))
