from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmdesk_rules.games.hapesire.rules import damage, ships
from gmdesk_rules.games.hapesire.rules.damage import DamagePool
from gmdesk_rules.games.hapesire.rules.ships import StarshipState, StarshipStatus
from gmdesk_rules.games.hapesire.state.battles import TargetClass
from gmdesk_rules.games.hapesire.state.catalogue import SizeClass, StarshipDesign


def create_ship(size=SizeClass.CORVETTE, status=StarshipStatus.SOUND, **design_values):
    id = f"{size}{design_values}"
    return StarshipState.get_idle_instance(
        StarshipDesign(id=id, name=id, size=size, **{"armour": 5} | design_values), status
    )


@pytest.mark.rule("HP-04")
@pytest.mark.parametrize(
    ("lost_count", "initial_count", "needs_test"), [(5, 10, False), (6, 11, True), (5001, 10001, False)]
)
def test_only_losses_of_50_01_percent_call_for_a_test(lost_count, initial_count, needs_test):
    assert damage.needs_holding_test(lost_count, initial_count) is needs_test


@pytest.mark.rule("HP-05")
@pytest.mark.parametrize(("total", "pools"), [(64, [36, 18, 9]), (69, [39, 19, 9])])
def test_classes_pool_exact_portions(total, pools):
    fleet = Counter({create_ship(): 4, create_ship(SizeClass.FRIGATE): 2, create_ship(SizeClass.CRUISER): 1})
    _, shares = damage.distribute_damage(fleet, total, 0, 10)
    assert [share.pool for share in shares] == pools


@pytest.mark.rule("HP-05")
def test_kills_stop_at_the_focus_and_the_rest_is_at_worst_damaged():
    survivors, [share] = damage.distribute_damage(Counter({create_ship(): 4}), 1000, 0, 1)
    assert survivors == {create_ship(status=StarshipStatus.DAMAGED): 3}
    assert (share.destroyed, share.steps) == (1, 3 + 3 * 2)


@pytest.mark.rule("HP-05")
def test_the_most_damaged_ship_is_finished_first_and_then_the_least_armoured():
    wreck, light, heavy = (
        create_ship(status=StarshipStatus.DAMAGED, armour=6),
        create_ship(armour=2),
        create_ship(armour=4),
    )
    survivors, _ = damage.distribute_damage(Counter([heavy, light, wreck]), 6 + 2 * 2, 0, 5)
    assert survivors == {heavy: 1, create_ship(status=StarshipStatus.DAMAGED, armour=2): 1}


@pytest.mark.rule("HP-05")
def test_squadrons_share_one_class_and_are_thinned_without_focus():
    fleet = Counter([create_ship(SizeClass.LIGHT_FIGHTERS), create_ship(SizeClass.HEAVY_FIGHTERS)])
    survivors, [share] = damage.distribute_damage(fleet, 100, 0, 0)
    assert (share.target, share.units) == (TargetClass.FIGHTERS, 2)
    assert sorted(map(ships.count_remaining_craft, survivors)) == [3, 6]


@pytest.mark.rule("HP-06")
@pytest.mark.parametrize(
    ("focus", "expected"),
    [(20, {"cutters": 14, "frigates": 3, "cruisers": 1, "fighters": 2}), (10, {"cruisers": 6, "titans": 4})],
)
def test_focus_is_distributed_over_the_classes_in_turn(focus, expected):
    assert damage.distribute_focus(focus, set(map(TargetClass, expected))) == expected


@given(st.integers(0, 10**5), st.sets(st.sampled_from(TargetClass), min_size=1))
def test_all_focus_is_spent(focus, target_classes):
    assert sum(damage.distribute_focus(focus, target_classes).values()) == focus


@pytest.mark.rule("HP-07")
@pytest.mark.parametrize(
    ("expected_values", "damage_points", "hull"),
    [({}, 4, 3), ({}, 14, 1), ({}, 15, 0), ({"shields": 1}, 19, 1), ({"shields": 1}, 20, 0), ({"layers": 2}, 14, 3)],
)
def test_each_full_armour_is_a_step(expected_values, damage_points, hull):
    assert DamagePool(damage_points).apply_to_ship(create_ship(**expected_values)).hull == hull


@pytest.mark.rule("HP-07")
def test_statuses_reduce_strength_and_raise_the_repair_cost():
    fleet = Counter(create_ship(status=status, strength="10", price=100) for status in StarshipStatus)
    assert ships.compute_mean_strength(fleet) == 10 + 7 + 3
    assert ships.compute_repair_cost(fleet) == 25 + 50


@pytest.mark.rule("HP-08")
def test_torpedoes_pass_a_shield_and_leave_it_up():
    struck = DamagePool(0, piercing=10).apply_to_ship(create_ship(shields=1))
    assert (struck.shields, struck.status) == (1, StarshipStatus.DAMAGED)


@pytest.mark.rule("HP-08")
def test_ordinary_and_piercing_damage_add_up_against_an_unshielded_hull():
    assert DamagePool(3, piercing=2).apply_to_ship(create_ship()).status is StarshipStatus.BREACHED
    assert DamagePool(3, piercing=2).apply_to_ship(create_ship(shields=1)) == create_ship(shields=1)


@pytest.mark.rule("HP-08")
@pytest.mark.parametrize(("damage_points", "shields"), [(10, 1), (15, 0)])
def test_a_shield_returns_unless_the_ship_is_damaged(damage_points, shields):
    assert DamagePool(damage_points).apply_to_ship(create_ship(shields=1)).with_recharged_shields().shields == shields
