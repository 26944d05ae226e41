"""The menu of actions for the selection."""

from tests.console.steps import ConsoleSteps


def test_the_menu_says_why_an_action_cannot_be_done(caravan):
    caravan.run_commands("edit caravan Blue water=0")
    assert "✗ 1 needed, 0 left" in ConsoleSteps(caravan.campaign).open_action_menu().text
