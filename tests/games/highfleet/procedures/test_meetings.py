import pytest

from gmdesk_rules.engine.state.core import Stop
from gmdesk_rules.games.highfleet.state.tactical.battles import Battle

pytestmark = pytest.mark.rule("HF-25")


def run_until_meeting(driver, other_side, moving_fleet):
    destination = "2,7" if moving_fleet == "Asel" else "Ur"
    driver.run_commands(f"edit clock stops meeting=yes\nfleet {other_side} 2,7 Skiff free")
    driver.run_commands(f"fly {moving_fleet} {destination}\nrun +3")
    [stop] = driver.world[Stop]
    return stop


@pytest.mark.parametrize(
    ("other_side", "moving_fleet"),
    [("Borz", "Asel"), ("Borz", "Borz"), ("Gathering", "Asel"), ("Gathering", "Gathering")],
)
def test_the_fleet_that_flies_in_moves_first(driver, other_side, moving_fleet):
    stop = run_until_meeting(driver, other_side, moving_fleet)
    driver.run_commands(f"decide {stop.id} board")
    [battle] = driver.world[Battle]
    assert battle.fleets[moving_fleet.lower()] is battle.acting


def test_between_players_the_fleet_that_flies_in_is_asked_and_wins_a_tie(driver):
    stop = run_until_meeting(driver, "Borz", "Borz")
    assert stop.side == "borz"
    assert "Borz wins a battle" in driver.run_commands(f"decide {stop.id} fight")


def test_the_meeting_with_a_destroyed_fleet_leaves_the_post(driver):
    run_until_meeting(driver, "Gathering", "Asel")
    driver.run_commands('damage "Skiff G1" 5000')
    assert "Does it give battle?" not in driver.compose_report("Asel")
