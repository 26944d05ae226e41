"""An airship combined with its design: its remaining capabilities, and the guns that bear on a target."""

from collections import Counter
from functools import cached_property

from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Choice
from gmdesk_rules.games.airships.rules import damage, geometry
from gmdesk_rules.games.airships.rules.gunnery import MAX_TARGETS_PER_TURN
from gmdesk_rules.games.airships.state.boxes import SheetSection
from gmdesk_rules.games.airships.state.designs import AirshipDesign, FiringArc, GunType
from gmdesk_rules.games.airships.state.pieces import Airship, AirshipFate, TablePiece
from gmdesk_rules.games.airships.state.skirmish import Skirmish


class FlightCondition(Choice):
    FLYING = "flying"
    DRIFTING = "drifting"
    RUNAWAY = "runaway"
    FALLING = "falling"
    LANDED = "landed"
    DESTROYED = "destroyed"


class AirshipVessel:
    """A read-only view of `ship`. Its values exclude the pending hits of the current fire phase (AS-01)."""

    def __init__(self, world: World, ship: Airship) -> None:
        self.world = world
        self.ship = ship
        self.name = ship.name
        self.design = world[AirshipDesign][ship.design]

    def count_working_boxes(self, section: SheetSection) -> int:
        """Return the working boxes left in `section`. For flak and crew, this is the size of the pool (AS-11)."""
        return damage.count_working_boxes(self.design.get_boxes(section), self.ship.struck.get(section, 0))

    def count_marked_boxes(self, section: SheetSection) -> int:
        """Return the number of crossed-out boxes in `section`, including pending hits."""
        count = self.ship.struck.get(section, 0) + self.ship.fresh.get(section, 0)
        return min(count, len(self.design.get_boxes(section)))

    @property
    def marked_counts(self) -> dict[SheetSection, int]:
        return {section: count for section in SheetSection if (count := self.count_marked_boxes(section))}

    def with_pending_hits(self) -> AirshipVessel:
        """Return a read-only copy in which the pending hits are committed."""
        return AirshipVessel(self.world, self.ship.model_copy(update={"struck": self.marked_counts, "fresh": {}}))

    @property
    def speed(self) -> int:
        return self._scale_by_damage(self.design.speed, SheetSection.ENGINE)

    @property
    def lift(self) -> int:
        return self._scale_by_damage(self.design.lift, SheetSection.LEVITATOR)

    @property
    def condition(self) -> FlightCondition | AirshipFate:
        """The most severe condition that applies to the ship."""
        if not self.count_working_boxes(SheetSection.FRAME):
            return FlightCondition.DESTROYED
        if self.ship.fate:
            return self.ship.fate
        if not self.count_working_boxes(SheetSection.LEVITATOR):
            return FlightCondition.FALLING if self.ship.altitude else FlightCondition.LANDED
        if self.ship.runaway:
            return FlightCondition.RUNAWAY
        if not self.ship.altitude:
            return FlightCondition.LANDED
        return FlightCondition.FLYING if self.count_working_boxes(SheetSection.ENGINE) else FlightCondition.DRIFTING

    @property
    def is_in_play(self) -> bool:
        return self.ship.fate in (None, AirshipFate.GROUNDED) and self.count_working_boxes(SheetSection.FRAME) > 0

    @property
    def is_waiting_to_move(self) -> bool:
        return self.is_in_play and not (self.ship.moved or self.ship.fate) and bool(self.speed or self.lift)

    @property
    def lost_gun_mounts(self) -> list[str]:
        """The mount of each gun lost to a heavy box, excluding choices that later edits have invalidated."""
        lost: list[str] = []
        for name in self.ship.silenced:
            if name in self.design.mounts and lost.count(name) < self.design.mounts[name].count:
                lost.append(name)
        return lost[: self._total_gun_losses]

    @property
    def pending_gun_losses(self) -> int:
        """The number of guns that the owner has yet to give up (AS-11)."""
        return self._total_gun_losses - len(self.lost_gun_mounts)

    @property
    def working_guns(self) -> Counter[str]:
        mounts = self.design.mounts
        return Counter({name: mounts[name].count for name in sorted(mounts)}) - Counter(self.lost_gun_mounts)

    @property
    def ready_guns(self) -> Counter[str]:
        return self.working_guns - Counter(self.ship.fired)

    def get_gun_type(self, mount: str) -> GunType:
        return self.world[GunType][self.design.mounts[mount].gun]

    @cached_property
    def position(self) -> geometry.SkyPosition:
        return geometry.get_position(self.ship)

    def select_guns_in_range(self, arc: FiringArc, target: TablePiece) -> Counter[str]:
        """Return, by mount, the guns of `arc` that have not fired and can reach `target`."""
        target_position = geometry.get_position(target)
        return Counter(
            {
                name: count
                for name, count in self.ready_guns.items()
                if arc in self.design.mounts[name].arcs
                and geometry.is_in_range(self.get_gun_type(name).range, self.position, target_position)
            }
        )

    def group_guns_by_bearing_arc(self, target: TablePiece) -> dict[FiringArc, Counter[str]]:
        """Return the guns in range for each arc that contains `target`, the arc with the most first (AS-06)."""
        arcs = geometry.list_bearing_arcs(self.position, self.ship.course, geometry.get_position(target))
        guns = {arc: self.select_guns_in_range(arc, target) for arc in arcs}
        return dict(sorted(guns.items(), key=lambda pair: -pair[1].total()))

    def find_best_arc(self, target: TablePiece) -> FiringArc:
        """Return the arc already used against `target`, or else the one with the most guns in range."""
        return self.ship.targets.get(target.id) or next(iter(self.group_guns_by_bearing_arc(target)))

    def can_target(self, target: Airship) -> bool:
        return target.id in self.ship.targets or len(self.ship.targets) < MAX_TARGETS_PER_TURN

    def list_enemies_by_range(self, ships: list[Airship]) -> list[Airship]:
        """Return the `ships` of other sides, the nearest first."""
        others = [ship for ship in ships if ship.side != self.ship.side]
        return sorted(
            others, key=lambda ship: geometry.compute_squared_range(self.position, geometry.get_position(ship))
        )

    @property
    def _total_gun_losses(self) -> int:
        boxes = damage.count_working_boxes(self.design.get_boxes(SheetSection.HEAVY))
        return min(boxes - self.count_working_boxes(SheetSection.HEAVY), self.design.gun_count)

    def _scale_by_damage(self, full_value: int, section: SheetSection) -> int:
        return damage.scale_by_working_boxes(
            full_value, self.design.get_boxes(section), self.ship.struck.get(section, 0)
        )


def build_vessel(world: World, ship_id: str) -> AirshipVessel:
    return AirshipVessel(world, world[Airship][ship_id])


def list_vessels_in_play(world: World) -> list[AirshipVessel]:
    """Return the vessels in play, in their sides' order of movement."""
    side_indexes = {side: index for index, side in enumerate(world.get_singleton(Skirmish).order)}
    vessels = [vessel for ship in world[Airship] if (vessel := AirshipVessel(world, ship)).is_in_play]
    return sorted(vessels, key=lambda vessel: side_indexes.get(vessel.ship.side, len(side_indexes)))


def list_enemies_in_play(vessel: AirshipVessel) -> list[Airship]:
    return vessel.list_enemies_by_range([other.ship for other in list_vessels_in_play(vessel.world)])


def list_sides_in_play(world: World) -> list[str]:
    """Return the sorted ids of the sides that have a vessel in play."""
    return sorted({vessel.ship.side for vessel in list_vessels_in_play(world)})
