"""Making a one-file backup of a campaign, and restoring one."""

from pathlib import Path

from gmdesk_rules.engine.actions.act import ProgressCallback
from gmdesk_rules.engine.campaign.core import Campaign
from gmdesk_rules.engine.campaign.lifecycle import create_directory_atomically, open_campaign
from gmdesk_rules.engine.storage.archives import check_archive, pack_campaign, unpack_campaign
from gmdesk_rules.engine.storage.audit import verify_history


def create_backup(campaign: Campaign) -> bytes:
    """Return a zip file of `campaign` with its whole history. Raise `InputError` if it exceeds the restore limits."""
    campaign.flush_snapshots()
    with campaign.store.lock_for_writing():
        data = pack_campaign(campaign.directory)
    check_archive(data)
    return data


def restore_backup(archive_path: Path, directory: Path, on_progress: ProgressCallback) -> Campaign:
    """Unpack a backup as a new campaign in `directory`, which is created only if the backup is valid."""
    with create_directory_atomically(directory) as staging_directory:
        unpack_campaign(archive_path, staging_directory)
        campaign = open_campaign(staging_directory, on_progress)
        verify_history(campaign.store, on_progress)
        campaign.flush_snapshots()
    return Campaign(directory)
