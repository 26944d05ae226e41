import pytest

from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.games.highfleet.state.cities import City
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.radio import Cipher


def get_orders(driver):
    return driver.find_entity(Fleet, "Asel").orders


def test_a_signed_price_is_a_change(driver):
    driver.run_commands("price Ur Tea sells=+10 buys=-5")
    city = driver.find_entity(City, "Ur")
    assert (city.sells["tea"], city.buys["tea"]) == (110, 75)


@pytest.mark.parametrize(("text", "expected"), [("+1", 3), ("-1", 1), ("1", 1)])
def test_a_signed_fragment_count_is_a_change(driver, text, expected):
    driver.run_commands(f"fragment Asel Berkut held=2\nfragment Asel Berkut held={text}")
    assert driver.find_entity(Cipher, "Berkut").fragments == {"asel": expected}


@pytest.mark.parametrize(
    ("order", "change", "field", "expected"),
    [
        ("refuel Asel 30", "tonnes=+5", "tonnes", 35),
        ("refuel Asel 30", "tonnes=-5", "tonnes", 25),
        ("buy-parts Asel 3", "units=+2", "parts", 5),
        ("wait Asel 2", "time=+0:30", "minutes", 150),
        ("wait Asel 2", "time=-1", "minutes", 60),
        ("wait Asel start=10:00", "time=+1", "start", 660),
    ],
)
def test_amend_changes_an_amount(driver, order, change, field, expected):
    driver.run_commands(f"fly Asel Kish\n{order}\namend Asel {change}")
    assert getattr(get_orders(driver)[-1], field) == expected


@pytest.mark.parametrize(
    ("move", "expected"), [("2 +1", [60, 180, 120]), ("3 -1", [60, 180, 120]), ("1 -1", [60, 120, 180])]
)
def test_reorder_moves_by_a_signed_number_and_never_cancels(driver, move, expected):
    driver.run_commands(f"wait Asel 1\nwait Asel 2\nwait Asel 3\nreorder Asel {move}")
    assert [order.minutes for order in get_orders(driver)] == expected


@pytest.mark.parametrize(
    ("commands", "reason"),
    [
        ("price Ur Salt sells=+10", "no amount is set"),
        ("fly Asel Kish\nrefuel Asel\namend Asel tonnes=+5", "no amount is set"),
        ("fly Asel Kish\nrefuel Asel 5\namend Asel tonnes=-5", "leaves 0 t"),
        ("wait Asel 1\namend Asel time=-2", "has only"),
    ],
)
def test_a_change_without_a_valid_result_is_refused(driver, commands, reason):
    with pytest.raises(InputError, match=reason):
        driver.run_commands(commands)
