"""The page of a forecast. Its trials run in background batches until `MAX_TRIAL_COUNT`, or until it closes."""

import time
from collections.abc import Callable

from gmdesk.presenters.forecast_lines import format_forecast
from gmdesk.tui.dialogs.pages import TextPage
from gmdesk.tui.session import Session
from gmdesk_rules.engine.errors import GmdeskError
from gmdesk_rules.engine.simulation.forecasts import Forecast, iterate_forecasts
from gmdesk_rules.engine.simulation.scenarios import Scenario
from gmdesk_rules.engine.text import Value, say
from gmdesk_rules.engine.views.lines import Span, TextStyle

MAX_TRIAL_COUNT = 10_000
_FIRST_BATCH_SECONDS, _MAX_BATCH_SECONDS = 0.05, 0.5


class _ForecastClosedError(GmdeskError):
    """Aborts the current trial when the page closes."""


class ForecastPage(TextPage):
    def __init__(self, session: Session, title: Value, scenario: Scenario) -> None:
        super().__init__(session, title, [Span(say("Trying it out…"), TextStyle.DIM)])
        self._forecasts = iterate_forecasts(session.world, scenario, self._raise_if_closed)
        self._is_closed = False
        self._batch_seconds = _FIRST_BATCH_SECONDS

    def open_dialog(self) -> None:
        super().open_dialog()
        self._start_batch()

    def close_dialog(self) -> None:
        self.cancel_work()
        super().close_dialog()

    def cancel_work(self) -> None:
        self._is_closed = True

    def _start_batch(self) -> None:
        if not self._is_closed:
            self.session.stack.host.run_in_background(self._run_batch, self._show_batch_result)

    def _run_batch(self) -> Forecast:
        deadline = time.monotonic() + self._batch_seconds
        return next(
            forecast
            for forecast in self._forecasts
            if forecast.trial_count >= MAX_TRIAL_COUNT or time.monotonic() > deadline
        )

    def _show_batch_result(self, get_forecast: Callable[[], Forecast]) -> None:
        try:
            forecast = get_forecast()
        except Exception:
            if self._is_closed:
                return
            self.close_dialog()
            raise
        self.set_lines(format_forecast(forecast))
        if forecast.trial_count < MAX_TRIAL_COUNT and not self._is_closed:
            self._batch_seconds = min(2 * self._batch_seconds, _MAX_BATCH_SECONDS)
            self.session.stack.host.schedule_callback("forecast", 0, self._start_batch)

    def _raise_if_closed(self) -> None:
        if self._is_closed:
            raise _ForecastClosedError(say("Cancelled. Nothing has changed."))
