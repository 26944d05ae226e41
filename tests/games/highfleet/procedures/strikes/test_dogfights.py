"""Borz's fleet, with its radar on, meets what Asel sends."""

import pytest

from gmdesk_rules.games.highfleet.state.strikes import StrikeStage


def _run_until_warning(strike_driver, launch):
    strike_driver.create_fleets("Silo, Deck", "Deck, Silo").run_commands(f"radar Borz air\n{launch}\nrun end")


@pytest.mark.rule("HF-22", "HF-42")
def test_an_a100_always_brings_down_a_missile_and_its_warhead(strike_driver):
    _run_until_warning(strike_driver, "launch Asel R-3N 1 to=5,9")
    strike_driver.run_commands("decide 1 meet")
    assert "Shot down: 1" in strike_driver.run_with_faces("run +1:00")
    assert (
        strike_driver.get_damage("Deck B1"),
        strike_driver.get_damage("Silo B2"),
        strike_driver.strikes,
        strike_driver.stops,
    ) == ({}, {}, [], [])


@pytest.mark.rule("HF-22", "HF-42")
def test_an_a100_is_guided_only_within_fire_control_and_only_at_missiles(strike_driver):
    strike_driver.create_fleets("Silo, Deck", "Silo", at="5,8").run_commands(
        "radar Borz air\nlaunch Asel Kh-15 1 to=5,8\nrun +0:01"
    )
    strike_driver.assert_refused("intercept Borz 1 missile=A-100", "4 hexes; the limit is 3")
    strike_driver.run_commands("sortie Asel T-7 to=5,8\nrun +0:25")
    strike_driver.assert_refused("intercept Borz 2 missile=A-100", "cannot intercept.*HF-42")


@pytest.mark.rule("HF-42")
@pytest.mark.parametrize(("faces", "expected_durability"), [((1, 1), 60), ((1, 2), 20)])
def test_a_k13_misses_a_missile_on_1_of_5(strike_driver, faces, expected_durability):
    _run_until_warning(strike_driver, "launch Asel Kh-15 1 to=5,9")
    strike_driver.run_commands("intercept Borz 1 aircraft=T-7\nrun end")
    assert strike_driver.run_with_faces("impact T-7", *faces).count("1d5") == 2
    assert strike_driver.strikes[0].flyers[0].durability == expected_durability


@pytest.mark.rule("HF-42")
def test_hitting_a_nuclear_missile_kills_each_pilot_on_1_or_2_of_4(strike_driver):
    _run_until_warning(strike_driver, "edit weapon Kh-15 nuclear=yes durability=40\nlaunch Asel Kh-15 1 to=5,9")
    strike_driver.run_commands("intercept Borz 1 aircraft=T-7:3\nrun end")
    assert strike_driver.run_with_faces("impact T-7", 2, 1, 2, 3).count("1d4") == 3
    assert [[flyer.number for flyer in strike.flyers] for strike in strike_driver.strikes] == [[3]]


@pytest.mark.rule("HF-42")
@pytest.mark.parametrize(("first", "survivor"), [(1, "borz"), (2, "asel")])
def test_1_gives_the_interceptors_the_first_shot(strike_driver, first, survivor):
    _run_until_warning(strike_driver, "sortie Asel T-7 to=5,9")
    strike_driver.run_commands("decide 1 meet\nrun end")
    strike_driver.run_with_faces("impact T-7 B1", first, 2, 3)
    assert [strike.side for strike in strike_driver.strikes] == [survivor]


@pytest.mark.rule("HF-42")
def test_a_dogfight_ends_with_the_missiles(strike_driver):
    _run_until_warning(strike_driver, "sortie Asel T-7 to=5,9")
    strike_driver.run_commands("decide 1 meet\nrun end")
    strike_driver.run_with_faces("impact T-7 B1", 1, 1, 2, 1, 2)
    assert [strike.stage for strike in strike_driver.strikes] == [StrikeStage.OUTBOUND, StrikeStage.RETURNING]


@pytest.mark.rule("HF-42")
def test_an_attack_waits_for_its_interception(strike_driver):
    strike_driver.create_fleets("Silo", "Deck").run_commands("launch Asel Kh-15 1 to=5,9\nrun end\ndecide 1 meet")
    strike_driver.assert_refused("impact Kh-15", "interception by T-7 B1 first.*HF-42")
    strike_driver.run_with_faces("impact T-7", 2, 2)
    assert (strike_driver.get_damage("Deck B1"), strike_driver.stops) == ({}, [])


@pytest.mark.rule("HF-42")
def test_it_is_too_late_to_intercept_an_attack_that_has_begun(strike_driver):
    strike_driver.create_fleets("Silo", "Flak, Silo").run_commands(
        "launch Asel R-3N 1 to=5,9\nrun end\nimpact R-3N turns=1"
    )
    strike_driver.assert_refused("intercept Borz 1 missile=A-100", "too late.*HF-42")


@pytest.mark.rule("HF-41", "HF-42", "HF-43", "HF-44", "HF-45")
def test_an_intercepted_air_raid(strike_driver):
    strike_driver.create_fleets("Deck", "Deck, Flak").run_commands(
        "radar Borz air\nsortie Asel La-29: 3 to=5,9 ships=B1\nrun end"
    )
    strike_driver.run_commands("intercept Borz 1 aircraft=T-7\nrun end")
    # One K-13 misses and one kills. The La-29s have nothing to answer with, so nobody rolls for the first shot.
    assert "Shot down: 1" in strike_driver.run_with_faces("impact T-7", 2, 3)
    assert "R1 02:00  La-29 A1 sees a fleet at 5,9: Deck, size 2." in strike_driver.run_with_faces("run end", 2, 1)
    strike_driver.run_commands("defend La-29 Flak salvo=3")
    # The ships go first: the Deck has no guns, aircraft 2 hits with all it has, and the Flak kills aircraft 3.
    strike_driver.run_with_faces("impact La-29", 2, 1, 2, 3)
    assert strike_driver.get_damage("Deck B1") == {"hull": 200, "guns": 20}
    assert (
        "R1 04:00  Asel takes aboard aircraft ×1 of La-29 A1. All are ready by R1 06:00"
        in strike_driver.run_commands("run end")
    )
    assert (
        strike_driver.get_vessel("Deck A1").get_aircraft_stock("la-29").remaining,
        strike_driver.get_vessel("Deck B1").get_aircraft_stock("t-7").remaining,
    ) == (1, 3)
    assert (strike_driver.strikes, strike_driver.stops) == ([], [])


def test_the_step_that_downs_the_last_aircraft_ends_the_fight(strike_driver):
    _run_until_warning(strike_driver, "sortie Asel La-29 to=5,9")
    strike_driver.run_commands("intercept Borz 1 aircraft=T-7:2\nrun end")
    strike_driver.run_with_faces("impact T-7 turns=1", 3)
    assert ([strike.stage for strike in strike_driver.strikes], strike_driver.stops) == ([StrikeStage.RETURNING], [])


@pytest.mark.rule("HF-42")
def test_the_master_declares_the_targets_of_a_dogfight(strike_driver):
    _run_until_warning(strike_driver, "sortie Asel La-29: 3 to=5,9")
    strike_driver.run_commands("intercept Borz 1 aircraft=T-7\nrun end")
    strike_driver.assert_refused("impact T-7 targets=4", "numbered 1, 2, 3")
    strike_driver.run_with_faces("impact T-7 targets=3", 2, 3)
    assert [
        flyer.number for strike in strike_driver.strikes if strike.side == "asel" for flyer in strike.surviving_flyers
    ] == [
        1,
        2,
    ]
