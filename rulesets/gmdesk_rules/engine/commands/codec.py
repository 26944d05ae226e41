"""Converting between actions and command lines: `[force] verb positional… name=value…`."""

import re
from typing import NamedTuple

from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.actions.forms import FieldTexts, fill_form, format_action_fields
from gmdesk_rules.engine.commands.arguments import parse_arguments
from gmdesk_rules.engine.commands.registry import FORCE, FORCE_WORDS, HISTORY_COMMANDS, ActionRegistry
from gmdesk_rules.engine.commands.tokenizer import quote_text
from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say

MAX_LINE_LENGTH = 200_000

_HEAD = re.compile(rf"\s*(?:({'|'.join(FORCE_WORDS)})\s+)?(\S+)\s*(.*)", re.DOTALL | re.IGNORECASE)


class CommandLine(NamedTuple):
    """A command split into its force prefix, its resolved word and its unparsed arguments."""

    forced: bool
    word: str
    arguments: str


class CommandCodec:
    """Parses and formats commands with the verbs of `registry` and the names of `world`."""

    def __init__(self, registry: ActionRegistry, world: World) -> None:
        self.registry = registry
        self.world = world

    def split_line(self, text: str, game: str = "") -> CommandLine:
        """Resolve the verb of `text`. The game with the id `game` has priority for a verb that two games use."""
        if len(text) > MAX_LINE_LENGTH:
            raise InputError(say("A command may have at most {most} characters.", most=MAX_LINE_LENGTH))
        head = _HEAD.match(text)
        if not head:
            raise InputError(say("The command is empty."))
        return CommandLine(bool(head[1]), self.registry.resolve_word(head[2], game), head[3].rstrip())

    def parse_action(self, line: CommandLine) -> Action:
        if line.word in HISTORY_COMMANDS:
            raise InputError(say("`{word}` cannot be used here.", word=line.word))
        action_type = self.registry.find_action_type(line.word)
        return fill_form(
            action_type, parse_arguments(action_type, line.arguments, self.world, line.word), self.world
        ).get_action()

    def format_action(self, action: Action, *, forced: bool = False) -> str:
        """Return the command that parses to `action`."""
        return self.format_texts(type(action), format_action_fields(action, self.world), forced=forced)

    def format_texts(self, action_type: type[Action], texts: FieldTexts, *, forced: bool = False) -> str:
        """Return the command that gives each field its text, with quotes only where it would parse otherwise."""
        arguments = _format_arguments(action_type, texts, strict=False)
        try:
            reads_back = parse_arguments(action_type, arguments, self.world) == {
                _format_key(name): texts[name] for name in texts
            }
        except InputError:
            reads_back = False
        if not reads_back:
            arguments = _format_arguments(action_type, texts, strict=True)
        return " ".join([*[FORCE] * forced, self.registry.get_word(action_type), arguments]).rstrip()


def _format_key(name: str) -> str:
    return name.replace(" ", "_")


def _format_arguments(action_type: type[Action], texts: FieldTexts, *, strict: bool) -> str:
    named, parts = dict(texts), []
    for name in action_type.positional:
        if name not in named:
            break
        text = named.pop(name)
        takes_rest = name == action_type.positional[-1] and text and "\n" not in text
        parts.append(text if takes_rest and not strict else quote_text(text, always=strict))
    return " ".join(parts + [f"{_format_key(name)}={quote_text(text)}" for name, text in named.items()])
