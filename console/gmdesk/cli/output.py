"""Printing to the terminal. Control characters are escaped in all output."""

import json
import re
import sys
import time
from collections.abc import Iterable
from itertools import islice
from typing import Self

import click

from gmdesk_rules.engine.errors import GmdeskError, RuleViolationError
from gmdesk_rules.engine.text import Message, escape_controls, say
lazy from gmdesk_rules.engine.views.lines import Line, format_line

_INITIAL_DELAY_SECONDS, _REDRAW_SECONDS = 0.4, 0.1
_CLEAR_LINE = "\r\x1b[K"
_BATCH_LINE_COUNT = 200


class ProgressMeter:
    """Shows a percentage on standard error, if that is a terminal and the work outlasts an initial delay."""

    def __init__(self) -> None:
        self._next_redraw_time = time.monotonic() + _INITIAL_DELAY_SECONDS
        self._is_visible = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear_line()

    def report_progress(self, done: int, total: int) -> None:
        if time.monotonic() > self._next_redraw_time and sys.stderr.isatty():
            self._next_redraw_time, self._is_visible = time.monotonic() + _REDRAW_SECONDS, True
            click.echo(f"{_CLEAR_LINE}{100 * done // max(total, 1)}%", nl=False, err=True)

    def clear_line(self) -> None:
        if self._is_visible:
            self._is_visible = False
            click.echo(_CLEAR_LINE, nl=False, err=True)


def print_lines(lines: Iterable[str]) -> None:
    """Print `lines` in batches, so that a long listing starts to appear at once."""
    escaped_lines = (escape_controls(line).rstrip() for line in lines)
    while batch := list(islice(escaped_lines, _BATCH_LINE_COUNT)):
        click.echo("\n".join(batch))


def print_view_lines(lines: Iterable[Line]) -> None:
    """Print styled `lines` as plain text."""
    print_lines(map(format_line, lines))


def print_json(data: object) -> None:
    """Print `data` with non-ASCII letters unescaped. `json` escapes only C0 controls, so the others are added."""
    text = json.dumps(data, ensure_ascii=False)
    click.echo(re.sub("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]", lambda match: f"\\u{ord(match[0]):04x}", text))


def print_warning(message: Message | str) -> None:
    click.echo(escape_controls(f"gmdesk: {message}"), err=True)


def print_error(error: GmdeskError) -> None:
    is_forceable = isinstance(error, RuleViolationError) and error.forceable
    print_warning(
        say("{error} To overrule this, start the command with `force`.", error=str(error))
        if is_forceable
        else str(error)
    )
