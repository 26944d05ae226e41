"""The current state of a campaign directory: its newest checkpoint and the entries after it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

lazy from filelock import BaseFileLock, FileLock

from gmdesk_rules.engine.errors import SaveError
from gmdesk_rules.engine.loader import create_world
from gmdesk_rules.engine.state.changes import Change, Tables, apply_changes, reverse_changes
from gmdesk_rules.engine.state.core import CampaignSettings
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.storage.checkpoints import Snapshot, list_checkpoints, read_checkpoint
from gmdesk_rules.engine.storage.drafts import DraftStore
from gmdesk_rules.engine.storage.entries import Entry
from gmdesk_rules.engine.storage.files import convert_disk_errors
from gmdesk_rules.engine.storage.journal import Journal
from gmdesk_rules.engine.text import Message, say

LOCK_TIMEOUT_SECONDS = 10


class CampaignStore:
    """Loading applies recorded changes and never reruns a rule. `world` is for reading only."""

    def __init__(self, directory: Path, lock: BaseFileLock | None = None) -> None:
        """`lock` is the campaign's lock, if the caller already holds it."""
        self.directory = directory
        self._held_lock = lock
        self.drafts = DraftStore(directory)
        self.notices: list[Message] = []
        self.torn_entry_number = 0
        """The number of the torn entry that was moved to a backup, or 0."""
        with convert_disk_errors(directory):
            newest = read_checkpoint(list_checkpoints(directory)[-1])
            self.checkpoint_entry_number = newest.entry_number
            self.world = create_world(newest.tables)
            self.journal = Journal(directory, newest.entry_number)
            self.latest_entry = (
                self.journal.read_entry(newest.entry_number) if newest.entry_number else Entry(command="")
            )
        self.read_new_entries()

    @property
    def snapshot(self) -> Snapshot:
        return Snapshot(self.journal.last_number, self.world.tables)

    def read_new_entries(self) -> None:
        """Apply the entries that other writers have appended. This waits for the lock only if one is half-written."""
        with convert_disk_errors(self.directory):
            self._apply_new_entries()
            if self.journal.has_unread_bytes():
                with self.lock_for_writing():
                    pass

    @contextmanager
    def lock_for_writing(self) -> Iterator[None]:
        """Hold the campaign's lock, with all appended entries applied. The block must not wait for input."""
        with convert_disk_errors(self.directory):
            try:
                self._lock.acquire()
            except TimeoutError as error:
                raise SaveError(say("Another gmdesk is stuck writing to {path}.", path=str(self.directory))) from error
            try:
                self._apply_new_entries()
                if self.journal.has_unread_bytes():
                    self._repair_tail()
                yield
            finally:
                self._lock.release()

    def append_entry(self, entry: Entry) -> Entry:
        """Number `entry`, save it, and only then apply it to `world`."""
        entry.number = self.journal.last_number + 1
        entry.at = datetime.now(UTC).strftime("%Y-%m-%d %H:%M:%SZ")
        if entry.kind == "action":
            entry.follows, entry.undo = self.latest_entry.undo, entry.number
        elif entry.kind == "undo":
            entry.follows, entry.redo = self.latest_entry.redo, entry.number
        world = self._derive_world(entry.changes)
        self.journal.append_entry(entry)
        self.world, self.latest_entry = world, entry
        return entry

    def compute_state_after(self, number: int) -> Tables:
        """Return the state after the entry `number`, by reversing the later entries."""
        later = (self.journal.read_entry(n) for n in range(self.journal.last_number, number, -1))
        return apply_changes(
            self.world.tables, (change for entry in later for change in reverse_changes(entry.changes))
        )

    def _apply_new_entries(self) -> None:
        if entries := self.journal.read_new_entries():
            self.world = self._derive_world([change for entry in entries for change in entry.changes])
            self.latest_entry = entries[-1]

    def _derive_world(self, changes: Sequence[Change]) -> World:
        """Return the current world with `changes` applied. A change of the settings may add or remove a game."""
        world = self.world.create_fork(changes)
        return (
            create_world(world.tables) if any(change.table == CampaignSettings.table for change in changes) else world
        )

    def _repair_tail(self) -> None:
        backup = self.journal.move_tail_to_backup()
        self.torn_entry_number = self.journal.last_number + 1
        self.notices.append(
            say(
                "The journal's last entry was torn, and is set aside as {path}. All before it is whole.",
                path=str(backup),
            )
        )

    @cached_property
    def _lock(self) -> BaseFileLock:
        return self._held_lock or create_campaign_lock(self.directory)


def create_campaign_lock(directory: Path) -> BaseFileLock:
    return FileLock(directory / ".lock", timeout=LOCK_TIMEOUT_SECONDS, mode=0o600)
