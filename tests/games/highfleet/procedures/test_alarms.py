"""Detection, informers, alarms, and the enemy's response."""

import pytest

from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.core import Stop
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.orders import FlyOrder
from gmdesk_rules.games.highfleet.state.radio import Radiogram
from gmdesk_rules.games.highfleet.state.settings import Clock
from gmdesk_rules.games.highfleet.state.strikes import Strike
from gmdesk_rules.games.highfleet.state.timers import Alarm, Timer

MINUTES_PER_HOUR = 60


@pytest.fixture
def driver(driver):
    """Asel, at 400 km/h, is far from any city. A Picket's radar covers 3 hexes."""
    driver.run_commands("edit map columns=30 rows=30\nedit fleet Asel at=20,20\nedit ship class Skiff speed=400")
    driver.run_commands("add ship class Picket speed=400 tanks=1000 sensors=Kite")
    return driver


def list_alarms(driver):
    return [(alarm.raised, alarm.at) for alarm in driver.world[Alarm]]


@pytest.mark.rule("HF-16")
@pytest.mark.parametrize(
    ("watcher", "hours"),
    [
        ("add city Mari at=20,18 owner=Gathering", 7),
        ("add city Mari at=20,17 owner=Gathering", None),
        ("add city Mari at=20,17 owner=Gathering radar=400", 7),
        ("add city Mari at=20,18 owner=Gathering type=comms", 5),
        ("add city Mari at=20,18 owner=Gathering type=fleet", 5),
        ("add city Mari at=20,18 owner=Borz", None),
        ("fleet Gathering 20,18 Picket role=convoy", 5),
        ("fleet Gathering 20,17 Picket role=convoy", None),
        ("fleet Gathering 20,17 Picket role=strike name=Eye\nradar Eye air", 5),
        ("fleet Gathering 20,17 Picket role=carrier name=Eye\nradar Eye air", 5),
        ("fleet Gathering 20,16 Picket role=strike name=Eye\nradar Eye air", None),
    ],
)
def test_who_raises_the_alarm_and_when(driver, watcher, hours):
    driver.run_commands(f"{watcher}\nrun end")
    assert list_alarms(driver) == ([(hours * MINUTES_PER_HOUR, Hex(20, 20))] if hours else [])


@pytest.mark.rule("HF-16")
def test_leaving_the_radius_resets_the_timer(driver):
    driver.run_commands("add city Mari at=20,18 owner=Gathering\nroute Asel 1 at 6, 1 at 12 start=05:00\nrun end")
    assert list_alarms(driver) == [(14 * MINUTES_PER_HOUR, Hex(20, 20))]


@pytest.mark.rule("HF-16")
def test_taking_a_city_ends_its_timers_on_every_fleet(driver):
    driver.run_commands(
        "add city Mari at=20,18 owner=Gathering garrison=10\nfleet Borz 20,16 Skiff free\nfly Asel Mari\nrun 06:59"
    )
    driver.run_commands("storm Asel")
    assert "sees" not in driver.render_pane("timers")
    driver.run_commands("run end")
    assert not list_alarms(driver)


@pytest.mark.rule("HF-16")
def test_a_group_that_survives_a_strike_raises_the_alarm_at_once(driver):
    driver.run_commands("fleet Gathering 5,5 Picket role=strike\ndamage Picket 10 strike\ndamage Picket 10 strike")
    assert list_alarms(driver) == [(0, Hex(5, 5))]


@pytest.mark.rule("HF-16")
def test_a_side_is_not_told_that_it_is_noticed(driver):
    driver.run_commands("add city Mari at=20,18 owner=Gathering\nrun end")
    assert list_alarms(driver)
    assert not any(word in driver.compose_report("Asel").lower() for word in ("alarm", "mari", "notice"))


@pytest.mark.rule("HF-17")
@pytest.mark.parametrize(("city_type", "hours"), [("trade", 48), ("shipyard", 48), ("fleet", 36), ("comms", 36)])
def test_informers_report_a_side_that_stays(driver, city_type, hours):
    driver.run_commands(f"add city Mari at=20,20 owner=Gathering type={city_type}\nstorm Asel\nrun +100")
    assert list_alarms(driver) == [(hours * MINUTES_PER_HOUR, Hex(20, 20))]


@pytest.mark.rule("HF-17")
def test_informers_add_up_all_visits(driver):
    driver.run_commands("add city Mari at=20,20 owner=Gathering\nstorm Asel\nroute Asel 1 at 6 start=09:00\nrun +72")
    assert "‖38:00" in driver.render_pane("timers")
    driver.run_commands("fly Asel Mari\nrun +100")
    assert list_alarms(driver) == [((73 + 38) * MINUTES_PER_HOUR, Hex(20, 20))]


GROUP_COMMANDS = """
fleet Gathering 10,2 Picket name=Near role=strike
fleet Gathering 10,15 Picket name=Next role=strike
fleet Gathering 10,25 Picket name=Far role=strike
fleet Gathering 10,6 Picket name=Mule role=convoy
"""


def list_flying_fleets(driver):
    return sorted(
        fleet.name for fleet in driver.world[Fleet] if any(isinstance(order, FlyOrder) for order in fleet.orders)
    )


@pytest.mark.rule("HF-18")
def test_the_nearest_strike_groups_are_proposed_and_fly_at_full_speed(driver):
    driver.run_commands(GROUP_COMMANDS + "alarm 10,7")
    assert not list_flying_fleets(driver)
    # 2,000 km at 400 km/h and a quarter more.
    assert "Near makes for 10,7, and will be there at R1 04:00" in driver.run_commands("decide 1 send")
    assert list_flying_fleets(driver) == ["Near", "Next"]
    driver.run_commands("run 04:00")
    assert driver.find_entity(Fleet, "Near").at == Hex(10, 7)


@pytest.mark.rule("HF-18")
def test_the_master_can_send_others(driver):
    driver.run_commands(GROUP_COMMANDS + "alarm 10,7\nrespond 1 Far")
    assert (list_flying_fleets(driver), driver.world[Stop].ids) == (["Far"], [])


@pytest.mark.rule("HF-18")
def test_the_enemy_goes_where_the_alarm_was_and_not_where_the_fleet_is(driver):
    driver.run_commands("edit clock stops alarm=no\nadd city Mari at=20,18 owner=Gathering")
    driver.run_commands("fleet Gathering 10,20 Picket name=Hunter role=strike\nroute Asel 5 at 6 start=07:00\nrun end")
    assert (driver.find_entity(Fleet, "Hunter").at, driver.find_entity(Fleet, "Asel").at) == (Hex(20, 20), Hex(20, 25))


@pytest.mark.rule("HF-18")
def test_carrier_and_missile_groups_launch_at_an_alarm(driver):
    driver.run_commands(
        "fleet Gathering 10,8 Aerie name=Deck role=carrier\nfleet Gathering 10,9 Quiver name=Bow role=missile"
    )
    driver.run_commands("alarm 10,7\ndecide 1 send")
    assert (len(driver.world[Strike]) >= 2, list_flying_fleets(driver)) == (True, [])


@pytest.mark.rule("HF-18")
def test_a_patrol_goes_round_rests_and_reports_by_radio(driver):
    driver.run_commands("fleet Gathering Ur Picket name=Rover role=strike\npatrol Rover Kish, Ur")
    positions = [driver.run_commands(f"run {hour}") and driver.find_entity(Fleet, "Rover").at for hour in (2, 6, 8)]
    assert positions == [Hex(2, 6), Hex(2, 6), Hex(2, 8)]
    assert [radiogram.text for radiogram in driver.world[Radiogram]] == ["Rover is under way and bound for Kish."]
    assert "bound for Kish" in driver.compose_report("Asel")


def test_a_reminder_stops_the_clock_and_can_be_moved(driver):
    assert "Stop: Reminder: Tea" in driver.run_commands("remind 10:00 Tea\nretime reminder-1 12:30\nrun end")
    assert (driver.world.get_singleton(Clock).now, driver.world[Timer].ids) == (750, [])
