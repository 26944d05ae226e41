import pytest

from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.core import Stop
from gmdesk_rules.games.highfleet.queries.sensors import compute_sensor_radii
from gmdesk_rules.games.highfleet.queries.squadrons import build_squadron
from gmdesk_rules.games.highfleet.rules.sensors import (
    SensorRadii,
    compute_lock_range,
    compute_range_step,
    compute_sensor_radius,
)
from gmdesk_rules.games.highfleet.state.arsenal import WeaponKind
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.knowledge import Bearing, Contact, EchoType, KnownCity

# Radii: radars Kite 3 and Eagle 4, ELINT Whisper 3, infrared Viper 2, fire control Needle 2.
SENSOR_SETUP_COMMANDS = """
edit map columns=30 rows=30
edit fleet Asel at=20,20
add ship class Picket speed=400 tanks=1000 sensors=Kite
fleet Gathering 20,17 Picket name=Stranger role=strike
"""


@pytest.fixture
def driver(driver):
    """An enemy has landed three hexes north of Asel, far from any city."""
    driver.run_commands(SENSOR_SETUP_COMMANDS)
    return driver


def list_active_tracks(driver, track_type):
    return driver.world[track_type].where(side="asel", lost=None)


@pytest.mark.rule("HF-19")
@pytest.mark.parametrize(("km", "radius"), [(10, 1), (99, 1), (100, 2), (112, 2), (400, 3), (500, 3), (800, 4)])
def test_sensor_radius_follows_the_range(km, radius):
    assert compute_sensor_radius(km) == radius


@pytest.mark.rule("HF-19")
@pytest.mark.parametrize(("damage", "radius"), [(0, 4), (1, 3), (25, 3), (26, 2), (45, 1), (50, 0)])
def test_damage_scales_the_kilometres(driver, damage, radius):
    driver.run_commands(f"edit ship class Skiff sensors=Eagle\nedit ship Skiff damage.radar={damage}")
    assert (
        compute_sensor_radii(
            driver.world, build_squadron(driver.world, driver.find_entity(Fleet, "Asel")).vessels
        ).radar
        == radius
    )


@pytest.mark.rule("HF-19")
def test_a_fleet_uses_its_best_sensor_of_each_kind(driver):
    driver.run_commands("edit ship class Skiff sensors=Eagle,Viper\nadd ship Spare fleet=Asel ship_class=Picket")
    assert compute_sensor_radii(
        driver.world, build_squadron(driver.world, driver.find_entity(Fleet, "Asel")).vessels
    ) == SensorRadii(radar=4, infrared=2)


@pytest.mark.rule("HF-20")
@pytest.mark.parametrize(
    ("mode", "flying", "expected_echo"),
    [("air", True, EchoType.FLYING), ("air", False, None), ("ground", True, None), ("ground", False, EchoType.LANDED)],
)
def test_radar_sweeps_the_air_or_the_ground(driver, mode, flying, expected_echo):
    driver.run_commands(
        f"edit ship class Skiff sensors=Kite\nradar Asel {mode}\nadd city Mari at=20,23\nadd city Far at=20,24"
    )
    driver.run_commands(("route Stranger 1 at 12" if flying else "") + "\nrun +0:10")
    assert [(track.at, track.echo) for track in list_active_tracks(driver, Contact)] == (
        [(Hex(20, 17), expected_echo)] if expected_echo else []
    )
    cities = [(track.at, track.title) for track in driver.world[KnownCity].where(side="asel")]
    assert cities == ([(Hex(20, 23), "")] if mode == "ground" else [])


@pytest.mark.rule("HF-20", "HF-21")
def test_infrared_gives_a_hex_and_a_kind_and_is_not_heard(driver):
    driver.run_commands(
        "edit ship class Skiff sensors=Viper\nedit ship class Picket sensors=Whisper\nroute Stranger 1 at 6"
    )
    driver.run_commands("run 00:59")
    assert not list_active_tracks(driver, Contact)
    driver.run_commands("run 01:00")
    report = driver.compose_report("Asel")
    assert "landed fleet at 20,18 by infrared" in report
    assert not any(secret in report for secret in ("Stranger", "Picket", "Gathering", "strike"))
    assert not driver.world[Bearing].ids


@pytest.mark.rule("HF-20")
def test_a_lost_contact_stays_where_it_was_last_seen_and_ages(driver):
    driver.run_commands("edit ship class Skiff sensors=Kite\nradar Asel air\nroute Stranger 4 at 12\nrun 03:00")
    [contact] = driver.world[Contact].where(side="asel")
    assert (contact.at, contact.lost) == (Hex(20, 17), 60)
    assert "02:00 ago" in driver.compose_report("Asel").partition("Contacts")[2]


@pytest.mark.rule("HF-20")
def test_a_new_contact_stops_the_clock_and_starts_the_orders_that_wait_for_it(driver):
    driver.run_commands("edit clock stops contact=yes\nedit ship class Skiff sensors=Viper\nroute Stranger 1 at 6")
    assert "Stop: Asel has a new contact" in driver.run_commands("route Asel 1 at 6 contact\nrun end")
    [stop] = driver.world[Stop]
    assert stop.side == "asel"
    assert "R1 03:40  Asel lands at 20,21" in driver.run_commands(f"decide {stop.id} on\nrun end")


@pytest.mark.rule("HF-21")
@pytest.mark.parametrize(("at", "expected_bearings"), [("20,13", [(12, 4)]), ("20,12", []), ("24,20", [(3, 2)])])
def test_elint_hears_a_radar_when_the_areas_touch(driver, at, expected_bearings):
    driver.run_commands(f"edit ship class Skiff sensors=Whisper\nedit fleet Stranger at={at}\nrun +0:01")
    assert not list_active_tracks(driver, Bearing)
    driver.run_commands("radar Stranger air\nrun +0:01")
    assert [(track.hour, track.step) for track in list_active_tracks(driver, Bearing)] == expected_bearings
    assert at not in driver.compose_report("Asel")


@pytest.mark.rule("HF-21")
def test_range_steps_are_two_hexes_each():
    assert [compute_range_step(hexes) for hexes in (1, 2, 3, 4, 8, 9, 14)] == [1, 1, 2, 2, 4, 5, 5]


@pytest.mark.rule("HF-22")
def test_how_far_fire_control_guides_each_missile():
    radii = SensorRadii(radar=4, fire_control=2)
    assert compute_lock_range(WeaponKind.CRUISE_MISSILE, radii) == 2
    assert compute_lock_range(WeaponKind.TACTICAL_MISSILE, radii) == 4
    assert compute_lock_range(WeaponKind.TACTICAL_MISSILE, radii, at_missile=True) == 2
    assert compute_lock_range(WeaponKind.TACTICAL_MISSILE, SensorRadii(radar=4)) == 0
    assert [compute_lock_range(WeaponKind.BALLISTIC_MISSILE, radii, scouted=known) for known in (False, True)] == [
        0,
        None,
    ]


@pytest.mark.rule("HF-22")
def test_a_lock_needs_a_contact_in_reach_and_ends_with_it(driver):
    driver.run_commands("edit ship class Skiff sensors=Kite,Needle\nradar Asel ground\nrun +0:01")
    with pytest.raises(RuleViolationError, match="HF-22"):
        driver.run_commands("lock Asel 1 Kh-15")
    driver.run_commands("lock Asel 1 A-100")
    assert [contact.locked_by for contact in list_active_tracks(driver, Contact)] == ["asel"]
    driver.run_commands("radar Asel off\nrun +0:01")
    assert [contact.locked_by for contact in driver.world[Contact]] == [None]


@pytest.mark.parametrize(("hours", "at", "stops"), [(11, "20,17", 0), (12, "20,17", 1), (1, "20,18", 1)])
def test_a_track_that_is_soon_regained_is_a_stop_only_if_it_is_nearer(driver, hours, at, stops):
    driver.run_commands("edit ship class Skiff sensors=Kite\nradar Asel ground\nrun +0:01\nradar Asel off")
    driver.run_commands(f"run +{hours}\nedit clock stops contact=yes\nedit fleet Stranger at={at} morale=9")
    driver.run_commands("radar Asel ground\nrun +0:01")
    assert len(driver.world[Stop]) == stops
    assert "new contact: #2" in driver.compose_report("Asel")


def test_an_object_that_two_fleets_detect_at_once_is_one_stop(driver):
    driver.run_commands(
        "edit clock stops contact=yes\nedit ship class Skiff sensors=Viper\nfleet Asel 21,19 Skiff name=Scout free"
    )
    driver.run_commands("edit fleet Stranger at=20,18\nrun +0:01")
    assert len(driver.world[Stop]) == 1


@pytest.mark.parametrize(("at", "is_reported"), [("20,20", False), ("21,20", True)])
def test_a_radar_that_the_side_hears_already_is_no_stop_and_from_that_hex_no_news(driver, at, is_reported):
    driver.run_commands(
        "edit ship class Skiff sensors=Whisper\nradar Stranger air\nrun +0:01\nedit clock stops contact=yes"
    )
    driver.run_commands(f"fleet Asel {at} Skiff name=Scout free\nrun +0:01")
    assert not driver.world[Stop].ids
    assert ("E2" in driver.compose_report("Asel")) == is_reported


def test_tracks_are_listed_by_number_and_called_by_it(driver):
    driver.run_commands("edit ship class Skiff sensors=Whisper")
    driver.run_commands(
        "".join(f"fleet Gathering 20,17 Picket name=P{n}x\nradar P{n}x air\n" for n in range(10)) + "run +0:01"
    )
    assert driver.render_pane("radio").index("E2 ") < driver.render_pane("radio").index("E10 ")
    assert driver.world[Bearing]["asel-10"].display_name == "E10"
