"""Building the registry of a campaign: the built-in actions together with those of its games."""

from collections.abc import Sequence
from functools import cache

from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.commands.codec import CommandCodec
from gmdesk_rules.engine.commands.registry import ActionRegistry
from gmdesk_rules.engine.loader import load_games
from gmdesk_rules.engine.state.world import Schema, World
lazy from gmdesk_rules.engine.builtins.decisions import Decide
lazy from gmdesk_rules.engine.builtins.editing import Add, Delete, Duplicate, Edit
lazy from gmdesk_rules.engine.builtins.forum import Accept, Prose, Reveal, Sent, Tell
lazy from gmdesk_rules.engine.builtins.games import Enable
lazy from gmdesk_rules.engine.builtins.importing import Import
lazy from gmdesk_rules.engine.builtins.notes import Note
lazy from gmdesk_rules.engine.builtins.rolls import RollDice


def load_builtin_actions() -> Sequence[type[Action]]:
    return RollDice, Note, Decide, Enable, Add, Edit, Duplicate, Delete, Import, Tell, Reveal, Prose, Sent, Accept


@cache
def get_registry(schema: Schema) -> ActionRegistry:
    return ActionRegistry(load_games(schema.ruleset_ids), load_builtin_actions)


def create_codec(world: World) -> CommandCodec:
    return CommandCodec(get_registry(world.schema), world)
