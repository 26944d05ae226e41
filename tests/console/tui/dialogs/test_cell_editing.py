"""Editing a value in place."""

from tests.console.steps import list_water_levels


def test_a_value_changes_as_it_is_typed_and_is_saved_only_on_enter(caravan, screen):
    assert "Water 42" in screen.focus_detail().type_cell_value(42).text
    assert "Water 8" in screen.close_dialog().text
    screen.type_cell_value(5).confirm_dialog()
    screen.press_keys("+ + -")
    assert list_water_levels(caravan) == [6, 10]
