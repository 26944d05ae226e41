"""The `gmdesk` command group: its subcommands, its error handling and its translated help."""

lazy from copy import copy

import click
lazy from click.shell_completion import shell_complete

from gmdesk.cli import campaigns, dice, forum, inspection, maintenance, scripting, spreadsheets
from gmdesk.cli.output import print_error
from gmdesk_rules.engine.errors import GmdeskError, InputError
from gmdesk_rules.engine.text import Message
lazy from gmdesk.config.crash_reports import write_crash_report

_HELP_REQUESTED_KEY = "gmdesk.help_requested"

# In the order of docs/commands.md.
_SUBCOMMANDS = (
    campaigns.open_console,
    campaigns.create_campaign,
    scripting.run_commands,
    inspection.show_pane,
    inspection.print_log,
    forum.read_orders,
    forum.print_reports,
    forum.export_maps,
    spreadsheets.import_spreadsheet,
    spreadsheets.export_spreadsheet,
    scripting.run_forecast,
    scripting.print_help,
    maintenance.check_campaign,
    maintenance.back_up_campaign,
    maintenance.restore_campaign,
    dice.roll_dice,
    dice.print_odds,
)


class RootGroup(click.Group):
    """Translates help on request, and turns an exception into one message and an exit status."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta[_HELP_REQUESTED_KEY] = bool(set(args) & set(ctx.help_option_names))
        return super().parse_args(ctx, args)

    def get_help(self, ctx: click.Context) -> str:
        return click.Group.get_help(_create_translated_copy(self), ctx)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command = super().get_command(ctx, cmd_name)
        return _create_translated_copy(command) if command and ctx.meta.get(_HELP_REQUESTED_KEY) else command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except GmdeskError as error:
            print_error(error)
            ctx.exit(2 if isinstance(error, InputError) else 1)
        except click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError:
            raise
        except Exception as error:
            print_error(write_crash_report(error))
            ctx.exit(1)


def _create_translated_copy[C: click.Command](command: C) -> C:
    """Return a copy of `command` whose help texts are in the current language."""
    translated = copy(command)
    paragraphs = (command.help or "").strip().split("\n\n")
    translated.help = "\n\n".join(str(Message(" ".join(paragraph.split()))) for paragraph in paragraphs)
    translated.params = [copy(parameter) for parameter in command.params]
    for option in translated.params:
        if isinstance(option, click.Option) and option.help:
            option.help = str(Message(option.help))
    return translated


@click.group(
    "gmdesk", cls=RootGroup, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="gmdesk")
@click.pass_context
def run_gmdesk(context: click.Context) -> None:
    """The game master's desk. With no command: pick, create or try a campaign.

    CAMPAIGN is a path, or a name in your data folder. `demo` is always there, and so is `demo-GAME`.
    """
    if context.invoked_subcommand is None:
        campaigns.pick_campaign()


@run_gmdesk.command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def print_completion_script(shell: str) -> None:
    """Print the script that makes a shell complete commands and campaigns."""
    shell_complete(run_gmdesk, {}, "gmdesk", "_GMDESK_COMPLETE", f"{shell}_source")


for subcommand in _SUBCOMMANDS:
    run_gmdesk.add_command(subcommand)
