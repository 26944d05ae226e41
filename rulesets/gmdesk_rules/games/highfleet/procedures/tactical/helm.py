"""Execute a ship's orders in sequence: extinguishers, rotation, movement, guns, missiles, flares, retreat."""

from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.procedures.tactical import manoeuvres, weapons
from gmdesk_rules.games.highfleet.procedures.tactical.battle_context import BattleContext
from gmdesk_rules.games.highfleet.queries.tactical.board import BoardShip
from gmdesk_rules.games.highfleet.rules.tactical.damage import EXTINGUISHER_FRACTION, compute_remaining_fire
from gmdesk_rules.games.highfleet.rules.tactical.orders import HelmOrders
from gmdesk_rules.games.highfleet.state.arsenal import Element, Weapon


def execute_helm_orders(context: BattleContext, unit: BoardShip, orders: HelmOrders) -> None:
    unit.combatant.effort.ordered = True
    if orders.extinguish:
        _extinguish_fire(context, unit, orders.extinguish)
    if orders.rotate:
        manoeuvres.rotate_ship(context, unit, orders.rotate)
    if orders.route and unit in context.board.units:
        manoeuvres.move_ship(context, unit, orders.route, ram=orders.ram)
    if unit not in context.board.units:
        return
    manoeuvres.cancel_retreat_off_edge(context, unit)
    # Targets are resolved before the guns fire, so a launch order stays valid if a salvo destroys its target.
    launches = _resolve_launch_targets(context, unit, orders)
    if orders.retreat:
        manoeuvres.declare_retreat(context, unit)
    unit.combatant.towards = orders.towards or unit.combatant.towards
    _execute_gun_orders(context, unit, orders)
    for weapon, name in launches:
        if target := context.board.find_by_name(name):
            weapons.launch_missile(context, unit, weapon, target)
    if orders.flares:
        _drop_flares(context, unit)


def _execute_gun_orders(context: BattleContext, unit: BoardShip, orders: HelmOrders) -> None:
    if any(hour or salvos for hour, salvos in orders.gun_orders[len(unit.batteries) :]):
        raise RuleViolationError(say("{ship} has no such guns.", ship=unit.name), "HF-28")
    bearings = zip(orders.gun_orders, unit.combatant.bearings, strict=True)
    firing_hours = [hour or current_hour for (hour, salvos), current_hour in bearings if salvos]
    if firing_hours and orders.element is not Element.HULL:
        weapons.require_exposed_element(context, unit, orders.element, firing_hours)
    for mount, (hour, salvos) in enumerate(orders.gun_orders):
        if context.act.is_narrating and (salvos or hour not in (None, unit.combatant.bearings[mount])):
            weapons.show_line_of_fire(context, unit, mount, hour or unit.combatant.bearings[mount])
        if hour:
            weapons.traverse_guns(context, unit, mount, hour)
        if salvos:
            weapons.fire_salvos(context, unit, mount, salvos, orders.element)


def _resolve_launch_targets(context: BattleContext, unit: BoardShip, orders: HelmOrders) -> list[tuple[Weapon, str]]:
    if len(orders.targets) > len(orders.missiles):
        raise RuleViolationError(say("There are more targets than missiles."), "HF-30")
    launches = []
    for number, id in enumerate(orders.missiles):
        name = orders.targets[min(number, len(orders.targets) - 1)] if orders.targets else ""
        if not (target := weapons.find_missile_target(context, unit, name)):
            raise RuleViolationError(say("There is no such target on the board."), "HF-30")
        launches.append((context.world[Weapon][id], target.name))
    return launches


def _extinguish_fire(context: BattleContext, unit: BoardShip, count: int) -> None:
    combatant, fire = unit.combatant, unit.combatant.blaze
    if not fire.burning:
        raise RuleViolationError(say("{ship} is not on fire.", ship=unit.name), "HF-32")
    reason = say(
        "Extinguishers in {ship}: {left}, not {count}.", ship=unit.name, left=combatant.extinguishers, count=count
    )
    context.act.require(count <= combatant.extinguishers, "HF-32", reason)
    working = say(
        "{burning} − {count} × {share} × {greatest}",
        burning=fire.burning,
        count=count,
        share=EXTINGUISHER_FRACTION,
        greatest=fire.greatest,
    )
    combatant.extinguishers, fire.burning = max(0, combatant.extinguishers - count), compute_remaining_fire(fire, count)
    context.act.add_step(say("Burning, t"), fire.burning, working)
    if fire.burning:
        context.log.add_event(say("{ship} fights its fire.", ship=unit.name), "HF-32")
    else:
        context.log.add_event(say("{ship} puts out its fire.", ship=unit.name), "HF-32", Severity.GOOD)


def _drop_flares(context: BattleContext, unit: BoardShip) -> None:
    usage = unit.combatant.effort
    context.act.require(not usage.flares, "HF-30", say("{ship} has used flares once in this turn.", ship=unit.name))
    usage.flares = True
    context.pending_flares.append(unit)
    context.log.add_ship_action(unit.name, say("drops flares"), "HF-30")
