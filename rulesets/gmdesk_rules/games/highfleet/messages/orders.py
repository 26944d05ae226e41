"""Messages for a fleet's orders and jobs."""

from gmdesk_rules.engine.hexes import describe_route
from gmdesk_rules.engine.state.models import Entity
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, Value, say
from gmdesk_rules.games.highfleet.messages.quantities import describe_counts
from gmdesk_rules.games.highfleet.messages.radio import describe_band, get_cipher_name
from gmdesk_rules.games.highfleet.rules.game_time import describe_duration, describe_time
from gmdesk_rules.games.highfleet.state.arsenal import Aircraft, ShipClass, Weapon
from gmdesk_rules.games.highfleet.state.cities import Good
from gmdesk_rules.games.highfleet.state.fleets import Fleet, Ship
from gmdesk_rules.games.highfleet.state.jobs import FleetJob, RefuelJob, RegroupJob, RepairJob, SalvageJob
from gmdesk_rules.games.highfleet.state.orders import (
    AssaultOrder,
    BuyGoodsOrder,
    BuyPartsOrder,
    BuyShipOrder,
    CityOrder,
    DetachOrder,
    EquipmentOrder,
    FleetOrder,
    FlyOrder,
    HireCrewOrder,
    HubListOrder,
    LandOrder,
    LaunchMissilesOrder,
    LaunchOrder,
    RearmOrder,
    RefuelOrder,
    RepairOrder,
    SalvageOrder,
    SellGoodsOrder,
    SetAfterburnerOrder,
    SetCipherOrder,
    SetRadarOrder,
    TransmitOrder,
    WaitOrder,
    WatchOrder,
)


def describe_order(world: World, order: FleetOrder) -> Message:
    """Describe `order`, including its start time and contact trigger."""
    description = _describe_order_without_trigger(world, order)
    if order.on_contact:
        description = say("on a contact, {order}", order=description)
    if order.start is None:
        return description
    if isinstance(order, WaitOrder) and not order.minutes and not order.on_contact:
        return say("wait until {time}", time=describe_time(order.start))
    return say("at {time}, {order}", time=describe_time(order.start), order=description)


def _describe_order_without_trigger(world: World, order: FleetOrder) -> Message:
    match order:
        case FlyOrder(afterburner=True):
            return say("fly {route} on afterburner", route=describe_route(order.route))
        case FlyOrder():
            return say("fly {route}", route=describe_route(order.route))
        case WaitOrder():
            return say("wait {time}", time=describe_duration(order.minutes)) if order.minutes else say("go on")
        case LandOrder():
            return say("land")
        case RefuelOrder():
            return say("fill the tanks") if order.tonnes is None else say("refuel {tonnes} t", tonnes=order.tonnes)
        case RepairOrder():
            names = [_get_ship_name(world, ship) for ship in order.ships]
            return say("repair {ships}", ships=names) if names else say("repair all ships")
        case DetachOrder():
            name = world[Fleet].get_name(order.fleet) if order.fleet in world[Fleet] else "?"
            return say(
                "detach {ships} as {name}", ships=[_get_ship_name(world, ship) for ship in order.ships], name=name
            )
        case AssaultOrder():
            return say("assault the city")
        case SalvageOrder():
            return say("salvage: {work}", work=order.work)
    if isinstance(order, CityOrder):
        return _describe_city_order(world, order)
    return (
        _describe_equipment_order(world, order)
        if isinstance(order, EquipmentOrder)
        else _describe_launch_order(world, order)
    )


def get_entry_name(world: World, entity_type: type[Entity], id: str) -> Value:
    """Return the name of a catalogue entry that may have been deleted since an order stored its `id`."""
    return world[entity_type].get_name(id) if id in world[entity_type] else say("a deleted entry")


def _describe_city_order(world: World, order: CityOrder) -> Message:
    """Describe `order` without naming a city or a price, which the fleet's side may not know."""
    match order:
        case BuyGoodsOrder():
            return say("buy {good} ×{units}", good=get_entry_name(world, Good, order.good), units=order.units)
        case SellGoodsOrder(units=None):
            return say("sell all {good}", good=get_entry_name(world, Good, order.good))
        case SellGoodsOrder():
            return say("sell {good} ×{units}", good=get_entry_name(world, Good, order.good), units=order.units or 0)
        case HireCrewOrder():
            return say("hire up to {heads} crew", heads=order.heads) if order.heads else say("hire a full crew")
        case BuyPartsOrder():
            return say("buy spare parts ×{parts}", parts=order.parts)
        case BuyShipOrder():
            return say("buy a ship: {ship}", ship=get_entry_name(world, ShipClass, order.ship_class))
        case RearmOrder():
            names = [get_entry_name(world, Weapon, id) for id in order.weapons]
            return say("rearm with {weapons}", weapons=names) if names else say("rearm fully")
        case HubListOrder():
            return say("ask the comms hub")


def _describe_launch_order(world: World, order: LaunchOrder) -> Message:
    munitions = (
        describe_counts(world, Weapon, {order.weapon: order.count})
        if isinstance(order, LaunchMissilesOrder)
        else describe_counts(world, Aircraft, order.aircraft)
    )
    return say(
        "launch {load} at {target}", load=munitions, target=f"#{order.lock}" if order.lock else str(order.target)
    )


def _describe_equipment_order(world: World, order: EquipmentOrder) -> Message:
    match order:
        case SetRadarOrder():
            return say("radar: {mode}", mode=order.mode)
        case SetAfterburnerOrder():
            return say("afterburner on") if order.on else say("afterburner off")
        case WatchOrder():
            return say("ask at the next contact")
        case SetCipherOrder():
            return say(
                "set {band} to {cipher}", band=describe_band(order.band), cipher=get_cipher_name(world, order.cipher)
            )
        case TransmitOrder():
            return say("send on {frequency} MHz", frequency=order.frequency)


def describe_job(world: World, job: FleetJob) -> Message:
    match job:
        case RefuelJob():
            return say("taking on {tonnes} t", tonnes=job.tonnes)
        case RepairJob():
            return say("repairing {ship}", ship=_get_ship_name(world, job.ship))
        case RegroupJob():
            return say("regrouping after the battle")
        case SalvageJob():
            return say("salvaging: {work}", work=job.work)


def _get_ship_name(world: World, ship_id: str) -> Value:
    return world[Ship].get_name(ship_id) if ship_id in world[Ship] else say("a lost ship")
