import pytest

from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.games.hapesire.rules import expansion
from gmdesk_rules.games.hapesire.state.empires import Empire
from gmdesk_rules.games.hapesire.state.forces import Army
from gmdesk_rules.games.hapesire.state.planets import Planet, Relation


def chart_visited_planet(driver, civilisation="Medieval"):
    driver.run_commands(f'chart Eden {civilisation}\nadd armada Scout empire=Red at=Eden ships="Cutter: 1"')


def get_eden(driver):
    return driver.find_entity(Planet, "Eden")


def list_relation_terms(driver):
    return [(relation.standing, relation.share, relation.freighters) for relation in driver.world[Relation]]


@pytest.fixture
def protectorate_driver(driver):
    """Eden, medieval, has just become Red's protectorate at 35%."""
    chart_visited_planet(driver)
    driver.run_commands("contact Eden Red faces=5,5")
    return driver


@pytest.mark.rule("HP-01")
def test_a_test_meets_its_difficulty_and_the_defender_wins_a_tie(driver):
    driver.run_commands("edit empire Red war=2")
    assert driver.get_preview_steps("test Red War 9")["Chance"] == "58.3% (7/12)"
    assert "success" in driver.run_commands("test Red War 9 faces=3,4")
    assert "failure" in driver.run_commands("test Red War 9 faces=3,3")
    assert "failure" in driver.run_commands("test Red War against=Blue faces=3,3,4,4")


@pytest.mark.rule("HP-19")
@pytest.mark.parametrize(
    ("civilisation", "expected_values"),
    [
        ("Neolithic", (5, 6, 10, {"neolithic": 1}, 1)),
        ("Bronze", (30, 8, 15, {"standard": 1}, 1)),
        ("Classical", (150, 10, 20, {"standard": 2}, 1)),
        ("Medieval", (400, 11, 25, {"standard": 4}, 2)),
        ("Early modern", (600, 12, 30, {"standard": 7}, 2)),
        ("Industrial", (1000, 13, 35, {"standard": 10}, 3)),
        ("Atomic", (3000, 15, 40, {"standard": 13}, 4)),
        ("Early space", (7000, 19, 45, {"standard": 18}, 4)),
    ],
)
def test_a_charted_planet_has_its_civilisations_values(driver, civilisation, expected_values):
    chart_visited_planet(driver, civilisation)
    driver.run_commands("contact Eden Red faces=3,3")
    planet, [(_, _, limit)] = get_eden(driver), list_relation_terms(driver)
    assert (planet.population, planet.pp, planet.efficiency, planet.garrison, limit) == expected_values


@pytest.mark.rule("HP-20")
@pytest.mark.parametrize(
    ("civilisation", "faces", "expected"),
    [
        ("Medieval", "1,1", [("hostile", 0, 0)]),
        ("Medieval", "1,2", [("trading", 0, 1)]),
        ("Classical", "2,3", [("aloof", 0, 0)]),
        ("Medieval", "4,4", [("protectorate", 25, 2)]),
        ("Medieval", "4,5", [("protectorate", 35, 2)]),
        ("Medieval", "5,6", [("protectorate", 35, 2)]),
        ("Medieval", "6,6", []),
        ("Early space", "6,6", [("protectorate", 35, 5)]),
    ],
)
def test_the_bands_of_first_contact(driver, civilisation, faces, expected):
    chart_visited_planet(driver, civilisation)
    driver.run_commands(f"contact Eden Red faces={faces}")
    assert list_relation_terms(driver) == expected
    assert get_eden(driver).owner == (None if expected else "red")


@pytest.mark.rule("HP-20")
def test_the_worst_contact_is_a_battle_and_the_last(driver):
    chart_visited_planet(driver)
    driver.run_commands('add army Guard empire=Red at=Eden units="Standard: 1"')
    assert "Guard 1 against Eden 4" in driver.run_commands("contact Eden Red faces=1,1,1,1,1,1,1,1,1,1,1")
    assert not driver.world[Army]
    with pytest.raises(RuleViolationError, match="has had its first contact"):
        driver.run_commands("contact Eden Red")
    with pytest.raises(RuleViolationError, match="Blue has no ship or troops at Eden"):
        driver.run_commands("contact Eden Blue")
    with pytest.raises(RuleViolationError, match="not an independent primitive planet"):
        driver.run_commands("force contact Neptune Red")


@pytest.mark.rule("HP-21")
@pytest.mark.parametrize(
    ("faces", "turns", "tribute", "efficiency"),
    [("1,2", 3, 0, 25), ("3,3", 3, 3, 25), ("4,5", 2, 3, 25), ("6,6", 1, 5, 35)],
)
def test_the_bands_of_fast_annexation(protectorate_driver, faces, turns, tribute, efficiency):
    protectorate_driver.run_commands(f"annex Eden fast faces={faces}")
    assert protectorate_driver.find_entity(Empire, "Red").resources == 100 - 44
    for _ in range(turns):
        assert get_eden(protectorate_driver).owner is None
        assert f"Red collects 20 PR of income and {tribute} of tribute" in protectorate_driver.run_commands("end-turn")
    assert (get_eden(protectorate_driver).owner, get_eden(protectorate_driver).efficiency) == ("red", efficiency)


@pytest.mark.rule("HP-21")
def test_a_mishap_loses_the_money_and_the_protectorate(protectorate_driver):
    protectorate_driver.run_commands("annex Eden fast faces=1,1")
    assert (list_relation_terms(protectorate_driver), protectorate_driver.find_entity(Empire, "Red").resources) == (
        [("aloof", 0, 0)],
        56,
    )


@pytest.mark.rule("HP-22")
def test_turn_9_has_plus_2_and_two_steps_made(protectorate_driver):
    protectorate_driver.run_commands("end-turn\n" * 4)
    with pytest.raises(RuleViolationError, match=r"5 unbroken turns, and Eden has had 4.*HP-22"):
        protectorate_driver.run_commands("annex Eden slow")
    protectorate_driver.run_commands("end-turn\n" * 5)
    assert (
        protectorate_driver.get_preview_steps("annex Eden slow")["Red"],
        get_eden(protectorate_driver).efficiency,
    ) == ("2d6+2", 35)
    protectorate_driver.run_commands("annex Eden slow faces=3,3")
    with pytest.raises(RuleViolationError, match="tried this turn"):
        protectorate_driver.run_commands("annex Eden slow")
    protectorate_driver.run_commands("end-turn\nannex Eden slow faces=3,4")
    assert get_eden(protectorate_driver).owner == "red"


@pytest.mark.rule("HP-22")
def test_a_mishap_in_slow_annexation_breaks_the_protectorate(protectorate_driver):
    protectorate_driver.run_commands("end-turn\n" * 5 + "annex Eden slow faces=1,1")
    assert list_relation_terms(protectorate_driver) == [("aloof", 0, 0)]


@pytest.mark.rule("HP-23")
def test_steps_cost_half_the_pp_and_come_a_turn_apart(driver):
    driver.run_commands("chart Eden Medieval owner=Red\nenlighten Eden 3")
    assert driver.find_entity(Empire, "Red").resources == 100 - 3 * 6
    with pytest.raises(RuleViolationError, match="Steps left to 50% WP: 2, not 3"):
        driver.run_commands("enlighten Eden 3")
    for efficiency in (30, 35, 40, 40):
        driver.run_commands("end-turn")
        assert get_eden(driver).efficiency == efficiency


def test_enlightenment_neither_exceeds_50_nor_lowers_efficiency():
    assert (
        expansion.compute_enlightened_efficiency(48),
        expansion.compute_enlightened_efficiency(70),
        expansion.count_remaining_steps(48),
    ) == (50, 70, 1)
