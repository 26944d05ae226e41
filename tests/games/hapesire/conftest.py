import pytest


@pytest.fixture
def driver(create_driver):
    """Two unskilled empires with a planet each, and a corvette that always rolls 5 against Armour 5."""
    driver = create_driver("hapesire")
    driver.run_commands(
        """
        found Red
        found Blue
        add planet Mars owner=Red
        add planet Neptune owner=Blue x=3 y=4
        add starship Block size=corvette strength=5 armour=5 price=40 hull=10
        """
    )
    return driver


@pytest.fixture
def demo(create_driver):
    return create_driver("hapesire", demo=True)
