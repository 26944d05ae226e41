import pytest

from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.state.core import Stop
from gmdesk_rules.games.hapesire.migrations import migrate_row_to_format_2
from gmdesk_rules.games.hapesire.state.forces import Army, ArmyPosture
from gmdesk_rules.games.hapesire.state.planets import Planet, Relation

pytestmark = pytest.mark.rule("HP-15")

TIED_TESTS = "faces=1,1,1,1"


@pytest.fixture(autouse=True)
def _add_invader(driver):
    """On tied War tests each Golem destroys one unit of Clay, and Clay destroys nothing."""
    driver.run_commands("""
        found Green
        add troop Golem strength=3 hit_points=100
        add troop Clay strength=0 price=0
        edit planet Neptune garrison="Clay: 10"
        add army Boots empire=Red at=Neptune units="Golem: 4"
    """)


def add_green_army(driver, golem_count=2):
    driver.run_commands(f'add army Moss empire=Green at=Neptune units="Golem: {golem_count}"')


def add_blue_armada(driver):
    """Its Strength of 10 destroys 3 units."""
    driver.run_commands('add armada Guard empire=Blue at=Neptune ships="Block: 2"')


def invade_with_tied_tests(driver, army="Boots"):
    return driver.run_commands(f"invade {army} {TIED_TESTS}")


@pytest.mark.parametrize("command", ["slot", "slot\ndispatch Boots Mars", "delete army Boots"])
def test_a_second_invader_keeps_the_kills_of_the_first(driver, command):
    invade_with_tied_tests(driver)
    driver.run_commands(command)
    add_green_army(driver)
    assert "Moss holds 84% of Neptune." in invade_with_tied_tests(driver, "Moss")


def test_the_kills_of_an_invader_that_is_wiped_out_count(driver):
    driver.run_commands("edit troop Clay strength=40")
    assert "Boots is no more." in invade_with_tied_tests(driver)
    add_green_army(driver, 3)
    assert "Moss holds 98% of Neptune." in invade_with_tied_tests(driver, "Moss")


def test_the_count_restarts_when_the_defence_is_whole_again(driver):
    invade_with_tied_tests(driver)
    driver.run_commands("levy Neptune Clay: 4\nslot\nslot")
    assert driver.find_entity(Planet, "Neptune").fallen == 0
    assert "Boots holds 56% of Neptune." in invade_with_tied_tests(driver)


def test_a_partial_reinforcement_keeps_the_count(driver):
    invade_with_tied_tests(driver)
    driver.run_commands("levy Neptune Clay: 2\nslot\nslot")
    assert "Boots holds 94% of Neptune." in invade_with_tied_tests(driver)


def test_the_invader_that_remains_holds_control_when_the_latest_withdraws(driver):
    add_green_army(driver)
    invade_with_tied_tests(driver)
    invade_with_tied_tests(driver, "Moss")
    driver.run_commands("slot\ndispatch Moss Mars")
    assert "Moss withdraws from Neptune." in driver.compose_report("Blue")
    assert "An invader holds 84%" in driver.compose_report("Blue")


def test_defenders_lost_in_an_assault_on_the_invader_count(driver):
    driver.run_commands('edit planet Neptune garrison="Clay: 4"\nadd army Home empire=Blue at=Neptune units="Clay: 6"')
    invade_with_tied_tests(driver)
    assert "Neptune falls to Boots. Partisans: 2." in driver.run_commands(
        f"slot\nforce assault Home Boots {TIED_TESTS}"
    )


def test_a_third_empire_on_the_planet_is_told_and_asked(driver):
    add_green_army(driver)
    invade_with_tied_tests(driver)
    post = driver.compose_report("Green")
    assert "Battle on Neptune: Boots 12 against Neptune 0" in post
    assert "Boots holds 56% of Neptune." in post
    assert "Does Moss attack it?" in post
    assert "Battle on Neptune: Moss 6 against Boots 12" in driver.run_commands(f"decide 1 fight {TIED_TESTS}")


@pytest.mark.parametrize("command", ["slot", "end-turn", "dispatch Moss Mars", "force dispatch Boots Mars"])
def test_the_question_to_a_third_empire_expires(driver, command):
    add_green_army(driver)
    invade_with_tied_tests(driver)
    assert len(driver.world[Stop]) == 1
    driver.run_commands(command)
    assert len(driver.world[Stop]) == 0


def test_an_army_in_transit_is_told_nothing(driver):
    driver.run_commands('add army Moss empire=Green at=Mars units="Golem: 1"\ndispatch Moss Neptune')
    invade_with_tied_tests(driver)
    assert "Boots" not in driver.compose_report("Green")


def test_a_protector_and_a_trader_are_told(driver):
    driver.run_commands("""
        edit planet Neptune owner= civilisation=Medieval garrison="Clay: 4"
        add relation planet=Neptune empire=Blue share=25
        add relation planet=Neptune empire=Green standing=trading freighters=1
    """)
    invade_with_tied_tests(driver)
    assert "Neptune falls to Boots." in driver.compose_report("Blue")
    assert "Trade with Neptune ends." in driver.compose_report("Green")
    assert driver.world[Relation].ids == []


def test_the_partisan_count_includes_troops_being_raised(driver):
    driver.run_commands('edit planet Neptune garrison="Clay: 5"\nlevy Neptune Standard: 3')
    assert "Partisans: 4." in invade_with_tied_tests(driver)
    partisans = driver.world[Army].where(posture=ArmyPosture.PARTISANS)
    assert sorted(sum(army.units.values()) for army in partisans) == [1, 3]


def test_an_invasion_forced_in_transit_is_fought_at_the_destination(driver):
    driver.run_commands('add army Relief empire=Red at=Mars units="Golem: 1"\ndispatch Relief Neptune')
    with pytest.raises(RuleViolationError, match="in transit until turn"):
        invade_with_tied_tests(driver, "Relief")
    driver.run_commands("edit troop Clay strength=40")
    assert "Battle on Neptune" in driver.run_commands(f"force invade Relief {TIED_TESTS}")
    assert driver.world[Army].ids == ["boots"]


@pytest.mark.rule("HP-18")
@pytest.mark.parametrize("setup", ["", "edit planet Neptune owner=\nadd relation planet=Neptune empire=Blue"])
def test_bombarding_an_own_invaded_planet_hits_only_the_invaders(driver, setup):
    driver.run_commands(setup)
    add_green_army(driver)
    add_blue_armada(driver)
    invade_with_tied_tests(driver)
    driver.run_commands("bombard Guard troops")
    assert driver.find_entity(Army, "Boots").units == {"golem": 1}
    assert driver.find_entity(Army, "Moss").units == {"golem": 2}
    assert driver.find_entity(Planet, "Neptune").garrison == {"clay": 6}
    assert "Destroyed: Boots ×3" in driver.compose_report("Red")


@pytest.mark.rule("HP-18")
def test_a_bombardment_hits_every_invader_and_removes_a_destroyed_one(driver):
    driver.run_commands('edit army Boots units="Golem: 1"')
    add_green_army(driver)
    add_blue_armada(driver)
    invade_with_tied_tests(driver)
    invade_with_tied_tests(driver, "Moss")
    driver.run_commands("bombard Guard")
    assert driver.world[Army].ids == []
    assert "An invader holds" not in driver.compose_report("Blue")


@pytest.mark.rule("HP-18")
def test_several_empires_that_have_not_invaded_need_a_named_target(driver):
    add_green_army(driver)
    add_blue_armada(driver)
    with pytest.raises(RuleViolationError, match="army=: Boots, Moss"):
        driver.run_commands("bombard Guard")
    driver.run_commands("bombard Guard army=Moss")
    assert driver.world[Army].ids == ["boots"]


@pytest.mark.rule("HP-18")
def test_bombarding_an_own_garrison_needs_force(driver):
    add_blue_armada(driver)
    driver.run_commands("delete army Boots")
    with pytest.raises(RuleViolationError, match="belong to Blue itself"):
        driver.run_commands("bombard Guard")
    driver.run_commands("force bombard Guard")
    assert driver.find_entity(Planet, "Neptune").garrison == {"clay": 7}


def test_a_format_1_planet_migrates_to_the_current_row(driver):
    expected = driver.find_entity(Planet, "Neptune").dump_row()
    old_row = {name: value for name, value in expected.items() if name != "earlier_invaders"}
    assert migrate_row_to_format_2(Planet.table, old_row) == expected
    assert "earlier_invaders" not in old_row
    assert migrate_row_to_format_2(Army.table, {"name": "Boots"}) == {"name": "Boots"}


def test_losses_entered_with_edit_count_for_the_next_invader(driver):
    driver.run_commands('edit planet Neptune garrison="Clay: 8" fallen=2\nslot')
    assert "Boots holds 84% of Neptune." in invade_with_tied_tests(driver)
