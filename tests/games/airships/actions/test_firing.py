import pytest

from gmdesk_rules.engine.actions.forms import fill_form
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.games.airships.actions.firing import FireGuns
from gmdesk_rules.games.airships.queries.vessels import FlightCondition
from gmdesk_rules.games.airships.rules.gunnery import compute_hit_threshold, compute_penetration_threshold
from gmdesk_rules.games.airships.state.boxes import SheetSection
from gmdesk_rules.games.airships.state.skirmish import HitTable


@pytest.mark.rule("AS-07")
@pytest.mark.parametrize(
    ("skill", "modifier", "table", "face"),
    [(3, -1, "book", 4), (3, 0, "book", 3), (3, -1, "warhammer", 5), (9, 0, "book", 2), (0, -3, "book", 6)],
)
def test_to_hit(skill, modifier, table, face):
    assert compute_hit_threshold(skill, modifier, HitTable(table)) == face


@pytest.mark.rule("AS-07")
def test_jamming_the_modifier_and_the_house_rule_all_count(fire_phase_driver):
    fire_phase_driver.run_commands("edit design Agrippa jamming=1")
    assert fire_phase_driver.get_preview_steps("fire Hawk Vesta")["To hit"] == "4+"
    assert fire_phase_driver.get_preview_steps("fire Hawk Vesta modifier=2")["To hit"] == "2+"
    fire_phase_driver.run_commands("edit airship rules hit_table=warhammer")
    assert fire_phase_driver.get_preview_steps("fire Hawk Vesta")["To hit"] == "5+"


@pytest.mark.rule("AS-08")
def test_the_penetration_table():
    assert compute_penetration_threshold(6, 3) == 2
    assert [compute_penetration_threshold(4, toughness) for toughness in range(1, 9)] == [2, 2, 3, 4, 5, 6, 6, None]


@pytest.mark.rule("AS-07", "AS-08", "AS-10")
def test_the_books_salvo_at_the_agrippa(fire_phase_driver, get_vessel):
    fire_phase_driver.run_commands("arm Cruiser right 4")
    log = fire_phase_driver.run_commands("fire Hawk Vesta guns=right:4 faces=3,2,6,4, 2,5,2, 1,2,4")
    assert "Hits: 3. Struck: armour (frame), armour (engine), flak." in log
    fire_phase_driver.run_commands("proceed")
    assert get_vessel("Vesta").ship.struck == {SheetSection.FRAME: 1, SheetSection.ENGINE: 1, SheetSection.FLAK: 1}
    assert (get_vessel("Vesta").speed, get_vessel("Vesta").count_working_boxes(SheetSection.FLAK)) == (6, 3)


@pytest.mark.rule("AS-05", "AS-07")
def test_the_preview_gives_each_types_chance(fire_phase_driver):
    steps = fire_phase_driver.get_preview_steps("fire Hawk Vesta")
    assert (steps["Range"], steps["Guns in range"]) == ("20", "starboard ×4")
    # 4/6 × 5/6 for each of four guns, and 1 − (4/9)^4 for any.
    assert (steps["Long gun ×2"], steps["Siege gun ×2"], steps["Any damage"]) == ("55.6%", "55.6%", "96.1%")


@pytest.mark.rule("AS-05")
def test_height_takes_a_target_out_of_range(fire_phase_driver):
    fire_phase_driver.run_commands("edit airship Vesta altitude=6")
    assert "From Hawk to Vesta: 25." in fire_phase_driver.run_commands("measure Hawk Vesta")
    with pytest.raises(RuleViolationError, match=r"range of 24, and the target is 25 away. \[AS-05\]"):
        fire_phase_driver.run_commands("fire Hawk Vesta guns=right:2")
    with pytest.raises(RuleViolationError, match="range of 18"):
        fire_phase_driver.run_commands("fire Vesta Hawk")
    assert "Light gun ×2" in fire_phase_driver.run_commands("force fire Vesta Hawk")


@pytest.mark.rule("AS-06")
def test_the_wizard_offers_the_arc_with_the_most_guns(fire_phase_driver):
    def get_suggestions():
        form = fill_form(FireGuns, {"ship": "Hawk"}, fire_phase_driver.world, suggesting=True)
        [arcs] = [form_field.field.type for form_field in form.fields if form_field.field.name == "arc"]
        return form.action.target, list(arcs.get_completions("", fire_phase_driver.world)), form.action.guns

    fire_phase_driver.run_commands("edit airship Vesta altitude=5")
    assert get_suggestions() == ("vesta", ["starboard", "top"], {"fore": 2, "right": 2})
    fire_phase_driver.run_commands("edit airship Vesta x=20 y=40")
    assert get_suggestions() == ("vesta", ["top", "stern"], {"fore": 2})


@pytest.mark.rule("AS-06")
@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("arc=top", "not in that arc, but in: starboard"),
        ("arc=port", "not in that arc"),
        ("arc=stern", "no gun in that arc"),
        ("guns=left:1", "bears only on: port"),
        ("guns=fore:3", "guns ready 2, asked for 3"),
    ],
)
def test_guns_that_do_not_bear(fire_phase_driver, options, reason):
    with pytest.raises(RuleViolationError, match=reason):
        fire_phase_driver.run_commands(f"fire Hawk Vesta {options}")


@pytest.mark.rule("AS-06")
def test_two_targets_one_arc_each_and_each_gun_once(fire_phase_driver):
    fire_phase_driver.run_commands("deploy Agrippa Blue Juno x=10 y=24\ndeploy Agrippa Blue Ceres x=20 y=10 altitude=5")
    fire_phase_driver.run_commands("fire Hawk Ceres arc=top guns=fore:1 faces=1")
    with pytest.raises(RuleViolationError, match="already chosen its arc"):
        fire_phase_driver.run_commands("fire Hawk Ceres arc=bow")
    fire_phase_driver.run_commands("fire Hawk Vesta faces=1,1,1")
    with pytest.raises(RuleViolationError, match="fired all the guns of that arc: starboard"):
        fire_phase_driver.run_commands("fire Hawk Vesta")
    with pytest.raises(RuleViolationError, match="two targets"):
        fire_phase_driver.run_commands("fire Hawk Juno")


@pytest.mark.rule("AS-09")
def test_fragmentation_penetrates_less_and_strikes_the_crew(fire_phase_driver, get_vessel):
    # Strength 6 − 2 against 3 needs 3+, and no die picks a row.
    fire_phase_driver.run_commands("fire Hawk Vesta guns=right:2 shell=fragmentation faces=6,6, 2,3")
    assert get_vessel("Vesta").ship.fresh == {SheetSection.CREW: 1}


@pytest.mark.rule("AS-08")
def test_a_gun_too_weak_rolls_no_penetration(fire_phase_driver):
    fire_phase_driver.run_commands("edit design Agrippa toughness=9")
    assert "Hits: 2. Struck: nothing." in fire_phase_driver.run_commands("force fire Hawk Vesta guns=fore:2 faces=6,6")


@pytest.mark.rule("AS-01")
def test_a_ship_destroyed_in_this_phase_still_fires(fire_phase_driver, get_vessel):
    fire_phase_driver.run_commands("edit airship Vesta x=30\nmark Vesta frame 6\nmark Vesta heavy 3\nmark Vesta flak 4")
    assert "Light gun ×2" in fire_phase_driver.run_commands("fire Vesta Hawk faces=1,1")
    assert fire_phase_driver.get_preview_steps("flak Vesta")["Vesta"] == "4d6"
    log = fire_phase_driver.run_commands("proceed")
    assert "Vesta breaks apart." in log
    assert "Only one side is left: Red." in log
    assert get_vessel("Vesta").condition is FlightCondition.DESTROYED


@pytest.mark.rule("AS-11", "AS-14")
def test_the_pools_have_a_die_for_each_box_left(driver):
    driver.run_commands("mark Vesta flak 1\nmark Vesta crew 7")
    assert "flak: 6, 3, 1." in driver.run_commands("flak Vesta faces=3,6,1")
    log = driver.run_commands("grapple Vesta Hawk faces=2,5, 1,2,3,4")
    assert "Vesta rolls its boarding dice: 5, 2." in log
    assert "Hawk rolls its boarding dice: 4, 3, 2, 1." in log
    driver.run_commands("mark Vesta flak 4")
    with pytest.raises(RuleViolationError, match="no flak left"):
        driver.run_commands("flak Vesta")
