"""What a master of another language types, and what is written for him."""

import pytest

from gmdesk_rules.engine.text import use_language
from gmdesk_rules.games.highfleet.state.radio import Radiogram
from gmdesk_rules.games.highfleet.state.settings import Clock

PATROL = "fleet Gathering 20,2 Skiff name=Cobra\npatrol Cobra Kish, Ur\nrun +2"


@pytest.mark.parametrize(("typed", "hours"), [("конец", 36), ("koniec", 36), ("Р2 20:00", 56)])
def test_times_are_read_in_the_books_languages(driver, typed, hours):
    driver.run_commands(f"run {typed}")
    assert driver.world.get_singleton(Clock).now == hours * 60


@pytest.mark.parametrize(
    ("doctrine", "sent"),
    [("", "Cobra в пути, курс на Kish."), ('edit doctrine patrol_report="FLEET to PLACE"', "Cobra to Kish")],
)
def test_the_enemy_reports_in_the_masters_language_unless_he_has_worded_it(driver, doctrine, sent):
    driver.run_commands(doctrine)
    with use_language("ru"):
        driver.run_commands(PATROL)
    assert [radiogram.text for radiogram in driver.world[Radiogram]] == [sent]


def test_an_intercept_is_quoted_in_the_readers_way(driver):
    driver.run_commands(f"edit side Asel language=ru\n{PATROL}")
    assert "«Cobra is under way and bound for Kish.»" in driver.compose_report("Asel")
