import pytest

from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.state.core import Stop
from gmdesk_rules.games.hapesire.rules import slots
from gmdesk_rules.games.hapesire.state.calendar import SpaceCalendar
from gmdesk_rules.games.hapesire.state.forces import Army
from gmdesk_rules.games.hapesire.state.planets import Planet

pytestmark = pytest.mark.rule("HP-02")


def get_game_time(driver):
    calendar = driver.world.get_singleton(SpaceCalendar)
    return calendar.turn, calendar.slot


def test_six_slots_make_a_turn(driver):
    driver.run_commands("slot\n" * 5)
    assert get_game_time(driver) == (1, 5)
    assert "Red collects 20 PR" in driver.run_commands("slot")
    assert get_game_time(driver) == (2, 0)


def test_troops_are_raised_in_two_slots_and_travel_by_the_drive(driver):
    driver.run_commands("levy Mars Standard: 2 name=Boots\nslot")
    with pytest.raises(RuleViolationError, match=r"being raised until turn 1\.2"):
        driver.run_commands("dispatch Boots Neptune")
    assert "arrives in turn 2, slot 1" in driver.run_commands("slot\ndispatch Boots Neptune")
    assert "arrives in turn 1, slot 5" in driver.run_commands("undo\nedit empire Red drive=2\ndispatch Boots Neptune")
    assert "Turn 1.5  Boots arrives: Neptune." in driver.run_commands("end-turn")


@pytest.mark.parametrize(("delta_x", "delta_y", "expected_slots"), [(0, 0, 1), (3, 4, 5), (1, 1, 2), (6, 0, 6)])
def test_travel_is_rounded_up_to_slots(delta_x, delta_y, expected_slots):
    assert slots.compute_travel_slots(delta_x, delta_y, speed=6) == expected_slots


def test_unrest_is_rolled_only_as_slot_0_begins(driver):
    driver.run_commands('edit planet Mars unrest=30 rebels="Frail: 2"\nslot\nslot')
    assert "Mars stays calm." in driver.run_commands("end-turn faces=31")
    assert "Turn 3.0  Revolt on Mars: Frail ×2." in driver.run_commands("end-turn faces=30")


def test_a_provoked_revolt_halts_the_turn_at_slot_3(driver):
    driver.run_commands("provoke Mars Frail: 2")
    assert "ebel" not in driver.compose_report("Red")
    driver.run_commands("end-turn")
    assert get_game_time(driver) == (1, 3)
    with pytest.raises(RuleViolationError, match="Decide stop 1 first"):
        driver.run_commands("end-turn")
    driver.run_commands("decide 1 fight")
    assert (driver.find_entity(Planet, "Mars").owner, len(driver.world[Stop])) == (None, 0)


def test_a_revolt_provoked_late_waits_for_the_next_turn(driver):
    assert "plotting until turn 2.3" in driver.run_commands("slot\n" * 4 + "provoke Mars Frail: 2")
    assert not driver.find_entity(Army, "Rebels").is_present
