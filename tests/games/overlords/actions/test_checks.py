from fractions import Fraction

import pytest

from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.games.overlords.rules import checks, sizes


@pytest.fixture
def arena(driver):
    driver.run_commands("""
        add character Knight side=Keep duel=12 toughness=9 stability=7 self-control=5 will=3 defence=8
        add character Giant body_size=40 aura_size=2 duel=20 battle_magic=10 trade=4
        add character Imp body_size=0.5 duel=12
    """)
    return driver


@pytest.mark.rule("OV-02")
def test_twelve_against_twenty_two_succeeds_five_times_in_eight(arena):
    assert checks.compute_success_chance(12, 22) == Fraction(5, 8)
    assert next(iter(arena.get_preview_steps("check kn duel 22").items())) == ("Chance", "62.5% (5/8)")


@pytest.mark.rule("OV-02")
@pytest.mark.parametrize(
    ("difficulty", "faces", "outcome"),
    [
        (15, "6,3,2", "[6, 3, 2]+10 = 21 vs 15: success, margin +6"),
        (15, "6,4,2", ": critical success, margin +7"),
        (15, "5,5,5", ": success, margin +10"),
        (15, "6,6,2", ": critical success, margin +9"),
        (15, "6,6,3", ": double critical success, margin +10"),
        (16, "6,6,6", ": double critical success, margin +12"),
        (15, "6,6,6", ": triple critical success, margin +13"),
        (15, "1,2,2", ": success, margin +0"),
        (21, "1,2,2", ": failure, margin -6"),
        (22, "1,2,2", ": critical failure, margin -7"),
        (40, "6,6,6", ": failure, margin -12"),
        (26, "1,1,1", ": triple critical failure, margin -13"),
    ],
)
def test_criticals_need_both_the_margin_and_the_naturals(arena, difficulty, faces, outcome):
    assert outcome in arena.run_commands(f"check Knight duel {difficulty} modifier=-2 faces={faces}")


@pytest.mark.rule("OV-02")
def test_passive_defence_is_the_skill_and_the_house_bonus(arena):
    assert arena.get_preview_steps("check Imp duel against=Knight passive")["Difficulty"] == "8"
    arena.run_commands("edit house rules passive_bonus=10")
    assert arena.get_preview_steps("check Imp duel against=Knight passive")["Difficulty"] == "18"


@pytest.mark.rule("OV-02")
def test_an_opposed_roll_compares_the_totals(arena):
    # Equal sums of 3d6 come up in 4332 ways of 46656, and half of the rest are wins.
    assert (checks.compute_opposed_chance(5, 5), checks.compute_tie_chance(5, 5)) == (
        Fraction(25494, 46656),
        Fraction(4332, 46656),
    )
    output = arena.run_commands("check Knight duel against=Giant faces=1,2,3,6,6,2")
    assert "[1, 2, 3]+12 = 18 vs Giant [6, 6, 2]+4 = 18: a tie" in output
    assert "vs Giant [6, 6, 6]+4 = 22: failure" in arena.run_commands(
        "check Kn duel against=Giant versus=trade faces=2,2,2,6,6,6"
    )


@pytest.mark.rule("OV-02")
def test_a_group_rolls_each_in_turn(arena):
    assert arena.get_preview_steps("check Knight,Giant trade 14")["Chances"] == "Knight 16.2%, Giant 62.5%"
    assert "Successes: 3 of 4" in arena.run_commands(
        "check Knight,Giant trade 14 times=2 faces=6,6,2,3,3,4,3,3,4,6,6,6"
    )


def test_a_side_sees_only_the_rolls_shown_to_it_and_never_the_opponent(arena):
    arena.run_commands(
        "check Knight duel 20 label=Secret\ncheck Knight duel against=Giant label=Joust to=Keep faces=1,2,4,5,5,5"
    )
    report = arena.compose_report("Keep")
    assert "Joust: Knight, Duel: [1, 2, 4]+12 = 19: a tie\n" in report
    assert "Secret" not in report
    assert "Giant" not in report


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("duel", "Give a difficulty"),
        ("duel passive", "Name the opponent"),
        ("duel 10 against=Imp passive", "leave the number out"),
        ("juggling 10", "No stat or skill"),
        ("duel 100000000000000", "at most 999"),
    ],
)
def test_an_invalid_check_gives_the_reason(arena, arguments, reason):
    with pytest.raises(InputError, match=reason):
        arena.run_commands(f"check Knight {arguments}")


@pytest.mark.rule("OV-06")
@pytest.mark.parametrize(
    ("threat", "bonus"), [("poison", "+9"), ("curses", "+7"), ("fear", "+5"), ("lies", "+5"), ("psionics", "+3")]
)
def test_each_threat_is_resisted_with_its_stat(arena, threat, bonus):
    assert arena.get_preview_steps(f"check Knight {threat} 15")["Bonus"] == bonus


@pytest.mark.rule("OV-03")
@pytest.mark.parametrize(
    ("size", "modifier"), [("40", 16), ("0.5", -4), ("0.1", -10), ("1", 0), ("10", 10), ("1000", 30), ("9.99", 9)]
)
def test_the_size_modifier_rounds_down(size, modifier):
    assert sizes.compute_size_modifier(Fraction(size)) == modifier


@pytest.mark.rule("OV-03")
@pytest.mark.parametrize(
    ("arguments", "bonus"),
    [
        ("Giant duel 20", "+4"),
        ("Imp duel 20", "+16"),
        ("Giant trade 20", "+4"),
        ("Giant duel 20 combat=no", "+20"),
        ("Giant battle magic 20", "+7"),
        ("Giant battle magic 20 layers=aura,body", "-6"),
        ("Giant duel 20 mismatch=3", "+1"),
    ],
)
def test_the_largest_size_comes_off_combat_checks(arena, arguments, bonus):
    assert arena.get_preview_steps(f"check {arguments}")["Bonus"] == bonus


@pytest.mark.rule("OV-03")
@pytest.mark.parametrize(
    ("arguments", "bonus"),
    [("Giant duel against=Imp", "+0"), ("Imp duel against=Giant", "+12"), ("Giant duel 20", "+4")],
)
def test_a_relative_size_penalty_is_the_excess_over_the_target(arena, arguments, bonus):
    arena.run_commands("edit house rules size_penalty=relative")
    assert arena.get_preview_steps(f"check {arguments}")["Bonus"] == bonus
