"""End-to-end scenarios run by commands, checked in the panes and in the reports."""

import re
from pathlib import Path

import pytest

from gmdesk_rules.engine.actions.forms import fill_form
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.views.lines import format_line
from gmdesk_rules.engine.views.panes import get_line
from gmdesk_rules.games.hapesire import RULESET
from gmdesk_rules.games.hapesire.state.empires import Empire
from gmdesk_rules.games.hapesire.state.forces import Armada
from gmdesk_rules.games.hapesire.state.planets import Planet

SCENARIO_DIRECTORY = Path(__file__).parent


def render_side_panes(driver, name):
    lines = []
    for pane in RULESET.panes:
        for listing in pane.known(driver.world, driver.find_entity(Side, name)):
            for id in listing.list_ids(driver.world):
                entity = driver.world[listing.entity_type][id]
                lines += [*listing.row(entity), *map(get_line, listing.detail(entity).lines)]
    return "\n".join(map(format_line, lines))


def test_a_planet_goes_from_first_contact_to_annexation(create_driver):
    driver = create_driver("hapesire")
    driver.run_commands(
        """
        found Terra diplomacy=2 economy=1
        chart Avalon Medieval
        add armada Envoy empire=Terra ships="Corvette: 1"
        jump Envoy Avalon
        contact Avalon Terra faces=4,3
        end-turn
        annex Avalon fast faces=4,4
        end-turn
        end-turn
        enlighten Avalon 2
        end-turn
        end-turn
        """
    )
    avalon = driver.find_entity(Planet, "Avalon")
    assert (avalon.owner, avalon.efficiency) == ("terra", 35)
    # Three tributes of 35% of 11, the reform, two steps, and incomes at 25% and 30% WP.
    assert driver.find_entity(Empire, "Terra").resources == 100 + 3 * 3 - 44 - 2 * 6 + 11 + 13
    assert "Avalon joins Terra." in driver.compose_report("Terra")


def test_a_planet_is_taken_by_fleet_and_invasion(driver):
    driver.run_commands(
        """
        edit planet Neptune garrison="Standard: 14"
        add armada Wall empire=Blue at=Neptune ships="Block: 3"
        add armada Spear empire=Red at=Mars ships="Block: 6"
        commission Spear Block: 1
        levy Mars Standard: 6 name=Boots
        end-turn
        dispatch Boots Neptune
        jump Spear Neptune
        clash Spear Wall whole faces=2,3
        slot
        bombard Spear troops careful faces=4,4
        end-turn
        invade Boots faces=3,3,3,3,2,2,2,1,1,1,1,1,1,1
        """
    )
    # Strength 35 kills two defenders and breaches the third, whose 15 in answer kills one ship.
    wall, spear = driver.find_entity(Armada, "Wall"), driver.find_entity(Armada, "Spear")
    assert (wall.at, wall.ships, wall.breached, spear.ships) == (None, {"block": 1}, {"block": 1}, {"block": 6})
    # The bombardment leaves 4 units of 14, and strength 9 kills 3 of those.
    assert driver.find_entity(Planet, "Neptune").owner == "red"
    report = driver.compose_report("Blue")
    assert "Neptune falls to Boots. Partisans: 1." in report
    assert "Partisans of Neptune (Neptune, partisans): Standard ×1" in report


def test_both_sides_get_the_damage_table_and_nobody_else(driver):
    driver.run_commands(
        """
        found Green
        add armada Spear empire=Red ships="Block: 4"
        add armada Wall empire=Blue ships="Block: 4"
        clash Spear Wall whole
        end-turn
        """
    )
    row = "corvettes: 20 = 20 × 4/4; Focus 4; steps 4, destroyed 1"
    assert [row in driver.compose_report(side) for side in ("Red", "Blue", "Green")] == [True, True, False]
    assert re.search(r"corvettes +4 +20 +4 +4 +1", render_side_panes(driver, "Red"))
    assert "Spear" not in render_side_panes(driver, "Green")


def test_secret_changes_do_not_affect_what_a_side_sees(demo):
    heading, *commands = (SCENARIO_DIRECTORY / "secrets.txt").read_text("utf-8").splitlines()
    side = heading.removeprefix("# side: ")
    before = demo.compose_report(side), render_side_panes(demo, side)
    demo.run_commands("\n".join(commands))
    assert (demo.compose_report(side), render_side_panes(demo, side)) == before


@pytest.mark.parametrize("pane", [pane.id for pane in RULESET.panes])
def test_every_pane_draws_after_every_action(demo, pane):
    demo.run_commands((SCENARIO_DIRECTORY / "every_action.txt").read_text("utf-8"))
    assert re.search("Lechia|Hussars|Slot", demo.render_pane(pane))


@pytest.mark.parametrize(
    "line",
    [
        "contact Mirabel Oort",
        "annex Avalon slow",
        "enlighten Ithaca",
        "invade Reavers",
        "boarding Hussars Raider Destroyer",
    ],
)
def test_wizards_suggest_the_pending_action(demo, line):
    expected = demo.parse_action(line)
    assert fill_form(type(expected), {}, demo.world, suggesting=True).get_action() == expected
