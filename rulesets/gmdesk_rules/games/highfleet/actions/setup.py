"""Actions that set up a campaign: generating a world and enlisting a player."""

from typing import Annotated

from pydantic import Field

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action, Rolling, WizardPage
from gmdesk_rules.engine.actions.hooks import field_prefill_veto, field_suggestion
from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.core import Colour, Language, Side
from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import MAX_NAME_LENGTH, field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import format_value, say
from gmdesk_rules.games.highfleet.actions.commanders import AppointCommander
from gmdesk_rules.games.highfleet.actions.fields import CountsField, MapLocation
from gmdesk_rules.games.highfleet.actions.formation import CreateFleet
from gmdesk_rules.games.highfleet.actions.intelligence import DiscloseCities
from gmdesk_rules.games.highfleet.procedures.world_generation import WorldGenerator
from gmdesk_rules.games.highfleet.queries.locations import find_city
from gmdesk_rules.games.highfleet.queries.sides import find_commander
from gmdesk_rules.games.highfleet.queries.trade import list_starting_ship_classes
from gmdesk_rules.games.highfleet.rules.trade import apply_discount
from gmdesk_rules.games.highfleet.state.arsenal import ShipClass, ShipRole
from gmdesk_rules.games.highfleet.state.cities import City, CityType
from gmdesk_rules.games.highfleet.state.commanders import STARTING_GOLD, CommanderClass
from gmdesk_rules.games.highfleet.state.fleets import FleetRole
from gmdesk_rules.games.highfleet.state.settings import MapSettings
from gmdesk_rules.games.highfleet.state.values import MAX_COUNT, Count

type _SmallCount = Annotated[int, Field(ge=0, le=40)]
_RESERVE_GOLD = 15_000
"""The gold that a suggested fleet leaves for fuel and repairs."""


def _create_default_city_counts() -> dict[CityType, int]:
    return dict(zip(CityType, (2, 5, 3, 3, 4, 3), strict=True))


class GenerateWorld(Rolling):
    """Make a world: cities with markets and garrisons, and the enemy's patrols and convoys. All of it can be edited."""

    verb = "generate"
    title = say("Make a world")
    rules = ("HF-02", "HF-09", "HF-18")
    positional = ("seed",)
    wizard_pages = (
        WizardPage(say("Map"), ("seed", "columns", "rows", "cities")),
        WizardPage(say("Enemy"), ("faction", "weakest", "strongest", "strike", "carrier", "missile", "convoys")),
    )

    seed: int | None = field(
        "Seed", "The same seed makes the same world. Empty: rolled.", default=None, ge=0, le=10**14
    )
    columns: int = field("Columns", default=24, ge=1, le=100)
    rows: int = field("Rows", default=16, ge=1, le=100)
    cities: dict[CityType, _SmallCount] = field(
        "Cities", "How many of each type.", default_factory=_create_default_city_counts
    )
    faction: str = field("Faction", default="Gathering", min_length=1, max_length=MAX_NAME_LENGTH)
    weakest: Count = field("Garrisons in the west", default=100)
    strongest: Count = field("Garrisons in the east", default=900)
    strike: _SmallCount = field("Strike groups", default=3)
    carrier: _SmallCount = field("Carrier groups", default=1)
    missile: _SmallCount = field("Missile groups", default=1)
    convoys: _SmallCount = field("Convoys", default=3)

    def apply(self, act: Act) -> None:
        world, map_settings = act.world, act.world.get_singleton(MapSettings)
        if not any(self.cities.values()):
            raise InputError(say("A world needs at least one city."))
        act.require(not world[City].ids, "", say("The map already has cities."))
        map_settings.columns, map_settings.rows = self.columns, self.rows
        faction = _find_side_by_name(world, self.faction) or world[Side].add(
            Side(name=self.faction, player=False, colour=Colour.RED)
        )
        act.add_step(say("Map"), f"{self.columns} × {self.rows}")
        seed = act.roll(f"1d{MAX_COUNT}", "world", "HF-02", say("Seed")).total if self.seed is None else self.seed
        generator = WorldGenerator(act, seed, faction.id)
        cities = generator.generate_cities(self.cities, self.weakest, self.strongest)
        act.add_step(say("Free cities"), [city.name for city in cities if not city.owner] or say("none"))
        groups = {
            FleetRole.STRIKE_GROUP: self.strike,
            FleetRole.CARRIER_GROUP: self.carrier,
            FleetRole.MISSILE_GROUP: self.missile,
            FleetRole.CONVOY: self.convoys,
        }
        for role, count in groups.items():
            if names := [generator.generate_group(role, cities).name for _ in range(count)]:
                act.add_step(role, names)
        act.event(say("World {seed} is made. Cities: {cities}. `enlist` adds a player.", seed=seed, cities=len(cities)))


class EnlistPlayer(Action):
    """Bring in a player: his side, his commander, and the fleet that he buys with 175,000 gold."""

    verb = "enlist"
    title = say("New player")
    rules = ("HF-48",)
    positional = ("name", "commander_class", "at", "ships")
    wizard_pages = (
        WizardPage(say("Player"), ("name", "commander_class", "language", "at", "charted")),
        WizardPage(say("Fleet"), ("ships",)),
    )

    name: str = field(
        "Name", "Of a new side, or of one that has no commander.", min_length=1, max_length=MAX_NAME_LENGTH
    )
    commander_class: Annotated[str, Ref(CommanderClass.table)] = field("Class")
    language: Language | None = field("Language", "Of this side's posts. Empty: the campaign's.", default=None)
    at: MapLocation = field("Where", "A free city without a garrison becomes his.")
    charted: bool = field("Knows the cities", "No: he finds them with his sensors.", default=True)
    ships: Annotated[dict[str, Annotated[int, Field(ge=1)]], CountsField(ShipClass.table)] = field(
        "Ships", "Classes, such as Negev, Pollux, Burevestnik: 4.", min_length=1
    )

    @classmethod
    @field_suggestion("name")
    def suggest_name(cls, world: World) -> str:
        names = (side.name for side in world[Side] if side.player and not find_commander(world, side.id))
        return next(names, world[Side].generate_unique_name(format_value(say("Tarkhan"))))

    @classmethod
    @field_suggestion("commander_class")
    def suggest_commander_class(cls, world: World) -> str | None:
        return next(iter(world[CommanderClass].ids), None)

    @classmethod
    @field_suggestion("at")
    def suggest_start_position(cls, world: World) -> Hex:
        free_cities = sorted(world[City].where(owner=None), key=lambda city: (city.garrison > 0, city.at))
        return free_cities[0].at if free_cities else Hex(0, 0)

    @classmethod
    @field_suggestion("ships")
    def suggest_ships(cls, world: World, commander_class: str) -> dict[str, int] | None:
        return _select_affordable_ships(world, world[CommanderClass][commander_class]) or None

    @classmethod
    @field_prefill_veto("at")
    def is_outside_free_cities(cls, world: World, at: Hex) -> bool:
        """The map's cursor prefills `at` only if it is on a free city, or if no city is free."""
        free_positions = [city.at for city in world[City].where(owner=None)]
        return bool(free_positions) and at not in free_positions

    def apply(self, act: Act) -> None:
        world, commander_class = act.world, act.world[CommanderClass][self.commander_class]
        sides = world[Side]
        side = _find_side_by_name(world, self.name) or sides.add(Side(name=self.name, **Side.get_initial_values(sides)))
        side.language = self.language or side.language
        act.run_action(AppointCommander(side=side.id, commander_class=commander_class.id))
        city = find_city(world, self.at)
        if city and not city.owner and not city.garrison:
            city.owner = side.id
        act.run_action(CreateFleet(side=side.id, at=self.at, ships=self.ships))
        if self.charted and world[City].ids:
            act.run_action(DiscloseCities(side=side.id))


def _find_side_by_name(world: World, name: str) -> Side | None:
    return world[Side].get(next(iter(world[Side].name_index.find_exact_keys(name)), None))


def _select_affordable_ships(world: World, commander_class: CommanderClass) -> dict[str, int]:
    """Return one ship of each warship class, the most expensive first, while the starting gold suffices."""
    gold, ships = STARTING_GOLD - _RESERVE_GOLD, {}
    for design in list_starting_ship_classes(world, commander_class):
        if (
            design.role is ShipRole.WARSHIP
            and (price := apply_discount(design.price, commander_class.ship_discount)) <= gold
        ):
            gold, ships[design.id] = gold - price, 1
    return ships


ACTIONS = (GenerateWorld, EnlistPlayer)
