"""Typed commands and quick rolls."""


def test_a_command_that_lacks_fields_opens_its_wizard(screen):
    assert "needed" in screen.submit_command("add caravan Grey").text
    assert "▸Grey" in screen.type_text("om\n").text


def test_a_quick_roll_shows_its_chance_and_repeats(caravan, screen):
    assert "62.5% (5/8)" in screen.type_text("r3d6 vs 10").text
    screen.confirm_dialog().repeat_last_roll()
    assert [caravan.campaign.store.journal.read_entry(n).command for n in (7, 8)] == ["roll 3d6 vs 10"] * 2
