import shutil

import pytest

from gmdesk_rules.engine.campaign.lifecycle import open_campaign
from gmdesk_rules.engine.errors import SaveError
from gmdesk_rules.engine.storage.files import FORMAT
from tests.support.campaign import CampaignDriver


@pytest.fixture
def file(caravan):
    return caravan.campaign.directory / "campaign.toml"


def replace_text(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new, 1))


def list_water(campaign):
    return [row["water"] for row in campaign.world.tables["caravan.caravans"].values()]


def read_backups(file):
    return [path.read_bytes() for path in (file.parent / "backups").iterdir()]


def test_an_edit_of_a_current_file_is_one_undoable_entry(caravan, file):
    replace_text(file, "water = 8", "water = 5  # after the storm")
    edited = file.read_bytes()
    campaign = open_campaign(file.parent)
    assert (list_water(campaign), read_backups(file)) == ([5, 10], [edited])
    assert open_campaign(file.parent).last_entry_number == campaign.last_entry_number
    campaign.execute_command("undo")
    assert list_water(campaign) == [8, 10]


def test_an_open_campaign_takes_an_edit_in_before_its_next_action(caravan, file):
    replace_text(file, "water = 8", "water = 50")
    caravan.run_commands("travel Blue 20")
    assert list_water(caravan.campaign) == [30, 10]


@pytest.mark.parametrize(("choice", "expected"), [("take-edits", [5, 9]), ("drop-edits", [8, 9])])
def test_an_edit_of_a_lagging_file_waits_for_the_master(caravan, file, choice, expected):
    caravan.run_commands("travel Red 1")
    replace_text(file, "water = 8", "water = 5")
    edited = file.read_bytes()
    campaign = open_campaign(file.parent)
    campaign.flush_snapshots()
    assert (list_water(campaign), file.read_bytes()) == ([8, 9], edited)
    assert campaign.state_file.conflict.changes == [("caravan.caravans", "blue-tents", {"water": 8}, {"water": 5})]
    campaign.execute_command(choice)
    assert (list_water(campaign), read_backups(file), open_campaign(file.parent).state_file.conflict) == (
        expected,
        [edited],
        None,
    )


def test_a_file_that_is_cut_short_deletes_nothing_by_itself(caravan, file):
    file.write_text(file.read_text().partition("[caravan.camels")[0])
    campaign = open_campaign(file.parent)
    assert "may be cut short" in str(campaign.state_file.conflict.reason)
    assert "humpy" in campaign.world.tables["caravan.camels"]


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b'"dry season"\n', b'"Dry Season"\n'),
        lambda data: data.replace(b"weight = 0.5", b'weight = "0,5"'),
    ],
    ids=["BOM", "CRLF", "letter case", "decimal comma"],
)
def test_a_file_as_editors_save_it_changes_nothing(caravan, file, resave):
    file.write_bytes(resave(file.read_bytes()))
    assert open_campaign(file.parent).store.snapshot == caravan.campaign.store.snapshot


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("water = 8", "water = = 8", r"line \d+"),
        ("water = 8", "watter = 8", "blue-tents, watter: there is no such key. Did you mean “water”"),
        ("water = 8", 'water = "lots"', "blue-tents, water: .*integer"),
        ("water = 8", "water = true", "blue-tents, water: true or false"),
        ('side = "amina"', 'side = "amira"', "blue-tents.side: sides has no “amira”. Did you mean “amina”"),
        ("[caravan.camels.", "[caravan.camel.", "no such table. Did you mean “caravan.camels”"),
        ('"caravan",', '"caravans",', "No game is called"),
        (f"format = {FORMAT}", f"format = {FORMAT + 1}", "Upgrade gmdesk"),
    ],
)
def test_a_file_that_cannot_be_read_is_never_overwritten(caravan, file, old, new, cause):
    replace_text(file, old, new)
    broken = file.read_bytes()
    with pytest.raises(SaveError, match=f"campaign.toml.*{cause}"):
        open_campaign(file.parent)
    caravan.run_commands("note the open console goes on")
    caravan.campaign.flush_snapshots()
    assert file.read_bytes() == broken


def test_another_encoding_is_named(caravan, file):
    file.write_bytes(file.read_text().replace("Omar", "Омар").encode("cp1251"))
    with pytest.raises(SaveError, match=r"line \d+ is not UTF-8"):
        open_campaign(file.parent)


def test_the_file_alone_opens_as_a_campaign(caravan, file, tmp_path):
    (tmp_path / "copy").mkdir()
    shutil.copy(file, tmp_path / "copy")
    assert open_campaign(tmp_path / "copy").world.tables == caravan.world.tables
    assert open_campaign(tmp_path / "copy").execute_command("travel Blue 1")[0].number == 1


def test_a_deleted_file_is_written_again(caravan, file):
    before = file.read_bytes()
    file.unlink()
    open_campaign(file.parent).flush_snapshots()
    assert file.read_bytes() == before


def play_other_copy(file, tmp_path, script):
    """Return campaign.toml of a copy of the campaign after `script` was played in that copy."""
    driver = CampaignDriver(open_campaign(shutil.copytree(file.parent, tmp_path / "laptop")))
    driver.run_commands(script)
    driver.campaign.flush_snapshots()
    return (driver.campaign.directory / file.name).read_bytes()


@pytest.mark.parametrize("script", ["note a\nnote b", "note a", ""], ids=["behind", "level", "ahead"])
@pytest.mark.parametrize("has_checksum_record", [True, False])
def test_a_file_from_another_copy_is_a_conflict_and_is_kept(caravan, file, tmp_path, script, has_checksum_record):
    other_file = play_other_copy(file, tmp_path, "travel Blue 3")
    caravan.run_commands(script)
    caravan.campaign.flush_snapshots()
    file.write_bytes(other_file)
    if not has_checksum_record:
        (file.parent / "checkpoints/.campaign-checksum").unlink()
    campaign = open_campaign(file.parent)
    campaign.flush_snapshots()
    assert "another copy" in str(campaign.state_file.conflict.reason)
    assert file.read_bytes() == other_file
    campaign.execute_command("take-edits")
    assert list_water(campaign) == [5, 10]
    assert read_backups(file) == [other_file]


def test_an_edited_file_from_another_copy_is_a_conflict(caravan, file, tmp_path):
    other_file = play_other_copy(file, tmp_path, "travel Blue 3")
    caravan.run_commands("travel Red 1")
    caravan.campaign.flush_snapshots()
    file.write_bytes(other_file.replace(b"water = 5", b"water = 4"))
    campaign = open_campaign(file.parent)
    assert "another copy" in str(campaign.state_file.conflict.reason)
    assert list_water(campaign) == [8, 9]


@pytest.mark.parametrize(("choice", "expected"), [("take-edits", [8, 10]), ("drop-edits", [5, 10])])
def test_an_older_file_is_a_conflict_and_costs_no_news(caravan, file, choice, expected):
    older_file = file.read_bytes()
    caravan.run_commands("travel Blue 3\ntell Amina The well is dry.")
    caravan.campaign.flush_snapshots()
    file.write_bytes(older_file)
    driver = CampaignDriver(open_campaign(file.parent))
    assert "older file" in str(driver.campaign.state_file.conflict.reason)
    driver.run_commands(choice)
    assert list_water(driver.campaign) == expected
    assert read_backups(file) == [older_file]
    assert "The well is dry." in driver.compose_report("Amina")


def test_a_kill_before_the_checksum_is_recorded_is_no_conflict(caravan, file):
    record = (file.parent / "checkpoints/.campaign-checksum").read_bytes()
    caravan.run_commands("travel Blue 3")
    caravan.campaign.flush_snapshots()
    (file.parent / "checkpoints/.campaign-checksum").write_bytes(record)
    campaign = open_campaign(file.parent)
    assert campaign.state_file.conflict is None
    assert campaign.take_notices() == []
