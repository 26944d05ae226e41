"""`open`, `new`, and `gmdesk` without a subcommand."""

import sys

import click

from gmdesk.cli.output import print_view_lines
from gmdesk.cli.parameters import campaign_argument
from gmdesk_rules.engine.text import say
lazy from gmdesk.cli.campaign_io import load_campaign
lazy from gmdesk.cli.launcher import run_console
lazy from gmdesk.config.paths import list_campaign_directories, resolve_new_campaign
lazy from gmdesk.presenters.plain_panes import format_overview
lazy from gmdesk_rules.engine.campaign import lifecycle
lazy from gmdesk_rules.engine.loader import get_default_games


def pick_campaign() -> None:
    """Open the console's campaign picker. Without a terminal, list the campaigns."""
    if _has_terminal():
        run_console(None)
        return
    names = [directory.name for directory in list_campaign_directories()]
    print_view_lines([*names, say("`gmdesk open demo` opens the demo, and `gmdesk --help` lists the commands.")])


@click.command("open")
@campaign_argument
def open_console(campaign_name: str) -> None:
    """Open a campaign in the console. Without a terminal, print its overview."""
    if _has_terminal():
        run_console(campaign_name)
    else:
        print_view_lines(format_overview(load_campaign(campaign_name).world))


@click.command("new")
@campaign_argument
@click.option("--ruleset", "ruleset_ids", multiple=True, metavar="ID", help="A game to switch on. May be repeated.")
@click.option("--demo", is_flag=True, help="Fill it with the games' demos.")
@click.option("--seed", type=int, help="Fix the dice. By default they get a fresh secret seed.")
def create_campaign(campaign_name: str, ruleset_ids: tuple[str, ...], demo: bool, seed: int | None) -> None:
    """Make a campaign."""
    directory, title = resolve_new_campaign(campaign_name)
    campaign = lifecycle.create_campaign(
        directory, title, ruleset_ids or get_default_games(), demo=demo, seed=None if seed is None else str(seed)
    )
    print_view_lines([say("Made {path}", path=str(campaign.directory))])


def _has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()
