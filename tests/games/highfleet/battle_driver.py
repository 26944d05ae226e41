"""The setup commands and the driver of the battle tests."""

import pytest

from gmdesk_rules.engine.errors import GmdeskError
from gmdesk_rules.games.highfleet.queries.squadrons import build_vessel
from gmdesk_rules.games.highfleet.state.fleets import Ship
from gmdesk_rules.games.highfleet.state.tactical.battles import BattleMissile, Combatant, Salvo

# Round figures: a salvo of Cannon is 100 for 3 points and flies 5; one of Flak is 20 for 1 point and flies 6.
BATTLE_SETUP_COMMANDS = """
add side Asel
add side Borz
add side Gathering player=no
commander Asel
commander Borz
add weapon Cannon kind="main gun" damage=25 points=3 turn=2 battle_speed=5
add weapon Flak kind="secondary gun" damage=10 points=1 turn=6 battle_speed=6
add weapon Dart kind="battle missile" damage=90 turn=2 battle_speed=4 durability=20
add weapon Seeker kind="battle missile" damage=45 turn=4 battle_speed=6 durability=10 guided=yes
"""
BATTLE_SHIP_CLASS_TEMPLATE = """
add ship class {name} size={size} speed={speed} battle_speed=3 tanks=400 crew=150 guns="Cannon: 4, Flak: 2"
edit ship class {name} durability.hull=400 durability.guns=100 durability.engines=100 armour.hull=400
edit ship class {name} durability.generators=80 durability.tanks=80 durability.bridge=40 durability.fire_control=20
edit ship class {name} missiles="Dart: 3, Seeker: 2" sensors=Needle
"""


class BattleDriver:
    """Drives a battle whose positions and damage a test sets directly."""

    def __init__(self, driver):
        self.driver = driver
        self.run_commands = driver.run_commands

    def open_battle(self, attacker_ships="Sloop", defender_ships="Sloop", **positions):
        """Open a battle of Asel against the Gathering at 5,5. `positions` have the form `A1="7,10"`."""
        self.run_commands(f"fleet Asel 5,5 {attacker_ships} free")
        self.run_commands(f"fleet Gathering 5,5 {defender_ships} name=Foe role=strike\nbattle Asel Foe")
        for name, position in positions.items():
            if str(self.get_combatant(name).at) != position:
                self.run_commands(f"edit combatant {name} at={position}")
        return self

    def get_combatant(self, name):
        return self.driver.find_entity(Combatant, name)

    def get_vessel(self, name):
        return build_vessel(self.driver.world, self.driver.world[Ship][self.get_combatant(name).ship])

    def get_damage(self, name, element="hull"):
        """Return the lost armour plus the lost durability of `element`."""
        ship = self.get_vessel(name).ship
        return ship.armour_lost.get(element, 0) + ship.damage.get(element, 0)

    def edit_ship(self, name, values):
        self.run_commands(f"edit ship @{self.get_combatant(name).ship} {values}")

    def end_turns(self, count=1):
        return self.run_commands("next-turn proposed=no\n" * count)

    def get_error_text(self, command):
        before = self.driver.world.tables
        with pytest.raises(GmdeskError) as error:
            self.run_commands(command)
        assert self.driver.world.tables == before
        return str(error.value)

    @property
    def names(self):
        return sorted(combatant.name for combatant in self.driver.world[Combatant])

    @property
    def salvos(self):
        return list(self.driver.world[Salvo])

    @property
    def missiles(self):
        return list(self.driver.world[BattleMissile])
