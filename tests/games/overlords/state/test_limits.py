"""Sizes and counts that could exhaust memory or time are refused, forced or not."""

import pytest

from gmdesk_rules.engine.actions.runner import run_action
from gmdesk_rules.engine.errors import InputError, RuleViolationError
from gmdesk_rules.engine.loader import create_world
from gmdesk_rules.engine.state.changes import apply_changes
from gmdesk_rules.games.overlords.actions.encounters import JoinEncounter
from gmdesk_rules.games.overlords.actions.phases import AdvancePhases
from gmdesk_rules.games.overlords.actions.ship_designs import AddCompartment
from gmdesk_rules.games.overlords.actions.turns import FightToEnd, ResolveTurn
from gmdesk_rules.games.overlords.procedures import rolling
from gmdesk_rules.games.overlords.state.characters import Character
from gmdesk_rules.games.overlords.state.encounters import CombatOrder, Fighter, OrderType
from gmdesk_rules.games.overlords.state.ships import Compartment


def add_characters(world, character_count):
    return [world[Character].add(Character(name=f"Extra {index}")) for index in range(character_count)]


def get_tables(world):
    return apply_changes(world.tables, world.list_changes())


def test_an_encounter_has_at_most_500_fighters(battlefield):
    world = battlefield.world.create_fork()
    ids = [character.id for character in add_characters(world, 499)]
    with pytest.raises(RuleViolationError, match="at most 500 fighters"):
        run_action(create_world(get_tables(world)), JoinEncounter(who=ids), forced=True)


@pytest.mark.parametrize("action", [ResolveTurn(), FightToEnd()])
def test_a_turn_has_at_most_10000_strikes(battlefield, action):
    world = battlefield.world.create_fork()
    fighters = [
        Fighter(name=character.name, unit=character.address, encounter="field")
        for character in add_characters(world, 101)
    ]
    ids = [world[Fighter].add(fighter).id for fighter in fighters]
    for id in ids:
        world[CombatOrder].add(
            CombatOrder(id=id, who=id, deed=OrderType.SHOOT, targets=[other_id for other_id in ids if other_id != id])
        )
    with pytest.raises(RuleViolationError, match=r"at most 10,?000 strikes"):
        run_action(create_world(get_tables(world)), action, forced=True)


def test_a_ship_has_at_most_200_compartments(driver):
    world = driver.world.create_fork()
    for index in range(200 - len(world[Compartment])):
        world[Compartment].add(Compartment(name=f"Cell {index}", ship="cutter"))
    with pytest.raises(RuleViolationError, match="at most 200 compartments"):
        run_action(create_world(get_tables(world)), AddCompartment(ship="cutter"), forced=True)


def test_a_character_carries_at_most_100_pieces(battlefield):
    battlefield.run_commands(f"edit character Ann gear={','.join(['Jammer'] * 100)}")
    with pytest.raises(RuleViolationError, match="at most 100 pieces"):
        battlefield.run_commands("force equip Ann Jammer")


def test_reinforcement_names_the_limit_of_a_squad(driver):
    with pytest.raises(RuleViolationError, match="members of one template"):
        driver.run_commands("muster Host Levy: 1000000\nmuster Host Levy: 1")


@pytest.mark.parametrize("command", ["check Ann duel 10 label=", "ritual Ann 10 purpose=", "souls Keep 5 reason="])
def test_a_label_has_at_most_200_characters(battlefield, command):
    with pytest.raises(InputError, match="at most 200 characters"):
        battlefield.run_commands(command + "x" * 201)


def test_a_showdown_ends_at_the_dice_limit(battlefield, monkeypatch):
    monkeypatch.setattr(rolling, "MAX_DICE_PER_COMMAND", 12)
    outcome = run_action(battlefield.world, FightToEnd(most=200))
    assert len(outcome.faces) == 12
    assert any("limit of 12 dice" in str(event.text) for event in outcome.events)


def test_a_run_of_phases_ends_at_the_dice_limit(rivals, monkeypatch):
    monkeypatch.setattr(rolling, "MAX_DICE_PER_COMMAND", 12)
    rivals.run_commands("produce Ann Carbine Workshop count=1000")
    assert len(run_action(rivals.world, AdvancePhases(phases=100)).faces) == 12


@pytest.mark.parametrize(
    ("command", "item", "max_length"),
    [
        ("edit character Ann gear=", "Jammer", 100),
        ("ritual Ann 10 assistants=", "Bob", 500),
        ("research Ann Alloy Study assistants=", "Bob", 500),
        ("launch Cutter crew=", "Bob", 500),
        ("declare Ann duel ", "Bob", 500),
    ],
)
def test_a_typed_list_has_a_maximum_length(battlefield, command, item, max_length):
    with pytest.raises(InputError, match=f"at most {max_length} items"):
        battlefield.run_commands(command + ",".join([item] * (max_length + 1)))
