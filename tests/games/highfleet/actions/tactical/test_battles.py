import random
from itertools import islice

import pytest

from gmdesk.publishing import exports
from gmdesk.tui.panels.text_maps import render_text_maps
from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.campaign.lifecycle import open_campaign
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.loader import create_world
from gmdesk_rules.engine.simulation.forecasts import iterate_forecasts
from gmdesk_rules.engine.simulation.scenarios import create_command_scenario
from gmdesk_rules.engine.state.core import Side, Stop
from gmdesk_rules.engine.state.references import apply_delete_rules
from gmdesk_rules.engine.text import format_value
from gmdesk_rules.games.highfleet.actions.tactical.battles import EndTurn, OpenBattle
from gmdesk_rules.games.highfleet.queries.tactical.board import BattleBoard, get_occupied_hexes
from gmdesk_rules.games.highfleet.state.arsenal import ShipClass
from gmdesk_rules.games.highfleet.state.commanders import Commander, CommanderStatus
from gmdesk_rules.games.highfleet.state.fleets import Fleet, Ship
from gmdesk_rules.games.highfleet.state.settings import Clock
from gmdesk_rules.games.highfleet.state.tactical.battles import Battle, BattleMissile, Combatant, Salvo
from gmdesk_rules.games.highfleet.state.wrecks import WreckSite
from tests.support.screen import ScreenDriver


@pytest.mark.rule("HF-25", "HF-46")
def test_the_camps_enter_at_opposite_edges_with_their_guns_on_each_other(battle_driver):
    battle_driver.open_battle("Cruiser", "Sloop")
    attacker, defender = battle_driver.get_combatant("A-1"), battle_driver.get_combatant("G-1")
    assert (attacker.at, attacker.bearings, defender.at, defender.bearings) == ((7, 13), (12, 12), (7, 0), (6, 6))
    assert battle_driver.driver.find_entity(Fleet, "Asel").morale == 9
    assert battle_driver.get_error_text("helm G-1 1 at 6") == "It is not the turn of G-1. Turn 1: Asel. [HF-25]"
    assert "In a battle already" in battle_driver.get_error_text("force battle Asel Foe")
    assert "is not over" in battle_driver.get_error_text("run")


@pytest.mark.rule("HF-25")
def test_several_fleets_enter_from_the_sides_that_they_came_from(battle_driver):
    battle_driver.run_commands("""
        fleet Asel 5,5 Sloop free
        fleet Borz 5,5 Sloop free
        fleet Gathering 5,5 Sloop name=Foe
        edit fleet Asel heading_hour=2
        edit fleet Borz heading_hour=10
        battle Asel, Borz Foe
    """)
    assert [battle_driver.get_combatant(name).at for name in ("A-1", "B-1", "G-1")] == [(0, 11), (14, 11), (7, 0)]
    assert [battle_driver.get_combatant(name).aim for name in ("A-1", "B-1", "G-1")] == [2, 10, 6]


@pytest.mark.rule("HF-25", "HF-34")
def test_a_side_picks_its_ships_and_a_wounded_tarkhans_flagship_is_excluded(battle_driver):
    battle_driver.run_commands(
        "fleet Asel 5,5 Cruiser, Sloop: 2 free\nfleet Gathering 5,5 Sloop name=Foe\nedit commander Asel wounded=yes"
    )
    assert "wounded tarkhan" in battle_driver.get_error_text("battle Asel Foe ships=Cruiser")
    battle_driver.run_commands("battle Asel Foe")
    assert battle_driver.names == ["A-2", "A-3", "G-1"]
    battle_driver.run_commands("undo\nbattle Asel Foe ships='Sloop A3'")
    assert battle_driver.names == ["A-3", "G-1"]


@pytest.mark.rule("HF-25")
@pytest.mark.parametrize(
    ("setting", "expected_job_ends"), [("", [[18], [6]]), ("edit board rules battle_takes_time=no", [[], []])]
)
def test_each_fleet_is_charged_six_minutes_for_each_enemy_ship(battle_driver, setting, expected_job_ends):
    battle_driver.run_commands(setting)
    battle_driver.open_battle("Sloop", "Sloop: 3").run_commands("end-battle")
    assert [
        [job.ends for job in battle_driver.driver.find_entity(Fleet, name).jobs] for name in ("Asel", "Foe")
    ] == expected_job_ends


@pytest.mark.rule("HF-34")
def test_a_flagship_lost_on_the_board_rolls_for_the_tarkhan(battle_driver):
    battle_driver.open_battle("Cruiser, Sloop", A1="7,10", G1="7,6").edit_ship("A-1", "armour_lost.hull=400")
    battle_driver.end_turns()
    battle_driver.run_commands("helm G-1 salvos=1 element=generators faces=150,3")
    commander = battle_driver.driver.find_entity(Commander, "Asel")
    assert (commander.health, commander.wounded) == (CommanderStatus.STRANDED, True)
    assert [site.survivors for site in battle_driver.driver.world[WreckSite]] == [{"asel": 150}]


@pytest.mark.rule("HF-25", "HF-36")
def test_three_against_three_from_the_meeting_to_the_salvage(battle_driver):
    driver = battle_driver.driver
    driver.run_commands("""
        edit clock stops contact=no
        fleet Asel 5,6 Bastion, Negev, Pollux free
        fleet Gathering 5,5 Dromedary, Caravanserai, Perch name=Foe role=strike
        route Asel 1 at 12
        run end
    """)
    [stop] = driver.world[Stop]
    driver.run_commands(f"decide {stop.id} board\nhelm А-3 3 на 12 aim=1 salvos=2\nnext-turn\nnext-turn")
    assert open_campaign(driver.campaign.directory).world.tables == driver.world.tables
    before = driver.world.tables
    assert "won by Asel" in driver.run_commands("autoplay")
    driver.run_commands("undo")
    assert driver.world.tables == before
    driver.run_commands("redo")
    [site], [stop], end_time = driver.world[WreckSite], driver.world[Stop], driver.world.get_singleton(Clock).now
    assert (site.wrecks, site.winner, site.parts) == (3, "asel", 2 + 3 + 2)
    assert driver.world[Fleet].ids == ["asel"]
    assert not any(driver.world[entity_type].ids for entity_type in (Battle, Combatant, Salvo, BattleMissile))
    driver.run_commands(f"decide {stop.id} parts\nrun +4")
    assert driver.find_entity(Fleet, "Asel").parts == 7
    assert driver.world.get_singleton(Clock).now == end_time + 240


def test_a_battle_survives_reopening_at_each_step_and_is_undone_step_by_step(battle_driver):
    driver = battle_driver.open_battle("Frigate, Sloop", "Cruiser", A1="7,10").driver
    states = []
    for step in ("helm A-1 1 at 12 salvos=2 missiles=Dart", "next-turn", "next-turn", "autoplay 1", "autoplay"):
        states.append(driver.world.tables)
        driver.run_commands(step)
        assert open_campaign(driver.campaign.directory).world.tables == driver.world.tables != states[-1]
    assert not driver.world[Battle].ids
    for state in reversed(states):
        campaign = open_campaign(driver.campaign.directory)
        campaign.execute_command("force undo")
        assert campaign.world.tables == state


@pytest.mark.parametrize("lines", [["battle Asel Foe whole"], ["battle Asel Foe", "autoplay"]])
def test_a_forecast_gives_the_winner_and_the_losses_and_changes_nothing(battle_driver, lines):
    battle_driver.run_commands("fleet Asel 5,5 Sloop: 4 free\nfleet Gathering 5,5 Cruiser name=Foe role=strike")
    before = battle_driver.driver.world.tables
    *_, forecast = islice(iterate_forecasts(create_world(before), create_command_scenario(lines)), 5)
    outcomes = {format_value(question): results for question, results in forecast.outcomes.items()}
    counts = {format_value(label): spread for label, spread in forecast.counts.items()}
    assert (forecast.refused_count, outcomes["Battle won by"], counts["Gathering: ships lost"]) == (
        0,
        {"Asel": 5},
        {1: 5},
    )
    assert len(counts["Gathering: crew killed by hits"]) > 1
    assert battle_driver.driver.world.tables == before


def test_a_post_tells_the_turn_and_comes_with_a_picture_of_the_board(battle_driver):
    driver = battle_driver.open_battle(A1="3,14").driver
    driver.run_commands("helm A-1 salvos=2\nnext-turn")
    post = driver.compose_report("Asel")
    assert "Battle at 5,5 · Turn 1: Gathering" in post
    assert "A-1 fires Cannon ×2 at 12" in post
    assert "Cannon of A-1 at 3,9 · 3,10, flying 5 at 12, damage 100" in post
    assert "to-asel-battle.png" in [
        path.name for path in exports.save_maps(driver.campaign, driver.find_entity(Side, "Asel"))
    ]


@pytest.mark.parametrize(
    "external_change",
    ["delete fleet Foe", "damage 'Sloop A1' 800", "split Asel 'Sloop A2' name=Wing", "morale Asel -10"],
)
def test_a_battle_still_ends_after_its_fleets_are_changed_outside_it(battle_driver, external_change):
    battle_driver.open_battle("Sloop: 2", "Frigate").run_commands(f"autoplay 1\nforce {external_change}\nautoplay")
    assert not any(
        battle_driver.driver.world[entity_type].ids for entity_type in (Battle, Combatant, Salvo, BattleMissile)
    )


def test_the_enemys_turn_is_proposed_and_can_be_edited(battle_driver):
    battle_driver.open_battle("Sloop", "Sloop: 2", A1="7,8").end_turns()
    battle_driver.run_commands("helm G-2")
    held_position = battle_driver.get_combatant("G-2").at
    assert "G-1 moves" in battle_driver.run_commands("next-turn")
    assert (battle_driver.get_combatant("G-2").at, battle_driver.get_damage("A-1") > 0) == (held_position, True)


def test_a_proposal_puts_out_fires_runs_when_beaten_and_never_fires_through_a_friend(battle_driver):
    battle_driver.open_battle("Cruiser", "Sloop: 3", A1="7,6", G1="7,2", G2="7,4", G3="1,1").end_turns()
    battle_driver.run_commands("helm G-2\nedit combatant G-3 blaze.greatest=100 blaze.burning=40")
    battle_driver.edit_ship("G-3", "armour_lost.hull=400 damage.hull=300")
    battle_driver.run_commands("next-turn")
    assert battle_driver.get_damage("G-2") == 0
    assert (battle_driver.get_combatant("G-3").extinguishers, battle_driver.get_combatant("G-3").blaze.burning) == (
        3,
        0,
    )
    assert battle_driver.get_combatant("G-3").retreating


def test_two_battles_are_fought_apart(battle_driver):
    battle_driver.open_battle().run_commands(
        "fleet Borz 9,9 Sloop free\nfleet Gathering 9,9 Sloop name=Other\nbattle Other Borz"
    )
    battle_driver.run_commands("helm G-1 1 at 12\nnext-turn\nshow-battle\nhelm A-1 1 at 12")
    assert [battle.acting for battle in battle_driver.driver.world[Battle]] == ["attackers", "defenders"]
    assert "9,9" not in battle_driver.driver.compose_report("Asel")


def test_a_side_learns_nothing_that_the_board_does_not_show(battle_driver):
    driver = battle_driver.driver
    driver.run_commands("fleet Gathering 1,1 Sloop: 4 name=Unseen")
    battle_driver.open_battle("Sloop", "Frigate")

    def render_side_outputs(name):
        side = driver.find_entity(Side, name)
        screen = ScreenDriver(driver.campaign, (120, 60))
        screen.stack.layers[1:] = []
        screen.press_keys("v").type_text(f"{name}\n").click_text("Battle")
        pictures = [path.read_bytes() for path in exports.save_maps(driver.campaign, side)]
        return (
            driver.compose_report(name),
            render_text_maps(driver.world, side),
            pictures,
            screen.press_keys("N").text,
        )

    before = render_side_outputs("Asel")
    assert "G-1 Frigate" in before[0]
    assert "G-1 Frigate" in before[3]
    assert "G5" not in str(before)
    battle_driver.edit_ship("G-1", "name=Secret crew_lost=40 damage.engines=70 fired=Dart:2")
    driver.run_commands("edit combatant G-1 extinguishers=1 fuel=3 towards=2")
    assert render_side_outputs("Asel") == before
    assert "Battle" not in driver.compose_report("Borz")


def assert_board_is_legal(board):
    covered = [position for unit in board.units if unit.is_obstacle for position in unit.hexes]
    assert len(covered) == len(set(covered))
    for unit in board.units:
        assert board.contains_hexes(unit.hexes)
        assert not unit.vessel.is_destroyed
        assert not unit.combatant.retreating or board.is_on_edge(unit.hexes)
        assert all(count <= unit.vessel.design.missiles[id] for id, count in unit.vessel.ship.fired.items())
    for projectile in board.projectiles:
        assert any(map(board.battle.contains_position, get_occupied_hexes(projectile)))
        assert not board.list_ships_in_hexes(get_occupied_hexes(projectile), excluded_name=projectile.shooter)


def test_proposals_play_many_battles_to_their_end_within_the_rules(driver):
    """Nothing is forced, so any illegal proposal would be refused."""
    generator, ended_count = random.Random(5), 0
    for _ in range(25):
        world = driver.world.create_fork()
        for side in ("borz", "gathering"):
            fleet = world[Fleet].add(Fleet(name=side, side=side, at=Hex(5, 5), fuel=1000))
            for number, design in enumerate(generator.choices(world[ShipClass].ids, k=generator.randint(1, 5))):
                world[Ship].add(Ship(name=f"{side} {number}", fleet=fleet.id, ship_class=design))
        act = Act(world, seed=str(generator.random()))
        act.run_action(OpenBattle(fleets=["borz"], enemies=["gathering"]))
        for _ in range(120):
            [battle] = world[Battle]
            assert_board_is_legal(BattleBoard(world, battle))
            act.run_action(EndTurn(proposed=True))
            if not world[Battle].ids:
                ended_count += 1
                break
        changes = apply_delete_rules(world.tables, world.list_changes(), world.schema)
        assert all(ship.fleet in world[Fleet] for ship in world.create_fork(changes)[Ship])
    assert ended_count == 25


@pytest.mark.rule("HF-25")
@pytest.mark.parametrize("interim_command", ["", "halt Asel"])
def test_a_battles_time_is_added_to_the_running_jobs(battle_driver, interim_command):
    battle_driver.run_commands("add city Ur at=5,5\nfleet Asel 5,5 Sloop free\nedit fleet Asel fuel=100\nrefuel Asel")
    battle_driver.run_commands(
        f"fleet Gathering 5,5 Sloop: 3 name=Foe\nbattle Asel Foe\nend-battle\n{interim_command}\ndelete fleet Foe"
    )
    # 300 t take 100 minutes, and three enemy ships 18.
    assert "R1 01:58  Asel is refuelled" in battle_driver.run_commands("run end")


@pytest.mark.rule("HF-25")
def test_no_order_goes_ahead_of_a_battles_time(battle_driver):
    battle_driver.open_battle(defender_ships="Sloop: 3").run_commands(
        "end-battle\ndelete fleet Foe\nhalt Asel docks\nroute Asel 1 at 12 instead"
    )
    assert "R1 02:18  Asel lands" in battle_driver.run_commands("run end")


def test_a_strike_group_is_met_on_the_board_and_a_forecast_plays_that_out(battle_driver):
    battle_driver.run_commands("fleet Asel 5,5 Sloop: 4 free\nfleet Gathering 5,5 Cruiser name=Foe role=strike")
    *_, forecast = islice(iterate_forecasts(battle_driver.driver.world, create_command_scenario(["run +1"])), 2)
    assert {format_value(question): results for question, results in forecast.outcomes.items()}["Battle won by"] == {
        "Asel": 2
    }
    battle_driver.run_commands("run +1")
    [stop] = battle_driver.driver.world[Stop]
    battle_driver.run_commands(f"decide {stop.id} {stop.answers[0].key}")
    assert [battle.round for battle in battle_driver.driver.world[Battle]] == [1]


def test_the_first_answer_between_players_is_no_battle(battle_driver):
    battle_driver.run_commands("fleet Asel 5,5 Sloop free\nfleet Borz 5,5 Sloop free\nrun +1")
    assert [format_value(stop.answers[0].label) for stop in battle_driver.driver.world[Stop]] == ["No battle"]


def test_an_autoplayed_battle_is_summarized_for_each_side(battle_driver):
    battle_driver.run_commands("fleet Asel 5,5 Sloop: 4 free\nfleet Borz 5,5 Cruiser free")
    assert "fires" in battle_driver.run_commands("battle Asel Borz whole")
    winner_report, loser_report = (
        battle_driver.driver.compose_report(side).partition("Commander:")[0] for side in ("Asel", "Borz")
    )
    for report in (winner_report, loser_report):
        assert "fires" not in report
        assert all(phrase in report for phrase in ("B-1 Cruiser. Got away: none.", "won by Asel"))
    assert loser_report.index("Cruiser B1 is destroyed.") < loser_report.index("Borz is destroyed.")
    assert "Cruiser B1" not in winner_report
    assert "Sloop A" not in loser_report
