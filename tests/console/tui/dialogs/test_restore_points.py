"""The menu of restore points and backups."""

from tests.console.steps import list_water_levels


def test_a_restore_point_is_made_and_restored_from_its_menu(caravan, screen):
    assert 'Made the restore point “calm "day"”' in screen.type_text('P\ncalm "day"\n').text
    screen.submit_command("travel Blue 3").choose_restore_point_option("calm")
    assert list_water_levels(caravan) == [8, 10]
    assert "exports/campaign-0-8.zip" in screen.choose_restore_point_option("back up").session.copied_text
