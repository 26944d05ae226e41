from fractions import Fraction

import pytest

from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.games.highfleet.queries.squadrons import build_vessel
from gmdesk_rules.games.highfleet.rules.elements import count_working_guns
from gmdesk_rules.games.highfleet.state.fleets import Fleet, Ship

pytestmark = pytest.mark.rule("HF-26")


@pytest.mark.parametrize(
    ("element", "opens_at"),
    [("guns", 200), ("engines", 300), ("radar", 300), ("generators", 400), ("tanks", 600), ("bridge", 600)],
)
def test_when_an_element_opens(driver, element, opens_at):
    with pytest.raises(RuleViolationError, match="Not yet open"):
        driver.run_commands(f"damage Skiff {opens_at - 1}\ndamage Skiff 10 {element}")
    driver.run_commands(f"damage Skiff 1\ndamage Skiff 10 {element}")
    assert driver.find_entity(Ship, "Skiff").damage[element] == 10


def test_armour_absorbs_first(driver):
    driver.run_commands("damage Skiff 430")
    ship = driver.find_entity(Ship, "Skiff")
    assert (ship.armour_lost, ship.damage) == ({"hull": 400}, {"hull": 30})


def test_guns_fail_in_proportion(driver):
    driver.run_commands("force damage Skiff 60 guns")
    assert build_vessel(driver.world, driver.find_entity(Ship, "Skiff")).guns.remaining == 2
    assert [count_working_guns(4, Fraction(left, 100)) for left in (76, 75, 1, 0)] == [4, 3, 1, 0]


@pytest.mark.parametrize("element", ["hull", "bridge", "tanks", "generators", "engines"])
def test_losing_a_vital_element_destroys_the_ship(driver, element):
    assert "destroyed" in driver.run_commands(f"force damage Skiff 800 {element}")
    assert not driver.world[Ship].ids + driver.world[Fleet].ids


def test_a_ship_survives_losing_its_guns_and_sensors(driver):
    driver.run_commands("force damage Skiff 800 guns\nforce damage Skiff 800 radar")
    assert driver.find_entity(Ship, "Skiff").damage == {"guns": 100, "radar": 50}
