"""Tests that need real processes: kills, concurrent writers and a terminal."""

import resource
import signal
import subprocess

import pytest

from gmdesk_rules.engine.campaign.lifecycle import open_campaign
from gmdesk_rules.engine.storage.audit import verify_history
from tests.support.terminal import GMDESK, TerminalProgram


@pytest.fixture
def directory(create_driver):
    return create_driver("overlords").campaign.directory


def start_writer(directory, prefix, count):
    process = subprocess.Popen([GMDESK, "do", directory, "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    with process.stdin:
        process.stdin.write("".join(f"add side {prefix}{number}\n" for number in range(count)))
    return process


def read_side_names(directory):
    campaign = open_campaign(directory)
    verify_history(campaign.store)
    return set(campaign.world.get_table("sides").name_index.names.values())


def test_a_kill_loses_nothing_that_was_answered(directory):
    acknowledged = set()
    for round, lines in enumerate((1, 40, 333)):
        with start_writer(directory, f"r{round}n", 1000) as process:
            printed = [process.stdout.readline() for _ in range(lines)]
            process.kill()
            printed += process.stdout.readlines()
        acknowledged |= {line.split("Added side ")[1].split(".")[0] for line in printed if "Added side" in line}
        assert acknowledged <= read_side_names(directory)


def test_two_writers_lose_none_of_each_others_work(directory):
    with start_writer(directory, "a", 150) as first, start_writer(directory, "b", 150) as second:
        first.stdout.read(), second.stdout.read()
    assert (first.returncode, second.returncode, len(read_side_names(directory))) == (0, 0, 300)


def test_a_write_that_the_system_cuts_short_is_refused_whole(directory, monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # or the limit would cut bytecode files too

    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    command = [GMDESK, "do", directory, "add side Kept", "note " + "y" * 3000]
    result = subprocess.run(command, capture_output=True, text=True, preexec_fn=limit_files, check=False)
    assert (result.returncode, "File too large" in result.stderr) == (1, True)
    assert (read_side_names(directory), open_campaign(directory).last_entry_number) == ({"Kept"}, 1)


def test_the_console_survives_invalid_bytes_and_a_kill(directory):
    with TerminalProgram([GMDESK, "open", directory], "Characters") as console:
        console.send_bytes(b"\xff\xfe:add side Asel\r")
        console.wait_for_output("(override)")
    assert read_side_names(directory) == {"Asel"}


def test_quitting_brings_campaign_toml_up_to_date(directory):
    with TerminalProgram([GMDESK, "open", directory], "Characters") as console:
        console.send_bytes(":add side Борз\rй".encode())
        console.wait_until_quiet(5)
        assert console.process.wait(30) == 0
    assert "Борз" in (directory / "campaign.toml").read_text("utf-8")


def test_a_bare_gmdesk_offers_the_demo():
    with TerminalProgram([GMDESK], "The demo") as console:
        console.send_bytes(b"\r")
        console.wait_for_output("Fleets")
        assert console.process.poll() is None


def test_the_console_exits_when_its_terminal_closes_without_a_signal(directory):
    # The pseudo-terminal is not the controlling terminal of the process, so closing it sends no SIGHUP.
    with TerminalProgram([GMDESK, "open", directory], "Characters") as console:
        console.close_terminal()
        assert console.process.wait(timeout=30) == -signal.SIGHUP
