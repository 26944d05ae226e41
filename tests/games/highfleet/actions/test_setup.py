"""World generation, and whole rounds in a generated world."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gmdesk_rules.engine.actions.runner import run_action
from gmdesk_rules.engine.errors import GmdeskError, InputError, RuleViolationError
from gmdesk_rules.engine.loader import create_world
from gmdesk_rules.engine.state.changes import apply_changes
from gmdesk_rules.engine.state.core import Side, Stop
from gmdesk_rules.games.highfleet.actions.clock import RunClock
from gmdesk_rules.games.highfleet.rules.game_time import format_clock_time
from gmdesk_rules.games.highfleet.state.cities import City, CityType
from gmdesk_rules.games.highfleet.state.commanders import Commander
from gmdesk_rules.games.highfleet.state.fleets import Fleet, FleetRole
from gmdesk_rules.games.highfleet.state.knowledge import Bearing, Contact
from gmdesk_rules.games.highfleet.state.settings import Clock
from gmdesk_rules.games.highfleet.state.time_units import MINUTES_PER_ROUND
from gmdesk_rules.games.highfleet.state.timers import Alarm
from tests.bench.highfleet import build_sensor_tables

NO_STOPS = "edit clock stops contact=no meeting=no signals=no orders=no mutiny=no alarm=no strike=no salvage=no"
ATTACK_COMMANDS = """
radar Asel air now
fly Asel Nippur
storm Asel
force fly Asel Kish
radar Borz ground now
force route Borz 2 at 4 contact
force fly Zarema Umma afterburner
force send Zarema 62 Here they come. contact
"""


def run_until_times(tables, *times):
    for time in times:
        while (now := create_world(tables).get_singleton(Clock).now) < time:
            tables = apply_changes(
                tables,
                run_action(
                    create_world(tables), RunClock(until=f"+{format_clock_time(time - now)}"), forced=True
                ).changes,
            )
    return tables


@pytest.mark.rule("HF-01")
@pytest.mark.parametrize("stops", [NO_STOPS, ""], ids=["no stops", "all stops"])
def test_36_hours_in_any_number_of_runs_give_the_same_contacts_alarms_and_enemy(create_driver, stops):
    driver = create_driver("highfleet", demo=True)
    driver.run_commands(stops + ATTACK_COMMANDS)
    start, tables = driver.world.get_singleton(Clock).now, driver.world.tables
    expected_tables = run_until_times(tables, start + MINUTES_PER_ROUND)
    assert all(create_world(expected_tables)[entity_type].ids for entity_type in (Alarm, Contact, Bearing))

    @settings(max_examples=4, suppress_health_check=list(HealthCheck))
    @given(st.sets(st.integers(start + 1, start + MINUTES_PER_ROUND - 1), min_size=1, max_size=8))
    def assert_same_state(times):
        assert run_until_times(tables, *sorted(times), start + MINUTES_PER_ROUND) == expected_tables

    assert_same_state()
    assert run_until_times(tables, *range(start + 80, start + MINUTES_PER_ROUND + 1, 80)) == expected_tables


def test_a_round_of_war_in_which_strikes_begin_and_end_is_the_same_in_several_runs():
    tables = build_sensor_tables(1)
    assert run_until_times(tables, MINUTES_PER_ROUND) == run_until_times(tables, 500, 1000, 1500, MINUTES_PER_ROUND)


def test_a_long_run_reports_progress_and_can_be_cancelled_whole(create_driver):
    driver, reported = create_driver("highfleet"), []
    driver.run_commands("generate 1")
    before, last = driver.world.tables, driver.campaign.last_entry_number

    def cancel_after_first_round(done, total):
        reported.append(done)
        if done > MINUTES_PER_ROUND:
            raise GmdeskError("Cancelled")

    with pytest.raises(GmdeskError, match="Cancelled"):
        list(driver.campaign.iterate_command("run +200", on_progress=cancel_after_first_round))
    assert (len(reported) > 10, reported) == (True, sorted(reported))
    assert (driver.world.tables, driver.campaign.last_entry_number) == (before, last)


def describe_world(driver):
    cities = [(city.name, city.at, city.type, city.garrison, city.sells) for city in driver.world[City]]
    return cities, [(fleet.name, fleet.at, fleet.patrol) for fleet in driver.world[Fleet]]


def test_a_seed_makes_the_same_world_in_any_campaign(create_driver):
    drivers = [create_driver("highfleet", seed=seed) for seed in "123"]
    for driver, seed in zip(drivers, (7, 7, 8), strict=True):
        driver.run_commands(f"generate {seed}")
    assert describe_world(drivers[0]) == describe_world(drivers[1]) != describe_world(drivers[2])


@pytest.mark.parametrize("seed", range(3))
def test_a_generated_world_is_what_was_asked_for_and_runs_by_itself(create_driver, seed):
    driver = create_driver("highfleet")
    driver.run_commands(
        f'generate {seed} columns=20 rows=12 cities="fleet base: 1, fuel depot: 9" strike=2 missile=0 convoys=1'
    )
    cities, fleets = sorted(driver.world[City], key=lambda city: city.at), list(driver.world[Fleet])
    assert [city.type for city in cities] == [CityType.FUEL_DEPOT] * 9 + [CityType.FLEET_BASE]
    assert all(city.at.column < 20 and city.at.row < 12 and city.sells for city in cities)
    assert all(
        2 <= min(city.at.measure_distance(other.at) for other in cities if other != city) <= 4 for city in cities
    )
    roles = [FleetRole.STRIKE_GROUP] * 2 + [FleetRole.CARRIER_GROUP, FleetRole.CONVOY]
    assert sorted(fleet.role for fleet in fleets) == sorted(roles)
    driver.run_commands("run +72")
    assert (driver.world.get_singleton(Clock).round, all(fleet.heading_hour for fleet in driver.world[Fleet])) == (
        3,
        True,
    )


@pytest.mark.parametrize(
    ("line", "reason"),
    [("generate 1 columns=3 rows=3", "room for only"), ('generate 1 cities="shipyard: 0"', "at least one city")],
)
def test_a_world_that_cannot_be_made_leaves_nothing(create_driver, line, reason):
    driver = create_driver("highfleet")
    with pytest.raises(InputError, match=reason):
        driver.run_commands(line)
    assert not driver.world[Side].ids


@pytest.mark.rule("HF-48")
def test_a_new_player_buys_his_fleet_and_gets_his_city(create_driver):
    driver = create_driver("highfleet")
    driver.run_commands("city Ur 1,1 shipyard\nedit ship class Pollux price=30000")
    with pytest.raises(RuleViolationError, match="175000"):
        driver.run_commands("enlist Asel Remnants Ur Pollux: 6")
    driver.run_commands("enlist Asel Remnants Ur Pollux: 5")
    assert (driver.find_entity(Commander, "Asel").gold, driver.find_entity(City, "Ur").owner) == (25_000, "asel")


THREE_PLAYERS = """
add side Gathering player=no
city Ur 1,4 ship park
city Eridu 1,12 trade hub
city Isin 12,12 fuel depot
city Kish 3,4 comms hub owner=Gathering garrison=200
city Nippur 7,2 shipyard owner=Gathering garrison=300
city Khiva 12,2 fleet base owner=Gathering garrison=900
fleet Gathering Khiva Bastion, Khamsin name=Varyag role=strike
edit fleet Varyag supplied=yes
enlist Asel Loyalists Ur Negev, Pollux
enlist Borz Trading Eridu Pollux, Dromedary
enlist Zarema Pirates Isin Pollux, Shtil
"""


def list_stop_topics(driver):
    return [stop.topic.split()[0] for stop in driver.world[Stop]]


def answer_first_stop(driver, key):
    return driver.run_commands(f"decide {driver.world[Stop].ids[0]} {key}")


@pytest.mark.rule("HF-14", "HF-17", "HF-18")
def test_three_rounds_with_a_captured_city_an_alarm_and_the_response(create_driver):
    driver = create_driver("highfleet")
    driver.run_commands(THREE_PLAYERS)

    # Round 1. Asel flies 800 km at 161 km/h, and takes Kish a minute before its garrison would have called.
    driver.run_commands("fly Asel Kish\nstorm Asel\nfly Borz Isin\nroute Zarema 2 at 12\nedit clock stops contact=no")
    assert "R1 04:59  Asel takes Kish" in driver.run_commands("run end")
    assert (list_stop_topics(driver), driver.find_entity(City, "Kish").owner) == (["salvage"], "asel")
    answer_first_stop(driver, "fuel")
    driver.run_commands("run end")
    assert (driver.world.get_singleton(Clock).round, driver.world[Alarm].ids) == (2, [])

    # Round 2. He stays, so the informers of a comms hub report him after 36 hours.
    assert "R2 04:59  Stop: Informers report from Kish" in driver.run_commands("refuel Asel\nrefuel Borz\nrun end")
    assert "Varyag makes for Kish" in answer_first_stop(driver, "send")
    driver.run_commands("run end")
    assert (list_stop_topics(driver), driver.find_entity(Fleet, "Varyag").at) == (
        ["battle"],
        driver.find_entity(City, "Kish").at,
    )
    assert "Alarm at Kish" in driver.compose_report("Zarema")
    answer_first_stop(driver, "won")
    answer_first_stop(driver, "leave")
    driver.run_commands("run end")

    # Round 3. The alarm still stands, and makes the next city dearer.
    assert "near an alarm" in driver.run_commands("fly Asel Nippur\nstorm Asel\nrun end")
    answer_first_stop(driver, "leave")
    driver.run_commands("run end")
    assert (driver.world.get_singleton(Clock).round, driver.find_entity(City, "Nippur").owner) == (4, "asel")
    assert not any(secret in driver.compose_report("Borz") for secret in ("takes Kish", "Informers", "Negev"))
