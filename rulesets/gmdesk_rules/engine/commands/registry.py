"""The actions of a campaign's games, by the words that call them."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Self

from pydantic import PrivateAttr

from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.loader import GameSet
from gmdesk_rules.engine.name_index import NameIndex
from gmdesk_rules.engine.text import list_command_translations, say

FORCE = "force"
FORCE_WORDS = (FORCE, "силой", "wymuś")

# Commands that work on the journal or on campaign.toml, and so are not actions.
HISTORY_COMMANDS = {
    "undo": say("Take back the last action. `undo 3` takes back three, and `undo all` every one."),
    "redo": say("Bring back what was last undone. It takes a number or `all` too."),
    "reroll": say("Do the last action again with new dice. The log keeps both."),
    "point": say("Name this moment as a restore point: `point before the battle`."),
    "restore": say("Go back, or forward, to a restore point."),
    "take-edits": say("Apply the edits made to an outdated campaign.toml on top of today's state."),
    "drop-edits": say("Set aside the edits made to an outdated campaign.toml."),
}


class DispatchingAction(Action):
    """An action that runs other actions by their verbs. `ActionRegistry.bind_action` must precede its run."""

    _registry: ActionRegistry = PrivateAttr()

    def bind_registry(self, registry: ActionRegistry) -> Self:
        bound = self.model_copy()
        bound._registry = registry
        return bound


class ActionRegistry:
    """The action types of a campaign. They are imported only when a word must be resolved against them."""

    def __init__(self, games: GameSet, load_builtins: Callable[[], Iterable[type[Action]]]) -> None:
        self._load_builtins = load_builtins
        self._games = games

    @cached_property
    def action_types(self) -> dict[str, type[Action]]:
        """Every action by its word: its verb, with its game's prefix where two games use that verb."""
        action_types = [
            *(action_type for game in self._games.rulesets for action_type in game.load_actions()),
            *self._builtins.values(),
        ]
        uses = Counter(action_type.verb for action_type in action_types)
        return {
            action_type.verb if uses[action_type.verb] == 1 else self._format_prefixed_verb(action_type): action_type
            for action_type in action_types
        }

    def get_word(self, action_type: type[Action]) -> str:
        return (
            action_type.verb
            if action_type.verb in self._builtins or action_type.verb in self.action_types
            else self._format_prefixed_verb(action_type)
        )

    def resolve_word(self, typed: str, game: str = "") -> str:
        """Return the command word that `typed` matches, possibly as a prefix. `game` has priority for a shared verb."""
        if typed in self._builtins or typed in HISTORY_COMMANDS:
            return typed
        for ruleset in self._games.rulesets:
            for action_type in ruleset.load_actions():
                if typed == self._format_prefixed_verb(action_type) or (ruleset.id, action_type.verb) == (game, typed):
                    return self.get_word(action_type)
        if not self.name_index.find_exact_keys(typed) and (
            foreign := self._translated_words.get(typed.casefold().replace("ё", "е"))
        ):
            own = [word for word in foreign if self._get_game_id(word) == game]
            return NameIndex(self.name_index.noun, dict.fromkeys(own or foreign, typed)).find_key(typed)
        return self.name_index.find_key(typed.replace(".", " "))

    def find_action_type(self, verb: str, game: str = "") -> type[Action]:
        word = self.resolve_word(verb, game)
        return self._builtins.get(word) or self.action_types[word]

    def bind_action[A: Action](self, action: A) -> A:
        """Return `action` ready to run: one that runs other actions by verb is given this registry."""
        return action.bind_registry(self) if isinstance(action, DispatchingAction) else action

    @cached_property
    def name_index(self) -> NameIndex:
        return NameIndex(
            say("command"), {word: word.replace(".", " ") for word in [*self.action_types, *HISTORY_COMMANDS]}
        )

    @cached_property
    def _translated_words(self) -> dict[str, list[str]]:
        """The commands by their Russian and Polish words."""
        index: dict[str, list[str]] = {}
        for word in [*self.action_types, *HISTORY_COMMANDS]:
            verb = word.rpartition(".")[2]
            game = self._games.find_owner(self.action_types[word]) if word in self.action_types else None
            for foreign in set(
                list_command_translations(verb, game.directory / "locale") if game else list_command_translations(verb)
            ):
                index.setdefault(foreign.replace("ё", "е"), []).append(word)
        return index

    def _get_game_id(self, word: str) -> str:
        owner = self._games.find_owner(self.action_types[word]) if word in self.action_types else None
        return owner.id if owner else ""

    @cached_property
    def _builtins(self) -> dict[str, type[Action]]:
        return {action_type.verb: action_type for action_type in self._load_builtins()}

    def _format_prefixed_verb(self, action_type: type[Action]) -> str:
        owner = self._games.find_owner(action_type)
        return f"{owner.prefix}.{action_type.verb}" if owner else action_type.verb
