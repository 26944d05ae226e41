"""Nothing that a side has not learned may move anything that is made for it: its post, its maps, its view."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gmdesk.publishing import exports
from gmdesk.tui.panels.text_maps import render_text_maps
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.fields import get_fields
from gmdesk_rules.engine.state.models import Singleton
from tests.support.games import SHIPPED, read_scenario_commands, read_scenario_lines
from tests.support.screen import ScreenDriver

each_game = pytest.mark.parametrize("game", SHIPPED)
MASTERS_OWN = ["note The ambush is at dawn.", "roll 3d6 # secret", "add side Lurkers player=no"]


def read_scenario_side(game):
    return read_scenario_lines(game, "secrets")[0].removeprefix("# side:").strip()


def collect_side_output(driver, name):
    side = driver.find_entity(Side, name)
    made = {format: driver.compose_report(name, format) for format in ("text", "markdown", "bbcode")}
    made["public"] = driver.compose_report("everyone")
    if any(exports.list_known_maps(driver.world, side)):
        made |= {path.name: path.read_bytes() for path in exports.save_maps(driver.campaign, side)}
        made["map as text"] = render_text_maps(driver.world, side)
    screen = ScreenDriver(driver.campaign, (120, 60))
    screen.stack.layers[1:] = []
    screen.press_keys("v").type_text(f"{name}\n")
    for tab in screen.stack.layers[0].tabs:
        made[tab.id] = [screen.rows, *(screen.press_keys("down").rows for _ in range(12))]
        screen.press_keys("]")
    return made


def list_note_commands(driver):
    kinds = [
        kind for kind in driver.world.schema.entity_types.values() if "notes" in get_fields(kind) and kind.is_editable
    ]
    for kind in kinds:
        for id in driver.world[kind].ids[:6]:
            which = "" if issubclass(kind, Singleton) else f"@{id}"
            yield f'edit @{kind.table} {which} notes="For the master alone."'


@each_game
def test_changing_any_secrets_changes_nothing(create_driver, game):
    driver = create_driver(game, demo=True)
    before, start = collect_side_output(driver, read_scenario_side(game)), driver.campaign.store.latest_entry.undo
    secrets = [*read_scenario_commands(game, "secrets"), *MASTERS_OWN, *list_note_commands(driver)]

    @settings(max_examples=8, suppress_health_check=list(HealthCheck))
    @given(st.lists(st.sampled_from(secrets), min_size=1, unique=True))
    def assert_views_unchanged(lines):
        while driver.campaign.store.latest_entry.undo != start:
            driver.run_commands("force undo")
        driver.run_commands("\n".join(lines))
        assert collect_side_output(driver, read_scenario_side(game)) == before

    assert_views_unchanged()


@each_game
def test_two_campaigns_that_differ_only_in_secrets_give_the_same(create_driver, game):
    plain, secretive = create_driver(game, demo=True, seed="1"), create_driver(game, demo=True, seed="2")
    secretive.run_commands(
        "\n".join([*list_note_commands(secretive), *read_scenario_commands(game, "secrets"), *MASTERS_OWN])
    )
    name = read_scenario_side(game)
    for driver in (plain, secretive):
        driver.run_commands(f'sent "{name}"\ntell "{name}" A rider brings word.\nroll 2d6 faces=3,4 to="{name}"')
    assert collect_side_output(plain, name) == collect_side_output(secretive, name)
