"""The parser against model-written posts, whose orders are model-labelled. Their author never saw the parser."""

import tomllib
from collections import Counter
from pathlib import Path

import pytest

from gmdesk_rules.engine.orders.sentences import split_sentences
from gmdesk_rules.games.highfleet.order_parser import steps
from gmdesk_rules.games.highfleet.order_parser.sentences import DETACHED_FLEET, PostParser
from gmdesk_rules.games.highfleet.order_parser.tokens import NameVocabulary

NAMES = {
    "city": ["Kish", "Lagash", "Ur", "Nippur"],
    "ship": ["Negev", "Pollux", "Shtil"],
    "cipher_name": ["САРЫЧ"],
    "missile": ["Kh-15"],
}


def format_minutes(minutes):
    return f"{minutes // 60:02}:{minutes % 60:02}"


def format_step_labels(step):
    def format_options(**parts):
        return "".join(f" {name} {value}" for name, value in parts.items() if value)

    match step:
        case steps.FlyStep(legs=legs, city=city, afterburner=afterburner):
            flights = [f"fly {count} at {hour}" + " afterburner" * afterburner for count, hour in legs]
            return flights or [f"fly to {city}"]
        case steps.WaitStep(minutes=minutes, until=until):
            return [f"wait {minutes}" if until is None else f"wait until {format_minutes(until)}"]
        case steps.RepairStep(ships=ships):
            return [f"repair {ship}" for ship in ships or ["all"]]
        case steps.SendStep():
            return [
                f"send {step.mhz}"
                + format_options(cipher=step.cipher, at=step.at is not None and format_minutes(step.at))
            ]
        case steps.SplitStep():
            return [f"split {', '.join(step.ships)}" + format_options(fuel=step.tonnes, after=step.after)]
        case steps.LaunchStep():
            return [
                f"launch {step.count} {step.missile} " + ", ".join(f"{count} at {hour}" for count, hour in step.legs)
            ]
    formatters = {
        steps.LandStep: lambda: "land",
        steps.RefuelStep: lambda: f"refuel {step.tonnes or 'full'}",
        steps.RadarStep: lambda: f"radar {step.mode}",
        steps.AssaultStep: lambda: f"assault {step.city}".strip(),
        steps.WatchStep: lambda: "stop on contact",
    }
    return [formatters[type(step)]()]


def parse_order_labels(text):
    parser = PostParser(NameVocabulary([(kind, {name: name for name in names}) for kind, names in NAMES.items()]))
    segments = parser.parse_sentences(sentence.text for sentence in split_sentences(text) if not sentence.skip_reason)
    return [
        "detached " * (segment.fleet == DETACHED_FLEET) + label
        for segment in segments
        for step in segment.steps
        for label in format_step_labels(step)
    ]


def count_orders(orders):
    """After a flight to a city, an assault is on that city, named again or not."""
    destinations = {order.removeprefix("fly to ") for order in orders}
    return Counter("assault" if order.removeprefix("assault ") in destinations - {order} else order for order in orders)


def load_posts(name):
    return tomllib.loads(Path(__file__).with_name(name).read_text("utf-8"))["post"]


@pytest.mark.parametrize("name", ["seen.toml", "unseen.toml"])
def test_no_post_is_misread_and_nine_orders_in_ten_are_recognised(name):
    expected_count = recognised_count = 0
    for post in load_posts(name):
        orders = count_orders(parse_order_labels(post["text"]))
        assert not orders - count_orders(post["orders"]), post["text"]
        expected_count, recognised_count = expected_count + len(post["orders"]), recognised_count + orders.total()
    assert recognised_count >= 0.9 * expected_count


@pytest.mark.parametrize(
    "post",
    [
        "Не летим 3 на 2.",
        "Штурм Киша откладывается.",
        "Assault on Kish is off.",
        "Refrain from assaulting Kish.",
        "Szturm na Kisz odwołany.",
        "3 на 2 — отмена.",
        "3 at 2. Scratch that.",
        "Штурмуем Киш! — крикнул мичман.",
        "– Szturmujemy Lagash! – mruknął bosman.",
        "Идём 3 на 2, если хватит топлива.",
        "Если Киш пуст — садимся. И заправляемся до полного.",
        "При тревоге 3 на 6.",
        "Хватит топлива на 3 гекса на 2 часа?",
        "After 2 hours, fly 3 at 2.",
        "We flew 3 hexes at 2 and refuelled 500t.",
        "Бахнем двумя Х-15 по супостату. Координаты: 3 на 8, 2 на 6.",
    ],
)
def test_what_is_negated_quoted_past_or_conditional_is_no_order(post):
    assert parse_order_labels(post) == []
