import pytest

from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.games.highfleet.rules.morale import DecisionWeight, evaluate_decision
from gmdesk_rules.games.highfleet.state.commanders import Commander, CommanderClass
from gmdesk_rules.games.highfleet.state.fleets import Fleet


def get_morale(driver):
    return driver.find_entity(Fleet, "Asel").morale


@pytest.mark.rule("HF-46")
def test_a_battle_costs_a_point_and_a_round_gives_one_up_to_10(driver):
    history = [get_morale(driver)]
    for command in ("morale Asel", "run end", "run end", "morale Asel 3"):
        driver.run_commands(command)
        history.append(get_morale(driver))
    assert history == [10, 9, 10, 10, 10]


@pytest.mark.rule("HF-46")
def test_at_0_the_fleet_turns_hostile(driver):
    driver.run_commands("fly Asel Kish\nmorale Asel -10")
    for command in ("run", "force fly Asel Lagash"):
        with pytest.raises(RuleViolationError, match="mutin"):
            driver.run_commands(command)
    assert "Skiff A1" not in driver.compose_report("Asel")
    driver.run_commands("decide 1 join")
    fleet = driver.find_entity(Fleet, "Asel")
    assert (fleet.side, fleet.orders, driver.find_entity(Commander, "Asel").flagship) == ("gathering", [], None)


@pytest.mark.rule("HF-46")
def test_morale_edited_to_0_mutinies_when_the_clock_runs(driver):
    assert "R1 00:00  Asel mutinies" in driver.run_commands("edit fleet Asel morale=0\nrun end")
    driver.run_commands("decide 1 quell")
    assert (get_morale(driver), driver.find_entity(Fleet, "Asel").mutinous) == (1, False)


@pytest.mark.rule("HF-47")
@pytest.mark.parametrize(
    ("standing", "strain", "direction", "weight", "expected"),
    [
        (2, 0, 1, DecisionWeight.RADICAL, (4, 2, 0)),
        (1, 0, 1, DecisionWeight.RADICAL, (2, 1, 0)),
        (2, 0, -1, DecisionWeight.MODERATE, (-2, 2, 2)),
        (2, 0, -1, DecisionWeight.RADICAL, (-4, 2, 4)),
        (2, 4, -1, DecisionWeight.MODERATE, (-2, 1, 0)),
        (-1, 0, 1, DecisionWeight.MODERATE, (-2, -1, 2)),
        (-1, 0, 1, DecisionWeight.RADICAL, (-2, 1, 0)),
        (0, 0, -1, DecisionWeight.RADICAL, (0, -1, 0)),
    ],
)
def test_judging_a_decision(standing, strain, direction, weight, expected):
    assert evaluate_decision(standing, strain, direction, weight) == expected


@pytest.mark.rule("HF-47")
def test_six_points_shift_an_extreme_trait(driver):
    driver.run_commands("reputation Asel Mercy 2\ndeed Asel cruel radical\ndeed Asel cruel\ndeed Asel merciful gain=1")
    commander = driver.find_entity(Commander, "Asel")
    assert (get_morale(driver), commander.traits, commander.strain) == (5, {"mercy": 1}, {})


@pytest.mark.rule("HF-48")
def test_a_starting_fleet_is_bought_from_the_ships_of_the_class(driver):
    assert len(driver.world[CommanderClass]) == 6
    driver.run_commands("add side Zarema\ncommander Zarema Pirates")
    assert driver.find_entity(Commander, "Zarema").gold == 175_000
    for ships, reason in [("Negev", "Not open to Pirates: Negev"), ("Pollux: 7", "costs 195300 gold")]:
        with pytest.raises(RuleViolationError, match=reason):
            driver.run_commands(f"fleet Zarema Ur {ships}")
    driver.run_commands("fleet Zarema Ur Shtil: 2, Pollux")
    commander = driver.find_entity(Commander, "Zarema")
    assert (commander.gold, commander.flagship, driver.find_entity(Fleet, "Zarema").parts) == (130_000, "pollux-z3", 4)
