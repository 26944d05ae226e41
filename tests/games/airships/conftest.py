import pytest

from gmdesk_rules.games.airships.queries.vessels import AirshipVessel
from gmdesk_rules.games.airships.state.pieces import Airship


@pytest.fixture
def driver(create_driver):
    """The first movement phase. Hawk, a cruiser, heads up the table; Vesta, an Agrippa, is 20 to starboard."""
    driver = create_driver("airships")
    driver.run_commands("""
        add side Red
        add side Blue
        deploy Cruiser Red Hawk x=20 y=24 course=0 altitude=3
        deploy Agrippa Blue Vesta x=40 y=24 course=0 altitude=3
        proceed faces=5,2
    """)
    return driver


@pytest.fixture
def fire_phase_driver(driver):
    driver.run_commands("proceed")
    return driver


@pytest.fixture
def get_vessel(driver):
    """A function that returns the current `AirshipVessel` of the ship with a given name."""
    return lambda name: AirshipVessel(driver.world, driver.find_entity(Airship, name))


@pytest.fixture
def demo(create_driver):
    return create_driver("airships", demo=True)
