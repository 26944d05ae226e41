"""Default names count only a side's own entities, and commands distinguish the resulting equal names."""

import pytest

from gmdesk_rules.engine.errors import AmbiguousNameError
from gmdesk_rules.engine.text import use_language
from gmdesk_rules.games.overlords.queries.stores import get_store
from gmdesk_rules.games.overlords.state.catalogue import Product
from gmdesk_rules.games.overlords.state.characters import Character, Pool
from gmdesk_rules.games.overlords.state.projects import Production
from gmdesk_rules.games.overlords.state.units import Squad


@pytest.fixture
def marines(rivals):
    rivals.run_commands("recruit Marine side=Horde\nrecruit Marine side=Horde\nrecruit Marine side=Keep")
    return rivals


def test_recruits_are_numbered_within_their_side(marines, get_news):
    assert "Marine 2 joins" in get_news("Horde")
    assert "Marine joins" in get_news("Keep")
    assert "Marine 3" not in marines.compose_report("Keep")


def test_a_flag_is_not_taken_for_the_name_of_a_recruit(driver):
    driver.run_commands("recruit Marine side=Keep free")
    assert [character.name for character in driver.world[Character]] == ["Marine"]
    assert get_store(driver.world, "keep").souls == 10_000


@pytest.mark.parametrize(
    "script",
    [
        "recruit Marine side={side} free=yes",
        "recruit Marine Rex side={side} free=yes",
        "muster members=Levy:2 side={side}",
        "muster Pikes Levy: 2 side={side}",
        "devise melee might=5 toughness=5 side={side}",
        "keel side={side}",
        "stock {side} Cutter\nlaunch Cutter side={side}",
        "stock {side} Jammer\ninstall Jammer side={side}",
        "force produce {lead} Carbine Workshop",
        "force ritual {lead} 200 purpose=Gate faces=1,1,1",
    ],
)
def test_a_report_does_not_depend_on_another_sides_namesakes(create_driver, script):
    reports = []
    for foreign_count in (0, 9):
        driver = create_driver("overlords")
        driver.run_commands("add side Keep\nadd side Horde\nadd character Ann side=Keep\nadd character Bob side=Horde")
        driver.run_commands(script.format(side="Keep", lead="Ann"))
        driver.run_commands("\n".join([script.format(side="Horde", lead="Bob")] * foreign_count))
        driver.run_commands("\n".join([script.format(side="Keep", lead="Ann")] * 2))
        reports.append(driver.compose_report("Keep"))
    assert reports[0] == reports[1]


def test_the_name_of_an_encounter_does_not_count_the_others(rivals):
    rivals.run_commands("encounter Ambush\nengage Bob\nencounter Ambush\nengage Ann encounter=@ambush-2")
    assert "Ambush, turn 1." in rivals.compose_report("Keep")
    assert "Ambush 2" not in rivals.compose_report("Keep")


def test_an_ambiguous_name_lists_the_sides(marines):
    with pytest.raises(AmbiguousNameError, match=r"Marine \(Horde\), Marine \(Keep\)"):
        marines.run_commands("points Marine body -1")


@pytest.mark.parametrize("spelling", ["Marine (Keep)", '"marine (k)"', "@marine-3"])
def test_a_side_or_an_id_picks_a_namesake(marines, spelling):
    marines.run_commands(f"points {spelling} body -1")
    assert [(character.side, character.lost) for character in marines.world[Character] if character.lost] == [
        ("keep", {Pool.BODY: 1})
    ]


@pytest.mark.parametrize("language", ["en", "ru"])
def test_echo_reroll_and_undo_keep_to_the_same_namesake(marines, language):
    marines.run_commands("recruit Marine")
    with use_language(language):
        [entry] = marines.campaign.execute_command("check @marine-3, @marine-4 duel against=@marine")
    assert "Marine (Keep)" in entry.command
    action = marines.parse_action(entry.command)
    assert (action.who, action.against) == (["marine-3", "marine-4"], "marine")
    [rerolled] = marines.campaign.execute_command("reroll")
    assert marines.parse_action(rerolled.command) == action
    assert "Marine (Keep)" in marines.run_commands("undo")


def test_a_side_whose_name_has_a_comma_falls_back_to_the_id(marines):
    marines.run_commands('edit side Keep name="Keep, Inc"')
    [entry] = marines.campaign.execute_command("rest @marine-3")
    assert entry.command == "rest @marine-3"


def test_namesakes_in_a_fight_are_named_with_their_sides(marines, get_news):
    marines.run_commands(
        "encounter Field\nengage Marine (Keep), Marine (Horde)\ndeclare Marine (Keep) duel Marine\nfight"
    )
    assert "Marine (Keep) hits Marine (Horde)." in get_news("Keep")
    assert "Marine 2" not in marines.compose_report("Keep")


def test_a_name_means_the_acting_sides_own_design_first(rivals):
    rivals.run_commands("devise melee Widowmaker might=5 toughness=5 side=Keep\nproduce Ann Widowmaker Workshop")
    [production] = rivals.world[Production]
    assert rivals.world[Product][production.product].side == "keep"


def test_muster_reinforces_only_the_named_sides_squad(rivals):
    rivals.run_commands(
        "muster Pikes Levy: 2 side=Horde\nmuster Pikes Levy: 3 side=Keep\nmuster Pikes Levy: 1 side=Keep"
    )
    assert {squad.side: squad.members["levy"] for squad in rivals.world[Squad]} == {"horde": 2, "keep": 4}
    with pytest.raises(AmbiguousNameError, match="Several sides have a squad called Pikes"):
        rivals.run_commands("muster Pikes Levy: 1")
