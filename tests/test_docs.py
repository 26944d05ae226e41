"""The manual's examples run, its links lead somewhere, and its made pages are current."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from gmdesk_rules import games
from gmdesk_rules.engine.loader import get_default_games
from scripts import examples, reference
from tests.support.games import SHIPPED
from tests.support.screen import ScreenDriver
from tests.support.terminal import GMDESK

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def extract_code_blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def each_page_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if extract_code_blocks(page, language)], ids=lambda page: page.stem
    )


@each_page_with("console-commands")
def test_a_pages_commands_run_in_order_on_the_demo(create_driver, page):
    game = page.stem.partition("-")[0]
    driver = create_driver(*([game] if game in SHIPPED else get_default_games()), demo=True)
    for script in extract_code_blocks(page, "console-commands"):
        before = driver.campaign.last_entry_number
        driver.run_commands(script)
        assert driver.campaign.last_entry_number > before


@each_page_with("sh")
def test_a_pages_shell_examples_run_in_order(page, tmp_path):
    script, path = "".join(extract_code_blocks(page, "sh")), f"{GMDESK.parent}:{os.defpath}"
    shell = ["bash", "-e", "-o", "pipefail", "-c", script]
    done = subprocess.run(shell, cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)[^)]*\)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_reference_and_the_example_campaigns_are_current(tmp_path):
    """`make generated` remakes them."""
    made = reference.build_pages() | examples.build_example_files(tmp_path)
    assert [path.relative_to(ROOT) for path, text in made.items() if path.read_text("utf-8") != text] == []


def test_the_guides_game_is_installed_and_played(create_driver, tmp_path, monkeypatch):
    guide = (ROOT / "docs/adding-a-game.md").read_text("utf-8")
    for name, text in re.findall(r"^```\w+ (\S+)\n(.*?)^```", guide, re.MULTILINE | re.DOTALL):
        (tmp_path / "games" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "games" / name).write_text(text, "utf-8")
    monkeypatch.setattr(games, "__path__", [*games.__path__, str(tmp_path / "games")])
    driver = create_driver("race", demo=True)
    screen = ScreenDriver(driver.campaign)
    assert "Swift reaches 12." in screen.press_keys("escape a tab").type_text("2,3\n").text
    driver.run_commands("dash Swift")
    assert "no stamina left" in str(driver.preview_command("dash Swift").problem)
    assert "Swift reaches 7." in driver.compose_report("Hares")
