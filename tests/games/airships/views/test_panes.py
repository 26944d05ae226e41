from fractions import Fraction

import pytest

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.text import format_value
from gmdesk_rules.engine.views.lines import format_line
from gmdesk_rules.engine.views.panes import get_line
from gmdesk_rules.games.airships.actions.deployment import DeployAirship
from gmdesk_rules.games.airships.state.pieces import Airship
from gmdesk_rules.games.airships.views.panes import TABLE_PANE
from tests.support.screen import ScreenDriver


@pytest.mark.rule("AS-04", "AS-05", "AS-06")
def test_the_table_has_levels_arcs_and_a_ruler(driver):
    driver.run_commands("edit airship Vesta altitude=6")
    plot = TABLE_PANE.view(driver.world)
    hawk, vesta = plot.pieces
    assert (hawk.label, vesta.label) == ("Hawk[3]", "Vesta[6]")
    assert format_value(plot.measure(hawk.subject, vesta.subject)) == "25 (20 apart, 3 levels)"
    x_coordinates = [x for stroke in plot.strokes(vesta.subject) for x, _ in stroke.points]
    assert (min(x_coordinates), max(x_coordinates)) == pytest.approx((40 - 18, 40 + 18))


def test_a_side_sees_where_others_are_but_not_their_sheets(driver):
    driver.run_commands("edit airship Hawk notes=Doomed")
    plot = TABLE_PANE.known(driver.world, driver.find_entity(Side, "Red"))
    hawk, vesta = plot.pieces
    assert plot.strokes(hawk.subject)
    assert not plot.strokes(vesta.subject)
    assert "Doomed" in driver.render_pane("table")
    assert not any("Doomed" in format_line(get_line(line)) for line in plot.detail(hawk.subject).lines)
    report = driver.compose_report("Red")
    assert "Vesta (Blue, Agrippa, flying): 40, 24; course 0°; level 3" in report
    assert "Range to Vesta: 20; arcs: starboard" in report
    assert "Light gun" not in report
    assert "Doomed" not in report


@pytest.mark.rule("AS-10")
def test_the_sheet_shows_its_boxes(driver):
    driver.run_commands("mark Vesta engine 2")
    assert "2 engine    ·×●●       speed 4/6" in driver.render_pane("airships")


def test_the_views_render_after_any_edit_of_a_design(driver):
    driver.run_commands("mark Hawk heavy 2\ndecide 1 left\nmark Hawk engine 6\narm Cruiser left 0")
    driver.run_commands("edit design Cruiser engine= heavy=# speed=0 levitator=\nedit airship Hawk x=500")
    assert "! Heavy boxes: 1; guns: 4" in driver.render_pane("airships")
    assert "falling" in driver.render_pane("table")
    assert "Cruiser: falling" in driver.compose_report("Red")


def test_a_turn_by_keys(driver):
    screen = ScreenDriver(driver.campaign).press_keys("1 m").type_text("3 r45 1")
    assert "Units left  2" in screen.text
    screen.press_keys("enter escape space f")
    assert "Any damage" in screen.text
    screen.press_keys("enter escape 2 tab +")
    hawk = driver.find_entity(Airship, "Hawk")
    assert (hawk.x, hawk.course, hawk.fresh["frame"]) == (Fraction("20.71"), 45, 1)
    assert list(hawk.targets) == ["vesta"]


def test_the_demo_leaves_guns_to_fire(demo):
    assert demo.preview_command("fire Malice Senator").problem is None


def test_a_post_names_the_enemys_wrecks(fire_phase_driver):
    fire_phase_driver.run_commands("mark Vesta frame 6\nproceed")
    assert "Vesta (Blue, Agrippa): destroyed" in fire_phase_driver.compose_report("Red")


def test_deployment_offers_the_side_that_is_short_of_ships(create_driver):
    def get_suggested_side():
        return DeployAirship.suggest_value("side", driver.world, {})

    driver = create_driver("airships")
    driver.run_commands("add side Blue\nadd side Onlookers\nadd side Red\ndeploy Sloop Blue")
    assert get_suggested_side() != "blue"
    driver.run_commands("deploy Sloop Blue\ndeploy Sloop Red")
    assert get_suggested_side() == "red"
