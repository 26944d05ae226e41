"""A campaign that tests play as a master does: by typed commands."""

from gmdesk.presenters.log_lines import format_entry
from gmdesk.presenters.plain_panes import format_tab
from gmdesk.presenters.tabs import list_tabs
from gmdesk_rules.engine.builtins.registry import create_codec
from gmdesk_rules.engine.campaign.lifecycle import list_script_commands
from gmdesk_rules.engine.loader import get_games
from gmdesk_rules.engine.reports.posts import compose_post
from gmdesk_rules.engine.state.core import EVERYONE, MarkupFormat, Side
from gmdesk_rules.engine.text import format_value
from gmdesk_rules.engine.views.lines import format_line


class CampaignDriver:
    def __init__(self, campaign):
        self.campaign = campaign

    @property
    def world(self):
        return self.campaign.world

    def run_commands(self, script):
        """Run commands, one a line, and return what they printed."""
        entries = [
            entry for line in list_script_commands(script.split("\n")) for entry in self.campaign.execute_command(line)
        ]
        return "\n".join(format_line(line) for entry in entries for line in format_entry(entry, self.world))

    def find_entity(self, kind, name):
        table = self.world[kind]
        return table[table.name_index.find_key(name)]

    def parse_action(self, command):
        return create_codec(self.world).parse_action(create_codec(self.world).split_line(command))

    def preview_command(self, command):
        return self.campaign.preview_action(self.parse_action(command))

    def get_preview_steps(self, command):
        """The figures of a command's preview, as text by label."""
        seen = self.preview_command(command)
        figures = [*(figure for event in seen.events for figure in event.figures), *seen.steps]
        return {format_value(figure.label): format_value(figure.value) for figure in figures}

    def render_pane(self, id):
        [tab] = [tab for tab in list_tabs(get_games(self.world)) if tab.id == id]
        return "\n".join(map(format_line, format_tab(tab, self.world)))

    def compose_report(self, name, format="text"):
        reader = self.find_entity(Side, name).id if name != "everyone" else EVERYONE
        return compose_post(self.campaign.store, reader, MarkupFormat(format)).text
