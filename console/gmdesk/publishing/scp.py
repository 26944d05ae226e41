"""The `scp` command that copies an exported file from this machine to the master's own."""

import os
import shlex
from pathlib import Path
lazy import getpass

lazy from gmdesk.config.preferences import read_host


def format_scp_command(path: Path) -> str:
    """Return the command that copies `path` from this machine to the master's own."""
    if preferred_host := read_host():
        # The master's SSH configuration supplies the user and the port.
        return f"scp {shlex.quote(f'{preferred_host}:{path}')} ."
    _, _, host, port = (os.environ.get("SSH_CONNECTION", "").split() + [""] * 4)[:4]
    host = f"[{host}]" if ":" in host else host or os.uname().nodename
    options = f"-P {port} " if port not in ("", "22") else ""
    return f"scp {options}{shlex.quote(f'{getpass.getuser()}@{host}:{path}')} ."
