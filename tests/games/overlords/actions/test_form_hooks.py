"""The suggestions and choices of the wizards."""

import pytest

from gmdesk_rules.engine.actions.forms import fill_form
from gmdesk_rules.engine.actions.runner import preview_action
from gmdesk_rules.engine.builtins.registry import get_registry

PROJECT_VERBS = ("produce", "research", "ritual")


OTHER_VERBS = (
    "devise",
    "keel",
    "compartment",
    "recruit",
    "muster",
    "encounter",
    "engage",
    "declare",
    "resolve",
    "conclude",
)


def open_wizard_form(driver, verb, **texts):
    return fill_form(get_registry(driver.world.schema).find_action_type(verb), texts, driver.world, suggesting=True)


@pytest.mark.parametrize("verb", PROJECT_VERBS)
def test_one_character_is_enough_for_a_wizard_to_open_ready(create_driver, verb):
    driver = create_driver("overlords")
    assert open_wizard_form(driver, verb).action is None
    driver.run_commands("add character Alone")
    assert preview_action(driver.world, open_wizard_form(driver, verb).get_action()).problem is None


@pytest.mark.parametrize("verb", PROJECT_VERBS + OTHER_VERBS)
def test_each_wizard_opens_ready_in_the_demo(demo, verb):
    assert preview_action(demo.world, open_wizard_form(demo, verb).get_action()).problem is None


def test_suggestions_follow_the_character(demo):
    production = open_wizard_form(demo, "produce", engineer="Morwen").get_action()
    assert (production.product, production.tool) == ("mana-battery", "rune-bench")
    ritual = open_wizard_form(demo, "ritual").get_action()
    assert (ritual.leader, ritual.assistants) == ("morwen", ["ilex", "moth"])


def test_suggestions_follow_the_side(demo):
    assert open_wizard_form(demo, "produce", side="Verdance").get_action().engineer == "abacus"
    assert open_wizard_form(demo, "research", side="Umbra").get_action().lead == "morwen"


def test_research_and_finish_open_on_what_production_waits_for(driver):
    driver.run_commands("""
        add character Ada side=Keep physics=30 complexity=30 performance=30 might=30
        add technology Optics difficulty=20
        add technology Lasers difficulty=20 needs=Optics
        devise ranged Ray might=5 mobility=5 technology=Lasers
        produce Ada Ray Workshop
    """)
    for technology in ("optics", "lasers"):
        assert open_wizard_form(driver, "research").get_action().technology == technology
        driver.run_commands(f"research Ada {technology} Study")
        assert open_wizard_form(driver, "finish").get_action().research == technology
        driver.run_commands(f"finish research={technology}")
    assert open_wizard_form(driver, "finish").get_action().production == "ray"


def test_a_fighter_joins_beside_his_side_and_away_from_the_enemy(driver):
    def suggest_position(who):
        action = open_wizard_form(driver, "engage", who=who).get_action()
        return action.x, action.y

    driver.run_commands(
        "add side Horde\nadd character Ann side=Keep\nadd character Abe side=Keep\nadd character Bob side=Horde"
    )
    assert open_wizard_form(driver, "engage").fields
    driver.run_commands("encounter Field")
    assert suggest_position("Ann") == (0, 0)
    driver.run_commands("engage Ann x=5 y=7")
    assert (suggest_position("Abe"), suggest_position("Bob")) == ((5, 7), (35, 7))


def test_only_gear_is_offered_to_a_squad_and_the_stocked_first(driver):
    driver.run_commands("muster Pikes Levy: 2 side=Keep\nstock Keep Flak vest count=2")
    [field_type] = [
        form_field.field.type
        for form_field in open_wizard_form(driver, "outfit", squad="Pikes").fields
        if form_field.field.name == "product"
    ]
    completions = list(field_type.get_completions("", driver.world))
    assert completions[0] == "Flak vest"
    assert not {"Watcher spirit", "Cutter"} & set(completions)
