"""`show` and `log`, which print a campaign's panes and history."""

from collections.abc import Iterable, Iterator

import click

from gmdesk.cli.output import ProgressMeter, print_json, print_view_lines
from gmdesk.cli.parameters import campaign_argument
from gmdesk_rules.engine.text import say
lazy from gmdesk.cli.campaign_io import load_campaign
lazy from gmdesk.presenters.log_lines import format_agenda, format_entry
lazy from gmdesk.presenters.plain_panes import format_overview, format_tab, serialize_entry, serialize_tab
lazy from gmdesk.presenters.tabs import FORUM_PANE, LOG_PANE, list_tabs
lazy from gmdesk_rules.engine.campaign.core import Campaign
lazy from gmdesk_rules.engine.loader import get_games
lazy from gmdesk_rules.engine.name_index import NameIndex
lazy from gmdesk_rules.engine.orders.submissions import get_submission_status
lazy from gmdesk_rules.engine.reports.readers import list_unsent_readers
lazy from gmdesk_rules.engine.state.world import World
lazy from gmdesk_rules.engine.storage.document import build_document
lazy from gmdesk_rules.engine.storage.history import LoggedEntry, read_log_backwards
lazy from gmdesk_rules.engine.views.lines import Line


@click.command("show")
@campaign_argument
@click.argument("pane", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print JSON: the pane's rows, or with no pane the whole state.")
def show_pane(campaign_name: str, pane: str | None, as_json: bool) -> None:
    """Print a campaign's overview, or one of its panes."""
    campaign = load_campaign(campaign_name)
    world = campaign.world
    if pane is None:
        if as_json:
            print_json(build_document(world.tables))
        else:
            print_view_lines(format_overview(world))
        return
    tabs = {tab.id: tab for tab in list_tabs(get_games(world))}
    tab = tabs[NameIndex(say("pane"), {id: str(tab.title) for id, tab in tabs.items()}).find_key(pane)]
    if tab.id == FORUM_PANE.id and as_json:
        print_json({"unsent": list_unsent_readers(world), "orders_in": get_submission_status(world)})
    elif tab.id == FORUM_PANE.id:
        print_view_lines(format_agenda(world))
    elif tab.id == LOG_PANE.id and as_json:
        print_json([serialize_entry(entry) for entry, _ in _read_history(campaign)])
    elif tab.id == LOG_PANE.id:
        print_view_lines(_format_history(_read_history(campaign), world))
    elif as_json:
        print_json(serialize_tab(tab, world))
    else:
        print_view_lines(format_tab(tab, world))


@click.command("log")
@campaign_argument
@click.option("--last", "max_count", type=click.IntRange(min=1), metavar="N", help="Only the last N entries.")
@click.option("--all", "include_undone", is_flag=True, help="Also what was undone, and each undo and redo.")
def print_log(campaign_name: str, max_count: int | None, include_undone: bool) -> None:
    """Print what has happened, with its arithmetic."""
    campaign = load_campaign(campaign_name)
    history = _read_history(campaign, max_count, include_undone=include_undone)
    print_view_lines(_format_history(history, campaign.world))


def _read_history(
    campaign: Campaign, max_count: int | None = None, *, include_undone: bool = False
) -> list[LoggedEntry]:
    """Return the last `max_count` entries, oldest first. `include_undone` adds undone actions, undos and redos."""
    history: list[LoggedEntry] = []
    with ProgressMeter() as meter:
        for logged in read_log_backwards(campaign.store.journal):
            meter.report_progress(campaign.last_entry_number - logged.entry.number, campaign.last_entry_number)
            if include_undone or (logged.is_effective and logged.entry.kind == "action"):
                history.append(logged)
            if len(history) == max_count:
                break
    return history[::-1]


def _format_history(history: Iterable[LoggedEntry], world: World) -> Iterator[Line]:
    for entry, is_effective in history:
        first_line, *other_lines = list(format_entry(entry, world)) or [[entry.command]]
        yield [f"#{entry.number} ", *([] if is_effective else [say("(taken back) ")]), *first_line]
        yield from other_lines
