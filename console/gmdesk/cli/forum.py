"""`orders`, `report` and `map`, which read the players' posts and write the master's."""

from contextlib import suppress

import click

from gmdesk.cli.output import print_lines, print_view_lines
from gmdesk.cli.parameters import accept_option, campaign_argument, encoding_option
from gmdesk_rules.engine.errors import InputError, RuleViolationError, SaveError
from gmdesk_rules.engine.text import say
lazy from gmdesk.cli.campaign_io import flush_campaign, load_campaign
lazy from gmdesk.presenters.log_lines import format_order_preview
lazy from gmdesk.publishing.exports import save_maps, save_post
lazy from gmdesk.publishing.scp import format_scp_command
lazy from gmdesk.tui.panels.text_maps import render_text_maps
lazy from gmdesk_rules.engine.builtins.forum import Accept, ReaderField, Sent
lazy from gmdesk_rules.engine.builtins.registry import create_codec
lazy from gmdesk_rules.engine.orders.parser import parse_post, preview_orders
lazy from gmdesk_rules.engine.reports.copies import remember_copy, remember_printout
lazy from gmdesk_rules.engine.reports.posts import compose_post
lazy from gmdesk_rules.engine.reports.readers import list_readers
lazy from gmdesk_rules.engine.state.core import CampaignSettings, MarkupFormat, Side
lazy from gmdesk_rules.engine.state.world import World
lazy from gmdesk_rules.engine.storage.spreadsheets.files import EncodingError

# Enough characters to detect that a post is too long, without reading an endless stream.
_MAX_READ_LENGTH = 1_000_000


@click.command("orders")
@campaign_argument
@click.argument("post", type=click.Path(exists=True, dir_okay=False, allow_dash=True), default="-")
@click.option("--from", "side_name", required=True, metavar="SIDE", help="The player who wrote it.")
@encoding_option
@accept_option
def read_orders(campaign_name: str, post: str, side_name: str, encoding: str, accept: bool) -> None:
    """Read the orders in a player's post, from a file or from standard input."""
    text = _read_post_file(post, encoding)
    campaign = load_campaign(campaign_name)
    side = _find_side(campaign.world, side_name)
    orders = parse_post(campaign.world, side, text)
    previews = list(preview_orders(create_codec(campaign.world), orders))
    print_view_lines(line for preview in previews for line in format_order_preview(preview))
    if any(preview.problem or preview.order.is_refused for preview in previews):
        raise RuleViolationError(say("The orders marked ✗ cannot be run. Nothing was accepted."))
    if accept:
        print_view_lines([campaign.perform_action(Accept.from_parsed_orders(side.id, orders)).events[0].text])
        flush_campaign(campaign)


@click.command("report")
@campaign_argument
@click.option(
    "--to", "reader_name", metavar="SIDE", help="The side that will read it, or `everyone` for the public post."
)
@click.option("--all", "all_readers", is_flag=True, help="Every player's post, and the public one.")
@click.option(
    "--format",
    "format_name",
    type=click.Choice(["bbcode", "markdown", "text"], False),
    help="By default text, or with --save the forum's.",
)
@click.option("--save", is_flag=True, help="Save it with its maps, and print the commands that fetch them.")
@click.option("--sent", "mark_sent", is_flag=True, help="Also mark it as sent.")
def print_reports(
    campaign_name: str, reader_name: str | None, all_readers: bool, format_name: str | None, save: bool, mark_sent: bool
) -> None:
    """Print a side's post: all that it may know, and its news since its last one."""
    if all_readers == (reader_name is not None):
        raise InputError(say("Give either --to SIDE or --all."))
    campaign = load_campaign(campaign_name)
    world = campaign.world
    default_format = world.get_singleton(CampaignSettings).format if save else MarkupFormat.TEXT
    markup_format = MarkupFormat(format_name or default_format)
    readers = list_readers(world) if reader_name is None else [ReaderField().parse_text(reader_name, world)]
    for reader in readers:
        post = compose_post(campaign.store, reader, markup_format)
        if save:
            print_view_lines(map(format_scp_command, save_post(campaign, post, markup_format)))
        else:
            print_lines([*post.text.split("\n"), *[""] * (reader != readers[-1])])
        with suppress(SaveError):  # a read-only campaign can still print its posts
            (remember_copy if save or mark_sent else remember_printout)(campaign.store, post)
        if mark_sent:
            campaign.perform_action(Sent(to=reader))
    flush_campaign(campaign)


@click.command("map")
@campaign_argument
@click.option("--to", "side_name", required=True, metavar="SIDE", help="The side that will see it.")
@click.option("--text", "as_text", is_flag=True, help="Print it as text.")
def export_maps(campaign_name: str, side_name: str, as_text: bool) -> None:
    """Save the maps that a side knows as PNG, and print the commands that fetch them."""
    campaign = load_campaign(campaign_name)
    side = _find_side(campaign.world, side_name)
    if as_text:
        print_lines(render_text_maps(campaign.world, side))
    else:
        print_view_lines(map(format_scp_command, save_maps(campaign, side)))


def _read_post_file(path: str, encoding: str) -> str:
    try:
        with click.open_file(path, encoding=encoding) as stream:
            return str(stream.read(_MAX_READ_LENGTH))
    except UnicodeError as error:
        raise EncodingError(stream.name, encoding, "`--encoding`") from error
    except (OSError, LookupError) as error:
        raise InputError(say("Cannot use {path}: {cause}.", path=path, cause=str(error))) from error


def _find_side(world: World, name: str) -> Side:
    return world[Side][world[Side].name_index.find_key(name)]
