"""What holds for every action of every game, checked by playing each game's `every_action.txt` on its demo."""

import pytest
import rtoml

from gmdesk.presenters.help_pages import format_action_help
from gmdesk.tui.dialogs.wizard import Wizard
from gmdesk_rules.engine.actions.forms import format_action_fields, list_form_fields
from gmdesk_rules.engine.actions.runner import preview_action
from gmdesk_rules.engine.builtins.registry import create_codec, get_registry
from gmdesk_rules.engine.campaign.lifecycle import open_campaign
from gmdesk_rules.engine.commands.registry import HISTORY_COMMANDS
from gmdesk_rules.engine.loader import create_world, get_games, load_games, load_ruleset
from gmdesk_rules.engine.state.changes import apply_changes
from gmdesk_rules.engine.state.fields import get_fields
from gmdesk_rules.engine.storage.audit import verify_history
from gmdesk_rules.engine.storage.document import validate_document
from gmdesk_rules.engine.text import LANGUAGES, use_language
from tests.support.games import SHIPPED, read_scenario_commands
from tests.support.screen import ScreenDriver

each_game = pytest.mark.parametrize("game", SHIPPED)
ALL = load_games(tuple(SHIPPED))
ACTIONS = get_registry(ALL).action_types


def iterate_scenario_actions(driver, game):
    """Each action of the scenario with whether it is forced, just before it is run."""
    for line in read_scenario_commands(game, "every_action"):
        if line.removeprefix("force ").split()[0] not in HISTORY_COMMANDS:
            yield driver.parse_action(line), line.startswith("force ")
        driver.run_commands(line)


@pytest.mark.parametrize("word", ACTIONS)
def test_an_action_is_declared_in_full(word):
    kind = ACTIONS[word]
    assert kind.__doc__
    assert all(info.title for info in kind.model_fields.values())
    assert set(kind.positional) | {name for step in kind.wizard_pages for name in step.fields} <= {
        *get_fields(kind),
        "name",
    }
    assert len(list(format_action_help(kind, ALL))) > len(list_form_fields(kind))


@each_game
def test_the_scenario_uses_every_action(create_driver, game):
    used = {type(action) for action, _ in iterate_scenario_actions(create_driver(game, demo=True), game)}
    assert set(load_ruleset(game).load_actions()) - used == set()


@each_game
@pytest.mark.parametrize("language", LANGUAGES)
def test_each_command_reads_back_as_its_action(create_driver, game, language):
    """The demo and the scenario are typed in English, which a master of any language must be able to use."""
    with use_language(language):
        driver = create_driver(game, demo=True)
        for action, _ in iterate_scenario_actions(driver, game):
            line = create_codec(driver.world).format_action(action)
            assert driver.parse_action(line).dump_row() == action.dump_row(), line


@each_game
def test_each_wizard_builds_the_same_action(create_driver, game):
    driver = create_driver(game, demo=True)
    screen = ScreenDriver(driver.campaign)
    for action, _ in iterate_scenario_actions(driver, game):
        untouched = dict.fromkeys((field.name for field in list_form_fields(type(action))), "")
        wizard = Wizard(screen.session, type(action), untouched | format_action_fields(action, driver.world))
        screen.stack.layers[1:] = [wizard]
        assert str(action.title)[:20] in screen.text
        assert wizard.action == action


@each_game
def test_each_wizard_opens_on_an_empty_campaign_and_on_the_demo(create_driver, game):
    for driver in (create_driver(game), create_driver(game, demo=True)):
        screen = ScreenDriver(driver.campaign)
        for kind in get_registry(driver.world.schema).action_types.values():
            screen.stack.layers[1:] = [Wizard(screen.session, kind, {})]
            assert str(kind.title)[:20] in screen.press_keys("tab right tab right").text


@each_game
def test_no_preview_depends_on_the_seed(create_driver, game):
    driver = create_driver(game, demo=True)
    for action, _ in iterate_scenario_actions(driver, game):
        action = driver.campaign.bind_action(action)
        reseeded = apply_changes(driver.world.tables, [("campaign", "-", {}, {"seed": "another"})])
        assert preview_action(create_world(reseeded), action).events == preview_action(driver.world, action).events


@each_game
def test_each_state_survives_toml_and_undo_restores_it(create_driver, game):
    driver = create_driver(game, demo=True)
    states = {driver.campaign.store.latest_entry.undo: driver.world.tables}
    for line in read_scenario_commands(game, "every_action"):
        driver.run_commands(line)
        states[driver.campaign.store.latest_entry.undo] = driver.world.tables
    document = rtoml.loads(driver.campaign.store.snapshot.format_toml())
    del document["format"], document["entry"]
    assert validate_document(document) == driver.world.tables
    campaign = open_campaign(driver.campaign.directory)
    while campaign.store.latest_entry.undo in states:
        assert campaign.world.tables == states[campaign.store.latest_entry.undo]
        campaign.execute_command("force undo")
    verify_history(campaign.store)


@each_game
def test_every_rule_that_an_event_cites_has_a_page(create_driver, game):
    driver = create_driver(game, demo=True)
    driver.run_commands("\n".join(read_scenario_commands(game, "every_action")))
    events = [
        event
        for n in range(driver.campaign.last_entry_number)
        for event in driver.campaign.store.journal.read_entry(n + 1).events
    ]
    cited = {event.rule for event in events} | {figure.rule for event in events for figure in event.figures}
    assert cited - {""} <= get_games(driver.world).rules.keys()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("demo", [True, False])
def test_every_pane_of_all_games_together_works_at_80x24(create_driver, language, demo):
    driver = create_driver(*SHIPPED, demo=demo)
    with use_language(language):
        screen = ScreenDriver(driver.campaign)
        first = screen.press_keys("escape").text
        for _ in range(len(screen.stack.layers[0].tabs)):
            screen.press_keys("down end tab down end tab z z escape escape home ? escape enter escape ]")
        assert screen.text.split("\n")[:2] == first.split("\n")[:2]
