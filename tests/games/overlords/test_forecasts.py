"""Forecasts compared with the exact odds, and the actions `finish` and `showdown`."""

from fractions import Fraction

import pytest

from gmdesk_rules.engine.errors import MissingValueError, RuleViolationError
from gmdesk_rules.games.overlords.queries.production import ProductionPlan
from gmdesk_rules.games.overlords.queries.research import ResearchPlan
from gmdesk_rules.games.overlords.state.encounters import CombatOrder, Encounter, Fighter
from gmdesk_rules.games.overlords.state.projects import Production, Research
from gmdesk_rules.games.overlords.state.settings import PhaseCounter
from tests.games.forecast_probe import ForecastProbe


@pytest.mark.rule("OV-02")
def test_a_check_forecast_matches_the_exact_chance(driver):
    driver.run_commands("add character Ann duel=12")
    assert ForecastProbe(driver, "check Ann duel 22").has_chance("Ann, Duel", "success", Fraction(5, 8))


def test_a_group_has_a_spread_of_successes(battlefield):
    assert ForecastProbe(battlefield, "check Ann, Bob duel 21").has_mean("Successes", 1)


@pytest.mark.rule("OV-11")
def test_a_shot_at_ten_more_than_the_bonus_hits_five_times_in_eight(battlefield):
    battlefield.run_commands("declare Ann shoot Bob")
    forecast = ForecastProbe(battlefield, "resolve Ann")
    assert forecast.has_chance("Ann, shoot: Bob", "success", Fraction(5, 8))
    assert forecast.has_mean("Horde: hit points lost", Fraction(5, 8) * (25 - 12))


@pytest.mark.rule("OV-09")
def test_an_even_duel_lands_on_a_tie_too(battlefield):
    battlefield.run_commands("declare Ann duel Bob\ndeclare Bob duel Ann")
    tie = Fraction(4332, 6**6)
    assert ForecastProbe(battlefield, "resolve Ann").has_chance("Ann, duel: Bob", "success", (1 + tie) / 2)


def test_a_stance_has_its_chance_too(battlefield):
    battlefield.run_commands("declare Ann support Bob")
    assert ForecastProbe(battlefield, "resolve Ann").has_chance("Ann, support: Bob", "success", 1)


@pytest.mark.rule("OV-22")
def test_a_ritual_forecast_matches_its_preview(demo):
    command = "ritual Morwen 1400 assistants=Ilex,Moth"
    demo.run_commands("rest Morwen, Ilex, Moth")
    exact = Fraction(demo.get_preview_steps(command)["Chance"].split("(")[1].rstrip(")"))
    forecast = ForecastProbe(demo, command)
    assert 0.1 < exact < 0.9
    assert forecast.has_chance("Ritual", "success", exact)
    assert forecast.get_count_chance("Excess mana", 0) == pytest.approx(exact, abs=0.08)


@pytest.mark.rule("OV-24", "OV-28")
@pytest.mark.parametrize(
    ("begin_command", "finish_command", "entity_type", "plan_type"),
    [
        ("produce Ann Boarding axe Workshop", "finish Boarding axe", Production, ProductionPlan),
        ("research Ann Alloy casting Study", "finish research=Alloy", Research, ResearchPlan),
    ],
)
def test_a_project_takes_the_phases_that_the_formula_expects(
    driver, begin_command, finish_command, entity_type, plan_type
):
    driver.run_commands(
        f"add character Ann side=Keep might=12 physics=1 complexity=20 performance=20 production=20\n{begin_command}"
    )
    [project] = driver.world[entity_type]
    exact = plan_type(driver.world, project)
    assert 0 < exact.chance < 1
    assert ForecastProbe(driver, finish_command, trials=200).has_mean("Phases", exact.expected_phases)


def test_finish_runs_on_past_other_projects_and_waits_for_a_technology(demo):
    assert "Storm lance: finished." in demo.run_commands("finish Storm lance")
    assert not demo.world[Research].where(technology="coilguns")


def test_finish_halts_at_its_limit(demo):
    before = demo.world.get_singleton(PhaseCounter).phase
    assert "Carbine: unfinished. Phases: 2." in demo.run_commands("finish Carbine most=2")
    assert demo.world.get_singleton(PhaseCounter).phase == before + 2


@pytest.mark.parametrize(
    ("setup_command", "reason"),
    [
        ('edit production "Storm lance" paused=yes', "paused"),
        ("edit research Coilguns paused=yes", "paused"),
        ("delete research Coilguns", "waits"),
        ("set Tinker physics -20", "cannot succeed"),
    ],
)
def test_a_project_that_cannot_end_is_refused(demo, setup_command, reason):
    demo.run_commands(setup_command)
    with pytest.raises(RuleViolationError, match=reason):
        demo.run_commands("finish Storm lance")


def test_finish_takes_one_project(demo):
    with pytest.raises(MissingValueError):
        demo.run_commands("finish")


def test_equals_win_equally_often(battlefield):
    battlefield.run_commands("points Ann body 26\npoints Bob body 26")
    forecast = ForecastProbe(battlefield, "showdown", trials=150)
    assert forecast.has_chance(
        "Result", "won by Keep", (1 - forecast.get_outcome_chance("Result", "nobody is left standing")) / 2
    )


def test_units_without_orders_approach_and_keep_no_default_orders(battlefield):
    battlefield.run_commands("edit fighter Bob x=200")
    log = battlefield.run_commands("showdown most=1")
    assert "Field: undecided." in log
    assert (battlefield.find_entity(Fighter, "Ann").x, battlefield.find_entity(Fighter, "Bob").x) == (25, 175)
    assert not battlefield.world[CombatOrder].ids


def test_showdown_keeps_a_declared_order(battlefield):
    battlefield.run_commands("declare Bob evade")
    log = battlefield.run_commands("showdown most=3")
    assert sum("Bob evades" in line and "→ Horde" in line for line in log.split("\n")) == 3
    assert "Bob hits" not in log
    assert battlefield.find_entity(Encounter, "Field").turn == 4


@pytest.mark.rule("OV-34")
def test_boarders_go_through_the_ship_to_its_last_defender(demo):
    assert "Boarding: won by Umbra." in demo.run_commands("showdown")
    with pytest.raises(RuleViolationError, match="two sides"):
        demo.run_commands("showdown")
