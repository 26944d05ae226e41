"""Missiles and aircraft between their launch and their target."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gmdesk_rules.engine.actions.runner import run_action
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.loader import create_world
from gmdesk_rules.engine.state.changes import apply_changes
from gmdesk_rules.games.highfleet.actions.clock import RunClock
from gmdesk_rules.games.highfleet.rules.game_time import format_clock_time
from gmdesk_rules.games.highfleet.rules.strikes.courses import is_in_cone
from gmdesk_rules.games.highfleet.state.commanders import Commander
from gmdesk_rules.games.highfleet.state.orders import SeekerCone
from gmdesk_rules.games.highfleet.state.settings import Clock
from gmdesk_rules.games.highfleet.state.strikes import ScoutingReport, Strike, StrikeStage
from gmdesk_rules.games.highfleet.state.timers import Timer


@pytest.mark.rule("HF-38")
def test_a_cruise_missile_passes_what_lies_between_and_falls_at_its_range(strike_driver):
    strike_driver.create_fleets("Silo", "Hulk", at="5,11").run_commands("launch Asel Kh-15 1 2 at 12")
    # 1,600 km at 900 km/h.
    assert "R1 01:47  Kh-15 A1 finds no target, and falls at 5,8" in strike_driver.run_commands("run end")
    assert (
        strike_driver.get_damage("Hulk B1"),
        strike_driver.strikes,
        strike_driver.get_vessel("Silo A1").get_missile_stock("kh-15").remaining,
    ) == ({}, [], 3)


@pytest.mark.rule("HF-38")
@pytest.mark.parametrize(("course", "hours"), [(12, [12, 12]), (4, [4, 4]), (3, [2, 4]), (11, [10, 12])])
def test_past_its_hex_it_flies_straight_or_zigzags(strike_driver, course, hours):
    strike_driver.create_fleets("Silo").run_commands(f"launch Asel Kh-15 1 1 at 12 course={course}")
    strike_driver.run_commands("run 01:20")
    assert strike_driver.strikes[0].at == Hex(5, 11).get_neighbour(hours[0]).get_neighbour(hours[1])


@pytest.mark.rule("HF-38")
def test_the_cone_is_a_right_angle_three_deep():
    seeker = Hex(10, 10)
    hexes = [Hex(column, row) for column in range(20) for row in range(20)]
    cones = [{position for position in hexes if is_in_cone(seeker, cone, position)} - {seeker} for cone in SeekerCone]
    assert sorted(position for cone in cones for position in cone) == [
        candidate for candidate in hexes if 0 < seeker.measure_distance(candidate) <= 3
    ]
    assert [is_in_cone(seeker, SeekerCone.UP, Hex(10, row)) for row in (6, 7, 9, 11)] == [False, True, True, False]
    assert is_in_cone(seeker, SeekerCone.RIGHT, seeker.get_neighbour(2))


@pytest.mark.rule("HF-38")
@pytest.mark.parametrize(("cone", "is_found"), [("up", True), ("down", False)])
def test_a_radar_seeker_chases_what_is_in_its_cone(strike_driver, cone, is_found):
    strike_driver.create_fleets("Silo", "Hulk", at="6,9").run_commands(
        f"launch Asel Kh-15 1 1 at 12 cone={cone}\nrun end"
    )
    assert bool(strike_driver.get_damage("Hulk B1")) is is_found


@pytest.mark.rule("HF-38")
@pytest.mark.parametrize(
    ("at", "radar", "is_homing"), [("5,4", "air", True), ("5,3", "air", False), ("5,10", "off", False)]
)
def test_an_anti_radar_seeker_homes_when_the_areas_touch(strike_driver, at, radar, is_homing):
    # Radii of 2 and 4 touch at 7 hexes.
    strike_driver.create_fleets("Silo", "Beacon", at).run_commands(
        f"force radar Borz {radar}\nlaunch Asel Kh-15R 1 1 at 12 course=6"
    )
    assert ("homes on Borz" in strike_driver.run_commands("run end")) is is_homing
    assert strike_driver.get_damage("Beacon B1") == {}


@pytest.mark.rule("HF-22", "HF-38")
def test_a_locked_missile_needs_no_hex_and_follows_its_ship(strike_driver):
    strike_driver.create_fleets("Silo", "Ark, Hulk").run_commands(
        "radar Asel ground\nrun +0:01\nlaunch Asel Kh-15 1 lock=1 ships=B2"
    )
    strike_driver.run_commands("edit fleet Borz at=5,8")
    strike_driver.run_with_faces("run +2:00", 2)
    assert (strike_driver.get_damage("Ark B1"), strike_driver.get_damage("Hulk B2")) == ({}, {"hull": 400})


@pytest.mark.rule("HF-39")
def test_a_ballistic_missile_hits_only_what_stands_in_its_hex(strike_driver):
    strike_driver.create_fleets("Silo", "Hulk", at="5,5").run_commands("route Borz 1 at 12\nlaunch Asel R-3 1 7 at 12")
    assert "R1 00:34  R-3 A1 finds no target, and falls at 5,5" in strike_driver.run_commands("run +3:00")
    strike_driver.run_commands("edit fleet Borz at=5,5\nlaunch Asel R-3 1 7 at 12")
    strike_driver.run_with_faces("run +1:00", 2, 1)
    assert strike_driver.get_damage("Hulk B1") == {"hull": 600}


@pytest.mark.rule("HF-39")
def test_a_ship_can_be_named_for_two_rounds_after_scouting(strike_driver):
    launch = "launch Asel R-3 1 to=5,9 ships=B2"
    strike_driver.create_fleets("Silo, Deck", "Ark, Hulk").assert_refused(launch, "not scouted.*HF-39")
    strike_driver.run_commands(f"sortie Asel La-29 to=5,9 unarmed=yes\nrun end\nrun 35:00\n{launch}")
    strike_driver.run_with_faces("run end", 2, 1)
    assert strike_driver.get_damage("Hulk B2") == {"hull": 600}
    strike_driver.assert_refused(launch, "not scouted.*HF-39")


@pytest.mark.rule("HF-22", "HF-38", "HF-39", "HF-42", "HF-43")
@pytest.mark.parametrize(
    ("command", "pattern"),
    [
        ("launch Asel Kh-15 1 5 at 12", "5 hexes; the limit is 4.*HF-38"),
        ("launch Asel R-3 1 8 at 12", "8 hexes; the limit is 7.*HF-39"),
        ("launch Asel Kh-15 5 2 at 12", "4 aboard, not 5.*HF-38"),
        ("force launch Asel A-100N 1 2 at 12", "0 aboard, not 1.*HF-38"),
        ("force launch Asel R-9 1 2 at 12", "does not fly on the world map.*HF-38"),
        ("launch Asel Kh-15 1 lock=1", "4 hexes; the limit is 3.*HF-22"),
        ("launch Asel R-3 1 lock=1", "not scouted.*HF-39"),
        ("force launch Asel Kh-15 1 lock=7", "#7 is not on its sensors.*HF-22"),
        ("launch Asel Kh-15 1 2 at 12 ships=B1", "Without a lock.*HF-22"),
        ("launch Asel Kh-15 1", "Name one target"),
        ("launch Asel Kh-15 1 2 at 12 to=5,9", "does not apply here"),
        ("force launch Asel R-3 1 6 at 8", "map"),
        ("sortie Asel La-29, T-7 to=5,8", "4 hexes; the limit is 3.*HF-43"),
        ("force sortie Asel T-7: 4 to=5,9", "3 aboard, not 4.*HF-43"),
        ("sortie Asel La-29 to=5,9 arms=K-13", "carry: Rocket pod, Bomb.*HF-43"),
        ("intercept Asel 1", "neither missiles nor aircraft.*HF-42"),
    ],
)
def test_an_illegal_launch_is_refused(strike_driver, command, pattern):
    strike_driver.create_fleets("Silo, Deck", "Hulk", at="5,8").run_commands("radar Asel ground\nrun +0:01")
    strike_driver.assert_refused(command, pattern)


def test_a_forced_launch_goes_beyond_the_range(strike_driver):
    assert "falls at 5,3" in strike_driver.create_fleets("Silo").run_commands(
        "force launch Asel R-3 1 9 at 12\nrun end"
    )


def test_a_launch_waits_for_the_orders_before_it(strike_driver):
    strike_driver.create_fleets("Silo").run_commands("route Asel 1 at 12\nlaunch Asel R-3 1 7 at 12")
    assert strike_driver.strikes == []
    assert "R1 02:00  Asel launches R-3 A1 (R-3 ×1) at 5,4" in strike_driver.run_commands("run end")


@pytest.mark.rule("HF-43")
def test_a_sortie_is_safe_if_the_carrier_moves_one_hex(strike_driver):
    strike_driver.create_fleets("Deck").run_commands("sortie Asel La-29: 2 to=5,9\nroute Asel 1 at 6")
    # 7 hexes at 600 km/h, which is more than 2.2 × 3.
    assert "R1 04:40  Asel takes aboard aircraft ×2" in strike_driver.run_commands("run end")


@pytest.mark.rule("HF-43")
def test_aircraft_crash_when_their_endurance_is_spent(strike_driver):
    strike_driver.create_fleets("Deck").run_commands(
        "sortie Asel La-29: 2 to=5,9\nroute Asel 3 at 6\nedit fleet Asel at=5,14"
    )
    assert "R1 04:00  La-29 A1 has nowhere to land, and crashes at 5,12" in strike_driver.run_commands("run end")
    assert strike_driver.get_vessel("Deck A1").get_aircraft_stock("la-29").remaining == 1


@pytest.fixture
def parked_driver(strike_driver):
    strike_driver.create_fleets("Deck").run_commands(
        "city Ur 5,10 trade hub owner=Asel\nsortie Asel La-29: 2 to=5,9\nedit fleet Asel at=5,14"
    )
    assert "R1 02:40  La-29 A1 lands at Ur" in strike_driver.run_commands("run +3:00")
    return strike_driver


@pytest.mark.rule("HF-43")
def test_aircraft_left_in_a_city_for_two_rounds_are_lost(parked_driver):
    parked_driver.run_commands("run R3 02:39")
    assert [strike.stage for strike in parked_driver.strikes] == [StrikeStage.PARKED]
    assert "R3 02:40  Nobody came for La-29 A1" in parked_driver.run_commands("run")
    assert parked_driver.strikes == []


@pytest.mark.rule("HF-43")
def test_a_carrier_fetches_aircraft_from_a_city(parked_driver):
    parked_driver.run_commands("fly Asel Ur\nrun end")
    assert (parked_driver.get_vessel("Deck A1").get_aircraft_stock("la-29").remaining, parked_driver.strikes) == (3, [])
    assert list(parked_driver.driver.world[Timer]) == []


@pytest.mark.rule("HF-43")
def test_aircraft_can_be_recalled_and_missiles_cannot(strike_driver):
    strike_driver.create_fleets("Deck, Silo").run_commands(
        "sortie Asel La-29 to=5,9\nlaunch Asel Kh-15 1 to=5,9\nrun +0:40"
    )
    strike_driver.assert_refused("recall Kh-15", "cannot be called back.*HF-38")
    assert "R1 01:20  Asel takes aboard" in strike_driver.run_commands("recall La-29\nrun end")


@pytest.mark.rule("HF-45")
def test_a_carrier_readies_one_of_each_type_in_two_hours(strike_driver):
    strike_driver.create_fleets("Deck").run_commands("sortie Asel La-29: 3, T-7: 3 to=5,9\nrun 05:59")
    strike_driver.assert_refused("sortie Asel La-29 to=5,9", "0 ready, not 1.*HF-45")
    strike_driver.run_commands("run 08:00")
    strike_driver.assert_refused("sortie Asel T-7: 3 to=5,9", "2 ready, not 3.*HF-45")
    strike_driver.run_commands("sortie Asel La-29: 2, T-7: 2 to=5,9")
    strike_driver.assert_refused("sortie Asel La-29 to=5,9", "0 ready, not 1.*HF-45")


def test_rearming_replaces_what_is_gone_but_not_what_is_in_the_air(strike_driver):
    strike_driver.create_fleets("Deck, Silo").run_commands(
        "city Ur 5,12 trade hub owner=Asel\nedit ship Deck flown_off=La-29:1"
    )
    strike_driver.run_commands("sortie Asel La-29 to=5,9\nlaunch Asel Kh-15 2 to=5,9\nrearm Asel")
    assert strike_driver.driver.find_entity(Commander, "Asel").gold == 175_000 - 2 * 1500 - 2000
    assert (
        strike_driver.get_vessel("Deck A1").get_aircraft_stock("la-29").remaining,
        strike_driver.get_vessel("Silo A2").get_missile_stock("kh-15").remaining,
    ) == (2, 4)


def test_several_short_runs_give_the_state_of_one_long_run(strike_driver):
    strike_driver.create_fleets("Silo, Deck, Flak", "Ark, Deck, Flak, Guard, Silo").run_commands("""
        edit clock stops strike=no
        fleet Gathering 8,12 Silo, Deck, Flak name=Foe role=carrier
        radar Asel air
        radar Borz air
        launch Borz Kh-15 2 1 at 6
        sortie Borz T-7: 2 to=5,12
        route Borz 2 at 2
        run +0:01
        intercept Asel 3
        intercept Asel 1 aircraft=T-7:2
        launch Asel Kh-15R 2 1 at 12
        sortie Asel La-29: 3 to=8,12 start=1:00
        launch Foe R-3 1 to=5,12 start=2:30
        route Asel 1 at 8
    """)

    def run_until_times(*times):
        tables = strike_driver.driver.world.tables
        for time in times:
            now = create_world(tables).get_singleton(Clock).now
            tables = apply_changes(
                tables, run_action(create_world(tables), RunClock(until=f"+{format_clock_time(time - now)}")).changes
            )
        return tables

    midway_tables, final_tables = run_until_times(200), run_until_times(600)
    assert create_world(midway_tables)[Strike].ids
    assert create_world(final_tables)[ScoutingReport].ids

    @settings(max_examples=15, suppress_health_check=list(HealthCheck))
    @given(st.sets(st.integers(2, 199), max_size=8))
    def assert_same_state(times):
        assert run_until_times(*sorted(times), 200) == midway_tables

    assert_same_state()
    assert run_until_times(*range(2, 130), *range(130, 601, 10)) == final_tables


@pytest.mark.rule("HF-43")
def test_aircraft_sent_to_a_city_fly_past_their_carrier(strike_driver):
    strike_driver.create_fleets("Deck").run_commands(
        "city Ur 5,13 trade hub owner=Asel\nsortie Asel La-29 to=5,9\nrun +0:40\nrecall La-29 Ur"
    )
    assert "R1 02:00  La-29 A1 lands at Ur" in strike_driver.run_commands("run end")
