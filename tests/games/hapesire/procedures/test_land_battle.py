from fractions import Fraction
from itertools import product

import pytest

from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.games.hapesire.queries.economy import compute_contentment, compute_efficiency
from gmdesk_rules.games.hapesire.rules import ground
from gmdesk_rules.games.hapesire.rules.ground_odds import OddsProfile, compute_land_odds
from gmdesk_rules.games.hapesire.state.catalogue import TroopType
from gmdesk_rules.games.hapesire.state.empires import Empire
from gmdesk_rules.games.hapesire.state.forces import Army, ArmyPosture
from gmdesk_rules.games.hapesire.state.planets import Planet, Relation, Standing


def land_army(driver, units, garrison=""):
    driver.run_commands(f'add army Boots empire=Red at=Neptune units="{units}"')
    if garrison:
        driver.run_commands(f'edit planet Neptune garrison="{garrison}"')


def get_neptune(driver):
    return driver.find_entity(Planet, "Neptune")


@pytest.mark.rule("HP-13")
def test_the_troops_are_the_books(driver):
    assert {troop.name: (troop.strength, troop.hit_points) for troop in driver.world[TroopType]} == {
        "Standard": ("1d3", 3),
        "Neolithic": ("1d2", 3),
        "Frail": ("1d2", 2),
        "Strong": ("1d4", 4),
        "Very strong": ("1d5", 5),
        "Robots I": ("1d2+1", 4),
        "Robots II": ("1d2+2", 5),
    }


@pytest.mark.rule("HP-14")
@pytest.mark.rule("HP-16")
def test_11_against_6_turns_20_into_36_and_kills_12(driver):
    land_army(driver, "Standard: 10", "Standard: 20")
    log = driver.run_commands(f"invade Boots faces=5,6,3,3{',2' * 10}{',1' * 20}")
    assert "Boots 36 against Neptune 20; Boots wins" in log
    assert (get_neptune(driver).garrison, driver.find_entity(Army, "Boots").units) == ({"standard": 8}, {"standard": 4})
    assert get_neptune(driver).population == 97


@pytest.mark.rule("HP-14")
def test_the_weakest_units_fall_first(driver):
    land_army(driver, "Standard: 4", "Strong: 1, Frail: 2")
    assert "Neptune wins" in driver.run_commands("invade Boots faces=1,1,1,1,2,2,2,1,3,2,2")
    assert get_neptune(driver).garrison == {"strong": 1}


@pytest.mark.rule("HP-14")
def test_the_divisor_of_the_initiative_is_at_least_1():
    assert ground.compute_initiative_factor(4, -1) == 6
    assert ground.compute_initiative_factor(6, 11) == 1


@pytest.mark.rule("HP-15")
def test_control_is_the_share_of_losses_by_the_root_of_2():
    assert (
        ground.compute_control_percent(6, 4),
        ground.compute_control_percent(5, 2),
        ground.compute_control_percent(7, 3),
    ) == (84, 100, 98)
    for fallen, remaining in product(range(30), range(1, 30)):
        needed = next(
            extra_losses
            for extra_losses in range(remaining + 1)
            if ground.compute_control_percent(fallen + extra_losses, remaining - extra_losses) == 100
        )
        assert ground.compute_losses_to_capture(fallen, remaining) == needed


@pytest.mark.rule("HP-15")
def test_control_grows_over_battles_and_the_rest_turn_partisan(driver):
    driver.run_commands("add troop Titans strength=3 hit_points=100\nadd troop Clay strength=0")
    land_army(driver, "Titans: 4", "Clay: 10")
    assert "Boots holds 56% of Neptune." in driver.run_commands("invade Boots faces=1,1,1,1")
    driver.run_commands("slot\ninvade Boots faces=1,1,1,1")
    partisans = driver.find_entity(Army, "Partisans")
    assert (get_neptune(driver).owner, get_neptune(driver).garrison) == ("red", {})
    assert (partisans.empire, partisans.units, partisans.posture) == ("blue", {"clay": 2}, ArmyPosture.PARTISANS)
    assert "Partisans of Neptune is no more." in driver.run_commands("slot\nassault Boots Partisans")


@pytest.mark.rule("HP-15")
def test_a_destroyed_army_does_not_capture_the_planet(driver):
    land_army(driver, "Standard: 1", "Standard: 1")
    driver.run_commands("invade Boots faces=1,1,1,1,3,3")
    assert (get_neptune(driver).owner, get_neptune(driver).garrison, len(driver.world[Army])) == ("blue", {}, 0)


def test_the_odds_match_an_enumeration_of_all_rolls():
    wins = conquests = annihilations = 0
    rolls = list(product(*[range(1, 7)] * 4, range(1, 4), range(1, 4), range(1, 5)))
    for a, b, c, d, first, second, guard in rolls:
        own, enemy = a + b + 1, c + d
        attack = (first + second) * max(own, enemy) // enemy
        defence = guard * max(own, enemy) // own
        wins += attack > defence
        annihilations += defence >= 6
        conquests += attack >= 4 and defence < 6
    expected = tuple(Fraction(count, len(rolls)) for count in (wins, conquests, annihilations))
    assert compute_land_odds(OddsProfile("2d6+1", "2d3", 6), OddsProfile("2d6", "1d4", 4)) == expected


@pytest.mark.rule("HP-17")
def test_plunder_takes_2_a_unit_and_its_penalty_lasts_three_turns(driver):
    land_army(driver, "Standard: 3")
    driver.run_commands("plunder Boots")
    assert (driver.find_entity(Empire, "Red").resources, get_neptune(driver).population) == (106, 90)
    for _ in range(3):
        assert (
            compute_efficiency(get_neptune(driver)),
            compute_contentment(driver.world, get_neptune(driver)),
        ) == (35, 85)
        log = driver.run_commands("end-turn")
    assert "Neptune recovers from plunder." in log
    assert compute_efficiency(get_neptune(driver)) == 50


@pytest.mark.rule("HP-17")
def test_a_planet_stripped_of_its_income_without_contentment_is_bare_for_three_turns(driver):
    land_army(driver, "Standard: 50")
    assert "20 PR" in driver.run_commands("edit planet Neptune contentment=200\nplunder Boots")
    for _ in range(3):
        with pytest.raises(RuleViolationError, match=r"stripped bare.*HP-17"):
            driver.run_commands("end-turn\nplunder Boots")
    assert "Red plunders Neptune: 20 PR" in driver.run_commands("end-turn\nplunder Boots")


@pytest.mark.rule("HP-17")
def test_captives_need_freighters_and_are_taken_after_the_deaths(driver):
    land_army(driver, "Standard: 1")
    with pytest.raises(RuleViolationError, match="hold 0 M captives, not 4 M"):
        driver.run_commands("plunder Boots captives=4")
    driver.run_commands('add armada Hold empire=Red at=Neptune ships="Freighter: 2"\nplunder Boots captives=4')
    assert (get_neptune(driver).population, driver.find_entity(Empire, "Red").captives) == (86, 4)


@pytest.mark.rule("HP-17")
def test_raiders_who_tie_with_the_garrison_must_beat_it(driver):
    land_army(driver, "Standard: 1", "Standard: 1")
    assert driver.get_preview_steps("plunder Boots")["Avoids the garrison"] == "44.4% (575/1296)"
    assert "Neptune wins" in driver.run_commands("plunder Boots faces=3,3,3,3,1,1,1,1,1,2")
    assert driver.find_entity(Empire, "Red").resources == 100


@pytest.mark.rule("HP-17")
@pytest.mark.parametrize(
    ("planet", "expected_contentment"), [("Phobos", [80, 80, 80, 100]), ("Eden", [90, 90, 100, 100])]
)
def test_plundering_an_own_planet_or_protectorate_lowers_contentment_everywhere(driver, planet, expected_contentment):
    driver.run_commands(
        f"""
        add planet Phobos owner=Red
        add planet Eden civilisation=Medieval
        add relation planet=Eden empire=Red share=25
        add army Boots empire=Red at={planet} units="Standard: 1"
        plunder Boots
        """
    )
    [relation] = driver.world[Relation]
    assert (relation.standing is Standing.HOSTILE) == (planet == "Eden")
    for expected in expected_contentment:
        assert compute_contentment(driver.world, driver.find_entity(Planet, "Mars")) == expected
        driver.run_commands("end-turn")


@pytest.fixture
def orbit_driver(driver):
    driver.run_commands(
        """
        edit planet Neptune population=1000 garrison="Very strong: 10" buildings="Industrial complex: 3"
        add armada Spear empire=Red at=Neptune ships="Block: 5"
        """
    )
    return driver


@pytest.mark.rule("HP-18")
@pytest.mark.parametrize(
    ("arguments", "troops", "complexes", "population"),
    [
        ("troops", 2, 3, 975),
        ("buildings building=Industrial", 10, 1, 975),
        ("people", 10, 3, 875),
        ("troops careful faces=3,3", 2, 3, 1000),
        ("troops careful faces=2,3", 2, 3, 975),
        ("troops careful faces=1,1", 2, 3, 950),
    ],
)
def test_a_bombardment_of_strength_25(orbit_driver, arguments, troops, complexes, population):
    orbit_driver.run_commands(f"bombard Spear {arguments}")
    planet = get_neptune(orbit_driver)
    assert (planet.garrison, planet.buildings) == ({"very-strong": troops}, {"industrial-complex": complexes})
    assert planet.population == population
