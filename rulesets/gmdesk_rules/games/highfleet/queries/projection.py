"""The expected time, position and stores of a fleet after its orders, assuming no interruption."""

from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from fractions import Fraction
from itertools import pairwise

from gmdesk_rules.engine.hexes import Hex, Leg, walk_route
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.games.highfleet.queries.battles import apply_expected_damage
from gmdesk_rules.games.highfleet.queries.locations import find_city
from gmdesk_rules.games.highfleet.queries.salvage import create_salvage_job, find_wreck_site
from gmdesk_rules.games.highfleet.queries.squadrons import build_squadron
from gmdesk_rules.games.highfleet.queries.trade import compute_cargo_volume
from gmdesk_rules.games.highfleet.queries.transactions import CityContext, compute_transaction, update_stores
from gmdesk_rules.games.highfleet.rules.docks import (
    apply_repair,
    compute_free_tank_capacity,
    compute_fuel_after_refuel,
    create_dock_jobs,
    is_blocking_job,
)
from gmdesk_rules.games.highfleet.rules.elements import Vessel
from gmdesk_rules.games.highfleet.rules.flight import (
    HEX_KM,
    FlightPerformance,
    FlightProgress,
    advance_flight,
    compute_remainder_after_turn,
)
from gmdesk_rules.games.highfleet.rules.order_queues import collect_route_legs, compute_destination, is_out_of_band
from gmdesk_rules.games.highfleet.rules.squadrons import (
    Squadron,
    compute_detachment_fuel,
    compute_proportional_share,
    partition_vessels,
)
from gmdesk_rules.games.highfleet.rules.trade import PART_VOLUME
from gmdesk_rules.games.highfleet.state.arsenal import ShipClass
from gmdesk_rules.games.highfleet.state.fleets import Fleet, Ship
from gmdesk_rules.games.highfleet.state.jobs import FleetJob, RefuelJob, RegroupJob, RepairJob, SalvageJob
from gmdesk_rules.games.highfleet.state.orders import (
    AssaultOrder,
    BuyShipOrder,
    CityOrder,
    DetachOrder,
    FleetOrder,
    FlyOrder,
    LaunchMissilesOrder,
    RefuelOrder,
    RepairOrder,
    SalvageOrder,
    SetAfterburnerOrder,
    WaitOrder,
)
from gmdesk_rules.games.highfleet.state.settings import Clock
from gmdesk_rules.games.highfleet.state.wrecks import SalvageWork, WreckSite


class FleetProjection:
    """Simulates orders without changing the world. Times after `stranded_position` assume that fuel is available.

    An order that waits for a contact is assumed to be triggered as soon as it is reached. With `uses_secrets` false,
    assaults and orders in cities have no effect, because garrisons and markets may be unknown to the fleet's side.
    """

    def __init__(self, world: World, squadron: Squadron, *, uses_secrets: bool = True) -> None:
        fleet = squadron.fleet
        self.squadron = squadron
        self.time = world.get_singleton(Clock).now
        self.position = fleet.at
        self.fuel = fleet.fuel
        self.fuel_used = Fraction(0)
        self.committed_gold = 0
        self.cargo = dict(fleet.cargo)
        self.parts = fleet.parts
        self.has_assaulted = False
        """True after an assault, whose casualties are rolled and so cannot be projected."""
        self.afterburner = fleet.afterburner
        self.stranded_position: Hex | None = None
        self._world = world
        self._heading = fleet.heading_hour
        self._remainder = fleet.remainder
        self._jobs = list(fleet.jobs)
        self._uses_secrets = uses_secrets
        self._captured_hexes: frozenset[Hex] = frozenset()
        self._reserved_ships: tuple[tuple[Hex, str], ...] = ()

    def project_squadron(self) -> Squadron:
        """Return the squadron with the expected cargo and spare parts, on a copy of its fleet."""
        fleet = self.squadron.fleet.model_copy(update={"cargo": dict(self.cargo), "parts": self.parts})
        return Squadron(fleet, self.squadron.vessels, self.squadron.speed_rule)

    def get_city_context(self) -> CityContext:
        reserved_ships = tuple(id for position, id in self._reserved_ships if position == self.position)
        city = find_city(self._world, self.position)
        return CityContext(self.project_squadron(), self.position, city, self.committed_gold, reserved_ships)

    def advance_to_order_start(self, order: FleetOrder) -> None:
        """Advance `time` to the earliest start of `order`, finishing the jobs that end by then."""
        self.time = max([self.time, order.start or 0, *(job.ends for job in self._jobs if is_blocking_job(job, order))])
        for job in self._jobs:
            if job.ends <= self.time:
                self._finish_job(job)
        self._jobs = [job for job in self._jobs if job.ends > self.time]

    def project_order(self, order: FleetOrder) -> int:
        """Apply `order` to the projection, and return its completion time."""
        if is_out_of_band(order):
            return order.start or self.time
        self.advance_to_order_start(order)
        match order:
            case RefuelOrder() | RepairOrder():
                return self._start_jobs(
                    create_dock_jobs(order, self.squadron, self.fuel, find_city(self._world, self.position), self.time)
                )
            case SalvageOrder() if site := find_wreck_site(self._world, self.position, order):
                return self._start_jobs([create_salvage_job(self._world, site, order.work, self.time)])
            case FlyOrder():
                for leg in order.route:
                    self._project_leg(leg, self.get_flight_performance(order))
            case WaitOrder():
                self.time += order.minutes
            case SetAfterburnerOrder():
                self.afterburner = order.on
            case DetachOrder():
                self.fuel -= self._compute_detachment_fuel(order)
                self.squadron = self.squadron.copy_with_vessels(partition_vessels(self.squadron, order).staying)
                self.cargo = dict(Counter(self.cargo) - Counter(order.cargo))
                self.parts = max(0, self.parts - order.parts)
            case LaunchMissilesOrder():
                self._project_launch(order)
            case AssaultOrder() if self._uses_secrets:
                self._project_assault()
            case _ if isinstance(order, CityOrder) and self._uses_secrets:
                self._project_transaction(order)
        return self.time

    def get_flight_performance(self, flight: FlyOrder) -> FlightPerformance:
        return (
            self.squadron.afterburner_performance
            if flight.afterburner or self.afterburner
            else self.squadron.cruise_performance
        )

    def project_detachment(self, fleet: Fleet, order: DetachOrder) -> FleetProjection:
        """Return the projection of the new `fleet` if `order` is executed at the current `time`."""
        branch = copy(self)
        branch.squadron = Squadron(fleet, partition_vessels(self.squadron, order).leaving, self.squadron.speed_rule)
        branch.fuel, branch.fuel_used = self._compute_detachment_fuel(order), Fraction(0)
        branch.cargo, branch.parts = dict(+Counter(order.cargo)), order.parts
        branch._jobs = [job for job in self._jobs if isinstance(job, RepairJob) and job.ship in order.ships]
        branch._jobs += [job for job in self._jobs if isinstance(job, RegroupJob)]
        return branch

    def _copy_ships(self) -> None:
        vessels = [vessel._replace(ship=vessel.ship.model_copy(deep=True)) for vessel in self.squadron.vessels]
        self.squadron = self.squadron.copy_with_vessels(vessels)

    def _project_launch(self, order: LaunchMissilesOrder) -> None:
        self._copy_ships()
        remaining_count = order.count
        for vessel in self.squadron.vessels:
            stock = vessel.get_missile_stock(order.weapon)
            if (not order.ships or vessel.ship.id in order.ships) and (count := min(remaining_count, stock.remaining)):
                vessel.ship.fired[order.weapon] = stock.lost + count
                remaining_count -= count

    def _project_assault(self) -> None:
        city, initial_squadron = find_city(self._world, self.position), self.squadron
        if not city or city.owner == initial_squadron.fleet.side or self.position in self._captured_hexes:
            return
        self.has_assaulted = True
        self._captured_hexes |= {self.position}
        self._copy_ships()
        apply_expected_damage(self._world, self.squadron, city)
        survivors = [vessel for vessel in self.squadron.vessels if not vessel.is_destroyed]
        # The garrison may be weaker by then, so an expected total loss must not make later orders impossible to enter.
        self.squadron = initial_squadron.copy_with_vessels(survivors or initial_squadron.vessels)
        self.fuel -= compute_proportional_share(
            self.fuel, initial_squadron.tank_capacity - self.squadron.tank_capacity, initial_squadron.tank_capacity
        )

    def _project_transaction(self, order: CityOrder) -> None:
        self._copy_ships()
        context = self.get_city_context()
        transaction = compute_transaction(self._world, order, context)
        if not transaction.quantity:
            return
        update_stores(self._world, order, context.squadron, transaction.quantity)
        self.cargo, self.parts = context.squadron.fleet.cargo, context.squadron.fleet.parts
        self.committed_gold += transaction.cost
        if isinstance(order, BuyShipOrder):
            design = self._world[ShipClass][order.ship_class]
            ship = Ship(name=design.name, fleet=self.squadron.fleet.id, ship_class=design.id)
            self.squadron = self.squadron.copy_with_vessels([*self.squadron.vessels, Vessel(ship, design)])
            self._reserved_ships += ((self.position, design.id),)

    def _compute_detachment_fuel(self, order: DetachOrder) -> Fraction:
        return min(self.fuel, Fraction(compute_detachment_fuel(self.squadron, self.fuel, order)))

    def _start_jobs(self, jobs: Sequence[FleetJob]) -> int:
        self._jobs += jobs
        self.committed_gold += sum(job.gold for job in jobs)
        self.parts = max(0, self.parts - sum(job.parts for job in jobs if isinstance(job, RepairJob)))
        return max((job.ends for job in jobs), default=self.time)

    def _finish_job(self, job: FleetJob) -> None:
        if isinstance(job, RefuelJob):
            self.fuel = compute_fuel_after_refuel(self.fuel, job, self.squadron.tank_capacity)
        elif isinstance(job, RepairJob):
            vessels = list(self.squadron.vessels)
            for index, vessel in enumerate(vessels):
                if vessel.ship.id == job.ship:
                    vessels[index] = vessel._replace(ship=copy(vessel.ship))
                    apply_repair(vessels[index], job)
            self.squadron = self.squadron.copy_with_vessels(vessels)
        elif isinstance(job, SalvageJob) and (site := self._world[WreckSite].get(job.site)):
            if job.work is SalvageWork.FUEL:
                self.fuel += min(site.fuel, compute_free_tank_capacity(self.squadron.tank_capacity, self.fuel))
            elif job.work is SalvageWork.PARTS:
                free_volume = max(
                    0, self.squadron.hold_capacity - compute_cargo_volume(self._world, self.project_squadron().fleet)
                )
                self.parts += min(site.parts, free_volume // PART_VOLUME)

    def _project_leg(self, leg: Leg, performance: FlightPerformance) -> None:
        start = FlightProgress(compute_remainder_after_turn(self._remainder, self._heading, leg.hour), self.fuel)
        km = leg.hexes * HEX_KM
        minutes = performance.compute_minutes(km - start.km) if performance.speed else 0
        end = advance_flight(start, performance, minutes)
        positions = [self.position, *walk_route(self.position, [leg])]
        if end.km < km and self.stranded_position is None:
            self.stranded_position = positions[end.km // HEX_KM]
        self.fuel_used += start.fuel - end.fuel if end.km >= km else performance.compute_fuel(km - start.km)
        self.time += minutes
        self.position, self._heading = positions[-1], leg.hour
        self.fuel, self._remainder = end.fuel, max(Fraction(0), end.km - km)


def project_fleet(
    world: World, fleet: Fleet, orders: Iterable[FleetOrder] | None = None, *, uses_secrets: bool = True
) -> FleetProjection:
    """Return the projection of `fleet` after `orders`, by default its queue.

    The projection of a planned detachment starts at its split from the parent fleet.
    """
    ancestry = [fleet]
    while (parent := world[Fleet].get(ancestry[0].parent)) and parent not in ancestry:
        ancestry.insert(0, parent)
    projection = FleetProjection(world, build_squadron(world, ancestry[0]), uses_secrets=uses_secrets)
    for parent, child in pairwise(ancestry):
        projection = _project_until_split(projection, parent, child) or FleetProjection(
            world, build_squadron(world, child), uses_secrets=uses_secrets
        )
    for order in fleet.orders if orders is None else orders:
        projection.project_order(order)
    return projection


def find_route_start(world: World, fleet: Fleet) -> Hex:
    """Return the hex in which the route of `fleet` starts. For a planned detachment, that is the hex of its split."""
    return project_fleet(world, fleet, ()).position if fleet.parent else fleet.at


def find_route_end(world: World, fleet: Fleet) -> Hex:
    return compute_destination(find_route_start(world, fleet), collect_route_legs(fleet.orders))


def _project_until_split(projection: FleetProjection, parent: Fleet, child: Fleet) -> FleetProjection | None:
    for order in parent.orders:
        if isinstance(order, DetachOrder) and order.fleet == child.id:
            projection.advance_to_order_start(order)
            return projection.project_detachment(child, order)
        projection.project_order(order)
    return None
