import pytest

from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.games.highfleet.state.cities import City
from gmdesk_rules.games.highfleet.state.commanders import Commander
from gmdesk_rules.games.highfleet.state.fleets import Fleet, Ship


def get_gold(driver):
    return driver.find_entity(Commander, "Asel").gold


@pytest.mark.rule("HF-09")
def test_a_new_market_suits_its_city(driver):
    driver.run_commands("city Hub 9,1 trade hub\ncity Base 9,2 fleet base\ncity Park 9,3 ship park")
    hub, base, park = (driver.find_entity(City, name) for name in ("Hub", "Base", "Park"))
    assert set(hub.sells) == {"grain", "salt", "cloth", "tea", "machinery", "medicine"}
    assert {"munitions", "relics"} < set(base.sells)
    assert (len(park.sells), len(park.mercenaries), hub.mercenaries) == (3, 3, {})
    assert all(hub.buys[good] < price for good, price in hub.sells.items())


@pytest.mark.rule("HF-09", "HF-11")
def test_spare_parts_are_sold_at_shipyards_and_take_5_of_the_hold(driver):
    with pytest.raises(RuleViolationError, match="Ur is neither"):
        driver.run_commands("buy-parts Asel")
    with pytest.raises(RuleViolationError, match="105 in a hold of 100"):
        driver.run_commands("edit fleet Asel at=2,6\nbuy-parts Asel 21")
    driver.run_commands("buy-parts Asel 20")
    assert (driver.find_entity(Fleet, "Asel").parts, get_gold(driver)) == (20, 170_000)


@pytest.mark.rule("HF-09")
def test_a_mercenary_is_sold_once(driver):
    driver.run_commands('edit city Ur type="ship park" mercenaries=Skiff:1\nbuy-ship Asel Skiff')
    assert (driver.find_entity(Ship, "Skiff A2").fleet, get_gold(driver)) == ("asel", 165_000)
    with pytest.raises(RuleViolationError, match="Ur has no Skiff"):
        driver.run_commands("buy-ship Asel Skiff")


@pytest.mark.rule("HF-09")
def test_a_comms_hub_gives_a_dated_list_without_names(driver):
    driver.run_commands("fleet Gathering 9,9 Bastion name=Varyag role=strike\nfleet Borz 7,7 Shtil\nrun 02:00")
    with pytest.raises(RuleViolationError, match="not a comms hub"):
        driver.run_commands("enquire Asel")
    driver.run_commands("edit city Ur type=comms\nenquire Asel\nroute Varyag 2 at 12\nrun end")
    report = driver.compose_report("Asel")
    assert "R1 02:00, Ur: strike group at 9,9" in report
    assert not any(secret in report for secret in ("Varyag", "Bastion", "7,7", "9,7"))


@pytest.mark.rule("HF-12")
def test_buying_and_selling(driver):
    driver.run_commands("buy Asel Tea 100\nsell Asel Tea 40")
    assert (get_gold(driver), driver.find_entity(Fleet, "Asel").cargo) == (175_000 - 10_000 + 3200, {"tea": 60})
    for command, reason in [
        ("buy Asel Tea 41", "hold of 100"),
        ("buy Asel Salt", "not sell"),
        ("sell Asel Tea 61", "×60"),
    ]:
        with pytest.raises(RuleViolationError, match=reason):
            driver.run_commands(command)


@pytest.mark.rule("HF-12")
def test_the_trading_house_forecast_comes_true(driver):
    driver.run_commands("edit city Ur next_demand=Tea\nadd city Far at=20,8 buys=Tea:80 next_demand=Tea")
    driver.run_commands("edit commander Borz class=Trading\nfleet Borz Kish Shtil")
    assert "Ur wants Tea in round 2." in driver.compose_report("Borz")
    assert "Far" not in driver.compose_report("Borz")
    assert "wants" not in driver.compose_report("Asel")
    driver.run_commands("run end faces=1,1")
    assert (driver.find_entity(City, "Ur").sells, driver.find_entity(City, "Ur").buys) == (
        {"tea": 125},
        {"tea": 100, "salt": 40},
    )
    driver.run_commands("run end")
    assert driver.find_entity(City, "Ur").buys == {"tea": 80, "salt": 50}


@pytest.mark.rule("HF-13")
def test_crew_is_hired_up_to_the_complement(driver):
    with pytest.raises(RuleViolationError, match="free for 30"):
        driver.run_commands("damage Skiff 1 killed=30\nhire Asel 31")
    driver.run_commands("hire Asel")
    assert (get_gold(driver), driver.find_entity(Ship, "Skiff").crew_lost) == (175_000 - 210, 0)


@pytest.mark.parametrize("command", ["buy Asel Tea", "sell Asel Tea"])
def test_a_player_without_a_commander_cannot_trade(driver, command):
    driver.run_commands("buy Asel Tea\ndelete commander Asel")
    with pytest.raises(RuleViolationError, match="can hold no gold"):
        driver.run_commands(command)
