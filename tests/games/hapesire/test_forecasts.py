"""Forecasts against the exact odds."""

from fractions import Fraction

import pytest

from gmdesk_rules.games.hapesire.state.forces import Armada
from tests.games.forecast_probe import ForecastProbe

EQUAL_CONTEST_WIN_CHANCE = Fraction(575, 1296)
"""The chance that 2d6 exceeds 2d6. The defender wins a tie."""


def parse_percent(text):
    return Fraction(text.split("%")[0]) / 100


@pytest.mark.rule("HP-01")
def test_a_skill_test(driver):
    assert ForecastProbe(driver, "test Red War 9").has_chance("Skill test", "success", Fraction(10, 36))


@pytest.mark.rule("HP-03")
def test_a_battle_of_two_dice_a_side_goes_by_its_second_stage(driver):
    driver.run_commands("""
        add starship Hulk strength=2d6 armour=100
        add armada One empire=Red ships="Hulk: 1"
        add armada Two empire=Blue ships="Hulk: 1"
    """)
    forecast = ForecastProbe(driver, "clash One Two whole")
    assert forecast.has_chance("Space battle won by", "One", EQUAL_CONTEST_WIN_CHANCE)
    assert forecast.get_count_chance("Two: units lost", 0) == 1


@pytest.mark.rule("HP-05")
def test_losses_follow_the_distribution_of_the_die(driver):
    driver.run_commands("""
        add starship Gun strength=1d6 armour=100
        add starship Raft strength=0 armour=2
        add armada One empire=Red ships="Gun: 1"
        add armada Two empire=Blue ships="Raft: 1"
        clash One Two
    """)
    assert ForecastProbe(driver, "stage One").has_mean("Two: units lost", Fraction(1, 6))


def test_a_stage_forecast_matches_its_preview(demo):
    chance = parse_percent(demo.get_preview_steps("stage Hussars")["Chance"])
    assert ForecastProbe(demo, "stage Hussars").has_chance("Stage 1 won by", "Hussars", chance)


def test_a_changed_design_is_the_one_that_fights(driver):
    driver.run_commands('add armada One empire=Red ships="Block: 1"\nadd armada Two empire=Blue ships="Block: 1"')
    assert ForecastProbe(driver, "clash One Two whole", trials=1).get_count_chance("Two: units lost", 0) == 1
    driver.run_commands("edit starship Block strength=15\nclash One Two whole")
    assert driver.world[Armada].ids == []


@pytest.mark.rule("HP-14", "HP-15")
def test_an_invasion_forecast_matches_its_preview(driver):
    driver.run_commands(
        'edit planet Neptune garrison="Standard: 4"\nadd army Host empire=Red at=Neptune units="Standard: 3"'
    )
    steps, forecast = driver.get_preview_steps("invade Host"), ForecastProbe(driver, "invade Host")
    assert forecast.has_chance("Land battle won by", "Host", parse_percent(steps["Wins the battle"]))
    assert forecast.has_chance("Fate of Neptune", "taken", parse_percent(steps["Takes the planet"]))
    assert forecast.has_chance("Fate of Neptune", "the invaders are wiped out", parse_percent(steps["Is wiped out"]))


@pytest.mark.rule("HP-17")
def test_plunderers_avoid_an_equal_garrison_by_an_opposed_test(driver):
    driver.run_commands(
        'edit planet Neptune garrison="Standard: 4"\nadd army Host empire=Red at=Neptune units="Standard: 3"'
    )
    assert ForecastProbe(driver, "plunder Host").has_chance("Plunder", "unopposed", EQUAL_CONTEST_WIN_CHANCE)


@pytest.mark.rule("HP-18")
def test_bombardment_causes_a_million_collateral_deaths_per_point(driver):
    driver.run_commands("""
        add starship Gun strength=1d6
        add armada One empire=Red at=Neptune ships="Gun: 1"
        edit planet Neptune garrison="Standard: 9" population=100
    """)
    assert ForecastProbe(driver, "bombard One troops").has_mean("Civilians dead, M", Fraction(7, 2))


@pytest.mark.parametrize(
    ("command", "question"),
    [("boarding Hussars Raider Frigate", "Captures it"), ("ramming Anvil Cutter Corvette", "Rams it")],
)
def test_a_manoeuvre_forecast_matches_its_preview(demo, command, question):
    assert ForecastProbe(demo, command).has_chance(
        question, "success", parse_percent(demo.get_preview_steps(command)[question])
    )


@pytest.mark.parametrize(
    ("command", "question"), [("contact Thule Lechia", "First contact"), ("annex Avalon slow", "Annexation")]
)
def test_the_forecast_of_each_band_matches_its_preview(demo, command, question):
    bands = [step for step in demo.preview_command(command).steps if str(step.label) == "Chance"]
    forecast = ForecastProbe(demo, command)
    assert len(bands) > 1
    assert all(forecast.has_chance(question, str(band.working), parse_percent(band.value)) for band in bands)


def test_a_battle_that_is_only_opened_says_how_to_forecast_it_whole(driver):
    driver.run_commands('add armada One empire=Red ships="Block: 1"\nadd armada Two empire=Blue ships="Block: 1"')
    assert ForecastProbe(driver, "clash One Two").has_chance(
        "Space battle won by", "nobody yet: “To the end” fights its stages", 1
    )
