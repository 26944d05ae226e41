"""The Textual application: it passes events to the screen stack, and displays the stack's frames."""

import asyncio
import gc
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from textual import events
from textual.app import App, ComposeResult, SuspendNotSupported
from textual.geometry import Size

from gmdesk.config.garbage_collector import enable_garbage_collection
from gmdesk.config.preferences import Preferences, Theme, save_theme
from gmdesk.tui.screens.main_screen import open_main_screen
from gmdesk.tui.session import Session
from gmdesk.tui.toolkit.canvas import Canvas, HiddenScreen, RepaintBoundary
from gmdesk.tui.toolkit.keys import create_key_press
from gmdesk.tui.toolkit.screen_stack import ScreenStack
from gmdesk.tui.toolkit.terminal_input import TextBurst
from gmdesk_rules.engine.campaign.core import Campaign
from gmdesk_rules.engine.errors import GmdeskError
from gmdesk_rules.engine.text import escape_controls, say
lazy from gmdesk.config.crash_reports import write_crash_report
lazy from gmdesk.tui.screens.campaign_picker import open_campaign_picker


class ConsoleApp(App[None], inherit_bindings=False):
    TITLE = "gmdesk"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, campaign: Campaign | None, preferences: Preferences) -> None:
        super().__init__(ansi_color=True)
        self.stack = ScreenStack(self, preferences.keys)
        self.session: Session | None = None
        self.canvas = Canvas(preferences.theme)
        self._repaint_boundary = RepaintBoundary()
        self._initial_campaign = campaign
        self._window_size = Size()
        self._scheduled_callbacks: dict[str, asyncio.TimerHandle] = {}

    def get_default_screen(self) -> HiddenScreen:
        return HiddenScreen(id="_default")

    def compose(self) -> ComposeResult:
        yield self._repaint_boundary
        yield self.canvas

    def on_mount(self) -> None:
        self._window_size = self.size
        with self._handle_and_redraw():
            if self._initial_campaign:
                self._switch_campaign(self._initial_campaign)
            else:
                open_campaign_picker(self.stack, self._switch_campaign)
        if not gc.isenabled():
            self.call_after_refresh(enable_garbage_collection)

    def on_resize(self, event: events.Resize) -> None:
        self._window_size = event.size
        self._redraw_canvas()

    def on_key(self, event: events.Key) -> None:
        event.prevent_default()
        with self._handle_and_redraw():
            key = create_key_press(event.key, event.character)
            if key.name == "ctrl+q" or (key.name == "ctrl+c" and not self.stack.layers[-1].has_selection):
                self.exit_app()
            else:
                self.stack.handle_key(key)

    def on_paste(self, event: events.Paste) -> None:
        with self._handle_and_redraw():
            self.stack.handle_paste(event.text)

    def on_text_burst(self, event: TextBurst) -> None:
        with self._handle_and_redraw():
            self.stack.keyboard.handle_burst(event.text)

    def on_click(self, event: events.Click) -> None:
        with self._handle_and_redraw():
            self.stack.handle_click(event.screen_x, event.screen_y, is_double=event.chain > 1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        with self._handle_and_redraw():
            self.stack.layers[-1].handle_scroll(event.screen_x, event.screen_y, 1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        with self._handle_and_redraw():
            self.stack.layers[-1].handle_scroll(event.screen_x, event.screen_y, -1)

    def schedule_callback(self, name: str, delay_seconds: float, callback: Callable[[], object]) -> None:
        def run_callback() -> None:
            with self._handle_and_redraw():
                callback()

        if previous_timer := self._scheduled_callbacks.get(name):
            previous_timer.cancel()
        # Textual's `set_timer` drops a one-shot timer if the process stalls past its delay.
        self._scheduled_callbacks[name] = asyncio.get_running_loop().call_later(
            delay_seconds, self.call_later, run_callback
        )

    def run_in_background[T](self, work: Callable[[], T], on_done: Callable[[Callable[[], T]], object]) -> None:
        def deliver_result(get_result: Callable[[], T]) -> None:
            with self._handle_and_redraw():
                on_done(get_result)

        future = asyncio.get_running_loop().run_in_executor(None, work)
        future.add_done_callback(lambda future: self.call_later(deliver_result, future.result))

    def report_crash(self, error: Exception) -> GmdeskError:
        return write_crash_report(error)

    def switch_theme(self) -> None:
        themes = list(Theme)
        theme = themes[(themes.index(self.canvas.theme) + 1) % len(themes)]
        self.canvas.set_theme(theme)
        self.stack.show_message(say("Theme: {theme}", theme=theme))
        save_theme(theme)

    def show_raw_text(self, text: str) -> None:
        with suppress(SuspendNotSupported), self.suspend():
            lines = [
                *map(escape_controls, text.split("\n")),
                "",
                str(say("Select it with the mouse, then press Enter.")),
            ]
            os.write(1, "\n".join(["", *lines, ""]).encode())
            os.read(0, 1024)

    def exit_app(self) -> None:
        self.stack.cancel_work()
        self.exit()

    def _switch_campaign(self, campaign: Campaign) -> None:
        if self.session:
            self.session.flush_to_disk()
        self.session = open_main_screen(campaign, self.stack, self._switch_campaign)

    @contextmanager
    def _handle_and_redraw(self) -> Iterator[None]:
        with self.stack.wrap_event():
            yield
        self._redraw_canvas()

    def _redraw_canvas(self) -> None:
        if self.stack.layers:
            self.canvas.set_rows(self.stack.draw_frame(*self._window_size), self._window_size.width)
            self._repaint_boundary.set_column(self.stack.layers[-1].repaint_column)
