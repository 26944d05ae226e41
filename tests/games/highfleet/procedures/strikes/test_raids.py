"""Impact, point defence and air raids."""

import pytest

from gmdesk_rules.games.highfleet.rules.strikes.damage import compute_cascade_damage
from gmdesk_rules.games.highfleet.state.arsenal import Element, ShipClass
from gmdesk_rules.games.highfleet.state.fleets import Fleet

WEAK_LAUNCH_TEMPLATE = "edit weapon R-3 damage={}\nlaunch Asel R-3 1 to=5,9"


@pytest.mark.rule("HF-40")
def test_the_target_is_rolled_in_alphabetical_order(strike_driver):
    strike_driver.create_fleets("Silo", "Hulk, Ark, Beacon").run_commands(WEAK_LAUNCH_TEMPLATE.format(100))
    strike_driver.run_with_faces("run +1:00", 2, 2)
    assert [strike_driver.get_damage(name) for name in strike_driver.list_ship_names("borz")] == [{}, {"hull": 100}, {}]
    assert strike_driver.get_damage("Beacon B3")


@pytest.mark.rule("HF-40")
@pytest.mark.parametrize(
    ("points", "face", "expected_damage"),
    [
        (200, 1, {"hull": 200}),
        (250, 1, {"hull": 200, "guns": 50}),
        (350, 1, {"hull": 250, "guns": 100}),
        (499, 1, {"hull": 300, "guns": 100, "engines": 99}),
        (400, 2, {"hull": 400}),
    ],
)
def test_damage_cascades_on_1_and_hits_only_the_hull_on_2(strike_driver, points, face, expected_damage):
    strike_driver.create_fleets("Silo", "Hulk").run_commands(WEAK_LAUNCH_TEMPLATE.format(points))
    strike_driver.run_with_faces("run +1:00", face)
    assert strike_driver.get_damage("Hulk B1") == expected_damage


@pytest.mark.rule("HF-40")
def test_a_cascade_goes_on_until_a_vital_element_is_gone(strike_driver):
    vessel = strike_driver.create_fleets("Hulk").get_vessel("Hulk A1")
    assert compute_cascade_damage(vessel, 2400) == {Element.HULL: 300, Element.GUNS: 100, Element.ENGINES: 100}
    durability = {Element.HULL: 400, Element.RADAR: 10, Element.TANKS: 30}
    bare_vessel = vessel._replace(design=ShipClass(name="Bare", durability=durability, armour={Element.HULL: 400}))
    assert compute_cascade_damage(bare_vessel, 305) == {Element.HULL: 300, Element.RADAR: 5}
    assert compute_cascade_damage(bare_vessel, 2400) == {Element.HULL: 600, Element.RADAR: 10, Element.TANKS: 30}


@pytest.mark.rule("HF-33", "HF-40")
def test_casualties_are_rolled_once_for_a_strike(strike_driver):
    strike_driver.create_fleets("Silo", "Hulk").run_commands(
        "edit weapon R-3 damage=240\nedit ship Hulk armour_lost.hull=320"
    )
    strike_driver.run_commands("launch Asel R-3 2 to=5,9")
    # The hull loses 160, and then the last 240: the ship is destroyed, and up to half of its crew survive.
    # The last die is for the tarkhan.
    assert "1d50" in strike_driver.run_with_faces("run +1:00", 2, 2, 7, 1)
    strike_driver.run_commands(
        "fleet Borz 5,9 Ark free\nedit ship Ark armour_lost.hull=400\nedit weapon Kh-15 damage=40"
    )
    strike_driver.run_commands("launch Asel Kh-15 2 to=5,9")
    assert "1d20" in strike_driver.run_with_faces("run +2:00", 2, 2, 13)
    assert strike_driver.get_vessel("Ark").crew.remaining == 87


def _start_attack(strike_driver, ship, launch):
    """A strike of Asel's over one ship of Borz's, waiting for its defence."""
    strike_driver.create_fleets("Silo, Deck", ship).run_commands(
        f"edit weapon R-3 durability=500\nedit aircraft La-29 durability=500\n{launch}"
    )
    strike_driver.run_commands("run end")


@pytest.mark.rule("HF-41")
@pytest.mark.parametrize(
    ("gun", "face", "damage"),
    [("2A37", None, 20), ("AK-725", 2, 0), ("AK-725", 3, 64), ("AK-100", 3, 0), ("AK-100", 4, 84)],
)
def test_guns_against_missiles(strike_driver, gun, face, damage):
    _start_attack(strike_driver, "Flak", "launch Asel R-3 1 to=5,9")
    strike_driver.run_commands(f"defend R-3 Flak gun={gun}")
    output = strike_driver.run_with_faces("impact R-3 turns=2", *([face] if face else []))
    assert ("1d5" in output, strike_driver.strikes[0].flyers[0].durability) == (bool(face), 500 - damage)


@pytest.mark.rule("HF-41")
def test_an_r9_misses_a_missile_on_1_of_4(strike_driver):
    _start_attack(strike_driver, "Guard", "launch Asel R-3 1 to=5,9")
    assert strike_driver.run_with_faces("impact R-3 turns=2", 1, 2).count("1d4") == 2
    assert (
        strike_driver.strikes[0].flyers[0].durability,
        strike_driver.get_vessel("Guard B1").get_missile_stock("r-9").remaining,
    ) == (455, 4)


@pytest.mark.rule("HF-41")
@pytest.mark.parametrize(
    ("ship", "faces", "die", "damage"),
    [("Flak", [2], "1d4", 0), ("Flak", [3], "1d4", 30), ("Guard", [2, 3], "1d5", 45)],
)
def test_fire_against_aircraft(strike_driver, ship, faces, die, damage):
    _start_attack(strike_driver, ship, "sortie Asel La-29 to=5,9")
    assert die in strike_driver.run_with_faces("impact La-29 turns=2", 2, *faces)
    assert strike_driver.strikes[0].flyers[0].durability == 500 - damage


@pytest.mark.rule("HF-41")
@pytest.mark.parametrize(
    ("command", "pattern"),
    [
        ("defend La-29 Flak gun=AK-725", "count against it: 2A37.*HF-41"),
        ("defend La-29 Guard salvo=0 missiles=1,1,1", "at most 2.*HF-41"),
        ("defend La-29 Flak salvo=3", "numbered 1, 2"),
        ("defend La-29 Silo", "Silo"),
        ("impact La-29 ships=Silo", "Silo"),
    ],
)
def test_an_illegal_declaration_is_refused(strike_driver, command, pattern):
    _start_attack(strike_driver, "Flak, Guard", "sortie Asel La-29: 2 to=5,9")
    strike_driver.assert_refused(command, pattern)


@pytest.mark.rule("HF-41")
def test_an_owner_is_asked_only_if_he_has_a_defence(strike_driver):
    strike_driver.create_fleets("Silo", "Guard").run_commands(
        "edit ship Guard damage.fire_control=1\nedit ship class Guard durability.fire_control=1"
    )
    strike_driver.run_commands("edit weapon R-3 damage=10\nlaunch Asel R-3 1 to=5,9\nrun +1:00")
    assert (strike_driver.stops, strike_driver.get_vessel("Guard B1").get_missile_stock("r-9").remaining) == ([], 6)
    strike_driver.run_commands("edit ship class Guard durability.fire_control=2\nlaunch Asel R-3 1 to=5,9\nrun +1:00")
    assert [stop.side for stop in strike_driver.stops] == ["borz"]


@pytest.mark.rule("HF-41")
def test_radar_warns_before_the_strike_arrives(strike_driver):
    strike_driver.create_fleets("Silo", "Flak, Beacon", at="5,5").run_commands(
        "radar Borz air\nlaunch Asel R-3 1 to=5,5\nrun end"
    )
    assert [str(stop.asked) for stop in strike_driver.stops] == [
        "Borz has a new contact: #1 (missiles at 5,9 by radar). What does it do?"
    ]


def test_the_proposed_fire_stays_on_one_missile_until_it_should_fall(strike_driver):
    strike_driver.create_fleets("Silo", "Dromedary: 4").run_commands(
        "edit weapon Kh-15 durability=10\nlaunch Asel Kh-15 3 to=5,9\nrun end"
    )
    strike_driver.run_commands("impact Kh-15 turns=5")
    assert [flyer.durability for flyer in strike_driver.strikes[0].flyers] == [0, 0, 10]


@pytest.mark.rule("HF-40", "HF-41")
def test_a_conventional_missile_that_is_shot_down_does_nothing(strike_driver):
    strike_driver.create_fleets("Silo", "Flak").run_commands("launch Asel Kh-15 1 to=5,9\nrun end")
    strike_driver.run_with_faces("impact Kh-15", 3)
    assert (strike_driver.get_damage("Flak B1"), strike_driver.strikes, strike_driver.stops) == ({}, [], [])


@pytest.mark.rule("HF-33", "HF-40", "HF-41")
def test_a_nuclear_strike_through_point_defence(strike_driver):
    strike_driver.create_fleets("Silo", "Ark, Flak, Guard, Hulk").run_commands(
        "edit weapon R-3N damage=1000\nlaunch Asel R-3N 1 to=5,9\nrun end"
    )
    assert "Borz is under attack: missiles ×1" in strike_driver.driver.compose_report("Borz")
    strike_driver.run_commands("defend R-3N Flak gun=AK-100\ndefend R-3N Guard salvo=0 missiles=1,1")
    assert "Hulk B4, missile 1 → Ark B1, missile 1 → Guard B3" in strike_driver.run_with_faces(
        "impact R-3N turns=1", 4, 1, 2
    )
    # 84 and 45 bring down its 120, so the second R-9 is not fired.
    assert "R-9 kills" in strike_driver.run_with_faces("impact R-3N turns=2", 4, 2)
    # Half of 1,000 to each, on the hull alone: a quarter of each hull, and so 1-25 of each crew.
    assert strike_driver.run_with_faces("impact R-3N", 2, 5, 6, 7).count("1d25") == 3
    assert [strike_driver.get_damage(name) for name in strike_driver.list_ship_names("borz")] == [
        {"hull": 500},
        {},
        {"hull": 500},
        {"hull": 500},
    ]
    assert [strike_driver.get_vessel(name).crew.remaining for name in strike_driver.list_ship_names("borz")] == [
        94,
        100,
        93,
        95,
    ]
    assert (
        strike_driver.get_vessel("Guard B3").get_missile_stock("r-9").remaining,
        strike_driver.strikes,
        strike_driver.stops,
    ) == (5, [], [])


@pytest.mark.rule("HF-44")
def test_aircraft_see_a_size_on_1_and_a_class_on_2(strike_driver):
    strike_driver.create_fleets("Deck", "Hulk, Flak, Ark").run_commands("sortie Asel La-29 to=5,9 unarmed=yes")
    assert "sees a fleet at 5,9: Flak, size 3, size 1." in strike_driver.run_with_faces("run +2:00", 1, 2, 1)
    assert (strike_driver.stops, strike_driver.strikes[0].flyers[0].durability) == ([], 20)


@pytest.mark.rule("HF-44")
@pytest.mark.parametrize(
    ("flying", "sortie", "faces", "die", "expected_damage"),
    [
        (False, "La-29 arms=Rocket", [], None, 100),
        (False, "La-29 arms=Bomb", [1], "1d5", 0),
        (False, "T-7", [1, 2], "1d5", 120),
        (True, "La-29 arms=Rocket", [1, 2], "1d4", 50),
        (True, "T-7 arms=Bomb", [2, 3], "1d4", 120),
        (True, "T-7 arms=K-13", [], None, 80),
    ],
)
def test_each_aircraft_weapon_hits_by_its_accuracy(strike_driver, flying, sortie, faces, die, expected_damage):
    strike_driver.create_fleets("Deck", "Hulk", at="5,11").run_commands(
        f"sortie Asel {sortie} to=5,11" + "\nroute Borz 1 at 12" * flying
    )
    strike_driver.run_commands("run end")
    output = strike_driver.run_with_faces(f"impact {strike_driver.strikes[0].name}", 1, 2, *faces)
    assert (strike_driver.get_damage("Hulk B1").get("hull", 0), output.count(die or "1d4")) == (
        expected_damage,
        len(faces),
    )


@pytest.mark.rule("HF-44")
@pytest.mark.parametrize(("initiative", "faces", "expected_damage"), [(1, [2, 2, 3], 200), (2, [2, 3], 100)])
def test_aircraft_and_ships_alternate_alphabetically(strike_driver, initiative, faces, expected_damage):
    """The Ark has no guns but takes its turn, so the Flak fires after two aircraft, or after one."""
    strike_driver.create_fleets("Deck", "Flak, Ark").run_commands(
        "sortie Asel La-29: 2 to=5,9 arms=Rocket ships=Ark\nrun end"
    )
    strike_driver.run_commands("defend La-29 Flak salvo=2")
    strike_driver.run_with_faces("impact La-29", initiative, *faces)
    assert (strike_driver.get_damage("Ark B2"), len(strike_driver.strikes[0].flyers)) == ({"hull": expected_damage}, 1)


@pytest.mark.rule("HF-44")
def test_targets_are_fixed_once_a_raid_has_begun(strike_driver):
    _start_attack(strike_driver, "Flak", "sortie Asel La-29: 2 to=5,9")
    strike_driver.run_with_faces("impact La-29 turns=1", 1)
    strike_driver.assert_refused("defend La-29 Flak salvo=2", "fixed beforehand.*HF-44")
    strike_driver.assert_refused("impact La-29 ships=Flak", "does not apply here")


def test_step_by_step_ends_as_all_at_once(strike_driver):
    strike_driver.create_fleets("Deck", "Flak, Guard, Ark").run_commands(
        "sortie Asel La-29: 3, T-7: 3 to=5,9\nrun end\nimpact La-29"
    )
    expected_tables = strike_driver.driver.world.tables
    strike_driver.run_commands("undo")
    while strike_driver.stops:
        strike_driver.run_commands(f"decide {strike_driver.stops[0].id} step")
    assert strike_driver.driver.world.tables == expected_tables


def test_an_attack_ends_with_the_last_ship(strike_driver):
    strike_driver.create_fleets("Silo", "Dromedary").run_commands(
        "launch Asel R-3 2 to=5,9\nrun end\nimpact R-3 turns=3"
    )
    assert (strike_driver.driver.world[Fleet].ids, strike_driver.strikes, strike_driver.stops) == (["asel"], [], [])


@pytest.mark.parametrize(
    ("command", "pattern"),
    [
        ("impact R-3", "has not reached a target"),
        ("impact R-3 on=Asel", "its own side"),
        ("impact R-3 on=Borz", "9 hexes; the limit is 7.*HF-39"),
    ],
)
def test_a_skipped_flight_must_be_possible(strike_driver, command, pattern):
    strike_driver.create_fleets("Silo", "Hulk", at="5,3").run_commands("launch Asel R-3 1 to=5,9")
    strike_driver.assert_refused(command, pattern)
