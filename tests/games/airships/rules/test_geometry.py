from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmdesk_rules.games.airships.rules.geometry import SkyPosition, compute_range, is_in_range, list_bearing_arcs
from gmdesk_rules.games.airships.state.designs import FiringArc

ORIGIN = SkyPosition(0, 0, 3)


@pytest.mark.rule("AS-05")
def test_twenty_apart_and_three_levels_is_twenty_five():
    target = SkyPosition(1200, 1600, 6)
    assert compute_range(ORIGIN, target) == 25
    assert is_in_range(Fraction(25), ORIGIN, target)
    assert not is_in_range(Fraction("24.99"), ORIGIN, target)


@pytest.mark.rule("AS-05")
def test_a_target_just_out_of_range_is_displayed_as_out_of_range():
    target = SkyPosition(2500, 1, 3)
    assert not is_in_range(Fraction(25), ORIGIN, target)
    assert compute_range(ORIGIN, target) == Fraction("25.01")


@pytest.mark.rule("AS-06")
@pytest.mark.parametrize(
    ("course", "target", "arcs"),
    [
        (0, SkyPosition(0, -500, 3), [FiringArc.BOW]),
        (0, SkyPosition(500, 0, 4), [FiringArc.STARBOARD]),
        (0, SkyPosition(0, 500, 2), [FiringArc.STERN]),
        (0, SkyPosition(-500, 0, 5), [FiringArc.PORT, FiringArc.TOP]),
        (90, SkyPosition(0, -500, 1), [FiringArc.PORT, FiringArc.BOTTOM]),
        (0, SkyPosition(500, -500, 3), [FiringArc.BOW, FiringArc.STARBOARD]),
        (0, SkyPosition(501, -500, 3), [FiringArc.STARBOARD]),
        (45, SkyPosition(500, 0, 3), [FiringArc.BOW, FiringArc.STARBOARD]),
        (225, SkyPosition(500, 0, 3), [FiringArc.STERN, FiringArc.PORT]),
    ],
)
def test_arcs(course, target, arcs):
    assert list_bearing_arcs(ORIGIN, course, target) == arcs


@given(st.integers(0, 359), st.integers(-9999, 9999), st.integers(-9999, 9999))
def test_turning_the_whole_table_changes_no_arc(course, x, y):
    arcs = list_bearing_arcs(ORIGIN, course, SkyPosition(x, y, 3))
    assert arcs
    assert list_bearing_arcs(ORIGIN, (course + 90) % 360, SkyPosition(-y, x, 3)) == arcs
