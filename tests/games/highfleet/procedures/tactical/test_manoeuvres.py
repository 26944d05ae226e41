import pytest

from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.games.highfleet.rules.tactical.geometry import compute_hull_hexes
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.tactical.battles import Battle


@pytest.mark.rule("HF-27")
def test_a_hull_covers_one_two_or_three_hexes_in_a_line():
    assert compute_hull_hexes(Hex(4, 4), 12, 1) == (Hex(4, 4),)
    assert compute_hull_hexes(Hex(4, 4), 12, 2) == (Hex(4, 4), Hex(4, 5))
    assert compute_hull_hexes(Hex(4, 4), 2, 3) == (Hex(5, 3), Hex(4, 4), Hex(3, 4))


@pytest.mark.rule("HF-27")
def test_a_ship_moves_up_to_its_battle_speed_each_turn(battle_driver):
    battle_driver.open_battle(A1="7,10").run_commands("helm A-1 2 at 12")
    assert battle_driver.get_error_text("helm A-1 2 at 12") == "A-1 can move 1 of its 3 hexes, not 2. [HF-27]"
    battle_driver.end_turns(2)
    battle_driver.run_commands("helm A-1 3 at 12")
    assert battle_driver.get_combatant("A-1").at == (7, 5)


@pytest.mark.rule("HF-06", "HF-27")
def test_damaged_engines_slow_a_ship_to_no_less_than_a_hex(battle_driver):
    battle_driver.open_battle(A1="7,10").edit_ship("A-1", "damage.engines=95")
    assert "can move 1 of its 1 hexes, not 2" in battle_driver.get_error_text("helm A-1 2 at 12")


@pytest.mark.rule("HF-27")
def test_a_long_ship_rotates_by_two_hours_once_a_turn_for_no_movement(battle_driver):
    battle_driver.open_battle("Cruiser, Sloop", A1="7,10")
    assert "can rotate by 2 hours, not to 4" in battle_driver.get_error_text("helm A-1 rotate=4")
    assert "does not rotate" in battle_driver.get_error_text("helm A-2 rotate=2")
    battle_driver.run_commands("helm A-1 3 at 12 rotate=2")
    assert (
        battle_driver.get_combatant("A-1").at,
        battle_driver.get_combatant("A-1").facing,
        battle_driver.get_combatant("A-1").aim,
    ) == ((7, 7), 2, 12)
    assert "has rotated once" in battle_driver.get_error_text("helm A-1 rotate=4")


@pytest.mark.rule("HF-27")
def test_no_force_takes_a_ship_off_the_board_or_rotates_it_into_another(battle_driver):
    battle_driver.open_battle("Cruiser, Sloop", A1="7,13", A2="8,13")
    assert "runs from 0,0 to 14,14" in battle_driver.get_error_text("force helm A-1 1 at 6")
    assert "A-2 is in the way" in battle_driver.get_error_text("force helm A-1 rotate=2")
    assert "corner of the hex" in battle_driver.get_error_text("helm A-1 1 at 3")


@pytest.mark.rule("HF-31")
def test_a_ram_deals_75_percent_to_the_open_elements_of_both_and_bounces(battle_driver):
    battle_driver.open_battle(A1="7,10", G1="7,8").edit_ship("G-1", "armour_lost.hull=200")
    assert "would ram G-1" in battle_driver.get_error_text("helm A-1 3 at 12")
    battle_driver.run_commands("helm A-1 3 at 12 ram")
    assert battle_driver.get_combatant("A-1").at == (7, 9)
    # The impact opens A-1's guns and G-1's engines, too late for this ram.
    assert [battle_driver.get_damage("A-1", element) for element in ("hull", "guns")] == [300, 0]
    assert [battle_driver.get_damage("G-1", element) for element in ("hull", "guns", "engines")] == [200 + 300, 75, 0]
    assert battle_driver.get_vessel("G-1").ship.damage["hull"] == 100
    assert "can move 0" in battle_driver.get_error_text("helm A-1 1 at 6")


@pytest.mark.rule("HF-35")
def test_a_retreat_needs_the_edge_and_more_speed_than_every_enemy(battle_driver):
    battle_driver.open_battle("Sloop, Frigate", "Frigate, Cruiser", A1="7,10")
    assert "not on the edge" in battle_driver.get_error_text("helm A-1 retreat")
    assert battle_driver.get_error_text("helm A-2 retreat") == "A-2 makes 150 km/h, and the fastest enemy 150. [HF-35]"


@pytest.mark.rule("HF-35")
def test_after_three_turns_on_the_edge_a_ship_is_a_new_fleet_on_the_chosen_hex(battle_driver):
    battle_driver.open_battle("Sloop, Cruiser", "Frigate", A1="2,14").run_commands("helm A-1 retreat towards=2")
    battle_driver.end_turns(2)
    battle_driver.run_commands("helm A-1 1 at 4")
    battle_driver.end_turns(2)
    assert not battle_driver.get_combatant("A-1").escaped
    assert "A-1 escapes" in battle_driver.end_turns()
    battle_driver.run_commands("end-battle attackers")
    escaped_fleet = battle_driver.driver.find_entity(Fleet, "Sloop A1")
    assert (escaped_fleet.at, escaped_fleet.fuel, escaped_fleet.morale) == ((6, 5), 400, 9)
    assert battle_driver.driver.find_entity(Fleet, "Asel").at == (5, 5)


@pytest.mark.rule("HF-35")
def test_the_last_ship_to_escape_loses_the_battle_and_takes_its_fleet_along(battle_driver):
    battle_driver.open_battle("Sloop", "Frigate").run_commands("helm A-1 retreat towards=12")
    assert "won by Gathering" in battle_driver.end_turns(5)
    assert battle_driver.driver.find_entity(Fleet, "Asel").at == (5, 4)
    assert not battle_driver.driver.world[Battle].ids


@pytest.mark.rule("HF-35")
def test_a_retreating_ship_blocks_only_in_its_first_turn_and_can_still_be_hit(battle_driver):
    battle_driver.open_battle("Sloop: 2", "Frigate", A1="7,14", A2="7,13", G1="7,10").run_commands("helm A-1 retreat")
    assert "would ram A-1" in battle_driver.get_error_text("helm A-2 1 at 6")
    battle_driver.end_turns(2)
    battle_driver.run_commands("helm A-2 1 at 6, 1 at 2")
    battle_driver.end_turns()
    battle_driver.run_commands("helm G-1 salvos=1")
    assert battle_driver.get_damage("A-1") == 100


@pytest.mark.rule("HF-35")
def test_a_ship_that_is_slowed_or_leaves_the_edge_does_not_get_away(battle_driver):
    battle_driver.open_battle("Sloop: 2", "Frigate").run_commands("helm A-1 retreat\nhelm A-2 retreat")
    battle_driver.edit_ship("A-1", "damage.engines=25")
    assert "its retreat is off" in battle_driver.run_commands("helm A-2 1 at 12")
    assert "A-1 is too slow" in battle_driver.end_turns(5)
    assert not battle_driver.get_combatant("A-1").escaped
    assert not battle_driver.get_combatant("A-2").escaped
