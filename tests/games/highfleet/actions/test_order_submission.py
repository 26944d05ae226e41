"""The queue of orders: cues, edits, and orders that cannot be carried out."""

import pytest

from gmdesk_rules.engine.errors import GmdeskError
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.core import Stop
from gmdesk_rules.games.highfleet.state.fleets import Fleet


def list_order_kinds(driver):
    return [order.kind for order in driver.find_entity(Fleet, "Asel").orders]


@pytest.mark.parametrize(
    ("setup", "order", "reason", "forceable"),
    [
        ("", "route Asel 3 at 10", "off the map", False),
        ("", "route Asel 2 at 3", "corner", False),
        ("edit fleet Asel fuel=50", "route Asel 2 at 12", "would run dry at 2,7", True),
        ("edit fleet Asel fuel=0\nedit commander Asel gold=5", "refuel Asel 100", "100 gold, and Asel has 5", True),
        ("", "route Asel 7 at 4, 7 at 2", "1 h 20 min past the round's end", True),
        ("", "wait Asel 37", "1 h past the round's end", True),
        ("run 10:00", "land Asel start=09:00", "is past", False),
        ("route Asel 1 at 12", "storm Asel", "no city", False),
        ("", "radar Asel air", "no working radar", True),
        ("", "salvage Asel", "no wrecks", False),
        ("fly Asel Kish\nroute Asel 6 at 12", 'amend Asel 1 route="3 at 12"', "off the map", False),
        ("fly Asel Kish\nstorm Asel", "reorder Asel 3 1", "no such order", False),
        ("fly Asel Kish", "amend Asel 1 time=2", "has none", False),
    ],
)
def test_a_bad_order_says_why_and_changes_nothing(driver, setup, order, reason, forceable):
    driver.run_commands(setup)
    tables = driver.world.tables
    with pytest.raises(GmdeskError, match=reason):
        driver.run_commands(order)
    assert driver.world.tables == tables
    if forceable:
        assert "Forced" in driver.run_commands(f"force {order}")
    else:
        with pytest.raises(GmdeskError, match=reason):
            driver.run_commands(f"force {order}")


@pytest.mark.parametrize(
    ("orders", "change", "reason"),
    [
        ("fly Asel Kish", "edit fleet Asel fuel=40", "out of fuel at 2,7"),
        ("route Asel 2 at 6", "edit map rows=10", "leaves the map"),
        ("fly Asel Kish\nstorm Asel", "edit city Kish owner=Asel", "on its side already"),
        ("fly Asel Kish\nstorm Asel", "delete city Kish", "no city to assault"),
        ("fly Asel Kish\nrefuel Asel", "delete city Kish", "cannot carry out"),
        ("add ship Tender fleet=Asel ship_class=Skiff\nsplit Asel Tender start=5", "delete ship Tender", "cannot"),
    ],
)
def test_an_order_that_becomes_impossible_waits_in_a_stop(driver, orders, change, reason):
    driver.run_commands(f"{orders}\n{change}")
    assert reason in driver.run_commands("run end")
    assert ([stop.side for stop in driver.world[Stop]], len(list_order_kinds(driver))) == (["asel"], 1)
    assert reason in driver.compose_report("Asel")


def test_with_that_stop_switched_off_only_the_fleet_waits(driver):
    driver.run_commands("edit clock stops orders=no\nfly Asel Kish\nedit fleet Asel fuel=40")
    assert "Round 2 begins" in driver.run_commands("run end")
    assert (len(driver.world[Stop]), list_order_kinds(driver)) == (1, ["fly"])


@pytest.mark.rule("HF-01")
def test_steps_start_at_their_times(driver):
    driver.run_commands("wait Asel 2\nroute Asel 1 at 12\nafterburner Asel\nroute Asel 1 at 12 start=10:00")
    log = driver.run_commands("run end")
    # 400 km at 150 km/h, and then at 188.
    assert all(line in log for line in ("R1 04:40  Asel lands at 2,7", "R1 12:08  Asel lands at Kish"))


def test_the_queue_can_be_edited(driver):
    driver.run_commands(
        'route Asel 1 at 12\nwait Asel 1\nland Asel\nreorder Asel 2 1\ncancel Asel\namend Asel 2 route="1 at 6"'
    )
    assert list_order_kinds(driver) == ["wait", "fly"]
    driver.run_commands("run 03:40")
    assert driver.find_entity(Fleet, "Asel").at == Hex(2, 9)


@pytest.mark.rule("HF-03")
def test_hostile_fleets_that_swap_hexes_meet(driver):
    driver.run_commands("fleet Gathering 2,7 Skiff name=Foe role=strike\nroute Foe 1 at 6\nroute Asel 1 at 12")
    assert "R1 02:40  Stop: Asel meets Foe" in driver.run_commands("run end")
