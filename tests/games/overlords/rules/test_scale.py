from fractions import Fraction

import pytest

from gmdesk_rules.games.overlords.rules import scale

pytestmark = pytest.mark.rule("OV-01")

PRINTED_PRICES = [
    (10, 13, 16, 20, 25, 32, 40, 50, 63, 79),
    (100, 126, 158, 200, 251, 316, 398, 501, 631, 794),
    (1000, 1259, 1585, 1995, 2512, 3162, 3981, 5012, 6310, 7943),
    (10000, 12589, 15849, 19953, 25119, 31623, 39811, 50119, 63096, 79433),
]
PRINTED_VALUES = [
    (5, 6, 7, 8, 10, 11, 13, 15, 18, 21),
    (25, 29, 34, 41, 48, 56, 66, 77, 91, 106),
    (125, 147, 172, 203, 238, 280, 328, 386, 453, 532),
    (625, 734, 862, 1013, 1190, 1398, 1642, 1928, 2265, 2660),
]


def test_the_scale_gives_all_forty_printed_rows():
    assert [scale.compute_price(row) for row in range(40)] == [price for tier in PRINTED_PRICES for price in tier]
    assert [scale.compute_value(row) for row in range(40)] == [value for tier in PRINTED_VALUES for value in tier]


def test_the_scale_extends_in_both_directions():
    assert (scale.compute_price(-1), scale.compute_value(-1)) == (Fraction("7.94"), Fraction("4.26"))
    assert (scale.compute_price(-10), scale.compute_value(-10)) == (1, 1)
    assert (scale.compute_price(40), scale.compute_value(40)) == (100_000, 3125)
    assert scale.compute_price(99) == 79_432_823_472


@pytest.mark.parametrize(("amount", "modifier"), [(28, 10), (29, 11), (250, 24), (5, 0), (Fraction("4.99"), -1)])
def test_a_value_reads_back_as_the_highest_row_that_fits(amount, modifier):
    assert scale.find_modifier(amount) == modifier


def test_tiers_start_at_each_ten():
    assert [scale.compute_level(modifier) for modifier in (0, 9, 10, 19, 20, 29, 30, 39)] == [2, 2, 3, 3, 4, 4, 5, 5]
