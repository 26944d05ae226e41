from fractions import Fraction

import pytest

from gmdesk_rules.engine.errors import InputError, RuleViolationError
from gmdesk_rules.games.overlords.queries.stores import get_store
from gmdesk_rules.games.overlords.rules.forecasts import estimate_phases_with_setbacks
from gmdesk_rules.games.overlords.state.projects import Production

PASSING_FACES, FAILING_FACES = "6,6,6", "1,1,1"


@pytest.fixture
def forge(driver):
    driver.run_commands("""
        add character Smith side=Keep might=10 conductivity=5 physics=4 algorithms=1 biology=2 artifice=3 domination=5
        add tool Lathe rating=10 breadth=0.6
        add tool Mill rating=20 power=12 size=10
        add product Gun modifier=12 materials=Steel
    """)
    return driver


def get_gun_progress(driver):
    return driver.find_entity(Production, "Gun").progress


def get_keep_store(driver):
    return get_store(driver.world, "keep")


@pytest.mark.rule("OV-25", "OV-24")
def test_a_low_rating_adds_to_the_difficulty_and_a_low_breadth_reduces_the_work(forge):
    steps = forge.get_preview_steps("produce Smith Gun Lathe")
    assert (steps["Difficulty"], steps["Work needed"], steps["Chance"]) == ("14", "95", "62.5% (5/8)")
    forge.run_commands("edit tool Lathe mobile=yes")
    assert forge.get_preview_steps("produce Smith Gun Lathe")["Difficulty"] == "20"


@pytest.mark.rule("OV-25")
def test_a_tool_has_one_of_five_breadths_and_makes_what_it_suits(forge):
    with pytest.raises(InputError, match=r"one of 1, 0\.8, 0\.6, 0\.4, 0\.2"):
        forge.run_commands("edit tool Lathe breadth=0.5")
    with pytest.raises(RuleViolationError, match="Gunsmithy is not made for Gun"):
        forge.run_commands("produce Smith Gun Gunsmithy")


@pytest.mark.rule("OV-24")
def test_success_adds_the_work_and_failure_takes_it_away(forge):
    forge.run_commands("produce Smith Gun Lathe")
    for faces, expected in [
        (FAILING_FACES, 0),
        (PASSING_FACES, 25),
        (PASSING_FACES, 50),
        (FAILING_FACES, 25),
        (PASSING_FACES, 50),
        (PASSING_FACES, 75),
    ]:
        forge.run_commands(f"phase faces={faces}")
        assert get_gun_progress(forge) == expected
    assert "Made: Gun ×1" in forge.run_commands(f"phase faces={PASSING_FACES}")
    assert (get_keep_store(forge).inventory, len(forge.world[Production])) == ({"gun": 1}, 0)


@pytest.mark.rule("OV-24")
@pytest.mark.parametrize(
    ("options", "work"),
    [("", "34"), ("count=4", "136"), ("count=50", "340"), ("parts=3", "102"), ("source=Conductivity", "11")],
)
def test_a_line_works_with_no_more_size_than_the_product_has(forge, options, work):
    assert forge.get_preview_steps(f"produce Smith Gun Mill {options}")["Work a phase"] == work


@pytest.mark.rule("OV-24")
@pytest.mark.parametrize(
    ("craft", "bonus"),
    [("hardware", "+4"), ("control", "+1"), ("life", "+2"), ("magic", "+3"), ("manifestation", "+5")],
)
def test_each_craft_has_its_skill(forge, craft, bonus):
    forge.run_commands(f"add product Thing craft={craft}")
    assert forge.get_preview_steps("produce Smith Thing Mill")["Bonus"] == bonus


@pytest.mark.rule("OV-24")
def test_a_controller_must_have_bought_the_skill(forge):
    forge.run_commands("add character Robot side=Keep controller=yes")
    with pytest.raises(RuleViolationError, match="has not bought Physics"):
        forge.run_commands("produce Robot Gun Mill")
    assert "Robot begins Gun" in forge.run_commands("set Robot physics 0\nproduce Robot Gun Mill")


@pytest.mark.rule("OV-24")
def test_an_operator_makes_one_type_on_a_line(forge):
    forge.run_commands("produce Smith Gun Mill")
    with pytest.raises(RuleViolationError, match="already makes Gun on Mill"):
        forge.run_commands("produce Smith Carbine Mill")
    assert "Forced" in forge.run_commands("force produce Smith Carbine Mill")


@pytest.mark.rule("OV-03")
def test_a_small_product_is_cheaper_and_harder(forge):
    forge.run_commands("edit product Gun size=0.5")
    steps = forge.get_preview_steps("produce Smith Gun Mill")
    assert (steps["Difficulty"], steps["Work needed"]) == ("16", "79")


@pytest.mark.rule("OV-26")
def test_a_plant_that_is_not_organised_stands_idle(forge):
    forge.run_commands("produce Smith Gun Mill")
    assert "the plant stands idle" in forge.run_commands("phase faces=3,3,3")
    assert get_gun_progress(forge) == 0
    forge.run_commands(f"phase faces=3,3,4,{PASSING_FACES}")
    assert get_gun_progress(forge) == 34


@pytest.mark.rule("OV-26")
def test_the_lines_of_one_engineer_add_up(forge):
    forge.run_commands("produce Smith Gun Mill")
    # Sizes 10 and 4 call for 14 on the dice, and their size modifier for 11.
    assert forge.get_preview_steps("produce Smith Carbine Gunsmithy")["Plant runs"] == "16.2% (35/216)"
    forge.run_commands("edit house rules size_difficulty=modifier")
    assert forge.get_preview_steps("produce Smith Carbine Gunsmithy")["Plant runs"] == "50% (1/2)"


@pytest.mark.rule("OV-26")
def test_as_many_parts_as_the_shortfall_start_again(forge):
    forge.run_commands("set Smith production 7\nproduce Smith Gun Mill\ndivide Gun 5")
    # Five parts take 170 work a phase, and fit at 12 + 5. A total of 15 spoils two of them.
    assert "2 parts of 5 start again" in forge.run_commands(f"phase faces={PASSING_FACES},2,3,3")
    assert get_gun_progress(forge) == 158 * 3 // 5
    with pytest.raises(RuleViolationError, match="cannot be fewer"):
        forge.run_commands("divide Gun 1")
    assert "Made: Gun" in forge.run_commands(f"phase faces={PASSING_FACES},3,3,4")


@pytest.mark.rule("OV-27")
@pytest.mark.parametrize(("materials", "souls"), [("Steel", 0), ("Steel,Silicon", 237), ("Silicon", 474), ("", 474)])
def test_absent_resources_are_paid_in_souls(forge, materials, souls):
    forge.run_commands(f"add product Pike modifier=12 materials={materials}\nproduce Smith Pike Mill count=3")
    assert (get_keep_store(forge).souls, get_keep_store(forge).resources) == (10_000 - souls, {"steel": 1})


@pytest.mark.rule("OV-27")
def test_a_rare_material_is_used_up_and_sets_a_floor(forge):
    forge.run_commands("supply Keep Adamant 2\nedit product Gun materials=Adamant")
    assert forge.get_preview_steps("produce Smith Gun Lathe")["Difficulty"] == "22"
    forge.run_commands("produce Smith Gun Lathe count=3")
    assert (get_keep_store(forge).souls, get_keep_store(forge).resources) == (10_000 - 158, {"steel": 1})


@pytest.mark.rule("OV-27")
def test_the_heart_takes_the_full_price_and_one_success(forge):
    assert forge.get_preview_steps("produce Smith Gun Heart")["Difficulty"] == "24"
    forge.run_commands(f"set Smith physics 6\nproduce Smith Gun Heart count=10\nphase faces={PASSING_FACES}")
    assert (get_keep_store(forge).souls, get_keep_store(forge).inventory) == (10_000 - 1580, {"gun": 10})


@pytest.mark.rule("OV-27")
def test_too_few_souls_refuse_and_force_leaves_a_debt(forge):
    forge.run_commands("souls Keep 100\nset Smith physics 10")
    with pytest.raises(RuleViolationError, match="costs 158 souls, and the store has 100"):
        forge.run_commands("produce Smith Gun Heart")
    forge.run_commands("force produce Smith Gun Heart")
    assert get_keep_store(forge).souls == -58


def test_a_paused_project_is_skipped_and_a_run_of_phases_halts_at_a_completion(forge):
    forge.run_commands("set Smith physics 20\nproduce Smith Gun Lathe\nedit production Gun paused=yes\nphase 3")
    assert get_gun_progress(forge) == 0
    output = forge.run_commands("edit production Gun paused=no\nphase 50")
    assert "Phase 8  Made: Gun" in output
    assert "Phase 9" not in output


@pytest.mark.parametrize(
    ("completed_steps", "remaining_steps", "chance", "phases"),
    [
        (0, 4, "1", 4),
        (0, 1, "1/4", 4),
        (0, 2, "1/2", 6),
        (1, 1, "1/2", 4),
        # E0 = 1 + 3/4 E1 + 1/4 E0 and E1 = 1 + 1/4 E0.
        (0, 2, "3/4", Fraction(28, 9)),
        (1, 1, "3/4", Fraction(16, 9)),
        (0, 1, "0", None),
    ],
)
def test_the_forecast_counts_setbacks(completed_steps, remaining_steps, chance, phases):
    assert estimate_phases_with_setbacks(completed_steps, remaining_steps, Fraction(chance)) == phases
