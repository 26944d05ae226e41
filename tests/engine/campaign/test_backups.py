import shutil
import subprocess
import zipfile

import pytest

from gmdesk_rules.engine.campaign import backups
from gmdesk_rules.engine.campaign.lifecycle import open_campaign
from gmdesk_rules.engine.errors import InputError, IrreversibleActionError, RuleViolationError
from gmdesk_rules.engine.storage import archives
from gmdesk_rules.engine.storage.audit import verify_history


def restore_modified_backup(caravan, tmp_path, change=lambda data: data):
    (tmp_path / "backup.zip").write_bytes(change(backups.create_backup(caravan.campaign)))
    return backups.restore_backup(tmp_path / "backup.zip", tmp_path / "again", lambda done, total: None)


def test_a_restore_point_is_reached_from_any_branch(caravan):
    caravan.run_commands("travel Blue 1\npoint Before the storm")
    calm = caravan.world.tables
    caravan.run_commands("travel Blue 2\ntell Amina storm\npoint after")
    stormy = caravan.world.tables
    caravan.run_commands("undo 3\ntravel Red 4\nrestore aft")
    assert (caravan.world.tables, "storm" in caravan.compose_report("Amina")) == (stormy, True)
    caravan.run_commands("restore before the")
    assert (caravan.world.tables, "storm" in caravan.compose_report("Amina")) == (calm, False)
    verify_history(open_campaign(caravan.campaign.directory).store)


def test_a_restore_can_be_taken_back(caravan):
    caravan.run_commands("point start\ntravel Blue 2")
    later = caravan.world.tables
    caravan.run_commands("restore start\ntravel Red 1\nrestore before restoring, entry 7")
    assert caravan.world.tables == later


def test_restoring_past_a_sent_post_and_moving_a_point_both_ask_first(caravan):
    caravan.run_commands("point start\nsent Amina")
    with pytest.raises(IrreversibleActionError):
        caravan.run_commands("restore start")
    with pytest.raises(RuleViolationError, match="already a restore point"):
        caravan.run_commands("point start")
    caravan.run_commands("force point start")
    assert caravan.campaign.restore_points.read_points() == {"start": 7}


def test_a_backup_restores_the_history_and_the_points(caravan, tmp_path):
    caravan.run_commands("point start\ntravel Blue 2")
    again = restore_modified_backup(caravan, tmp_path)
    assert again.world.tables == caravan.world.tables
    again.execute_command("restore start")
    assert again.world.tables["caravan.caravans"]["blue-tents"]["water"] == 8
    assert {path.stat().st_mode & 0o077 for path in [again.directory, *again.directory.rglob("*")]} == {0}


@pytest.mark.parametrize(
    "change", [lambda data: data[:-30], lambda data: data[:99] + b"??" + data[101:], lambda _: b""]
)
def test_a_damaged_backup_makes_no_campaign(caravan, tmp_path, change):
    with pytest.raises(InputError, match="damaged"):
        restore_modified_backup(caravan, tmp_path, change)
    assert not (tmp_path / "again").exists()


def test_a_backup_writes_nothing_but_a_campaigns_own_files(caravan, tmp_path):
    (tmp_path / "backup.zip").write_bytes(backups.create_backup(caravan.campaign))
    with zipfile.ZipFile(tmp_path / "backup.zip", "a") as archive:
        for name in ("../points.toml", "journal/../../1.toml", f"{tmp_path}/campaign.toml", "run.sh"):
            archive.writestr(name, "x")
    backups.restore_backup(tmp_path / "backup.zip", tmp_path / "again", lambda done, total: None)
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and path.read_bytes() == b"x"]


def write_archive(path, files, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", compression) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def patch_central_directory(path, offset, value):
    """Overwrite a field of each member's central directory record."""
    header = b"PK\x01\x02"
    first, *records = path.read_bytes().split(header)
    index = offset - len(header)
    path.write_bytes(header.join([first, *(one[:index] + value + one[index + len(value) :] for one in records)]))


@pytest.mark.parametrize(
    ("file_count", "offset", "value", "cause"),
    [
        (1, 24, (3 * 2**30).to_bytes(4, "little"), "unpacks to 3072 MB.*128 MB a file"),
        (30, 24, (100 * 2**20).to_bytes(4, "little"), "unpacks to 3000 MB.*512 MB in all"),
        (10_001, 8, b"\0", "file count 10001"),
        (1, 8, b"\x01", "is encrypted"),
        (1, 10, b"\x0c", "not compressed with deflate"),
    ],
    ids=["file size", "total size", "file count", "encryption", "bzip2"],
)
def test_a_backup_past_a_limit_is_refused_and_leaves_nothing(tmp_path, file_count, offset, value, cause):
    path = write_archive(tmp_path / "backup.zip", {f"journal/{n:08}.toml": "" for n in range(file_count)})
    patch_central_directory(path, offset, value)
    with pytest.raises(InputError, match=cause):
        backups.restore_backup(path, tmp_path / "again", lambda done, total: None)
    assert list(tmp_path.iterdir()) == [path]


def test_a_backup_that_could_not_be_restored_is_not_made(caravan, monkeypatch):
    monkeypatch.setattr(archives, "MAX_FILE_COUNT", 2)
    with pytest.raises(InputError, match="Copy the campaign's directory"):
        backups.create_backup(caravan.campaign)


def test_a_zipped_campaign_directory_restores_like_a_backup(caravan, tmp_path):
    directory = caravan.campaign.directory
    files = {f"gerat/{path.relative_to(directory)}": path.read_bytes() for path in directory.rglob("*.toml")}
    campaign = backups.restore_backup(write_archive(tmp_path / "gerat.zip", files), tmp_path / "again", lambda *_: None)
    assert campaign.store.snapshot == caravan.campaign.store.snapshot


def test_the_directory_of_a_killed_restore_is_removed_by_the_next(caravan, tmp_path):
    with subprocess.Popen(["true"]) as process:
        abandoned_directory = tmp_path / f".new-campaign-{process.pid}"
        abandoned_directory.mkdir()
    restore_modified_backup(caravan, tmp_path)
    assert not abandoned_directory.exists()


@pytest.mark.parametrize("names", [["journal", "checkpoints"], ["journal"]])
def test_restore_points_do_not_outlive_their_history(caravan, names):
    caravan.run_commands("point before the storm")
    caravan.campaign.flush_snapshots()
    for name in names:
        shutil.rmtree(caravan.campaign.directory / name)
    campaign = open_campaign(caravan.campaign.directory)
    assert "removed with their lost history: before the storm" in str(campaign.take_notices()[0])
    with pytest.raises(InputError, match="No restore point is called"):
        campaign.execute_command("restore before the storm")
