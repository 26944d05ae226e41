"""Our parsers, fed scraps of what they read and of anything else: a result or a clear error, never a traceback."""

import random
from contextlib import suppress

import pytest

from gmdesk.presenters.completion import generate_completions
from gmdesk_rules.engine.builtins.registry import create_codec
from gmdesk_rules.engine.dice.notation import parse_expression
from gmdesk_rules.engine.dice.odds import TYPING_BUDGET, compute_odds
from gmdesk_rules.engine.dice.rolls import roll_expression
from gmdesk_rules.engine.errors import GmdeskError
from gmdesk_rules.engine.hexes import format_route, parse_route
from gmdesk_rules.engine.orders.parser import parse_post, preview_orders
from gmdesk_rules.engine.state.core import Side
from tests.support.games import SHIPPED, TESTS, read_scenario_commands

ODD = [
    *"\"'«»[]()=,.:;#@-+/\\\n\t\0\x1b",
    "²",
    "٣",
    "½",
    "İ",
    "ß",
    "\u202e",
    "\udcff",
    "😀",
    "0",
    "-1",
    "9" * 30,
    "1e9",
    " " * 9,
]


def corrupt_text(samples, count):
    dice = random.Random(1)
    for _ in range(count):
        text = dice.choice(samples)
        for _ in range(dice.randrange(1, 4)):
            start = dice.randrange(len(text) + 1)
            end, other = start + dice.choice([0, 0, 1, 2, 8]), dice.choice(samples)
            scrap = dice.choice([dice.choice(ODD), "", dice.choice(other.split()), other[start:], text[start:end] * 9])
            text = text[:start] + scrap + text[end:]
        yield text


def test_dice(length):
    for text in corrupt_text(["3d6+2", "4к6kh3 vs 1-6 # hit", "(2Д8 - 1)*3 / (1k4dl0)"], length(1500, 200_000)):
        with suppress(GmdeskError):
            expression = parse_expression(text)
            assert (
                roll_expression(expression, lambda sides: sides).total
                in compute_odds(expression, TYPING_BUDGET).totals.weights
            )


def test_routes(length):
    for text in corrupt_text(["3 at 2, 2 at 12", "3 гекса на 2 часа и 2 на 12", "1 na 10"], length(1500, 200_000)):
        with suppress(GmdeskError):
            route = parse_route(text)
            assert parse_route(format_route(route)) == route


@pytest.mark.parametrize("game", SHIPPED)
def test_commands(create_driver, length, game):
    driver = create_driver(game, demo=True)
    before = driver.world.tables
    for text in corrupt_text(
        [*read_scenario_commands(game, "every_action"), "edit side @x name=y", "roll 2d6 to=a"], length(200, 20_000)
    ):
        list(generate_completions(text, driver.world))
        with suppress(GmdeskError):
            driver.preview_command(text)
    assert driver.world.tables == before


def test_orders(create_driver, length):
    driver = create_driver("highfleet", demo=True)
    posts = (TESTS / "games/highfleet/order_parser/seen.toml").read_text("utf-8").split("'''")[1::2]
    for text in corrupt_text(posts, length(200, 20_000)):
        readings = parse_post(driver.world, driver.find_entity(Side, "Asel"), text)
        assert len(list(preview_orders(create_codec(driver.world), readings))) == len(readings)
