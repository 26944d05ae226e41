"""`import` and `export`, which exchange entities with spreadsheets."""

import click

from gmdesk.cli.output import print_view_lines
from gmdesk.cli.parameters import accept_option, campaign_argument, encoding_option
from gmdesk_rules.engine.text import say
lazy from gmdesk.cli.campaign_io import flush_campaign, load_campaign
lazy from gmdesk.presenters.log_lines import format_entry
lazy from gmdesk.publishing.exports import save_csv
lazy from gmdesk.publishing.scp import format_scp_command
lazy from gmdesk_rules.engine.actions.forms import fill_form
lazy from gmdesk_rules.engine.builtins.editing import create_entity_type_choice
lazy from gmdesk_rules.engine.builtins.importing import Import
lazy from gmdesk_rules.engine.state.models import Named
lazy from gmdesk_rules.engine.storage.spreadsheets.files import EncodingError

entity_type_argument = click.argument("entity_type_name", metavar="KIND")


@click.command("import")
@campaign_argument
@entity_type_argument
@click.argument("file")
@encoding_option
@click.option("--sheet", "sheet_name", default="", metavar="NAME", help="The worksheet, if several could be imported.")
@accept_option
def import_spreadsheet(
    campaign_name: str, entity_type_name: str, file: str, encoding: str, sheet_name: str, accept: bool
) -> None:
    """Show what a .csv, .xlsx or .ods file would change. KIND is what its rows are, such as "ship class"."""
    campaign = load_campaign(campaign_name)
    texts = {"what": entity_type_name, "file": file, "encoding": encoding, "sheet": sheet_name}
    action = fill_form(Import, texts, campaign.world).get_action()
    try:
        entry = campaign.perform_action(action) if accept else campaign.prepare_entry(action)
    except EncodingError as error:
        raise EncodingError(file, encoding, "`--encoding`") from error
    hint = [] if accept else [say("Add --accept to do this.")]
    print_view_lines([*format_entry(entry, campaign.world, with_time=False), *hint])
    flush_campaign(campaign)


@click.command("export")
@campaign_argument
@entity_type_argument
def export_spreadsheet(campaign_name: str, entity_type_name: str) -> None:
    """Save all things of one kind as CSV, and print the command that fetches the file."""
    campaign = load_campaign(campaign_name)
    schema = campaign.world.schema
    table = create_entity_type_choice(schema, Named).parse_text(entity_type_name, campaign.world)
    print_view_lines([format_scp_command(save_csv(campaign, schema.entity_types[table]))])
