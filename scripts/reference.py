"""The two reference pages of the manual, made from the declarations of the commands and the rules."""

from pathlib import Path

import click

from gmdesk.cli.root import run_gmdesk
from gmdesk_rules.engine.actions.forms import list_form_fields
from gmdesk_rules.engine.builtins.registry import get_registry
from gmdesk_rules.engine.commands.registry import HISTORY_COMMANDS
from gmdesk_rules.engine.commands.usage import format_usage
from gmdesk_rules.engine.loader import load_games
from gmdesk_rules.engine.text import use_language
from tests.support.games import SHIPPED

DOCS = Path(__file__).parent.parent / "docs"
NOTICE = "Made by `make generated`."


def build_pages():
    with use_language("en"):
        return {
            DOCS / "commands.md": _join_blocks(_format_commands()),
            DOCS / "rules.md": _join_blocks(_format_rules()),
        }


def _join_blocks(blocks):
    return "\n\n".join(blocks) + "\n"


def _format_commands():
    yield f"# Commands\n\n{NOTICE} `:help WORD` in the console and `gmdesk help WORD` show the same."
    yield "## The command line"
    for name, command in run_gmdesk.commands.items():
        context = click.Context(command, info_name=f"gmdesk {name}", terminal_width=116, help_option_names=[])
        yield f"### gmdesk {name}\n\n```text\n{command.get_help(context)}\n```"
    yield "## Every campaign"
    yield _format_table(["Command", "Does"], [(f"`{word}`", help) for word, help in HISTORY_COMMANDS.items()])
    first = load_games((SHIPPED[0],))
    yield from _format_actions(
        action_type for action_type in get_registry(first).action_types.values() if not first.find_owner(action_type)
    )
    for game in load_games(tuple(SHIPPED)).rulesets:
        yield f"## {game.title}\n\nWhere another game has the same verb, put `{game.prefix}.` before it."
        yield from _format_actions(game.load_actions())


def _format_actions(action_types):
    for action_type in action_types:
        rules = f" Rules: {', '.join(action_type.rules)}." if action_type.rules else ""
        usage = format_usage(action_type, action_type.verb)
        yield f"### {action_type.verb}\n\n    {usage}\n\n{action_type.get_help()}{rules}"
        if fields := [
            (f"`{one.name}`", one.type.hint, str(one.help) or one.label) for one in list_form_fields(action_type)
        ]:
            yield _format_table(["Field", "Takes", "Means"], fields)


def _format_rules():
    yield f"# Rules\n\n{NOTICE} `H` in the console searches the same pages. A ruling fills a gap in a game's book."
    for game in load_games(tuple(SHIPPED)).rulesets:
        yield f"## {game.title}"
        for rule in game.load_rules():
            yield f"**{rule.id} {rule.title}.** {rule.text}" + (f" *Ruling:* {rule.ruling}" if rule.ruling else "")


def _format_table(titles, rows):
    lines = [titles, ["---"] * len(titles), *rows]
    return "\n".join("| " + " | ".join(str(cell).replace("|", r"\|") for cell in line) + " |" for line in lines)


if __name__ == "__main__":
    for path, text in build_pages().items():
        path.write_text(text, "utf-8")
