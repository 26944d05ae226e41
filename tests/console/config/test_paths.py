"""A campaign is found by the name that it was given, in the console or on the command line."""

import pytest
from click.testing import CliRunner

from gmdesk.cli.root import run_gmdesk
from gmdesk.config import paths
from gmdesk.tui.screens.campaign_picker import open_campaign_picker
from gmdesk_rules.engine.campaign.lifecycle import create_campaign
from tests.support.screen import ScreenDriver


def invoke_cli(*arguments):
    return CliRunner().invoke(run_gmdesk, arguments)


def create_in_console(title):
    screen = ScreenDriver()
    open_campaign_picker(screen.stack, screen.open_campaign)
    return screen.type_text(f"new\ncaravan\n{title}\n")


def create_on_command_line(title):
    return invoke_cli("new", title, "--ruleset", "caravan")


@pytest.mark.parametrize("create", [create_in_console, create_on_command_line])
@pytest.mark.parametrize("title", ["Герат", "Осада Герата, 1838", "Żółć", "!!!", "Long " * 12 + "war"])
def test_a_campaign_is_found_by_its_title_in_any_case(create, title):
    create(title)
    for name in (title, title.upper(), title.lower()):
        assert title in invoke_cli("show", name).output
    assert invoke_cli("show", title).exit_code == 0


def test_a_title_with_a_slash_is_found():
    create_in_console("My war / 2")
    assert invoke_cli("show", "my war / 2").exit_code == 0


def test_the_console_and_the_command_line_refuse_each_others_names():
    create_in_console("Герат")
    create_on_command_line("Old War")
    assert "already exists" in create_on_command_line("ГЕРАТ").output
    create_in_console("old war")
    assert sorted(directory.name for directory in paths.list_campaign_directories()) == ["Old War", "герат"]


def test_titles_with_the_same_slug_get_distinct_directories():
    create_in_console("War?")
    create_in_console("War!")
    assert [paths.resolve_campaign_directory(title).name for title in ("war?", "war!")] == ["war", "war-2"]


def test_an_ambiguous_name_lists_directory_names_that_each_resolve():
    for name in ("Герат", "герат"):  # older versions kept the letter case only on the command line
        create_campaign(paths.get_data_directory() / name, "Герат", ["caravan"])
    assert "could mean: Герат, герат" in invoke_cli("show", "ГЕРАТ").output
    assert [paths.resolve_campaign_directory(name).name for name in ("Герат", "герат")] == ["Герат", "герат"]


def test_a_damaged_campaign_does_not_hide_the_others():
    create_in_console("Герат")
    create_in_console("Other")
    (paths.resolve_campaign_directory("other") / "campaign.toml").write_bytes(b'[campaign]\nname = "\xff')
    assert invoke_cli("show", "Герат").exit_code == 0
