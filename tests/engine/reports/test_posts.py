import shutil

import pytest

from gmdesk_rules.engine.campaign.lifecycle import open_campaign
from gmdesk_rules.engine.errors import IrreversibleActionError, RuleViolationError
from gmdesk_rules.engine.orders.submissions import get_submission_status
from gmdesk_rules.engine.reports.copies import remember_copy
from gmdesk_rules.engine.reports.posts import compose_post
from gmdesk_rules.engine.reports.readers import list_unsent_readers
from gmdesk_rules.engine.state.core import MarkupFormat
from gmdesk_rules.engine.text import use_language
from tests.support.campaign import CampaignDriver


def test_a_report_holds_only_what_the_side_has_or_was_told(caravan):
    before = caravan.compose_report("Amina")
    caravan.run_commands(
        "note Omar lies\nroll 1d6\nroll 1d6 to=Omar\ndig Red\ntell Omar a secret\nadd caravan Hidden side=Omar"
    )
    assert caravan.compose_report("Amina") == before
    assert "a secret" in caravan.compose_report("Omar")


def test_what_was_undone_was_never_told(caravan):
    caravan.run_commands("tell Amina first\ntell Amina second\nundo 2\nredo")
    assert "first" in caravan.compose_report("Amina")
    assert "second" not in caravan.compose_report("Amina")


def test_a_new_side_does_not_inherit_the_news_of_a_deleted_namesake(caravan):
    caravan.run_commands("add side Spy\ntell Spy the password\ndelete side Spy\nadd side Spy")
    assert "password" not in caravan.compose_report("Spy")


def test_users_text_stays_text_in_every_format(caravan):
    caravan.run_commands("tell Amina [b]*x*[/b] <i> \x1b[2J")
    assert "[b]*x*[/b] <i> ␛[2J" in caravan.compose_report("Amina")
    assert r"\[b\]\*x\*\[/b\] \<i\>" in caravan.compose_report("Amina", "markdown")
    assert "[\u2060b]*x*[\u2060/b]" in caravan.compose_report("Amina", "bbcode")


def test_the_next_post_starts_exactly_where_the_copied_one_ended(caravan):
    caravan.run_commands("tell Amina one\nprose Amina [i]The wind rises.[/i]")
    copied = compose_post(caravan.campaign.store, "amina", MarkupFormat.BBCODE)
    remember_copy(caravan.campaign.store, copied)
    caravan.run_commands("tell Amina two")
    assert copied.text in caravan.run_commands("sent Amina")
    assert "[i]The wind rises.[/i]" in copied.text
    assert [word for word in ("one", "two", "wind") if word in caravan.compose_report("Amina")] == ["two"]
    caravan.run_commands("sent Amina")
    assert (list_unsent_readers(caravan.world), "two" in caravan.compose_report("Amina")) == ([], False)


def test_news_redone_after_the_copy_goes_into_the_next_post(caravan):
    caravan.run_commands("tell Amina late\nundo")
    remember_copy(caravan.campaign.store, compose_post(caravan.campaign.store, "amina", MarkupFormat.TEXT))
    caravan.run_commands("redo\nsent Amina")
    assert "late" in caravan.compose_report("Amina")


def test_undoing_past_a_sent_post_asks_first(caravan):
    caravan.run_commands("tell Amina one\nsent Amina\nnote x")
    last = caravan.campaign.last_entry_number
    with pytest.raises(IrreversibleActionError, match="sent Amina"):
        caravan.run_commands("undo 2")
    assert caravan.campaign.last_entry_number == last
    caravan.run_commands("force undo 2")
    assert "one" in caravan.compose_report("Amina")


def test_the_public_post_has_only_what_everyone_was_told(caravan):
    caravan.run_commands("tell everyone A comet.\ntell Amina A secret.")
    assert "A comet." in caravan.compose_report("everyone")
    assert "secret" not in caravan.compose_report("everyone")


def test_a_revealed_event_comes_without_its_arithmetic(caravan):
    [entry] = caravan.campaign.execute_command("travel Red 7")
    caravan.run_commands(f"reveal {entry.number} Amina")
    assert "day 10: Red Tents travels.\n" in caravan.compose_report("Amina")
    assert "Water" not in caravan.compose_report("Amina")


def test_an_undone_event_cannot_be_revealed(caravan):
    [entry] = caravan.campaign.execute_command("travel Red 7")
    with pytest.raises(RuleViolationError, match="taken back"):
        caravan.run_commands(f"undo\nreveal {entry.number} Amina")


def test_a_post_asks_only_the_sides_own_question(caravan):
    caravan.run_commands("travel Blue 8")
    assert "Your decision\n  Dig or wait?" in caravan.compose_report("Amina")
    assert "Dig or wait?" not in caravan.compose_report("Omar")


def test_orders_are_accepted_all_or_none(caravan):
    caravan.run_commands("travel Red 1")
    before = caravan.world.tables
    with pytest.raises(RuleViolationError):
        caravan.campaign.execute_command('accept Amina orders="travel Blue 5\ntravel Blue 5"')
    assert (caravan.world.tables, get_submission_status(caravan.world)) == (before, {"amina": False, "omar": False})
    caravan.campaign.execute_command('accept Amina orders="travel Blue 5\nforce travel Blue 5"')
    assert get_submission_status(caravan.world) == {"amina": True, "omar": False}


def test_news_of_a_branch_restored_after_the_copy_goes_into_the_next_post(caravan):
    caravan.run_commands("tell Amina storm\npoint stormy\nundo\nnote calm")
    remember_copy(caravan.campaign.store, compose_post(caravan.campaign.store, "amina", MarkupFormat.TEXT))
    caravan.run_commands("restore stormy\nsent Amina")
    assert "storm" in caravan.compose_report("Amina")


@pytest.mark.parametrize("note_count", [0, 20])
def test_a_copy_does_not_outlive_its_history(caravan, note_count):
    remember_copy(caravan.campaign.store, compose_post(caravan.campaign.store, "amina", MarkupFormat.TEXT))
    for name in ("journal", "checkpoints"):
        shutil.rmtree(caravan.campaign.directory / name)
    driver = CampaignDriver(open_campaign(caravan.campaign.directory))
    assert (
        "the flood"
        in driver.run_commands("tell Amina the flood\n" + "note filler\n" * note_count + "sent Amina").split("sent")[1]
    )


def test_posts_keep_the_campaigns_language_in_any_console(create_driver):
    with use_language("ru"):
        driver = create_driver("caravan", demo=True)
    assert driver.compose_report("Amina").startswith("Сводка")
    assert driver.compose_report("everyone").startswith("Для всех")
    driver.run_commands("edit campaign language=pl\nedit side Omar language=en")
    assert driver.compose_report("Amina").startswith("Raport")
    assert driver.compose_report("Omar").startswith("Report")


@pytest.mark.parametrize("name", ["[url=http://example.org]x[/url]", "[/quote]", "[\u200bb]x", "[ b]x", "[*]"])
def test_a_tag_in_a_name_stays_inert_after_punbb_deletes_zero_width_spaces(caravan, name):
    caravan.run_commands(f'edit side Amina name="{name}"')
    title = caravan.compose_report("@amina", "bbcode").splitlines()[0].replace("\u200b", "").removeprefix("[b]")
    assert title.removesuffix("[/b]").count("[\u2060") == name.count("[")


@pytest.mark.parametrize("format", ["text", "markdown", "bbcode"])
def test_a_mention_in_users_text_notifies_nobody(caravan, format):
    caravan.run_commands("tell Amina Run, @everyone, and hide@here.")
    assert "Run, @\u2060everyone, and hide@\u2060here." in caravan.compose_report("Amina", format)
