"""What each side learns of a strike, and what the enemy does about what it knows."""

import pytest

from gmdesk_rules.games.highfleet.state.timers import Alarm

ENEMY_FLEET_COMMANDS = """
edit clock stops alarm=yes
fleet Gathering 5,8 Silo name=Cobra role=missile
fleet Gathering 8,12 Deck name=Talon role=carrier
fleet Gathering 20,2 Silo, Deck name=Distant role=missile
fleet Gathering 9,9 Flak name=Varyag role=strike
"""


@pytest.mark.rule("HF-18")
def test_the_response_to_an_alarm_launches_what_is_in_range(strike_driver):
    strike_driver.create_fleets("Hulk").run_commands(f"{ENEMY_FLEET_COMMANDS}\nalarm 5,12")
    [stop] = strike_driver.stops
    proposal = f"{stop.question} {stop.answers[0].label}"
    assert [name in proposal for name in ("Varyag", "Cobra", "Talon", "Distant")] == [True, True, True, False]
    assert strike_driver.strikes == []
    assert "Varyag makes for 5,12" in strike_driver.run_commands(f"decide 1 {stop.answers[0].key}")
    assert {(strike.weapon or strike.flyers[0].aircraft, str(strike.target)) for strike in strike_driver.strikes} == {
        ("r-3", "5,12"),
        ("la-29", "5,12"),
    }


@pytest.mark.rule("HF-16")
def test_a_group_that_survives_a_strike_raises_the_alarm_at_once(strike_driver):
    strike_driver.create_fleets("Silo, Deck").run_commands(
        "fleet Gathering 5,9 Hulk name=Foe role=missile\nedit weapon R-3 damage=100"
    )
    strike_driver.run_commands("sortie Asel La-29 to=5,9 unarmed=yes\nrun 03:00")
    assert strike_driver.driver.world[Alarm].ids == []
    strike_driver.run_commands("launch Asel R-3 2 to=5,9\nrun 04:00")
    assert [(str(alarm.at), alarm.raised) for alarm in strike_driver.driver.world[Alarm]] == [("5,9", 195)]


@pytest.mark.rule("HF-20")
@pytest.mark.parametrize(
    ("sensors", "radar", "expected_echoes"),
    [("Beacon", "air", ["missiles", "air group"]), ("Beacon", "ground", []), ("Shtil", "off", ["missiles"])],
)
def test_what_sensors_see_of_strikes(strike_driver, sensors, radar, expected_echoes):
    strike_driver.create_fleets("Silo, Deck", sensors, at="7,9").run_commands(
        f"edit clock stops strike=no\nforce radar Borz {radar}"
    )
    strike_driver.run_commands("launch Asel R-3 1 to=5,9\nsortie Asel La-29 to=5,9\nrun end")
    assert [
        echo for echo in ("missiles", "air group") if echo in strike_driver.driver.compose_report("Borz")
    ] == expected_echoes


def test_posts_on_a_missile_strike(strike_driver):
    strike_driver.create_fleets("Silo", "Flak, Hulk").run_commands(
        "launch Asel R-3 2 to=5,9\nrun end\ndefend R-3 Flak salvo=0"
    )
    strike_driver.run_with_faces("impact R-3", 2, 1, 1, 9, 2, 9)
    attacker_report, defender_report = (
        strike_driver.driver.compose_report("Asel"),
        strike_driver.driver.compose_report("Borz"),
    )
    assert "R-3 A1 attacks at 5,9. Hits: 2." in attacker_report
    assert [word for word in ("Borz", "Flak", "Hulk", "destroyed") if word in attacker_report] == []
    assert "Hulk B2 is destroyed" in defender_report
    assert [word for word in ("Asel", "Silo", "R-3", "5,12") if word in defender_report] == []
    assert "5,9" not in strike_driver.driver.compose_report("everyone")


def test_posts_on_a_raid(strike_driver):
    strike_driver.create_fleets("Deck", "Flak, Hulk").run_commands("sortie Asel La-29: 3 to=5,9")
    strike_driver.run_with_faces("run end", 1, 2)
    strike_driver.run_commands("impact La-29")
    attacker_report, defender_report = (
        strike_driver.driver.compose_report("Asel"),
        strike_driver.driver.compose_report("Borz"),
    )
    assert "a fleet at 5,9: Hulk, size 2" in attacker_report
    assert [word for word in ("Borz", "Flak", "B1", "B2") if word in attacker_report] == []
    assert "Over Borz: aircraft ×3" in defender_report
    assert [word for word in ("Asel", "Deck", "La-29", "5,12") if word in defender_report] == []


def test_a_missile_does_not_tell_its_side_what_it_homes_on(strike_driver):
    strike_driver.create_fleets("Silo").run_commands("launch Asel Kh-15 1 1 at 12\nrun +0:30")
    expected_report = strike_driver.driver.compose_report("Asel")
    assert "homes on Borz" in strike_driver.run_commands("undo\nfleet Borz 5,8 Hulk free\nrun +0:30")
    assert strike_driver.driver.compose_report("Asel") == expected_report
