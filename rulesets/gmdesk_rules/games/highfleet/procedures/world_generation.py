"""World generation: cities within range of each other, garrisons that increase eastwards, and enemy groups."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.procedures.markets import roll_market
from gmdesk_rules.games.highfleet.procedures.shipbuilding import commission_ships
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.queries.squadrons import build_squadron
from gmdesk_rules.games.highfleet.rules.radio import get_band
from gmdesk_rules.games.highfleet.rules.sensors import HIGH_ALERT_CITY_TYPES
from gmdesk_rules.games.highfleet.state.arsenal import RadarMode, ShipClass, ShipRole
from gmdesk_rules.games.highfleet.state.cities import City, CityType
from gmdesk_rules.games.highfleet.state.fleets import Fleet, FleetRole
from gmdesk_rules.games.highfleet.state.radio import Cipher
from gmdesk_rules.games.highfleet.state.settings import Doctrine, MapSettings

MIN_CITY_DISTANCE, MAX_CITY_DISTANCE = 2, 4
"""The bounds of the distance in hexes from a city to its nearest neighbour."""

_CANDIDATE_COUNT = 4
_UNOWNED_CITY_FRACTION = Fraction(1, 5)
_CITY_RADAR_KM = 400
_PATROL_CITY_COUNT = 3
_CITY_NAMES = (
    *("Adab", "Akshak", "Anshan", "Arbela", "Ashur", "Borsippa", "Calah", "Der", "Dilbat", "Ebla", "Emar", "Eridu"),
    *("Eshnunna", "Girsu", "Harran", "Hatra", "Isin", "Kazallu", "Khiva", "Kish", "Kutha", "Lagash", "Larsa", "Marad"),
    *("Mari", "Nagar", "Nippur", "Nuzi", "Opis", "Qatna", "Sippar", "Susa", "Terqa", "Umma", "Uruk", "Zabala"),
)
_CALL_SIGNS = ("Anvil", "Cobra", "Ember", "Falcon", "Granite", "Hammer", "Onyx", "Sabre", "Talon", "Varyag", "Zenith")
_GROUP_COMPOSITIONS = {
    FleetRole.STRIKE_GROUP: (ShipRole.WARSHIP, ShipRole.WARSHIP, ShipRole.WARSHIP),
    FleetRole.CARRIER_GROUP: (ShipRole.CARRIER, ShipRole.WARSHIP),
    FleetRole.MISSILE_GROUP: (ShipRole.MISSILE_SHIP, ShipRole.WARSHIP),
    FleetRole.CONVOY: (ShipRole.FREIGHTER, ShipRole.FREIGHTER),
}


class WorldGenerator:
    """Generates cities and groups for `faction`. Its dice are derived from `seed` and are not logged."""

    def __init__(self, act: Act, seed: int, faction: str) -> None:
        self._world = act.world
        self._simulation = SimulationContext(Act(act.world, seed=f"world {seed}"))
        self._faction = faction

    def generate_cities(self, counts: Mapping[CityType, int], min_garrison: int, max_garrison: int) -> list[City]:
        """Add cities by `counts` of types. The westernmost are unowned, for players; fleet bases are easternmost."""
        non_base_types = [
            city_type
            for city_type, count in counts.items()
            if city_type is not CityType.FLEET_BASE
            for _ in range(count)
        ]
        city_types = self._shuffle_items(non_base_types) + [CityType.FLEET_BASE] * counts.get(CityType.FLEET_BASE, 0)
        names, cities = self._shuffle_items(_CITY_NAMES), self._world[City]
        new_cities = []
        for rank, (position, city_type) in enumerate(
            zip(sorted(self._choose_city_positions(len(city_types))), city_types, strict=True)
        ):
            city = cities.add(
                City(name=cities.generate_unique_name(names[rank % len(names)]), at=position, type=city_type)
            )
            if rank >= int(len(city_types) * _UNOWNED_CITY_FRACTION):
                city.owner = self._faction
                city.garrison = min_garrison + (max_garrison - min_garrison) * rank // max(1, len(city_types) - 1)
                city.radar = _CITY_RADAR_KM if city_type in HIGH_ALERT_CITY_TYPES else 0
            roll_market(self._simulation.act, city)
            new_cities.append(city)
        return new_cities

    def generate_group(self, role: FleetRole, cities: Sequence[City]) -> Fleet:
        """Add a patrolling group with `role`. A convoy starts in any owned city, other groups in the eastern half."""
        world, owned_cities = self._world, [city for city in cities if city.owner == self._faction]
        start_cities = owned_cities if role is FleetRole.CONVOY else owned_cities[len(owned_cities) // 2 :]
        start_city = self._choose_item(
            [city for city in start_cities if not world[Fleet].where(at=city.at)] or start_cities
        )
        patrol_cities = sorted(owned_cities, key=lambda city: city.at.measure_distance(start_city.at))[
            :_PATROL_CITY_COUNT
        ]
        unused = [name for name in _CALL_SIGNS if not world[Fleet].where(name=name)]
        name = world[Fleet].generate_unique_name(self._choose_item(unused or _CALL_SIGNS))
        fleet = world[Fleet].add(Fleet(name=name, side=self._faction, at=start_city.at, role=role, supplied=True))
        fleet.patrol = [city.id for city in (*patrol_cities[1:], start_city)]
        fleet.radar = RadarMode.OFF if role is FleetRole.CONVOY else RadarMode.AIR
        fleet.ciphers = dict(zip([get_band(world.get_singleton(Doctrine).frequency)], world[Cipher].ids, strict=False))
        for ship_role in _GROUP_COMPOSITIONS[role]:
            commission_ships(world, fleet, {self._choose_ship_class(ship_role): 1})
        fleet.fuel = Fraction(build_squadron(world, fleet).tank_capacity)
        return fleet

    def _choose_ship_class(self, ship_role: ShipRole) -> str:
        designs = self._world[ShipClass]
        if not designs.ids:
            raise InputError(say("The enemy needs ships, and there are no ship classes."))
        return self._choose_item([design.id for design in designs.where(role=ship_role)] or designs.ids)

    def _choose_city_positions(self, count: int) -> list[Hex]:
        """Return `count` positions. Each is the most isolated of a few random candidates near the earlier ones."""
        map_settings = self._world.get_singleton(MapSettings)
        centre = Hex(map_settings.columns // 2, map_settings.rows // 2)
        excluded = {
            position for city in self._world[City] for position in city.at.iterate_within(MIN_CITY_DISTANCE - 1)
        }
        positions: list[Hex] = []
        reachable = set(centre.iterate_within(MAX_CITY_DISTANCE))
        while len(positions) < count:
            available_positions = sorted(
                position for position in reachable - excluded if map_settings.contains_position(position)
            )
            if not available_positions:
                raise InputError(say("The map has room for only {cities} of those cities.", cities=len(positions)))
            candidates = [self._choose_item(available_positions) for _ in range(_CANDIDATE_COUNT)]
            positions.append(
                max(candidates, key=lambda position: min(map(position.measure_distance, positions), default=0))
            )
            excluded.update(positions[-1].iterate_within(MIN_CITY_DISTANCE - 1))
            reachable.update(positions[-1].iterate_within(MAX_CITY_DISTANCE))
        return positions

    def _choose_item[T](self, items: Sequence[T]) -> T:
        return items[self._simulation.roll_die(len(items), "world", "HF-09", "") - 1]

    def _shuffle_items[T](self, items: Sequence[T]) -> list[T]:
        remaining = list(items)
        return [remaining.pop(self._choose_item(range(len(remaining)))) for _ in items]
