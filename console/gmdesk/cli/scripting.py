"""`do`, `forecast` and `help`, which run, simulate and explain console commands."""

import math
import time
from collections.abc import Iterator, Sequence
from itertools import islice

import click

from gmdesk.cli.output import ProgressMeter, print_json, print_view_lines
from gmdesk.cli.parameters import campaign_argument, json_option
lazy from gmdesk.cli.campaign_io import flush_campaign, load_campaign, print_notices
lazy from gmdesk.config.garbage_collector import enable_garbage_collection
lazy from gmdesk.presenters.forecast_lines import format_forecast, serialize_forecast
lazy from gmdesk.presenters.help_pages import format_command_list, format_help_topic
lazy from gmdesk.presenters.log_lines import format_entry
lazy from gmdesk_rules.engine.campaign.lifecycle import list_script_commands
lazy from gmdesk_rules.engine.loader import get_games, list_installed_games, load_games
lazy from gmdesk_rules.engine.simulation.forecasts import iterate_forecasts
lazy from gmdesk_rules.engine.simulation.scenarios import create_clock_scenario, create_command_scenario

_FLUSH_INTERVAL_ENTRY_COUNT = 1_000
_DEFAULT_TRIAL_COUNT, _DEFAULT_FORECAST_TIMEOUT_SECONDS = 1_000, 10
_CONFLICT_RESOLUTION_COMMANDS = ("take-edits", "drop-edits")


@click.command("do", context_settings={"ignore_unknown_options": True})
@campaign_argument
@click.argument("lines", metavar="LINE...", nargs=-1, required=True)
def run_commands(campaign_name: str, lines: tuple[str, ...]) -> None:
    """Run console commands, one an argument; "-" reads them from standard input.

    Each is printed once it is on disk. The first that fails ends the run. `gmdesk help` lists the commands.
    """
    campaign = load_campaign(campaign_name, allow_conflict=lines[0].strip() in _CONFLICT_RESOLUTION_COMMANDS)
    enable_garbage_collection()
    try:
        for command in _read_commands(lines):
            with ProgressMeter() as meter:
                for entry in campaign.iterate_command(command, on_progress=meter.report_progress):
                    meter.clear_line()
                    print_view_lines(format_entry(entry, campaign.world))
            print_notices(campaign)
            if campaign.last_entry_number - campaign.store.checkpoint_entry_number >= _FLUSH_INTERVAL_ENTRY_COUNT:
                flush_campaign(campaign)
    finally:
        flush_campaign(campaign)


@click.command("forecast", context_settings={"ignore_unknown_options": True})
@campaign_argument
@click.argument("lines", metavar="[LINE]...", nargs=-1)
@click.option("--trials", type=click.IntRange(1, 1_000_000), help="By default 1000, or as many as ten seconds allow.")
@json_option
def run_forecast(campaign_name: str, lines: tuple[str, ...], trials: int | None, as_json: bool) -> None:
    """Try commands many times over, keep nothing, and print the chances; "-" reads them from standard input.

    With no command, run the first game's clock ahead on the present orders, and list the stops to come.
    """
    world, commands = load_campaign(campaign_name).world, list(_read_commands(lines))
    scenario = (
        create_command_scenario(commands) if commands else create_clock_scenario(world, get_games(world).rulesets[0].id)
    )
    enable_garbage_collection()
    max_trial_count = trials or _DEFAULT_TRIAL_COUNT
    deadline = math.inf if trials else time.monotonic() + _DEFAULT_FORECAST_TIMEOUT_SECONDS
    with ProgressMeter() as meter:
        for forecast in islice(iterate_forecasts(world, scenario), max_trial_count):
            meter.report_progress(forecast.trial_count, max_trial_count)
            if time.monotonic() > deadline:
                break
    if as_json:
        print_json(serialize_forecast(forecast))
    else:
        print_view_lines(format_forecast(forecast))


@click.command("help")
@click.argument("topic", required=False)
def print_help(topic: str | None) -> None:
    """List the console's commands, or explain one command or rule."""
    games = load_games(tuple(list_installed_games()))
    print_view_lines(format_command_list(games) if topic is None else format_help_topic(games, topic))


def _read_commands(arguments: Sequence[str]) -> Iterator[str]:
    """Yield `arguments`, with "-" replaced by the commands on standard input."""
    for argument in arguments:
        if argument == "-":
            yield from list_script_commands(click.open_file("-", encoding="utf-8-sig", errors="surrogateescape"))
        else:
            yield argument
