"""Running the console on a real terminal."""

import sys

from gmdesk.cli.output import ProgressMeter
from gmdesk.config.paths import open_campaign_by_name
from gmdesk.config.preferences import read_preferences
from gmdesk.tui.app import ConsoleApp
from gmdesk.tui.toolkit.terminal_input import install_input_parser

# Limits how long a key handler waits for the GIL while a forecast runs in another thread. The default is 5 ms.
_THREAD_SWITCH_INTERVAL_SECONDS = 0.0002


def run_console(campaign_name: str | None) -> None:
    """Open the campaign `campaign_name`, or the campaign picker if it is None, and then exit the process.

    Every action is saved at once, so no data depends on the cleanup after `app.run`.
    """
    install_input_parser()
    sys.setswitchinterval(_THREAD_SWITCH_INTERVAL_SECONDS)
    with ProgressMeter() as meter:
        campaign = None if campaign_name is None else open_campaign_by_name(campaign_name, meter.report_progress)
    app = ConsoleApp(campaign, read_preferences())
    app.run()
    if app.session:
        app.session.flush_to_disk()
    sys.exit(app.return_code)
