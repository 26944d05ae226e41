"""The orders that a ship can be given in one turn."""

from gmdesk_rules.engine.hexes import Leg
from gmdesk_rules.engine.state.models import Model, field
from gmdesk_rules.games.highfleet.state.arsenal import Element
from gmdesk_rules.games.highfleet.state.tactical.battles import ClockHour, HexFace
from gmdesk_rules.games.highfleet.state.values import WeaponId

_MAX_SALVO_COUNT = 20


class HelmOrders(Model):
    route: list[Leg] = field("Route", default_factory=list)
    aim: ClockHour | None = field("Guns to", "Any hour of the clock. Empty: as they are.", default=None)
    salvos: int = field("Salvos", default=0, ge=0, le=_MAX_SALVO_COUNT)
    aim2: ClockHour | None = field("Secondary to", "Any hour of the clock. Empty: as they are.", default=None)
    salvos2: int = field("Their salvos", default=0, ge=0, le=_MAX_SALVO_COUNT)
    element: Element = field("Aimed at", "An open element. Hits on any other go to the hull.", default=Element.HULL)
    missiles: list[WeaponId] = field("Missiles", "One name for each: R-5, R-5.", default_factory=list, max_length=20)
    targets: list[str] = field("Targets", "The last repeats. Empty: the nearest enemy.", default_factory=list)
    rotate: HexFace | None = field("Rotate to", "The hull's new facing, taken before it moves.", default=None)
    ram: bool = field("Ram", "Yes: the route may run into a ship.", default=False)
    flares: bool = field("Flares", default=False)
    extinguish: int = field("Extinguish", "How many extinguishers to use.", default=0, ge=0, le=100)
    retreat: bool = field("Retreat", "Declared at the edge of the board.", default=False)
    towards: HexFace | None = field("Runs towards", "An hour on the world map.", default=None)

    @property
    def gun_orders(self) -> tuple[tuple[int | None, int], ...]:
        """For each mount, its new bearing and its salvos."""
        return (self.aim, self.salvos), (self.aim2, self.salvos2)
