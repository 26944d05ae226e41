"""Orders in a city wait for their turn in the queue."""

from types import SimpleNamespace

import pytest

from gmdesk.presenters.plain_panes import format_tab
from gmdesk.presenters.tabs import list_tabs
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.loader import get_games
from gmdesk_rules.engine.state.core import Side, Stop
from gmdesk_rules.engine.views.lines import format_line
from gmdesk_rules.games.highfleet.state.commanders import Commander
from gmdesk_rules.games.highfleet.state.fleets import Fleet, Ship
from gmdesk_rules.games.highfleet.state.knowledge import HubList
from tests.games.forecast_probe import ForecastProbe

STARTING_GOLD = 175_000


@pytest.fixture
def driver(driver):
    """Ur buys tea at 80. Anshan, one hex (2:40) away, buys it at 130. Asel carries 10 units."""
    driver.run_commands("""
        add city Anshan at=2,7 type="ship park" sells=Salt:20 buys=Tea:130 crew_price=11 mercenaries=Skiff:1
        edit fleet Asel cargo=Tea:10
    """)
    return driver


def get_gold_change(driver):
    return driver.find_entity(Commander, "Asel").gold - STARTING_GOLD


def render_side_pane(driver, pane_id):
    [tab] = [tab for tab in list_tabs(get_games(driver.world)) if tab.id == pane_id]
    side_tab = SimpleNamespace(build_view=lambda world: tab.build_view(world, driver.find_entity(Side, "Asel")))
    return "\n".join(map(format_line, format_tab(side_tab, driver.world)))


@pytest.mark.rule("HF-01", "HF-12")
@pytest.mark.parametrize(
    ("command", "expected_change"),
    [
        ("sell Asel Tea", 1300),
        ("sell Asel Tea 4", 520),
        ("buy Asel Salt 5", -100),
        ("hire Asel", -330),
        ("hire Asel 10", -110),
        ("buy-parts Asel 2", -500),
        ("buy-ship Asel Skiff", -10_000),
    ],
)
def test_an_order_is_executed_at_the_destination(driver, command, expected_change):
    driver.run_commands(f"edit ship Skiff crew_lost=30\nfly Asel Anshan\n{command}\nrun 02:39")
    assert get_gold_change(driver) == 0
    driver.run_commands("run 02:40")
    assert get_gold_change(driver) == expected_change
    assert driver.find_entity(Fleet, "Asel").orders == []


def test_now_sells_in_the_city_of_departure(driver):
    driver.run_commands("fly Asel Anshan\nsell Asel Tea now")
    assert get_gold_change(driver) == 800
    assert [order.kind for order in driver.find_entity(Fleet, "Asel").orders] == ["fly"]


def test_now_is_accepted_with_an_empty_queue(driver):
    driver.run_commands("sell Asel Tea now")
    assert get_gold_change(driver) == 800


def test_an_order_waits_for_its_start_time(driver):
    driver.run_commands("sell Asel Tea start=05:00\nrun 04:59")
    assert get_gold_change(driver) == 0
    driver.run_commands("run 05:00")
    assert get_gold_change(driver) == 800


def test_a_hub_list_is_dated_on_arrival(driver):
    driver.run_commands("edit city Anshan type=comms\nfly Asel Anshan\nenquire Asel\nrun +5")
    assert [(hub_list.hub, hub_list.dated) for hub_list in driver.world[HubList]] == [("Anshan", 160)]


def test_rearming_replaces_the_missiles_of_an_earlier_launch(driver):
    driver.run_commands("edit ship class Skiff missiles=Kh-15:2\nfly Asel Anshan\nlaunch Asel Kh-15 to=4,7 count=2")
    expected_gold = int(driver.get_preview_steps("rearm Asel")["Expected gold"])
    log = driver.run_commands("rearm Asel\nrun 02:40")
    assert "Asel buys Kh-15 ×2" in log
    assert driver.find_entity(Commander, "Asel").gold == expected_gold < STARTING_GOLD


def test_a_sale_pays_for_and_makes_room_for_a_later_purchase(driver):
    driver.run_commands("edit commander Asel gold=0\nedit good Salt volume=2\nfly Asel Anshan\nsell Asel Tea")
    steps = driver.get_preview_steps("buy Asel Salt 50")
    assert (steps["Expected gold"], steps["Expected cargo"], steps["Hold"]) == ("300", "Salt ×50", "100/100")
    driver.run_commands("buy Asel Salt 50\nrun +3")
    assert (driver.find_entity(Commander, "Asel").gold, driver.find_entity(Fleet, "Asel").cargo) == (300, {"salt": 50})


def test_goods_that_are_yet_to_be_bought_can_be_sold(driver):
    driver.run_commands(
        "edit good Salt volume=1\nfly Asel Anshan\nbuy Asel Salt 5\nfly Asel Ur\nsell Asel Salt\nrun +6"
    )
    assert get_gold_change(driver) == 5 * (40 - 20)


def test_a_repair_uses_parts_that_are_yet_to_be_bought(driver):
    driver.run_commands("damage Skiff 300\nfly Asel Anshan\nbuy-parts Asel 2\nrepair Asel parts=2\nrun 02:40")
    assert [job.ends for job in driver.find_entity(Fleet, "Asel").jobs] == [160 + 180]


def test_a_detachment_takes_cargo_that_is_yet_to_be_bought(driver):
    driver.run_commands("force buy-ship Asel Skiff")
    driver.run_commands("fly Asel Anshan\nbuy Asel Salt 5\nsplit Asel Skiff A2 name=Mule cargo=Salt:5 queued\nrun +3")
    assert driver.find_entity(Fleet, "Mule").cargo == {"salt": 5}


def test_refuelling_fills_a_ship_that_is_yet_to_be_bought(driver):
    driver.run_commands("fly Asel Anshan\nbuy-ship Asel Skiff\nrefuel Asel 1240\nrun +12")
    assert driver.find_entity(Fleet, "Asel").fuel == 2400


@pytest.mark.parametrize(
    ("commands", "reason"),
    [
        ("buy Asel Tea", "Anshan does not sell Tea"),
        ("sell Asel Tea\nsell Asel Tea", "carries Tea ×0"),
        ("buy-ship Asel Skiff\nbuy-ship Asel Skiff", "Anshan has no Skiff"),
        ("hire Asel 5", "free for 0"),
        ("route Asel 1 at 2\nsell Asel Tea", "no city"),
        ("sell Asel Tea\nreorder Asel 2 1\namend Asel 1 units=11", "carries Tea ×10"),
    ],
)
def test_an_order_that_is_expected_to_fail_is_a_forceable_refusal(driver, commands, reason):
    with pytest.raises(RuleViolationError, match=reason) as error:
        driver.run_commands(f"fly Asel Anshan\n{commands}")
    assert error.value.forceable


@pytest.mark.parametrize(
    ("command", "change", "reason"),
    [
        ("sell Asel Tea", "price Anshan Tea buys=0", "Anshan does not buy Tea"),
        ("buy Asel Salt 5", "edit commander Asel gold=99", "That costs 100 gold"),
        ("buy Asel Salt 5", "delete good Salt", "does not sell a deleted entry"),
    ],
)
def test_an_order_that_has_become_impossible_stays_queued_and_makes_a_stop(driver, command, change, reason):
    driver.run_commands(f"fly Asel Anshan\n{command}\nfly Asel Ur\n{change}\nrun end")
    [stop] = driver.world[Stop]
    assert reason in driver.compose_report("Asel")
    assert len(driver.find_entity(Fleet, "Asel").orders) == 2
    driver.run_commands(f"decide {stop.id} skip")
    assert [order.kind for order in driver.find_entity(Fleet, "Asel").orders] == ["fly"]


@pytest.mark.parametrize("command", ["hire Asel", "repair Asel", "rearm Asel"])
def test_an_order_with_nothing_to_do_is_reported(driver, command):
    driver.run_commands(f"fly Asel Anshan\n{command}\nrun +3")
    assert "finds nothing to do" in driver.compose_report("Asel")


def test_the_queue_is_shown_to_the_master_with_estimates(driver):
    driver.run_commands("fly Asel Anshan\nsell Asel Tea")
    assert "sell all Tea (+1300 gold)" in driver.render_pane("fleets").replace(",", "")
    assert "sell all Tea" in driver.render_pane("timers")


def test_the_queue_is_shown_to_its_side_without_the_unknown_city(driver):
    driver.run_commands("fly Asel Anshan\nsell Asel Tea")
    for text in (driver.compose_report("Asel"), render_side_pane(driver, "fleets"), render_side_pane(driver, "timers")):
        assert "sell all Tea" in text
        assert not any(secret in text for secret in ("Anshan", "130", "1,300"))


def test_a_forecast_includes_the_queued_orders(driver):
    driver.run_commands("fly Asel Anshan\nsell Asel Tea\nbuy Asel Salt 5")
    forecast = ForecastProbe(driver, "run +3", trials=3)
    assert forecast.has_mean("Asel: gold earned", 1300)
    assert forecast.has_mean("Asel: gold spent", 100)


def test_a_merge_tells_the_side_which_orders_are_dropped(driver):
    driver.run_commands("fleet Asel Ur Skiff name=Mule free\nfly Asel Anshan\nsell Asel Tea\nmerge Asel Mule")
    assert "Asel drops its orders: fly 1 at 12, sell all Tea." in driver.compose_report("Asel")


class TestAfterAnAssault:
    """The Skiff wins, and takes the garrison's whole firepower of 100 as damage."""

    @pytest.fixture(autouse=True)
    def order_assault(self, driver):
        driver.run_commands("edit weapon AK-100 damage=40\nedit ship class Skiff armour.hull=0")
        driver.run_commands("edit city Anshan owner=Gathering garrison=100\nfly Asel Anshan\nstorm Asel")

    @pytest.mark.rule("HF-11", "HF-14")
    def test_repair_restores_its_damage(self, driver):
        assert driver.get_preview_steps("repair Asel")["Cost"] == "200 gold"
        driver.run_commands("repair Asel\nrun +12")
        assert get_gold_change(driver) == -200
        assert not any(driver.find_entity(Ship, "Skiff").damage.values())

    def test_repair_uses_the_actual_damage_and_not_the_estimate(self, driver):
        driver.run_commands("repair Asel\nedit city Anshan garrison=120\nrun +12")
        assert get_gold_change(driver) == -240

    @pytest.mark.parametrize("command", ["hire Asel", "hire Asel 90"])
    def test_hire_replaces_its_casualties(self, driver, command):
        log = driver.run_commands(f"{command}\nrun +3")
        assert "Asel hires" in log
        assert driver.find_entity(Ship, "Skiff").crew_lost == 0

    def test_the_view_of_a_planned_detachment_does_not_depend_on_the_garrison(self, driver):
        driver.run_commands("force buy-ship Asel Skiff now\nsplit Asel Skiff A2 name=Mule queued")
        expected = render_side_pane(driver, "fleets")
        driver.run_commands("edit city Anshan garrison=300")
        assert render_side_pane(driver, "fleets") == expected

    def test_the_estimate_does_not_damage_the_ship(self, driver):
        driver.run_commands("repair Asel")
        assert driver.find_entity(Ship, "Skiff").damage == {}
