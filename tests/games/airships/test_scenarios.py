import pytest

from gmdesk_rules.games.airships.state.pieces import Airship, AirshipFate


@pytest.mark.rule("AS-01", "AS-13")
def test_a_duel_to_a_crash(create_driver):
    driver = create_driver("airships")
    log = driver.run_commands("""
        add side Red
        add side Blue
        deploy Cruiser Red Hawk x=10 y=20 course=90 altitude=3
        deploy Gunboat Blue Pike x=50 y=20 course=270 altitude=4
        proceed faces=2,5

        # They close to 22 apart and a level: the long guns reach, and the gunboat's levitator loses its armour.
        steer Hawk 8
        steer Pike 10
        proceed
        fire Hawk Pike faces=5,2, 4, 3
        fire Pike Hawk faces=3, 3, 2
        proceed faces=6,1

        # The cruiser turns its broadside on the gunboat, and strikes both levitator boxes.
        steer Pike 10
        steer Hawk 2 l90 1
        proceed
        fire Hawk Pike faces=4,1, 2, 3,  6,3, 5,1, 3
        fire Pike Hawk faces=6, 2, 1,  1
        proceed faces=3,4

        # It falls from 4 to 2, and then to the ground.
        proceed
        proceed faces=1,2
        proceed faces=3
    """)
    expected_events = [
        "Hawk fires at Pike with Long gun ×2. Hits: 1. Struck: armour (levitator).",
        "Pike fires at Hawk with Long gun ×1. Hits: 1. Struck: armour (engine).",
        "Hawk fires at Pike with Siege gun ×2. Hits: 2. Struck: levitator.",
        "Pike fires at Hawk with Carronade ×1. Hits: 1. Struck: armour (frame).",
        "Pike has lost its levitator and begins to fall.",
        "Pike falls to level 2.",
        "Pike crashes.",
        "Only one side is left: Red.",
    ]
    assert sorted(expected_events, key=log.index) == expected_events
    assert driver.find_entity(Airship, "Pike").fate is AirshipFate.CRASHED
    assert "Pike" not in driver.render_pane("table")
    assert "Gunboat: crashed" in driver.compose_report("Blue")
