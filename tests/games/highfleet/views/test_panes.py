import pytest

from gmdesk.rendering.png.image_canvas import measure_text_width
from gmdesk.rendering.png.legend import fit_caption
from gmdesk_rules.engine.actions.forms import fill_form
from gmdesk_rules.engine.actions.runner import preview_action
from gmdesk_rules.engine.state.core import Stop
from gmdesk_rules.engine.text import format_value, use_language
from gmdesk_rules.engine.views.lines import format_line
from gmdesk_rules.games.highfleet import RULESET
from gmdesk_rules.games.highfleet.state.cities import City
from gmdesk_rules.games.highfleet.views.layout import LAYOUT, MAP_LEGEND
from tests.support.screen import ScreenDriver

PANE_IDS = [pane.id for pane in RULESET.panes]
EDGE_CASE_COMMANDS = """
edit map columns=41 rows=41
add fleet Empty side=Borz at=40,40
edit map columns=24 rows=16
add city Bare at=0,0
edit ship class Skiff speed=0 tanks=0 fuel_use=0 hold=0 crew=0 durability.hull=0 durability.engines=0
edit ship Skiff damage.hull=9999 damage.ELINT=5 crew_lost=500
edit fleet Asel cargo=Tea:5
delete commander Borz
"""


def render_all_panes_and_forms(driver):
    """Open each pane and each wizard, and return the panes' text."""
    for action_type in RULESET.load_actions():
        if action := fill_form(action_type, {}, driver.world, suggesting=True).action:
            preview_action(driver.world, action)
    return "\n".join(driver.render_pane(id) for id in PANE_IDS)


def test_the_demo_has_pending_work_and_no_stop(create_driver):
    driver = create_driver("highfleet", demo=True)
    text = render_all_panes_and_forms(driver)
    assert all(expected in text for expected in ("landed at Kish", "Market", "░░░", "Trading House"))
    assert not driver.world[Stop].ids
    assert driver.preview_command("repair Asel").problem is None


def test_an_empty_campaign_has_its_ciphers_to_show(create_driver):
    assert "Sarych" in render_all_panes_and_forms(create_driver("highfleet"))


@pytest.mark.parametrize("setup", ["", "fly Asel Kish\nrefuel Asel\nrun +1"])
def test_whatever_the_master_edits_can_be_shown(driver, setup):
    driver.run_commands(setup + EDGE_CASE_COMMANDS)
    assert "Empty" in render_all_panes_and_forms(driver)
    assert "Empty" in driver.compose_report("Borz")
    assert "Skiff A1: crew 0/0" in driver.compose_report("Asel")


def test_a_selected_radiogram_does_not_prefill_its_cipher_for_another_fleet(create_driver):
    screen = ScreenDriver(create_driver("highfleet", demo=True).campaign).press_keys("escape 4 s")
    wizard = screen.text.partition("Send a radiogram")[2]
    assert "Frequency" in wizard
    assert "Berkut" not in wizard.partition("Preview")[0]


def test_a_new_player_starts_at_a_free_city_wherever_the_cursor_is(create_driver):
    driver = create_driver("highfleet")
    screen = (
        ScreenDriver(driver.campaign)
        .press_keys("escape")
        .type_text(":generate 7\n")
        .press_keys("1")
        .type_text(":enlist\n")
    )
    westernmost = min(driver.world[City].where(owner=None), key=lambda city: city.at)
    assert westernmost.name in screen.text.partition("New player")[2].partition("Where")[2].splitlines()[0]


def test_a_long_label_keeps_a_gap_before_its_value():
    assert format_line(LAYOUT.create_line("Дальность", 10)) == "Дальность 10"


@pytest.mark.parametrize("language", ["en", "ru", "pl"])
def test_the_png_legend_keeps_each_label_in_its_cell(language):
    with use_language(language):
        for _, meaning in MAP_LEGEND:
            lines, size = fit_caption(format_value(meaning))
            assert " ".join(lines).replace("- ", "-") == format_value(meaning)
            assert max(measure_text_width(line, size) for line in lines) < 112
