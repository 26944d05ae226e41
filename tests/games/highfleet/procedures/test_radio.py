import pytest

from gmdesk_rules.engine.errors import InputError, RuleViolationError
from gmdesk_rules.engine.state.core import Stop
from gmdesk_rules.games.highfleet.queries.radio import get_intercepted_text
from gmdesk_rules.games.highfleet.rules.radio import WORD_MASK, get_band, mask_text
from gmdesk_rules.games.highfleet.state.radio import Intercept

WORDS = "one two three four five six seven eight nine ten"


def list_heard_texts(driver, side="borz"):
    return [
        get_intercepted_text(driver.world, intercept)
        for intercept in driver.world[Intercept].where(side=side, state="heard")
    ]


@pytest.mark.rule("HF-23")
def test_each_frequency_belongs_to_a_band(driver):
    assert [get_band(mhz) for mhz in (26, 49, 50, 79, 80, 109)] == ["first"] * 2 + ["second"] * 2 + ["third"] * 2
    with pytest.raises(InputError, match="at most 109"):
        driver.run_commands("send Asel 110 Hello")


@pytest.mark.rule("HF-23")
@pytest.mark.parametrize(
    ("position", "option", "time"), [("2,1", "", "00:30"), ("2,0", "", "01:00"), ("2,0", "delay=45", "01:05")]
)
def test_an_intercept_gives_time_bearing_and_text(driver, position, option, time):
    driver.run_commands(f"fleet Borz {position} Shtil\nsend Asel 62 Hello there {option}\nrun +2")
    assert f"R1 {time}, Borz hears (62 MHz, bearing 6): “Hello there”" in driver.compose_report("Borz")


@pytest.mark.rule("HF-23")
def test_one_radiogram_a_round(driver):
    with pytest.raises(RuleViolationError, match="already sent"):
        driver.run_commands("send Asel 62 One\nsend Asel 30 Two")
    assert "Two" in driver.run_commands("run end\nsend Asel 30 Two")


@pytest.mark.rule("HF-23")
def test_the_listener_chooses_among_signals_and_the_fourth_fades(driver):
    driver.run_commands("delete fleet Asel\nfleet Borz 5,5 Shtil")
    for number in range(1, 5):
        driver.run_commands(f"fleet Gathering 5,{number} Shtil name=G{number}\nsend G{number} 6{number} Text{number}")
    assert "R1 00:20  Stop: Borz hears 4 signals" in driver.run_commands("run end")
    for _ in range(3):
        [stop] = driver.world[Stop]
        driver.run_commands(f"decide {stop.id} {stop.answers[-1].key}\nrun 01:00")
    assert list_heard_texts(driver) == ["Text2", "Text3", "Text4"]
    assert driver.world[Intercept]["1"].state == "missed"


@pytest.mark.rule("HF-24")
def test_the_same_cipher_reads_all_and_another_three_words_in_ten(driver):
    driver.run_commands(
        "fleet Borz 5,5 Shtil\nfleet Gathering 6,6 Shtil\ntune Borz 50 Sarych\ntune Gathering 62 Berkut"
    )
    driver.run_commands(f"give-cipher Asel Sarych\nsend Asel 62 {WORDS} cipher=Sarych\nrun +1")
    assert list_heard_texts(driver) == [WORDS]
    assert list_heard_texts(driver, "gathering")[0].count(WORD_MASK) == 7


@pytest.mark.rule("HF-24")
def test_each_fragment_clears_a_quarter(driver):
    driver.run_commands(
        f"fleet Borz 5,5 Shtil\nsend Asel 62 {' '.join(f'w{n}' for n in range(40))} cipher=Sarych\nrun +1"
    )
    readable = [set(list_heard_texts(driver)[0].split()) - {WORD_MASK}]
    for _ in range(4):
        driver.run_commands("fragment Borz Sarych")
        readable.append(set(list_heard_texts(driver)[0].split()) - {WORD_MASK})
    assert [len(words) for words in readable] == [12, 19, 26, 33, 40]
    assert all(readable[step] < readable[step + 1] for step in range(4))


@pytest.mark.rule("HF-24")
def test_a_single_word_is_masked():
    assert mask_text("Kish", "key", fragment_count=0) == WORD_MASK


@pytest.mark.rule("HF-24")
def test_a_report_holds_only_what_was_heard(driver):
    driver.run_commands(
        f"fleet Borz 5,5 Shtil\nedit fleet Borz notes=Doomed\nsend Asel 62 {WORDS} cipher=Sarych\nrun +0:29"
    )
    assert "MHz" not in driver.compose_report("Borz")
    driver.run_commands("run\nreword 1 only static")
    report = driver.compose_report("Borz")
    assert "“only static”" in report
    assert not any(secret in report for secret in ("Asel", "Sarych", "Skiff", "Doomed", WORD_MASK, "seven"))
