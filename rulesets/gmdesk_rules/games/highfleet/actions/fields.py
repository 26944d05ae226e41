"""The game's field types, the base class of fleet actions, and the validation of their values."""

from collections.abc import Iterator
from typing import Annotated, Any

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.actions.hooks import field_suggestion
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.collection_fields import ListField, MappingField
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.kinds import FieldType, HexField, Ref
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.number_fields import NumberField
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.queries.locations import find_city
from gmdesk_rules.games.highfleet.queries.projection import project_fleet
from gmdesk_rules.games.highfleet.queries.sides import find_flagship_fleet
from gmdesk_rules.games.highfleet.state.cities import City
from gmdesk_rules.games.highfleet.state.fleets import Fleet, Ship
from gmdesk_rules.games.highfleet.state.positions import describe_off_map
from gmdesk_rules.games.highfleet.state.settings import MapSettings
from gmdesk_rules.games.highfleet.state.values import FleetId


class CityOrHexField(HexField):
    hint = say("city, or hex as column,row")

    def parse_text(self, text: str, world: World) -> list[int]:
        if text[:1].isdecimal() and not world[City].name_index.find_exact_keys(text):
            return super().parse_text(text, world)
        return list(world[City][world[City].name_index.find_key(text)].at)

    def format_value(self, value: Any, world: World) -> str:
        city = find_city(world, Hex(*value))
        return world[City].name_index.format_key(city.id) if city else super().format_value(value, world)

    def get_completions(self, text: str, world: World) -> Iterator[str]:
        return Ref(City.table).get_completions(text, world)


class CountsField(MappingField):
    """A mapping of ids to counts, in which an omitted count is 1."""

    def __init__(self, table: str) -> None:
        super().__init__(Ref(table), NumberField(is_integer=True))
        self.hint = say("names with commas; several of one as “name: 4”")

    def parse_text(self, text: str, world: World) -> dict[str, Any]:
        counts: dict[str, int] = {}
        for part in filter(str.strip, text.split(",")):
            for id, count in super().parse_text(part if ":" in part else f"{part}: 1", world).items():
                counts[id] = counts.get(id, 0) + count
        return counts


type MapLocation = Annotated[Hex, CityOrHexField()]


class FleetAction(Action):
    fleet: FleetId = field("Fleet")

    @classmethod
    @field_suggestion("fleet")
    def suggest_fleet(cls, world: World) -> str | None:
        flag_fleets = (find_flagship_fleet(world, side) for side in world[Side].ids)
        return next((fleet.id for fleet in flag_fleets if fleet), next(iter(world[Fleet].ids), None))

    def require_loyal_fleet(self, act: Act) -> Fleet:
        fleet = act.world[Fleet][self.fleet]
        if fleet.mutinous:
            reason = say("{fleet} is in mutiny and takes no orders. `quell` or `defect` ends that.", fleet=fleet.name)
            raise RuleViolationError(reason, "HF-46")
        return fleet

    def require_formed_fleet(self, act: Act) -> Fleet:
        """Return the loyal fleet. An immediate action needs it on the map, so a planned detachment is refused."""
        return require_fleet_on_map(self.require_loyal_fleet(act))


def require_fleet_on_map(fleet: Fleet) -> Fleet:
    if fleet.parent:
        raise RuleViolationError(
            say("{fleet} has not split off yet, and can only be given orders.", fleet=fleet.name), "HF-08"
        )
    return fleet


def build_own_ships_field(world: World, fleet: Fleet) -> FieldType:
    """Return the type of a list field that accepts only the ships of `fleet`."""
    vessels = project_fleet(world, fleet, ()).squadron.vessels
    return ListField(Ref(Ship.table, among=[vessel.ship.id for vessel in vessels]))


def require_own_ships(world: World, fleet: Fleet, ids: list[str]) -> list[Ship]:
    """Return the ships with `ids`, without duplicates. Raise `RuleViolationError` if one is not in `fleet`."""
    ships = [world[Ship][id] for id in dict.fromkeys(ids)]
    own_ship_ids = {vessel.ship.id for vessel in project_fleet(world, fleet, ()).squadron.vessels} if ships else set()
    if foreign_ship_names := [ship.name for ship in ships if ship.id not in own_ship_ids]:
        raise RuleViolationError(say("Not in {fleet}: {ships}.", fleet=fleet.name, ships=foreign_ship_names))
    return ships


def require_hex_on_map(world: World, position: Hex) -> None:
    map_settings = world.get_singleton(MapSettings)
    if not map_settings.contains_position(position):
        raise RuleViolationError(describe_off_map(position, map_settings.columns, map_settings.rows), "HF-02")
