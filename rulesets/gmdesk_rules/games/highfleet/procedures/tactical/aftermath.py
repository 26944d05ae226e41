"""The end of a battle: escaped ships, the time cost, and the wrecks (HF-25, HF-35, HF-36)."""

from fractions import Fraction

from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.hexes import FACES
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.procedures.battles import award_wreck_sites, retreat_fleet
from gmdesk_rules.games.highfleet.procedures.detachments import detach_fleet
from gmdesk_rules.games.highfleet.procedures.morale import check_mutiny
from gmdesk_rules.games.highfleet.procedures.order_queues import drop_orders, report_dropped_orders
from gmdesk_rules.games.highfleet.procedures.shipbuilding import generate_fleet_name
from gmdesk_rules.games.highfleet.procedures.tactical.battle_context import BattleContext
from gmdesk_rules.games.highfleet.queries.sides import list_fleet_audience
from gmdesk_rules.games.highfleet.rules.game_time import describe_duration
from gmdesk_rules.games.highfleet.rules.tactical.deployment import MINUTES_PER_ENEMY_SHIP
from gmdesk_rules.games.highfleet.rules.tactical.geometry import compute_hour_difference
from gmdesk_rules.games.highfleet.state.fleets import Fleet, Ship
from gmdesk_rules.games.highfleet.state.jobs import RegroupJob
from gmdesk_rules.games.highfleet.state.orders import DetachOrder
from gmdesk_rules.games.highfleet.state.settings import MapSettings
from gmdesk_rules.games.highfleet.state.tactical.battles import Battle, Camp, Combatant


def end_battle(context: BattleContext, winner: Camp | None) -> None:
    """Close the board. The defeated camp's remaining fleets retreat; if `winner` is None, all fleets stay."""
    world, battle = context.world, context.battle
    if winner:
        context.log.add_event(
            say("The battle is won by {camp}.", camp=battle.get_camp_names(winner)), "HF-25", Severity.ALERT
        )
    else:
        context.log.add_event(say("The battle ends with no winner."), "HF-25", Severity.ALERT)
    context.log.flush_line()
    context.act.record_outcome(
        say("Battle won by"), ", ".join(battle.get_camp_names(winner)) if winner else say("nobody")
    )
    context.act.count(say("Turns on the board"), battle.round)
    fleets = [(world[Fleet][id], camp) for id, camp in battle.fleets.items() if id in world[Fleet]]
    staying = [(fleet, camp) for fleet, camp in fleets if _detach_escaped_ships(context, fleet, camp)]
    victors = [fleet for fleet, camp in staying if camp is winner]
    for fleet, camp in staying:
        if winner and camp is not winner:
            retreat_fleet(
                context.simulation, fleet, next((victor.side for victor in victors if not victor.mutinous), None)
            )
        _add_regroup_job(context, fleet, camp)
        check_mutiny(context.act, fleet)
    for fleet in victors[:1]:
        award_wreck_sites(context.simulation, fleet, fleet.at)
    for combatant in world[Combatant].where(battle=battle.id):
        world[Combatant].remove(combatant.id)
    for projectile in context.board.projectiles:
        context.remove_projectile(projectile)
    world[Battle].remove(battle.id)


def _detach_escaped_ships(context: BattleContext, fleet: Fleet, camp: Camp) -> bool:
    """Move the escaped ships of `fleet` to adjacent hexes as new fleets. Return whether `fleet` itself stays."""
    world = context.world
    escaped_by_hour: dict[int, list[str]] = {}
    for combatant in world[Combatant].where(battle=context.battle.id, escaped=True):
        if world[Ship][combatant.ship].fleet == fleet.id:
            escaped_by_hour.setdefault(combatant.towards, []).append(combatant.ship)
    for hour, ships in escaped_by_hour.items():
        squadron = context.simulation.get_squadron(fleet)
        if len(ships) == len(squadron.vessels):
            report_dropped_orders(context.act, fleet)
            drop_orders(context.act, fleet)
            _move_escaped_fleet(context, fleet, camp, hour)
            return False
        name = generate_fleet_name(world, fleet.side, world[Ship].get_name(ships[0]))
        new_fleet = Fleet(
            name=name, side=fleet.side, at=fleet.at, role=fleet.role, mutinous=fleet.mutinous, parent=fleet.id
        )
        detach_fleet(context.simulation, squadron, DetachOrder(fleet=world[Fleet].add(new_fleet).id, ships=ships))
        _move_escaped_fleet(context, new_fleet, camp, hour)
    return True


def _move_escaped_fleet(context: BattleContext, fleet: Fleet, camp: Camp, preferred_hour: int) -> None:
    """Move `fleet` one hex at `preferred_hour`, or at the nearest hour that stays on the map."""
    map_settings = context.world.get_singleton(MapSettings)
    hours = [hour for hour in FACES if map_settings.contains_position(fleet.at.get_neighbour(hour))]
    if hour := min(hours, key=lambda hour: compute_hour_difference(hour, preferred_hour), default=None):
        fleet.at, fleet.heading_hour, fleet.remainder = fleet.at.get_neighbour(hour), hour, Fraction(0)
    context.act.event(
        say("{fleet} retreats to {hex}.", fleet=fleet.name, hex=str(fleet.at)),
        "HF-35",
        audience=list_fleet_audience(context.world, fleet),
    )
    _add_regroup_job(context, fleet, camp)
    check_mutiny(context.act, fleet)


def _add_regroup_job(context: BattleContext, fleet: Fleet, camp: Camp) -> None:
    """Charge the battle's time as a job that delays the fleet's other jobs, because all sides share one clock."""
    enemy_count = context.battle.entered.get(camp.other, 0)
    if context.board.rules.battle_takes_time and enemy_count and not fleet.mutinous:
        now, minutes = context.simulation.clock.now, enemy_count * MINUTES_PER_ENEMY_SHIP
        for job in fleet.jobs:
            job.ends += minutes
        fleet.jobs.append(RegroupJob(began=now, ends=now + minutes, gold=0))
        context.act.add_step(say("Time"), describe_duration(minutes), f"{enemy_count} × {MINUTES_PER_ENEMY_SHIP}")
        text = say("The battle has cost {fleet} {time}.", fleet=fleet.name, time=describe_duration(minutes))
        context.act.event(text, "HF-25", audience=list_fleet_audience(context.world, fleet))
