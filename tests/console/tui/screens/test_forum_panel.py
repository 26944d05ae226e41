"""Writing posts and accepting orders in the Forum pane."""

from tests.console.steps import list_water_levels


def test_a_post_is_written_copied_and_marked_as_sent(caravan, screen):
    screen.open_prose_editor().type_text("The wind\nrises.").close_dialog().copy_selection()
    assert screen.clipboard.startswith("[b]Report for Amina[/b]\n\nThe wind\nrises.")
    assert "scp " in screen.text
    assert "players have seen" in screen.mark_post_sent().undo_action().text
    assert "The wind" in screen.choose_next_option().text


def test_a_pasted_post_is_corrected_and_accepted_as_one_action(caravan, screen):
    screen.open_orders_editor().paste_text("We ride on.\n[s]We rest.[/s]")
    assert "struck out" in screen.text
    assert "9 needed" in screen.correct_order("travel Blue 9").accept_orders().text
    screen.correct_order("2", delete_count=1).close_dialog()
    screen.open_orders_editor().accept_orders()
    assert list_water_levels(caravan) == [6, 10]
    assert "orders due: Omar" in screen.text
