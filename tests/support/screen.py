"""The console without a terminal: keys go directly to its screen stack, and timers run only on request."""

from gmdesk.rendering.segments import measure_row
from gmdesk.tui.screens.main_screen import open_main_screen
from gmdesk.tui.toolkit.keys import KeyPress, create_key_press
from gmdesk.tui.toolkit.screen_stack import ScreenStack


class ScreenDriver:
    def __init__(self, campaign=None, size=(80, 24), remapped=None):
        self.size = size
        self.clipboard = ""
        self.has_exited = False
        self._timers = {}
        self.stack = ScreenStack(self, remapped or {})
        if campaign:
            self.open_campaign(campaign)

    def open_campaign(self, campaign):
        self.session = open_main_screen(campaign, self.stack, self.open_campaign)

    def schedule_callback(self, name, delay_seconds, callback):
        self._timers[name] = callback

    def run_in_background(self, work, on_done):
        on_done(work)

    def report_crash(self, error):
        raise error

    def switch_theme(self):
        raise NotImplementedError

    def copy_to_clipboard(self, text):
        self.clipboard = text

    def show_raw_text(self, text):
        self.clipboard = text

    def exit_app(self):
        self.has_exited = True

    def run_timers(self):
        """Run every pending timer."""
        pending_timers, self._timers = self._timers, {}
        for callback in pending_timers.values():
            self._dispatch_event(callback)
        return self

    def press_keys(self, keys):
        """Press the space-separated key names in `keys`."""
        for name in keys.split():
            character = " " if name == "space" else name if len(name) == 1 else None
            self._dispatch_event(self.stack.handle_key, create_key_press(name, character))
        return self

    def type_text(self, text):
        for character in text:
            self._dispatch_event(
                self.stack.handle_key,
                create_key_press(character, character) if character != "\n" else KeyPress("enter"),
            )
        return self

    def paste_text(self, text):
        self._dispatch_event(self.stack.handle_paste, text)
        return self

    def send_burst(self, text):
        """Deliver `text` in one read, as a terminal without bracketed-paste mode pastes it."""
        self._dispatch_event(self.stack.keyboard.handle_burst, text)
        return self

    def click_text(self, text, *, double=False):
        """Click the first occurrence of `text` on the screen."""
        y, line = next((y, line) for y, line in enumerate(self.text.split("\n")) if text in line)
        self._dispatch_event(lambda: self.stack.handle_click(line.index(text), y, is_double=double))
        return self

    @property
    def rows(self):
        rows = self.stack.draw_frame(*self.size)
        assert [measure_row(row) for row in rows] == [self.size[0]] * self.size[1]
        return rows

    @property
    def text(self):
        return "\n".join("".join(segment.text for segment in row) for row in self.rows)

    def _dispatch_event(self, handler, *arguments):
        assert self.rows
        with self.stack.wrap_event():
            handler(*arguments)
