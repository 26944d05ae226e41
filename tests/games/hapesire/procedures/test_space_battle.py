import pytest

from gmdesk_rules.engine.errors import InputError, RuleViolationError
from gmdesk_rules.games.hapesire.rules import manoeuvres
from gmdesk_rules.games.hapesire.state.battles import FireExchange, SpaceBattle
from gmdesk_rules.games.hapesire.state.catalogue import SizeClass
from gmdesk_rules.games.hapesire.state.empires import Empire
from gmdesk_rules.games.hapesire.state.forces import Armada


def start_battle(driver, attack, defence, options=""):
    return driver.run_commands(
        f"""
        add armada Spear empire=Red at=Mars ships="{attack}"
        add armada Wall empire=Blue at=Mars ships="{defence}"
        clash Spear Wall {options}
        """
    )


def get_only_battle(driver):
    [battle] = driver.world[SpaceBattle]
    return battle


def list_damage_taken(driver, name):
    return [(exchange.stage, exchange.damage) for exchange in driver.world[FireExchange].where(target=name)]


@pytest.mark.rule("HP-03")
def test_the_second_stage_decides_and_the_defender_wins_a_tie(driver):
    start_battle(driver, "Block: 3", "Block: 3")
    driver.run_commands("stage Spear")
    assert not get_only_battle(driver).over
    log = driver.run_commands("stage Spear")
    assert "Stage 2: Spear 10 against Wall 10" in log
    assert "Wall wins; Spear retreats." in log
    assert (driver.find_entity(Armada, "Spear").at, driver.find_entity(Armada, "Wall").at) == (None, "mars")
    assert driver.find_entity(Armada, "Wall").damaged == {"block": 1}
    assert "Wall: 1 of 3 units lost; repairs would cost 20 PR." in log


@pytest.mark.rule("HP-03")
def test_stage_by_stage_and_whole_battle_give_the_same_state(driver):
    start_battle(driver, "Cruiser: 3, Frigate: 9, Bombers: 2", "Titan: 1, Battleship: 3")
    driver.run_commands("stage Spear whole")
    whole_battle_tables = driver.world.tables
    driver.run_commands("undo\nstage Spear\nstage Spear")
    assert driver.world.tables == whole_battle_tables


@pytest.mark.rule("HP-03")
def test_a_cornered_loser_fights_extra_stages(driver):
    # Spear rolls 15, 10 and 6 against 15, 10 and 6, and loses each tie.
    start_battle(driver, "Block: 3", "Block: 3", "cornered=attacker")
    assert "Spear cannot retreat, so another stage follows." in driver.run_commands("stage Spear\nstage Spear")
    with pytest.raises(RuleViolationError, match="cannot retreat"):
        driver.run_commands("disengage Spear")
    assert "Stage 3: Spear 6 against Wall 6" in driver.run_commands("stage Spear")


def test_fleets_that_cannot_damage_each_other_stop_at_the_stage_limit(driver):
    start_battle(driver, "Freighter: 1", "Freighter: 1", "cornered=both whole")
    assert (get_only_battle(driver).stage, get_only_battle(driver).over) == (20, False)


@pytest.mark.rule("HP-03")
def test_the_odds_of_a_stage_are_exact(driver):
    start_battle(driver, "Corvette: 1", "Corvette: 1")
    assert driver.get_preview_steps("stage Spear")["Chance"] == "41.7% (5/12)"


@pytest.mark.rule("HP-04")
@pytest.mark.parametrize(("faces", "over"), [("4,4", True), ("4,5", False)])
def test_a_side_that_lost_most_of_its_ships_tests_war_against_9(driver, faces, over):
    start_battle(driver, "Block: 6", "Block: 3")
    assert "Wall has lost 2 of 3 units" in driver.run_commands(f"stage Spear faces={faces}")
    assert get_only_battle(driver).over is over


@pytest.mark.rule("HP-04")
def test_the_defender_holds_if_both_fail(driver):
    driver.run_commands("edit starship Block strength=10")
    start_battle(driver, "Block: 3", "Block: 3")
    assert "Wall wins; Spear retreats." in driver.run_commands("stage Spear faces=1,1,1,1")


@pytest.mark.rule("HP-08")
def test_shields_absorb_damage_in_both_stages(driver):
    driver.run_commands("edit starship Block shields=1")
    start_battle(driver, "Block: 1", "Block: 1", "whole")
    assert list_damage_taken(driver, "Wall") == [(1, 5), (2, 5)]
    assert driver.find_entity(Armada, "Wall").breached == {}


@pytest.mark.rule("HP-09")
def test_small_ships_neither_fire_nor_take_damage_at_long_range(driver):
    driver.run_commands("add starship Keep size=cruiser strength=5 armour=5")
    start_battle(driver, "Keep: 2, Block: 9", "Keep: 1, Block: 9")
    driver.run_commands("barrage Spear")
    assert (driver.find_entity(Armada, "Wall").damaged, driver.find_entity(Armada, "Spear").breached) == (
        {"keep": 1},
        {"keep": 1},
    )
    assert get_only_battle(driver).stage == 0
    with pytest.raises(RuleViolationError, match=r"has had its long-range fire.*HP-09"):
        driver.run_commands("barrage Wall")
    with pytest.raises(RuleViolationError, match="takes Large ships"):
        driver.run_commands("undo\nbarrage Spear position")


@pytest.mark.rule("HP-09")
@pytest.mark.parametrize(("faces", "return_fire"), [("6,6,1,1", []), ("4,4,3,4", [(0, 5)])])
def test_a_positioned_side_fires_unanswered(driver, faces, return_fire):
    driver.run_commands("add starship Keep size=cruiser strength=5\nadd starship Castle size=battlecruiser strength=1")
    start_battle(driver, "Castle: 1", "Keep: 1")
    driver.run_commands(f"barrage Spear position faces={faces}")
    assert (list_damage_taken(driver, "Wall"), list_damage_taken(driver, "Spear")) == ([(0, 1)], return_fire)


@pytest.mark.rule("HP-10")
def test_a_boarder_counts_toward_winning_and_its_prize_joins_in_stage_two(driver):
    driver.run_commands("edit starship Block armour=100\nadd starship Hook size=corvette strength=7 armour=100 kits=2")
    start_battle(driver, "Hook: 1, Block: 1", "Block: 3")
    driver.run_commands("boarding Spear Hook Block faces=3,3,3,4")
    log = driver.run_commands("stage Spear whole")
    assert "Stage 1: Spear 12 against Wall 10" in log
    assert "Stage 2: Spear 17 against Wall 10" in log
    assert list_damage_taken(driver, "Wall") == [(1, 5), (2, 10)]
    assert driver.find_entity(Armada, "Spear").ships == {"hook": 1, "block": 2}


@pytest.mark.rule("HP-10")
def test_boarding_counts_kits_size_and_focus(driver):
    start_battle(driver, "Raider: 1", "Battlecruiser: 1, Block: 5")
    steps = driver.get_preview_steps("boarding Spear Raider Battlecruiser")
    assert (steps["Red"], steps["Blue"]) == ("2d6+2", "2d6+4")
    with pytest.raises(RuleViolationError, match="Targets: 3, but Raider has Focus 2"):
        driver.run_commands("boarding Spear Raider Block, Block, Block")
    assert "boards Battlecruiser and is repelled" in driver.run_commands("boarding Spear Raider faces=6,4,4,3,3")
    assert driver.find_entity(Armada, "Wall").ships == {"battlecruiser": 1, "block": 5}


@pytest.mark.rule("HP-11")
@pytest.mark.parametrize(
    ("attack", "dice"),
    [
        ("Cutter: 5, Frigate: 1", "2d6+4"),
        ("Interceptors: 1", "2d6+1d3+6"),
        ("Interceptors: 1, Bombers: 1", "2d6+7"),
        ("Cruiser: 1", "2d6+2"),
    ],
)
def test_speed_comes_from_the_slowest_ships_and_the_drive(driver, attack, dice):
    driver.run_commands("edit empire Red drive=3")
    start_battle(driver, attack, "Cruiser: 1, Cutter: 1")
    steps = driver.get_preview_steps("gambit Spear")
    assert (steps["Red"], steps["Blue"]) == (dice, "2d6")
    assert driver.get_preview_steps("gambit Spear speed=no")["Red"] == "2d6"


def test_a_smaller_target_gains_nothing_from_its_size():
    assert manoeuvres.compute_repelling_bonus(SizeClass.TITAN, SizeClass.CUTTER) == 0


@pytest.mark.rule("HP-12")
def test_ramming_damage():
    assert manoeuvres.compute_ramming_damage(50, armour=2, force_fields=1) == (70, 25)
    assert manoeuvres.compute_ramming_damage(50, armour=4, force_fields=4) == (90, 5)


@pytest.mark.rule("HP-12")
def test_a_rammer_hits_on_a_win_and_is_out_on_a_tie(driver):
    start_battle(driver, "Block: 3", "Block: 3")
    driver.run_commands("ramming Spear Block Block faces=4,4,3,4")
    assert (driver.find_entity(Armada, "Wall").damaged, driver.find_entity(Armada, "Spear").breached) == (
        {"block": 1},
        {"block": 1},
    )
    driver.run_commands("undo\nramming Spear Block Block faces=4,4,4,4")
    assert "Stage 1: Spear 10 against Wall 15" in driver.run_commands("stage Spear")
    with pytest.raises(RuleViolationError, match="Manoeuvres come before stage one"):
        driver.run_commands("ramming Spear Block Block")


@pytest.mark.rule("HP-07")
def test_repairs_are_paid_from_the_treasury(driver):
    driver.run_commands('add armada Spear empire=Red ships="Block: 9" breached="Block: 3" damaged="Block: 4"')
    with pytest.raises(RuleViolationError, match="costs 110 PR, and Red has 100"):
        driver.run_commands("refit Spear")
    driver.run_commands("refit Spear Block: 5")
    armada = driver.find_entity(Armada, "Spear")
    assert (armada.ships, armada.breached, armada.damaged) == ({"block": 9}, {"block": 2}, {})
    assert driver.find_entity(Empire, "Red").resources == 10


def test_ships_keep_their_damage_when_they_change_armadas(driver):
    driver.run_commands('add armada Spear empire=Red ships="Block: 3" damaged="Block: 1"\nadd armada Tail empire=Red')
    driver.run_commands("regroup Spear Tail Block: 2")
    tail = driver.find_entity(Armada, "Tail")
    assert (tail.ships, tail.damaged, driver.find_entity(Armada, "Spear").damaged) == ({"block": 2}, {"block": 1}, {})


def test_a_battle_follows_the_masters_edits(driver):
    start_battle(driver, "Block: 3", "Block: 3")
    assert "Spear 25 against Wall 15" in driver.run_commands('edit armada Spear ships="Block: 5"\nstage Spear')
    assert "Spear wins; Wall is wiped out." in driver.run_commands("delete armada Wall\nstage Spear")


@pytest.mark.rule("HP-02")
def test_a_battle_commits_both_armadas_for_the_slot(driver):
    start_battle(driver, "Block: 3", "Block: 3")
    with pytest.raises(RuleViolationError, match="Finish this battle first"):
        driver.run_commands("slot")
    driver.run_commands("stage Spear whole\njump Spear Mars")
    with pytest.raises(RuleViolationError, match=r"has fought in this slot.*HP-02"):
        driver.run_commands("clash Spear Wall")
    assert "Forced" in driver.run_commands("force clash Spear Wall")
    assert "Spear attacks Wall" in driver.run_commands("undo\nslot\nclash Spear Wall")


@pytest.mark.parametrize("strength", ["2d6-1", "4d6kh3", "1d6*2", "99d6", "1d6 vs 3"])
def test_strength_must_be_a_plain_sum_within_the_limits(driver, strength):
    with pytest.raises(InputError, match="strength"):
        driver.run_commands(f'edit starship Block strength="{strength}"')
