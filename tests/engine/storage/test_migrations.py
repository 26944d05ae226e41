import errno
import os
import shutil
import signal
import zipfile
from itertools import count

import pytest

from gmdesk_rules.engine.campaign.lifecycle import build_initial_tables, open_campaign
from gmdesk_rules.engine.campaign.rescue import salvage_campaign
from gmdesk_rules.engine.errors import SaveError
from gmdesk_rules.engine.reports.posts import list_unsent_news
from gmdesk_rules.engine.state.changes import apply_changes, reverse_changes
from gmdesk_rules.engine.state.core import CampaignSettings, Correspondence, Stop
from gmdesk_rules.engine.storage.audit import verify_history
from gmdesk_rules.engine.storage.checkpoints import list_checkpoints, read_campaign_format, write_checkpoint
from gmdesk_rules.engine.storage.document import build_document, validate_document
from gmdesk_rules.engine.storage.drafts import Draft, DraftStore
from gmdesk_rules.engine.storage.entries import Entry, decode_entry
from gmdesk_rules.engine.storage.files import FORMAT
from gmdesk_rules.engine.storage.journal import scan_intact_records
from gmdesk_rules.engine.storage.migrations import steps
from gmdesk_rules.engine.storage.store import CampaignStore
from gmdesk_rules.engine.text import use_language
from tests.support.campaign import CampaignDriver
from tests.support.formats import read_files, unpack_fixture

FORMAT_1_GAMES = ["airships", "hapesire", "highfleet", "overlords"]


@pytest.fixture
def directory(tmp_path):
    return unpack_fixture("airships", tmp_path / "campaign")


def list_entries(directory):
    return [decode_entry(record) for record in scan_intact_records(directory).values()]


def truncate_history(directory, last_number):
    """Leave the format-1 campaign as it was after entry `last_number`."""
    records = scan_intact_records(directory)
    (directory / "journal/00000001.toml").write_bytes(b"".join(records[n] for n in range(1, last_number + 1)))
    for path in [*list_checkpoints(directory)[1:], directory / "campaign.toml", directory / "points.toml"]:
        path.unlink()


def upgrade_until_killed(directory, kill_index):
    """Upgrade in a child process that is killed at its write number `kill_index`. Return whether it was killed."""
    if not (child_id := os.fork()):
        indexes = count()

        def kill_before(function):
            def call_or_kill(*arguments, **options):
                if next(indexes) == kill_index:
                    os.kill(os.getpid(), signal.SIGKILL)
                return function(*arguments, **options)

            return call_or_kill

        try:
            os.replace, os.rmdir = kill_before(os.replace), kill_before(os.rmdir)
            open_campaign(directory).flush_snapshots()
        finally:
            os._exit(0)
    return os.waitpid(child_id, 0)[1] == signal.SIGKILL


@pytest.mark.parametrize("game", FORMAT_1_GAMES)
def test_the_history_news_and_restore_points_survive(game, tmp_path):
    directory = unpack_fixture(game, tmp_path / "campaign")
    old_entries, old_posts = list_entries(directory), CampaignStore(directory).world.tables[Correspondence.table]
    campaign = open_campaign(directory)
    assert read_campaign_format(directory) == FORMAT
    assert campaign.state_file.conflict is None
    assert [entry.model_dump() for entry in list_entries(directory)] == [entry.model_dump() for entry in old_entries]
    assert {id: len(list_unsent_news(campaign.store, id)) for id in old_posts} == {
        id: row["news"] for id, row in old_posts.items()
    }
    campaign.execute_command("force restore before the notes")
    assert campaign.store.latest_entry.undo == campaign.restore_points.read_points()["before the notes"]
    verify_history(campaign.store)


@pytest.mark.parametrize("game", FORMAT_1_GAMES)
def test_every_row_that_undo_can_reach_is_as_the_current_models_save_it(game, tmp_path):
    campaign = open_campaign(unpack_fixture(game, tmp_path / "campaign"))
    tables, kinds = campaign.world.tables, campaign.world.schema.entity_types
    assert validate_document(build_document(tables)) == tables
    for entry in reversed(list_entries(campaign.directory)):
        tables = apply_changes(tables, reverse_changes(entry.changes))
        for table, id, _, _ in entry.changes:
            if (row := tables.get(table, {}).get(id)) is not None:
                assert kinds[table].model_validate(row).dump_row() == row


@pytest.mark.parametrize("game", ["highfleet", "overlords"])
def test_a_waiting_stop_survives_and_takes_its_answer(game, tmp_path):
    directory = unpack_fixture(game, tmp_path / "campaign")
    entries = list_entries(directory)
    truncate_history(directory, next(e.number for e in entries if any(c.table == Stop.table for c in e.changes)))
    old_questions = [row["question"] for row in CampaignStore(directory).world.tables[Stop.table].values()]
    driver = CampaignDriver(open_campaign(directory))
    assert [row["question"] for row in driver.world.tables[Stop.table].values()] == old_questions
    stop, *_ = driver.world[Stop]
    assert f"Decided: {stop.answers[0].label}" in driver.run_commands(f"decide {stop.id} {stop.answers[0].key}")


def test_a_step_that_renames_a_field_converts_each_partial_change(directory, monkeypatch):
    def rename_news(table, row):
        return {"unsent" if name == "news" else name: value for name, value in row.items()}

    expected_counts = [
        row["news"] for row in CampaignStore(directory).compute_state_after(30)[Correspondence.table].values()
    ]
    monkeypatch.setattr(steps, "_load_game_steps", lambda rulesets: [{2: rename_news}])
    store = open_campaign(directory).store
    assert [row["unsent"] for row in store.compute_state_after(30)[Correspondence.table].values()] == expected_counts


def test_the_original_is_backed_up_first_and_the_master_is_told(directory):
    original_files = read_files(directory)
    [notice] = open_campaign(directory).take_notices()
    [backup_path] = (directory / "backups").iterdir()
    with zipfile.ZipFile(backup_path) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == original_files
    assert str(backup_path) in str(notice)
    assert open_campaign(directory).take_notices() == []


def test_a_kill_at_any_write_loses_nothing(directory, tmp_path):
    expected_directory = shutil.copytree(directory, tmp_path / "expected")
    open_campaign(expected_directory).flush_snapshots()
    for kill_index in count():
        killed_directory = shutil.copytree(directory, tmp_path / f"killed-{kill_index}")
        was_killed = upgrade_until_killed(killed_directory, kill_index)
        open_campaign(killed_directory).flush_snapshots()
        assert read_files(killed_directory) == read_files(expected_directory)
        assert list(killed_directory.glob(".upgrade*")) == []
        if not was_killed:
            break
    assert kill_index > 8


def test_a_full_disk_leaves_the_old_format_whole(directory, monkeypatch):
    original_files, replace = read_files(directory), os.replace

    def fail_on_checkpoints(source, target):
        if "checkpoints" in str(target):
            raise OSError(errno.ENOSPC, "No space left on device")
        replace(source, target)

    monkeypatch.setattr(os, "replace", fail_on_checkpoints)
    with pytest.raises(SaveError, match="No space left"):
        open_campaign(directory)
    assert read_files(directory) == original_files


def test_a_pending_hand_edit_is_taken_in(directory):
    file = directory / "campaign.toml"
    file.write_text(file.read_text().replace('format = "BBCode"', 'format = "Markdown"'))
    campaign = open_campaign(directory)
    assert campaign.store.latest_entry.changes == (("campaign", "-", {"format": "BBCode"}, {"format": "Markdown"}),)


def test_a_torn_last_entry_is_set_aside_as_usual(directory):
    entry_count = len(list_entries(directory))
    with (directory / "journal/00000001.toml").open("ab") as segment:
        segment.write(b"[entry.%d]\nat = " % (entry_count + 1))
    campaign = open_campaign(directory)
    assert campaign.last_entry_number == entry_count
    assert "was torn" in str(campaign.take_notices()[0])


def test_a_damaged_old_checkpoint_does_not_prevent_the_upgrade(directory):
    list_checkpoints(directory)[0].write_bytes(b"format = 1\n")
    assert open_campaign(directory).last_entry_number == len(list_entries(directory))


def test_damage_in_old_history_does_not_prevent_the_upgrade(directory):
    store = CampaignStore(directory)
    with store.lock_for_writing():
        while store.journal.last_number < 210:
            store.append_entry(Entry(command="note filler"))
    write_checkpoint(directory, 210, store.snapshot.format_toml().replace(f"format = {FORMAT}", "format = 1", 1))
    old_segment = directory / "journal/00000001.toml"
    damaged_data = old_segment.read_bytes().replace(b"command", b"commend", 1)
    old_segment.write_bytes(damaged_data)
    (directory / "campaign.toml").unlink()
    assert open_campaign(directory).last_entry_number == 210
    assert read_campaign_format(directory) == FORMAT
    assert old_segment.read_bytes() == damaged_data


def test_news_told_after_a_format_1_copy_is_kept(directory):
    store = CampaignStore(directory)
    sent_count = store.world[Correspondence]["*"].sent
    values = {"text": "old post", "through": "1", "prose": "", "after": str(sent_count)}
    DraftStore(directory).save_draft(Draft(word="public", typed=values, interrupted=False))
    driver = CampaignDriver(open_campaign(directory))
    assert "old post" in driver.run_commands("sent everyone")
    assert len(list_unsent_news(driver.campaign.store, "*")) == store.world[Correspondence]["*"].news


@pytest.mark.parametrize("game", FORMAT_1_GAMES)
def test_the_state_file_alone_and_a_rescue_are_converted_too(game, tmp_path):
    directory = unpack_fixture(game, tmp_path / "campaign")
    (tmp_path / "alone").mkdir()
    shutil.copy(directory / "campaign.toml", tmp_path / "alone")
    salvage = salvage_campaign(directory)
    expected = open_campaign(directory).world.tables
    assert salvage.snapshot.tables == expected
    assert {**open_campaign(tmp_path / "alone").world.tables, "posts": {}} == {**expected, "posts": {}}


def test_the_upgrade_stores_the_consoles_language_for_english_catalogues(directory):
    with use_language("pl"):
        open_campaign(directory)
    assert open_campaign(directory).world.get_singleton(CampaignSettings).language == "pl"


@pytest.mark.parametrize("language", ["ru", "pl"])
@pytest.mark.parametrize("game", FORMAT_1_GAMES)
def test_the_language_of_the_catalogues_wins_over_the_consoles(game, language):
    with use_language(language):
        tables = build_initial_tables("Test", [game])
    assert steps.infer_language(tables) == language
