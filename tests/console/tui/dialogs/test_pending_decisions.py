"""The menu of a stop."""


def test_a_stop_asks_at_once_and_can_wait(caravan, screen):
    assert "Blue Tents is dry." in screen.submit_command("travel Blue 8").text
    assert "waiting: Amina" in screen.close_dialog().text
    assert "Blue Tents digs." in screen.open_pending_stop().confirm_dialog().text
    assert "waiting" not in screen.confirm_dialog().text
