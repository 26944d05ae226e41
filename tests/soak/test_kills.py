"""Kills, full disks and read-only folders: every answered action is there afterwards, and no half of one."""

import mmap
import os
import random
import resource
import signal
import subprocess
import time
from collections import Counter

from gmdesk_rules.engine.campaign import core as campaigns
from gmdesk_rules.engine.campaign.lifecycle import open_campaign
from gmdesk_rules.engine.storage.audit import verify_history
from gmdesk_rules.engine.storage.journal import Journal
from gmdesk_rules.engine.storage.state_file import StateFile
from tests.support.terminal import GMDESK, TerminalProgram

PHASES = {
    b"a": (Journal, "append_entry"),
    b"c": (campaigns, "write_checkpoint"),
    b"r": (StateFile, "rewrite_if_outdated"),
}
KILLS_A_CAMPAIGN = 50
# Root passes over permissions, unless it gives that right up.
AS_A_USER = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)


def write_until_killed(directory, answers, phase):
    def record_phase(letter, write):
        def write_in_phase(*arguments):
            phase[:] = letter
            write(*arguments)
            phase[:] = b"-"

        return write_in_phase

    for letter, (holder, name) in PHASES.items():
        setattr(holder, name, record_phase(letter, getattr(holder, name)))
    campaigns.CHECKPOINT_INTERVAL = 2
    campaign = open_campaign(directory)
    while True:
        campaign.execute_command("tell Amina,Omar " + "news " * 2000)
        os.write(answers, b".")
        campaign.flush_snapshots()


def kill_a_writer(directory, seconds, aim):
    """How many actions it answered, and what it was writing when it died. Writes are brief, so one is aimed at."""
    (reading, writing), phase = os.pipe(), mmap.mmap(-1, 1)
    if not (child := os.fork()):
        try:
            write_until_killed(directory, writing, phase)
        finally:
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading, "rb") as answers:
        first = answers.read(1)
        time.sleep(seconds)
        deadline = time.monotonic() + 1
        while aim and phase[:] != aim and time.monotonic() < deadline:
            pass
        os.kill(child, signal.SIGKILL)
        assert os.waitpid(child, 0)[1] == signal.SIGKILL
        return len(first + answers.read()), phase[:]


def list_news_counts(campaign):
    return [campaign.world.tables.get("posts", {}).get(side, {}).get("news", 0) for side in ("amina", "omar")]


def test_kills_at_random_moments(create_driver, length):
    dice, phases = random.Random(1), Counter()
    for kill in range(length(25, 1000)):
        if not kill % KILLS_A_CAMPAIGN:
            campaign = create_driver("caravan", demo=True).campaign
        before, last = list_news_counts(campaign), campaign.last_entry_number
        answered, phase = kill_a_writer(campaign.directory, dice.uniform(0, 0.03), dice.choice([None, *PHASES]))
        campaign = open_campaign(campaign.directory)
        saved = campaign.last_entry_number - last
        assert saved in (answered, answered + 1)
        assert list_news_counts(campaign) == [count + saved for count in before]
        assert not campaign.state_file.conflict
        verify_history(campaign.store)
        phases[phase] += 1
    print("Kills by phase:", dict(phases))
    assert set(phases) >= length(set(), set(PHASES))


def test_a_full_disk_refuses_the_action_and_the_screen_does_not_show_it(create_driver):
    directory = create_driver("overlords").campaign.directory
    # Under the limit, Python would leave cut bytecode files behind.
    with TerminalProgram([GMDESK, "open", directory], "Characters", PYTHONDONTWRITEBYTECODE="1") as console:
        resource.prlimit(console.process.pid, resource.RLIMIT_FSIZE, (100, resource.RLIM_INFINITY))
        console.send_bytes(b":add side Asel\r")
        console.wait_for_screen_text("File too large")
        console.send_bytes(b"\x03")
        console.wait_until_quiet(1)
    assert open_campaign(directory).last_entry_number == 0


def test_a_read_only_folder_refuses_the_action_and_can_still_be_read(create_driver):
    driver = create_driver("overlords")
    driver.run_commands("add side Asel")
    directory = driver.campaign.directory
    subprocess.run(["chmod", "-R", "u-w", directory], check=True)
    with TerminalProgram([*AS_A_USER, GMDESK, "open", directory], "Characters") as console:
        console.send_bytes(b":add side Borz\r")
        console.wait_for_screen_text("Permission denied")
        console.press_key("escape", 0.3)
        console.send_bytes(b"J")
        assert "Borz" not in console.wait_for_screen_text("Added side Asel")
    subprocess.run(["chmod", "-R", "u+w", directory], check=True)
    assert open_campaign(directory).last_entry_number == 1
