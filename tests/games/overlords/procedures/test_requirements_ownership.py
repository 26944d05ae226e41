"""No action uses another side's entities unless it is forced, and no wizard suggests them."""

import pytest

from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.games.overlords.state.characters import Character


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("ritual Ann 100 circle=Henge", "Henge"),
        ("produce Ann Widowmaker Workshop", "Widowmaker"),
        ("produce Ann Carbine Forge", "Forge"),
        ("produce Bob Widowmaker Workshop side=Keep", "Widowmaker"),
        ("research Ann Alloy casting Crypt", "Crypt"),
        ("keel Copy side=Keep like=Raider", "Raider"),
        ("keel Copy like=Raider", "Raider"),
        ("stock Keep Widowmaker", "Widowmaker"),
        ("equip Ann Widowmaker", "Widowmaker"),
        ("outfit Pikes Widowmaker", "Widowmaker"),
        ("install Press side=Keep", "Press"),
        ("launch Raider side=Keep", "Raider"),
        ("launch Cutter side=Keep crew=Bob", "Bob"),
        ("launch Cutter side=Keep posts=Bob:Sniper", "Bob"),
        ("muster Guards Levy: 2 side=Keep commander=Bob", "Bob"),
    ],
)
def test_another_sides_entity_is_a_forceable_refusal(rivals, command, name):
    rivals.run_commands("muster Pikes Levy: 2 side=Keep\nstock Keep Cutter")
    report_before = rivals.compose_report("Keep")
    with pytest.raises(RuleViolationError, match=f"{name} belongs to another side: Horde"):
        rivals.run_commands(command)
    assert rivals.compose_report("Keep") == report_before
    assert name not in report_before
    assert "belongs to another side" in rivals.run_commands(f"force {command}")
    assert "belongs to another side" not in rivals.compose_report("Keep")


def test_a_side_uses_its_own_entities(rivals):
    log = rivals.run_commands(
        "produce Bob Widowmaker Forge\nresearch Bob Alloy casting Crypt\nritual Bob 100 circle=Henge"
    )
    assert log.count("Bob begins") == 2
    assert "Ritual by Bob" in log


def test_captured_gear_is_used_and_given_up_without_force(rivals):
    rivals.run_commands("force stock Keep Widowmaker 2\nequip Ann Widowmaker\nstock Keep Widowmaker 0")
    assert rivals.find_entity(Character, "Ann").gear == ["widowmaker"]


@pytest.mark.parametrize(
    ("verb", "texts", "field_name", "foreign_name"),
    [
        ("produce", {"engineer": "Ann"}, "product", "Widowmaker"),
        ("produce", {"engineer": "Ann"}, "tool", "Forge"),
        ("produce", {"side": "Keep"}, "engineer", "Bob"),
        ("research", {"lead": "Ann"}, "laboratory", "Crypt"),
        ("research", {"side": "Keep"}, "lead", "Bob"),
        ("ritual", {"leader": "Ann"}, "circle", "Henge"),
        ("equip", {"who": "Ann"}, "product", "Widowmaker"),
        ("stock", {"side": "Keep"}, "product", "Widowmaker"),
        ("install", {"side": "Keep"}, "product", "Press"),
        ("launch", {"side": "Keep"}, "product", "Raider"),
        ("launch", {"side": "Keep"}, "crew", "Bob"),
        ("keel", {"side": "Keep"}, "like", "Raider"),
        ("muster", {"side": "Keep"}, "commander", "Bob"),
    ],
)
def test_a_wizard_does_not_offer_another_sides_entity(
    rivals, list_wizard_choices, verb, texts, field_name, foreign_name
):
    choices = list_wizard_choices(verb, field_name, **texts)
    assert choices
    assert foreign_name not in choices


@pytest.mark.parametrize(
    ("verb", "field_name"), [("produce", "engineer"), ("research", "lead"), ("muster", "commander")]
)
def test_a_side_without_characters_is_not_suggested_anothers(rivals, open_wizard, verb, field_name):
    rivals.run_commands("add side Empty")
    assert field_name not in open_wizard(verb, side="Empty").known_values
