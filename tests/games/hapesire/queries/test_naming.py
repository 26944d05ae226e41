import re

import pytest

from gmdesk_rules.engine.errors import AmbiguousNameError, RuleViolationError
from gmdesk_rules.games.hapesire.state.battles import SpaceBattle
from gmdesk_rules.games.hapesire.state.forces import Armada, Army


@pytest.mark.parametrize(("source", "destination"), [("I", "II"), ("II", "I")])
def test_exact_armada_names_win(driver, source, destination):
    driver.run_commands('add armada "I" empire=Red ships="Block: 1"\nadd armada "II" empire=Red ships="Block: 2"')
    driver.run_commands(f"regroup {source} {destination}")
    assert driver.find_entity(Armada, destination).ships == {"block": 3}


def test_default_army_names_count_only_the_own_side(driver):
    driver.run_commands(
        "levy Mars Standard: 1\nlevy Mars Standard: 1\nedit planet Mars owner=Blue\nlevy Mars Standard: 1"
    )
    assert [army.name for army in driver.world[Army].where(empire="red")] == ["Levy of Mars", "Levy of Mars 2"]
    assert [army.name for army in driver.world[Army].where(empire="blue")] == ["Levy of Mars"]


def test_the_name_of_rebels_reveals_no_other_plot(driver):
    driver.run_commands("""
        edit planet Mars garrison="Standard: 1" unrest=100 rebels="Frail: 2"
        edit space calendar slot=5
        provoke Mars Frail: 5
        slot
        decide 1 fight
    """)
    assert re.search(r"Battle on Mars: Rebels of Mars \d+ against", driver.compose_report("Red"))
    assert [army.name for army in driver.world[Army].where(wait=3)] == ["Rebels of Mars"]


def test_rebels_who_have_risen_are_numbered(driver):
    driver.run_commands("edit space calendar slot=3\nprovoke Mars Frail: 1\nprovoke Mars Frail: 1")
    assert [army.name for army in driver.world[Army]] == ["Rebels of Mars", "Rebels of Mars 2"]


def test_one_side_cannot_levy_the_same_name_twice(driver):
    with pytest.raises(RuleViolationError, match="already a"):
        driver.run_commands("levy Mars Standard: 1 name=Guard\nlevy Mars Standard: 1 name=Guard")


def test_armies_with_one_name_work_in_commands_undo_and_reroll(driver):
    driver.run_commands("""
        add troop Golem strength=1d3 hit_points=5 price=0
        levy Mars Golem: 30 name=Guard
        levy Neptune Golem: 30 name=Guard
        end-turn
    """)
    with pytest.raises(AmbiguousNameError, match=r"Guard \(@guard\), Guard \(@guard-2\)"):
        driver.run_commands("dispatch Guard Neptune")
    driver.run_commands("dispatch @guard Neptune\nend-turn")
    before = driver.world.tables[Army.table]
    assert "Guard (Red)" in driver.run_commands("assault @guard Guard")
    assert "Guard (Blue)" in driver.run_commands("reroll")
    driver.run_commands("undo\nundo")
    assert driver.world.tables[Army.table] == before


def test_battle_names_count_only_battles_between_the_same_empires(driver):
    driver.run_commands("""
        found Green
        add armada Spear empire=Red ships="Block: 3"
        add armada Shield empire=Blue ships="Block: 3"
        clash Spear Shield
        force disengage Shield
        edit armada Shield empire=Green
        slot
        clash Spear Shield
    """)
    assert [battle.name for battle in driver.world[SpaceBattle]] == ["Spear – Shield", "Spear – Shield"]
    assert "Stage 1" in driver.run_commands("stage Spear")
