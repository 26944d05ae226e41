from fractions import Fraction

import pytest

from gmdesk_rules.engine.state.models import parse_number
from gmdesk_rules.engine.text import (
    deserialize_value,
    escape_controls,
    format_percent,
    say,
    say_plural,
    serialize_value,
)


def test_a_phrase_survives_as_data():
    phrase = say("{a}; {b}", a=say_plural("{n} ship", "{n} ships", 2), b=["x", Fraction(1, 3)])
    assert str(deserialize_value(serialize_value(phrase))) == "2 ships; x, 0.33"


def test_braces_in_users_text_stay_text():
    assert str(say("{name} and {other}", name="{other}", other="x")) == "{other} and x"


def test_control_characters_are_made_harmless():
    assert escape_controls("a\x1b[2J\x9b\n\u202eb") == "a␛[2J\ufffd␊\ufffdb"


def test_only_certainty_reads_as_none_or_all():
    chances = [Fraction(0), Fraction(1, 10**6), Fraction(5, 8), 1 - Fraction(1, 10**6), Fraction(1)]
    assert [format_percent(chance) for chance in chances] == ["0%", "<0.1%", "62.5%", ">99.9%", "100%"]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("63 920", 63920),
        ("63\u00a0920", 63920),
        ("412,5", Fraction(825, 2)),
        ("0,125", Fraction(1, 8)),
        ("−4", -4),
        ("1/3", Fraction(1, 3)),
        ("1,500", None),
        ("58.000", None),
        ("1.125", Fraction(9, 8)),
        ("1,250,000", 1_250_000),
        ("1.250,5", Fraction(2501, 2)),
        ("1,250.5", Fraction(2501, 2)),
        ("1,250,5", None),
        ("1/0", None),
        ("1e99999", None),
    ],
)
def test_numbers_as_people_type_them(text, number):
    assert parse_number(text) == number
