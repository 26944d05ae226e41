import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.hexes import FACES, Hex, Leg, find_route, get_opposite_hour, parse_route, walk_route

hexes = st.builds(Hex, st.integers(0, 20), st.integers(0, 20))


@given(hexes, st.sampled_from(FACES))
def test_a_step_and_its_opposite_cancel(start, hour):
    there = start.get_neighbour(hour)
    assert (
        there.get_neighbour(get_opposite_hour(hour)),
        start.measure_distance(there),
        start.compute_bearing(there),
    ) == (
        start,
        1,
        hour,
    )


@given(hexes, hexes)
def test_a_route_between_hexes_is_shortest_and_stays_between_them(start, end):
    path = [start, *walk_route(start, find_route(start, end))]
    assert (path[-1], len(path) - 1) == (end, start.measure_distance(end))
    assert all(min(start.row, end.row) <= place.row <= max(start.row, end.row) for place in path)


@given(hexes)
def test_a_radius_is_every_hex_within_so_many_steps(centre):
    assert sorted(centre.measure_distance(place) for place in set(centre.iterate_within(2))) == [0] + [1] * 6 + [2] * 12


def test_corners_have_odd_bearings():
    assert Hex(4, 4).compute_bearing(Hex(6, 4)) == 3
    assert Hex(4, 4).compute_bearing(Hex(4, 4).get_neighbour(12).get_neighbour(2)) == 1


@pytest.mark.parametrize("text", ["3 at 2, 2 at 12", "3 на 2 и 2 на 12", "3@2 2@12", "3 AT 2; then 2 at 12"])
def test_routes_are_counts_and_hours(text):
    assert parse_route(text) == [Leg(3, 2), Leg(2, 12)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("2 at 3", "Go at 2 or 4"), ("2 at 14", "not an hour"), ("north", "Cannot read"), ("99999 at 2", "at most")],
)
def test_a_bad_route_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_route(text)
