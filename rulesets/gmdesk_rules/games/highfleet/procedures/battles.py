"""Computed battles against garrisons and fleets, and the aftermath of any battle (HF-14, HF-15)."""

from fractions import Fraction
from math import ceil

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.calculation import RuleViolation
from gmdesk_rules.engine.hexes import FACES, Hex, get_opposite_hour
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.text import Choice, say
from gmdesk_rules.games.highfleet.procedures import alarms, meetings, salvage
from gmdesk_rules.games.highfleet.procedures.casualties import (
    Wreckage,
    add_wrecks,
    describe_fleet_loss,
    destroy_ship,
    ensure_wreck_site,
    report_if_fleet_destroyed,
    roll_casualties,
)
from gmdesk_rules.games.highfleet.procedures.morale import change_morale, check_mutiny
from gmdesk_rules.games.highfleet.procedures.order_queues import block_order_queue
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.queries.battles import compute_firepower, is_city_alerted, list_combatants
from gmdesk_rules.games.highfleet.queries.knowledge import create_known_city
from gmdesk_rules.games.highfleet.queries.sides import is_player, list_fleet_audience
from gmdesk_rules.games.highfleet.rules.battles import (
    ALERTED_DAMAGE_DIVISOR,
    compute_damage_factor,
    compute_damage_per_ship,
    distribute_damage,
)
from gmdesk_rules.games.highfleet.rules.casualties import compute_survivor_die_faces
from gmdesk_rules.games.highfleet.rules.morale import MORALE_CHANGE_PER_BATTLE
from gmdesk_rules.games.highfleet.rules.squadrons import Squadron
from gmdesk_rules.games.highfleet.state.arsenal import Element
from gmdesk_rules.games.highfleet.state.cities import City
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.knowledge import KnownCity
from gmdesk_rules.games.highfleet.state.settings import MapSettings, SalvageRates
from gmdesk_rules.games.highfleet.state.timers import Timer, TimerKind
from gmdesk_rules.games.highfleet.state.wrecks import WreckSite


class BattleOutcome(Choice):
    """How a battle is resolved. `WON` and `LOST` record the result of a battle that was played outside the console."""

    COMPUTED = "computed"
    WON = "won"
    LOST = "lost"


def find_assault_obstacle(fleet: Fleet, city: City | None, position: Hex) -> RuleViolation | None:
    if not city:
        return RuleViolation("HF-14", say("Hex {hex} has no city to assault.", hex=str(position)))
    if city.owner == fleet.side:
        return RuleViolation("HF-14", say("{city} is on its side already.", city=city.name))
    return None


def compute_battle_damage(act: Act, squadron: Squadron, enemy_power: int, *, alerted: bool = False) -> int | None:
    """Add the calculation steps of a computed battle. Return the damage to each ship, or None if `squadron` loses."""
    vessels = list_combatants(act.world, squadron)
    power = compute_firepower(act.world, vessels, squadron.fleet.role)
    is_victory = bool(vessels) and power >= enemy_power
    result_text = (
        say("against {power}: it wins", power=enemy_power)
        if is_victory
        else say("against {power}: it retreats", power=enemy_power)
    )
    act.add_step(say("Firepower"), power, result_text, "HF-14")
    if not is_victory:
        return None
    damage = compute_damage_per_ship(power, enemy_power, len(vessels), alerted=alerted)
    working = say(
        "{power} ÷ {ships} × {share}",
        power=enemy_power,
        ships=len(vessels),
        share=compute_damage_factor(power, enemy_power),
    )
    if alerted:
        working = say("{damage} ÷ {share}, near an alarm", damage=working, share=ALERTED_DAMAGE_DIVISOR)
    act.add_step(say("Damage to each ship"), damage, working, "HF-14")
    return damage


def resolve_assault(
    simulation: SimulationContext, fleet: Fleet, city: City, outcome: BattleOutcome = BattleOutcome.COMPUTED
) -> None:
    act, world, defender = simulation.act, simulation.world, city.owner
    damage = _start_battle(simulation, fleet, city, city.garrison, outcome)
    if damage is None:
        act.event(
            say("{fleet} is beaten back from {city}.", fleet=fleet.name, city=city.name),
            "HF-14",
            Severity.BAD,
            audience=list_fleet_audience(world, fleet),
        )
        if defender and is_player(world, defender):
            act.tell([defender], say("{city} beats off an assault.", city=city.name), "HF-14")
        retreat_fleet(simulation, fleet, defender)
        return
    act.event(
        say("{fleet} takes {city}.", fleet=fleet.name, city=city.name),
        "HF-14",
        Severity.GOOD,
        audience=list_fleet_audience(world, fleet),
    )
    if defender and is_player(world, defender):
        act.tell([defender], say("{city} has fallen.", city=city.name), "HF-14")
    _apply_battle_damage(simulation, fleet, damage)
    _add_garrison_wrecks(simulation, city)
    city.owner, city.garrison, city.radar = fleet.side, 0, 0
    for timer in world[Timer].where(kind=TimerKind.DETECTION, about=city.address):
        world[Timer].remove(timer.id)
    if defender and not is_player(world, defender):
        city.taken_from = defender
    if defender:
        world[KnownCity].add(create_known_city(world, defender, city))
    award_wreck_sites(simulation, fleet, city.at)


def resolve_fleet_battle(
    simulation: SimulationContext, fleet: Fleet, enemy: Fleet, outcome: BattleOutcome = BattleOutcome.COMPUTED
) -> None:
    act, world = simulation.act, simulation.world
    for participant, opponent in ((fleet, enemy), (enemy, fleet)):
        meetings.remove_meeting_stop(act, participant, opponent)
    enemy_squadron = simulation.get_squadron(enemy)
    damage = _start_battle(
        simulation, fleet, enemy, compute_firepower(world, list_combatants(world, enemy_squadron), enemy.role), outcome
    )
    act.add_step(say("Against"), enemy.name)
    if damage is None:
        act.event(
            say("{fleet} is beaten back at {hex}.", fleet=fleet.name, hex=str(fleet.at)),
            "HF-14",
            Severity.BAD,
            audience=list_fleet_audience(world, fleet),
        )
        apply_battle_morale_loss(act, enemy)
        act.event(
            say("{fleet} beats off an attack.", fleet=enemy.name), "HF-14", audience=list_fleet_audience(world, enemy)
        )
        check_mutiny(act, enemy)
        retreat_fleet(simulation, fleet, None if enemy.mutinous else enemy.side)
        return
    act.event(
        say("{fleet} wins a battle at {hex}.", fleet=fleet.name, hex=str(fleet.at)),
        "HF-14",
        Severity.GOOD,
        audience=list_fleet_audience(world, fleet),
    )
    _apply_battle_damage(simulation, fleet, damage)
    # Fleets that met while swapping hexes leave their wrecks where the winner is.
    enemy.at = fleet.at
    for vessel in enemy_squadron.vessels:
        destroy_ship(simulation, vessel, computed=outcome is BattleOutcome.COMPUTED)
    simulation.remove_entity(enemy)
    act.event(describe_fleet_loss(enemy), "HF-14", Severity.BAD, audience=list_fleet_audience(world, enemy))
    award_wreck_sites(simulation, fleet, fleet.at)


def _start_battle(
    simulation: SimulationContext, fleet: Fleet, opponent: Fleet | City, enemy_power: int, outcome: BattleOutcome
) -> int | None:
    """Start a battle, which cancels the detection timer of `opponent` on `fleet`.

    Return the damage to each ship of `fleet`, or None if it loses.
    """
    squadron = simulation.get_squadron(fleet)
    simulation.invalidate_entity(fleet)
    simulation.invalidate_entity(opponent)
    simulation.world[Timer].remove(alarms.build_detection_timer_id(opponent.address, fleet.address))
    damage = 0 if outcome is BattleOutcome.WON else None
    if outcome is BattleOutcome.COMPUTED:
        damage = compute_battle_damage(
            simulation.act,
            squadron,
            enemy_power,
            alerted=isinstance(opponent, City) and is_city_alerted(simulation.world, opponent),
        )
    simulation.act.record_outcome(say("Battle won by"), opponent.name if damage is None else fleet.name)
    if enemy_power or isinstance(opponent, Fleet):
        apply_battle_morale_loss(simulation.act, fleet)
    return damage


def apply_battle_morale_loss(act: Act, fleet: Fleet) -> None:
    if is_player(act.world, fleet.side) and not fleet.mutinous:
        change_morale(act, fleet, MORALE_CHANGE_PER_BATTLE, "HF-46")


def _apply_battle_damage(simulation: SimulationContext, fleet: Fleet, damage: int) -> None:
    act = simulation.act
    for vessel in list_combatants(simulation.world, simulation.get_squadron(fleet)) if damage else ():
        act.count(say("{side}: damage taken", side=simulation.world[Side].get_name(fleet.side)), damage)
        name, hull = vessel.ship.name, vessel.get_durability(Element.HULL).remaining
        for element, points in distribute_damage(vessel, damage).items():
            vessel.apply_damage(element, points)
            act.add_step(element, points, rule="HF-15")
        if vessel.is_destroyed:
            destroy_ship(simulation, vessel, computed=True)
            act.event(
                say("{ship} is destroyed.", ship=name),
                "HF-15",
                Severity.BAD,
                audience=list_fleet_audience(act.world, fleet),
            )
            report_if_fleet_destroyed(act, fleet)
        else:
            roll_casualties(simulation, vessel, hull - vessel.get_durability(Element.HULL).remaining)
            text = say("{ship} takes {points} damage; crew {crew}.", ship=name, points=damage, crew=str(vessel.crew))
            act.event(text, "HF-15", Severity.BAD, audience=list_fleet_audience(act.world, fleet))


def _add_garrison_wrecks(simulation: SimulationContext, city: City) -> None:
    world, rates = simulation.world, simulation.world.get_singleton(SalvageRates)
    if not (ship_count := ceil(Fraction(city.garrison, rates.garrison_power))):
        return
    faces = compute_survivor_die_faces(ship_count * rates.garrison_crew, computed=True)
    survivors = simulation.roll_die(faces, city.id, "HF-33", say("Survivors of the garrison"))
    site = ensure_wreck_site(simulation, city.at)
    add_wrecks(site, rates, city.owner, Wreckage(ship_count, ship_count, survivors, ship_count * rates.garrison_fuel))
    ciphers = (cipher for fleet in world[Fleet].where(side=city.owner) for cipher in fleet.ciphers.values())
    site.cipher = min(ciphers, default=site.cipher)
    simulation.act.event(
        say("The garrison of {city} leaves wrecks: {ships}.", city=city.name, ships=ship_count), "HF-36"
    )


def award_wreck_sites(simulation: SimulationContext, fleet: Fleet, position: Hex) -> None:
    """Make the side of `fleet` the winner of the wreck sites created at `position` this minute, and offer salvage."""
    sites = simulation.world[WreckSite].where(at=position, fought=simulation.clock.now)
    for site in sites:
        site.winner = fleet.side
    if fleet.id in simulation.world[Fleet]:
        check_mutiny(simulation.act, fleet)
        for site in sites:
            salvage.offer_salvage(simulation, fleet, site)


def retreat_fleet(simulation: SimulationContext, fleet: Fleet, winning_side: str | None) -> None:
    """Move `fleet` back to its previous hex without damage.

    Its remaining orders are blocked, because its route now starts from a different hex.
    """
    act, battle_position = simulation.act, fleet.at
    if fleet.heading_hour and fleet.heading_hour in FACES:
        retreat_hour = get_opposite_hour(fleet.heading_hour)
        if simulation.world.get_singleton(MapSettings).contains_position(battle_position.get_neighbour(retreat_hour)):
            fleet.at, fleet.heading_hour, fleet.remainder = (
                battle_position.get_neighbour(retreat_hour),
                retreat_hour,
                Fraction(0),
            )
            act.event(
                say("{fleet} retreats to {hex}.", fleet=fleet.name, hex=str(fleet.at)),
                "HF-14",
                audience=list_fleet_audience(act.world, fleet),
            )
    if winning_side and not is_player(simulation.world, winning_side):
        if is_player(simulation.world, fleet.side):
            act.tell([fleet.side], say("The enemy raises the alarm."), "HF-14")
        alarms.raise_alarm(
            simulation,
            winning_side,
            battle_position,
            say("An attack by {fleet} is beaten off.", fleet=fleet.name),
            "HF-14",
            fleet,
        )
    check_mutiny(act, fleet)
    if fleet.orders:
        block_order_queue(
            act, fleet, say("{fleet} has retreated, and still has orders.", fleet=fleet.name), [], "HF-14"
        )
