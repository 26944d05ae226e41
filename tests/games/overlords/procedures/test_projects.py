"""Projects from design to deployment, shared facilities, and the ledger."""

import pytest

from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.views.lines import format_line
from gmdesk_rules.games.overlords.queries.stores import get_store
from gmdesk_rules.games.overlords.state.characters import Character
from gmdesk_rules.games.overlords.state.projects import Production
from gmdesk_rules.games.overlords.state.stores import Payment
from gmdesk_rules.games.overlords.state.units import Machine, Squad
from gmdesk_rules.games.overlords.views import projects

MAX_FACES = "6,6,6"


@pytest.fixture
def factory(driver):
    driver.run_commands("""
        add character Smith side=Keep physics=25 complexity=25 performance=20 production=20
        add character Mate side=Keep physics=25 performance=10
        add tool Mill rating=20 power=20 size=10
        teach Keep Alloy casting
    """)
    return driver


def test_a_weapon_is_researched_built_issued_and_carried_aboard(factory):
    factory.run_commands("""
        add side Horde
        devise ranged Gauss rifle might=16 mobility=10 technology=Coilguns materials=Steel,Silicon side=Keep
        produce Smith Gauss rifle Mill count=10
        phase
    """)
    assert factory.find_entity(Production, "Gauss rifle").progress == 0
    factory.run_commands("research Smith Coilguns Study\nphase 9\nphase 9")
    assert get_store(factory.world, "keep").inventory == {"gauss-rifle": 10}

    factory.run_commands("""
        add character Major side=Keep combat_command=16
        muster Guard Marine: 10 commander=Major
        outfit Guard Gauss rifle
    """)
    assert (factory.find_entity(Squad, "Guard").gear, get_store(factory.world, "keep").inventory) == (
        ["gauss-rifle"],
        {},
    )
    # Half of 398 + 100 a rifle, and ten marines.
    assert [payment.souls for payment in factory.world[Payment]] == [-2490, -6000]

    factory.run_commands(f"""
        add character Mage side=Horde toughness=15 stability=20 will=20 resilience=20
        force launch Cutter Prize side=Horde
        encounter Raid aboard=Prize
        engage squads=Guard compartment=Hold
        engage Mage compartment=Gangway
        declare Guard seize
        fight faces={MAX_FACES},{MAX_FACES}
        declare Guard shoot Mage
    """)
    assert factory.find_entity(Machine, "Prize").taken == {"hold": "keep"}
    assert "Mage, Body at 0: a ghost" in factory.run_commands(
        f"fight faces={MAX_FACES},{MAX_FACES},{MAX_FACES},{MAX_FACES}"
    )
    assert "Mage, Aura at 0: on reserve circuits" in factory.run_commands(
        f"harm Mage 125 mana faces={MAX_FACES},{MAX_FACES}"
    )
    assert "Mage, Psychoform at 0: in the soul trap" in factory.run_commands(f"harm Mage 125 psi faces={MAX_FACES}")
    assert factory.find_entity(Character, "Mage").without == ["Body", "Aura"]
    assert "Mage (Horde): Gangway, out of the fight" in factory.compose_report("Keep")


def test_the_ledger_adds_up_to_the_store(factory):
    factory.run_commands("produce Smith Carbine Heart count=2\nsouls Keep 9700 reason=Tribute")
    assert "Phase 1: +100, Tribute\n  Phase 1: -400, Carbine ×2" in factory.compose_report("Keep")


@pytest.mark.rule("OV-24")
@pytest.mark.parametrize(("first_count", "work"), [(3, 7 * 125), (20, 5 * 125)])
def test_projects_share_a_line(factory, first_count, work):
    factory.run_commands(f"produce Smith Carbine Mill count={first_count}")
    assert factory.get_preview_steps("produce Mate Boarding axe Mill count=20")["Work a phase"] == str(work)


@pytest.mark.rule("OV-28")
def test_projects_share_the_seats_of_a_laboratory(factory):
    factory.run_commands(
        "add character Clerk side=Keep\nadd character Extra side=Keep\nresearch Smith Coilguns Study assistants=Mate"
    )
    assert "Coilguns: 0 → 125 of 200" in factory.run_commands("force research Clerk Vat growth Study\nphase")
    with pytest.raises(RuleViolationError, match="no free seat"):
        factory.run_commands("research Extra Machine minds Study")


def test_the_dead_do_no_work(factory):
    factory.run_commands("produce Smith Carbine Mill count=50\npoints Smith sanity 0\nphase")
    assert factory.find_entity(Production, "Carbine").progress == 0


def test_only_a_side_with_something_here_has_a_store(driver):
    driver.run_commands("add side Stranger")
    assert "Stranger" not in driver.render_pane("projects")
    driver.run_commands("souls Stranger 10000")
    assert "Stranger" in driver.render_pane("projects")


def test_a_project_name_does_not_disclose_its_namesake(factory):
    factory.run_commands(
        "add side Horde\nadd character Spy side=Horde\nproduce Spy Carbine Mill\nproduce Smith Carbine Mill"
    )
    [productions, *_] = projects.build_projects_view(factory.world, factory.find_entity(Side, "Keep"))
    assert format_line(productions.row(factory.world[Production].where(side="keep")[0])[0]) == "Carbine"
