"""A side's report and panes, and the secrets that they exclude."""

from pathlib import Path

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.views.lines import format_line
from gmdesk_rules.engine.views.panes import get_line
from gmdesk_rules.games.overlords import RULESET


def test_a_report_contains_only_the_sides_own_entities(demo):
    report = demo.compose_report("Umbra")
    assert all(own in report for own in ("Morwen", "Body 61/96", "Making Carbine", "Boarding axe ×12", "Alloy casting"))
    assert not any(
        secret in report for secret in ("Sylvane", "Abacus", "Seedpod", "Vat", "Machine minds", "geese", "favour")
    )


def collect_visible_texts(driver, name):
    side = driver.find_entity(Side, name)
    texts = [driver.compose_report(name)]
    for listing in (listing for pane in RULESET.panes for listing in pane.known(driver.world, side)):
        for entity in (driver.world[listing.entity_type][id] for id in listing.list_ids(driver.world)):
            detail = listing.detail(entity)
            texts += [format_line(get_line(line)) for line in (*listing.row(entity), *detail.lines, *detail.aside)]
    return texts


def test_no_secret_changes_what_a_side_sees(demo):
    before = collect_visible_texts(demo, "Umbra")
    demo.run_commands((Path(__file__).parents[1] / "secrets.txt").read_text("utf-8"))
    assert collect_visible_texts(demo, "Umbra") == before


def test_a_side_that_plays_another_game_gets_an_empty_report(demo):
    demo.run_commands("add side Stranger")
    assert demo.compose_report("Stranger") == "Report for Stranger"
    assert collect_visible_texts(demo, "Stranger") == ["Report for Stranger"]


def test_the_winner_is_told_who_fell_and_that_it_won(battlefield):
    battlefield.run_commands("points Bob body 1\ndeclare Ann duel Bob")
    assert "Field: won by Keep." in battlefield.run_commands("fight faces=6,6,6,1,1,1,1,1,1")
    assert "won by" not in battlefield.run_commands("fight")
    assert "Field, turn 3" not in battlefield.compose_report("Keep")
    battlefield.run_commands("conclude")
    assert "Bob is out of the fight." in battlefield.compose_report("Keep")
    assert "soul trap" not in battlefield.compose_report("Keep")
