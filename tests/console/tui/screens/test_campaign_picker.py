"""Creating and switching campaigns in the console."""

from gmdesk.tui.screens.campaign_picker import open_campaign_picker
from gmdesk_rules.engine.state.core import CampaignSettings
from tests.console.steps import ConsoleSteps


def test_the_first_screen_makes_a_campaign_and_switches_to_another():
    screen = ConsoleSteps()
    open_campaign_picker(screen.stack, screen.open_campaign)
    screen.type_text("new\ncaravan\nMy war / 2\n")
    assert screen.session.world.get_singleton(CampaignSettings).name == "My war / 2"
    assert "my-war-2" in screen.press_keys("C").text
    assert "Fleets" in screen.type_text("demo\n").text
