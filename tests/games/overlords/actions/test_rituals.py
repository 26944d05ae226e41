import pytest

from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.state.core import Stop
from gmdesk_rules.games.overlords.rules import rituals, sheet
from gmdesk_rules.games.overlords.state.characters import Character, Pool
from gmdesk_rules.games.overlords.state.projects import FailedRitual

ASSISTANTS_ARGUMENT = "assistants=Bel,Cor"


@pytest.fixture
def coven(driver):
    """Three mages with 1,000 mana and 125 aura each."""
    for name, skill in (("Ash", 18), ("Bel", 8), ("Cor", 10)):
        driver.run_commands(f"add character {name} side=Keep capacity=20 stability=20 conductivity=15 ritual={skill}")
    return driver


@pytest.fixture
def failed_ritual(coven):
    """A total of 28 against 29."""
    coven.run_commands(f"ritual Ash 1800 {ASSISTANTS_ARGUMENT} purpose=Gate faces=3,3,4")
    return coven


def list_mage_points(driver, pool):
    return [sheet.compute_current_points(mage, pool) for mage in driver.world[Character]]


@pytest.mark.rule("OV-22")
@pytest.mark.parametrize(("mana", "difficulty"), [(600, "22"), (1800, "29"), (15, "3")])
def test_the_difficulty_is_the_larger_of_size_and_mana(coven, mana, difficulty):
    assert coven.get_preview_steps(f"ritual Ash {mana} {ASSISTANTS_ARGUMENT}")["Difficulty"] == difficulty


@pytest.mark.rule("OV-22")
def test_the_house_rule_takes_the_size_modifier(coven):
    coven.run_commands("edit character Ash aura_size=38")
    assert coven.get_preview_steps(f"ritual Ash 200 {ASSISTANTS_ARGUMENT}")["Difficulty"] == "40"
    coven.run_commands("edit house rules size_difficulty=modifier")
    assert coven.get_preview_steps(f"ritual Ash 200 {ASSISTANTS_ARGUMENT}")["Difficulty"] == "16"


@pytest.mark.rule("OV-22")
def test_a_circle_sets_the_size_and_the_bonus(coven):
    coven.run_commands("add circle Henge quality=11 size=40")
    steps = coven.get_preview_steps("ritual Ash 1000 circle=Henge")
    assert (steps["Size"], steps["Difficulty"], steps["Bonus"]) == ("40", "10", "+14")


@pytest.mark.rule("OV-22")
def test_a_success_spends_the_mana(coven):
    coven.run_commands(f"points Bel mana 100\nritual Ash 1800 {ASSISTANTS_ARGUMENT} faces=3,4,4")
    assert list_mage_points(coven, Pool.MANA) == [150, 0, 150]
    assert not coven.world[Stop]


@pytest.mark.rule("OV-22")
def test_shares_of_mana_add_up():
    assert sorted(rituals.allocate_mana(100, [50, 50, 50])) == [33, 33, 34]
    assert rituals.allocate_mana(100, [10, 20]) == [10, 20]


@pytest.mark.rule("OV-22")
def test_assistants_need_skill_and_all_need_mana(coven):
    with pytest.raises(RuleViolationError, match="3001 mana, and the mages have 3000"):
        coven.run_commands(f"ritual Ash 3001 {ASSISTANTS_ARGUMENT}")
    coven.run_commands("set Bel ritual 7")
    with pytest.raises(RuleViolationError, match=r"Bel has Ritual \+7, and an assistant needs \+8"):
        coven.run_commands(f"ritual Ash 600 {ASSISTANTS_ARGUMENT}")
    coven.run_commands(f"force ritual Ash 3001 {ASSISTANTS_ARGUMENT} faces=6,6,6")
    assert list_mage_points(coven, Pool.MANA) == [0, 0, 0]


@pytest.mark.rule("OV-23")
def test_the_stop_shows_the_numbers_of_each_choice(failed_ritual):
    [stop] = failed_ritual.world[Stop]
    assert [str(answer.label) for answer in stop.answers] == [
        "Dump outward: cast 1359 of 1800 mana, lose 441",
        "Dump into the auras: 441 mana, burning Ash 91, Bel 91, Cor 91",
        "Let all 1800 mana detonate next phase",
    ]
    with pytest.raises(RuleViolationError, match="Decide stop 1 first"):
        failed_ritual.run_commands("phase")


@pytest.mark.rule("OV-23")
def test_dumping_into_the_auras_burns_each_mage(failed_ritual):
    failed_ritual.run_commands("decide 1 auras")
    assert list_mage_points(failed_ritual, Pool.AURA) == [125 - 91] * 3
    assert list_mage_points(failed_ritual, Pool.MANA) == [400 + 147] * 3
    assert not failed_ritual.world[FailedRitual]


@pytest.mark.rule("OV-23")
def test_dumping_outward_casts_no_more_than_the_stable_part(failed_ritual):
    with pytest.raises(RuleViolationError, match="Only 1359 mana is stable"):
        failed_ritual.run_commands("dump Gate outward mana=1360")
    assert "cast in part, with 1359 of 1800" in failed_ritual.run_commands("dump Gate outward")
    assert list_mage_points(failed_ritual, Pool.AURA) == [125] * 3
    assert not failed_ritual.world[Stop]


@pytest.mark.rule("OV-23")
@pytest.mark.parametrize(("answer", "expected_aura"), [("burn", 0), ("narrate", 125)])
def test_a_ritual_left_alone_detonates_next_phase(failed_ritual, answer, expected_aura):
    assert "detonates with 1800 mana" in failed_ritual.run_commands("decide 1 detonate\nphase 5")
    assert "Phase 2  Gate: 1800 mana detonates" in failed_ritual.run_commands(f"decide 1 {answer}")
    assert list_mage_points(failed_ritual, Pool.AURA) == [expected_aura] * 3


def test_a_deleted_assistant_leaves_the_excess_to_the_others(failed_ritual):
    assert "share 220.5 − Conductivity 56" in failed_ritual.run_commands("delete character Cor\ndecide 1 auras")
