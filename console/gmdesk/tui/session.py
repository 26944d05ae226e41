"""A campaign open in the console: running its actions, reporting their results, and polling its files."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from gmdesk.presenters.error_lines import format_error
from gmdesk.presenters.log_lines import format_event, format_marks_tag, format_rule_tag
from gmdesk.tui.toolkit.progress_bar import ProgressBar
from gmdesk.tui.toolkit.screen_stack import ScreenStack
from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.campaign.core import Campaign
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.storage.drafts import Draft
from gmdesk_rules.engine.storage.entries import Entry
from gmdesk_rules.engine.text import say, say_plural
from gmdesk_rules.engine.views.lines import Line, Span, TextStyle
lazy from gmdesk.publishing.exports import save_export
lazy from gmdesk.publishing.scp import format_scp_command
lazy from gmdesk_rules.engine.builtins.registry import create_codec, get_registry
lazy from gmdesk_rules.engine.commands.codec import CommandCodec
lazy from gmdesk_rules.engine.commands.registry import ActionRegistry

POLL_INTERVAL_SECONDS = 1.0
FLUSH_DELAY_SECONDS = 1.5
DRAFT_SAVE_DELAY_SECONDS = 0.3
FOREGROUND_TIMEOUT_SECONDS = 0.25
_MAX_SUMMARY_EVENT_COUNT = 5


class _ForegroundTimeoutError(Exception):
    """Aborts an action that exceeds `FOREGROUND_TIMEOUT_SECONDS` on the UI thread."""


class Session:
    def __init__(self, campaign: Campaign, stack: ScreenStack) -> None:
        self.campaign = campaign
        self.stack = stack
        self.prompt_history: dict[str, list[str]] = {}
        """The submitted lines of each prompt, oldest first, by the prompt's label."""
        self.latest_action: Entry | None = None
        """The last action of this session, until the main screen's `finish_event` consumes it."""
        self.preview_world: World | None = None
        """An unsaved state, which the panes show while a cell's value is being typed."""
        self.copied_text = ""
        self._displayed_entry_number = campaign.last_entry_number
        self._unsaved_draft: Draft | None = None
        self._reported_file_problem: object = None

    @property
    def world(self) -> World:
        return self.campaign.world

    @property
    def registry(self) -> ActionRegistry:
        return get_registry(self.world.schema)

    @property
    def codec(self) -> CommandCodec:
        """The parser and formatter of commands, for the current world."""
        return create_codec(self.world)

    def perform_action(
        self, action: Action, *, forced: bool = False, on_committed: Callable[[Entry], object] = lambda entry: None
    ) -> None:
        """Run and commit `action`. After a timeout, it restarts in the background under a progress bar."""
        deadline = time.monotonic() + FOREGROUND_TIMEOUT_SECONDS

        def raise_on_timeout(done: int, total: int) -> None:
            if time.monotonic() > deadline:
                raise _ForegroundTimeoutError

        expected_entry_number = self._displayed_entry_number
        try:
            entry = self.campaign.prepare_entry(action, forced=forced, on_progress=raise_on_timeout)
        except _ForegroundTimeoutError:
            self._perform_in_background(
                action, forced, lambda entry: on_committed(self._commit_entry(entry, expected_entry_number))
            )
        else:
            on_committed(self._commit_entry(entry, expected_entry_number))

    def execute_command(self, line: str) -> None:
        """Run a history command, such as `undo`. One with many entries runs in time slices under a progress bar."""
        bar = ProgressBar(self.stack, line)
        pending_entries = self.campaign.iterate_command(
            line, expected_entry_number=self._displayed_entry_number, on_progress=bar.set_progress
        )
        entries: list[Entry] = []

        def run_slice() -> None:
            if bar in self.stack.layers:
                self.stack.remove_layer(bar)
            deadline = time.monotonic() + FOREGROUND_TIMEOUT_SECONDS / 2
            with self._reload_on_change():
                for entry in () if bar.is_cancelled else pending_entries:
                    entries.append(entry)
                    if time.monotonic() > deadline:
                        self.stack.push_layer(bar)
                        self.stack.host.schedule_callback("command slice", 0, run_slice)
                        return
            self._show_summary(entries)

        run_slice()

    def poll_external_changes(self) -> None:
        """Load other writers' entries and hand edits, and schedule the next poll."""
        self.stack.host.schedule_callback("poll", POLL_INTERVAL_SECONDS, self.poll_external_changes)
        self.campaign.load_external_changes()
        notices: list[Line] = []
        if self.campaign.last_entry_number != self._displayed_entry_number:
            notices = [[Span(say("Elsewhere: "), TextStyle.WARN), self.campaign.store.latest_entry.command]]
            self._reload_layers()
        if notices := [*self._take_file_notices(), *notices]:
            self.stack.show_message(*notices)

    def schedule_draft_save(self, draft: Draft) -> None:
        """Save `draft` after a delay, because an fsync is too slow for a key handler."""
        if self._unsaved_draft and self._unsaved_draft.word != draft.word:
            self._save_draft()
        self._unsaved_draft = draft
        self.stack.host.schedule_callback("draft", DRAFT_SAVE_DELAY_SECONDS, self._save_draft)

    def find_draft(self, word: str) -> Draft | None:
        self._save_draft()
        return self.campaign.drafts.find_draft(word)

    def delete_draft(self, word: str) -> None:
        if self._unsaved_draft and self._unsaved_draft.word == word:
            self._unsaved_draft = None
        self.campaign.drafts.delete_draft(word)

    def copy_text(self, text: str, file_name: str = "copied.txt") -> None:
        """Copy `text` to the clipboard and to the file `file_name`, because tmux may silently drop the former."""
        self.stack.host.copy_to_clipboard(text)
        self.copied_text = text
        path = save_export(self.campaign, file_name, f"{text}\n".encode())
        if self.stack.is_side_view:
            self.stack.show_public_message(say("Copied."))
        self.stack.show_message(
            say("Copied. If the clipboard stays empty, B shows the text bare, and this fetches it:"),
            format_scp_command(path),
        )

    def show_scp_commands(self, paths: Sequence[Path]) -> None:
        commands = [format_scp_command(path) for path in paths]
        self.copied_text = "\n".join(commands)
        self.stack.show_message(*commands)

    def flush_to_disk(self) -> None:
        self._save_draft()
        self.campaign.flush_snapshots()

    def _commit_entry(self, entry: Entry, expected_entry_number: int) -> Entry:
        with self._reload_on_change():
            self.campaign.commit_entry(entry, expected_entry_number=expected_entry_number)
        self._show_summary([entry])
        return entry

    def _perform_in_background(self, action: Action, forced: bool, commit: Callable[[Entry], object]) -> None:
        bar = ProgressBar(self.stack, action.title)

        def commit_result(get_entry: Callable[[], Entry]) -> None:
            self.stack.remove_layer(bar)
            entry = get_entry()
            bar.raise_if_cancelled()
            commit(entry)

        self.stack.push_layer(bar)
        self.stack.host.run_in_background(
            lambda: self.campaign.prepare_entry(action, forced=forced, on_progress=bar.report_progress), commit_result
        )

    @contextmanager
    def _reload_on_change(self) -> Iterator[None]:
        try:
            yield
        finally:
            # Also after an error, because the campaign has loaded other writers' entries by then.
            if self.campaign.last_entry_number != self._displayed_entry_number:
                self._reload_layers()

    def _show_summary(self, entries: Sequence[Entry]) -> None:
        self.stack.show_message(*self._take_file_notices(), *self._format_summary(entries), persistent=True)
        self.latest_action = next((entry for entry in entries if entry.kind == "action"), None)

    def _reload_layers(self) -> None:
        self._displayed_entry_number = self.campaign.last_entry_number
        for layer in list(self.stack.layers):
            layer.reload_state()
        self.stack.host.schedule_callback("flush", FLUSH_DELAY_SECONDS, self._start_flush)

    def _start_flush(self) -> None:
        if self.campaign.needs_flush:
            snapshot = self.campaign.store.snapshot
            self.stack.host.run_in_background(snapshot.format_toml, partial(self._finish_flush, snapshot.entry_number))

    def _finish_flush(self, entry_number: int, get_state_text: Callable[[], str]) -> None:
        self.campaign.flush_snapshots((entry_number, get_state_text()))

    def _save_draft(self) -> None:
        draft, self._unsaved_draft = self._unsaved_draft, None
        if draft:
            self.campaign.drafts.save_draft(draft)

    def _take_file_notices(self) -> Iterator[Line]:
        yield from (Span(notice, TextStyle.WARN) for notice in self.campaign.take_notices())
        state_file = self.campaign.state_file
        previous_problem, self._reported_file_problem = (
            self._reported_file_problem,
            state_file.read_error or state_file.conflict,
        )
        if state_file.read_error and str(state_file.read_error) != str(previous_problem):
            yield format_error(state_file.read_error)
        elif state_file.conflict and state_file.conflict != previous_problem:
            yield Span(
                say("{reason} Press w to take or drop the edits.", reason=state_file.conflict.reason), TextStyle.WARN
            )

    def _format_summary(self, entries: Sequence[Entry]) -> Iterator[Line]:
        """Yield the master's events, which those told to sides repeat. If some must be omitted, alerts come first."""
        pairs = [(entry, event) for entry in entries for event in entry.events]
        summary_events = [(entry, event) for entry, event in pairs if not event.audience] or pairs
        if len(summary_events) > _MAX_SUMMARY_EVENT_COUNT:
            summary_events.sort(key=lambda pair: pair[1].mood is not Severity.ALERT)
        for entry, event in summary_events[:_MAX_SUMMARY_EVENT_COUNT]:
            yield [format_event(event, self.world), *format_rule_tag(event.rule), *format_marks_tag(entry)]
        if omitted_count := len(summary_events[_MAX_SUMMARY_EVENT_COUNT:]):
            yield Span(
                say_plural("{n} more line is in the log.", "{n} more lines are in the log.", omitted_count),
                TextStyle.DIM,
            )
