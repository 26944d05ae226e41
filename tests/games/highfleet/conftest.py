import shutil

import pytest

from gmdesk_rules.engine.campaign.lifecycle import build_initial_tables, create_from_tables, open_campaign
from gmdesk_rules.engine.text import use_language
from tests.games.highfleet.battle_driver import BATTLE_SETUP_COMMANDS, BATTLE_SHIP_CLASS_TEMPLATE, BattleDriver
from tests.games.highfleet.strike_driver import (
    STRIKE_SETUP_COMMANDS,
    STRIKE_SHIP_CLASS_TEMPLATE,
    STRIKE_SHIP_CLASSES,
    StrikeDriver,
)
from tests.support.campaign import CampaignDriver

# Skiff is a class with round figures: 1,200 durability in all, 20 hours of repair, 100 t for 1,000 km.
SETUP_COMMANDS = """
edit clock stops contact=no meeting=no salvage=no
add side Asel
add side Borz
add side Gathering player=no
add ship class Skiff speed=150 tanks=1200 fuel_use=100 hold=100 crew=100 repair_hours=20 price=10000 guns=AK-100:4
edit ship class Skiff durability.hull=400 durability.guns=100 durability.engines=100 armour.hull=400
edit ship class Skiff durability.generators=50 durability.tanks=50 durability.bridge=50 durability.radar=50
add city Ur at=2,8 type=trade sells=Tea:100 buys="Tea: 80, Salt: 40" crew_price=7
add city Kish at=2,6 type=shipyard
add city Lagash at=4,8 type=fuel
commander Asel
commander Borz
fleet Asel Ur Skiff free
"""


@pytest.fixture
def driver(create_driver):
    """Asel has one Skiff at Ur, with full tanks, and 175,000 gold. Contacts and meetings do not stop the clock."""
    driver = create_driver("highfleet")
    driver.run_commands(SETUP_COMMANDS)
    return driver


@pytest.fixture(scope="session")
def strike_tables(tmp_path_factory):
    driver = CampaignDriver(
        create_from_tables(
            tmp_path_factory.mktemp("strikes") / "campaign", build_initial_tables("Test", ("highfleet",), "1")
        )
    )
    driver.run_commands(
        STRIKE_SETUP_COMMANDS
        + "".join(
            STRIKE_SHIP_CLASS_TEMPLATE.format(name=name, size=size, load=load)
            for name, size, load in STRIKE_SHIP_CLASSES
        )
    )
    return driver.world.tables


@pytest.fixture
def strike_driver(strike_tables, tmp_path):
    return StrikeDriver(CampaignDriver(create_from_tables(tmp_path / "strikes", strike_tables)))


@pytest.fixture(scope="session")
def battle_campaign_directory(tmp_path_factory):
    """The directory of a campaign with the test sides and classes, which is copied for each test."""
    driver = CampaignDriver(
        create_from_tables(
            tmp_path_factory.mktemp("board") / "campaign", build_initial_tables("Test", ("highfleet",), "1")
        )
    )
    classes = [("Sloop", 1, 200), ("Frigate", 2, 150), ("Cruiser", 3, 100)]
    with use_language("en"):
        driver.run_commands(
            BATTLE_SETUP_COMMANDS
            + "".join(
                BATTLE_SHIP_CLASS_TEMPLATE.format(name=name, size=size, speed=speed) for name, size, speed in classes
            )
        )
    return driver.campaign.directory


@pytest.fixture
def battle_driver(battle_campaign_directory, tmp_path):
    return BattleDriver(CampaignDriver(open_campaign(shutil.copytree(battle_campaign_directory, tmp_path / "board"))))
