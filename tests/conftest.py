from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings

from gmdesk_rules import games
from gmdesk_rules.engine.campaign.lifecycle import create_campaign
from gmdesk_rules.engine.text import use_language
from scripts import messages
from tests.support.campaign import CampaignDriver

messages.compile_all()
games.__path__.append(str(Path(__file__).parent / "support" / "games"))

settings.register_profile("quick", derandomize=True, max_examples=100, deadline=None, database=None)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--soak", action="store_true", help="Run the tests in tests/soak at their full length.")


@pytest.fixture(autouse=True)
def _private_home(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("LANGUAGE", "en")
    with use_language("en"):
        yield


@pytest.fixture
def create_driver(tmp_path):
    """Makes campaigns with fixed dice: `new_desk("caravan", demo=True)`."""
    numbers = count()

    def create_campaign_driver(*rulesets, demo=False, seed="1"):
        return CampaignDriver(
            create_campaign(tmp_path / f"campaign-{next(numbers)}", "Test", rulesets, demo=demo, seed=seed)
        )

    return create_campaign_driver


@pytest.fixture
def caravan(create_driver):
    return create_driver("caravan", demo=True)
