import pytest

from gmdesk_rules.engine.actions.runner import EntryMark
from gmdesk_rules.engine.campaign.lifecycle import open_campaign
from gmdesk_rules.engine.errors import InputError, RuleViolationError
from gmdesk_rules.engine.state.core import Stop


def get_water(driver, id="blue-tents"):
    return driver.world.get_table("caravan.caravans")[id].water


def roll_faces(driver, line):
    return driver.campaign.execute_command(line)[0].faces


def test_a_refused_action_keeps_nothing_of_its_first_half(caravan):
    before = caravan.world.tables
    with pytest.raises(RuleViolationError, match=r"9 needed, 8 left\. \[CV-01\]"):
        caravan.run_commands("travel Blue 9")
    assert caravan.world.tables == before
    assert caravan.world.get_table("caravan.calendar")["-"].day == 3


def test_force_passes_a_rule_and_is_journalled(caravan):
    [entry] = caravan.campaign.execute_command("force travel Blue 9")
    assert (get_water(caravan), entry.marks) == (-1, (EntryMark.FORCED,))
    assert str(entry.events[0].text) == "Forced: 9 needed, 8 left."


def test_force_never_passes_a_type_or_a_reference(caravan):
    with pytest.raises(InputError, match="must be at least 1"):
        caravan.run_commands("force edit calendar day=0")
    with pytest.raises(RuleViolationError, match="used by: caravan Blue Tents"):
        caravan.run_commands("force delete side Amina")


def test_a_preview_stops_at_the_first_roll_and_ignores_the_seed(create_driver):
    first, second = (create_driver("caravan", demo=True, seed=seed) for seed in "12")
    assert first.preview_command("dig Blue") == second.preview_command("dig Blue")
    assert (first.get_preview_steps("dig Blue"), first.preview_command("dig Blue").has_roll, get_water(first)) == (
        {"Before": "8"},
        True,
        8,
    )


def test_a_preview_shows_the_figures_along_with_the_refusal(caravan):
    assert caravan.get_preview_steps("travel Blue 9") == {"Water": "9"}
    assert caravan.preview_command("travel Blue 9").problem.forceable


def test_undoing_and_repeating_gives_the_same_dice(caravan):
    first = roll_faces(caravan, "dig Blue")
    caravan.run_commands("undo\ndig Red")
    assert roll_faces(caravan, "dig Blue") == first
    assert roll_faces(caravan, "dig Blue") != first


def test_dice_follow_the_seed(create_driver):
    rolled = [roll_faces(create_driver("caravan", seed=seed), "roll 20d6") for seed in ("1", "1", "2", None, None)]
    assert rolled[0] == rolled[1]
    assert len(set(rolled)) == 4


def test_a_reroll_replaces_the_last_action_and_is_undone_as_one(caravan):
    first = roll_faces(caravan, "dig Blue")
    caravan.run_commands("reroll")
    [entry] = caravan.campaign.execute_command("reroll")
    assert (entry.faces != first, entry.marks, get_water(caravan)) == (
        True,
        (EntryMark.REROLLED,),
        8 + sum(entry.faces),
    )
    assert caravan.compose_report("Amina").count("You have") == 1
    caravan.run_commands("undo 2")
    assert get_water(caravan) == 8 + sum(first)
    assert f"You have {8 + sum(first)} of water" in caravan.compose_report("Amina")


def test_typed_faces_are_marked_and_draw_no_dice(caravan):
    [entry] = caravan.campaign.execute_command("roll 3d6 faces=6,4,2")
    assert (entry.faces, entry.marks, entry.changes) == ((6, 4, 2), (EntryMark.TYPED,), ())


def test_a_stop_survives_reopening_and_its_answer_runs_an_action(caravan):
    caravan.run_commands("travel Blue 8")
    caravan.campaign = open_campaign(caravan.campaign.directory)
    [stop] = caravan.world[Stop]
    assert (str(stop.question), stop.side) == ("Blue Tents is dry.", "amina")
    caravan.run_commands("decide 1 dig faces=1,1,1,1,1,1,1,1,1,3")
    assert (get_water(caravan), len(caravan.world[Stop])) == (12, 0)
    caravan.run_commands("undo")
    assert len(caravan.world[Stop]) == 1


def test_a_stop_goes_with_what_it_is_about(caravan):
    caravan.run_commands("travel Blue 8\ndelete caravan Blue")
    assert len(caravan.world[Stop]) == 0


def test_a_roll_past_the_limit_of_odds_still_works(caravan):
    assert len(roll_faces(caravan, "roll 100000d6 vs 1")) == 100_000


def test_another_game_can_be_switched_on_and_off_again(create_driver):
    driver = create_driver("overlords")
    before = driver.world.tables
    driver.run_commands("enable caravan\nedit trade ware Salt weight=2\nundo all")
    assert driver.world.tables == before
