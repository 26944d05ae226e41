"""Buying, moving, regrouping and repairing ships."""

from collections import Counter

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.hapesire import messages
from gmdesk_rules.games.hapesire.actions.suggestions import find_first_id
from gmdesk_rules.games.hapesire.procedures.fleets import store_fleet
from gmdesk_rules.games.hapesire.procedures.forces import (
    require_armada_out_of_battle,
    require_nonzero_count,
    require_same_location,
)
from gmdesk_rules.games.hapesire.procedures.payments import charge_treasury
from gmdesk_rules.games.hapesire.procedures.population import require_population
from gmdesk_rules.games.hapesire.queries import limits
from gmdesk_rules.games.hapesire.queries.empires import list_audience, list_side_empires
from gmdesk_rules.games.hapesire.queries.fleets import build_fleet
from gmdesk_rules.games.hapesire.rules import ships
from gmdesk_rules.games.hapesire.rules.ships import ShipCounts, StarshipState
from gmdesk_rules.games.hapesire.state.catalogue import StarshipDesign
from gmdesk_rules.games.hapesire.state.empires import Empire
from gmdesk_rules.games.hapesire.state.forces import Armada
from gmdesk_rules.games.hapesire.state.planets import Planet
from gmdesk_rules.games.hapesire.state.values import ArmadaId, CountsByDesign, PlanetId


def _require_shipyard_workers(act: Act, armada: Armada) -> None:
    """Require population on the own planet that `armada` orbits, or else on any planet of its empire (HP-16)."""
    planets = act.world[Planet].where(owner=armada.empire)
    if local_planet := next((planet for planet in planets if planet.id == armada.at), None):
        require_population(act, local_planet, "HP-16")
    elif planets:
        text = say("No planet of {empire} has any population.", empire=act.world[Empire].get_name(armada.empire))
        act.require(any(planet.population for planet in planets), "HP-16", text)


def _select_ships(world: World, armada: Armada, fleet: ShipCounts, requested_counts: dict[str, int]) -> ShipCounts:
    """Return `requested_counts` ships by design from `fleet`, the most damaged first.

    An empty `requested_counts` selects all ships. Raise `RuleViolationError` if `fleet` has too few.
    """
    if not requested_counts:
        return fleet
    missing = Counter(requested_counts)
    selected: ShipCounts = Counter()
    for ship in ships.sort_by_hit_order(fleet):
        selected[ship] = min(fleet[ship], missing[ship.design.id])
        missing[ship.design.id] -= selected[ship]
    if +missing:
        raise RuleViolationError(
            say(
                "{name} lacks: {ships}.", name=armada.name, ships=messages.format_counts(world, StarshipDesign, missing)
            )
        )
    return +selected


class CommissionShips(Action):
    """Buy ships for an armada at their price. They join it at once."""

    verb = "commission"
    title = say("Commission ships")
    positional = ("armada", "ships")

    armada: ArmadaId = field("Armada")
    ships: CountsByDesign = field("Ships", min_length=1)

    def apply(self, act: Act) -> None:
        world, armada = act.world, require_armada_out_of_battle(act, self.armada)
        require_nonzero_count(self.ships)
        _require_shipyard_workers(act, armada)
        cost = sum(world[StarshipDesign][id].price * count for id, count in self.ships.items())
        charge_treasury(act, world[Empire][armada.empire], cost, "", "")
        armada.ships = dict(Counter(armada.ships) + Counter(self.ships))
        limits.check_armada_size(world, armada)
        text = say(
            "{name} gains: {ships}.", name=armada.name, ships=messages.format_counts(world, StarshipDesign, self.ships)
        )
        act.event(text, audience=list_audience(act.world, [armada.empire]))


class MoveArmada(Action):
    """Put an armada at a planet, or in deep space. The book does not time a fleet's travel, so it is there at once."""

    verb = "jump"
    title = say("Move an armada")
    positional = ("armada", "to")

    armada: ArmadaId = field("Armada")
    to: PlanetId | None = field("Planet", "Empty: deep space.", default=None)

    def apply(self, act: Act) -> None:
        armada = require_armada_out_of_battle(act, self.armada)
        act.require(any(armada.ships.values()), "", say("{name} has no ships.", name=armada.name))
        armada.at = self.to
        text = say("{name} arrives: {place}.", name=armada.name, place=messages.format_location(act.world, self.to))
        act.event(text, audience=list_audience(act.world, [armada.empire]))


class TransferShips(Action):
    """Move ships to another armada at the same place, the most damaged first."""

    verb = "regroup"
    title = say("Move ships")
    positional = ("armada", "to", "ships")

    armada: ArmadaId = field("Armada")
    to: ArmadaId = field("Joins")
    ships: CountsByDesign = field("Ships", "Empty: all of them.", default_factory=dict)

    @classmethod
    @field_choices("to")
    def list_destinations(cls, world: World, armada: str) -> Ref:
        """Among armadas with the same name, `to` means the one of the same empire."""
        own_armadas = world[Armada].where(empire=world[Armada][armada].empire)
        return Ref(Armada.table, among=[other.id for other in own_armadas if other.id != armada])

    def apply(self, act: Act) -> None:
        if self.armada == self.to:
            raise RuleViolationError(say("That takes two different forces."))
        if self.ships:
            require_nonzero_count(self.ships)
        world, source, destination = (
            act.world,
            require_armada_out_of_battle(act, self.armada),
            require_armada_out_of_battle(act, self.to),
        )
        require_same_location(act, source.name, source.at, destination.name, destination.at, "")
        other_side_reason = say(
            "{name} belongs to another side: {empire}.",
            name=destination.name,
            empire=world[Empire].get_name(destination.empire),
        )
        act.require(destination.empire in list_side_empires(world, source.empire), "", other_side_reason)
        fleet = build_fleet(world, source)
        if not fleet:
            raise RuleViolationError(say("{name} has no ships.", name=source.name))
        moved = _select_ships(world, source, fleet, self.ships)
        ship_list = messages.format_counts(world, StarshipDesign, self.ships or source.ships)
        store_fleet(source, fleet - moved)
        store_fleet(destination, build_fleet(world, destination) + moved)
        limits.check_armada_size(world, destination)
        destination.busy |= source.busy
        act.event(
            say("{name} gains: {ships}.", name=destination.name, ships=ship_list),
            audience=list_audience(act.world, [source.empire, destination.empire]),
        )


class RefitArmada(Action):
    """Repair ships: a quarter of the price for a Breached one, and half for a Damaged one."""

    verb = "refit"
    title = say("Repair ships")
    rules = ("HP-07",)
    positional = ("armada", "ships")

    armada: ArmadaId = field("Armada")
    ships: CountsByDesign = field("Ships", "Empty: all of them.", default_factory=dict)

    @classmethod
    @field_suggestion("armada")
    def suggest_damaged_armada(cls, world: World) -> str | None:
        return find_first_id(armada for armada in world[Armada] if armada.breached or armada.damaged)

    def apply(self, act: Act) -> None:
        world, armada = act.world, require_armada_out_of_battle(act, self.armada)
        fleet = build_fleet(world, armada)
        repairable = Counter(
            {ship: count for ship, count in fleet.items() if ship.status is not ships.StarshipStatus.SOUND}
        )
        repaired = _select_ships(world, armada, repairable, self.ships)
        if not repaired:
            raise RuleViolationError(say("{name} needs no repairs.", name=armada.name), "HP-07")
        _require_shipyard_workers(act, armada)
        cost = ships.compute_repair_cost(repaired)
        charge_treasury(act, world[Empire][armada.empire], cost, "", "HP-07")
        for ship, count in repaired.items():
            working = f"{count} × {ship.design.price} × {ships.REPAIR_PERCENT[ship.status]}%"
            act.add_step(ship.design.name, ship.status, working)
            fleet[ship] -= count
            fleet[StarshipState.get_idle_instance(ship.design)] += count
        store_fleet(armada, fleet)
        act.event(
            say("{name} is repaired for {bill} PR.", name=armada.name, bill=cost),
            "HP-07",
            audience=list_audience(act.world, [armada.empire]),
        )
