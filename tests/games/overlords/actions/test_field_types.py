"""A signed number is a relative change in every field that sets an amount."""

import pytest

from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.games.overlords.queries.stores import get_store
from gmdesk_rules.games.overlords.state.abilities import Skill, Stat
from gmdesk_rules.games.overlords.state.characters import Character
from gmdesk_rules.games.overlords.state.encounters import Fighter
from gmdesk_rules.games.overlords.state.projects import Production
from gmdesk_rules.games.overlords.state.stores import Payment


@pytest.mark.parametrize(
    ("typed_text", "expected_souls"),
    [("+500", 10_500), ("-300", 9_700), ("−300", 9_700), ("500", 500), ("=-300", -300)],
)
def test_souls_change_through_the_ledger(driver, typed_text, expected_souls):
    driver.run_commands(f"souls Keep {typed_text} reason=Tithe")
    assert get_store(driver.world, "keep").souls == expected_souls
    assert [payment.souls for payment in driver.world[Payment]] == [expected_souls - 10_000]


def test_a_side_without_a_store_changes_its_starting_souls(driver):
    assert "souls 10000 → 10500" in driver.run_commands("add side Horde\nsouls Horde +500").replace(",", "")
    assert get_store(driver.world, "horde").souls == 10_500


def test_the_echo_of_a_change_into_debt_reads_back_as_the_same_balance(driver):
    [entry] = driver.campaign.execute_command("souls Keep -10300")
    driver.run_commands(f"undo\n{entry.command}")
    assert get_store(driver.world, "keep").souls == -300


def test_resources_and_stock_change(driver):
    driver.run_commands(
        "supply Keep Adamant 5\nsupply Keep Adamant +2\nstock Keep Boarding axe 5\nstock Keep Boarding axe -2"
    )
    assert get_store(driver.world, "keep").resources["adamant"] == 7
    assert get_store(driver.world, "keep").inventory == {"boarding-axe": 3}


def test_a_change_below_zero_names_the_present_amount(driver):
    with pytest.raises(InputError, match="would leave -2: the present amount is 3"):
        driver.run_commands("stock Keep Carbine 3\nstock Keep Carbine -5")


def test_points_change(battlefield, get_points):
    battlefield.run_commands("points Ann body -25\npoints Ann body +5\npoints Ann mana -100")
    assert get_points("Ann") == 125 - 25 + 5
    assert get_points("Ann", "Mana") == 1000 - 100


def test_a_shield_changes(battlefield):
    battlefield.run_commands("teach Keep Mana shields\nshield Ann 10\nshield Ann +5")
    assert battlefield.find_entity(Fighter, "Ann").shield == 15


def test_parts_change(rivals):
    rivals.run_commands("produce Ann Carbine Workshop parts=2\ndivide Carbine +1")
    assert rivals.find_entity(Production, "Carbine").parts == 3


@pytest.mark.parametrize("command", ["set Ann duel {}", "edit character Ann duel={}"])
@pytest.mark.parametrize(("typed_text", "expected_modifier"), [("+2", 2), ("-3", -3), ("4", 4)])
def test_the_sign_of_a_modifier_is_part_of_its_value(battlefield, command, typed_text, expected_modifier):
    battlefield.run_commands(command.format(typed_text))
    assert battlefield.find_entity(Character, "Ann").skills[Skill.DUEL] == expected_modifier


def test_a_budget_changes(battlefield):
    battlefield.run_commands("edit character Ann budget=+500")
    assert battlefield.find_entity(Character, "Ann").budget == 5_500


def test_a_new_sheet_takes_a_negative_modifier_as_typed(driver):
    driver.run_commands("add character Imp might=-3")
    assert driver.find_entity(Character, "Imp").stats[Stat.MIGHT] == -3
