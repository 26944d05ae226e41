"""The arguments and options that several commands share."""

import click

lazy from gmdesk.config.paths import get_demo_games, list_campaign_directories


def _complete_campaign_name(context: click.Context, parameter: click.Parameter, prefix: str) -> list[str]:
    names = [*(directory.name for directory in list_campaign_directories()), *get_demo_games()]
    return [name for name in dict.fromkeys(names) if name.startswith(prefix)]


campaign_argument = click.argument("campaign_name", metavar="CAMPAIGN", shell_complete=_complete_campaign_name)
accept_option = click.option("--accept", is_flag=True, help="Do it. Without this, nothing is changed.")
encoding_option = click.option("--encoding", default="utf-8", show_default=True, help="Such as cp1251 or cp1250.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
