"""The interface between the screen stack and the application."""

from collections.abc import Callable
from typing import Protocol

from gmdesk_rules.engine.errors import GmdeskError


class ScreenHost(Protocol):
    """The services that the application provides to the screen stack."""

    def schedule_callback(self, name: str, delay_seconds: float, callback: Callable[[], object]) -> None:
        """Call `callback` once after `delay_seconds`, replacing any pending callback with the same `name`."""

    def run_in_background[T](self, work: Callable[[], T], on_done: Callable[[Callable[[], T]], object]) -> None:
        """Run `work` in another thread, then pass `on_done` a function that returns its result or raises its error."""

    def report_crash(self, error: Exception) -> GmdeskError:
        """Record an unexpected exception, and return an error that names the report."""

    def switch_theme(self) -> None: ...

    def copy_to_clipboard(self, text: str) -> None: ...

    def show_raw_text(self, text: str) -> None:
        """Print `text` on the terminal's normal screen, where the mouse can select it, and wait for Enter."""

    def exit_app(self) -> None: ...
