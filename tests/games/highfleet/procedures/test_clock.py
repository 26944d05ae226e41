import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gmdesk_rules.engine.actions.runner import run_action
from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.loader import create_world
from gmdesk_rules.engine.state.changes import apply_changes
from gmdesk_rules.engine.state.core import Stop
from gmdesk_rules.games.highfleet.actions.clock import RunClock
from gmdesk_rules.games.highfleet.rules.game_time import format_clock_time, parse_time
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.radio import Radiogram
from gmdesk_rules.games.highfleet.state.settings import Clock

ORDER_COMMANDS = """
fleet Borz Kish Pollux, Shtil
city Mari 9,9
damage "Skiff A1" 300
fly Asel Kish afterburner
repair Asel
refuel Asel
send Asel 62 Done here queued=yes
route Asel 3 at 4, 2 at 10
fly Borz Lagash
refuel Borz
route Borz 5 at 2
send Borz 30 On our way
"""


@pytest.mark.rule("HF-01")
def test_a_round_is_36_hours(driver):
    driver.run_commands("run 35:59")
    assert driver.world.get_singleton(Clock).round == 1
    assert "R2 00:00  Round 2 begins" in driver.run_commands("run")


@pytest.mark.parametrize(("text", "time"), [("15:00", 3060), ("+2:30", 2410), ("R3 1", 4380), ("end", 4320)])
def test_parse_time_accepts_each_format(text, time):
    assert parse_time(text, now=2260) == time


@pytest.mark.parametrize("text", ["soon", "37:00", "0:00", "+99999", "1:60"])
def test_bad_times_are_refused(driver, text):
    with pytest.raises(InputError):
        driver.run_commands(f"run {text}")


@pytest.mark.rule("HF-01")
def test_a_fleet_does_not_move_until_its_jobs_are_done(driver):
    driver.run_commands("edit fleet Asel fuel=1020\nrefuel Asel")
    assert driver.get_preview_steps("fly Asel Kish")["Arrives"] == "R1 06:20"
    driver.run_commands("fly Asel Kish")
    assert [driver.run_commands("run")[:8] for _ in range(3)] == ["R1 01:00", "R1 03:40", "R1 06:20"]


def test_an_order_that_has_become_impossible_is_a_stop(driver):
    driver.run_commands("fly Asel Kish\nrefuel Asel\nroute Asel 1 at 6\nedit commander Asel gold=5")
    assert "costs 80 gold, and Asel has 5" in driver.run_commands("run end")
    driver.run_commands("decide 1 skip\nrun end")
    assert (driver.find_entity(Fleet, "Asel").fuel, len(driver.world[Stop])) == (1080, 0)


def test_a_fleet_whose_ships_are_gone_cannot_fly(driver):
    assert "No ship of it can fly" in driver.run_commands("fly Asel Kish\ndelete ship Skiff A1\nrun end")


def test_several_short_runs_give_the_state_of_one_long_run(driver):
    driver.run_commands(ORDER_COMMANDS)

    def run_until_times(*times):
        tables = driver.world.tables
        for time in times:
            tables = apply_changes(
                tables,
                run_action(
                    create_world(tables),
                    RunClock(until=f"+{format_clock_time(time - create_world(tables).get_singleton(Clock).now)}"),
                ).changes,
            )
        return tables

    expected_tables = run_until_times(2400)
    assert (create_world(expected_tables).get_singleton(Clock).now, len(create_world(expected_tables)[Radiogram])) == (
        2400,
        2,
    )

    @settings(max_examples=25, suppress_health_check=list(HealthCheck))
    @given(st.sets(st.integers(1, 2399), max_size=12))
    def assert_same_state(times):
        assert run_until_times(*sorted(times), 2400) == expected_tables

    assert_same_state()
    assert run_until_times(*range(10, 2401, 10)) == expected_tables


def test_the_time_of_arrival_allows_for_queued_repairs_and_refuelling(driver):
    driver.run_commands("damage Skiff 300\ndamage Skiff 50 engines\nfly Asel Kish\nrepair Asel\nrefuel Asel")
    # 800 km at 75 km/h, 350/1200 of 20 h at a shipyard, then 400 km at 150 km/h.
    assert driver.get_preview_steps("route Asel 1 at 12")["Arrives"] == "R1 16:50"
    assert "R1 16:50  Asel lands at 2,5" in driver.run_commands("route Asel 1 at 12\nrun end")
