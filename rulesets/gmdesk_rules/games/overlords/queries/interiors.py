"""The interior of a ship in service: the holder and the hit points of each compartment (OV-32, OV-34)."""

from gmdesk_rules.engine.state.world import World
from gmdesk_rules.games.overlords.queries.designs import Blueprint
from gmdesk_rules.games.overlords.rules import ships
from gmdesk_rules.games.overlords.state.catalogue import Product
from gmdesk_rules.games.overlords.state.ships import Compartment, CompartmentPurpose
from gmdesk_rules.games.overlords.state.units import Machine


class ShipInterior:
    def __init__(self, world: World, ship: Machine) -> None:
        self.ship = ship
        self.blueprint = Blueprint(world, world[Product][ship.design])
        self.compartments_by_id = {compartment.id: compartment for compartment in self.blueprint.compartments}

    def get_holder(self, compartment: Compartment) -> str | None:
        return self.ship.taken.get(compartment.id, self.ship.side) or None

    def set_holder(self, compartment: Compartment, side: str | None) -> None:
        if side == self.ship.side:
            self.ship.taken.pop(compartment.id, None)
        else:
            self.ship.taken[compartment.id] = side or ""

    def compute_remaining_points(self, compartment: Compartment) -> int:
        return max(0, ships.compute_hit_points(compartment) - self.ship.holes.get(compartment.id, 0))

    def is_breached(self, compartment: Compartment) -> bool:
        return ships.is_breached(self.compute_remaining_points(compartment), ships.compute_hit_points(compartment))

    def is_impassable(self, compartment: Compartment) -> bool:
        """Return whether `compartment` is structure with hit points left. Structure must be destroyed to be entered."""
        return compartment.purpose is CompartmentPurpose.STRUCTURE and self.compute_remaining_points(compartment) > 0

    def is_adjacent(self, first_id: str | None, second_id: str | None) -> bool:
        """Return whether two compartments are the same or linked."""
        return first_id == second_id or second_id in self.blueprint.adjacency.get(first_id or "", ())

    def list_connected_compartments(
        self, start_id: str | None, side: str | None, purpose: CompartmentPurpose
    ) -> list[Compartment]:
        """Return the working compartments with `purpose` that are reachable from `start_id` through those that `side`
        holds.
        """
        held_links = {
            id: links
            for id, links in self.blueprint.adjacency.items()
            if self.get_holder(self.compartments_by_id[id]) == side
        }
        linked = (
            [self.compartments_by_id[id] for id in ships.list_reachable(start_id, held_links)]
            if start_id in held_links and start_id
            else []
        )
        return [
            compartment
            for compartment in linked
            if compartment.purpose is purpose and self.compute_remaining_points(compartment)
        ]
