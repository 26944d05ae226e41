"""Checking a whole campaign, including the history that opening never reads."""

from collections.abc import Iterator

from gmdesk_rules.engine.actions.act import ProgressCallback
from gmdesk_rules.engine.errors import SaveError
from gmdesk_rules.engine.state.changes import Change, apply_changes
from gmdesk_rules.engine.storage.checkpoints import list_checkpoints, read_checkpoint
from gmdesk_rules.engine.storage.document import build_document, validate_document
from gmdesk_rules.engine.storage.files import convert_disk_errors
from gmdesk_rules.engine.storage.store import CampaignStore
from gmdesk_rules.engine.text import say


def verify_history(store: CampaignStore, on_progress: ProgressCallback = lambda done, total: None) -> None:
    """Replay the journal from the first checkpoint, compare each later one, and validate the current state."""

    def read_changes(first: int, last: int) -> Iterator[Change]:
        for number in range(first, last + 1):
            on_progress(number, store.journal.last_number)
            yield from store.journal.read_entry(number).changes

    with convert_disk_errors(store.directory):
        snapshots = [read_checkpoint(path) for path in list_checkpoints(store.directory)]
        done, tables = snapshots[0]
        for entry_number, expected in [*snapshots[1:], store.snapshot]:
            if not done <= entry_number <= store.journal.last_number:
                continue
            done, tables = entry_number, apply_changes(tables, read_changes(done + 1, entry_number))
            if tables != expected:
                raise SaveError(say("The journal and the checkpoints disagree at entry {entry}.", entry=entry_number))
    validate_document(build_document(store.world.tables))
