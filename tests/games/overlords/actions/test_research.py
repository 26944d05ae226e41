import pytest

from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.games.overlords.actions.research import BeginResearch
from gmdesk_rules.games.overlords.queries.stores import get_store
from gmdesk_rules.games.overlords.state.projects import Research

pytestmark = pytest.mark.rule("OV-28")

RESEARCH_COMMAND = "research Sage Optics Attic assistants=Slow,Quick"


@pytest.fixture
def academy(driver):
    driver.run_commands("""
        add character Sage side=Keep physics=12 complexity=11 performance=10
        add character Slow side=Keep performance=5
        add character Quick side=Keep performance=12
        add technology Optics difficulty=20 pool=126
        add laboratory Attic rating=18 breadth=0.8 size=2
    """)
    return driver


@pytest.mark.rule("OV-25")
def test_the_numbers_of_a_project(academy):
    assert academy.get_preview_steps(RESEARCH_COMMAND) == {
        "Chance": "31.2% (5/16)",
        "Phases": "6.4",
        "Difficulty": "22",
        "Points gained": "59",
        "Points needed": "101",
        "No seat for": "Slow",
    }
    academy.run_commands("edit laboratory Attic mobile=yes")
    assert academy.get_preview_steps(RESEARCH_COMMAND)["Difficulty"] == "28"


def test_both_rolls_must_succeed_and_a_full_pool_is_the_technology(academy):
    academy.run_commands(RESEARCH_COMMAND)
    for faces, expected in [("3,3,4,3,4,4", 59), ("6,6,6,3,3,4", 59), ("3,3,3,6,6,6", 59)]:
        academy.run_commands(f"phase faces={faces}")
        assert academy.find_entity(Research, "Optics").progress == expected
    academy.run_commands("phase faces=6,6,6,6,6,6")
    assert get_store(academy.world, "keep").technologies == ["optics"]
    assert "Researched: Optics" in academy.compose_report("Keep")


def test_the_house_rule_makes_one_roll_on_the_mean(academy):
    academy.run_commands("edit house rules research_check=mean")
    assert academy.get_preview_steps(RESEARCH_COMMAND)["Chance"] == "50% (1/2)"
    assert "0 → 59 of 101" in academy.run_commands(f"{RESEARCH_COMMAND}\nphase faces=3,4,4")


@pytest.mark.parametrize(
    ("setup_command", "command", "reason"),
    [
        ("teach Keep Optics", RESEARCH_COMMAND, "already known"),
        ("force research Slow Optics Study", "research Sage Optics Attic", "already being researched"),
        ("", "research Sage Coilguns Attic", "needs Alloy casting first"),
        ("", "research Sage Optics Mana observatory", "is not made for Optics"),
        ("", "produce Sage Coil rifle Workshop wait=no", "needs Coilguns"),
    ],
)
def test_refusals_can_be_forced(academy, setup_command, command, reason):
    academy.run_commands(setup_command)
    with pytest.raises(RuleViolationError, match=reason):
        academy.run_commands(command)
    assert "begins" in academy.run_commands(f"force {command}")


@pytest.mark.rule("OV-04")
def test_each_stream_of_thought_carries_one_project(academy):
    academy.run_commands(RESEARCH_COMMAND)
    with pytest.raises(RuleViolationError, match="Sage has 1 stream"):
        academy.run_commands("research Sage Alloy casting Study")
    assert "begins" in academy.run_commands("edit character Sage streams=2\nresearch Sage Alloy casting Study")


def test_no_assistant_is_suggested_for_a_seat_that_other_research_takes(demo):
    known_values = {"lead": "abacus", "technology": "alloy-casting", "laboratory": "glass-grove"}
    assert BeginResearch.suggest_value("assistants", demo.world, known_values) is None
    demo.run_commands("delete research Machine minds")
    assert BeginResearch.suggest_value("assistants", demo.world, known_values) == ["sylvane"]
