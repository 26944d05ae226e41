import pytest

from gmdesk_rules.engine.errors import InputError, RuleViolationError
from gmdesk_rules.engine.state.core import Stop
from gmdesk_rules.games.airships.queries.vessels import FlightCondition
from gmdesk_rules.games.airships.rules.damage import get_section_for_face, scale_by_working_boxes
from gmdesk_rules.games.airships.state.boxes import SheetSection
from gmdesk_rules.games.airships.state.designs import AirshipDesign
from gmdesk_rules.games.airships.state.pieces import AirshipFate


@pytest.mark.rule("AS-10")
def test_the_die_picks_the_row():
    assert [get_section_for_face(face) for face in range(1, 7)] == [
        "frame",
        "engine",
        "levitator",
        "flak",
        "heavy",
        "crew",
    ]


@pytest.mark.rule("AS-10")
def test_armour_alternates_and_a_spent_row_passes_to_the_frame(driver):
    log = driver.run_commands("strike Hawk 6 faces=4,4,4,4,4,4")
    assert "armour (flak), flak, armour (flak), flak, flak, armour (frame)." in log


@pytest.mark.rule("AS-11")
def test_speed_falls_in_proportion_rounded_up():
    assert [scale_by_working_boxes(8, "o###", struck) for struck in range(6)] == [8, 8, 6, 3, 0, 0]


@pytest.mark.rule("AS-11")
def test_damage_limits_the_move(driver):
    driver.run_commands("mark Hawk engine 4\nmark Hawk levitator 3 faces=1,1")
    violations = driver.preview_command("steer Hawk 5 altitude=5").violations
    assert [str(violation.reason) for violation in violations] == [
        "The path costs 5, and the speed is 4.",
        "From level 3 to 5 is more than the lift of 1.",
    ]


@pytest.mark.rule("AS-11")
def test_without_an_engine_a_ship_drifts_one_unit(driver, get_vessel):
    assert "drifts" in driver.run_commands("mark Vesta engine 4")
    driver.run_commands("proceed")
    assert (get_vessel("Vesta").ship.x, get_vessel("Vesta").ship.y) == (40, 23)


@pytest.mark.rule("AS-11")
def test_the_owner_chooses_each_gun_lost(driver, get_vessel):
    driver.run_commands("mark Hawk heavy 3")
    with pytest.raises(RuleViolationError, match="Decide stop 1 first"):
        driver.run_commands("proceed")
    driver.run_commands("decide 1 left\nsilence Hawk fore")
    assert get_vessel("Hawk").working_guns == {"fore": 1, "left": 1, "right": 2}
    assert not driver.world[Stop].ids
    driver.run_commands("mark Hawk heavy 2")
    assert get_vessel("Hawk").working_guns == {"fore": 2, "left": 1, "right": 2}


@pytest.mark.rule("AS-11")
def test_nobody_is_asked_where_there_is_no_choice(driver, get_vessel):
    driver.run_commands("mark Vesta heavy 2\nmark Hawk heavy 8")
    assert (get_vessel("Vesta").working_guns, get_vessel("Hawk").working_guns) == ({"belly": 1}, {})
    assert not driver.world[Stop].ids


def test_unmarking_a_frame_box_restores_a_wreck(driver, get_vessel):
    driver.run_commands("mark Vesta frame 6")
    with pytest.raises(RuleViolationError, match="out of the fight"):
        driver.run_commands("steer Vesta 1")
    driver.run_commands("mark Vesta frame 5")
    assert get_vessel("Vesta").condition is FlightCondition.FLYING
    with pytest.raises(RuleViolationError, match="has 6 boxes"):
        driver.run_commands("force mark Vesta frame 7")


@pytest.mark.rule("AS-12")
def test_only_a_crystals_working_box_rolls_and_only_a_six_runs_away(driver, get_vessel):
    driver.run_commands("strike Vesta 2 faces=3,3\nstrike Hawk faces=3\nstrike Hawk faces=3,5")
    assert not get_vessel("Hawk").ship.runaway
    assert "runs away" in driver.run_commands("strike Hawk faces=3,6")
    with pytest.raises(RuleViolationError, match="AS-12"):
        driver.run_commands("steer Hawk altitude=2")


@pytest.mark.rule("AS-12")
@pytest.mark.parametrize(("last_try", "condition"), [(4, AirshipFate.LOST), (5, FlightCondition.FLYING)])
def test_a_runaway_climbs_until_its_last_try(driver, get_vessel, last_try, condition):
    driver.run_commands("mark Hawk levitator 2 faces=6")
    assert "carried up to level 5" in driver.run_commands("proceed faces=4")
    assert "carried up to level 7" in driver.run_commands("proceed\nproceed faces=4")
    assert "Last try" in driver.run_commands(f"proceed\nproceed faces={last_try}")
    assert (get_vessel("Hawk").condition, get_vessel("Hawk").ship.altitude) == (condition, 7)


@pytest.mark.rule("AS-13")
@pytest.mark.parametrize(
    ("face", "fate", "fights_on"), [(5, AirshipFate.CRASHED, False), (6, AirshipFate.GROUNDED, True)]
)
def test_a_fall_of_two_levels_a_turn(driver, get_vessel, face, fate, fights_on):
    driver.run_commands("edit airship Vesta x=25\nmark Vesta levitator 4")
    assert "falls to level 1" in driver.run_commands("proceed")
    driver.run_commands(f"proceed\nproceed faces={face}")
    assert (get_vessel("Vesta").condition, get_vessel("Vesta").ship.altitude) == (fate, 0)
    assert (driver.preview_command("fire Vesta Hawk").problem is None) is fights_on
    driver.run_commands("proceed")
    with pytest.raises(RuleViolationError):
        driver.run_commands("steer Vesta 1")


@pytest.mark.rule("AS-14")
def test_writing_a_design(driver):
    driver.run_commands(
        'add design Kite frame="2o 3#" flak=о№\narm Kite nose 2 Long gun arcs=bow,top\narm Kite tail 1 Car arcs=stern'
    )
    driver.run_commands("arm Kite nose 1")
    kite = driver.find_entity(AirshipDesign, "Kite")
    assert [kite.get_boxes(row) for row in (SheetSection.FRAME, SheetSection.FLAK, SheetSection.HEAVY)] == [
        "oo###",
        "o#",
        "##",
    ]
    assert (kite.mounts["nose"].gun, kite.mounts["nose"].arcs) == ("long-gun", ["bow", "top"])
    with pytest.raises(RuleViolationError, match="Kite"):
        driver.run_commands("delete gun Carronade")


@pytest.mark.parametrize(
    "command",
    [
        "edit design Cruiser frame=ooo",
        "edit design Cruiser crew=999#",
        "edit design Cruiser crew=abc",
        "arm Cruiser a.b 1 Long gun arcs=bow",
        "arm Cruiser new 1",
        "arm Cruiser new 0",
        "arm Cruiser fore 40",
    ],
)
def test_invalid_designs_are_rejected(driver, command):
    with pytest.raises(InputError):
        driver.run_commands(command)
