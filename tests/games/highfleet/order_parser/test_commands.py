"""Each form in which players post orders, from the paste to the commands that it becomes."""

import pytest

from gmdesk_rules.engine.builtins.forum import Accept
from gmdesk_rules.engine.builtins.registry import create_codec
from gmdesk_rules.engine.orders.parser import parse_post, preview_orders
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.tactical.battles import Salvo

# Kish lies 3 hexes from Ur at 2 o'clock, and Lagash 2 hexes at 4.
SETUP_COMMANDS = """
add side Asel
add side Gathering player=no
edit map columns=20 rows=20
city Ur 4,10 fuel depot owner=Asel
city Kish 7,8 shipyard owner=Gathering garrison=10
city Lagash 6,11 shipyard owner=Asel
commander Asel
disclose Asel Kish
edit ship class Shtil tanks=900
fleet Asel Ur Negev, Shtil, Quiver free
edit fleet Asel fuel=2000
damage Negev 100
"""


@pytest.fixture
def driver(create_driver):
    driver = create_driver("highfleet")
    driver.run_commands(SETUP_COMMANDS)
    return driver


def parse_asel_post(driver, post):
    return parse_post(driver.world, driver.find_entity(Side, "Asel"), post)


def accept_post(driver, post):
    driver.campaign.perform_action(Accept.from_parsed_orders("asel", parse_asel_post(driver, post)))


@pytest.mark.parametrize(
    ("post", "commands"),
    [
        ("3 гекса на 2 часа и 2 на 12", ["route Asel 3 at 2", "route Asel 2 at 12"]),
        (
            "Заливаю 900 тонн, потом 3 гекса на 2 часа, радар выкл. Киш штурмуем сходу.",
            ["refuel Asel 900", "radar Asel off", "route Asel 3 at 2", "storm Asel Kish"],
        ),
        (
            "Два часа стоим, потом 4 на 12, радар по воздуху. Если что увижу, спросите.",
            ["wait Asel 2:00", "radar Asel air", "route Asel 4 at 12", "watch Asel"],
        ),
        (
            "В 15:00 радио на 62 МГц, шифр САРЫЧ: «Киш взят, жду вас до конца раунда».",
            ["send Asel 62 Киш взят, жду вас до конца раунда cipher=Sarych start=15:00"],
        ),
        (
            "[b]Заявка:[/b] 1) заправка до полного 2) форсаж, 2 на 4 ч. 3) садимся, ремонт всех",
            ["refuel Asel", "route Asel 2 at 4 afterburner=yes", "land Asel", "repair Asel"],
        ),
        ("Пуск двух Х-15 в точку 3 на 4, 1 на 6", ["launch Asel Kh-15 2 3 at 4, 1 at 6"]),
        (
            "refuel 500t, then 2 hexes at 4 o'clock, radar off",
            ["refuel Asel 500", "radar Asel off", "route Asel 2 at 4"],
        ),
        ("3 heksy na godzinę 2, potem postój 4 godziny", ["route Asel 3 at 2", "wait Asel 4:00"]),
    ],
)
def test_a_post_becomes_commands_that_run(driver, post, commands):
    orders = parse_asel_post(driver, post)
    assert [order.command for order in orders] == commands
    assert [
        str(outcome.problem) for outcome in preview_orders(create_codec(driver.world), orders) if outcome.problem
    ] == []


def test_a_ship_leaves_at_the_second_hex_with_its_own_route(driver):
    accept_post(driver, "3 на 12. На втором гексе отделяю Штиль с 200т топлива, он идёт 3 на 10")
    driver.run_commands("edit clock stops contact=no\nrun end")
    assert driver.find_entity(Fleet, "Asel").at == (4, 7)
    assert driver.find_entity(Fleet, "Shtil").at == (1, 6)


def test_a_ship_on_the_board_moves_aims_and_fires(driver):
    driver.run_commands("fleet Gathering 4,10 Jackal name=Foe role=strike\nbattle Asel Foe")
    accept_post(driver, "А-1: 1 на 12, башню на 1 час, два залпа")
    assert len(driver.world[Salvo]) == 2


def test_a_corner_is_refused_with_the_faces_beside_it(driver):
    [order] = parse_asel_post(driver, "2 на 3 часа")
    assert order.is_refused
    assert "2 or 4" in str(order.remark)


def test_what_is_no_order_is_kept_for_the_master(driver):
    assert [(text, command) for text, command, *_ in parse_asel_post(driver, "Угощаю команду чаем.")] == [
        ("Угощаю команду чаем.", "")
    ]


def get_commands(driver, post):
    return [order.command for order in parse_asel_post(driver, post) if order.command]


@pytest.mark.parametrize(
    "post",
    [
        "Varyag: radar off.",
        "Storm: radar off.",
        "varyag radar off",
        "Varyag, radar off.",
        "Varyag — radar off, then 3 at 2.",
        "Radar off, Varyag.",
        "Radar off on the Varyag.",
        "Kestrel: radar off. Fly 3 at 2.",
        "Orders for the Varyag:\nradar off\n3 at 2",
        "[b]Varyag[/b]\nradar off",
        "Raider 2: radar off",
        "K-19: radar off",
        "«Варяг»: радар выкл.",
        "Варягу выключить радар.",
        "Варяг передаёт на 62 МГц: «Сдаюсь».",
        "Wariag: wyłącz radar.",
        "Refuel 500t for Varyag.",
        "Fly to Lagash and back.",
        "Fly to Lagash & back.",
        "Fly to Lagash. And back.",
        "Fly to Lagash and come back.",
        "Fly to Lagash, then return.",
        "Fly to Lagash and back to Ur.",
        "Fly to Lagash, round trip.",
        "Fly to Lagash via Kish.",
        "Fly to Lagash, via the long northern canyon.",
        "Fly from Lagash to the city.",
        "3 at 2 and back",
        "3 at 2 backwards",
        "Летим в Лагаш и обратно.",
        "Летим в Лагаш и возвращаемся.",
        "Летим в Лагаш, через Киш.",
        "3 на 2 через каньон",
        "Lecimy do Lagash i z powrotem.",
        "Lecimy do Lagash i wracamy.",
        "Lecimy do Lagash, przez Kisz.",
        "Borz wrote:\n3 at 2",
    ],
)
def test_order_with_an_unused_word_is_not_accepted(driver, post):
    assert get_commands(driver, post) == []
    assert any(order.remark for order in parse_asel_post(driver, post))


@pytest.mark.parametrize(
    ("post", "expected"),
    [
        ("Varyag: radar off.\nAsel: 3 at 2.", ["route Asel 3 at 2"]),
        ("Orders: fly back to Lagash.", ["fly Asel Lagash"]),
        ("Возвращаемся в Лагаш.", ["fly Asel Lagash"]),
        ("Fly to Lagash, then sell tea.", ["fly Asel Lagash"]),
        ("Fly to Atlantis, then land. Radar off.", ["radar Asel off"]),
        ("Fly to Atlantis. Fly to Lagash and land.", ["fly Asel Lagash", "land Asel"]),
        ("Scout: radar off.", ["radar Scout off"]),
        ("Scout radar off.", []),
        ("Scout:\n3 at 2", []),
    ],
)
def test_only_orders_with_a_certain_addressee_and_position_are_accepted(driver, post, expected):
    driver.run_commands("fleet Asel Ur Pollux name=Scout free")
    assert get_commands(driver, post) == expected


@pytest.mark.parametrize(
    "template",
    [
        "Fly to {}.",
        "Курс на {}а, потом штурм.",
        "3 at 12, then assault {}.",
        "3 at 12 to {}.",
        "Land at {}.",
        "Refuel at {}.",
        "Launch one Kh-15 at {}.",
        "Fly to «{}».",
    ],
)
def test_unknown_city_is_read_like_an_invented_name(driver, template):
    post = template.format("Anshan")
    expected = parse_asel_post(driver, post)
    driver.run_commands("city Anshan 4,7 shipyard owner=Gathering garrison=10")
    assert parse_asel_post(driver, post) == expected
    assert "Anshan" not in "".join(get_commands(driver, post))


@pytest.mark.parametrize(
    ("post", "expected"),
    [
        ("Fly to Kish, assault, hire crew, repair.", ["fly", "storm", "repair"]),
        ("Летим в Kish, штурмуем, нанимаем экипаж, ремонт.", ["fly", "storm", "repair"]),
        ("Fly to Lagash, sell the tea, refuel.", ["fly", "refuel"]),
        ("Летим в Lagash, продаём чай, заправка.", ["fly", "refuel"]),
        ("Lecimy do Lagash, sprzedajemy herbatę, tankujemy.", ["fly", "refuel"]),
        ("Fly to Lagash and trade, refuel.", ["fly", "refuel"]),
        ("Летим в Lagash, команда гуляет, заправка.", ["fly", "refuel"]),
        ("Продаём чай, заправка.", ["refuel"]),
        ("Радар выкл, Вадим.", []),
        ("Wyłącz radar, Adam.", []),
        ("Летим в Lagash, огибаем горы.", []),
        ("Летим в Lagash, ущельем.", []),
    ],
)
def test_clause_with_its_own_verb_does_not_withdraw_adjacent_orders(driver, post, expected):
    assert [command.split()[0] for command in get_commands(driver, post)] == expected


@pytest.mark.parametrize(
    ("post", "expected"),
    [
        ("Fly to Kish, assault with gusto, repair.", ["fly"]),
        ("Fly to Kish, assault, Varyag. Refuel. Radar off.", ["fly", "radar"]),
        ("Assault Atlantis. Fly to Lagash, refuel.", ["fly", "refuel"]),
    ],
)
def test_city_order_after_an_unread_assault_is_not_accepted(driver, post, expected):
    assert [command.split()[0] for command in get_commands(driver, post)] == expected
