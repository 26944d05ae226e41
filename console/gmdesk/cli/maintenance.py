"""`check`, `backup` and `restore`."""

from pathlib import Path

import click

from gmdesk.cli.output import ProgressMeter, print_lines, print_warning
from gmdesk.cli.parameters import campaign_argument
from gmdesk_rules.engine.errors import SaveError
from gmdesk_rules.engine.text import say, say_plural
lazy from gmdesk.cli.campaign_io import load_campaign
lazy from gmdesk.config.paths import resolve_campaign_directory
lazy from gmdesk.publishing.exports import save_backup
lazy from gmdesk.publishing.scp import format_scp_command
lazy from gmdesk_rules.engine.campaign.backups import restore_backup
lazy from gmdesk_rules.engine.campaign.rescue import create_from_salvage, salvage_campaign
lazy from gmdesk_rules.engine.storage.audit import verify_history


@click.command("check")
@campaign_argument
@click.option(
    "--rescue", "rescue_name", metavar="NEW", help="Copy the last good state into a new campaign, without the history."
)
def check_campaign(campaign_name: str, rescue_name: str | None) -> None:
    """Validate a campaign and its whole history. If it is damaged, say where, and offer the last good state."""
    if rescue_name:
        _rescue_campaign(campaign_name, rescue_name)
        return
    try:
        store = load_campaign(campaign_name).store
        with ProgressMeter() as meter:
            verify_history(store, meter.report_progress)
    except SaveError:
        if salvage := salvage_campaign(resolve_campaign_directory(campaign_name)):
            hint = say(
                "The last good state is that after entry {entry}. `gmdesk check CAMPAIGN --rescue NEW` copies it into"
                " a new campaign, and leaves this one as it is.",
                entry=salvage.snapshot.entry_number,
            )
            print_warning(hint)
        raise
    print_lines([str(say_plural("All is well: {n} entry.", "All is well: {n} entries.", store.journal.last_number))])


@click.command("backup")
@campaign_argument
def back_up_campaign(campaign_name: str) -> None:
    """Pack a campaign with its whole history into one file, and print the command that fetches it."""
    print_lines([format_scp_command(save_backup(load_campaign(campaign_name).directory))])


@click.command("restore")
@click.argument("file", type=click.Path(path_type=Path))
@campaign_argument
def restore_campaign(file: Path, campaign_name: str) -> None:
    """Unpack a backup as a new campaign."""
    with ProgressMeter() as meter:
        directory = restore_backup(file, resolve_campaign_directory(campaign_name), meter.report_progress).directory
    print_lines([str(say("Made {path}", path=str(directory)))])


def _rescue_campaign(source_name: str, target_name: str) -> None:
    """Copy the last valid state of the campaign `source_name` into the new campaign `target_name`."""
    if not (salvage := salvage_campaign(resolve_campaign_directory(source_name))):
        raise SaveError(say("No whole state is left in {path}. Restore a backup.", path=source_name))
    directory = create_from_salvage(salvage, resolve_campaign_directory(target_name)).directory
    summary = say(
        "Made {path} from the state after entry {entry}.", path=str(directory), entry=salvage.snapshot.entry_number
    )
    print_lines(map(str, [summary, *salvage.notices]))
