from fractions import Fraction

import pytest

from gmdesk_rules.engine.errors import InputError, RuleViolationError
from gmdesk_rules.games.overlords.rules import combat
from gmdesk_rules.games.overlords.state.encounters import CombatOrder, Fighter

FACES_10, FACES_9, MAX_FACES, MIN_FACES = "3,3,4", "3,3,3", "6,6,6", "1,1,1"


def add_fighter(driver, name, side, sheet_values="", location_arguments=""):
    driver.run_commands(
        f"add character {name} side={side} toughness=20 {sheet_values}\nengage {name} {location_arguments}"
    )


@pytest.mark.rule("OV-09", "OV-12")
def test_an_unopposed_attack_is_checked_against_passive_defence(battlefield, get_points):
    steps = battlefield.get_preview_steps("declare Ann duel Bob")
    assert (steps["Chance"], steps["Mean damage"]) == ("62.5% (5/8)", "8.12")
    assert "Ann misses Bob" in battlefield.run_commands(f"declare Ann duel Bob\nfight faces={FACES_9}")
    battlefield.run_commands(f"fight faces={FACES_10}")
    assert get_points("Bob") == 125 - (25 - 12)


@pytest.mark.rule("OV-09")
@pytest.mark.parametrize(
    ("faces", "expected_points"),
    [
        (f"{FACES_10},{FACES_9}", (125, 112)),
        (f"{FACES_9},{FACES_10}", (112, 125)),
        (f"{FACES_10},{FACES_10}", (112, 112)),
    ],
)
def test_the_loser_of_an_opposed_roll_is_hit_and_a_tie_hits_both(battlefield, get_points, faces, expected_points):
    battlefield.run_commands("declare Bob duel Ann")
    # Half of all rolls, and half of the 4,332 ties in 46,656.
    assert battlefield.get_preview_steps("declare Ann duel Bob")["Chance"] == f"54.6% ({Fraction(23328 + 2166, 46656)})"
    battlefield.run_commands(f"declare Ann duel Bob\nfight faces={faces}")
    assert (get_points("Ann"), get_points("Bob")) == expected_points


@pytest.mark.rule("OV-09")
def test_higher_mobility_acts_first_and_attacks_by_the_mobility_ratio(battlefield, get_points):
    battlefield.run_commands("set Bob mobility 15\ndeclare Ann duel Bob\ndeclare Bob duel Ann")
    battlefield.run_commands(f"fight faces={MAX_FACES},{MIN_FACES},{FACES_10}")
    assert (get_points("Ann"), get_points("Bob")) == (125 - 2 * 13, 125)


@pytest.mark.rule("OV-09")
def test_a_duel_needs_reach_unless_forced_and_a_move_closes_in(battlefield, get_points):
    battlefield.run_commands("edit fighter Bob x=48 y=36")
    with pytest.raises(RuleViolationError, match=r"60 m away, and Ann reaches 25 m. \[OV-09\]"):
        battlefield.run_commands("declare Ann duel Bob")
    battlefield.run_commands(f"force declare Ann duel Bob\nfight faces={FACES_10}")
    assert get_points("Bob") == 112
    assert "Ann cannot act" in battlefield.run_commands("fight")
    assert "moves to: 20, 15" in battlefield.run_commands("declare Ann move Bob\nfight")


def test_one_action_is_resolved_once_a_turn(battlefield, get_points):
    battlefield.run_commands(f"declare Ann duel Bob\nresolve Ann faces={FACES_10}")
    with pytest.raises(RuleViolationError, match="Ann has acted"):
        battlefield.run_commands("resolve Ann")
    battlefield.run_commands("fight")
    assert get_points("Bob") == 112


@pytest.mark.parametrize("order", ["duel Ann", "duel", "move", "support Bob, Cid"])
def test_an_invalid_order_is_an_input_error(battlefield, order):
    add_fighter(battlefield, "Cid", "Horde")
    with pytest.raises(InputError):
        battlefield.run_commands(f"declare Ann {order}")


@pytest.mark.rule("OV-10")
@pytest.mark.parametrize(("target_count", "penalty"), [(2, 4), (3, 7), (5, 10)])
def test_the_penalty_for_several_targets(target_count, penalty):
    assert combat.compute_multi_target_penalty(target_count) == penalty


@pytest.mark.rule("OV-10")
def test_several_targets_use_extermination(battlefield, get_points):
    add_fighter(battlefield, "Cid", "Horde", "mobility=10 defence=20")
    battlefield.run_commands("set Ann extermination 14")
    assert battlefield.get_preview_steps("declare Ann duel Bob, Cid")["Bonus"] == "+10"
    battlefield.run_commands(f"declare Ann duel Bob, Cid\nfight faces={FACES_9},{FACES_10}")
    assert (get_points("Bob"), get_points("Cid")) == (125, 112)


@pytest.mark.rule("OV-11")
def test_a_shot_loses_the_range_and_eight_against_an_attacker(battlefield):
    battlefield.run_commands("force equip Ann Carbine\nedit fighter Bob x=149")
    assert battlefield.get_preview_steps("declare Ann shoot Bob")["Bonus"] == "+8"
    battlefield.run_commands("edit fighter Bob x=10\ndeclare Bob duel Ann")
    assert battlefield.get_preview_steps("declare Ann shoot Bob")["Bonus"] == "+2"


@pytest.mark.rule("OV-12")
def test_evasion_adds_a_roll_until_the_turn_ends(battlefield, get_points):
    battlefield.run_commands("declare Bob evade\ndeclare Ann duel Bob")
    assert "28 vs 29" in battlefield.run_commands(f"fight faces={FACES_9},{MAX_FACES}")
    battlefield.run_commands(f"declare Bob wait\nfight faces={FACES_10}")
    assert get_points("Bob") == 112


@pytest.mark.rule("OV-13")
def test_support_raises_a_friends_bonus_and_adds_its_damage(battlefield, get_points):
    add_fighter(battlefield, "Cid", "Keep", "might=15 sniper=14")
    battlefield.run_commands("declare Cid support Ann\ndeclare Ann duel Bob")
    assert "20 vs 20" in battlefield.run_commands(f"fight faces={MIN_FACES},2,2,2")
    assert get_points("Bob") == 125 - 13 - (56 - 12)


@pytest.mark.rule("OV-13", "OV-14")
def test_support_lowers_an_enemy_by_at_least_one_until_the_supporter_is_hit(battlefield):
    add_fighter(battlefield, "Cid", "Keep", "sniper=5 mobility=10")
    battlefield.run_commands("declare Cid support Bob\ndeclare Bob duel Ann")
    assert "19 vs 20" in battlefield.run_commands(f"fight faces={FACES_10},{FACES_10}")
    add_fighter(battlefield, "Dan", "Horde", "mobility=11")
    assert "Bob hits Ann: 20 vs 20" in battlefield.run_commands(
        f"declare Dan duel Cid\nfight faces={FACES_10},{FACES_10},{FACES_10}"
    )


@pytest.mark.rule("OV-13")
def test_support_loses_the_gap_between_weapon_and_target(battlefield):
    add_fighter(battlefield, "Cid", "Horde", "body_size=10")
    battlefield.run_commands("force equip Ann Carbine")
    assert battlefield.get_preview_steps("declare Ann support Cid")["Bonus"] == "+0"


@pytest.mark.rule("OV-14")
def test_artillery_scatters_and_misses_units_with_high_mobility(battlefield, get_points):
    battlefield.run_commands("force equip Ann Carbine\nedit fighter Bob x=500")
    add_fighter(battlefield, "Cid", "Horde", "mobility=15", "x=500")
    assert battlefield.get_preview_steps("declare Ann bombard Bob")["Difficulty"] == "10"
    battlefield.run_commands(f"declare Ann bombard Bob radius=5\nfight faces={FACES_10}")
    assert (get_points("Bob"), get_points("Cid")) == (112, 125)
    assert "507, 0" in battlefield.run_commands(f"fight faces={MIN_FACES},3")
    assert get_points("Bob") == 112


@pytest.mark.rule("OV-14")
def test_an_evading_unit_escapes_a_shell_and_a_gunner_who_is_hit_fails(battlefield, get_points):
    battlefield.run_commands("edit fighter Bob x=30\ndeclare Ann bombard x=28 y=0 radius=10\ndeclare Bob evade")
    battlefield.run_commands(f"fight faces={FACES_10},{FACES_10}")
    assert (get_points("Bob"), battlefield.find_entity(Fighter, "Bob").x) == (125, 55)
    assert "the barrage fails" in battlefield.run_commands(f"declare Bob shoot Ann\nfight faces={MAX_FACES}")


@pytest.mark.rule("OV-15")
@pytest.mark.parametrize(("guard_faces", "expected_points"), [(FACES_10, (125, 112)), (FACES_9, (112, 125))])
def test_a_guard_checks_against_the_attackers_skill(battlefield, get_points, guard_faces, expected_points):
    add_fighter(battlefield, "Cid", "Horde")
    battlefield.run_commands(f"declare Cid intercept Bob\ndeclare Ann duel Bob\nfight faces={FACES_10},{guard_faces}")
    assert (get_points("Bob"), get_points("Cid")) == expected_points


@pytest.mark.rule("OV-15")
def test_intercepting_an_enemy_checks_against_its_roll_without_the_penalty(battlefield):
    add_fighter(battlefield, "Cid", "Horde", "protective=10 mobility=10")
    battlefield.run_commands("set Ann extermination 10\ndeclare Cid intercept Ann\ndeclare Ann duel Bob, Cid")
    output = battlefield.run_commands(f"fight faces={FACES_10},{FACES_9},{FACES_10}")
    assert "= 19 vs 20: failure" in output
    assert "Ann misses Bob: 16 vs 20" in output


@pytest.mark.rule("OV-19")
@pytest.mark.parametrize(
    ("skill", "difficulty"), [("Physics", 20), ("Algorithms", 7), ("Battle", 18), ("Domination", 16)]
)
def test_each_kind_of_jamming_has_its_stat(battlefield, skill, difficulty):
    battlefield.run_commands("edit character Bob resilience=7 stability=18 will=16")
    assert battlefield.get_preview_steps(f"declare Ann jam Bob skill={skill}")["Difficulty"] == str(difficulty)


@pytest.mark.rule("OV-19")
def test_jamming_needs_equipment_and_costs_the_target_an_action(battlefield):
    with pytest.raises(RuleViolationError, match="no jammer"):
        battlefield.run_commands("declare Ann jam Bob")
    battlefield.run_commands("force equip Ann Jammer\ndeclare Ann jam Bob\ndeclare Bob duel Ann")
    assert "Bob is jammed, and loses the action" in battlefield.run_commands(f"fight faces={FACES_10}")


def test_an_order_is_removed_with_its_target_and_fighters_with_their_encounter(battlefield):
    battlefield.run_commands("declare Ann duel Bob\npoints Bob sanity 0\nfight")
    assert not battlefield.world[CombatOrder]
    battlefield.run_commands("conclude")
    assert not battlefield.world[Fighter]
