from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d

from gmdesk_rules.engine.dice.notation import parse_expression
from gmdesk_rules.engine.dice.odds import OddsBudgetError, compute_odds


def compute_chances(die):
    return {total: Fraction(ways, die.denominator()) for total, ways in die.items() if ways}


@given(st.integers(1, 12), st.integers(1, 12))
def test_plain_sums_match_icepool(dice, sides):
    assert compute_odds(parse_expression(f"{dice}d{sides}")).totals.compute_chances() == compute_chances(
        dice @ d(sides)
    )


@pytest.mark.parametrize(
    ("text", "oracle"),
    [("2d6-1d4", 2 @ d(6) - d(4)), ("1d6*1d6+3", d(6) * d(6) + 3), ("(1d8-4)/3", (d(8) - 4) // 3), ("1-6", d(6))],
)
def test_arithmetic_matches_icepool(text, oracle):
    assert compute_odds(parse_expression(text)).totals.compute_chances() == compute_chances(oracle)


def test_known_figures():
    assert compute_odds(parse_expression("3d6")).totals.mean == Fraction(21, 2)
    assert compute_odds(parse_expression("3d6+12 vs 22")).success == Fraction(5, 8)
    assert compute_odds(parse_expression("1d6 vs 1d6")).success == Fraction(21, 36)
    assert compute_odds(parse_expression("4d6kh3")).totals.compute_chances()[18] == Fraction(21, 1296)
    assert compute_odds(parse_expression("2d20kl1")).totals.compute_chances()[20] == Fraction(1, 400)


def test_an_army_has_exact_odds():
    totals = compute_odds(parse_expression("1000d3")).totals
    assert (totals.mean, sum(totals.weights.values())) == (2000, 3**1000)


@pytest.mark.parametrize("text", ["100000d6", "1d999999999", "500d100kh250", "1d9999*1d9999"])
def test_odds_have_a_limit(text):
    with pytest.raises(OddsBudgetError):
        compute_odds(parse_expression(text))
