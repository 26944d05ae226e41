import pytest

from gmdesk_rules.engine.actions.forms import fill_form
from gmdesk_rules.engine.builtins.registry import get_registry
from gmdesk_rules.engine.reports.posts import list_unsent_news
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.games.overlords.queries.battle import EncounterContext
from gmdesk_rules.games.overlords.state.characters import Pool
from gmdesk_rules.games.overlords.state.encounters import Fighter


@pytest.fixture
def driver(create_driver):
    """An empty campaign with one side, which has steel and 10,000 souls."""
    driver = create_driver("overlords")
    driver.run_commands("add side Keep\nsupply Keep Steel")
    return driver


@pytest.fixture
def demo(create_driver):
    return create_driver("overlords", demo=True)


@pytest.fixture
def battlefield(driver):
    """An open field, with Ann of the Keep and Bob of the Horde: 125 hit points, threshold 12, damage 25, reach 25."""
    sheet_values = "might=10 mobility=10 toughness=20 stability=20 will=20 capacity=20 duel=10 sniper=10 defence=20"
    driver.run_commands(f"""
        add side Horde
        add character Ann side=Keep {sheet_values}
        add character Bob side=Horde {sheet_values}
        encounter Field
        engage Ann, Bob
    """)
    return driver


@pytest.fixture
def get_points(driver):
    """A function that returns a fighter's current points: `get_points("Ann")`, `get_points("Ann", "Mana")`."""

    def get_current_points(name, pool="Body"):
        fighter = driver.find_entity(Fighter, name)
        return (
            EncounterContext.from_fighter(driver.world, fighter.id)
            .get_unit(fighter.id)
            .compute_current_points(Pool(pool))
        )

    return get_current_points


@pytest.fixture
def rivals(driver):
    """Two sides with able characters. The Horde owns a design of each form, a tool, a laboratory and a circle."""
    sheet_values = "might=12 capacity=20 stability=20 complexity=14 performance=12 physics=14 ritual=14 duel=10"
    driver.run_commands(f"""
        add side Horde
        add character Ann side=Keep {sheet_values}
        add character Abe side=Keep {sheet_values}
        add character Bob side=Horde {sheet_values}
        devise melee Widowmaker might=10 toughness=10 side=Horde
        devise tool Press rating=12 side=Horde
        keel Raider side=Horde like=Cutter
        add tool Forge side=Horde rating=30 power=30
        add laboratory Crypt side=Horde rating=30 size=5
        add circle Henge side=Horde quality=30 size=20
    """)
    return driver


@pytest.fixture
def open_wizard(driver):
    """The form of a wizard with its suggestions: `open_wizard("produce", engineer="Ann")`."""

    def open_form(verb, **texts):
        return fill_form(get_registry(driver.world.schema).find_action_type(verb), texts, driver.world, suggesting=True)

    return open_form


@pytest.fixture
def list_wizard_choices(driver, open_wizard):
    """The choices of one field of a wizard: `list_wizard_choices("produce", "tool", engineer="Ann")`."""

    def list_choices(verb, field_name, **texts):
        [form_field] = [
            form_field for form_field in open_wizard(verb, **texts).fields if form_field.field.name == field_name
        ]
        return list(form_field.field.type.get_completions("", driver.world))

    return list_choices


@pytest.fixture
def get_news(driver):
    """The unsent news of a side, as one text."""

    def get_text(side_name):
        return "\n".join(
            str(event.text)
            for _, event in list_unsent_news(driver.campaign.store, driver.find_entity(Side, side_name).id)
        )

    return get_text
