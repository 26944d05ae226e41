import pytest

from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.games.hapesire.state.empires import Empire
from gmdesk_rules.games.hapesire.state.forces import Army
from gmdesk_rules.games.hapesire.state.planets import Planet, Relation

pytestmark = pytest.mark.rule("HP-16")


@pytest.fixture(autouse=True)
def _add_bomber(driver):
    """Strength 20 kills 100 million, which is the whole population of a default planet."""
    driver.run_commands('add armada Spear empire=Red at=Neptune ships="Block: 4"')


def test_a_depopulated_planet_gives_no_income(driver):
    driver.run_commands("edit planet Neptune other_income=7\nbombard Spear people\nend-turn")
    assert driver.find_entity(Planet, "Neptune").population == 0
    assert driver.find_entity(Empire, "Blue").resources == 100
    assert driver.find_entity(Empire, "Red").resources == 120


def test_the_owner_is_told_and_the_list_marks_the_planet(driver):
    driver.run_commands("bombard Spear people")
    assert "Neptune is depopulated." in driver.compose_report("Blue")
    assert "Income: 0 PR" in driver.compose_report("Blue")
    assert "Neptune !" in driver.render_pane("planets")


@pytest.mark.parametrize(
    "command",
    [
        "levy Neptune Standard: 1",
        "provoke Neptune Frail: 1",
        "plunder Boots",
        "bombard Spear people",
        "commission Guard Cutter: 1",
        "refit Guard",
        "enlighten Neptune",
    ],
)
def test_an_action_that_needs_people_is_a_forceable_refusal(driver, command):
    driver.run_commands("""
        edit planet Neptune civilisation=Medieval efficiency=25
        add army Boots empire=Red at=Neptune units="Standard: 1"
        add armada Guard empire=Blue at=Neptune ships="Block: 1" damaged="Block: 1"
        bombard Spear people
        slot
    """)
    with pytest.raises(RuleViolationError, match="Neptune has no population"):
        driver.run_commands(command)
    assert "Forced: Neptune has no population." in driver.run_commands(f"force {command}")


def test_an_empire_without_people_builds_no_ships_in_deep_space(driver):
    driver.run_commands("add armada Guard empire=Blue\nbombard Spear people")
    with pytest.raises(RuleViolationError, match="No planet of Blue has any population"):
        driver.run_commands("commission Guard Cutter: 1")


def test_levies_plots_and_unrest_end(driver):
    driver.run_commands("""
        edit planet Neptune unrest=100 rebels="Frail: 1"
        levy Neptune Standard: 3
        provoke Neptune Frail: 2
        bombard Spear people
    """)
    assert "Revolt" not in driver.run_commands("end-turn")
    assert driver.world[Army].ids == []
    assert "Rebels" not in driver.compose_report("Blue")


def test_a_protectorate_ends_with_its_annexation(driver):
    driver.run_commands("""
        edit planet Neptune owner= civilisation=Medieval
        add relation planet=Neptune empire=Blue share=35 annexing=1
        bombard Spear people
        end-turn
    """)
    assert driver.world[Relation].ids == []
    assert driver.find_entity(Planet, "Neptune").owner is None
    assert "Spear bombards Neptune" in driver.compose_report("Blue")
    assert "The protectorate over Neptune is broken." in driver.compose_report("Blue")
    with pytest.raises(RuleViolationError, match="Neptune has no population"):
        driver.run_commands("contact Neptune Red")


def test_a_protectorate_edited_to_no_people_pays_nothing_and_is_not_annexed(driver):
    driver.run_commands("""
        edit planet Neptune owner= civilisation=Medieval population=0
        add relation planet=Neptune empire=Blue share=35 annexing=1
        end-turn
    """)
    assert driver.find_entity(Empire, "Blue").resources == 100
    assert driver.find_entity(Planet, "Neptune").owner is None


def test_taking_the_last_people_captive_depopulates_the_planet(driver):
    driver.run_commands("""
        edit planet Neptune population=1
        commission Spear Freighter: 1
        add army Boots empire=Red at=Neptune units="Standard: 1"
    """)
    assert "Neptune is depopulated." in driver.run_commands("plunder Boots captives=2")


def test_a_levy_due_at_population_0_is_cancelled_and_the_owner_is_notified(driver):
    driver.run_commands("levy Neptune Standard: 2\nlevy Neptune Frail: 1\nedit planet Neptune population=0")
    assert "is raised" not in driver.run_commands("end-turn")
    assert driver.world[Army].ids == []
    assert "Levy of Neptune is cancelled: Neptune has no population." in driver.compose_report("Blue")
    assert "Levy of Neptune" not in driver.compose_report("Red")


def test_a_plot_due_at_population_0_is_cancelled_in_secret(driver):
    driver.run_commands("provoke Neptune Frail: 2\nedit planet Neptune population=0")
    assert "Rebels of Neptune is cancelled" in driver.run_commands("end-turn")
    assert driver.world[Army].ids == []
    assert "Rebels" not in driver.compose_report("Blue")


def test_a_levy_at_population_0_yields_no_partisans(driver):
    driver.run_commands("""
        levy Neptune Standard: 2
        edit planet Neptune population=0
        add army Boots empire=Red at=Neptune units="Standard: 1"
    """)
    assert "Partisans: 0." in driver.run_commands("invade Boots")
    driver.run_commands("end-turn")
    assert driver.world[Army].ids == ["boots"]


@pytest.mark.parametrize("command", ["levy Neptune Standard: 2", "provoke Neptune Standard: 2"])
def test_a_forced_army_at_population_0_is_ready_immediately(driver, command):
    driver.run_commands(f"edit planet Neptune population=0\nforce {command}")
    [army] = driver.world[Army]
    assert (army.is_present, army.units) == (True, {"standard": 2})


def test_an_army_in_transit_arrives_at_population_0(driver):
    driver.run_commands("""
        edit planet Neptune population=0
        add army Boots empire=Red at=Mars units="Standard: 1"
        dispatch Boots Neptune
    """)
    assert "Boots arrives: Neptune." in driver.run_commands("end-turn")
