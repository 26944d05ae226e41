"""The log, newest first. It reads the journal only as far as the screen needs."""

import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gmdesk.presenters.help_pages import format_rule_help
from gmdesk.presenters.log_lines import (
    format_audience_tag,
    format_event,
    format_marks_tag,
    format_steps,
    get_entry_verb,
    merge_echoed_events,
)
from gmdesk.rendering.segments import POINTER, SPACE, SegmentRow, highlight_row, render_to_width
from gmdesk.tui.panels.panel import PrimaryPanel
from gmdesk.tui.session import Session
from gmdesk.tui.toolkit.scrolling import compute_scroll_top
from gmdesk_rules.engine.actions.events import Event
from gmdesk_rules.engine.loader import get_games
from gmdesk_rules.engine.name_index import normalize_text, truncate_text
from gmdesk_rules.engine.state.core import EVERYONE
from gmdesk_rules.engine.storage.entries import Entry
from gmdesk_rules.engine.storage.history import read_log_backwards, read_news_backwards
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.lines import Line, Part, Span, TextStyle, format_line
from gmdesk_rules.engine.views.panes import Detail

# A search of a long history runs between key presses, in time slices of this length.
_SLICE_SECONDS = 0.004
_TIME_WIDTH, _RULE_WIDTH = 8, 6
_MAX_COMMAND_LENGTH = 300
_HIDDEN_ENTRY = Entry.model_construct(command="")


class LogRow(NamedTuple):
    entry: Entry
    event: Event
    event_number: int
    is_effective: bool
    audience: Sequence[str] = ()


class LogPanel(PrimaryPanel):
    has_detail_below = True

    def __init__(self, session: Session, viewer: str | None) -> None:
        self._session = session
        self._viewer = viewer
        self._width = 0
        self.height = 40
        self.apply_query("")

    def reload_state(self) -> None:
        self.apply_query(self.query)

    @property
    def event_number(self) -> str:
        """The number of the selected event, as `reveal` takes it."""
        if not self._log_rows or (log_row := self._log_rows[self._cursor]).entry.kind != "action":
            return ""
        return (
            f"{log_row.entry.number}.{log_row.event_number}" if log_row.event_number > 1 else str(log_row.entry.number)
        )

    def format_selected_event(self) -> list[Line]:
        if not self._log_rows:
            return []
        log_row = self._log_rows[self._cursor]
        return [self._format_row(log_row), *format_steps(log_row.event.figures, "  ")]

    @property
    def position(self) -> object:
        return self._cursor, self.query, bool(self._log_rows)

    @property
    def note(self) -> Line:
        return Span(say("searching…"), TextStyle.DIM) if self._needs_more_rows() else ""

    def build_detail(self) -> Detail | None:
        if not self._log_rows:
            return None
        entry, event, _, is_effective, _ = self._log_rows[self._cursor]
        lines = self.format_selected_event()
        lines += [] if is_effective else [Span(say("This was taken back."), TextStyle.WARN)]
        lines += [] if self._viewer else [Span(f": {truncate_text(entry.command, _MAX_COMMAND_LENGTH)}", TextStyle.DIM)]
        rules = get_games(self._session.world).rules
        for id in dict.fromkeys([event.rule, *(step.rule for step in event.figures)]):
            lines += ["", *format_rule_help(rules[id])] if id in rules else []
        number = f"#{self.event_number or entry.number} · " * (not self._viewer)
        return Detail(f"{number}{event.when}", lines)

    def apply_query(self, query: str) -> None:
        self.query = query
        self._log_rows: list[LogRow] = []
        self._unread_batches: Iterator[list[LogRow]] | None = self._read_matching_rows(normalize_text(query).split())
        self._row_cache: dict[int, list[SegmentRow]] = {}
        self._cursor = self._top = 0

    def move_cursor(self, steps: int) -> None:
        self._cursor = max(0, min(self._cursor + steps, len(self._log_rows) - 1))

    def handle_click(self, x: int, y: int) -> None:
        self.move_cursor(self._top + y - self._cursor)

    def draw_rows(self, width: int, height: int, *, active: bool) -> list[SegmentRow]:
        if width != self._width:
            self._width, self._row_cache = width, {}
        self.height = height
        with self._session.stack.report_errors():
            self._load_rows()
        if not self._log_rows and not self._unread_batches:
            return [
                render_to_width(
                    Span(
                        say("Nothing fits the filter.") if self.query else say("Nothing has happened yet."),
                        TextStyle.DIM,
                    ),
                    width,
                )
            ]
        self._top = compute_scroll_top(self._top, self._cursor, height, len(self._log_rows))
        rows = []
        for index in range(self._top, min(self._top + height, len(self._log_rows))):
            when, rest = self._get_cells(index)
            is_selected = index == self._cursor
            rows.append(
                [POINTER if is_selected else SPACE, *(highlight_row(when) if is_selected and active else when), *rest]
            )
        return rows

    def _needs_more_rows(self) -> bool:
        return self._unread_batches is not None and len(self._log_rows) <= max(
            self._cursor + self.height // 2, self._top + self.height
        )

    def _load_rows(self) -> None:
        deadline = time.monotonic() + _SLICE_SECONDS
        while self._unread_batches and self._needs_more_rows():
            if self.query and time.monotonic() > deadline:
                self._session.stack.host.schedule_callback("log", _SLICE_SECONDS / 4, lambda: None)  # forces a redraw
                return
            batches, self._unread_batches = self._unread_batches, None
            if (batch := next(batches, None)) is not None:
                self._log_rows += batch
                self._unread_batches = batches

    def _read_matching_rows(self, query_words: list[str]) -> Iterator[list[LogRow]]:
        for batch in self._read_entry_rows():
            yield [log_row for log_row in batch if all(word in self._get_search_text(log_row) for word in query_words)]

    def _read_entry_rows(self) -> Iterator[list[LogRow]]:
        """Yield the rows of each entry. A side's log has only the events told to it, and no data of their entries."""
        journal = self._session.campaign.store.journal
        if self._viewer:
            yield from (
                [LogRow(_HIDDEN_ENTRY, event, 0, True)]
                for _, event in read_news_backwards(journal, self._viewer, EVERYONE)
            )
            return
        for entry, is_effective in read_log_backwards(journal):
            yield [
                LogRow(entry, event, event_number, is_effective, audience)
                for event_number, event, audience in merge_echoed_events(entry)
            ][::-1]

    def _format_row(self, log_row: LogRow) -> list[Part]:
        if self._viewer:
            return [log_row.event.text]
        text = format_event(log_row.event, self._session.world)
        if not log_row.is_effective or log_row.entry.kind != "action":
            text = Span(text.text if log_row.is_effective else say("✗ {text}", text=text.text), TextStyle.DIM)
        return [text, *format_audience_tag(log_row.audience, self._session.world), *format_marks_tag(log_row.entry)]

    def _get_search_text(self, log_row: LogRow) -> str:
        verb = get_entry_verb(log_row.entry)
        return normalize_text(
            f"{log_row.event.when} {format_line(self._format_row(log_row))} {log_row.event.rule} {verb}"
        )

    def _get_cells(self, index: int) -> list[SegmentRow]:
        if index not in self._row_cache:
            log_row = self._log_rows[index]
            middle = render_to_width([" ", *self._format_row(log_row)], self._width - 1 - _TIME_WIDTH - _RULE_WIDTH)
            rule = render_to_width(Span(log_row.event.rule, TextStyle.DIM), _RULE_WIDTH, align_right=True)
            self._row_cache[index] = [
                render_to_width(Span(log_row.event.when, TextStyle.DIM), _TIME_WIDTH),
                middle + rule,
            ]
        return self._row_cache[index]
