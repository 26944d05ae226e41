"""The event loop of the clock that all sides share (HF-01).

The event queue is built from the saved state and is never saved itself, so one long run and several short runs end in
the same state.
"""

from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum, auto
from heapq import heappop, heappush
from typing import NamedTuple

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.core import Stop
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.procedures import radio
from gmdesk_rules.games.highfleet.procedures.clock import timers
from gmdesk_rules.games.highfleet.procedures.clock.order_executor import OrderExecutor
from gmdesk_rules.games.highfleet.procedures.clock.sensor_tracker import SensorTracker
from gmdesk_rules.games.highfleet.procedures.clock.track_recorder import remove_expired_tracks
from gmdesk_rules.games.highfleet.procedures.markets import advance_market, record_demand_forecasts
from gmdesk_rules.games.highfleet.procedures.morale import change_morale, check_mutiny, update_unrest
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.procedures.strikes import flight
from gmdesk_rules.games.highfleet.queries.sensors import create_city_node
from gmdesk_rules.games.highfleet.queries.sides import is_player
from gmdesk_rules.games.highfleet.queries.squadrons import build_squadron
from gmdesk_rules.games.highfleet.queries.stops import should_stop_clock
from gmdesk_rules.games.highfleet.rules.game_time import compute_round_end
from gmdesk_rules.games.highfleet.rules.morale import MORALE_CHANGE_PER_ROUND
from gmdesk_rules.games.highfleet.rules.squadrons import Squadron
from gmdesk_rules.games.highfleet.rules.strikes.courses import create_strike_node
from gmdesk_rules.games.highfleet.state.cities import City
from gmdesk_rules.games.highfleet.state.fleets import MAX_MORALE, Fleet, Ship
from gmdesk_rules.games.highfleet.state.radio import Intercept, ReceptionState
from gmdesk_rules.games.highfleet.state.stop_topics import ORDERS_TOPIC
from gmdesk_rules.games.highfleet.state.strikes import Strike, StrikeStage
from gmdesk_rules.games.highfleet.state.timers import Timer, TimerKind


class EventPhase(IntEnum):
    """The order of events within one minute. An event scheduled for an earlier phase of that minute runs next."""

    MOVEMENT = auto()
    FLIGHT = auto()
    PURSUIT = auto()
    """Interceptors move after their targets, so that the two cannot swap hexes."""
    SIGNALS = auto()
    ORDERS = auto()
    SENSORS = auto()
    WEAPONS = auto()
    BATTLES = auto()
    TIMERS = auto()
    NEW_ROUND = auto()


class ScheduledEvent(NamedTuple):
    time: int
    phase: EventPhase
    id: str = ""
    """The id of the fleet, strike or timer."""


class ClockSimulation(SimulationContext):
    """One run of the clock. Each fleet has at most one valid scheduled event, whose handler schedules the next."""

    def __init__(self, act: Act) -> None:
        super().__init__(act)
        self._event_queue: list[ScheduledEvent] = []
        self._executors: dict[str, OrderExecutor] = {}
        self._next_fleet_events: dict[str, ScheduledEvent] = {}
        self._intercepts: dict[str, list[Intercept]] = {}
        self._detection_timer_ids: defaultdict[str, set[str]] = defaultdict(set)
        self._invalidated: dict[str, Fleet | City | Strike] = {}
        self._move_origins: dict[str, Hex] = {}
        """The previous hex of each fleet that has moved in this minute, by address."""
        self._is_sweep_scheduled = self._is_strike_review_scheduled = False
        self._cities = {city.at: city for city in reversed(list(act.world[City]))}
        self._sensor_tracker = SensorTracker(self, self._cities)

    def run_until(self, end_time: int, *, to_next_event: bool) -> None:
        """Run until `end_time`, or until the end of the first minute that creates a stop that interrupts the clock.

        With `to_next_event`, any logged event also ends the run.
        """
        act, stops, start_time = self.act, self.world[Stop], self.clock.now
        initial_stop_ids, initial_event_count = set(stops.ids), len(act.events)
        self._build_event_queue()
        while True:
            self._process_due_events()
            is_stopped = any(
                should_stop_clock(self.world, stops[id].topic) for id in stops.ids if id not in initial_stop_ids
            )
            if is_stopped or self.clock.now == end_time or (to_next_event and len(act.events) > initial_event_count):
                break
            self.clock.set_time(min(self._event_queue[0].time, end_time))
            act.report_progress(self.clock.now - start_time, end_time - start_time)
        for executor in self._executors.values():
            executor.update_progress(self.clock.now)

    def get_squadron(self, fleet: Fleet) -> Squadron:
        if executor := self._executors.get(fleet.id):
            executor.update_progress(self.clock.now)
            return executor.squadron
        return super().get_squadron(fleet)

    def format_location(self, position: Hex) -> str:
        city = self._cities.get(position)
        return city.name if city else str(position)

    def has_just_arrived(self, fleet: Fleet) -> bool:
        return fleet.address in self._move_origins

    def invalidate_entity(self, entity: Fleet | City | Strike) -> None:
        self._invalidated[entity.address] = entity
        if isinstance(entity, Fleet) and (executor := self._executors.pop(entity.id, None)):
            executor.update_progress(self.clock.now)
            executor.is_invalidated = True
            self._next_fleet_events.pop(entity.id, None)

    def schedule_timer(self, timer: Timer) -> None:
        super().schedule_timer(timer)
        self._register_timer(timer)

    def list_detection_timers(self, fleet: Fleet) -> list[Timer]:
        return [timer for id in self._detection_timer_ids[fleet.id] if (timer := self.world[Timer].get(id))]

    def schedule_intercepts(self, intercepts: Sequence[Intercept]) -> None:
        for intercept in intercepts:
            fleet = self.world[Fleet].get(intercept.fleet)
            if fleet is None or fleet.mutinous or fleet.side != intercept.side:
                intercept.state = ReceptionState.MISSED
                continue
            self._intercepts.setdefault(fleet.id, []).append(intercept)
            time = intercept.taken if intercept.state is ReceptionState.TAKING else intercept.arrives
            self._schedule_event(time, EventPhase.SIGNALS, fleet.id)

    def _build_event_queue(self) -> None:
        world = self.world
        ships = world[Ship].group_by("fleet")
        for fleet in world[Fleet].where(parent=None):
            self._start_executor(build_squadron(world, fleet, ships.get(fleet.id, [])))
        for timer in world[Timer]:
            self._register_timer(timer)
        for strike in world[Strike]:
            self.invalidate_entity(strike)
        self.schedule_intercepts(radio.list_pending_intercepts(world))
        self._schedule_event(compute_round_end(self.clock.now), EventPhase.NEW_ROUND)
        self._refresh_invalidated()

    def _start_executor(self, squadron: Squadron) -> None:
        fleet = squadron.fleet
        update_unrest(self.act, squadron)
        check_mutiny(self.act, fleet)
        is_blocked = bool(self.world[Stop].where(topic=ORDERS_TOPIC, about=fleet.address))
        self._executors[fleet.id] = OrderExecutor(self, self._cities, squadron, is_blocked=is_blocked)
        self._next_fleet_events[fleet.id] = self._schedule_event(self.clock.now, EventPhase.ORDERS, fleet.id)

    def _register_timer(self, timer: Timer) -> None:
        if timer.kind is TimerKind.DETECTION and timer.fleet:
            self._detection_timer_ids[timer.fleet].add(timer.id)
        if timer.due is not None:
            self._schedule_event(timer.due, EventPhase.TIMERS, timer.id)

    def _schedule_event(self, time: int, phase: EventPhase, id: str = "") -> ScheduledEvent:
        event = ScheduledEvent(max(time, self.clock.now), phase, id)
        heappush(self._event_queue, event)
        return event

    def _process_due_events(self) -> None:
        now = self.clock.now
        while self._event_queue[0].time == now:
            event = heappop(self._event_queue)
            self._process_event(event, now)
            if event.phase is not EventPhase.WEAPONS:
                self._schedule_strike_review()
            self._refresh_invalidated()

    def _process_event(self, event: ScheduledEvent, now: int) -> None:
        match event.phase:
            case EventPhase.FLIGHT | EventPhase.PURSUIT:
                if (strike := self.world[Strike].get(event.id)) and _is_due(strike.due, now):
                    flight.move_strike(self, strike)
            case EventPhase.SIGNALS:
                self._process_signals(event.id, now)
            case EventPhase.SENSORS:
                self._run_sensor_sweep()
            case EventPhase.WEAPONS:
                self._is_strike_review_scheduled = False
                flight.update_all_strikes(self)
            case EventPhase.TIMERS:
                if (timer := self.world[Timer].get(event.id)) and _is_due(timer.due, now):
                    timers.expire_timer(self, timer)
            case EventPhase.NEW_ROUND:
                self._begin_round()
                self._schedule_event(compute_round_end(now), EventPhase.NEW_ROUND)
            case _ if self._next_fleet_events.get(event.id) == event:
                del self._next_fleet_events[event.id]
                self._process_fleet_event(self._executors[event.id], event.phase, now)

    def _schedule_strike_review(self) -> None:
        """Schedule an update of all strikes, since any event may reveal a target or remove a carrier."""
        if not self._is_strike_review_scheduled and self.world[Strike].ids:
            self._is_strike_review_scheduled = True
            self._schedule_event(self.clock.now, EventPhase.WEAPONS)

    def _reschedule_strike(self, strike: Strike) -> None:
        self._schedule_strike_review()
        if strike.id not in self.world[Strike] or strike.stage is StrikeStage.PARKED:
            self._sensor_tracker.remove_node(strike.address)
            return
        self._sensor_tracker.update_node(create_strike_node(strike))
        if strike.due is not None:
            self._schedule_event(
                strike.due, EventPhase.PURSUIT if flight.is_interceptor(strike) else EventPhase.FLIGHT, strike.id
            )

    def _process_fleet_event(self, executor: OrderExecutor, phase: EventPhase, now: int) -> None:
        fleet = executor.fleet
        if phase is EventPhase.BATTLES:
            # An earlier battle of this minute may have changed the city, so check the assault again.
            executor.has_pending_assault = False
            executor.process_orders(now)
            if executor.has_pending_assault:
                executor.execute_assault()
        elif phase is EventPhase.MOVEMENT:
            origin = fleet.at
            executor.advance_position(now)
            if fleet.at != origin:
                self._move_origins[fleet.address] = origin
            self._next_fleet_events[fleet.id] = self._schedule_event(now, EventPhase.ORDERS, fleet.id)
            return
        else:
            executor.process_orders(now)
        if executor.is_invalidated:
            return
        self._sensor_tracker.update_node(executor.sensor_node)
        if executor.has_pending_assault:
            self._next_fleet_events[fleet.id] = self._schedule_event(now, EventPhase.BATTLES, fleet.id)
        elif (time := executor.compute_next_event_time()) is not None:
            self._next_fleet_events[fleet.id] = self._schedule_event(
                time, EventPhase.MOVEMENT if executor.is_flying else EventPhase.ORDERS, fleet.id
            )

    def _refresh_invalidated(self) -> None:
        """Rebuild the executors and nodes of the invalidated entities, and schedule a sensor sweep if one is needed."""
        while self._invalidated:
            entity = self._invalidated.pop(min(self._invalidated))
            if isinstance(entity, City):
                self._sensor_tracker.update_node(create_city_node(self.world, entity))
                continue
            if isinstance(entity, Strike):
                self._reschedule_strike(entity)
                continue
            if entity.id in self.world[Fleet]:
                self._start_executor(build_squadron(self.world, entity))
            else:
                self._sensor_tracker.remove_node(entity.address)
            self.schedule_intercepts(
                [intercept for intercept in self._intercepts.pop(entity.id, []) if _is_pending(intercept)]
            )
        if not self._is_sweep_scheduled and self._sensor_tracker.needs_sweep:
            self._is_sweep_scheduled = True
            self._schedule_event(self.clock.now, EventPhase.SENSORS)

    def _run_sensor_sweep(self) -> None:
        self._is_sweep_scheduled = False
        move_origins = self._move_origins
        self._sensor_tracker.run_sweep()
        for address, origin in move_origins.items() if len(move_origins) > 1 else ():
            self._sensor_tracker.detect_head_on_meetings(address, origin, move_origins)
        self._move_origins = {}

    def _process_signals(self, fleet_id: str, now: int) -> None:
        self._intercepts[fleet_id] = intercepts = [
            candidate for candidate in self._intercepts.get(fleet_id, []) if _is_pending(candidate)
        ]
        if intercepts:
            radio.process_signals(self.act, self.world[Fleet][fleet_id], intercepts, now)
        for intercept in intercepts:
            if intercept.state is ReceptionState.TAKING:
                self._schedule_event(intercept.taken, EventPhase.SIGNALS, fleet_id)

    def _begin_round(self) -> None:
        act, world = self.act, self.world
        player_fleets = [
            fleet for fleet in world[Fleet].where(parent=None, mutinous=False) if is_player(world, fleet.side)
        ]
        for fleet in player_fleets:
            if fleet.morale < MAX_MORALE - fleet.unrest:
                change_morale(act, fleet, MORALE_CHANGE_PER_ROUND, "HF-46")
        for city in world[City]:
            advance_market(act, city)
        act.event(say("Round {round} begins.", round=self.clock.round), "HF-01")
        remove_expired_tracks(world, self.clock.now)
        for fleet in player_fleets:
            if fleet.landed and fleet.at in self._cities:
                record_demand_forecasts(act, fleet, self._cities[fleet.at])


def _is_pending(intercept: Intercept) -> bool:
    return intercept.state not in (ReceptionState.HEARD, ReceptionState.MISSED)


def _is_due(due: int | None, now: int) -> bool:
    return due is not None and due <= now
