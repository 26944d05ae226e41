"""A side's report: its own commander and fleets, its tracks and intercepts, and what it has learned in cities."""

from collections.abc import Iterator, Sequence

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Value, say
from gmdesk_rules.engine.views.report import Chapter
from gmdesk_rules.games.highfleet.messages.commanders import describe_afflictions, describe_reputation
from gmdesk_rules.games.highfleet.messages.knowledge import (
    describe_bearing,
    describe_contact,
    describe_demand_forecast,
    describe_sensor_radii,
    describe_sightings,
    describe_track_age,
)
from gmdesk_rules.games.highfleet.messages.orders import describe_job, describe_order
from gmdesk_rules.games.highfleet.messages.quantities import describe_counts, describe_hex_count
from gmdesk_rules.games.highfleet.messages.radio import describe_band, describe_signal
from gmdesk_rules.games.highfleet.messages.salvage import describe_captives, describe_salvage_offer
from gmdesk_rules.games.highfleet.messages.strikes import describe_aircraft_stocks, describe_missile_stocks
from gmdesk_rules.games.highfleet.queries.knowledge import (
    list_distinct_bearings,
    list_heard_intercepts,
    list_own_fleets,
    list_tracks,
)
from gmdesk_rules.games.highfleet.queries.locations import find_city
from gmdesk_rules.games.highfleet.queries.radio import get_intercepted_text
from gmdesk_rules.games.highfleet.queries.salvage import list_wreck_sites
from gmdesk_rules.games.highfleet.queries.sensors import compute_sensor_radii
from gmdesk_rules.games.highfleet.queries.sides import list_loyal_fleets
from gmdesk_rules.games.highfleet.queries.squadrons import build_squadron
from gmdesk_rules.games.highfleet.queries.trade import compute_cargo_volume
from gmdesk_rules.games.highfleet.rules.elements import Vessel
from gmdesk_rules.games.highfleet.rules.game_time import describe_time
from gmdesk_rules.games.highfleet.rules.squadrons import Squadron
from gmdesk_rules.games.highfleet.state.cities import City, Good
from gmdesk_rules.games.highfleet.state.commanders import Commander, CommanderClass, Trait
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.knowledge import Contact, DemandForecast, HubList
from gmdesk_rules.games.highfleet.state.radio import CIPHER_FRAGMENT_COUNT, Cipher, Radiogram
from gmdesk_rules.games.highfleet.state.settings import Clock
from gmdesk_rules.games.highfleet.views.strikes import build_strike_chapters
from gmdesk_rules.games.highfleet.views.tactical.report import build_battle_chapters


def build_report(world: World, side: Side) -> list[Chapter]:
    fleets = list_loyal_fleets(world, side.id)
    cities = {city.id: city for fleet in fleets if fleet.landed and (city := find_city(world, fleet.at))}
    return [
        *(_build_commander_chapter(world, commander) for commander in world[Commander].where(side=side.id)),
        *(Chapter(fleet.name, list(_describe_fleet(world, build_squadron(world, fleet)))) for fleet in fleets),
        *(
            Chapter(fleet.name, list(_describe_planned_orders(world, fleet)))
            for fleet in list_own_fleets(world, side.id)
            if fleet.parent
        ),
        *build_battle_chapters(world, side),
        *build_strike_chapters(world, side),
        *(_build_market_chapter(world, city) for city in cities.values()),
        Chapter(say("Contacts"), list(_describe_tracks(world, side))),
        Chapter(say("Wrecks"), list(_describe_salvage_offers(world, side, fleets))),
        Chapter(say("Intercepts"), list(_describe_intercepts(world, side))),
        Chapter(say("Cipher fragments"), list(_describe_cipher_fragments(world, side))),
        Chapter(say("Trade forecast"), list(_describe_demand_forecasts(world, side))),
        Chapter(say("Comms-hub lists"), list(_describe_hub_lists(world, side))),
    ]


def _build_commander_chapter(world: World, commander: Commander) -> Chapter:
    lines: list[Value] = [say("Gold: {gold}", gold=commander.gold)]
    if commander.commander_class:
        lines.append(say("Class: {name}", name=world[CommanderClass].get_name(commander.commander_class)))
    if reputations := [describe_reputation(world[Trait][id], level) for id, level in commander.traits.items() if level]:
        lines.append(say("Reputation: {traits}", traits=reputations))
    if afflictions := list(describe_afflictions(commander)):
        lines.append(say("State: {state}", state=afflictions))
    return Chapter(say("Commander: {name}", name=commander.name), lines)


def _describe_fleet(world: World, squadron: Squadron) -> Iterator[Value]:
    fleet = squadron.fleet
    if fleet.landed and (city := find_city(world, fleet.at)):
        yield say("Landed at {city}, in hex {hex}.", city=city.name, hex=str(fleet.at))
    elif fleet.landed:
        yield say("Landed in hex {hex}.", hex=str(fleet.at))
    else:
        yield say("Flying through hex {hex}, with {km} km in hand.", hex=str(fleet.at), km=int(fleet.remainder))
    yield say(
        "Speed {speed} km/h; fuel {fuel}/{tanks} t; range {range}; morale {morale}.",
        speed=squadron.current_performance.speed,
        fuel=int(fleet.fuel),
        tanks=squadron.tank_capacity,
        range=describe_hex_count(squadron.range_hexes),
        morale=fleet.morale,
    )
    yield say(
        "Hold {load}/{hold}; spare parts {parts}; cargo: {cargo}.",
        load=compute_cargo_volume(world, fleet),
        hold=squadron.hold_capacity,
        parts=fleet.parts,
        cargo=describe_counts(world, Good, fleet.cargo) or say("none"),
    )
    yield say(
        "Radar: {mode}. Radii: {radii}.",
        mode=fleet.radar,
        radii=describe_sensor_radii(compute_sensor_radii(world, squadron.vessels)),
    )
    if fleet.prisoners or fleet.pressed:
        yield describe_captives(fleet)
    yield from (_describe_ship(world, vessel) for vessel in squadron.vessels)
    for band, cipher in fleet.ciphers.items():
        yield say("Cipher on {band}: {cipher}.", band=describe_band(band), cipher=world[Cipher].get_name(cipher))
    for job in fleet.jobs:
        yield say("Until {time}: {job}.", time=describe_time(job.ends), job=describe_job(world, job))
    yield from _describe_orders(world, fleet)


def _describe_planned_orders(world: World, fleet: Fleet) -> Iterator[Value]:
    """Describe the orders of a planned detachment."""
    if fleet.parent and fleet.orders:
        yield say("It has yet to split from {fleet}.", fleet=world[Fleet].get_name(fleet.parent))
        yield from _describe_orders(world, fleet)


def _describe_orders(world: World, fleet: Fleet) -> Iterator[Value]:
    for number, order in enumerate(fleet.orders, start=1):
        yield say("Order {number}: {order}.", number=number, order=describe_order(world, order))


def _describe_ship(world: World, vessel: Vessel) -> Value:
    damage: list[Value] = []
    for element in vessel.elements:
        if (armour := vessel.get_armour(element)).lost:
            damage.append(say("{element} armour {left}", element=element, left=str(armour)))
        if (durability := vessel.get_durability(element)).lost:
            damage.append(say("{element} {left}", element=element, left=str(durability)))
    text = say(
        "{ship}: crew {crew}; guns {guns}; {damage}.",
        ship=vessel.ship.name,
        crew=str(vessel.crew),
        guns=str(vessel.guns),
        damage=damage or say("undamaged"),
    )
    stocks = [*describe_missile_stocks(world, vessel), *describe_aircraft_stocks(world, vessel)]
    return say("{ship} Aboard: {stocks}.", ship=text, stocks=stocks) if stocks else text


def _build_market_chapter(world: World, city: City) -> Chapter:
    """Return the prices that a fleet landed in `city` sees (HF-12)."""
    lines = [
        say("{good} (volume {volume}): {prices}", good=good.name, volume=good.volume, prices=prices)
        for good in world[Good]
        if (prices := list(_describe_prices(city, good)))
    ]
    crew = say("Crew: {gold} gold a head", gold=city.crew_price)
    return Chapter(say("Market of {city} ({type})", city=city.name, type=city.type), [*lines, crew])


def _describe_prices(city: City, good: Good) -> Iterator[Value]:
    if good.id in city.sells:
        yield say("sells at {price}", price=city.sells[good.id])
    if good.id in city.buys:
        yield say("buys at {price}", price=city.buys[good.id])


def _describe_tracks(world: World, side: Side) -> Iterator[Value]:
    now = world.get_singleton(Clock).now
    for contact in list_tracks(world, Contact, side.id):
        yield say("{track}; {age}", track=describe_contact(contact), age=describe_track_age(contact.lost, now))
    for bearing in list_distinct_bearings(world, side.id):
        description = say("{bearing}, from {hex}", bearing=describe_bearing(bearing), hex=str(bearing.origin))
        yield say("{track}; {age}", track=description, age=describe_track_age(bearing.lost, now))


def _describe_salvage_offers(world: World, side: Side, fleets: Sequence[Fleet]) -> Iterator[Value]:
    for fleet in fleets:
        won_sites = (site for site in list_wreck_sites(world, fleet.at) if site.winner == side.id)
        yield from (describe_salvage_offer(world, site, fleet) for site in won_sites)


def _describe_intercepts(world: World, side: Side) -> Iterator[Value]:
    for intercept in list_heard_intercepts(world, side.id):
        yield say(
            "{time}, {listener} hears ({signal}): “{text}”",
            time=describe_time(intercept.taken),
            listener=intercept.listener,
            signal=describe_signal(world[Radiogram][intercept.radiogram].frequency, intercept.bearing),
            text=get_intercepted_text(world, intercept),
        )


def _describe_cipher_fragments(world: World, side: Side) -> Iterator[Value]:
    for cipher in world[Cipher]:
        if fragment_count := cipher.fragments.get(side.id):
            yield say("{cipher}: {held} of {all}", cipher=cipher.name, held=fragment_count, all=CIPHER_FRAGMENT_COUNT)


def _describe_demand_forecasts(world: World, side: Side) -> Iterator[Value]:
    for forecast in world[DemandForecast].where(side=side.id):
        if forecast.round >= world.get_singleton(Clock).round:
            yield describe_demand_forecast(world, forecast)


def _describe_hub_lists(world: World, side: Side) -> Iterator[Value]:
    for hub_list in world[HubList].where(side=side.id):
        groups = describe_sightings(hub_list.sightings)
        yield say("{time}, {hub}: {groups}", time=describe_time(hub_list.dated), hub=hub_list.hub, groups=groups)
