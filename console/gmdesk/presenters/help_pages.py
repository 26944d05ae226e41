"""Help on commands and rules, generated from their declarations."""

from collections.abc import Iterator

from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.actions.forms import list_form_fields
from gmdesk_rules.engine.builtins.registry import get_registry
from gmdesk_rules.engine.commands.registry import HISTORY_COMMANDS
from gmdesk_rules.engine.commands.usage import format_usage
from gmdesk_rules.engine.loader import GameSet
from gmdesk_rules.engine.ruleset import RulePage
from gmdesk_rules.engine.text import Message, say
from gmdesk_rules.engine.views.lines import Line, Span, TextStyle

_NAME_COLUMN_WIDTH = 14


def format_command_list(games: GameSet) -> Iterator[Line]:
    summaries = {
        word: action_type.title for word, action_type in get_registry(games).action_types.items()
    } | HISTORY_COMMANDS
    for word, summary in summaries.items():
        yield format_command_summary(word, summary)


def format_command_summary(word: str, summary: Message) -> Line:
    return [Span(word, TextStyle.STRONG, _NAME_COLUMN_WIDTH), " ", summary]


def format_help_topic(games: GameSet, topic: str) -> Iterator[Line]:
    """Yield the help on `topic`, which is a rule id or a command word."""
    if rule := games.rules.get(topic.upper()):
        yield from format_rule_help(rule)
        return
    registry = get_registry(games)
    word = registry.resolve_word(topic)
    yield from (
        [HISTORY_COMMANDS[word]]
        if word in HISTORY_COMMANDS
        else format_action_help(registry.find_action_type(word), games)
    )


def format_action_help(action_type: type[Action], games: GameSet) -> Iterator[Line]:
    yield Span(format_usage(action_type, get_registry(games).get_word(action_type)), TextStyle.STRONG)
    yield action_type.get_help()
    yield ""
    for field in list_form_fields(action_type):
        yield [
            Span(field.name, TextStyle.STRONG, _NAME_COLUMN_WIDTH),
            " ",
            field.label,
            Span(say(" ({kind}) ", kind=field.type.hint), TextStyle.DIM),
            field.help,
        ]
    for id in action_type.rules:
        yield ""
        yield from format_rule_help(games.rules[id])


def format_rule_help(rule: RulePage) -> Iterator[Line]:
    yield Span(say("{id} {title}", id=rule.id, title=rule.title), TextStyle.HEADING)
    yield rule.text
    if rule.ruling:
        yield [Span(say("Ruling: "), TextStyle.WARN), rule.ruling]
