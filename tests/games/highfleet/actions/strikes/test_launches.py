"""Strikes by keys, at 80x24."""

from tests.support.screen import ScreenDriver


def test_the_launch_wizard_is_aimed_at_the_nearest_contact(strike_driver):
    strike_driver.create_fleets("Silo", "Hulk").run_commands("radar Asel ground\nrun +0:01")
    screen = ScreenDriver(strike_driver.driver.campaign).press_keys("escape 2 i")
    assert "3 hexes  of 4" in screen.text
    screen.press_keys("enter enter")
    assert [(strike.weapon, str(strike.target)) for strike in strike_driver.strikes] == [("kh-15", "5,9")]


def test_a_selected_ship_is_not_made_the_target_of_its_own_fleet(strike_driver):
    screen = (
        ScreenDriver(strike_driver.create_fleets("Deck").driver.campaign)
        .press_keys("escape 2 end enter")
        .type_text("sortie\n")
    )
    assert ": sortie Asel La-29: 3, T-7: 3 " in screen.text
    assert "ships=" not in screen.press_keys("enter").text


def test_the_defence_wizard_starts_from_the_proposal(strike_driver):
    strike_driver.create_fleets("Silo", "Flak, Guard").run_commands("launch Asel R-3 1 to=5,9\nrun end")
    screen = ScreenDriver(strike_driver.driver.campaign).press_keys("escape 2 down down p")
    assert "Flak B1: AK-725 → missile 1 (60% for 64)" in screen.text
    assert "Guard B2: R-9 → missile 1 (75% for 45), R-9" in screen.press_keys("enter escape p").text


def test_an_attack_is_stepped_through_with_enter(strike_driver):
    strike_driver.create_fleets("Silo", "Flak, Guard").run_commands("launch Asel R-3 1 to=5,9")
    screen = ScreenDriver(strike_driver.driver.campaign).press_keys("escape")
    while not strike_driver.stops:
        screen.press_keys("space")
    assert "AK-725 → missile 1 (60% for 64)" in screen.text
    assert "Target of missile 1" in screen.press_keys("down enter").text
    assert "AK-725, 3+ hits" in screen.press_keys("enter enter").text
    assert "R-9, 2+ hits" not in screen.text


def test_a_launch_is_not_aimed_at_the_launchers_own_hex(strike_driver):
    screen = ScreenDriver(strike_driver.create_fleets("Silo").driver.campaign).press_keys("escape 1 x")
    assert ": launch Asel Kh-15" in screen.text
    assert "to=" not in screen.text
    strike_driver.assert_refused("launch Asel R-3 1 to=5,12", "its own hex")
    strike_driver.run_commands("force launch Asel R-3 1 to=5,12")
    assert len(strike_driver.strikes) == 1


def test_a_fleet_under_the_cursor_that_has_no_aircraft_is_the_target(strike_driver):
    screen = ScreenDriver(strike_driver.create_fleets("Hulk", "Deck").driver.campaign).press_keys("escape 1 s")
    assert ": sortie Borz " in screen.text
    assert "T-7 ×3) at 5,12." in screen.text


def test_a_fleet_without_missiles_is_not_offered_guns(strike_driver):
    wizard = (
        ScreenDriver(strike_driver.create_fleets("Flak").driver.campaign)
        .press_keys("escape 2 i")
        .text.partition("Launch missiles")[2]
    )
    assert "Kh-15" in wizard
    assert "AK-100" not in wizard
