"""A side is told of every change to its entities, and of the hits in its encounters."""

import pytest

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.games.overlords.views.report import build_report
from tests.support.games import read_scenario_commands

FAILED_RITUAL = "ritual Ann 400 assistants=Bob purpose=Doom faces=1,1,1"


def test_another_sides_assistant_is_told_of_his_mana_alone(rivals, get_news):
    rivals.run_commands("ritual Ann 400 assistants=Bob purpose=Doom faces=6,6,6")
    assert "Bob gives 200 mana to a ritual of Ann: success; Mana 1000 → 800 of 1000." in get_news("Horde").replace(
        ",", ""
    )
    assert "Doom" not in rivals.compose_report("Horde")


@pytest.mark.parametrize("ending", ["dump Doom outward", "dump Doom auras", "detonate Doom burn=no"])
def test_another_sides_assistant_is_told_that_a_failed_ritual_is_over(rivals, get_news, ending):
    rivals.run_commands(f"{FAILED_RITUAL}\n{ending}")
    assert "The failed ritual of Ann is over." in get_news("Horde")
    assert "Doom" not in rivals.compose_report("Horde")


@pytest.mark.parametrize(
    "command",
    [
        "research Ann Alloy casting Study assistants=Bob",
        "produce Bob Carbine Workshop side=Keep",
        "force muster Pikes Levy: 1 side=Keep commander=Bob",
        "force launch Cutter Ark side=Keep crew=Bob",
    ],
)
def test_a_side_is_told_that_its_character_works_for_another_but_not_on_what(rivals, get_news, command):
    news_before = get_news("Horde")
    rivals.run_commands(command)
    assert get_news("Horde") == f"{news_before}\nBob now works for: Keep."


def test_a_third_side_in_a_fight_is_told_who_hit_whom(battlefield, get_news):
    battlefield.run_commands(
        "add side Guild\nadd side Absent\nadd character Cid side=Guild\nengage Cid\ndeclare Ann duel Bob"
    )
    battlefield.run_commands("fight faces=6,6,6\nfight faces=1,1,1")
    assert "Ann hits Bob." in get_news("Guild")
    assert "Ann misses Bob." in get_news("Guild")
    assert "declares" not in get_news("Guild")
    assert get_news("Absent") == ""


def test_the_owner_of_a_ship_is_told_of_a_fight_aboard(rivals, get_news):
    rivals.run_commands("""
        add side Guild
        stock Guild Cutter
        launch Cutter Ark side=Guild
        encounter Brawl aboard=Ark
        engage Ann, Bob compartment=Hold
        declare Ann duel Bob
        fight
    """)
    assert "Ann hits Bob." in get_news("Guild")
    assert "Bob is out of the fight." in get_news("Guild")


def test_a_side_is_told_why_its_fighter_did_not_act(battlefield, get_news):
    battlefield.run_commands("declare Ann duel Bob\nedit fighter Bob x=500\nfight")
    assert "Ann cannot act. The target is 500 m away" in get_news("Keep")


def test_a_side_is_told_of_mana_spent_on_an_attack(battlefield, get_news):
    battlefield.run_commands("declare Ann shoot Bob power=Conductivity mana=50\nfight")
    assert "Ann spends 50 mana." in get_news("Keep")
    assert "mana" not in get_news("Horde")


def test_the_enemy_is_told_of_a_fall_that_no_blow_caused(battlefield, get_news):
    battlefield.run_commands("points Bob sanity 0")
    assert "Bob is out of the fight." in get_news("Keep")


def test_every_action_that_changes_a_sides_report_gives_it_news(demo):
    def get_chapters(side_id):
        """Return the chapters without their titles, because an encounter's title includes its turn number."""
        return [chapter.lines for chapter in build_report(demo.world, demo.world[Side][side_id])]

    missing_notifications = []
    for line in read_scenario_commands("overlords", "every_action"):
        chapters_before = {side_id: get_chapters(side_id) for side_id in demo.world[Side].ids}
        [entry] = demo.campaign.execute_command(line)
        notified_sides = {side_id for event in entry.events for side_id in event.audience}
        changed_sides = {side_id for side_id, chapters in chapters_before.items() if chapters != get_chapters(side_id)}
        missing_notifications += [(line, side_id) for side_id in changed_sides - notified_sides]
    assert missing_notifications == []


def test_a_run_of_phases_tells_its_progress_once(rivals, get_news):
    rivals.run_commands("produce Ann Carbine Workshop count=5\nphase 3")
    assert [line for line in get_news("Keep").splitlines() if "progress" in line] == ["Carbine: progress 0 → 102."]


def test_the_sides_in_a_fight_are_told_who_joins_and_who_returns(battlefield, get_news):
    battlefield.run_commands("points Bob body 0 faces=1,1,1,1,1,1\nrevive Bob")
    assert "Bob (Horde) joins the fight: Field." in get_news("Keep")
    assert "Bob is back in the fight." in get_news("Keep")
