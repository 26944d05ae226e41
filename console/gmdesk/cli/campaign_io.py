"""Loading and flushing a campaign for one command, with its notices printed as warnings."""

from gmdesk.cli.output import ProgressMeter, print_warning
from gmdesk.config.paths import open_campaign_by_name
from gmdesk.presenters.log_lines import format_steps
from gmdesk_rules.engine.campaign.core import Campaign
from gmdesk_rules.engine.errors import SaveError
from gmdesk_rules.engine.storage.state_file import describe_edits
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.lines import format_line


def load_campaign(name: str, *, allow_conflict: bool = False) -> Campaign:
    """Open the campaign `name`. Unless `allow_conflict`, edits to an outdated campaign.toml raise `SaveError`."""
    with ProgressMeter() as meter:
        campaign = open_campaign_by_name(name, meter.report_progress)
    print_notices(campaign)
    if (conflict := campaign.state_file.conflict) and not allow_conflict:
        for line in format_steps(list(describe_edits(conflict.changes))):
            print_warning(format_line(line))
        raise SaveError(
            say(
                "{reason} Its edits are listed above. Run `gmdesk do CAMPAIGN take-edits` or `drop-edits`.",
                reason=conflict.reason,
            )
        )
    return campaign


def flush_campaign(campaign: Campaign) -> None:
    """Write the snapshots. A failure is only a warning, because the actions are already in the journal."""
    try:
        campaign.flush_snapshots()
    except SaveError as error:
        print_warning(say("All is saved, but campaign.toml lags. {error}", error=error.reason))
    print_notices(campaign)


def print_notices(campaign: Campaign) -> None:
    for notice in campaign.take_notices():
        print_warning(notice)
