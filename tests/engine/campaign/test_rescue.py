import shutil

import pytest

from gmdesk_rules.engine.campaign.lifecycle import open_campaign
from gmdesk_rules.engine.campaign.rescue import create_from_salvage, salvage_campaign
from gmdesk_rules.engine.errors import SaveError
from gmdesk_rules.engine.storage.audit import verify_history
from tests.support.campaign import CampaignDriver


def replace_bytes(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new, 1))


def list_water(salvage):
    return [row["water"] for row in salvage.snapshot.tables["caravan.caravans"].values()]


@pytest.fixture
def directory(caravan):
    return caravan.campaign.directory


@pytest.fixture
def segment(directory):
    return directory / "journal/00000001.toml"


def test_the_salvaged_state_ends_before_the_damage(caravan, directory, segment):
    caravan.run_commands("travel Blue 1")
    expected = caravan.world.tables
    caravan.run_commands("travel Blue 2\ntravel Blue 3")
    replace_bytes(segment, b'"water" = 5', b'"water" = 9')
    with pytest.raises(SaveError, match="entry 8 is damaged"):
        open_campaign(directory)
    assert salvage_campaign(directory).snapshot == (7, expected)


def test_damage_in_the_past_costs_nothing_of_the_current_state(caravan, directory, segment):
    caravan.run_commands("travel Blue 1")
    replace_bytes(segment, b"Humpy", b"Bumpy")
    assert salvage_campaign(directory).snapshot == (7, caravan.world.tables)


@pytest.mark.parametrize("note_count", [0, 30], ids=["first checkpoint only", "checkpoint at the same entry"])
def test_a_hand_edit_is_rescued_when_the_journal_is_gone(caravan, directory, note_count):
    caravan.run_commands("note filler\n" * note_count + "travel Red 1")
    caravan.campaign.flush_snapshots()
    replace_bytes(directory / "campaign.toml", b"water = 8", b"water = 77")
    shutil.rmtree(directory / "journal")
    salvage = salvage_campaign(directory)
    assert list_water(salvage) == [77, 9]
    assert "includes the edits" in str(salvage.notices[0])


@pytest.mark.parametrize("is_damaged", [False, True])
def test_a_hand_edit_of_a_lagging_file_is_merged_with_the_newer_entries(caravan, directory, segment, is_damaged):
    caravan.run_commands("travel Red 1")
    replace_bytes(directory / "campaign.toml", b"water = 8", b"water = 77")
    if is_damaged:
        replace_bytes(segment, b"Humpy", b"Bumpy")
    assert list_water(salvage_campaign(directory)) == [77, 9]


def test_an_unreadable_file_is_left_out_with_its_reason(caravan, directory):
    replace_bytes(directory / "campaign.toml", b"water = 8", b"watter = 77")
    salvage = salvage_campaign(directory)
    assert salvage.snapshot.tables == caravan.world.tables
    assert "watter" in str(salvage.notices[0])


def test_a_truncated_file_deletes_nothing(caravan, directory):
    file = directory / "campaign.toml"
    file.write_text(file.read_text().partition("[caravan.camels")[0])
    assert salvage_campaign(directory).snapshot.tables == caravan.world.tables


def test_a_rescued_campaign_keeps_the_unsent_news(caravan, directory, segment, tmp_path):
    caravan.run_commands("tell Amina old\nsent Amina\ntell Amina,Omar rain\ntell Omar secret\ntell Amina undone\nundo")
    caravan.campaign.flush_snapshots()
    replace_bytes(segment, b"Humpy", b"Bumpy")
    rescued = CampaignDriver(create_from_salvage(salvage_campaign(directory), tmp_path / "rescued"))
    assert rescued.compose_report("Amina") == caravan.compose_report("Amina")
    assert rescued.compose_report("Omar") == caravan.compose_report("Omar")
    verify_history(rescued.campaign.store)


def test_news_that_is_lost_with_the_journal_is_counted(caravan, directory):
    caravan.run_commands("sent Amina\nsent Omar\ntell Amina one\ntell Amina two")
    caravan.campaign.flush_snapshots()
    shutil.rmtree(directory / "journal")
    assert list(map(str, salvage_campaign(directory).notices)) == [
        "Unsent news items that were lost with the journal: 2."
    ]


@pytest.mark.parametrize("prefix", [b"", b"\xef\xbb\xbf"], ids=["CRLF", "BOM and CRLF"])
def test_a_campaign_with_windows_line_ends_opens_plays_on_and_is_rescued(caravan, directory, prefix):
    caravan.run_commands("point start\ntell Amina rain\n" + "dig Blue\n" * 30)
    caravan.campaign.flush_snapshots()
    for path in filter(lambda path: path.is_file(), directory.rglob("*")):
        path.write_bytes(prefix + path.read_bytes().replace(b"\n", b"\r\n"))
    assert salvage_campaign(directory).snapshot == caravan.campaign.store.snapshot
    driver = CampaignDriver(open_campaign(directory))
    assert driver.campaign.store.snapshot == caravan.campaign.store.snapshot
    assert driver.campaign.take_notices() == []
    assert "rain" in driver.compose_report("Amina")
    driver.run_commands("reveal 1 Omar\nrestore start")
    verify_history(open_campaign(directory).store)
