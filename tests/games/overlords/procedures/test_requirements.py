"""Dead participants and impossible checks are refused unless forced."""

import pytest

from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.games.overlords.queries.stores import get_store
from gmdesk_rules.games.overlords.state.projects import Production, Research

KILL_ANN = "points Ann body 0 faces=1,1,1,1,1,1"


@pytest.mark.parametrize(
    "command",
    [
        "produce Ann Scout drone Workshop",
        "research Ann Alloy casting Study",
        "research Abe Alloy casting Study assistants=Ann",
        "ritual Ann 50",
        "ritual Abe 50 assistants=Ann",
        "muster Pikes Levy: 2 commander=Ann",
        "launch Cutter side=Keep crew=Ann",
        "equip Ann Carbine",
        "check Ann duel 10",
        "check Bob duel against=Ann",
        "rest Ann",
        "points Ann body 3",
    ],
)
def test_a_dead_participant_is_a_forceable_refusal(rivals, command):
    rivals.run_commands(f"stock Keep Cutter\nstock Keep Carbine\n{KILL_ANN}")
    with pytest.raises(RuleViolationError, match="Ann is not alive: in the soul trap"):
        rivals.run_commands(command)
    assert get_store(rivals.world, "keep").souls == 10_000
    assert "Forced: Ann is not alive" in rivals.run_commands(f"force {command}")


@pytest.mark.parametrize(
    ("setup", "command", "reason"),
    [
        ("", "produce Novice Scout drone Heart", r"3d6\+0 against 24"),
        ("add tool Plant rating=20 size=19", "produce Ann Carbine Plant", r"3d6\+0 against 19"),
        ("", "produce Ann Carbine Workshop parts=9", r"3d6\+0 against 19"),
        ("produce Ann Carbine Workshop", "divide Carbine 9", r"3d6\+0 against 19"),
        ("", "research Novice Thought forms Study", r"3d6\+0 against 30"),
        ("set Novice capacity 20", "ritual Novice 1000", r"3d6\+0 against 32"),
        ("set Ann performance -20", "research Ann Alloy casting Study", "adds 0 points"),
    ],
)
def test_a_chance_of_zero_is_a_forceable_refusal(rivals, setup, command, reason):
    rivals.run_commands(f"add character Novice side=Keep\n{setup}")
    with pytest.raises(RuleViolationError, match=reason):
        rivals.run_commands(command)
    assert get_store(rivals.world, "keep").souls == 10_000
    assert "Forced:" in rivals.run_commands(f"force {command}")


def test_the_least_chance_above_zero_is_accepted(rivals):
    assert "begins" in rivals.run_commands("produce Ann Carbine Workshop parts=8")


def test_panes_and_posts_mark_the_dead(rivals):
    rivals.run_commands(f"muster Pikes Levy: 2 commander=Ann\nproduce Ann Carbine Workshop\n{KILL_ANN}")
    assert "† Ann" in rivals.render_pane("characters")
    assert "† Abe" not in rivals.render_pane("characters")
    assert "† Carbine" in rivals.render_pane("projects")
    assert "† Ann" in rivals.render_pane("encounter")
    assert "† Ann" in rivals.compose_report("Keep").splitlines()


def test_a_wizard_lists_the_dead_last_and_accepts_the_marked_name(rivals, list_wizard_choices):
    rivals.run_commands(KILL_ANN)
    assert list_wizard_choices("ritual", "leader") == ["Abe", "Bob", "Ann †"]
    assert "Ann lives again" in rivals.run_commands("revive Ann †")


@pytest.mark.parametrize("verb", ["produce", "research", "ritual", "muster", "engage"])
def test_no_wizard_suggests_the_dead(rivals, open_wizard, verb):
    rivals.run_commands("encounter Field\npoints Abe sanity 0")
    action = open_wizard(verb).get_action()
    assert "overlords.characters/abe" not in {address for _, address in action.list_references()}


def test_the_death_of_a_lead_halts_his_projects_and_tells_the_side(rivals, get_news):
    rivals.run_commands(f"produce Ann Carbine Workshop\nresearch Ann Alloy casting Study\n{KILL_ANN}\nphase 3")
    assert "Carbine halts until Ann is revived or replaced." in get_news("Keep")
    assert "Alloy casting halts until Ann is revived or replaced." in get_news("Keep")
    assert "Researching Alloy casting: 0 of 30; halted: † Ann" in rivals.compose_report("Keep")
    assert rivals.find_entity(Production, "Carbine").progress == 0


@pytest.mark.parametrize("resume_command", ["revive Ann", "edit production Carbine engineer=Abe"])
def test_a_halted_project_resumes_with_its_progress(rivals, resume_command):
    rivals.run_commands(f"produce Ann Carbine Workshop\nphase\n{KILL_ANN}\nphase\n{resume_command}\nphase")
    assert rivals.find_entity(Production, "Carbine").progress == 2 * 34


@pytest.mark.rule("OV-28")
def test_a_dead_assistant_adds_no_performance(rivals):
    rivals.run_commands(
        f"add technology Optics difficulty=5\nresearch Abe Optics Study assistants=Ann\n{KILL_ANN}\nphase"
    )
    assert rivals.find_entity(Research, "Optics").progress == 34


def test_finish_refuses_a_waiting_production_whose_engineer_is_dead(rivals):
    rivals.run_commands("devise melee Saw might=5 toughness=5 technology=Alloy\nproduce Ann Saw Workshop")
    rivals.run_commands(f"research Abe Alloy casting Study\n{KILL_ANN}")
    with pytest.raises(RuleViolationError, match="cannot end as things stand"):
        rivals.run_commands("finish Saw")
