import pytest

from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.games.overlords.state.abilities import Stat
from gmdesk_rules.games.overlords.state.characters import Character

FACES_10, FACES_9, MAX_FACES, MIN_FACES = "3,3,4", "3,3,3", "6,6,6", "1,1,1"


def get_bob(driver):
    return driver.find_entity(Character, "Bob")


@pytest.mark.rule("OV-21")
@pytest.mark.parametrize(
    ("damage_type", "expected_losses"),
    [
        ("kinetic", [88, 0, 0, 0]),
        ("thermal", [58, 0, 0, 0]),
        ("energy", [38, 50, 0, 0]),
        ("energy energy_percent=80", [68, 80, 0, 0]),
        ("space-time", [21, 33, 33, 0]),
        ("mana", [0, 100, 0, 0]),
        ("psi", [0, 0, 100, 0]),
        ("EMP", [0, 0, 0, 500]),
        ("neutron", [0, 50, 0, 500]),
        ("Black Light", [0, 0, 0, 1000]),
    ],
)
def test_each_type_has_its_shares_and_the_threshold_guards_the_body(battlefield, damage_type, expected_losses):
    battlefield.run_commands(f"harm Bob 100 {damage_type}")
    assert [
        get_bob(battlefield).lost.get(pool, 0) for pool in ("Body", "Aura", "Psychoform", "Mana")
    ] == expected_losses


@pytest.mark.rule("OV-21")
def test_fire_burns_once_more_and_a_pulse_hurts_machines(battlefield, get_points):
    battlefield.run_commands("edit character Ann controller=yes\nharm Ann 100 EMP\nharm Bob 100 thermal\nfight\nfight")
    assert (get_points("Ann"), get_points("Bob")) == (125 - 88, 125 - 58 - 38)


@pytest.mark.rule("OV-20")
def test_a_shield_refills_each_turn_and_weakens_its_stat(battlefield, get_points):
    with pytest.raises(RuleViolationError, match="neither the technology nor the gear"):
        battlefield.run_commands("shield Bob 15 Might")
    battlefield.run_commands("teach Horde Mana shields\nshield Bob 15 Might\nharm Bob 20 psi\nharm Bob 20 psi")
    assert get_points("Bob", "Psychoform") == 125 - 5 - 20
    battlefield.run_commands("fight\nharm Bob 20 psi")
    assert get_points("Bob", "Psychoform") == 95
    assert battlefield.get_preview_steps("declare Bob duel Ann")["Damage"] == "10"
    assert battlefield.get_preview_steps("check Bob might 10")["Bonus"] == "+4"
    with pytest.raises(RuleViolationError, match="at most 25"):
        battlefield.run_commands("force shield Bob 26 Might")


@pytest.mark.rule("OV-07")
@pytest.mark.parametrize(
    ("damage_type", "faces", "fate", "lost_layers"),
    [
        ("kinetic", f"{FACES_10},{FACES_10}", "alive", ["Body"]),
        ("kinetic", f"{FACES_10},{FACES_9}", "in the soul trap", []),
        ("mana", "5,5,4,5,5,4", "alive", ["Aura"]),
        ("mana", f"5,4,4,{MAX_FACES}", "in the soul trap", []),
        ("psi", MAX_FACES, "in the soul trap", []),
        ("psi", "6,6,5", "gone for good", []),
    ],
)
def test_each_layer_has_its_checks_at_zero(battlefield, damage_type, faces, fate, lost_layers):
    battlefield.run_commands(f"set Bob resilience 20\nharm Bob 500 {damage_type} faces={faces}")
    assert (get_bob(battlefield).fate, get_bob(battlefield).without) == (fate, lost_layers)


@pytest.mark.rule("OV-07")
def test_a_ghost_has_no_body_stats_until_he_rests(battlefield):
    battlefield.run_commands(f"points Bob body 0 faces={MAX_FACES},{MAX_FACES}")
    assert get_bob(battlefield).get_modifier(Stat.MIGHT) == 0
    assert "no harm" in battlefield.run_commands("harm Bob 500")
    battlefield.run_commands("rest Bob percent=10")
    assert get_bob(battlefield).get_modifier(Stat.MIGHT) == 10


@pytest.mark.rule("OV-07")
def test_only_the_bound_are_revived(battlefield):
    faces = ",".join([MIN_FACES] * 4)
    battlefield.run_commands(f"edit character Ann bound=no\nharm Ann, Bob 500 faces={faces}\nrevive Bob souls=300")
    assert (get_bob(battlefield).fate, get_bob(battlefield).lost) == ("alive", {})
    with pytest.raises(RuleViolationError, match="not in the soul trap: dead"):
        battlefield.run_commands("revive Ann")


@pytest.mark.rule("OV-08")
def test_the_madness_difficulty_rises_until_a_check_fails(battlefield):
    battlefield.run_commands("edit character Bob resilience=12 self-control=10\npoints Bob sanity 18")
    assert "madness" not in battlefield.run_commands("fight")
    assert "20 vs 20: success" in battlefield.run_commands(f"points Bob sanity 17\nfight faces={FACES_10}")
    assert "Bob raves" in battlefield.run_commands(f"fight faces={FACES_10}")
    assert (get_bob(battlefield).fit, get_bob(battlefield).lucid) == ("raving", 0)
    battlefield.run_commands(f"fight faces={FACES_10}")
    assert (get_bob(battlefield).fit, get_bob(battlefield).lucid) == (None, 1)


@pytest.mark.rule("OV-08")
def test_a_failure_on_twelve_inspires_and_no_sanity_is_final(driver):
    driver.run_commands("add character Bob complexity=15\npoints Bob sanity 2")
    assert "mad inspiration" in driver.run_commands("phase faces=4,4,4")
    driver.run_commands("points Bob sanity 0")
    assert get_bob(driver).fate == "gone for good"
