"""Campaigns as each format saved them, with their histories. These files are never remade."""

import io
import shutil
import tomllib
import zipfile

import pytest
from babel.messages import mofile

from gmdesk.presenters.tabs import list_tabs
from gmdesk_rules.engine.campaign.backups import restore_backup
from gmdesk_rules.engine.loader import get_games
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.storage.audit import verify_history
from gmdesk_rules.engine.storage.files import FORMAT
from scripts import messages
from tests.support.campaign import CampaignDriver
from tests.support.formats import FORMATS_DIRECTORY
from tests.support.games import SHIPPED

FIXTURES = sorted(FORMATS_DIRECTORY.glob("*/*.zip"))
each_fixture = pytest.mark.parametrize("path", FIXTURES, ids=lambda path: f"{path.parent.name}-{path.stem}")


def list_message_ids(value):
    """Yield the id of each message that is nested in the saved `value`."""
    if isinstance(value, dict) and "_" in value:
        yield (value["_"], value["_n"]) if "_n" in value else value["_"]
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from list_message_ids(item)


def list_translated_ids(game, language):
    """Return the ids in the compiled catalogues that a campaign of `game` loads."""
    directories = (messages.ENGINE, messages.GAMES / game)
    catalogues = [io.BytesIO((directory / "locale" / f"{language}.mo").read_bytes()) for directory in directories]
    ids = [message.id for file in catalogues for message in mofile.read_mo(file)]
    return {id if isinstance(id, str) else tuple(id) for id in ids}


def test_todays_format_has_a_campaign_of_each_game():
    assert sorted(path.stem for path in (FORMATS_DIRECTORY / str(FORMAT)).glob("*.zip")) == SHIPPED


@each_fixture
def test_a_saved_campaign_opens_whole_and_plays_on(path, tmp_path):
    driver = CampaignDriver(restore_backup(path, tmp_path / "campaign", lambda done, total: None))
    verify_history(driver.campaign.store)
    saved = driver.world.tables
    shown = "".join(driver.render_pane(tab.id) for tab in list_tabs(get_games(driver.world)))
    assert all(side.name in shown and side.name in driver.compose_report(f"@{side.id}") for side in driver.world[Side])
    driver.run_commands("roll 3d6\nforce undo 6\nredo 5")
    assert driver.world.tables == saved


@each_fixture
@pytest.mark.parametrize("language", messages.LANGUAGES)
def test_every_message_of_a_saved_history_is_still_translated(path, language):
    with zipfile.ZipFile(path) as archive:
        documents = [tomllib.loads(archive.read(name).decode()) for name in archive.namelist()]
    saved_ids = set(filter(messages.has_words, list_message_ids(documents)))
    assert len(saved_ids) > 50
    assert saved_ids - list_translated_ids(path.stem, language) == set()


@pytest.mark.parametrize("language", messages.LANGUAGES)
def test_rewording_every_message_keeps_the_old_translations(tmp_path, monkeypatch, language):
    expected_ids = list_translated_ids("airships", language)
    for name, source in (("engine", messages.ENGINE), ("airships", messages.GAMES / "airships")):
        shutil.copytree(source / "locale", tmp_path / name / "locale")
        kept_keys = [
            (message.context, message.id) for message in messages.read_catalogue(source, language) if message.context
        ]
        for _ in range(2):
            reworded = messages.build_updated_catalogue(tmp_path / name, language, [*kept_keys, (None, "Reworded.")])
            messages.write_catalogue(tmp_path / name, language, reworded)
        messages.compile_catalogue(tmp_path / name, language)
    monkeypatch.setattr(messages, "ENGINE", tmp_path / "engine")
    monkeypatch.setattr(messages, "GAMES", tmp_path)
    assert list_translated_ids("airships", language) == expected_ids
