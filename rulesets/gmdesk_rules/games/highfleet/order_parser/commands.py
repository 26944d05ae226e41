"""Convert the parsed steps of a post to commands."""

from collections.abc import Iterable, Iterator

from gmdesk_rules.engine.builtins.registry import create_codec, get_registry
from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.hexes import Hex, Leg, format_route, parse_route, walk_route
from gmdesk_rules.engine.orders.parser import ParsedOrder
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.order_parser import steps
from gmdesk_rules.games.highfleet.order_parser.clause_splitter import PostSegment
from gmdesk_rules.games.highfleet.order_parser.sentences import DETACHED_FLEET
from gmdesk_rules.games.highfleet.order_parser.steps import OrderStep
from gmdesk_rules.games.highfleet.order_parser.tokens import NameVocabulary
from gmdesk_rules.games.highfleet.procedures.shipbuilding import generate_fleet_name
from gmdesk_rules.games.highfleet.queries.knowledge import collect_known_cities
from gmdesk_rules.games.highfleet.queries.projection import project_fleet
from gmdesk_rules.games.highfleet.queries.radio import can_set_cipher
from gmdesk_rules.games.highfleet.queries.sides import find_flagship_fleet, list_loyal_fleets
from gmdesk_rules.games.highfleet.state.arsenal import ShipClass, Weapon
from gmdesk_rules.games.highfleet.state.cities import City
from gmdesk_rules.games.highfleet.state.fleets import Fleet, Ship
from gmdesk_rules.games.highfleet.state.radio import Cipher
from gmdesk_rules.games.highfleet.state.tactical.battles import Combatant


class CommandWriter:
    def __init__(self, world: World, side: Side) -> None:
        self._world = world
        self._side = side
        self._fleets = list_loyal_fleets(world, side.id)
        self._flagship_fleet = find_flagship_fleet(world, side.id) or next(iter(self._fleets), None)
        self._ships = [ship for fleet in self._fleets for ship in world[Ship].where(fleet=fleet.id)]
        self._detached: tuple[str, Fleet] | None = None
        self._projected_positions: dict[str, Hex] = {}

    def build_vocabulary(self) -> NameVocabulary:
        """Return the names that the side may use. A class means a ship, and the side its flagship's fleet."""
        world = self._world
        others = {fleet.id: fleet.name for fleet in self._fleets if fleet is not self._flagship_fleet}
        classes = {ship.ship_class: world[ShipClass].get_name(ship.ship_class) for ship in self._ships}
        battles = {ship.battle for ship in world[Combatant].where(side=self._side.id)}
        return NameVocabulary(
            [
                ("fleet", {"": self._flagship_fleet.name if self._flagship_fleet else self._side.name} | others),
                ("fleet", {"": self._side.name}),
                (
                    "combatant",
                    {ship.id: ship.name for battle in battles for ship in world[Combatant].where(battle=battle)},
                ),
                ("missile", world[Weapon].name_index.names),
                ("city", self._get_known_city_names()),
                ("ship", {ship.address: ship.name for ship in self._ships} | classes),
                (
                    "cipher_name",
                    {
                        candidate.id: candidate.name
                        for candidate in world[Cipher]
                        if can_set_cipher(world, self._side.id, candidate)
                    },
                ),
                ("side", world[Side].name_index.names),
            ]
        )

    def _get_known_city_names(self) -> dict[str, str]:
        """Return the names on the side's own map by city id. Any other city's name is an unknown word."""
        known_cities = collect_known_cities(self._world, self._side.id)
        titles = {city.id: known_cities[city.at].title for city in self._world[City] if city.at in known_cities}
        return {id: title for id, title in titles.items() if title}

    def convert_segments(self, segments: Iterable[PostSegment]) -> Iterator[ParsedOrder]:
        for segment in _sort_for_execution(segments):
            if not segment.steps:
                yield ParsedOrder(segment.text, remark=segment.skip_reason)
            for step in segment.steps:
                try:
                    yield ParsedOrder(segment.text, self._format_step(step, segment.fleet))
                except InputError as error:
                    yield ParsedOrder(segment.text, remark=error.reason, is_refused=True)

    def _format_step(self, step: OrderStep, addressee: str) -> str:
        if isinstance(step, steps.HelmStep):
            return self._format_command("helm", self._build_helm_arguments(step, self._world[Combatant][addressee]))
        if addressee == DETACHED_FLEET and self._detached:
            name, fleet = self._detached
        elif addressee != DETACHED_FLEET and (found := self._world[Fleet].get(addressee) or self._flagship_fleet):
            name, fleet = self._world[Fleet].name_index.format_key(found.id), found
        else:
            raise InputError(say("There is no fleet to give this order to."))
        verb, texts = self._build_movement_command(step, name, fleet) or self._build_stationary_command(
            step, name, fleet
        )
        return self._format_command(verb, {"fleet": name} | texts)

    def _format_command(self, verb: str, texts: dict[str, str]) -> str:
        action_type = get_registry(self._world.schema).find_action_type(verb, "highfleet")
        return create_codec(self._world).format_texts(action_type, {key: text for key, text in texts.items() if text})

    def _build_helm_arguments(self, step: steps.HelmStep, ship: Combatant) -> dict[str, str]:
        if ship.side != self._side.id:
            raise InputError(say("{ship} is not this side's to command.", ship=ship.name))
        mount_suffix = "2" if step.secondary else ""
        numbers = {f"aim{mount_suffix}": step.aim, f"salvos{mount_suffix}": step.salvos, "rotate": step.rotate}
        numbers["extinguish"] = step.extinguish
        name_index = self._world[Combatant].name_index
        return {
            "ship": name_index.format_key(ship.id),
            "route": _format_checked_route(step.legs) if step.legs else "",
            **{name: str(number) for name, number in numbers.items() if number},
            "missiles": ", ".join(map(self._world[Weapon].name_index.format_key, step.missiles)),
            "targets": name_index.names.get(step.target, ""),
            **dict.fromkeys(step.flags, "yes"),
        }

    def _build_movement_command(self, step: OrderStep, name: str, fleet: Fleet) -> tuple[str, dict[str, str]] | None:
        match step:
            case steps.FlyStep(legs=[], city=city):
                self._projected_positions[name] = self._world[City][city].at
                return "fly", {"to": self._format_city(city), "afterburner": "yes" * step.afterburner}
            case steps.FlyStep(legs=legs):
                route = _format_checked_route(legs)
                self._projected_positions[name] = [*walk_route(self._get_projected_position(name, fleet), legs)][-1]
                return "route", {"route": route, "afterburner": "yes" * step.afterburner}
            case steps.WaitStep(until=None):
                return "wait", {"time": _format_minutes(step.minutes)}
            case steps.WaitStep(until=int(until)):
                return "wait", {"start": _format_minutes(until)}
            case steps.AssaultStep(city=city):
                self._projected_positions |= {name: self._world[City][city].at} if city else {}
                return "storm", {"city": self._format_city(city)}
            case steps.SplitStep():
                return "split", self._build_split_arguments(step, fleet)
        return None

    def _build_stationary_command(self, step: OrderStep, name: str, fleet: Fleet) -> tuple[str, dict[str, str]]:
        if isinstance(step, steps.LandStep | steps.RefuelStep | steps.RepairStep) and step.city:
            city = self._world[City][step.city]
            if city.at != self._get_projected_position(name, fleet):
                raise InputError(say("The orders before this one do not end at {city}.", city=city.name))
        match step:
            case steps.RefuelStep(tonnes=tonnes):
                return "refuel", {"tonnes": "" if tonnes is None else str(tonnes)}
            case steps.RepairStep(ships=ship_keys):
                return "repair", {
                    "ships": self._format_ships(
                        [ship for id in ship_keys for ship in self._find_named_ships(id, fleet)]
                    )
                }
            case steps.LaunchStep(count=count, missile=missile, legs=legs):
                key = self._world[Weapon].name_index.format_key(missile)
                return "launch", {"missile": key, "route": _format_checked_route(legs), "count": str(count)}
            case steps.RadarStep(mode=mode):
                return "radar", {"mode": mode}
            case steps.SendStep(mhz=mhz, text=text, cipher=cipher, at=at):
                timing = {"queued": "yes"} if at is None else {"start": _format_minutes(at)}
                key = self._world[Cipher].name_index.format_key(cipher) if cipher else ""
                return "send", {"frequency": str(mhz), "text": text, "cipher": key} | timing
        return "land" if isinstance(step, steps.LandStep) else "watch", {}

    def _build_split_arguments(self, step: steps.SplitStep, fleet: Fleet) -> dict[str, str]:
        self._detached = None
        groups = [self._find_named_ships(id, fleet) for id in step.ships]
        if ambiguous := next((group for group in groups if len(group) > 1), None):
            raise InputError(say("It could be any of: {ships}.", ships=[ship.name for ship in ambiguous]))
        name = generate_fleet_name(self._world, self._side.id, groups[0][0].name)
        self._detached = name, fleet
        self._projected_positions[name] = self._get_projected_position(
            self._world[Fleet].name_index.format_key(fleet.id), fleet
        )
        timing = {"after": str(step.after)} if step.after else {"queued": "yes"}
        fuel = "" if step.tonnes is None else str(step.tonnes)
        return {"ships": self._format_ships([ship for [ship] in groups]), "name": name, "fuel": fuel} | timing

    def _find_named_ships(self, id: str, fleet: Fleet) -> list[Ship]:
        """Return the ships of `fleet` whose address or class is `id`. Raise `InputError` if there is none."""
        ships = [ship for ship in self._ships if ship.fleet == fleet.id and id in (ship.address, ship.ship_class)]
        if not ships:
            raise InputError(say("{fleet} has no such ship.", fleet=fleet.name))
        return ships

    def _get_projected_position(self, name: str, fleet: Fleet) -> Hex:
        """Return the position of the fleet `name` after the orders converted so far."""
        if name not in self._projected_positions:
            self._projected_positions[name] = project_fleet(self._world, fleet).position
        return self._projected_positions[name]

    def _format_city(self, id: str) -> str:
        return self._world[City].name_index.format_key(id) if id else ""

    def _format_ships(self, ships: Iterable[Ship]) -> str:
        return ", ".join(self._world[Ship].name_index.format_key(ship.id) for ship in ships)


def _sort_for_execution(segments: Iterable[PostSegment]) -> list[PostSegment]:
    """Move each split at a hex of the route, with the detachment's orders, to the end, where the route is complete."""
    immediate: list[PostSegment] = []
    deferred: list[PostSegment] = []
    is_deferred = False
    for segment in segments:
        splits = [step for step in segment.steps if isinstance(step, steps.SplitStep)]
        is_deferred = bool(splits[0].after) if splits else is_deferred
        (deferred if is_deferred and (splits or segment.fleet == DETACHED_FLEET) else immediate).append(segment)
    return immediate + deferred


def _format_checked_route(legs: list[Leg]) -> str:
    """Format `legs`. Parsing the result raises an error for an odd hour, which names the adjacent even hours."""
    return format_route(parse_route(format_route(legs)))


def _format_minutes(minutes: int) -> str:
    return f"{minutes // 60}:{minutes % 60:02}"
