"""Timing a full-screen program through a pseudo-terminal."""

import os
import pty
import re
import select
import signal
import subprocess
import sys
import termios
import time
from pathlib import Path
from typing import NamedTuple

import pyte

GMDESK = Path(sys.executable).with_name("gmdesk")
KEY_SEQUENCES = {"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D", "enter": "\r", "tab": "\t"}
KEY_SEQUENCES |= {"escape": "\x1b", "space": " ", "backspace": "\x7f"}
DEFAULT_SIZE = (40, 120)
QUIET_SECONDS = 0.06
ENVIRONMENT = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}

_ESCAPE_SEQUENCE = re.compile(rb"\x1b\[[0-9;?<>=]*[ -/]*[@-~]")
_LAYOUT_CHARACTERS = re.compile(r"[\s│]+")


def contains_text(screen, text):
    """Return whether `screen` shows `text`, ignoring line breaks, padding and the borders of a box."""
    return _LAYOUT_CHARACTERS.sub("", text) in _LAYOUT_CHARACTERS.sub("", screen)


class OutputBurst(NamedTuple):
    """The output that a key caused, and the time from the key to its last byte."""

    latency_ms: float
    data: bytes


class TerminalProgram:
    def __init__(self, command, ready_text, size=DEFAULT_SIZE, **environment):
        self._master, slave = pty.openpty()
        termios.tcsetwinsize(slave, size)
        self._screen, self._unparsed_output = pyte.Screen(*reversed(size)), b""
        self._stream = pyte.ByteStream(self._screen)
        inherited = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
        start_time = time.perf_counter()
        self.process = subprocess.Popen(
            list(map(str, command)),
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=inherited | ENVIRONMENT | environment,
            start_new_session=True,
        )
        os.close(slave)
        self.wait_for_output(ready_text)
        self.start_ms = (time.perf_counter() - start_time) * 1000

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._master)

    def wait_for_output(self, text):
        """Wait until the program writes `text`, ignoring any escape sequences within it."""
        output = b""
        while not contains_text(_ESCAPE_SEQUENCE.sub(b"", output).decode(errors="replace"), text):
            if not (chunk := self._read_output(30)):
                raise TimeoutError(
                    f"{text!r} never appeared:\n{_ESCAPE_SEQUENCE.sub(b'', output).decode(errors='replace')}"
                )
            output += chunk

    def wait_for_screen_text(self, text):
        """Wait until the screen shows `text`, wrapped or not, and return the whole screen."""
        while True:
            self._stream.feed(self._unparsed_output)
            self._unparsed_output, screen_text = b"", "\n".join(self._screen.display)
            if contains_text(screen_text, text):
                return screen_text
            if not self._read_output(30):
                raise TimeoutError(f"{text!r} never appeared:\n{screen_text}")

    def resize_terminal(self, rows, columns):
        self._screen.resize(rows, columns)
        termios.tcsetwinsize(self._master, (rows, columns))
        self.process.send_signal(signal.SIGWINCH)

    def close_terminal(self):
        """Close the master side of the terminal. Its descriptor stays valid for `__exit__`."""
        with Path(os.devnull).open() as null_device:
            os.dup2(null_device.fileno(), self._master)

    def send_bytes(self, data):
        os.write(self._master, data)

    def press_key(self, key, quiet_seconds=QUIET_SECONDS):
        start_time = time.perf_counter()
        self.send_bytes(KEY_SEQUENCES.get(key, key).encode())
        return self.wait_until_quiet(quiet_seconds, start_time, timeout=0.5)

    def wait_until_quiet(self, quiet_seconds, start_time=0, timeout=0):
        end_time, data = start_time, b""
        while chunk := self._read_output(quiet_seconds if data else max(quiet_seconds, timeout)):
            end_time, data = time.perf_counter(), data + chunk
        return OutputBurst((end_time - start_time) * 1000, data)

    def count_idle_bytes(self, seconds):
        deadline, byte_count = time.perf_counter() + seconds, 0
        while (remaining_seconds := deadline - time.perf_counter()) > 0:
            byte_count += len(self._read_output(remaining_seconds))
        return byte_count

    def read_peak_megabytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024

    def _read_output(self, timeout):
        try:
            data = os.read(self._master, 1 << 16) if select.select([self._master], [], [], timeout)[0] else b""
        except OSError:  # the program has closed its terminal
            return b""
        self._unparsed_output += data
        return data
