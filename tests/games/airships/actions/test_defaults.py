import pytest

from gmdesk_rules.engine.errors import InputError, RuleViolationError
from gmdesk_rules.games.airships.state.boxes import SheetSection
from gmdesk_rules.games.airships.state.pieces import Airship, SmallCraft


@pytest.mark.parametrize(("amount", "expected"), [("+1", 3), ("-1", 1), ("1", 1)])
def test_a_signed_box_count_is_a_change(driver, get_vessel, amount, expected):
    driver.run_commands(f"mark Hawk crew 2\nmark Hawk crew {amount}")
    assert get_vessel("Hawk").count_marked_boxes(SheetSection.CREW) == expected


@pytest.mark.parametrize(("amount", "expected"), [("+1", 4), ("-1", 2), ("4", 4)])
def test_a_signed_altitude_is_a_change(driver, amount, expected):
    driver.run_commands(f"sortie Hawk Gig\nshift Gig altitude={amount}\nsteer Hawk 2 altitude={amount}")
    assert driver.find_entity(Airship, "Hawk").altitude == expected
    assert driver.find_entity(SmallCraft, "Gig").altitude == expected


@pytest.mark.parametrize(("amount", "expected"), [("+2", 5), ("-1", 2)])
def test_a_signed_gun_count_is_a_change(driver, get_vessel, amount, expected):
    driver.run_commands(f"arm Cruiser fore 3\narm Cruiser fore {amount}")
    assert get_vessel("Hawk").design.mounts["fore"].count == expected


def test_a_change_below_0_is_refused(driver):
    with pytest.raises(InputError, match="at least 0"):
        driver.run_commands("mark Hawk crew -1")


def test_default_names_are_numbered_within_one_side(driver):
    driver.run_commands("deploy Sloop Red\ndeploy Sloop Red\ndeploy Sloop Blue\ndeploy Sloop Blue\ndeploy Sloop Red")
    assert {ship.name for ship in driver.world[Airship].where(side="red")} == {"Hawk", "Sloop", "Sloop 2", "Sloop 3"}
    assert {ship.name for ship in driver.world[Airship].where(side="blue")} == {"Vesta", "Blue Sloop", "Blue Sloop 2"}
    assert "From Sloop to Blue Sloop:" in driver.run_commands("measure Sloop Blue Sloop")


def test_default_small_craft_names_are_numbered_within_one_side(driver):
    driver.run_commands("sortie Hawk\nsortie Hawk\nsortie Vesta")
    assert {craft.name for craft in driver.world[SmallCraft]} == {"Boat", "Boat 2", "Blue Boat"}


@pytest.mark.parametrize(
    ("setup", "command", "expected"),
    [
        ("edit design Agrippa toughness=20", "fire Hawk Vesta", "None of these guns can penetrate Vesta"),
        ("edit airship Vesta fate=crashed", "strike Vesta", "Vesta is out of the fight"),
        ("edit airship Vesta fate=crashed", "measure Vesta Hawk", "Vesta is out of the fight"),
        ("edit airship Vesta side=Red", "grapple Hawk Vesta", "Vesta is of the same side"),
        ("sortie Vesta Gig", "flak Vesta Gig", "Gig is of the same side"),
    ],
)
def test_a_futile_or_friendly_attack_is_a_forceable_refusal(fire_phase_driver, setup, command, expected):
    fire_phase_driver.run_commands(setup)
    with pytest.raises(RuleViolationError, match=expected):
        fire_phase_driver.run_commands(command)
    assert f"Forced: {expected}" in fire_phase_driver.run_commands(f"force {command}")


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("fire Hawk Vesta", "Hawk fires at Vesta"),
        ("grapple Hawk Vesta", "Hawk rolls its boarding dice"),
        ("sortie Hawk Gig\nflak Vesta Gig", "Vesta rolls its flak against Gig"),
    ],
)
@pytest.mark.parametrize("reader", ["Red", "Blue", "everyone"])
def test_both_sides_are_told_of_a_fight(fire_phase_driver, command, expected, reader):
    fire_phase_driver.run_commands(command)
    assert expected in fire_phase_driver.compose_report(reader)


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("strike Vesta faces=1", "Vesta loses: armour (frame)."),
        ("mark Vesta frame 6", "Vesta breaks apart."),
    ],
)
def test_an_owner_is_told_what_happens_to_its_ship(driver, command, expected):
    driver.run_commands(command)
    assert driver.compose_report("Blue").count(expected) == 1


def test_small_craft_start_where_the_move_of_their_ship_ends(driver):
    driver.run_commands("steer Hawk 4\nsortie Hawk Gig")
    craft = driver.find_entity(SmallCraft, "Gig")
    assert (craft.x, craft.y) == (20, 20)
