"""The Timers pane: pending stops, timers and dock jobs, sorted by due time."""

from functools import partial
from typing import Any, NamedTuple

from gmdesk_rules.engine.state.core import Side, Stop
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, Value, say
from gmdesk_rules.engine.views.details import create_dim_span, create_heading
from gmdesk_rules.engine.views.lines import Line, Span, TextStyle, create_side_span, get_side_style
from gmdesk_rules.engine.views.panes import Column, Detail, EditableCell, Item, Listing, Shortcut
from gmdesk_rules.games.highfleet.messages.orders import describe_job, describe_order
from gmdesk_rules.games.highfleet.queries.knowledge import list_own_fleets
from gmdesk_rules.games.highfleet.queries.locations import format_location
from gmdesk_rules.games.highfleet.queries.projection import project_fleet
from gmdesk_rules.games.highfleet.queries.timers import find_timer_subject
from gmdesk_rules.games.highfleet.rules.game_time import describe_time, format_clock_time
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.orders import CityOrder, RefuelOrder, RepairOrder
from gmdesk_rules.games.highfleet.state.settings import Clock
from gmdesk_rules.games.highfleet.state.timers import Alarm, Timer, TimerKind
from gmdesk_rules.games.highfleet.state.wrecks import WreckSite
from gmdesk_rules.games.highfleet.views.layout import LAYOUT, RUN_UNTIL_SHORTCUT

_SIDE_VISIBLE_KINDS = (TimerKind.PRESSED, TimerKind.WOUND, TimerKind.PARKED)
"""The kinds of timer that the affected side can calculate for itself."""
_THREAT_KINDS = (TimerKind.DETECTION, TimerKind.INFORMERS)
_CITY_ORDER_TYPES = RefuelOrder | RepairOrder | CityOrder
_TIME_LEFT_COLUMN = Column(say("In"), 6, right=True)
_SHORTCUTS = (Shortcut("m", "remind", say("remind")), Shortcut("s", "retime", say("set the time")), RUN_UNTIL_SHORTCUT)
_EXPIRY_DESCRIPTIONS = {
    TimerKind.DETECTION: say("Then the alarm is raised, unless the fleet has left the radius or joined battle."),
    TimerKind.INFORMERS: say("Then the alarm is raised. It counts only while the side is in the city."),
    TimerKind.ALARM: say("Until then, cities within 5 hexes deal more damage."),
    TimerKind.SURVIVORS: say("Then the survivors die, and nothing more can be salvaged."),
    TimerKind.PRESSED: say("Then the pressed crew can be trusted."),
    TimerKind.WOUND: say("Until then, his flagship sits out battles."),
    TimerKind.PARKED: say("Then the aircraft are lost, unless a carrier has come for them."),
    TimerKind.REMINDER: say("Then the clock stops."),
}


def build_timer_listings(world: World, viewer: Side | None = None) -> list[Listing[Any]]:
    stops, tasks = _build_stop_listing(world, viewer), _build_task_listing(world, viewer)
    return [*([stops] if stops.ids else ()), _build_timer_listing(world, viewer), *([tasks] if tasks.ids else ())]


def _build_stop_listing(world: World, viewer: Side | None) -> Listing[Stop]:
    def build_row(stop: Stop) -> list[Line]:
        if viewer:
            return [Span(stop.asked or "", TextStyle.WARN), ""]
        return [Span(stop.question, TextStyle.WARN), create_side_span(world, stop.side) if stop.side else say("master")]

    def build_detail(stop: Stop) -> Detail:
        if viewer:
            return Detail(say("Your decision"), [stop.asked or ""])
        lines: list[Line] = [stop.question, ""]
        for answer in stop.answers:
            lines.append([Span(answer.key, TextStyle.STRONG), " ", answer.label])
        if stop.asked:
            lines += ["", create_heading(say("What the side is asked")), create_dim_span(stop.asked)]
        return Detail(say("Stop {number}", number=stop.id), lines)

    stops = [
        stop for stop in world[Stop].where(game="highfleet") if not viewer or (stop.side == viewer.id and stop.asked)
    ]
    shortcuts = Shortcut("a", "decide", say("decide")), *_SHORTCUTS
    columns = Column(say("Waiting for an answer")), Column(say("Who"), 8)
    return Listing(Stop, columns, build_row, build_detail, shortcuts, "remind", [stop.id for stop in stops])


def _build_timer_listing(world: World, viewer: Side | None) -> Listing[Timer]:
    def build_row(timer: Timer) -> list[Line]:
        if timer.due is None:
            return [
                create_dim_span(_describe_timer_subject(world, timer)),
                create_dim_span(timer.kind),
                create_dim_span(f"‖{format_clock_time(timer.left)}"),
            ]
        style = TextStyle.BAD if timer.kind in _THREAT_KINDS else TextStyle.PLAIN
        return [
            Span(
                _describe_timer_subject(world, timer),
                get_side_style(world, timer.side) if timer.side else TextStyle.PLAIN,
            ),
            Span(timer.kind, style),
            _format_time_left(world, timer.due),
        ]

    timers = [timer for timer in world[Timer] if timer.due is not None or timer.left]
    if viewer:
        timers = [timer for timer in timers if timer.side == viewer.id and timer.kind in _SIDE_VISIBLE_KINDS]
    timers.sort(key=lambda timer: (timer.due is None, timer.due or timer.left))
    columns = Column(say("Timer")), Column(say("Kind"), 12), _TIME_LEFT_COLUMN
    return Listing(
        Timer,
        columns,
        build_row,
        partial(_build_timer_detail, world),
        _SHORTCUTS,
        "remind",
        [timer.id for timer in timers],
    )


def _build_timer_detail(world: World, timer: Timer) -> Detail:
    when = (
        say("paused, {time} left", time=format_clock_time(timer.left))
        if timer.due is None
        else describe_time(timer.due)
    )
    lines: list[Line | Item] = [
        Span(_describe_timer_subject(world, timer)),
        *([LAYOUT.create_line(say("Side"), create_side_span(world, timer.side))] if timer.side else ()),
        Item(LAYOUT.create_line(say("Runs out"), when), EditableCell("retime", {"timer": timer.id}, "when", "")),
        "",
        create_dim_span(_EXPIRY_DESCRIPTIONS[timer.kind]),
    ]
    related = [entity for entity in (find_timer_subject(world, timer), world[Fleet].get(timer.fleet)) if entity]
    return Detail(timer.kind, lines, related=related)


def _describe_timer_subject(world: World, timer: Timer) -> Value:
    subject = find_timer_subject(world, timer)
    if isinstance(subject, Alarm | WreckSite):
        return format_location(world, subject.at)
    if subject and timer.fleet:
        return say("{watcher} sees {fleet}", watcher=subject.display_name, fleet=world[Fleet].get_name(timer.fleet))
    return subject.display_name if subject else timer.notes


class _Task(NamedTuple):
    """A dock job or a queued order in a city. `end_time` is None if it must not be shown."""

    end_time: int | None
    text: Message


def _list_tasks(world: World, fleet: Fleet, viewer: Side | None) -> list[_Task]:
    """Return the jobs and city orders of `fleet`. A side gets no times for orders, which depend on unknown cities."""
    tasks = [_Task(job.ends, describe_job(world, job)) for job in fleet.jobs]
    if any(isinstance(order, _CITY_ORDER_TYPES) for order in fleet.orders):
        projection = project_fleet(world, fleet, ())
        for order in fleet.orders:
            end_time = projection.project_order(order)
            if isinstance(order, _CITY_ORDER_TYPES):
                tasks.append(
                    _Task(
                        None if viewer or projection.stranded_position else end_time,
                        describe_order(world, order),
                    )
                )
    return sorted(tasks, key=_get_sort_key)


def _get_sort_key(task: _Task) -> tuple[bool, int]:
    return task.end_time is None, task.end_time or 0


def _build_task_listing(world: World, viewer: Side | None) -> Listing[Fleet]:
    def build_row(fleet: Fleet) -> list[Line]:
        end_time, text = tasks[fleet.id][0]
        name = Span(fleet.name, get_side_style(world, fleet.side))
        return [[name, " ", create_dim_span(text)], "–" if end_time is None else _format_time_left(world, end_time)]

    def build_detail(fleet: Fleet) -> Detail:
        return Detail(
            fleet.name,
            [
                [create_dim_span("–" if time is None else describe_time(time)), " ", text]
                for time, text in tasks[fleet.id]
            ],
        )

    fleets = list_own_fleets(world, viewer.id) if viewer else world[Fleet]
    tasks = {fleet.id: fleet_tasks for fleet in fleets if (fleet_tasks := _list_tasks(world, fleet, viewer))}
    ids = sorted(tasks, key=lambda id: _get_sort_key(tasks[id][0]))
    return Listing(
        Fleet,
        (Column(say("Repairs and other work")), _TIME_LEFT_COLUMN),
        build_row,
        build_detail,
        _SHORTCUTS,
        "remind",
        ids,
    )


def _format_time_left(world: World, due: int) -> str:
    return format_clock_time(max(0, due - world.get_singleton(Clock).now))
