"""A master's evening by keys alone, at 80x24."""

from gmdesk_rules.engine.state.core import Stop
from gmdesk_rules.engine.text import use_language
from gmdesk_rules.games.highfleet.state.settings import Clock
from tests.support.screen import ScreenDriver

POSTS = {
    "Asel": "[b]Заявка:[/b] ремонт всех, потом 2 гекса на 6 часов. Угощаю команду чаем.",
    "Borz": "Два часа стоим, радар по воздуху.",
    "Zarema": "[s]3 на 2[/s] Стоим 4 часа.",
}


def test_a_round_goes_from_pasted_posts_to_posts_and_maps_in_russian(create_driver):
    driver = create_driver("highfleet", demo=True)
    driver.run_commands("edit campaign language=ru")
    driver.run_commands(
        "edit clock stops contact=no meeting=no signals=no alarm=no strike=no salvage=no\nhalt Talon\nhalt Cobra"
    )
    with use_language("ru"):
        screen = ScreenDriver(driver.campaign).press_keys("F")
        for post in POSTS.values():
            assert "✓" in screen.press_keys("o").paste_text(post).text
            screen.press_keys("a down")
        assert "Asel," not in screen.text.split("\n")[0]
        screen.type_text(":force run end\n").press_keys("escape escape home")
        for _ in POSTS:
            assert "scp " in screen.press_keys("s").text
            screen.press_keys("m down")
    exports = driver.campaign.directory / "exports"
    for name in POSTS:
        assert "События" in next(exports.glob(f"to-{name.lower()}.*")).read_text("utf-8")
        assert (exports / f"to-{name.lower()}-map.png").read_bytes().startswith(b"\x89PNG")
        assert "News" not in driver.compose_report(name)


def test_an_answer_with_nothing_to_show_leads_straight_to_the_next_stop(create_driver):
    driver = create_driver("highfleet", demo=True)
    screen = ScreenDriver(driver.campaign).press_keys("space")
    assert len(driver.world[Stop]) == 2
    assert "for Borz to decide" in screen.press_keys("enter").text
    assert "to decide" not in screen.press_keys("enter").text


def test_space_runs_the_clock_from_the_forum_after_a_look_at_the_board(create_driver):
    driver = create_driver("highfleet", demo=True)
    before = driver.world.get_singleton(Clock).now
    ScreenDriver(driver.campaign).press_keys("7 F space")
    assert driver.world.get_singleton(Clock).now > before


def test_opening_a_battle_shows_its_board(create_driver):
    driver = create_driver("highfleet", demo=True)
    driver.run_commands("fleet Gathering Kish Jackal name=Raider role=strike")
    assert "╭ Battle" in ScreenDriver(driver.campaign).type_text(":battle Asel Raider\n").text
