from fractions import Fraction

import pytest

from gmdesk_rules.engine.campaign.lifecycle import build_initial_tables
from gmdesk_rules.engine.errors import InputError, RuleViolationError
from gmdesk_rules.engine.loader import create_world
from gmdesk_rules.games.overlords.queries.characters import CharacterUnit
from gmdesk_rules.games.overlords.rules import sheet, sizes
from gmdesk_rules.games.overlords.state.abilities import BRANCH_BY_ABILITY, Layer, Skill, Stat
from gmdesk_rules.games.overlords.state.characters import Character, Pool
from gmdesk_rules.games.overlords.state.projects import PowerStat


def create_character_unit(character):
    return CharacterUnit(create_world(build_initial_tables("Test", ["overlords"], "1")), character)


@pytest.fixture
def create_ogre(driver):
    def create_ogre(values=""):
        driver.run_commands(f"add character Ogre {values}")
        return driver.find_entity(Character, "Ogre")

    return create_ogre


@pytest.mark.rule("OV-05")
def test_the_tree_has_twelve_stats_and_thirty_six_skills():
    assert (len(Stat), len(Skill)) == (12, 36)
    assert set(BRANCH_BY_ABILITY) == {*Stat, *Skill}


@pytest.mark.rule("OV-05")
def test_a_skill_bought_at_zero_costs_ten_and_an_unbought_one_nothing(driver, create_ogre):
    assert sheet.compute_total_price(create_ogre()) == 120
    assert "Law not bought → +0; 4870 souls left" in driver.run_commands("set Ogre law 0")
    assert "Law +0 → +12; 4722 souls left" in driver.run_commands("set Ogre law 12")
    assert "Law +12 → not bought; 4880 souls left" in driver.run_commands("set Ogre law")
    with pytest.raises(InputError, match="needs a modifier"):
        driver.run_commands("set Ogre might")


@pytest.mark.rule("OV-05")
def test_going_over_the_budget_is_flagged(driver, create_ogre):
    create_ogre("budget=1000")
    assert "110 over budget" in driver.run_commands("set Ogre might 20")
    assert "over budget" in driver.render_pane("characters")


@pytest.mark.rule("OV-03")
def test_size_multiplies_the_price_of_its_own_layer(driver, create_ogre):
    ogre = create_ogre("body_size=2 aura_size=0.5 mobility=10 duel=10")
    assert sheet.compute_total_price(ogre) == 120 * 2 + 30 * Fraction(1, 2) + 30 + 30 + 100
    assert create_character_unit(ogre).build_attack().reach == 25
    assert driver.get_preview_steps("set Ogre might 12") == {"Price": "316", "Value": "34", "Souls spent": "711"}


@pytest.mark.rule("OV-03")
@pytest.mark.parametrize(("aura", "expected_layer"), [("1", Layer.BODY), ("1.5", Layer.AURA), ("0.5", Layer.BODY)])
def test_a_larger_aura_is_struck_first(create_ogre, aura, expected_layer):
    assert sizes.get_outer_layer(create_ogre(f"aura_size={aura}")) is expected_layer


@pytest.mark.rule("OV-04")
def test_streams_are_whole_and_multiply_the_price_of_the_mind(driver, create_ogre):
    assert sheet.compute_total_price(create_ogre("streams=3 complexity=10")) == 90 + 120 * 3
    with pytest.raises(InputError, match="whole number"):
        driver.run_commands("edit character Ogre streams=1.5")


@pytest.mark.rule("OV-06")
def test_the_derived_values_of_the_body(create_ogre):
    ogre = create_ogre("body_size=2 toughness=14 might=10 mobility=7")
    assert (sheet.compute_max_points(ogre, Pool.BODY), create_character_unit(ogre).mitigation.threshold) == (96, 4)
    assert (sheet.compute_damage(ogre, Layer.BODY), sheet.compute_load_kg(ogre)) == (50, 500)
    assert (
        create_character_unit(ogre).initiative,
        create_character_unit(ogre).build_attack().reach,
        create_character_unit(ogre).throwing_reach,
    ) == (7, 15, 15 + 18)


@pytest.mark.rule("OV-06", "OV-03")
@pytest.mark.parametrize("size", [1, 3])
def test_the_derived_values_of_the_aura_and_the_psychoform(create_ogre, size):
    stats = "capacity=15 stability=12 will=10 resilience=9 conductivity=8 suppression=5"
    mage = create_ogre(f"aura_size={size} psychoform_size={size} {stats}")
    assert [sheet.compute_max_points(mage, pool) for pool in Pool] == [5, 34 * size, 25 * size, 21, 316 * size]
    assert (
        sheet.compute_damage(mage, Layer.AURA),
        create_character_unit(mage).build_attack(PowerStat.CONDUCTIVITY).reach,
    ) == (
        18 * size,
        5 + 18,
    )
    assert (
        sheet.compute_damage(mage, Layer.PSYCHOFORM),
        create_character_unit(mage).build_attack(PowerStat.SUPPRESSION).reach,
    ) == (
        11 * size,
        5 + 11,
    )


@pytest.mark.rule("OV-06")
def test_points_are_set_and_regained(driver, create_ogre):
    create_ogre("toughness=20 capacity=10")
    driver.run_commands("points Ogre body 25\npoints Ogre mana 0")
    assert "Ogre rests: Mana 0 → 30 of 100." in driver.run_commands("rest Ogre pools=mana percent=30")
    assert "Body 25 → 125 of 125, Mana 30 → 100 of 100" in driver.run_commands("rest Ogre")
    assert driver.find_entity(Character, "Ogre").lost == {}
    with pytest.raises(RuleViolationError, match="at most 125"):
        driver.run_commands("points Ogre body 126")


def test_a_wound_outlasts_a_change_of_the_stat(driver, create_ogre):
    create_ogre("toughness=20")
    driver.run_commands("points Ogre body 100\nset Ogre toughness 14")
    assert sheet.compute_current_points(driver.find_entity(Character, "Ogre"), Pool.BODY) == 48 - 25
