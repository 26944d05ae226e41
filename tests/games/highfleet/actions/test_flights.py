from fractions import Fraction

import pytest

from gmdesk_rules.engine.errors import InputError, RuleViolationError
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.core import Stop
from gmdesk_rules.games.highfleet.queries.squadrons import build_squadron, build_vessel
from gmdesk_rules.games.highfleet.rules.flight import compute_afterburner_performance
from gmdesk_rules.games.highfleet.state.fleets import Fleet, Ship
from gmdesk_rules.games.highfleet.state.settings import Clock

BOOK_FLEET = "Negev, Pollux, Shtil, Burevestnik: 4"


def get_squadron(driver, name):
    return build_squadron(driver.world, driver.find_entity(Fleet, name))


@pytest.mark.rule("HF-02")
def test_a_route_is_counts_and_hours(driver):
    driver.run_commands("route Asel 3 at 2, 2 at 12\nrun end")
    assert driver.find_entity(Fleet, "Asel").at == Hex(5, 4)


@pytest.mark.rule("HF-02")
def test_corners_and_the_edge_of_the_map_are_refused(driver):
    with pytest.raises(InputError, match="corner"):
        driver.run_commands("route Asel 2 at 3")
    with pytest.raises(RuleViolationError, match="off the map"):
        driver.run_commands("force route Asel 9 at 12")


@pytest.mark.rule("HF-03")
def test_the_remainder_carries_over(driver):
    driver.run_commands("route Asel 5 at 12\nrun +4")
    fleet = driver.find_entity(Fleet, "Asel")
    assert (fleet.at, fleet.remainder) == (Hex(2, 7), 200)
    driver.run_commands("run +4")
    fleet = driver.find_entity(Fleet, "Asel")
    assert (fleet.at, fleet.remainder) == (Hex(2, 5), 0)


@pytest.mark.rule("HF-03")
@pytest.mark.parametrize(("hour", "arrives"), [(6, "R1 06:40"), (4, "R1 05:20")])
def test_only_turning_straight_back_loses_the_remainder(driver, hour, arrives):
    driver.run_commands("route Asel 5 at 12\nrun +4")
    assert f"{arrives}  Asel lands" in driver.run_commands(f"route Asel 1 at {hour} instead\nrun")


@pytest.mark.rule("HF-04")
@pytest.mark.parametrize(
    ("rule", "ships", "speed"),
    [
        ("book", BOOK_FLEET, 130),
        ("book", "Burevestnik: 4", 280),
        ("book", "Burevestnik: 4, Shtil", 118),
        ("mean", BOOK_FLEET, 250),
        ("slowest", BOOK_FLEET, 95),
    ],
)
def test_fleet_speed(driver, rule, ships, speed):
    driver.run_commands(f"fleet Borz Ur {ships}")
    if rule != "book":
        driver.run_commands(f"edit fleet rules fleet_speed={rule}")
    assert driver.get_preview_steps("route Borz 1 at 12")["Speed"] == f"{speed} km/h"


@pytest.mark.rule("HF-05")
@pytest.mark.parametrize(("ships", "speed"), [(BOOK_FLEET, 167), ("Negev, Pollux", 175), ("Shtil", 388)])
def test_afterburner_speed(driver, ships, speed):
    driver.run_commands(f"fleet Borz Ur {ships}")
    assert driver.get_preview_steps("route Borz 1 at 12 afterburner")["Speed"] == f"{speed} km/h"


@pytest.mark.rule("HF-05")
def test_afterburner_fuel(driver):
    assert compute_afterburner_performance(Fraction(100), Fraction(100), ship_count=2).fuel_use == 112
    driver.run_commands("edit ship class Skiff speed=160\nroute Asel 5 at 12 afterburner\nrun +5")
    assert driver.find_entity(Fleet, "Asel").fuel == 1200 - 123


@pytest.mark.rule("HF-06")
def test_damaged_engines_slow_the_whole_class(driver):
    driver.run_commands('fleet Borz Ur Skiff: 2\nforce damage "Skiff B2" 90 engines')
    assert get_squadron(driver, "Borz").cruise_performance.speed == 15
    assert build_vessel(driver.world, driver.find_entity(Ship, "Skiff B2")).battle_speed == 1


@pytest.mark.rule("HF-07")
def test_fuel_is_pooled(driver):
    driver.run_commands("fleet Borz Ur Skiff: 3\nroute Borz 3 at 12\nrun end")
    assert driver.find_entity(Fleet, "Borz").fuel == 3600 - 360


@pytest.mark.rule("HF-07")
def test_exactly_enough_fuel_is_enough(driver):
    driver.run_commands("edit ship class Skiff speed=130\nedit fleet Asel fuel=80\nfly Asel Kish\nrun end")
    assert (driver.find_entity(Fleet, "Asel").at, len(driver.world[Stop])) == (Hex(2, 6), 0)


@pytest.mark.rule("HF-07", "HF-01")
def test_a_fleet_without_fuel_lands_and_stops_the_clock(driver):
    driver.run_commands("edit fleet Asel fuel=90")
    with pytest.raises(RuleViolationError, match="run dry at Kish"):
        driver.run_commands("route Asel 4 at 12")
    driver.run_commands("force route Asel 4 at 12\nrun end")
    fleet = driver.find_entity(Fleet, "Asel")
    assert (fleet.at, fleet.remainder, fleet.fuel, fleet.landed) == (Hex(2, 6), 100, 0, True)
    with pytest.raises(RuleViolationError, match="out of fuel at Kish"):
        driver.run_commands("run")
    driver.run_commands("force run +1")
    assert driver.world.get_singleton(Clock).minute == 7 * 60
    driver.run_commands("decide 1 refuel\nrun end")
    assert driver.find_entity(Fleet, "Asel").at == Hex(2, 4)


@pytest.mark.rule("HF-08")
def test_a_detachment_takes_up_to_its_share(driver):
    driver.run_commands("fleet Borz Ur Skiff: 3\nedit fleet Borz fuel=900 morale=7")
    with pytest.raises(RuleViolationError, match="share is 300 t"):
        driver.run_commands("split Borz Skiff B3 fuel=301")
    driver.run_commands("split Borz Skiff B3 name=Scout\nsplit Borz Skiff B2 name=Picket fuel=100")
    fleets = [driver.find_entity(Fleet, name) for name in ("Borz", "Scout", "Picket")]
    assert [(fleet.fuel, fleet.morale) for fleet in fleets] == [(500, 7), (300, 7), (100, 7)]


@pytest.mark.rule("HF-08")
def test_a_merge_pools_all_and_keeps_the_lower_morale(driver):
    driver.run_commands(
        "fleet Asel Ur Skiff name=Second\nedit fleet Second morale=4 parts=2 cargo=Tea:3\nmerge Second Asel"
    )
    fleet = driver.find_entity(Fleet, "Asel")
    assert (fleet.fuel, fleet.morale, fleet.parts, fleet.cargo) == (2400, 4, 2, {"tea": 3})
    assert len(get_squadron(driver, "Asel").vessels) == 2


@pytest.mark.rule("HF-08")
def test_a_detachment_needs_a_radiogram_for_new_orders(driver):
    driver.run_commands('fleet Borz Ur Skiff: 2\nsplit Borz Skiff B2 name=Scout route="2 at 12"\nrun end')
    with pytest.raises(RuleViolationError, match="away from the flagship"):
        driver.run_commands("route Scout 2 at 6")
    with pytest.raises(RuleViolationError, match="2 hexes apart"):
        driver.run_commands("merge Scout Borz")
    driver.run_commands("send Borz 62 Come back\nrun +1\nroute Scout 2 at 6\nrun end")
    assert driver.find_entity(Fleet, "Scout").at == Hex(2, 8)
