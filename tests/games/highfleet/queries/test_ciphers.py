import pytest

from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.games.highfleet.migrations import migrate_row_to_format_2
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.radio import Cipher

pytestmark = pytest.mark.rule("HF-24")


@pytest.mark.parametrize("command", ["tune Asel 62 Berkut", "send Asel 62 Hello cipher=Berkut"])
@pytest.mark.parametrize(
    "setup",
    [
        "fragment Asel Berkut held=1",
        "fragment Asel Berkut held=3",
        "fleet Borz 5,5 Shtil\ntune Borz 62 Berkut\ntune Borz 62",
        "fleet Gathering 9,9 Shtil\nedit fleet Gathering ciphers.second=Berkut",
    ],
)
def test_a_cipher_of_another_side_is_a_forceable_refusal(driver, setup, command):
    driver.run_commands(setup)
    with pytest.raises(RuleViolationError, match="did not make Berkut") as error:
        driver.run_commands(command)
    assert error.value.forceable


@pytest.mark.parametrize("setup", ["give-cipher Asel Berkut", "fragment Asel Berkut held=4"])
def test_a_cipher_that_is_given_or_whole_can_be_set(driver, setup):
    driver.run_commands(f"fleet Borz 5,5 Shtil\ntune Borz 62 Berkut\n{setup}\ntune Asel 62 Berkut")
    assert driver.find_entity(Fleet, "Asel").ciphers == {"second": "berkut"}


def test_a_side_keeps_a_cipher_that_it_had_set_without_a_record(driver):
    driver.run_commands(
        "edit fleet Asel ciphers.second=Berkut\nfragment Borz Berkut\ntune Asel 62\ntune Asel 30 Berkut"
    )
    assert driver.find_entity(Fleet, "Asel").ciphers == {"first": "berkut"}


def test_a_forced_cipher_in_a_queued_radiogram_is_not_refused_again(driver):
    driver.run_commands("fragment Asel Berkut\nwait Asel 1\nforce send Asel 62 Hello cipher=Berkut queued=yes")
    assert "sends on 62 MHz" in driver.run_commands("run +2")


def test_a_format_1_cipher_migrates_to_the_current_model():
    row = {"name": "Berkut", "fragments": {"asel": 1}}
    assert migrate_row_to_format_2(Cipher.table, row) == Cipher.model_validate(row).dump_row()
    assert "sides" not in row
    assert migrate_row_to_format_2("highfleet.goods", {"name": "Tea"}) == {"name": "Tea"}


def test_a_flag_at_the_end_of_a_radiogram_is_text_unless_the_text_is_quoted(driver):
    fleet = next(iter(driver.world[Fleet])).id
    assert driver.parse_action(f"send @{fleet} 62 We have contact").text == "We have contact"
    assert driver.parse_action(f'send @{fleet} 62 "Hold on" queued').queued
