"""Computed battles, and the dead, the wrecks and the prisoners that they leave."""

import pytest

from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.core import Stop
from gmdesk_rules.games.highfleet.rules.casualties import (
    compute_casualty_die_faces,
    compute_refusal_die_faces,
    compute_unrest_penalty,
)
from gmdesk_rules.games.highfleet.state.arsenal import Element
from gmdesk_rules.games.highfleet.state.cities import City
from gmdesk_rules.games.highfleet.state.commanders import Commander, CommanderStatus
from gmdesk_rules.games.highfleet.state.fleets import Fleet, Ship
from gmdesk_rules.games.highfleet.state.radio import Cipher
from gmdesk_rules.games.highfleet.state.timers import Alarm
from gmdesk_rules.games.highfleet.state.wrecks import WreckSite

# A Gunboat's firepower is the number of its guns. A Hulk has none.
ASSAULT_SETUP_COMMANDS = """
add weapon Popgun kind="main gun" damage=1
add ship class Gunboat speed=200 tanks=1000 hold=50 crew=150 price=20000 guns=Popgun:500 armour.hull=1000
add ship class Hulk role=freighter speed=200 tanks=1000 hold=50 crew=150 armour.hull=1000
add city Mari at=12,8 owner=Gathering garrison=300
fleet Borz Mari Gunboat, Hulk: 3 free
"""


@pytest.fixture
def driver(driver):
    """Borz has four ships, with a firepower of 500, at Mari, whose garrison has 300."""
    driver.run_commands(ASSAULT_SETUP_COMMANDS)
    return driver


def list_armour_losses(driver):
    return [ship.armour_lost.get(Element.HULL, 0) for ship in driver.world[Ship].where(fleet="borz")]


@pytest.mark.rule("HF-14")
@pytest.mark.parametrize(("power", "damage"), [(300, 75), (500, 75), (599, 75), (600, 37), (899, 37), (900, 0)])
def test_the_winner_takes_less_the_stronger_he_is(driver, power, damage):
    driver.run_commands(f"edit ship class Gunboat guns=Popgun:{power} hold=0\nstorm Borz")
    city = driver.find_entity(City, "Mari")
    assert (list_armour_losses(driver), city.owner, city.garrison) == ([damage] * 4, "borz", 0)
    assert driver.find_entity(Fleet, "Borz").morale == 9


@pytest.mark.rule("HF-14")
@pytest.mark.parametrize(("alarm", "damage"), [("12,3", 100), ("12,2", 75)])
def test_a_city_within_five_hexes_of_an_alarm_fights_harder(driver, alarm, damage):
    driver.run_commands(f"alarm {alarm}\nstorm Borz")
    assert list_armour_losses(driver) == [damage] * 4


@pytest.mark.rule("HF-14")
def test_an_alarm_lasts_72_hours(driver):
    driver.run_commands("delete fleet Borz\nalarm Mari\ndecide 1 ignore\nrun +71:59")
    assert len(driver.world[Alarm]) == 1
    assert "Alarm 1 at Mari is over" in driver.run_commands("run +0:01")


@pytest.mark.rule("HF-14")
def test_the_weaker_retreats_unhurt_to_the_hex_it_came_from_and_the_alarm_is_raised(driver):
    driver.run_commands(
        "edit ship class Gunboat guns=Popgun:299\nedit fleet Borz at=12,9\nfly Borz Mari\nstorm Borz\nrun end"
    )
    assert (driver.find_entity(Fleet, "Borz").at, list_armour_losses(driver)) == (Hex(12, 9), [0] * 4)
    assert [alarm.at for alarm in driver.world[Alarm]] == [Hex(12, 8)]
    assert driver.find_entity(City, "Mari").owner == "gathering"


@pytest.mark.rule("HF-14")
def test_only_working_guns_count(driver):
    driver.run_commands("edit ship Gunboat damage.guns=20")
    assert driver.get_preview_steps("storm Borz")["Firepower"] == "250"


@pytest.mark.rule("HF-14")
@pytest.mark.parametrize(("role", "wins"), [("convoy", True), ("strike", False)])
def test_a_convoys_freighters_count_half(driver, role, wins):
    driver.run_commands("add ship class Barge role=freighter guns=Popgun:500")
    driver.run_commands(f"fleet Gathering Mari Barge: 2 name=Prey role={role}\nengage Borz Prey")
    assert list_armour_losses(driver) == [125 if wins else 0] * 4
    assert ("prey" not in driver.world[Fleet]) == wins


@pytest.mark.rule("HF-14")
def test_meeting_a_strike_group_always_stops_the_clock(driver):
    driver.run_commands(
        "delete city Mari\nfleet Gathering 12,6 Skiff name=Hunter role=strike\nroute Borz 3 at 12\nrun end"
    )
    [stop] = driver.world[Stop]
    assert (stop.side, driver.find_entity(Fleet, "Borz").at) == ("borz", Hex(12, 6))
    driver.run_commands(f"decide {stop.id} won")
    assert ("hunter" in driver.world[Fleet], list_armour_losses(driver), driver.world[Stop].ids) == (False, [0] * 4, [])


@pytest.mark.rule("HF-15")
def test_damage_is_shared_over_elements_as_they_open(driver):
    # Of the Skiff's 400 hull armour, 200 open the guns, and 100 more the engines and the radar.
    driver.run_commands(
        "edit fleet Asel at=12,8\nedit ship class Skiff guns=Popgun:300\nedit city Mari garrison=281\nstorm Asel"
    )
    ship = driver.find_entity(Ship, "Skiff A1")
    assert (ship.armour_lost, ship.damage) == ({Element.HULL: 241}, {Element.GUNS: 40})


@pytest.mark.rule("HF-33")
def test_a_hit_on_the_hull_kills_up_to_its_share_of_the_crew(driver):
    assert compute_casualty_die_faces(hull_lost=40, max_hull=200, max_crew=150) == 30
    assert "1d" not in driver.run_commands("damage Gunboat 1000")
    assert "1d30" in driver.run_commands("damage Gunboat 40 faces=17")
    assert driver.find_entity(Ship, "Gunboat").crew_lost == 17


@pytest.mark.rule("HF-33")
@pytest.mark.parametrize(("option", "die"), [("killed=0", "1d100"), ("strike", "1d50")])
def test_survivors_of_a_destroyed_ship(driver, option, die):
    assert die in driver.run_commands(f'edit ship "Hulk B2" crew_lost=50\ndamage "Hulk B2" 1200 {option} faces=42')
    assert [site.survivors for site in driver.world[WreckSite]] == [{"borz": 42}]


@pytest.mark.rule("HF-33", "HF-36")
def test_survivors_die_after_twelve_hours(driver):
    driver.run_commands('delete city Mari\ndamage "Hulk B2" 1200 killed=0 faces=42\nrun 11:31')
    with pytest.raises(RuleViolationError, match="would end at R1 12:01"):
        driver.run_commands("salvage Borz survivors")
    assert "Survivors who die  42" in driver.run_commands("run 12:00")
    assert not driver.world[WreckSite].ids


def destroy_flagship(driver, face):
    driver.run_commands(f"delete city Mari\ndamage Gunboat 1200 killed=0 faces=10,{face}")


@pytest.mark.rule("HF-34")
@pytest.mark.parametrize(
    ("face", "health", "wounded"),
    [(1, "DEAD", False), (2, "DEAD", False), (3, "STRANDED", True), (4, "STRANDED", True), (5, "STRANDED", False)],
)
def test_the_tarkhans_fate(driver, face, health, wounded):
    destroy_flagship(driver, face)
    tarkhan = driver.find_entity(Commander, "Borz")
    assert (tarkhan.health, tarkhan.wounded) == (CommanderStatus[health], wounded)


@pytest.mark.rule("HF-34")
def test_a_tarkhan_dies_unless_picked_up_in_twelve_hours(driver):
    destroy_flagship(driver, 6)
    driver.run_commands("run 11:59")
    assert driver.find_entity(Commander, "Borz").health is CommanderStatus.STRANDED
    driver.run_commands("run 12:00")
    assert driver.find_entity(Commander, "Borz").health is CommanderStatus.DEAD


@pytest.mark.rule("HF-34")
def test_a_wounded_tarkhans_flagship_is_excluded_for_two_rounds(driver):
    destroy_flagship(driver, 3)
    driver.run_commands("edit ship class Hulk guns=Popgun:100\nsalvage Borz survivors\nrun R3 35:59")
    driver.run_commands("add city Mari at=12,8 garrison=100")
    assert driver.find_entity(Commander, "Borz").health is CommanderStatus.ABOARD
    assert driver.get_preview_steps("storm Borz")["Firepower"] == "200"
    driver.run_commands("run end")
    assert driver.get_preview_steps("storm Borz")["Firepower"] == "300"


@pytest.mark.rule("HF-36")
def test_salvage_is_offered_first_and_brings_what_was_offered(driver):
    driver.run_commands("edit clock stops salvage=yes\nedit fleet Borz fuel=100")
    driver.run_commands("fleet Gathering 0,0 Hulk\ntune Gathering 90 Berkut")
    offer = driver.run_commands("storm Borz faces=3")
    # Three wrecks, at the starter rates.
    assert all(work in offer for work in ("3 of theirs (1 h 30 min)", "225 t of fuel (2 h)", "parts ×3 (3 h)"))
    driver.run_commands("decide 1 all\nrun 06:30\nrun 07:30 faces=5,4,6")
    fleet = driver.find_entity(Fleet, "Borz")
    assert (fleet.fuel, fleet.parts, driver.find_entity(Cipher, "Berkut").fragments) == (325, 3, {"borz": 2})
    with pytest.raises(RuleViolationError, match="no wrecks"):
        driver.run_commands("salvage Borz")


@pytest.mark.rule("HF-36")
def test_only_the_winner_salvages(driver):
    driver.run_commands("storm Borz\nedit fleet Asel at=12,8")
    with pytest.raises(RuleViolationError, match="Only the winner"):
        driver.run_commands("salvage Asel fuel")


@pytest.mark.rule("HF-37")
def test_up_to_a_quarter_of_rescued_enemies_refuse_to_serve(driver):
    assert (compute_refusal_die_faces(3), compute_refusal_die_faces(43)) == (0, 10)
    driver.run_commands("edit ship Gunboat crew_lost=100\nstorm Borz faces=40\nsalvage Borz survivors")
    assert "1d10" in driver.run_commands("run end faces=7")
    assert (driver.find_entity(Fleet, "Borz").prisoners, driver.find_entity(Ship, "Gunboat").crew_lost) == (7, 67)
    driver.run_commands("decide 1 release")
    assert (driver.find_entity(Fleet, "Borz").prisoners, driver.find_entity(Ship, "Gunboat").crew_lost) == (0, 67)


@pytest.mark.rule("HF-37")
@pytest.mark.parametrize(("pressed", "penalty"), [(24, 0), (25, 1), (49, 1), (50, 2)])
def test_pressed_crew_cost_morale_for_240_hours(driver, pressed, penalty):
    assert compute_unrest_penalty(pressed, 100) == penalty
    driver.run_commands(f"delete city Mari\nedit ship Skiff crew_lost={pressed}\nedit fleet Asel prisoners={pressed}")
    driver.run_commands("prisoners Asel press\nrun +239:59")
    assert driver.find_entity(Fleet, "Asel").morale == 10 - penalty
    driver.run_commands("run +0:01")
    assert (driver.find_entity(Fleet, "Asel").morale, driver.find_entity(Fleet, "Asel").pressed) == (10, 0)


@pytest.mark.rule("HF-36")
def test_each_of_two_wreck_sites_in_a_hex_is_salvaged_in_its_own_time(driver):
    driver.run_commands(
        "edit clock stops salvage=yes\nedit fleet Borz fuel=100\nstorm Borz faces=3\ndecide 1 all\nrun +0:10"
    )
    driver.run_commands("fleet Gathering Mari Hulk name=Prey\nengage Borz Prey won faces=2")
    [stop] = driver.world[Stop]
    driver.run_commands(f"decide {stop.id} all")
    log = driver.run_commands("run 11:00")
    # The garrison's three wrecks take 7 h 30 min. The Hulk's one takes 30, 40, 60 and 20 minutes more.
    assert "R1 08:00  Borz rescues 0 of its own and 2 enemies" in log
    assert "R1 08:40  Borz pumps 250 t" in log
    assert (driver.find_entity(Fleet, "Borz").fuel, driver.find_entity(Fleet, "Borz").parts) == (100 + 225 + 250, 3 + 1)


def test_salvaging_all_leaves_out_fuel_that_has_no_room_and_says_so(driver):
    assert "Left out: pump 225 t of fuel (2 h). The tanks" in driver.run_commands("storm Borz\nsalvage Borz")
    assert [order.work for order in driver.find_entity(Fleet, "Borz").orders] == ["survivors", "spare parts", "ciphers"]


@pytest.mark.rule("HF-37")
def test_all_who_are_rescued_are_accounted_for(driver):
    driver.run_commands("edit ship Gunboat crew_lost=5\nstorm Borz faces=49\nsalvage Borz survivors")
    assert "crew: 5; refusing: 10; let go for want of berths: 34." in driver.run_commands("run end faces=10")


def test_a_side_is_told_that_a_fleet_is_lost_and_its_ships_name_is_not_used_again(driver):
    driver.run_commands(
        'fleet Borz 0,0 Hulk name=Tender free\ndamage "Hulk B5" 1200\nfleet Borz 0,0 Hulk name=Relief free'
    )
    assert "Tender is destroyed." in driver.compose_report("Borz")
    assert [ship.name for ship in driver.world[Ship].where(fleet="relief")] == ["Hulk B6"]


@pytest.mark.rule("HF-16")
@pytest.mark.parametrize(("delay", "expected_alarm_count"), [("0:26", 1), ("7", 2)])
def test_a_second_strike_raises_no_second_alarm_while_the_search_lasts(driver, delay, expected_alarm_count):
    driver.run_commands("edit clock stops alarm=no\ndelete city Mari\nfleet Gathering 20,0 Hulk name=Prey")
    driver.run_commands(f'damage "Hulk G1" 10 strike\nrun +{delay}\ndamage "Hulk G1" 10 strike')
    assert len(driver.world[Alarm]) == expected_alarm_count
