"""The setup commands and the driver of the strike tests."""

import re

import pytest

from gmdesk_rules.engine.errors import GmdeskError
from gmdesk_rules.engine.state.core import Stop
from gmdesk_rules.games.highfleet.queries.squadrons import build_vessel
from gmdesk_rules.games.highfleet.state.fleets import Ship
from gmdesk_rules.games.highfleet.state.strikes import Strike

# Round figures. Every class has 400 of hull armour and 400 of hull, and a Hulk has nothing else of use.
# A salvo is 40 from a Flak's 2A37s, 80 from its AK-725s and 112 from its AK-100s. An Eagle radar sees 4 hexes, and
# a Lance guides for 3.
STRIKE_SETUP_COMMANDS = """
edit map columns=24 rows=20
edit clock stops contact=no meeting=no salvage=no signals=no alarm=no
add side Asel
add side Borz
add side Gathering player=no
commander Asel
commander Borz
"""
STRIKE_SHIP_CLASS_TEMPLATE = """
add ship class {name} size={size} speed=200 tanks=4000 crew=100 {load}
edit ship class {name} armour.hull=400 durability.hull=400 durability.guns=100 durability.engines=100
"""
STRIKE_SHIP_CLASSES = [
    ("Hulk", 1, ""),
    ("Ark", 3, ""),
    ("Beacon", 1, "sensors=Eagle"),
    ("Flak", 2, 'guns="2A37: 4, AK-725: 5, AK-100: 4, D-80: 2"'),
    ("Guard", 2, "missiles=R-9:6 sensors=Lance"),
    ("Silo", 2, 'missiles="Kh-15: 4, Kh-15R: 2, A-100: 2, R-3: 2, R-3N: 1" sensors="Eagle, Lance"'),
    ("Deck", 3, 'aircraft="La-29: 3, T-7: 3" sensors=Eagle'),
]


class StrikeDriver:
    """Asel's fleet at 5,12 and Borz's fleet north of it. Both are named after their sides."""

    def __init__(self, driver):
        self.driver = driver
        self.run_commands = driver.run_commands

    def create_fleets(self, asel_ships, borz_ships=None, at="5,9"):
        self.run_commands(
            f"fleet Asel 5,12 {asel_ships} free" + (f"\nfleet Borz {at} {borz_ships} free" if borz_ships else "")
        )
        return self

    def get_vessel(self, name):
        return build_vessel(self.driver.world, self.driver.find_entity(Ship, name))

    def get_damage(self, name):
        """Return the lost armour plus the lost durability of the ship `name`, by element."""
        ship = self.get_vessel(name).ship
        elements = {*ship.armour_lost, *ship.damage}
        return {element.value: ship.armour_lost.get(element, 0) + ship.damage.get(element, 0) for element in elements}

    def assert_refused(self, command, pattern):
        """Assert that `command` changes nothing and fails with a reason and rule id that match `pattern`."""
        before = self.driver.world.tables
        with pytest.raises(GmdeskError) as error:
            self.run_commands(command)
        assert re.search(pattern, f"{error.value} {getattr(error.value, 'rule', '')}")
        assert self.driver.world.tables == before

    def run_with_faces(self, command, *faces):
        """Run `command`, assert that it rolls exactly `faces`, and return its output."""
        output = self.run_commands(f"{command} faces={','.join(map(str, faces))}" if faces else command)
        assert self.driver.campaign.store.latest_entry.faces == faces
        return output

    def list_ship_names(self, fleet):
        return sorted(ship.name for ship in self.driver.world[Ship].where(fleet=fleet))

    @property
    def strikes(self):
        return list(self.driver.world[Strike])

    @property
    def stops(self):
        return list(self.driver.world[Stop])
