import pytest

from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.games.overlords.queries.stores import get_store
from gmdesk_rules.games.overlords.state.units import Squad

FACES_10, FACES_9, MAX_FACES, MIN_FACES = "3,3,4", "3,3,3", "6,6,6", "1,1,1"


@pytest.fixture
def marines(battlefield):
    battlefield.run_commands("""
        edit character Bob combat_command=14 engineering_command=3 defence_command=20
        muster Marines Marine: 10 commander=Bob
        engage squads=Marines
    """)
    return battlefield


@pytest.mark.rule("OV-17")
def test_ten_marines_attack_at_24_and_defend_at_10(marines):
    steps = marines.get_preview_steps("declare Marines duel Ann")
    assert (steps["Bonus"], steps["Command"]) == ("+24", "62.5%")
    # Commanded, they cannot miss 20; as a rabble they need 10: 5/8 + 3/8 × 5/8.
    assert steps["Chance"] == "85.9% (55/64)"
    assert marines.get_preview_steps("declare Ann duel Marines")["Difficulty"] == "10"
    assert "10 × 25 = 250" in marines.render_pane("encounter") + marines.run_commands("declare Marines shoot Ann")


@pytest.mark.rule("OV-17")
@pytest.mark.parametrize(("command_faces", "total"), [(MAX_FACES, "28 vs 20"), (FACES_9, "7 vs 20")])
def test_a_failed_command_leaves_the_lowest_modifier(marines, command_faces, total):
    marines.run_commands("muster Marines Levy: 3\ndeclare Marines duel Ann")
    assert total in marines.run_commands(f"fight faces={command_faces},{MIN_FACES}")


@pytest.mark.rule("OV-17")
def test_artillery_does_not_add_and_science_takes_engineering_command(marines):
    marines.run_commands("muster Marines Sapper: 4")
    assert marines.get_preview_steps("declare Marines bombard Ann")["Bonus"] == "+10"
    assert marines.get_preview_steps("declare Marines jam Ann")["Command"] == "74.1%"


@pytest.mark.rule("OV-18")
@pytest.mark.parametrize(("faces", "survivor_count"), [(FACES_10, 10), ("3,4,4", 8)])
def test_members_die_only_above_the_defence_command(marines, get_points, faces, survivor_count):
    marines.run_commands(f"set Ann might 15\ndeclare Ann duel Marines\nfight faces={faces}")
    assert (marines.find_entity(Squad, "Marines").members, get_points("Marines")) == (
        {"marine": survivor_count},
        250 - (56 - 2),
    )


@pytest.mark.rule("OV-18")
def test_active_defence_adds_a_roll_to_the_command(marines):
    marines.run_commands(
        f"set Ann might 15\ndeclare Marines evade\ndeclare Ann duel Marines\nfight faces={MIN_FACES},4,4,5"
    )
    assert marines.find_entity(Squad, "Marines").fallen == 0
    assert "Marines is out of the fight" in marines.run_commands("harm Marines 1000 total=30")


def test_a_squad_is_paid_for_and_what_it_uses_cannot_be_deleted(marines):
    # A marine: three skills and Toughness at 100, two stats at 40, two at 25, and seven at 10.
    assert get_store(marines.world, "horde").souls == 10_000 - 10 * 600
    for entity_name in ("template Marine", "character Bob"):
        with pytest.raises(RuleViolationError, match="used by: squad Marines"):
            marines.run_commands(f"delete {entity_name}")


@pytest.mark.rule("OV-16")
def test_drones_and_vehicles_have_the_mean_of_skill_and_piloting(battlefield):
    battlefield.run_commands("""
        edit character Bob drones=15 vehicles=20
        muster Swarm Gun drone: 5 commander=Bob drones
        force launch Landing barge Ram side=Horde crew=Bob
        engage squads=Swarm machines=Ram
    """)
    assert battlefield.get_preview_steps("declare Swarm shoot Ann")["Bonus"] == "+12"
    steps = battlefield.get_preview_steps("declare Ram shoot Ann")
    assert (steps["Bonus"], steps["Damage"]) == ("+5", "250")


@pytest.mark.rule("OV-16", "OV-32")
def test_each_operator_adds_one_skill_to_a_ship_through_its_bridge(battlefield):
    battlefield.run_commands(
        "add character Cid sniper=10 warships=10\nadd character Dan sniper=10 warships=10 defence=20"
    )
    steps = battlefield.get_preview_steps('launch Cutter crew=Cid posts="Dan: Sniper"')
    assert (steps["Sniper"], steps["Defence"]) == ("+14", "+0")
    # Defence 20 passes a bridge of quality 12 as 16.
    assert battlefield.get_preview_steps("launch Cutter crew=Dan")["Defence"] == "+13"


@pytest.mark.rule("OV-17")
@pytest.mark.parametrize(
    ("arguments", "expected_name", "expected_counts"),
    [
        ("Levy: 3", "Squad", [3]),
        ("Gun drone: 5", "Squad", [5]),
        ("Levy: 3, Gun drone: 2", "Squad", [3, 2]),
        ("Pikes Levy: 3", "Pikes", [3]),
        ("Swarm Gun drone: 5", "Swarm", [5]),
    ],
)
def test_the_name_of_a_mustered_squad_is_optional(driver, arguments, expected_name, expected_counts):
    driver.run_commands(f"muster {arguments} side=Keep free")
    [squad] = driver.world[Squad]
    assert (squad.name, squad.side, list(squad.members.values())) == (expected_name, "keep", expected_counts)
