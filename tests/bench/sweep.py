"""Every action, pane and report of every game, through the console and the command line, on campaigns of three shapes.

The actions are those of each game's `every_action.txt`, played on its demo with a benchmark campaign added to it.
"""

import gc
from collections import defaultdict
from functools import partial
from importlib import import_module
from statistics import median
from subprocess import CalledProcessError

from gmdesk.config.garbage_collector import enable_garbage_collection
from gmdesk.presenters.tabs import list_tabs
from gmdesk.publishing import exports
from gmdesk.tui.dialogs.wizard import Wizard
from gmdesk_rules.engine.actions.forms import format_action_fields
from gmdesk_rules.engine.builtins.registry import create_codec
from gmdesk_rules.engine.campaign.lifecycle import DEMO_SEED, build_initial_tables, create_from_tables
from gmdesk_rules.engine.commands.registry import HISTORY_COMMANDS
from gmdesk_rules.engine.errors import GmdeskError
from gmdesk_rules.engine.loader import get_games
from gmdesk_rules.engine.reports.posts import compose_post
from gmdesk_rules.engine.reports.readers import list_readers
from gmdesk_rules.engine.state.changes import apply_changes
from gmdesk_rules.engine.state.core import MarkupFormat
from tests.bench.timing import format_miss, measure_median_ms, measure_process_ms
from tests.support.campaign import CampaignDriver
from tests.support.games import SHIPPED, read_scenario_commands
from tests.support.screen import ScreenDriver
from tests.support.terminal import GMDESK

SHAPES = ("usual", "large", "odd")
MAX_GROWTH_FACTOR = 15
LONG_NOTE_COUNT, LONG_NOTE = 200, "The players argue about the map again. " * 250


def run_sweep(directory):
    print("\n| Game | Work | Count | Usual | Large | Odd | Worst growth |\n|---|---|---|---|---|---|---|")
    for game in SHIPPED:
        timings = {shape: Sweep(directory / f"{game}-{shape}", game, shape).measure_all() for shape in SHAPES}
        for category, usual in timings["usual"].items():
            large = timings["large"][category]
            growth = max(large[name] / usual[name] for name in usual.keys() & large.keys())
            cells = " | ".join(_format_summary(timings[shape][category]) for shape in SHAPES)
            verdict = f"{growth:.1f}x{format_miss(growth, MAX_GROWTH_FACTOR)}"
            print(f"| {game} | {category} | {len(usual)} | {cells} | {verdict} |")


def _format_summary(times):
    slowest = max(times, key=times.get)
    return f"{median(times.values()):.0f} / {times[slowest]:.0f} {slowest}"


class Sweep:
    def __init__(self, directory, game, shape):
        self.game = game
        self.demo_driver = CampaignDriver(
            create_from_tables(directory / "twin", build_initial_tables("Twin", [game], DEMO_SEED), demo=True)
        )
        world, generator = self.demo_driver.world.create_fork(), import_module(f"tests.bench.{game}")
        generator.populate_world(world, 10 if shape == "large" else 1)
        if shape == "odd":
            generator.add_edge_cases(world)
        self.campaign = create_from_tables(directory / "swept", apply_changes(world.tables, world.list_changes()))
        for _ in range(LONG_NOTE_COUNT * (shape == "odd")):
            self.campaign.execute_command(f"note {LONG_NOTE}")
        self.screen = ScreenDriver(self.campaign, (120, 40))
        self.timings = defaultdict(dict)

    def measure_all(self):
        """Return milliseconds by category, then by the name of the pane, reader or action."""
        gc.collect()
        enable_garbage_collection()  # as the console does, so that building the campaigns costs nothing later
        first, *others = list_tabs(get_games(self.campaign.world))
        for tab in (*others, first):
            self.record_timing("First visit to a pane", tab.id, self.measure_key("]"))
            self.record_timing("Cursor key", tab.id, median(self.measure_key("down") for _ in range(9)))
            self.measure_process("`show`", tab.id, "show", tab.id)
        for reader in list_readers(self.campaign.world):
            self.record_timing("Post and maps", reader, measure_median_ms(partial(self.save_post, reader), 1))
            self.measure_process("`report --save`", reader, "report", "--to", f"@{reader}", "--save")
        for line in read_scenario_commands(self.game, "every_action"):
            if line.removeprefix("force ").split()[0] not in HISTORY_COMMANDS:
                self.measure_action(self.demo_driver.parse_action(line))
            self.demo_driver.run_commands(line)
        return self.timings

    def measure_action(self, action):
        """Measure `action`. It was parsed in the plain demo, where its names are not ambiguous."""
        world, stack = self.campaign.world, self.screen.stack
        try:
            line = create_codec(world).format_action(action, forced=True)
            create_wizard = partial(Wizard, self.screen.session, type(action), format_action_fields(action, world))
        except GmdeskError, KeyError:
            return
        stack.layers[1:] = []
        self.record_timing(
            "Wizard's preview",
            action.verb,
            measure_median_ms(lambda: stack.push_layer(create_wizard()) or self.screen.rows, 1),
        )
        stack.layers[1:] = []
        if self.measure_process("`do`", action.verb, "do", line):
            self.campaign.execute_command("force undo")
            self.screen.session.poll_external_changes()
            self.screen.press_keys(":").paste_text(line)
            self.record_timing("Action", action.verb, self.measure_key("enter"))

    def save_post(self, reader):
        exports.save_post(
            self.campaign, compose_post(self.campaign.store, reader, MarkupFormat.BBCODE), MarkupFormat.BBCODE
        )

    def measure_key(self, name):
        return measure_median_ms(lambda: self.screen.press_keys(name).rows, 1)

    def measure_process(self, category, name, verb, *arguments):
        try:
            self.record_timing(
                category, name, measure_process_ms(GMDESK, verb, self.campaign.directory, *arguments, repeat_count=1)
            )
        except CalledProcessError:
            return False
        return True

    def record_timing(self, category, name, ms):
        self.timings[category][name] = max(ms, self.timings[category].get(name, 0))
