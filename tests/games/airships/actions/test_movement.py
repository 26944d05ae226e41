from fractions import Fraction

import pytest

from gmdesk_rules.engine.errors import InputError, RuleViolationError
from gmdesk_rules.games.airships.queries.vessels import FlightCondition
from gmdesk_rules.games.airships.rules.paths import Rotation, StraightRun, parse_path
from gmdesk_rules.games.airships.state.boxes import SheetSection
from gmdesk_rules.games.airships.state.pieces import Airship, SmallCraft
from gmdesk_rules.games.airships.state.skirmish import Skirmish


def get_pose(driver, name, entity_type=Airship):
    piece = driver.find_entity(entity_type, name)
    return piece.x, piece.y, piece.course, piece.altitude


@pytest.mark.parametrize("text", ["1.5 r45 b2 l", "1,5, R45°, -2, L30", "1,5 п45 н2 л", "1.5,p45,t2,l"])
def test_a_path_parses_in_every_notation(text):
    assert parse_path(text, 30) == [StraightRun(Fraction(3, 2)), Rotation(45), StraightRun(-2), Rotation(-30)]


@pytest.mark.parametrize("text", ["x", "r0", "1e9", "10000", "1.234", "1 " * 61])
def test_malformed_paths(text):
    with pytest.raises(InputError):
        parse_path(text)


@pytest.mark.rule("AS-01")
def test_the_lower_die_moves_first_and_ties_roll_again(fire_phase_driver):
    assert fire_phase_driver.world.get_singleton(Skirmish).order == ["red", "blue"]
    fire_phase_driver.run_commands("proceed faces=4,4,1,6")
    assert fire_phase_driver.world.get_singleton(Skirmish).order == ["blue", "red"]
    assert fire_phase_driver.get_preview_steps("steer Hawk 1")["Moves earlier"] == "Blue"


@pytest.mark.rule("AS-01")
def test_a_ship_moves_once_and_only_in_its_phase(driver):
    driver.run_commands("steer Hawk 1")
    with pytest.raises(RuleViolationError, match="already moved"):
        driver.run_commands("steer Hawk 1")
    with pytest.raises(RuleViolationError, match="phase is movement"):
        driver.run_commands("fire Hawk Vesta")
    driver.run_commands("proceed")
    with pytest.raises(RuleViolationError, match="phase is firing"):
        driver.run_commands("steer Vesta 1")
    driver.run_commands("proceed\nsteer Hawk 1")
    assert get_pose(driver, "Hawk") == (20, 22, 0, 3)


@pytest.mark.rule("AS-02")
def test_too_long_a_path_is_refused_with_its_numbers_and_can_be_forced(driver):
    with pytest.raises(RuleViolationError, match=r"costs 8.01, and the speed is 8. \[AS-02\]"):
        driver.run_commands("steer Hawk 8.01")
    assert get_pose(driver, "Hawk") == (20, 24, 0, 3)
    driver.run_commands("force steer Hawk 10")
    assert get_pose(driver, "Hawk") == (20, 14, 0, 3)


@pytest.mark.rule("AS-02")
def test_astern_is_half_the_speed_unrounded(driver):
    driver.run_commands("edit design Cruiser speed=7")
    assert driver.preview_command("steer Hawk b3.51").violations
    driver.run_commands("steer Hawk b3.5")
    assert get_pose(driver, "Hawk") == (20, Fraction("27.5"), 0, 3)


@pytest.mark.rule("AS-02")
def test_a_design_sets_its_speed_astern_except_under_sail(driver):
    driver.run_commands("edit design Cruiser astern=100")
    assert driver.get_preview_steps("steer Hawk b8")["Units left"] == "0"
    driver.run_commands("edit design Cruiser drive=sail")
    with pytest.raises(RuleViolationError, match="cannot go astern"):
        driver.run_commands("steer Hawk b1")


@pytest.mark.rule("AS-03")
def test_speed_eight_allows_two_turns_with_runs_between(driver):
    assert driver.get_preview_steps("steer Hawk 1 r90 1")["Units left"] == "4"
    [stroke, *_] = driver.preview_command("steer Hawk 1 r90 1").strokes
    assert (stroke.points[0], stroke.points[-1]) == ((20, 24), (21, 23))
    driver.run_commands("steer Hawk 1 r90 1 r90 2")
    assert get_pose(driver, "Hawk") == (21, 25, 180, 3)


@pytest.mark.rule("AS-03")
@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("Hawk 1 r45 r45 1", "Rotation 2 needs 1 unit"),
        ("Hawk r45", "Rotation 1 needs 1 unit"),
        ("Hawk 0.99 l45", "has 0.99"),
        ("Hawk 1 r91", "sharpest is 90"),
        ("Vesta 1 l46", "sharpest is 45"),
    ],
)
def test_invalid_turns_are_refused(driver, command, reason):
    with pytest.raises(RuleViolationError, match=rf"{reason}.*AS-03"):
        driver.run_commands(f"steer {command}")


def test_coordinates_are_rounded_to_a_hundredth(driver):
    driver.run_commands("steer Vesta 1 l 3")
    assert get_pose(driver, "Vesta") == (Fraction("37.88"), Fraction("20.88"), 315, 3)


def test_the_edge_of_the_table_stops_even_a_forced_move(driver):
    driver.run_commands("edit airship Hawk y=3")
    with pytest.raises(RuleViolationError, match="off the table"):
        driver.run_commands("steer Hawk 5")
    driver.run_commands("force steer Hawk 5")
    assert get_pose(driver, "Hawk") == (20, 0, 0, 3)


@pytest.mark.rule("AS-04")
def test_lift_limits_climb_and_descent(driver):
    for altitude in (6, 0):
        with pytest.raises(RuleViolationError, match="lift of 2"):
            driver.run_commands(f"steer Hawk altitude={altitude}")
    with pytest.raises(InputError, match="at most 7"):
        driver.run_commands("force steer Hawk altitude=8")
    driver.run_commands("steer Hawk 8 altitude=5")
    assert get_pose(driver, "Hawk") == (20, 16, 0, 5)


@pytest.mark.rule("AS-13")
@pytest.mark.parametrize(("anywhere", "berth", "struck"), [("no", "no", 1), ("no", "yes", 0), ("yes", "no", 0)])
def test_landing_away_from_a_berth(driver, get_vessel, anywhere, berth, struck):
    driver.run_commands(f"edit design Cruiser lift=3 lands_anywhere={anywhere}")
    driver.run_commands(f"steer Hawk altitude=0 berth={berth}")
    assert get_vessel("Hawk").ship.struck.get(SheetSection.FRAME, 0) == struck
    assert get_vessel("Hawk").condition is FlightCondition.LANDED
    driver.run_commands("proceed\nproceed")
    with pytest.raises(RuleViolationError, match="must take off"):
        driver.run_commands("steer Hawk 2")


@pytest.mark.rule("AS-14")
def test_small_craft_move_as_tokens(driver):
    driver.run_commands("sortie Hawk Bees\nshift Bees r 20 r180 5 altitude=7")
    assert get_pose(driver, "Bees", SmallCraft) == (35, 24, 270, 7)


def test_sides_deploy_facing_each_other(create_driver):
    driver = create_driver("airships")
    driver.run_commands("add side Red\nadd side Blue\ndeploy Sloop Red\ndeploy Sloop Blue\ndeploy Sloop Red")
    assert [get_pose(driver, name) for name in ("Sloop", "Blue Sloop", "Sloop 2")] == [
        (12, 24, 90, 3),
        (60, 24, 270, 3),
        (12, 16, 90, 3),
    ]
