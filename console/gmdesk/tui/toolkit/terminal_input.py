"""Parsing the terminal's input, where Textual's parser would turn it into stray keys or crash."""

import codecs
import re
import signal
import time
from collections.abc import Iterator
from itertools import groupby

from textual import constants, events
from textual.drivers import linux_driver
from textual.drivers.linux_driver import XTermParser  # type: ignore[attr-defined]
from textual.keys import Keys
from textual.message import Message

from gmdesk.tui.toolkit.keys import is_burst

_ESCAPE = b"\x1b"
_X10_REPORT = re.compile(rb"\x1b\[M([^\x01-\x1f]{3})")
_INCOMPLETE_SEQUENCE = re.compile(rb"\x1b(?:\[(?:M[^\x01-\x1f]{0,2}|[0-?]{0,32}\$?))?\Z")
# A complete CSI sequence, other than a mouse report, a mode report or the prefix of the Linux console's function keys.
_KEY_SEQUENCE = re.compile(r"\x1b\[[0-?]*[A-LN-Za-ln-xz@^~]")
_X10_OFFSET = 32
_BUTTON_MASK, _MOTION_AND_WHEEL_MASK = 0b11, 0b1100000
_SEQUENCE_TIMEOUT_SECONDS = 2.0
_BURST_TIMEOUT_SECONDS = 0.05


class TextBurst(events.Paste):
    """Text that arrived faster than anyone types: a paste without bracketed-paste mode, or keys that a link delayed."""


class InputParser(XTermParser):
    """Takes each read as Latin-1, one character a byte, since an X10 mouse report is not valid UTF-8."""

    def __init__(self, debug: bool = False) -> None:
        super().__init__(debug)
        # Reattaching tmux can send invalid UTF-8, which kills a strict decoder (Textual's issue 6668).
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")
        self._incomplete_sequence = b""
        self._escape_timed_out = False
        self._burst: list[str] = []
        self._last_read_time = 0.0

    def feed(self, data: str) -> Iterator[Message]:
        if not data:
            yield from super().feed(data)
            return
        if text := self._decoder.decode(self._take_complete_input(data.encode("latin-1"))):
            yield from self._collect_bursts(list(super().feed(text)))
        self._last_read_time = time.monotonic()

    def tick(self) -> Iterator[Message]:
        idle_seconds = time.monotonic() - self._last_read_time
        if idle_seconds >= _BURST_TIMEOUT_SECONDS:
            yield from self._flush_burst()
        yield from super().tick()
        if self._incomplete_sequence == _ESCAPE and idle_seconds >= constants.ESCAPE_DELAY:
            self._incomplete_sequence, self._escape_timed_out = b"", True
            yield events.Key("escape", "\x1b")
        elif idle_seconds >= _SEQUENCE_TIMEOUT_SECONDS:
            self._incomplete_sequence, self._escape_timed_out = b"", False

    def _sequence_to_key_events(self, sequence: str, alt: bool = False) -> list[events.Key]:
        """Ignore an unknown CSI sequence. Textual would reissue its characters as keys, such as the `u` of CSI 27 u."""
        keys = list(super()._sequence_to_key_events(sequence, alt))
        return [events.Key(Keys.Ignore, sequence)] if not keys and _KEY_SEQUENCE.fullmatch(sequence) else keys

    def _take_complete_input(self, data: bytes) -> bytes:
        """Return the input up to an escape sequence that is still incomplete, with mouse reports in SGR encoding."""
        if self._escape_timed_out and data.startswith((b"[M", b"[<")):
            data = _ESCAPE + data
        data, self._escape_timed_out = _X10_REPORT.sub(_convert_x10_report, self._incomplete_sequence + data), False
        incomplete = _INCOMPLETE_SEQUENCE.search(data)
        self._incomplete_sequence = incomplete[0] if incomplete else b""
        return data.removesuffix(self._incomplete_sequence)

    def _collect_bursts(self, messages: list[Message]) -> Iterator[Message]:
        """A burst stays open across reads, because the last read of a paste may have only one character."""
        for is_text, group in groupby(messages, key=lambda message: bool(_get_typed_text(message))):
            run = list(group)
            text = "".join(map(_get_typed_text, run))
            if is_text and (self._burst or is_burst(text)):
                self._burst.append(text)
            else:
                yield from self._flush_burst()
                yield from run

    def _flush_burst(self) -> Iterator[Message]:
        text, self._burst = "".join(self._burst), []
        if text:
            yield TextBurst(text)


class _ReadDecoder:
    """Decodes each read of the terminal as Latin-1, for `InputParser`."""

    def decode(self, data: bytes, final: bool = False) -> str:
        if not data:
            # The terminal has closed. A parent such as make can take its SIGHUP, and the driver would poll forever.
            signal.raise_signal(signal.SIGHUP)
        return data.decode("latin-1")


def install_input_parser() -> None:
    """Make Textual's driver read through `InputParser`. The driver has no parameter for that."""
    vars(linux_driver)["getincrementaldecoder"] = lambda encoding: _ReadDecoder
    vars(linux_driver)["XTermParser"] = InputParser


def _get_typed_text(message: Message) -> str:
    if not isinstance(message, events.Key) or not message.character or message.key.startswith("alt+"):
        return ""
    is_text = message.character in "\r\n\t" or message.character > "\x7f" or message.character.isprintable()
    return message.character if is_text else ""


def _convert_x10_report(report: re.Match[bytes]) -> bytes:
    """Return the same report in SGR encoding, or nothing if its position is beyond the range of X10."""
    buttons, column, row = (byte - _X10_OFFSET for byte in report[1])
    if buttons < 0 or column < 1 or row < 1:
        return b""
    if buttons & (_BUTTON_MASK | _MOTION_AND_WHEEL_MASK) == _BUTTON_MASK:  # X10 does not say which button was released
        return b"\x1b[<0;%d;%dm" % (column, row)
    return b"\x1b[<%d;%d;%dM" % (buttons, column, row)
