"""Random actions of every game, with undo, redo and reopening, against what must always hold."""

import random
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import islice

import pytest

from gmdesk.presenters.tabs import list_tabs
from gmdesk_rules.engine.actions.forms import fill_form, format_action_fields
from gmdesk_rules.engine.builtins.registry import get_registry
from gmdesk_rules.engine.campaign.lifecycle import open_campaign
from gmdesk_rules.engine.commands.registry import HISTORY_COMMANDS
from gmdesk_rules.engine.errors import GmdeskError
from gmdesk_rules.engine.loader import get_games
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.kinds import HexField, RouteField
from gmdesk_rules.engine.state.models import parse_number
from gmdesk_rules.engine.state.number_fields import NumberField
from gmdesk_rules.engine.storage.audit import verify_history
from tests.support.games import SHIPPED, read_scenario_commands
from tests.support.screen import ScreenDriver

STOCKS = ("fuel", "gold", "souls", "resources")
LEFT_OUT = ("enable", "import")


class Player:
    """Fills wizards at random: from what they offer, from what the game's own scenario types, and with odd figures."""

    def __init__(self, driver, game, dice, *, fair):
        self.driver, self.dice, self.fair = driver, dice, fair
        self.samples = defaultdict(list)
        lines = read_scenario_commands(game, "every_action")
        for line in lines:
            if line.removeprefix("force ").split()[0] not in HISTORY_COMMANDS:
                action = driver.parse_action(line)
                for name, text in format_action_fields(action, driver.world).items():
                    self.samples[type(action), name].append(text)
            driver.run_commands(line)
        with suppress(GmdeskError):
            driver.run_commands(f"force undo {dice.randrange(1, len(lines) + 1)}")
        kinds = get_registry(driver.world.schema).action_types.values()
        self.kinds = [kind for kind in kinds if kind.verb not in LEFT_OUT and not (fair and kind.is_override)]
        self.kinds += [kind for kind in self.kinds if kind.verb in ("decide", "edit", "delete")] * 3

    def build_random_action(self):
        kind, world, texts, asked = self.dice.choice(self.kinds), self.driver.world, {}, {"faces"}
        while slot := next(
            (s for s in fill_form(kind, texts, world, suggesting=True).fields if s.field.name not in asked), None
        ):
            asked.add(slot.field.name)
            if slot.error or self.dice.random() < 3 / (6 + len(asked)):
                texts[slot.field.name] = self.generate_text(kind, slot.field)
        action = fill_form(kind, texts, world, suggesting=True).get_action()
        return self.driver.campaign.perform_action(action, forced=not self.fair)

    def generate_text(self, kind, field):
        pick, samples = self.dice.choice, self.samples[kind, field.name]
        offers = [
            offer + "2" * offer.endswith(": ")
            for offer in islice(field.type.get_completions("", self.driver.world), 40)
        ]
        odd = {
            NumberField: ["0", "1", "2", "3", "7", "-1", "40", "5000"],
            HexField: [f"{self.dice.randrange(40)},{self.dice.randrange(30)}"],
            RouteField: [f"{pick([1, 2, 3, 60])} at {pick(range(2, 13, 2))}"],
        }
        return pick([*samples, *offers, *odd.get(type(field.type), ())] or [f"Name {self.dice.randrange(99)}"])


def newly_negative(entry):
    def is_negative(row, name):
        return (parse_number(str((row or {}).get(name))) or 0) < 0

    changes = [change for change in entry.changes if not change.table.endswith("ledger")]  # whose rows are signed
    return [
        (c.table, c.id, name) for c in changes for name in STOCKS if is_negative(c.new, name) > is_negative(c.old, name)
    ]


def look_at_everything(driver):
    for tab in list_tabs(get_games(driver.world)):
        driver.render_pane(tab.id)
    screen = ScreenDriver(driver.campaign)
    screen.stack.layers[1:] = []
    assert screen.press_keys("] " * 12).text
    for side in list(driver.world[Side])[:3]:
        assert driver.compose_report(f"@{side.id}")
        for tab in list_tabs(get_games(driver.world), for_side=True):
            tab.build_view(driver.world, side)


@pytest.mark.parametrize("fair", [True, False], ids=["by the rules", "forced and edited"])
@pytest.mark.parametrize("game", SHIPPED)
def test_random_play(create_driver, length, game, fair):
    tally = Counter()
    for seed in range(length(1, 25)):
        driver, dice = create_driver(game, demo=True), random.Random(seed)
        player = Player(driver, game, dice, fair=fair)
        states = {driver.campaign.store.latest_entry.undo: driver.world.tables}
        for step in range(1, length(150, 400) + 1):
            before, luck = driver.world.tables, dice.random()
            try:
                entry = (
                    player.build_random_action()
                    if luck > 0.1
                    else driver.campaign.execute_command("redo" if luck < 0.04 else "force undo")[0]
                )
            except GmdeskError:
                assert driver.world.tables == before
                tally["refused"] += 1
            else:
                assert states.setdefault(entry.undo, driver.world.tables) == driver.world.tables, entry.command
                assert not (fair and entry.kind == "action" and newly_negative(entry)), entry.command
                tally[entry.kind] += 1
            if not step % 50:
                tables, driver.campaign = driver.world.tables, open_campaign(driver.campaign.directory)
                assert driver.world.tables == tables
                driver.campaign.flush_snapshots()
                look_at_everything(driver)
        verify_history(driver.campaign.store)  # which also follows every reference
    print(f"Random play, {game}:", dict(tally))
    assert tally["action"] > tally["refused"] / 10
