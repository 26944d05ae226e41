"""The typed commands that change nothing: help, the rules, exact odds and forecasts."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from gmdesk.presenters.help_pages import (
    format_command_list,
    format_command_summary,
    format_help_topic,
    format_rule_help,
)
from gmdesk.tui.dialogs.pages import TextPage
from gmdesk.tui.session import Session
from gmdesk.tui.toolkit.menu import Menu, MenuOption
from gmdesk_rules.engine.commands.tokenizer import split_tokens
from gmdesk_rules.engine.dice import notation
from gmdesk_rules.engine.dice.histogram import format_odds
from gmdesk_rules.engine.dice.odds import compute_odds
from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.loader import get_games
from gmdesk_rules.engine.name_index import truncate_text
from gmdesk_rules.engine.ruleset import RulePage
from gmdesk_rules.engine.text import Message, Value, say
from gmdesk_rules.engine.views.lines import Line, Span, TextStyle
lazy from gmdesk.tui.dialogs.forecast_page import ForecastPage
lazy from gmdesk_rules.engine.simulation.scenarios import Scenario, create_clock_scenario, create_command_scenario

_MAX_HISTOGRAM_ROW_COUNT, _MAX_BAR_WIDTH = 18, 36


class QueryCommand(NamedTuple):
    """`handler` receives the session, the current game's id and the command's arguments."""

    words: tuple[str, ...]
    help: Message
    handler: Callable[[Session, str, str], None]


def parse_query_command(line: str) -> tuple[QueryCommand, str] | None:
    word, arguments = re.split(r"\s", f"{line.lstrip()} ", maxsplit=1)
    return next(((command, arguments.strip()) for command in QUERY_COMMANDS if word.lower() in command.words), None)


def open_forecast(session: Session, subject: Value, scenario: Scenario) -> None:
    ForecastPage(session, say("Forecast: {what}", what=subject), scenario).open_dialog()


def open_clock_forecast(session: Session, game: str) -> None:
    open_forecast(session, say("the clock runs on"), create_clock_scenario(session.world, game))


def open_rules_menu(session: Session, game: str = "", query: str = "") -> None:
    """List the rules, filtered by `query`. The filter searches each rule's full text."""

    def format_rule_body(rule: RulePage) -> list[Line]:
        return list(format_rule_help(rule))[1:]

    options = [
        MenuOption(
            say("{id} {title}", id=rule.id, title=rule.title),
            TextPage(session, rule.id, format_rule_help(rule)).open_dialog,
            Span([rule.text, rule.ruling or ""], TextStyle.DIM),
            partial(format_rule_body, rule),
        )
        for rule in get_games(session.world).rules.values()
    ]
    menu = Menu(session.stack, say("Rules reference"), options, description_height=7)
    menu.open_dialog()
    menu.handle_paste(query)


def _open_help(session: Session, game: str, topic: str) -> None:
    games = get_games(session.world)
    query_lines: list[Line] = [format_command_summary(command.words[0], command.help) for command in QUERY_COMMANDS]
    query = parse_query_command(topic)
    lines = (
        [query[0].help]
        if query
        else format_help_topic(games, topic)
        if topic
        else [*query_lines, *format_command_list(games)]
    )
    TextPage(session, say("Help"), lines).open_dialog()


def _open_odds(session: Session, game: str, dice: str) -> None:
    page = TextPage(session, truncate_text(dice), [Span(say("Counting…"), TextStyle.DIM)])
    expression = notation.parse_expression(dice)

    def show_odds(get_lines: Callable[[], list[str]]) -> None:
        try:
            page.set_lines(get_lines())
        except InputError as error:
            page.set_lines([Span(str(error), TextStyle.BAD)])

    page.open_dialog()
    session.stack.host.run_in_background(
        lambda: list(format_odds(compute_odds(expression), _MAX_HISTOGRAM_ROW_COUNT, _MAX_BAR_WIDTH)), show_odds
    )


def open_command_forecast(session: Session, game: str, text: str) -> None:
    """Forecast the commands in `text`, which are separated by unquoted semicolon tokens."""
    separators = [token for token in split_tokens(text) if token.text == ";" and not token.is_quoted]
    spans = zip(
        [0, *(separator.end for separator in separators)],
        [*(separator.start for separator in separators), len(text)],
        strict=True,
    )
    open_forecast(
        session, truncate_text(text), create_command_scenario([text[start:end] for start, end in spans], game)
    )


QUERY_COMMANDS = (
    QueryCommand(("help", "справка", "pomoc"), say("Lists the commands, or explains a command or a rule."), _open_help),
    QueryCommand(("rules", "правила", "zasady"), say("Searches the rules reference."), open_rules_menu),
    QueryCommand(("odds", "шансы", "szanse"), say("Draws the exact odds of dice: `odds 3d6 vs 10`."), _open_odds),
    QueryCommand(
        ("forecast", "прогноз", "prognoza"),
        say("Tries a command, or several with ` ; ` between them, many times over, and keeps nothing."),
        open_command_forecast,
    ),
)
