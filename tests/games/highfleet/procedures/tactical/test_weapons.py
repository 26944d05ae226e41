import pytest

from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.games.highfleet.queries.tactical.board import get_occupied_hexes
from gmdesk_rules.games.highfleet.rules.tactical.geometry import compute_salvo_hexes, is_lock_lost
from gmdesk_rules.games.highfleet.state.fleets import Fleet


@pytest.mark.rule("HF-28")
@pytest.mark.parametrize(("design", "points"), [("Sloop", 6), ("Frigate", 7), ("Cruiser", 8)])
def test_artillery_points_go_by_size(battle_driver, design, points):
    battle_driver.open_battle(design).run_commands(f"helm A-1 salvos=1 salvos2={points - 3}")
    assert battle_driver.get_error_text("helm A-1 salvos2=1") == "1 × 1 artillery points make 1, and A-1 has 0. [HF-28]"


@pytest.mark.rule("HF-28")
def test_the_two_mounts_traverse_separately_up_to_their_ratings(battle_driver):
    battle_driver.open_battle().run_commands("helm A-1 aim=11 aim2=5")
    assert battle_driver.get_combatant("A-1").bearings == (11, 5)
    assert (
        battle_driver.get_error_text("helm A-1 aim=1")
        == "Cannon of A-1 can traverse 1 more, and from 11 to 1 is 2. [HF-28]"
    )


@pytest.mark.rule("HF-28", "HF-26")
def test_hits_go_to_a_declared_element_once_it_is_open(battle_driver):
    battle_driver.open_battle(A1="7,10", G1="7,7")
    assert "Not yet open to hits: guns" in battle_driver.get_error_text("helm A-1 salvos=1 element=guns")
    battle_driver.edit_ship("G-1", "armour_lost.hull=200")
    battle_driver.run_commands("helm A-1 salvos2=3 element=guns")
    assert (battle_driver.get_damage("G-1", "guns"), battle_driver.get_damage("G-1")) == (60, 200)
    battle_driver.end_turns()
    battle_driver.run_commands("helm G-1 salvos=1")
    assert battle_driver.get_damage("A-1") == 50, "60% lost leaves half of the guns"


@pytest.mark.rule("HF-29")
def test_salvos_on_one_bearing_queue_up_and_fly_on_their_own_sides_turn(battle_driver):
    battle_driver.open_battle(A1="3,14").run_commands("helm A-1 salvos=1\nhelm A-1 salvos=1")
    assert [get_occupied_hexes(salvo) for salvo in battle_driver.salvos] == [((3, 9),), ((3, 10),)]
    battle_driver.end_turns()
    assert [salvo.flown for salvo in battle_driver.salvos] == [5, 4]
    battle_driver.end_turns()
    assert [salvo.flown for salvo in battle_driver.salvos] == [10, 9]
    battle_driver.end_turns(2)
    assert [get_occupied_hexes(salvo) for salvo in battle_driver.salvos] == [((3, 0),)]


@pytest.mark.rule("HF-29")
def test_an_odd_bearing_runs_along_an_edge_and_then_through_a_hex():
    assert set(compute_salvo_hexes(Hex(4, 4), 3, 1)) == {Hex(5, 3), Hex(5, 4)}
    assert compute_salvo_hexes(Hex(4, 4), 3, 2) == (Hex(6, 4),)


@pytest.mark.rule("HF-29")
def test_on_an_edge_both_hexes_take_half_and_friends_are_hit_too(battle_driver):
    battle_driver.open_battle("Sloop: 2", A1="4,4", A2="4,3", G1="5,3")
    assert battle_driver.driver.get_preview_steps("helm A-1 aim=1 salvos=1")["Line at 1"] == "FRIEND A-2 in 1, G-1 in 1"
    battle_driver.run_commands("helm A-1 aim=1 salvos=1")
    assert (battle_driver.get_damage("A-2"), battle_driver.get_damage("G-1"), battle_driver.salvos) == (50, 50, [])


@pytest.mark.rule("HF-29")
def test_colliding_salvos_both_vanish(battle_driver):
    battle_driver.open_battle(A1="7,12", G1="7,3").run_commands("helm A-1 salvos=1")
    battle_driver.end_turns()
    assert "collide" in battle_driver.run_commands("helm G-1 salvos=1")
    assert battle_driver.salvos == []


@pytest.mark.rule("HF-29")
def test_a_salvo_deals_half_to_a_missile(battle_driver):
    battle_driver.open_battle(A1="7,12", G1="7,3").run_commands("helm A-1 missiles=Dart")
    battle_driver.end_turns()
    battle_driver.run_commands("helm G-1 salvos2=1")
    assert [missile.durability for missile in battle_driver.missiles] == [20 - 10]


@pytest.mark.rule("HF-29")
def test_a_ship_that_moves_onto_a_salvo_is_hit(battle_driver):
    battle_driver.open_battle(A1="7,12", G1="7,5").run_commands("helm A-1 salvos=1")
    battle_driver.end_turns()
    battle_driver.run_commands("helm G-1 3 at 6")
    assert (battle_driver.get_damage("G-1"), battle_driver.salvos) == (100, [])


@pytest.mark.rule("HF-29")
def test_salvos_move_before_missiles(battle_driver):
    battle_driver.open_battle(A1="7,12", G1="7,4").run_commands("helm A-1 missiles=Dart\nhelm A-1 salvos=1")
    log = battle_driver.end_turns(2)
    assert log.index("Cannon of A-1 hits") < log.index("Dart of A-1 hits")
    assert battle_driver.get_damage("G-1") == 100 + 90


@pytest.mark.rule("HF-30")
def test_two_missiles_a_turn_of_any_kinds_while_they_last(battle_driver):
    battle_driver.open_battle().run_commands("helm A-1 missiles=Dart, Seeker targets=G-1")
    assert battle_driver.get_error_text("helm A-1 missiles=Dart") == "A-1 may launch 2 missiles a turn. [HF-30]"
    battle_driver.end_turns(2)
    assert battle_driver.get_error_text("helm A-1 missiles=Seeker, Seeker") == "A-1 has no Seeker left: 0/2. [HF-30]"
    assert "carries no Kh-15" in battle_driver.get_error_text("force helm A-1 missiles=Kh-15")


@pytest.mark.rule("HF-30")
def test_only_a_guided_missile_with_fire_control_can_be_aimed_at_a_missile(battle_driver):
    battle_driver.open_battle(A1="7,12", G1="7,3").run_commands("helm A-1 missiles=Dart")
    battle_driver.end_turns()
    assert "cannot be aimed at a missile" in battle_driver.get_error_text("helm G-1 missiles=Dart targets=M-1")
    assert "shoots down M-1" in battle_driver.run_commands("helm G-1 missiles=Seeker targets=M-1")
    assert battle_driver.missiles == []
    battle_driver.edit_ship("G-1", "damage.fire_control=20")
    assert "needs working fire control" in battle_driver.get_error_text("helm G-1 missiles=Seeker")


@pytest.mark.rule("HF-30")
def test_a_missile_turns_after_a_target_that_moves(battle_driver):
    battle_driver.open_battle(A1="7,12", G1="7,6").run_commands("helm A-1 missiles=Dart")
    battle_driver.end_turns()
    battle_driver.run_commands("helm G-1 2 at 2")
    battle_driver.end_turns()
    assert battle_driver.get_damage("G-1") == 90


@pytest.mark.rule("HF-30")
def test_a_missile_that_cannot_face_a_near_target_loses_it_and_flies_straight(battle_driver):
    assert not is_lock_lost(Hex(4, 4), 12, [Hex(4, 2)])
    assert not is_lock_lost(Hex(4, 4), 12, [Hex(7, 4)])
    battle_driver.run_commands("edit weapon Dart turn=0")
    battle_driver.open_battle(A1="7,12", G1="7,4").run_commands("helm A-1 missiles=Dart")
    battle_driver.end_turns()
    battle_driver.run_commands("helm G-1 1 at 2")
    assert "M-1 loses its target" in battle_driver.end_turns()
    battle_driver.end_turns(2)
    assert [(missile.at, missile.target) for missile in battle_driver.missiles] == [((7, 0), "")]


@pytest.mark.rule("HF-30")
def test_flares_break_each_lock_on_four_or_more_once_a_turn(battle_driver):
    battle_driver.open_battle().run_commands("helm A-1 missiles=Dart, Dart")
    battle_driver.end_turns()
    battle_driver.run_commands("helm G-1 flares faces=3,4")
    assert [missile.target for missile in battle_driver.missiles] == ["G-1", ""]
    assert "flares once" in battle_driver.get_error_text("helm G-1 flares")


def ignite_enemy(battle_driver):
    """G-1 has 400 t aboard, and loses 20 of its tanks' 80."""
    battle_driver.open_battle(A1="7,10", G1="7,7").edit_ship("G-1", "armour_lost.hull=400 damage.hull=200")
    battle_driver.run_commands("helm A-1 salvos2=1 element=tanks")


@pytest.mark.rule("HF-32")
def test_a_quarter_of_400_tonnes_burns_for_5_a_turn_and_takes_5_extinguishers(battle_driver):
    ignite_enemy(battle_driver)
    assert battle_driver.get_combatant("G-1").blaze.burning == 100
    assert battle_driver.driver.find_entity(Fleet, "Foe").fuel == 300
    battle_driver.end_turns()
    assert [battle_driver.get_damage("G-1", element) for element in ("bridge", "engines", "tanks")] == [5, 5, 25]
    battle_driver.run_commands("helm G-1 extinguish=4")
    assert battle_driver.get_combatant("G-1").blaze.burning == 20, "its own damage to the tanks ignites no more"
    battle_driver.end_turns(2)
    assert battle_driver.get_damage("G-1", "bridge") == 10, "the damage goes by the greatest volume"
    assert battle_driver.get_error_text("helm G-1 extinguish=2") == "Extinguishers in G-1: 1, not 2. [HF-32]"
    battle_driver.run_commands("helm G-1 extinguish=1")
    battle_driver.end_turns(2)
    assert battle_driver.get_damage("G-1", "bridge") == 10


@pytest.mark.rule("HF-32")
def test_the_house_rule_burns_5_percent_of_each_element(battle_driver):
    battle_driver.run_commands("edit board rules fire_damage=element")
    ignite_enemy(battle_driver)
    battle_driver.end_turns()
    assert [battle_driver.get_damage("G-1", element) for element in ("bridge", "engines", "hull")] == [2, 5, 600 + 20]


@pytest.mark.rule("HF-32")
def test_a_fire_left_alone_destroys_the_ship(battle_driver):
    ignite_enemy(battle_driver)
    assert "G-1 is destroyed" in battle_driver.end_turns(15), "the bridge's 40 last eight burnings"


@pytest.mark.rule("HF-33")
def test_each_hit_on_the_hull_itself_rolls_for_crew(battle_driver):
    battle_driver.open_battle(A1="7,10", G1="7,7").edit_ship("G-1", "armour_lost.hull=380")
    log = battle_driver.run_commands("helm A-1 salvos=2 faces=30,7")
    assert "1d30" in log, "80 of 400 is 20% of 150"
    assert battle_driver.get_vessel("G-1").crew.remaining == 150 - 37
