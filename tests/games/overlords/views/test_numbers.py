"""Numbers formatted to a column's width."""

from fractions import Fraction

import pytest

from gmdesk_rules.games.overlords.views.numbers import format_compact_number


@pytest.mark.parametrize(
    ("number", "width", "text"),
    [
        (2660, 4, "2660"),
        (Fraction("31.5"), 5, "31.5"),
        (Fraction("1000.25"), 5, "1000"),
        (79433, 4, "79k"),
        (1_250_001, 4, "1.3M"),
    ],
)
def test_a_number_is_shortened_and_never_cut(number, width, text):
    assert format_compact_number(number, width) == text
