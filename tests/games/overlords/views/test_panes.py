"""The panes, as the console uses them."""

import pytest

from gmdesk_rules.engine.builtins.registry import get_registry
from gmdesk_rules.engine.views.lines import format_line
from gmdesk_rules.engine.views.panes import Item, get_line
from gmdesk_rules.games.overlords import RULESET
from gmdesk_rules.games.overlords.queries.stores import get_store
from gmdesk_rules.games.overlords.state.characters import Character
from gmdesk_rules.games.overlords.views import characters


def build_sheet_detail(driver, name):
    [listing] = characters.build_characters_view(driver.world)
    return listing.detail(driver.find_entity(Character, name))


def test_work_without_a_side_goes_to_the_common_store(create_driver):
    driver = create_driver("overlords")
    driver.run_commands("add character Alone physics=20 might=20\nproduce Alone Boarding axe Workshop\nphase")
    assert get_store(driver.world, None).inventory == {"boarding-axe": 1}
    assert "Boarding axe: 1" in driver.render_pane("projects")


def test_every_ability_of_the_sheet_can_be_edited_and_rolled(demo):
    detail = build_sheet_detail(demo, "Ilex")
    ability_items = {
        item.roll["skill"]: item for item in detail.lines if isinstance(item, Item) and item.roll and item.cell
    }
    assert len(ability_items) == 48
    assert format_line(ability_items["Law"].line).split() == ["Law", "+0", "5", "10"]
    assert format_line(ability_items["Trade"].line).split() == ["Trade", "–"]
    assert len(detail.aside) <= 18
    assert max(len(format_line(get_line(line))) for line in detail.aside) <= 26


def test_every_cell_names_a_field_of_its_action(demo):
    listings = [listing for pane in RULESET.panes for listing in pane.view(demo.world)]
    details = [
        listing.detail(demo.world[listing.entity_type][id])
        for listing in listings
        for id in listing.list_ids(demo.world)
    ]
    items = [item for detail in details for item in (*detail.lines, *detail.aside) if isinstance(item, Item)]
    cells = [item.cell for item in items if item.cell and item.cell.verb != "edit"]
    assert {cell.verb for cell in cells} == {"set", "points", "divide", "souls", "stock", "supply", "teach"}
    for cell in cells:
        action = (
            get_registry(demo.world.schema)
            .find_action_type(cell.verb)
            .model_validate(cell.given | {cell.field: cell.value})
        )
        assert getattr(action, cell.field) == cell.value


@pytest.mark.parametrize(("modifier", "size"), [(-30, "0.001"), (100, "1000000")])
def test_the_bounds_of_every_range_can_be_rendered_and_played(driver, modifier, size):
    stats = " ".join(
        f"{stat}={modifier}" for stat in ("might", "toughness", "capacity", "performance", "physics", "ritual")
    )
    driver.run_commands(f"""
        add character Edge side=Keep budget=0 body_size={size} aura_size={size} {stats}
        add tool Extreme size={size}
        force produce Edge Landing barge Extreme count=1000000 parts=100
        force research Edge Alloy casting Study
        phase 2
        force ritual Edge 100000000000000 circle=Chalk faces=1,1,1
    """)
    driver.run_commands(f"""
        force devise ranged Extreme size={size} might={modifier} mobility={modifier} damage=thermal flags=overclock
        force equip Edge Extreme
        muster Horde Levy: 1000000, Ogre: 1
        encounter Brink
        engage Edge squads=Horde x=1000000000
        force declare Horde duel Edge
        force declare Edge duel Horde
        fight
        fight
    """)
    assert "Horde" in driver.render_pane("encounter")
    assert "Extreme" in driver.render_pane("designs")
    assert "Edge" in driver.render_pane("characters")
    assert "Failed ritual" in driver.render_pane("projects")
    assert "Making Landing barge" in driver.compose_report("Keep")
