"""Wizards: prefilling, forcing and drafts."""

from gmdesk_rules.engine.campaign.lifecycle import open_campaign
from tests.console.steps import ConsoleSteps, list_water_levels


def test_a_wizard_is_prefilled_previews_and_echoes_its_command(caravan, screen):
    assert "Water  3" in screen.select_next_row().open_travel_wizard(3).text
    assert list_water_levels(caravan) == [8, 10]
    assert ': travel "Red Tents" 3' in screen.confirm_dialog().text
    assert list_water_levels(caravan) == [8, 7]
    screen.press_keys("ctrl+z")
    assert list_water_levels(caravan) == [8, 10]


def test_a_refused_wizard_stays_open_and_can_be_forced(caravan, screen):
    assert "9 needed, 8 left" in screen.open_travel_wizard(9).confirm_dialog().text
    screen.press_keys("ctrl+f")
    assert list_water_levels(caravan) == [-1, 10]


def test_cancelling_a_wizard_keeps_what_was_typed(screen):
    assert "Water  7" in screen.open_travel_wizard(7).close_dialog().open_travel_wizard().text
    assert "Water  1" in screen.press_keys("ctrl+r").text


def test_a_wizard_cut_short_is_offered_on_reopening(caravan, screen):
    screen.open_travel_wizard(7).run_timers()
    reopened = ConsoleSteps(open_campaign(caravan.campaign.directory))
    assert "Unfinished: Travel" in reopened.text
    assert "Water  7" in reopened.confirm_dialog().text


def test_a_confirmation_asks_again_if_another_writer_came_first(caravan, screen):
    screen.open_travel_wizard(5)
    open_campaign(caravan.campaign.directory).execute_command("travel Blue 1")
    assert "changed elsewhere" in screen.confirm_dialog().text
    screen.confirm_dialog()
    assert list_water_levels(caravan) == [2, 10]


def test_adding_a_side_keeps_the_draft_of_what_it_is_for(screen):
    screen.open_creation_wizard().type_text("Green Tents").close_dialog()
    screen.type_text(":add side").press_keys("ctrl+x").type_text("Zed\n")
    assert "Green Tents" in screen.open_creation_wizard().text


def test_a_new_side_gets_the_colour_that_is_least_in_use(caravan):
    caravan.run_commands("add side Third\nadd side Fourth")
    assert len({row["colour"] for row in caravan.world.tables["sides"].values()}) == 4
