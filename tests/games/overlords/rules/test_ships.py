import pytest

from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.views.lines import format_line
from gmdesk_rules.games.overlords.queries.designs import Blueprint
from gmdesk_rules.games.overlords.state.catalogue import Product
from gmdesk_rules.games.overlords.state.encounters import Fighter
from gmdesk_rules.games.overlords.state.units import Machine
from gmdesk_rules.games.overlords.views.diagram import CompartmentBox, draw_diagram

FACES_10, FACES_9, MAX_FACES, MIN_FACES = "3,3,4", "3,3,3", "6,6,6", "1,1,1"


@pytest.fixture
def boarding(battlefield):
    """Ann is in the Hold of the Horde's cutter, and Bob in the Gangway next to it."""
    battlefield.run_commands("""
        conclude
        force launch Cutter Prize side=Horde
        encounter Raid aboard=Prize
        engage Ann compartment=Hold
        engage Bob compartment=Gangway
    """)
    return battlefield


@pytest.mark.rule("OV-33")
def test_an_engine_moves_four_times_its_size_and_the_worst_sets_the_limit(driver):
    driver.run_commands("keel Ark\ncompartment Ark engine size=10 mobility=15")
    assert [driver.get_preview_steps(f"compartment Ark quarters size={size}")["Speed"] for size in (10, 30, 70)] == [
        "56",
        "56",
        "28",
    ]
    assert driver.get_preview_steps("compartment Ark engine size=10 mobility=10")["Speed"] == "25"


@pytest.mark.rule("OV-32")
def test_complexity_ignores_size_and_structure_has_double_hit_points(driver):
    driver.run_commands("keel Ark")
    steps = driver.get_preview_steps("compartment Ark bridge size=4 toughness=10 quality=12 complexity=20")
    assert (steps["Price"], steps["Hit points"], steps["Difficulty"]) == (str(4 * 258 + 1000), "100", "20")
    assert driver.get_preview_steps("compartment Ark structure size=4 toughness=10")["Hit points"] == "200"


@pytest.mark.rule("OV-32")
@pytest.mark.parametrize(
    ("purpose", "required_stat"),
    [("engine", "Mobility"), ("bay", "Might, Cond"), ("reactor", "Capacity"), ("damper", "Will")],
)
def test_a_compartment_needs_its_stat(driver, purpose, required_stat):
    with pytest.raises(RuleViolationError, match=required_stat):
        driver.run_commands(f"keel Ark\ncompartment Ark {purpose}")


def test_a_disconnected_ship_is_not_produced(driver):
    driver.run_commands("add character Smith\nkeel Ark like=Cutter\nlink Ark Gangway Hold")
    with pytest.raises(RuleViolationError, match="Not linked to the rest: Hold"):
        driver.run_commands("produce Smith Ark Workshop")
    assert not list(Blueprint(driver.world, driver.find_entity(Product, "Cutter")).list_violations())


def test_the_diagram_joins_what_is_linked_and_lists_the_rest(driver):
    driver.run_commands(
        "keel Ark\ncompartment Ark corridor A\ncompartment Ark corridor B links=A\ncompartment Ark corridor C links=A,B"
    )
    lines = draw_diagram(
        Blueprint(driver.world, driver.find_entity(Product, "Ark")),
        lambda compartment: CompartmentBox(compartment.size),
        3,
    )
    assert list(map(format_line, lines)) == [
        "┌───┐ ┌───┐ ┌───┐",
        "│B  ├─┤A  ├─┤C  │",
        "│4  │ │4  │ │4  │",
        "└───┘ └───┘ └───┘",
        "B ↔ C",
    ]


@pytest.mark.rule("OV-32")
def test_seizing_is_harder_under_attack(boarding):
    assert boarding.get_preview_steps("declare Ann seize")["Difficulty"] == "10"
    boarding.run_commands("declare Bob shoot Ann")
    assert boarding.get_preview_steps("declare Ann seize")["Difficulty"] == "18"
    boarding.run_commands(f"declare Ann seize\nfight faces={MAX_FACES},{MIN_FACES}")
    assert boarding.find_entity(Machine, "Prize").taken == {"hold": "keep"}


@pytest.mark.rule("OV-34")
def test_the_crew_moves_anywhere_and_boarders_only_to_adjacent_compartments(boarding):
    with pytest.raises(RuleViolationError, match="Helm is not adjacent"):
        boarding.run_commands("declare Ann move compartment=Helm")
    with pytest.raises(RuleViolationError, match="defended by: Bob"):
        boarding.run_commands("declare Ann move compartment=Gangway")
    boarding.run_commands("declare Bob move compartment=Reactor\nfight\ndeclare Ann move compartment=Gangway\nfight")
    assert [boarding.find_entity(Fighter, name).compartment for name in ("Ann", "Bob")] == ["gangway", "reactor"]
    with pytest.raises(RuleViolationError, match="no adjacent compartment"):
        boarding.run_commands("declare Ann shoot Bob")


@pytest.mark.rule("OV-34")
def test_mobility_gives_no_extra_attacks_aboard(boarding, get_points):
    boarding.run_commands(f"set Ann mobility 30\ndeclare Ann duel Bob\nfight faces={FACES_10}")
    assert get_points("Bob") == 112


@pytest.mark.rule("OV-32")
def test_half_the_hit_points_open_a_defended_compartment(boarding):
    # The Gangway has 13 × 12 hit points and a threshold of 1.
    assert "Gangway: whole" in boarding.run_commands("set Ann might 17\ndeclare Ann breach compartment=Gangway\nfight")
    assert "Gangway: breached" in boarding.run_commands("fight")
    assert boarding.preview_command("declare Ann move compartment=Gangway").problem is None


@pytest.mark.rule("OV-32")
def test_size_is_capacity_and_structure_has_none(boarding):
    boarding.run_commands("muster Mob Levy: 5")
    with pytest.raises(RuleViolationError, match="Helm holds 4, not 5"):
        boarding.run_commands("engage squads=Mob compartment=Helm")
    with pytest.raises(RuleViolationError, match="can only be destroyed"):
        boarding.run_commands("declare Bob move compartment=Prow")


@pytest.mark.rule("OV-32")
def test_turrets_fire_on_an_intruder(boarding, get_points):
    boarding.run_commands("edit compartment Gangway size=2 might=13\nedit fighter Ann compartment=Gangway")
    boarding.run_commands(f"fight faces={FACES_10}")
    assert (get_points("Ann"), get_points("Bob")) == (125 - (2 * 41 - 12), 125)


@pytest.mark.rule("OV-32")
def test_reactors_and_dampers_serve_only_their_holder(boarding, get_points):
    boarding.run_commands("compartment Cutter damper will=28 links=Drive")
    assert [boarding.get_preview_steps(f"check {name} backlash 30")["Bonus"] for name in ("Ann", "Bob")] == [
        "+20",
        "+28",
    ]
    boarding.run_commands("declare Bob shoot Ann mana=600\ndeclare Ann shoot Bob mana=600\nfight")
    assert (get_points("Ann", "Mana"), get_points("Bob", "Mana")) == (400, 1000 - (600 - 2 * 251))


@pytest.mark.rule("OV-32", "OV-17")
def test_a_commander_on_the_bridge_is_limited_by_it(boarding):
    boarding.run_commands("""
        set Bob combat command 20
        muster Guard Marine: 10 commander=Bob
        engage squads=Guard compartment=Hold
        edit fighter Bob compartment=Helm
    """)
    # 12 + 8 / 2 against 24.
    assert boarding.get_preview_steps("declare Guard duel Ann")["Command"] == "83.8%"
