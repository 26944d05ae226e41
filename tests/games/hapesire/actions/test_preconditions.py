import pytest

from gmdesk_rules.engine.errors import InputError, RuleViolationError
from gmdesk_rules.games.hapesire.state.forces import Armada


@pytest.fixture
def battle_driver(driver):
    """Red's War and Diplomacy of -20 cannot pass any test."""
    driver.run_commands("""
        edit empire Red war=-20 diplomacy=-20 economy=-20
        add armada Spear empire=Red ships="Raider: 1, Titan: 1"
        add armada Shield empire=Blue ships="Cruiser: 2"
        clash Spear Shield
        chart Eden Medieval
        chart Arcadia Medieval
        add relation planet=Arcadia empire=Red turns=5
        add armada Hold empire=Red at=Eden ships="Freighter: 1"
    """)
    return driver


@pytest.mark.parametrize(
    "command",
    [
        "test Red War 9",
        "test Red War against=Blue",
        "gambit Spear",
        "barrage Spear position",
        "boarding Spear Raider Cruiser",
        "boarding Spear Raider",
        "ramming Spear Raider Cruiser",
        "contact Eden Red",
        "annex Arcadia fast",
        "annex Arcadia slow",
        "bombard Hold troops",
        "bombard Hold people",
    ],
)
def test_an_attempt_with_chance_0_is_a_forceable_refusal(battle_driver, command):
    with pytest.raises(RuleViolationError, match="The chance of success is 0"):
        battle_driver.run_commands(command)
    assert "Forced: The chance of success is 0." in battle_driver.run_commands(f"force {command}")


def test_a_test_that_only_the_best_roll_passes_is_allowed(driver):
    assert "success" in driver.run_commands("test Red War 12 faces=6,6")
    with pytest.raises(RuleViolationError, match="The chance of success is 0"):
        driver.run_commands("test Red War 13")


def test_an_invasion_that_can_have_no_effect_is_refused(driver):
    driver.run_commands("""
        add troop Clay strength=0
        edit planet Neptune garrison="Standard: 1"
        add army Boots empire=Red at=Neptune units="Clay: 5"
    """)
    with pytest.raises(RuleViolationError, match="Boots has no chance"):
        driver.run_commands("invade Boots")


def test_giving_ships_to_another_side_needs_force(driver):
    driver.run_commands('add armada Spear empire=Red ships="Block: 1"\nadd armada Shield empire=Blue')
    with pytest.raises(RuleViolationError, match="Shield belongs to another side: Blue"):
        driver.run_commands("regroup Spear Shield")
    driver.run_commands("force regroup Spear Shield")
    assert "Shield gains: Block ×1." in driver.compose_report("Blue")


def test_a_destroyed_armada_is_gone_from_lists_and_posts(driver):
    driver.run_commands("""
        add armada Spear empire=Red at=Mars ships="Block: 5"
        add armada Shield empire=Blue at=Mars ships="Block: 1"
        clash Spear Shield whole
    """)
    assert driver.world[Armada].ids == ["spear"]
    assert "Shield" not in driver.render_pane("fleets")
    assert "Armada Shield is destroyed." in driver.compose_report("Blue")
    assert "Position" not in driver.compose_report("Blue")
    driver.run_commands("undo")
    assert driver.find_entity(Armada, "Shield").ships == {"block": 1}


@pytest.mark.parametrize(
    ("setup", "command"),
    [
        ("add armada Husk empire=Red", "jump Husk Neptune"),
        ("add army Husk empire=Red at=Mars", "dispatch Husk Neptune"),
    ],
)
def test_an_empty_force_is_marked_left_out_of_posts_and_cannot_move(driver, setup, command):
    driver.run_commands(setup)
    assert "× Husk" in driver.render_pane("fleets")
    assert "Husk" not in driver.compose_report("Red")
    with pytest.raises(RuleViolationError, match="Husk has no"):
        driver.run_commands(command)


@pytest.mark.parametrize("command", ["levy Mars Standard: 0", "provoke Mars Frail: 0", "commission Spear Block: 0"])
def test_a_force_of_0_units_is_not_made(driver, command):
    driver.run_commands("add armada Spear empire=Red")
    with pytest.raises(InputError, match="At least one count must be above 0"):
        driver.run_commands(command)


@pytest.mark.parametrize(
    ("ships", "expected"),
    [
        ("Titan: 3334", "Spear: 20004 dice of Strength, and the limit is 20000"),
        ("Block: 10000, Freighter: 10000, Cutter: 1", "Spear: 20001 units, and the limit is 20000"),
    ],
)
@pytest.mark.parametrize("command", ["clash Spear Shield", "bombard Spear people"])
def test_an_armada_above_the_limit_cannot_fight_even_by_force(driver, ships, expected, command):
    driver.run_commands(f'add armada Spear empire=Red at=Neptune ships="{ships}"')
    driver.run_commands('add armada Shield empire=Blue at=Neptune ships="Block: 1"')
    with pytest.raises(RuleViolationError, match=expected):
        driver.run_commands(f"force {command}")


def test_an_armada_above_the_limit_can_be_split(driver):
    driver.run_commands('add armada Spear empire=Red ships="Titan: 6000"\nadd armada Reserve empire=Red')
    with pytest.raises(RuleViolationError, match="Reserve: 36000 dice"):
        driver.run_commands("regroup Spear Reserve")
    driver.run_commands("regroup Spear Reserve Titan: 3000")
    assert driver.find_entity(Armada, "Spear").ships == {"titan": 3000}


def test_a_levy_above_the_dice_limit_is_refused(driver):
    driver.run_commands("add troop Horde strength=50d2 price=0")
    with pytest.raises(RuleViolationError, match="100050 dice of Strength, and the limit is 100000"):
        driver.run_commands("levy Mars Horde: 2001")
