"""Two consoles and a script on one campaign."""

import subprocess

from gmdesk_rules.engine.campaign.lifecycle import open_campaign
from gmdesk_rules.engine.storage.audit import verify_history
from gmdesk_rules.engine.storage.history import read_log_backwards
from tests.support.terminal import GMDESK, TerminalProgram


def write_note(console, text):
    """Add a note. If another writer committed first, the console asks for a retry, which Enter confirms."""
    console.send_bytes(f":note {text}\r".encode())
    console.wait_for_screen_text(text)
    console.wait_until_quiet(0.1)
    while "Type a command" in console.wait_for_screen_text(""):
        console.press_key("enter", 0.1)


def test_none_loses_the_others_work_and_each_sees_it(create_driver, length):
    directory, rounds, written = create_driver("overlords").campaign.directory, length(2, 100), []
    command = [GMDESK, "open", directory]
    with TerminalProgram(command, "Characters") as first, TerminalProgram(command, "Characters") as second:
        for round in range(rounds):
            scripted = [f"script-{round}-{number}" for number in range(20)]
            lines = [f"note {text}" for text in scripted]
            with subprocess.Popen([GMDESK, "do", directory, *lines], stdout=subprocess.DEVNULL) as script:
                write_note(first, f"first-{round}")
                write_note(second, f"second-{round}")
            assert script.returncode == 0
            written += [*scripted, f"first-{round}", f"second-{round}"]
        for console, text in ((first, "first-end"), (second, "second-end")):
            write_note(console, text)
            console.send_bytes(b"J")
        for console in (first, second):
            console.wait_for_screen_text("Note: first-end")
            console.wait_for_screen_text("Note: second-end")
            console.wait_for_screen_text(f"Note: script-{rounds - 1}-19")
    campaign = open_campaign(directory)
    verify_history(campaign.store)
    saved = [entry.command.removeprefix("note ") for entry, _ in read_log_backwards(campaign.store.journal)]
    assert sorted(saved) == sorted([*written, "first-end", "second-end"])
