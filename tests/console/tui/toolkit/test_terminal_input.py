"""The bytes that terminals send, through the parser and through a pseudo-terminal."""

import asyncio
from itertools import count
from types import SimpleNamespace

import pytest
from textual import events, timer

from gmdesk.config.preferences import Preferences
from gmdesk.tui.app import ConsoleApp
from gmdesk.tui.toolkit import terminal_input
from gmdesk.tui.toolkit.terminal_input import InputParser, TextBurst
from gmdesk_rules.engine.campaign.lifecycle import open_campaign
from tests.support.terminal import GMDESK, TerminalProgram

X10_MOTION = bytes.fromhex("1b5b4d43982a")
# Positions whose bytes are `u` and `n`, a valid UTF-8 pair, and out of range.
X10_REPORTS = [X10_MOTION, b"\x1b[MCun", b"\x1b[MC\xd0\xb3", b"\x1b[MC\x00u"]


class FakeClock:
    seconds = 0.0

    def monotonic(self):
        return self.seconds


@pytest.fixture
def parse_reads(monkeypatch):
    """Return a function that parses `reads`, which arrive `interval` seconds apart."""
    clock = FakeClock()
    monkeypatch.setattr(terminal_input, "time", clock)

    def parse_input(reads, interval=0.0):
        parser, messages = InputParser(), []
        for data in reads:
            messages += parser.feed(data.decode("latin-1"))
            clock.seconds += interval
            messages += parser.tick()
        clock.seconds += 1
        return [*messages, *parser.tick()]

    return parse_input


def list_characters(messages):
    return [message.character for message in messages if isinstance(message, events.Key) and message.key != "escape"]


@pytest.mark.parametrize("interval", [0, 0.5])
@pytest.mark.parametrize("index", range(1, 6))
@pytest.mark.parametrize("report", [*X10_REPORTS, b"\x1b[<35;120;10M"])
def test_a_split_mouse_report_types_nothing_and_consumes_no_key(parse_reads, report, index, interval):
    assert list_characters(parse_reads([report[:index], report[index:], b"J"], interval)) == ["J"]


@pytest.mark.parametrize("sequence", [b"\x1b[?1u", b"\x1b[?62;4c", b"\x1b[0n"])
def test_an_unknown_sequence_types_nothing(parse_reads, sequence):
    assert [event.key for event in parse_reads([sequence + b"J"])] == ["J"]


def test_an_x10_report_is_a_mouse_event(parse_reads):
    [event] = parse_reads([bytes([byte]) for byte in X10_MOTION])
    assert (type(event), event.x, event.y) == (events.MouseMove, 119, 9)


def test_escape_and_a_split_arrow_key_are_keys(parse_reads):
    assert [event.key for event in parse_reads([b"\x1b", b"[", b"A", b"\x1b"])] == ["up", "escape"]


def test_a_paste_over_several_reads_is_one_burst(parse_reads):
    data = "На север\rи домой u".encode()
    [burst] = parse_reads([data[:12], data[12:-1], data[-1:]])
    assert (type(burst), burst.text) == (TextBurst, data.decode())


def test_a_repeating_key_is_not_a_burst(parse_reads):
    assert list_characters(parse_reads([b"jjjjjj"])) == ["j"] * 6


def test_a_timer_fires_after_the_process_stalls(caravan, monkeypatch):
    async def wait_for_timer():
        app, fired = ConsoleApp(caravan.campaign, Preferences()), asyncio.Event()
        async with app.run_test():
            # Textual's timers now see a stall of 5 ms between any two readings of the clock.
            monkeypatch.setattr(timer, "_time", SimpleNamespace(get_time=count(step=0.005).__next__))
            app.schedule_callback("test", 0.001, fired.set)
            await asyncio.wait_for(fired.wait(), 10)
        return fired.is_set()

    assert asyncio.run(wait_for_timer())


@pytest.fixture
def directory(create_driver):
    driver = create_driver("overlords")
    driver.run_commands("add side Asel")
    return driver.campaign.directory


@pytest.fixture
def console(directory):
    with TerminalProgram([GMDESK, "open", directory], "Characters") as program:
        yield program


def list_commands(directory):
    campaign = open_campaign(directory)
    return [campaign.store.journal.read_entry(number).command for number in range(1, campaign.last_entry_number + 1)]


def test_the_kitty_keyboard_protocol_is_not_requested():
    with TerminalProgram(["sh", "-c", f"echo started; read line; exec {GMDESK}"], "started") as program:
        program.send_bytes(b"\n")
        output = b""
        while b"The demo" not in output:
            output += (data := program.wait_until_quiet(0.1, timeout=30).data)
            assert data
    assert b"\x1b[?1049h" in output
    assert b"\x1b[>" not in output


def test_mouse_reports_and_an_unbracketed_paste_run_no_hotkeys(console, directory):
    for report in X10_REPORTS:
        console.send_bytes(report[:4])
        console.wait_until_quiet(0.3)
        console.send_bytes(report[4:])
    console.send_bytes(b"\x1b[27u")
    console.send_bytes(b"turn north\rand run\r")
    console.wait_for_screen_text("text is ignored")
    console.send_bytes(b":note end\r")
    console.wait_for_screen_text("Note: end")
    assert list_commands(directory) == ["add side Asel", "note end"]


def test_prose_is_undone_copied_and_silent_when_idle(console):
    console.press_key("F")
    console.press_key("p")
    console.wait_for_screen_text("Your words")
    console.send_bytes("Ветер [/] стих".encode())
    console.wait_for_screen_text("Ветер [/] стих")
    console.send_bytes(b"\x15\x1a")  # ctrl+u, ctrl+z
    console.send_bytes(b"\x1b[1;6D\x03")  # ctrl+shift+left, ctrl+c
    console.send_bytes(b"!")
    console.wait_for_screen_text("Ветер [/] !")
    console.wait_until_quiet(0.5)
    assert console.count_idle_bytes(1.2) == 0
    assert console.process.poll() is None
