import pytest

from gmdesk_rules.engine.actions.forms import fill_form
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.games.highfleet.actions.docks import RepairShips
from gmdesk_rules.games.highfleet.rules.docks import allocate_spare_parts
from gmdesk_rules.games.highfleet.state.commanders import Commander
from gmdesk_rules.games.highfleet.state.fleets import Fleet, Ship


def get_gold(driver):
    return driver.find_entity(Commander, "Asel").gold


@pytest.mark.rule("HF-10")
@pytest.mark.parametrize(("position", "price"), [("4,8", 500), ("2,6", 1001)])
def test_refuelling(driver, position, price):
    driver.run_commands(f"edit fleet Asel fuel=0 at={position}\nrefuel Asel 1001\nrun +5:33")
    assert (get_gold(driver), driver.find_entity(Fleet, "Asel").fuel) == (175_000 - price, 0)
    assert "R1 05:34" in driver.run_commands("run")
    assert driver.find_entity(Fleet, "Asel").fuel == 1001


@pytest.mark.rule("HF-10")
def test_refuelling_needs_room_a_city_and_gold(driver):
    with pytest.raises(RuleViolationError, match="room for 0 t"):
        driver.run_commands("refuel Asel")
    with pytest.raises(RuleViolationError, match="costs 200 gold, and Asel has 10"):
        driver.run_commands("edit fleet Asel fuel=1000\nedit commander Asel gold=10\nrefuel Asel")
    with pytest.raises(RuleViolationError, match="only in cities"):
        driver.run_commands("edit fleet Asel at=0,0\nrefuel Asel 5")


@pytest.mark.rule("HF-11")
@pytest.mark.parametrize(
    ("position", "parts", "time"), [("2,8", 0, "5 h"), ("2,6", 0, "3 h"), ("2,6", 2, "1 h"), ("2,6", 4, "0 min")]
)
def test_the_price_and_time_of_a_repair(driver, position, parts, time):
    driver.run_commands(f"edit fleet Asel at={position} parts=4\ndamage Skiff 300")
    steps = driver.get_preview_steps(f"repair Asel parts={parts}")
    assert (steps["Cost"], steps["Time"]) == ("600 gold", time)
    driver.run_commands(f"repair Asel parts={parts}\nrun +5")
    assert (get_gold(driver), driver.find_entity(Ship, "Skiff").armour_lost) == (174_400, {})
    assert driver.find_entity(Fleet, "Asel").parts == 4 - min(parts, 3)


@pytest.mark.rule("HF-11")
def test_ships_repair_side_by_side_and_while_refuelling(driver):
    driver.run_commands(
        'fleet Borz Ur Skiff: 2\nedit fleet Borz fuel=2040\ndamage "Skiff B1" 300\ndamage "Skiff B2" 61'
    )
    driver.run_commands("refuel Borz\nrepair Borz")
    assert [job.ends for job in driver.find_entity(Fleet, "Borz").jobs] == [120, 300, 61]


@pytest.mark.rule("HF-11")
def test_a_partial_repair_begins_with_the_engines(driver):
    driver.run_commands("damage Skiff 450\ndamage Skiff 30 engines\nrepair Asel points=40\nrun +1")
    ship = driver.find_entity(Ship, "Skiff")
    assert (ship.damage, ship.armour_lost, get_gold(driver)) == ({"hull": 40}, {"hull": 400}, 174_920)


@pytest.mark.rule("HF-11")
def test_parts_go_to_the_longest_repair():
    assert allocate_spare_parts([300, 200, 30], 3) == [2, 1, 0]
    assert allocate_spare_parts([61], 9) == [2]


def test_damage_is_never_paid_for_twice(driver):
    driver.run_commands("damage Skiff 300\nrepair Asel")
    with pytest.raises(RuleViolationError, match="no such damage"):
        driver.run_commands("repair Asel")


def test_cancelling_a_repair_refunds_gold_and_parts(driver):
    driver.run_commands(
        "edit fleet Asel parts=2\ndamage Skiff 300\nrepair Asel parts=2\nrun +1\nhalt Asel docks\nrun end"
    )
    assert (get_gold(driver), driver.find_entity(Fleet, "Asel").parts) == (175_000, 2)
    assert driver.find_entity(Ship, "Skiff").armour_lost == {"hull": 300}


def test_the_wizard_opens_with_a_repair_that_can_be_paid_for(driver):
    driver.run_commands("damage Skiff 300\nedit commander Asel gold=101")
    action = fill_form(RepairShips, {}, driver.world, suggesting=True).get_action()
    assert (action.fleet, action.ships, action.points) == ("asel", [], 50)
