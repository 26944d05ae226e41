"""The console behind a real OpenSSH server, which the tests start on loopback with throwaway keys."""

import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
import time
from pathlib import Path

import pytest

from gmdesk_rules.engine.campaign.lifecycle import open_campaign
from tests.support.terminal import GMDESK, TerminalProgram

SSHD = shutil.which("sshd", path=f"{os.defpath}:/usr/sbin")
if not (SSHD and shutil.which("tmux")) and not os.environ.get("CI"):
    pytest.skip("needs openssh-server and tmux", allow_module_level=True)


@pytest.fixture(scope="module")
def ssh(tmp_path_factory):
    """A function that builds the `ssh` arguments to run a remote command, configured as the README describes."""
    key_directory = tmp_path_factory.mktemp("ssh")
    for name in ("host", "user"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key_directory / name], check=True)
    with socket.create_server(("127.0.0.1", 0)) as probe_socket:
        port = probe_socket.getsockname()[1]
    if os.geteuid() == 0:
        Path("/run/sshd").mkdir(exist_ok=True)
    server_options = [
        f"ListenAddress=127.0.0.1:{port}",
        f"HostKey={key_directory}/host",
        f"AuthorizedKeysFile={key_directory}/user.pub",
    ]
    server_options += [
        "StrictModes=no",
        "PidFile=none",
        "PasswordAuthentication=no",
        f"SetEnv=XDG_CONFIG_HOME={key_directory}",
    ]
    client_options = [
        f"Port={port}",
        f"IdentityFile={key_directory}/user",
        f"UserKnownHostsFile={key_directory}/known",
        "RequestTTY=yes",
    ]
    client_options += ["StrictHostKeyChecking=accept-new", "IdentitiesOnly=yes", "BatchMode=yes"]

    def build_ssh_command(*command):
        remote = f"RemoteCommand={shlex.join(map(str, command))}"
        return ["ssh", "-F", "/dev/null", *(f"-o{option}" for option in [*client_options, remote]), "127.0.0.1"]

    options = [f"-o{option}" for option in server_options]
    with subprocess.Popen([SSHD, "-D", "-e", "-f", "/dev/null", *options], stderr=subprocess.PIPE) as daemon:
        assert any(b"listening" in line for line in daemon.stderr)
        yield build_ssh_command
        daemon.terminate()


@pytest.fixture
def directory(create_driver):
    return create_driver("overlords").campaign.directory


def list_side_names(directory):
    return sorted(open_campaign(directory).world.get_table("sides").name_index.names.values())


def wait_for_draft(directory, text):
    for _ in range(300):
        if any(text in path.read_text("utf-8") for path in directory.glob("drafts/[!.]*")):
            return
        time.sleep(0.1)
    raise TimeoutError(text)


@pytest.mark.parametrize("drop", [signal.SIGSTOP, signal.SIGKILL], ids=["the old login hangs", "the link closes"])
def test_a_link_dropped_in_mid_wizard_loses_nothing(ssh, directory, length, drop):
    names = [f"Борз {number:02}" for number in range(length(1, 10))]
    for name in names:
        with TerminalProgram(ssh(GMDESK, "open", directory), "Characters") as old:
            old.send_bytes(b":add side\r")
            old.wait_for_screen_text("Preview")
            old.send_bytes(name.encode())
            wait_for_draft(directory, name)
            old.process.send_signal(drop)
            with TerminalProgram(ssh(GMDESK, "open", directory), "Unfinished") as new:
                new.send_bytes(b"\r")
                new.wait_for_screen_text("draft restored")
                new.send_bytes(b"\r")
                new.wait_for_screen_text("(override)")
    assert list_side_names(directory) == names


def test_inside_tmux_resized_and_reattached(ssh, directory, tmp_path):
    tmux = ["tmux", "-u", "-S", tmp_path / "socket", "-f", "/dev/null"]
    try:
        with TerminalProgram(ssh(*tmux, "new", GMDESK, "open", directory), "Characters") as first:
            first.send_bytes(":add side Борз".encode())
            first.wait_for_screen_text("Added side Борз")
        with TerminalProgram(ssh(*tmux, "attach"), "Type a command") as second:
            second.resize_terminal(24, 80)
            second.wait_for_screen_text("╰" + "─" * 78 + "╯")
            second.send_bytes(b"\xff\xc3(\x7f\r")
            second.wait_for_screen_text("(override)")
    finally:
        subprocess.run([*tmux, "kill-server"], check=False)
    assert list_side_names(directory) == ["Борз"]


def test_in_16_colours_under_the_c_locale_with_invalid_bytes(ssh, directory):
    with TerminalProgram(ssh("env", "LC_ALL=C", GMDESK, "open", directory), "Characters", TERM="xterm") as console:
        console.send_bytes(b"\xff\xfe" + ":add side Żółć\r".encode())
        assert "Added side Żółć" in console.wait_for_screen_text("(override)")
        themed = console.press_key("T", 0.5).data
        assert themed
        assert not re.search(rb"[\[;][34]8;[25];", themed)
        console.send_bytes(b"q")
        console.wait_until_quiet(5)
        assert console.process.wait(30) == 0
    assert list_side_names(directory) == ["Żółć"]
