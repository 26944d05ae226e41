"""Saving posts and marking them as sent, through the command line."""

import pytest
from click.testing import CliRunner

from gmdesk.cli.root import run_gmdesk


@pytest.fixture
def run_command(caravan):
    def invoke_command(name, *arguments):
        result = CliRunner().invoke(
            run_gmdesk, [name, str(caravan.campaign.directory), *arguments], catch_exceptions=False
        )
        assert result.exit_code == 0, result.output
        return result.stdout

    return invoke_command


def read_exports(driver):
    return {path.name: path.read_text() for path in (driver.campaign.directory / "exports").iterdir()}


@pytest.mark.parametrize("options", [["--save"], []], ids=["saved", "printed"])
def test_reading_a_post_again_does_not_drop_the_news_since_its_copy(run_command, options):
    run_command("report", "--to", "Amina", *options)
    run_command("do", "tell Amina A comet.")
    run_command("report", "--to", "Amina")
    assert "kept for the next post: 1" in run_command("do", "sent Amina")
    assert "A comet." in run_command("report", "--to", "Amina")


def test_a_saved_post_replaces_an_earlier_copy(run_command):
    run_command("report", "--to", "Amina")
    run_command("do", "tell Amina A comet.")
    run_command("report", "--to", "Amina", "--save")
    run_command("do", "sent Amina")
    assert "A comet." not in run_command("report", "--to", "Amina")


@pytest.mark.parametrize("names", [("x" * 40 + " North", "x" * 40 + " South"), ("Red Fleet", "Red-Fleet!"), ("?", "!")])
def test_sides_with_similar_names_get_distinct_files_and_copies(caravan, run_command, names):
    for index, name in enumerate(names):
        run_command("do", f'add side "{name}"', f'tell "{name}" secret {index}')
    run_command("report", "--all", "--save")
    posts = [text for text in read_exports(caravan).values() if "secret" in text]
    assert sorted(text.count("secret") for text in posts) == [1, 1]
    assert "secret 1" not in run_command("do", f'sent "{names[0]}"')


def test_files_are_named_by_the_sides_current_name(caravan, run_command):
    run_command("do", "edit side Amina name=Zara", "edit side Omar name=Amina")
    run_command("report", "--all", "--save")
    exports = read_exports(caravan)
    assert exports["to-zara.txt"].startswith("[b]Report for Zara")
    assert exports["to-amina.txt"].startswith("[b]Report for Amina")


def test_a_saved_post_has_the_forums_markup_so_that_names_stay_text(caravan, run_command):
    run_command("do", "tell Amina [url=x]hi[/url]")
    run_command("report", "--to", "Amina", "--save")
    assert "[\u2060url=x]hi[\u2060/url]" in read_exports(caravan)["to-amina.txt"]
