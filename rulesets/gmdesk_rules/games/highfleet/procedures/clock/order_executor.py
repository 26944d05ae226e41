"""Execution of one fleet's order queue during a clock simulation."""

from collections.abc import Mapping, Sequence

from gmdesk_rules.engine.calculation import RuleViolation
from gmdesk_rules.engine.hexes import Hex, Leg
from gmdesk_rules.engine.state.core import Answer
from gmdesk_rules.engine.text import Message, say
from gmdesk_rules.games.highfleet.messages.quantities import describe_tonnes
from gmdesk_rules.games.highfleet.procedures import (
    battles,
    city_order_checks,
    city_orders,
    detachments,
    docks,
    enemy,
    radio,
    salvage,
)
from gmdesk_rules.games.highfleet.procedures.clock.order_questions import (
    build_empty_tanks_question,
    build_failed_order_question,
)
from gmdesk_rules.games.highfleet.procedures.launches.proposals import plan_immediate_launch
from gmdesk_rules.games.highfleet.procedures.markets import record_demand_forecasts
from gmdesk_rules.games.highfleet.procedures.order_queues import (
    block_order_queue,
    execute_switch_order,
    report_no_effect,
)
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.queries.salvage import create_salvage_job, find_wreck_site
from gmdesk_rules.games.highfleet.queries.sensors import compute_sensor_radii
from gmdesk_rules.games.highfleet.queries.sides import is_player, list_fleet_audience
from gmdesk_rules.games.highfleet.queries.transactions import CityContext, compute_transaction
from gmdesk_rules.games.highfleet.rules.docks import create_dock_jobs, is_blocking_job
from gmdesk_rules.games.highfleet.rules.flight import (
    HEX_KM,
    FlightPerformance,
    FlightProgress,
    advance_flight,
    compute_remainder_after_turn,
)
from gmdesk_rules.games.highfleet.rules.order_queues import (
    find_current_order,
    find_order_index,
    is_out_of_band,
    is_triggered,
)
from gmdesk_rules.games.highfleet.rules.sensors import SensorNode, create_fleet_node
from gmdesk_rules.games.highfleet.rules.squadrons import Squadron
from gmdesk_rules.games.highfleet.state.cities import City
from gmdesk_rules.games.highfleet.state.jobs import SalvageJob
from gmdesk_rules.games.highfleet.state.orders import (
    AssaultOrder,
    CityOrder,
    DetachOrder,
    FleetOrder,
    FlyOrder,
    LandOrder,
    LaunchAircraftOrder,
    LaunchMissilesOrder,
    LaunchOrder,
    RefuelOrder,
    RepairOrder,
    SalvageOrder,
    SetAfterburnerOrder,
    SetCipherOrder,
    SetRadarOrder,
    TransmitOrder,
    WaitOrder,
    WatchOrder,
)
from gmdesk_rules.games.highfleet.state.settings import MapSettings


class OrderExecutor:
    """Executes the orders of one fleet until the fleet is invalidated. The simulation then creates a new executor.

    The hex of a flying fleet is always current. Its `remainder` and `fuel` are current only after `update_progress`.
    """

    def __init__(
        self, simulation: SimulationContext, cities: Mapping[Hex, City], squadron: Squadron, *, is_blocked: bool
    ) -> None:
        self.fleet = squadron.fleet
        self.squadron = squadron
        self.is_invalidated = False
        self.has_pending_assault = False
        self._simulation = simulation
        self._act = simulation.act
        self._cities = cities
        self._is_player = is_player(simulation.world, self.fleet.side)
        self._radii = compute_sensor_radii(simulation.world, squadron.vessels)
        self._last_update_time = simulation.clock.now
        self._is_blocked = is_blocked
        self._performance: FlightPerformance | None = None

    @property
    def is_flying(self) -> bool:
        return self._performance is not None

    @property
    def sensor_node(self) -> SensorNode:
        return create_fleet_node(self.fleet, self._radii, is_player=self._is_player)

    def compute_next_event_time(self) -> int | None:
        """Return the next time at which the fleet enters a hex, runs out of fuel, finishes a job or starts an order."""
        performance, fleet, now = self._performance, self.fleet, self._last_update_time
        times = [job.ends for job in fleet.jobs]
        times += [order.start for order in fleet.orders if order.start and order.start > now]
        if performance:
            km, range_km = HEX_KM - fleet.remainder, performance.compute_range_km(fleet.fuel)
            times.append(now + performance.compute_minutes(km if range_km is None else min(km, range_km)))
        return min(times, default=None)

    def update_progress(self, now: int) -> None:
        """Update the distance flown and the fuel of a flying fleet to the time `now`."""
        if self._performance and now > self._last_update_time:
            fleet = self.fleet
            fleet.remainder, fleet.fuel = advance_flight(
                FlightProgress(fleet.remainder, fleet.fuel), self._performance, now - self._last_update_time
            )
        self._last_update_time = now

    def advance_position(self, now: int) -> None:
        """Advance the flight to the time `now`, and enter the next hex if `HEX_KM` have been flown (HF-03)."""
        self.update_progress(now)
        fleet, flight = self.fleet, find_current_order(self.fleet.orders)
        if not isinstance(flight, FlyOrder) or fleet.remainder < HEX_KM:
            return
        hex_count, hour = flight.route.pop(0)
        fleet.at, fleet.remainder = fleet.at.get_neighbour(hour), fleet.remainder - HEX_KM
        if hex_count > 1:
            flight.route.insert(0, Leg(hex_count - 1, hour))
        if not flight.route:
            self._dequeue_order(flight)
        # Moves of non-player fleets are not logged, because patrols would produce too many events.
        if flight.route and self._is_player:
            self._add_fuel_step()
            self._act.event(say("{fleet} passes {place}.", fleet=fleet.name, place=self._location_name), "HF-03")

    def process_orders(self, now: int) -> None:
        """Finish the jobs due at `now`, then execute orders until one takes time or is blocked."""
        self.update_progress(now)
        self._performance = None
        while self._finish_jobs(now) and (order := self._find_ready_order(now)) and self._execute_order(order, now):
            self._dequeue_order(order)
        if not (self.is_flying or self.has_pending_assault or self.is_invalidated):
            self._land_fleet()

    def execute_assault(self) -> None:
        """Execute the assault that was deferred to the battle phase of this minute."""
        fleet = self.fleet
        if order := find_current_order(fleet.orders):
            self._dequeue_order(order)
        battles.resolve_assault(self._simulation, fleet, self._cities[fleet.at])

    @property
    def _location_name(self) -> str:
        return self._simulation.format_location(self.fleet.at)

    def _dequeue_order(self, order: FleetOrder) -> None:
        del self.fleet.orders[find_order_index(order, self.fleet.orders)]

    def _finish_jobs(self, now: int) -> bool:
        """Finish the jobs due at `now`, and return whether this executor is still valid."""
        if self.fleet.jobs and not self.is_invalidated:
            squadron = docks.finish_due_jobs(self._act, self.squadron, now)
            if squadron is not self.squadron:
                self.squadron, self._radii = squadron, compute_sensor_radii(self._simulation.world, squadron.vessels)
            for job in [job for job in self.fleet.jobs if isinstance(job, SalvageJob) and job.ends <= now]:
                salvage.finish_salvage_job(self._simulation, squadron, job)
        return not self.is_invalidated

    def _find_ready_order(self, now: int) -> FleetOrder | None:
        fleet = self.fleet
        if self._is_blocked or fleet.mutinous:
            return None
        if fleet.patrol and not find_current_order(fleet.orders):
            enemy.resume_patrol(self._simulation, fleet)
        order = next((queued for queued in fleet.orders if is_out_of_band(queued) and is_triggered(queued, now)), None)
        order = order or find_current_order(fleet.orders)
        return (
            order
            if order and is_triggered(order, now) and not any(is_blocking_job(job, order) for job in fleet.jobs)
            else None
        )

    def _execute_order(self, order: FleetOrder, now: int) -> bool:
        """Start `order`, and return whether it can be removed from the queue."""
        act, fleet = self._act, self.fleet
        match order:
            case FlyOrder():
                self._start_flight(order)
                return False
            case WaitOrder() if order.minutes:
                order.start, order.minutes = now + order.minutes, 0
                return False
            case LandOrder():
                self._land_fleet()
            case RefuelOrder() | RepairOrder():
                return self._execute_dock_order(order, now)
            case SetRadarOrder() | SetAfterburnerOrder() | WatchOrder():
                execute_switch_order(act, fleet, order)
            case SetCipherOrder() | TransmitOrder():
                return (
                    self._execute_cipher_order(order)
                    if isinstance(order, SetCipherOrder)
                    else self._execute_transmit_order(order, now)
                )
            case DetachOrder():
                return self._execute_detach_order(order)
            case AssaultOrder():
                self.has_pending_assault = self._check_obstacle(
                    order, battles.find_assault_obstacle(fleet, self._cities.get(fleet.at), fleet.at)
                )
                return False
            case SalvageOrder():
                return self._execute_salvage_order(order, now)
            case LaunchMissilesOrder() | LaunchAircraftOrder():
                return self._execute_launch_order(order)
            case _ if isinstance(order, CityOrder):
                return self._execute_city_order(order)
        return True

    def _execute_launch_order(self, order: LaunchOrder) -> bool:
        launch = plan_immediate_launch(self._simulation, self.squadron, order)
        if is_allowed := self._check_obstacle(order, launch.find_obstacle()) and self._check_violations(
            order, launch.list_violations()
        ):
            launch.add_flight_steps(self._act)
            launch.launch_strike(self._simulation)
        return is_allowed

    def _execute_cipher_order(self, order: SetCipherOrder) -> bool:
        if is_allowed := self._check_violations(
            order, radio.list_cipher_violations(self._act.world, self.fleet, order)
        ):
            radio.set_cipher(self._act, self.fleet, order)
        return is_allowed

    def _execute_city_order(self, order: CityOrder) -> bool:
        world, city = self._act.world, self._cities.get(self.fleet.at)
        context = CityContext(self.squadron, self.fleet.at, city)
        self._land_fleet()
        if (
            not self._check_obstacle(order, city_order_checks.find_city_order_obstacle(world, order, context))
            or not city
        ):
            return False
        if not compute_transaction(world, order, context).quantity:
            report_no_effect(self._act, self.fleet, order)
            return True
        if is_allowed := self._check_violations(
            order, city_order_checks.list_city_order_violations(world, order, context)
        ):
            city_orders.add_transaction_steps(self._act, order, context)
            city_orders.execute_city_order(self._simulation, order, self.squadron, city)
        return is_allowed

    def _execute_transmit_order(self, order: TransmitOrder, now: int) -> bool:
        if is_allowed := self._check_violations(order, radio.list_transmission_violations(self.fleet, now)):
            self._simulation.schedule_intercepts(radio.transmit_radiogram(self._act, self.fleet, order, now))
        return is_allowed

    def _start_flight(self, flight: FlyOrder) -> None:
        fleet, performance, hour = self.fleet, self.squadron.get_flight_performance(flight), flight.route[0].hour
        if not performance.speed:
            self._block_on_violation(flight, RuleViolation("HF-06", say("No ship of it can fly.")))
        elif not self._act.world.get_singleton(MapSettings).contains_position(fleet.at.get_neighbour(hour)):
            self._block_on_violation(flight, RuleViolation("HF-02", say("The route leaves the map.")))
        elif performance.fuel_use and not fleet.fuel:
            self._block_on_empty_tanks()
        else:
            if fleet.landed or fleet.heading_hour != hour:
                fleet.remainder = compute_remainder_after_turn(fleet.remainder, fleet.heading_hour, hour)
                fleet.heading_hour, fleet.landed = hour, False
            self._performance = performance

    def _execute_dock_order(self, order: RefuelOrder | RepairOrder, now: int) -> bool:
        fleet, city = self.fleet, self._cities.get(self.fleet.at)
        self._land_fleet()
        jobs = create_dock_jobs(order, self.squadron, fleet.fuel, city, now)
        if not jobs:
            report_no_effect(self._act, fleet, order)
            return True
        estimate = docks.DockEstimate(self.squadron, fleet.at, city, jobs)
        if is_allowed := self._check_violations(order, docks.list_dock_violations(self._act.world, estimate)):
            docks.add_estimate_steps(self._act, estimate)
            docks.start_dock_jobs(self._act, estimate)
        return is_allowed

    def _execute_detach_order(self, order: DetachOrder) -> bool:
        arguments = self._act.world, self.squadron, self.fleet.fuel, order
        is_allowed = self._check_obstacle(
            order, detachments.find_detachment_obstacle(*arguments)
        ) and self._check_violations(order, detachments.list_detachment_violations(*arguments))
        if is_allowed:
            detachments.add_fuel_share_step(self._act, self.squadron, self.fleet.fuel, order)
            detachments.detach_fleet(self._simulation, self.squadron, order)
        return is_allowed

    def _execute_salvage_order(self, order: SalvageOrder, now: int) -> bool:
        world, fleet = self._act.world, self.fleet
        site = find_wreck_site(world, fleet.at, order)
        if not self._check_obstacle(order, salvage.find_salvage_obstacle(site, order.work)) or not site:
            return False
        job = create_salvage_job(world, site, order.work, now)
        if is_allowed := self._check_violations(order, salvage.list_salvage_violations(world, fleet, job)):
            self._land_fleet()
            fleet.jobs.append(job)
        return is_allowed

    def _land_fleet(self) -> None:
        fleet = self.fleet
        if fleet.landed:
            return
        fleet.landed = True
        if self._is_player or not fleet.patrol:
            self._add_fuel_step()
            self._act.event(
                say("{fleet} lands at {place}.", fleet=fleet.name, place=self._location_name),
                "HF-03",
                audience=list_fleet_audience(self._act.world, fleet),
            )
        if city := self._cities.get(fleet.at):
            record_demand_forecasts(self._act, fleet, city)

    def _add_fuel_step(self) -> None:
        fleet = self.fleet
        self._act.add_step(
            say("Fuel"), describe_tonnes(int(fleet.fuel)), say("{km} km in hand", km=int(fleet.remainder))
        )

    def _check_violations(self, order: FleetOrder, violations: Sequence[RuleViolation]) -> bool:
        """Return whether `order` is forced or has no `violations`. Otherwise block the queue on the first one."""
        return order.forced or self._check_obstacle(order, next(iter(violations), None))

    def _check_obstacle(self, order: FleetOrder, obstacle: RuleViolation | None) -> bool:
        """Return whether `obstacle` is None. Otherwise block the queue, even if `order` is forced."""
        if obstacle:
            self._block_on_violation(order, obstacle)
        return obstacle is None

    def _block_on_violation(self, order: FleetOrder, violation: RuleViolation) -> None:
        self._block_queue(*build_failed_order_question(self._act.world, self.fleet, order, violation), violation.rule)

    def _block_on_empty_tanks(self) -> None:
        self._block_queue(
            *build_empty_tanks_question(self.fleet, self._location_name, is_in_city=self.fleet.at in self._cities),
            "HF-07",
        )

    def _block_queue(self, question: Message, answers: list[Answer], rule: str) -> None:
        self._is_blocked = True
        self._land_fleet()
        block_order_queue(self._act, self.fleet, question, answers, rule)
