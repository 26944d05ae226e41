import asyncio
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from gmdesk.config.preferences import Preferences, Theme, get_preferences_path, read_preferences
from gmdesk.publishing.scp import format_scp_command
from gmdesk.tui.app import ConsoleApp
from gmdesk_rules.engine.errors import InputError
from tests.support.screen import ScreenDriver
from tests.support.terminal import GMDESK


def write_preferences(text):
    get_preferences_path().parent.mkdir(parents=True)
    get_preferences_path().write_bytes(text.encode())


def test_the_file_reads_as_windows_saves_it():
    write_preferences('\ufeffTheme = "Light"\r\n\r\n[keys]\r\n"Ctrl+Z" = "u"\r\nN = "down"\r\n')
    assert read_preferences() == Preferences(Theme.LIGHT, {"ctrl+z": "u", "N": "down"})


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ('them = "dark"', "theme"),
        ('theme = "ligt"', "light"),
        ('[keys]\nx = "escap"', "escape"),
        ("keys = 1", "[keys]"),
    ],
)
def test_a_misspelling_is_an_error_with_a_suggestion(text, hint):
    write_preferences(text)
    with pytest.raises(InputError) as raised:
        read_preferences()
    assert all(part in str(raised.value) for part in (hint, "preferences.toml"))


def test_a_remapped_key_works_is_shown_and_can_still_be_typed(caravan):
    screen = ScreenDriver(caravan.campaign, remapped={"x": "u"})
    assert "x undo" in screen.text
    assert "Note: xx" in screen.type_text(":note xx\n").text
    assert "Undid: note xx" in screen.press_keys("x").text


def test_the_theme_switches_and_is_kept_beside_the_masters_comments(caravan):
    async def collect_background_colours():
        app = ConsoleApp(caravan.campaign, Preferences(Theme.DARK))
        async with app.run_test() as pilot:
            await pilot.press("T")
            return {
                segment.style.bgcolor.number for line in app.canvas.render_lines(app.size.region) for segment in line
            }

    write_preferences('# mine\ntheme = "dark"\n')
    assert asyncio.run(collect_background_colours()) == {231}
    assert get_preferences_path().read_text() == 'theme = "light"\n# mine\n'


@pytest.mark.parametrize("host", ["desk", "gm@example.org", "[2001:db8::1]"])
def test_the_host_preference_replaces_the_servers_address_and_port(host, monkeypatch):
    monkeypatch.setenv("SSH_CONNECTION", "192.0.2.1 50000 192.0.2.2 2222")
    write_preferences(f'host = "{host}"')
    assert shlex.split(format_scp_command(Path("/saves/post.txt"))) == ["scp", f"{host}:/saves/post.txt", "."]


@pytest.mark.parametrize("value", ['"-P"', '"desk:22"', '"my desk"', "22"])
def test_an_invalid_host_is_an_error(value):
    write_preferences(f"host = {value}")
    with pytest.raises(InputError, match="host must be"):
        read_preferences()


def test_the_command_line_reads_the_host_without_importing_textual(create_driver):
    write_preferences('host = "desk"\n[keys]\nf5 = "space"\n')
    command = [sys.executable, "-X", "importtime", GMDESK, "backup", create_driver("overlords").campaign.directory]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert result.stdout.startswith("scp desk:/")
    assert "textual" not in result.stderr
