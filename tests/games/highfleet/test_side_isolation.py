"""Default names reveal nothing of other sides, and a side is told what others do to it."""

import pytest

from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.games.highfleet.state.commanders import Commander
from gmdesk_rules.games.highfleet.state.fleets import Fleet, Ship


def list_fleet_names(driver, side):
    return sorted(fleet.name for fleet in driver.world[Fleet].where(side=side))


def test_a_default_fleet_name_counts_only_the_fleets_of_its_side(driver):
    driver.run_commands("fleet Gathering 9,9 Shtil role=convoy\nfleet Gathering 9,9 Shtil role=convoy")
    driver.run_commands("fleet Asel Ur Shtil role=convoy\nfleet Asel Ur Shtil role=convoy")
    assert list_fleet_names(driver, "asel") == ["Asel", "Convoy", "Convoy 2"]


def test_a_default_detachment_name_counts_only_the_fleets_of_its_side(driver):
    driver.run_commands('fleet Borz 9,9 Shtil name="Asel 2"\nforce buy-ship Asel Shtil\nsplit Asel Shtil A2')
    assert list_fleet_names(driver, "asel") == ["Asel", "Asel 2"]


def test_a_pennant_number_counts_only_the_ships_of_its_side(driver):
    driver.run_commands('fleet Borz 9,9 Shtil\nedit ship "Shtil B1" name="Decoy A40"\nforce buy-ship Asel Skiff')
    assert [ship.name for ship in driver.world[Ship].where(fleet="asel")] == ["Skiff A1", "Skiff A2"]


def test_the_owner_of_a_city_is_told_of_a_failed_assault(driver):
    driver.run_commands("edit city Ur owner=Borz garrison=9000\nstorm Asel")
    assert "Ur beats off an assault." in driver.compose_report("Borz")


@pytest.mark.parametrize("command", ["force defect Asel Borz", "force merge Asel Borz"])
def test_a_side_is_told_that_it_has_lost_a_fleet(driver, command):
    driver.run_commands(f"fleet Borz Ur Shtil\n{command}")
    assert "Asel leaves its side." in driver.compose_report("Asel")


def test_the_orders_of_a_defector_do_not_spend_the_gold_of_its_new_side(driver):
    driver.run_commands("fly Asel Kish\nrefuel Asel\nforce defect Asel Borz\nrun +12")
    assert driver.find_entity(Commander, "Borz").gold == 175_000


@pytest.mark.parametrize(
    ("commands", "reason"),
    [("deed Borz cruel fleet=Asel", "does not obey"), ("edit commander Asel health=dead\ndeed Asel cruel", "is dead")],
)
def test_a_deed_with_a_foreign_fleet_or_a_dead_commander_is_a_forceable_refusal(driver, commands, reason):
    with pytest.raises(RuleViolationError, match=reason) as error:
        driver.run_commands(commands)
    assert error.value.forceable


@pytest.mark.parametrize(
    ("command", "expected"),
    [("morale Asel +5", "morale +1, now 10"), ("reputation Asel Mercy 2\ndeed Asel merciful radical", "Morale +1;")],
)
def test_a_post_gives_the_actual_change_of_morale(driver, command, expected):
    driver.run_commands(f"edit fleet Asel morale=9\n{command}")
    assert expected in driver.compose_report("Asel")
