import errno
import os
import shutil
import stat
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmdesk_rules.engine.actions.events import Event
from gmdesk_rules.engine.campaign.lifecycle import open_campaign
from gmdesk_rules.engine.errors import ConcurrentModificationError, RuleViolationError, SaveError
from gmdesk_rules.engine.state.changes import Change
from gmdesk_rules.engine.storage import journal
from gmdesk_rules.engine.storage.audit import verify_history
from gmdesk_rules.engine.storage.checkpoints import list_checkpoints
from gmdesk_rules.engine.storage.entries import Entry, decode_entry, encode_entry
from gmdesk_rules.engine.storage.files import CHECKSUM_LINE
from gmdesk_rules.engine.text import say


def list_segments(campaign):
    return sorted((campaign.directory / "journal").iterdir())


def read_files(directory):
    return {path: path.read_bytes() for path in directory.rglob("*.toml")}


@pytest.fixture
def long_campaign(caravan, monkeypatch):
    """Seventy entries in segments of twenty, with checkpoints at 30 and 60."""
    monkeypatch.setattr(journal, "SEGMENT_ENTRIES", 20)
    while caravan.campaign.last_entry_number < 70:
        caravan.run_commands("dig Blue")
        if caravan.campaign.last_entry_number % 30 == 0:
            caravan.campaign.flush_snapshots()
    return caravan.campaign


def test_reopening_finds_everything_without_any_closing(long_campaign):
    assert open_campaign(long_campaign.directory).store.snapshot == long_campaign.store.snapshot


def test_every_file_is_toml_and_private(long_campaign):
    files = read_files(long_campaign.directory)
    assert all(tomllib.loads(data.decode()) for data in files.values())
    assert {stat.S_IMODE(path.stat().st_mode) for path in files} == {0o600}
    assert stat.S_IMODE(long_campaign.directory.stat().st_mode) == 0o700


def test_undo_and_redo_are_unlimited_and_cross_restarts(long_campaign):
    end = long_campaign.world.tables
    assert len(open_campaign(long_campaign.directory).execute_command("undo all")) == 70
    reopened = open_campaign(long_campaign.directory)
    assert "sides" not in reopened.world.tables
    reopened.execute_command("redo all")
    assert reopened.world.tables == end
    verify_history(reopened.store)


def test_a_new_action_ends_redo(caravan):
    caravan.run_commands("note a\nundo\nnote b")
    with pytest.raises(RuleViolationError, match="nothing to redo"):
        caravan.run_commands("redo")
    assert "Undid: travel" in caravan.run_commands("undo 2")


def test_opening_reads_no_old_history_but_checking_does(long_campaign):
    first = list_segments(long_campaign)[0]
    first.write_bytes(first.read_bytes().replace(b"Amina", b"Amino"))
    reopened = open_campaign(long_campaign.directory)
    with pytest.raises(SaveError, match="entry 1 is damaged"):
        verify_history(reopened.store)


@pytest.mark.parametrize("cut", [1, 9, 20, 21, 60, 120])
def test_a_torn_last_entry_is_set_aside_and_announced(caravan, cut):
    before = caravan.campaign.store.snapshot
    caravan.run_commands("dig Blue")
    caravan.campaign.flush_snapshots()
    [segment] = list_segments(caravan.campaign)
    segment.write_bytes(segment.read_bytes()[:-cut])
    reopened = open_campaign(caravan.campaign.directory)
    assert (reopened.store.snapshot, reopened.state_file.conflict) == (before, None)
    assert "was torn" in str(reopened.take_notices()[0])
    assert b"dig" in next((reopened.directory / "backups").glob("torn-*")).read_bytes()
    reopened.execute_command("note life goes on")
    verify_history(open_campaign(reopened.directory).store)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data.replace(b"Humpy", b"Dumpy"),
        lambda data: data[: data.rindex(b"\n[entry.6]\n") - 3] + data[data.rindex(b"\n[entry.6]\n") :],
        lambda data: data[: data.index(b"[entry.2]\n")] + data[data.index(b"[entry.3]\n") :],
    ],
    ids=["a changed letter", "a broken checksum line", "a missing entry"],
)
def test_damage_before_the_last_entry_is_an_error_and_nothing_is_touched(caravan, damage):
    [segment] = list_segments(caravan.campaign)
    segment.write_bytes(damage(segment.read_bytes()))
    before = read_files(caravan.campaign.directory)
    with pytest.raises(SaveError, match="is damaged or missing"):
        open_campaign(caravan.campaign.directory)
    assert read_files(caravan.campaign.directory) == before


def test_a_missing_segment_is_an_error(long_campaign):
    list_checkpoints(long_campaign.directory)[-1].unlink()
    list_segments(long_campaign)[2].unlink()
    with pytest.raises(SaveError, match="entry 41 is damaged or missing"):
        open_campaign(long_campaign.directory)


def test_a_damaged_checkpoint_is_an_error_whose_advice_works(long_campaign):
    newest = list_checkpoints(long_campaign.directory)[-1]
    newest.write_bytes(newest.read_bytes()[:-40])
    with pytest.raises(SaveError, match="Move the file away"):
        open_campaign(long_campaign.directory)
    newest.unlink()
    assert open_campaign(long_campaign.directory).store.snapshot == long_campaign.store.snapshot


def test_a_journal_without_checkpoints_is_not_taken_for_a_new_campaign(caravan):
    shutil.rmtree(caravan.campaign.directory / "checkpoints")
    with pytest.raises(SaveError, match="lost its checkpoints"):
        open_campaign(caravan.campaign.directory)


@pytest.mark.parametrize("failing", ["write", "fsync"])
def test_a_failed_write_refuses_the_action_and_leaves_no_trace(caravan, monkeypatch, failing):
    write, before, files = os.write, caravan.campaign.store.snapshot, read_files(caravan.campaign.directory)

    def full_disk(descriptor, data=b""):
        if data and not data.startswith(b"[entry"):
            return write(descriptor, data)
        write(descriptor, data[:50])
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, failing, full_disk)
        with pytest.raises(SaveError, match="No space left"):
            caravan.run_commands("dig Blue")
    assert (caravan.campaign.store.snapshot, read_files(caravan.campaign.directory)) == (before, files)
    assert caravan.campaign.execute_command("dig Blue")[0].number == before.entry_number + 1


def test_a_writer_first_catches_up_with_another(caravan):
    other = open_campaign(caravan.campaign.directory)
    caravan.run_commands("travel Blue 3")
    other.execute_command("travel Blue 2")
    caravan.campaign.load_external_changes()
    assert caravan.world.tables["caravan.caravans"]["blue-tents"]["water"] == 3


def test_undo_refuses_once_the_journal_has_moved_past_the_screen(caravan):
    seen = caravan.campaign.last_entry_number
    open_campaign(caravan.campaign.directory).execute_command("note from elsewhere")
    with pytest.raises(ConcurrentModificationError):
        caravan.campaign.execute_command("undo", expected_entry_number=seen)
    assert caravan.campaign.last_entry_number == seen + 1


@given(st.text(st.characters(exclude_categories=["Cs"])) | st.just('x"\n# checksum 00000000\n[entry.9]\n\x7f\\'))
def test_any_text_comes_back_from_a_record_and_stays_on_its_line(text):
    event = Event(text=say("{text}", text=text), when=say("now"))
    entry = Entry(number=1, command=text, events=(event,), changes=(Change("t", text, None, {text: text}),))
    record = encode_entry(entry)
    assert decode_entry(record).model_dump() == entry.model_dump()
    assert decode_entry(record).changes == entry.changes
    assert len(CHECKSUM_LINE.findall(record)) == 1
