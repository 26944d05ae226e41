import pytest

from gmdesk_rules.engine.errors import InputError, RuleViolationError
from gmdesk_rules.engine.loader import create_world
from gmdesk_rules.engine.state.changes import apply_changes
from gmdesk_rules.games.highfleet.state.cities import City
from gmdesk_rules.games.highfleet.views import world_map


@pytest.mark.parametrize(
    "command",
    [
        "edit city Kish at=9999,9999",
        "edit city Kish at=24,0",
        "add city Far at=0,16",
        "edit fleet Asel at=9999,9999",
        "city Far 9999,9999",
        "fleet Borz 9999,9999 Shtil",
        "force fly Asel 9999,9999",
        "force route Asel 9999 at 6",
        "alarm 9999,9999",
    ],
)
def test_a_position_off_the_map_is_refused_with_the_limit(driver, command):
    with pytest.raises((InputError, RuleViolationError), match=r"off the map.*up to 1000 by 1000 hexes"):
        driver.run_commands(command)


def test_a_larger_map_accepts_the_position(driver):
    driver.run_commands("edit map columns=50\nedit city Kish at=49,15")
    assert driver.find_entity(City, "Kish").at == (49, 15)


def test_a_ship_cannot_be_put_off_the_battle_board(driver):
    driver.run_commands("fleet Borz Ur Shtil\nbattle Asel Borz")
    with pytest.raises(InputError, match="off the board"):
        driver.run_commands("edit combatant A-1 at=9999,9999")


def test_a_saved_position_beyond_the_limit_loads_and_does_not_enlarge_the_map(driver):
    world = create_world(apply_changes(driver.world.tables, [(City.table, "kish", {}, {"at": [9999, 9999]})]))
    board = world_map.build_world_map(world)
    assert world[City]["kish"].at == (9999, 9999)
    assert (board.columns, board.rows) == (24, 16)
