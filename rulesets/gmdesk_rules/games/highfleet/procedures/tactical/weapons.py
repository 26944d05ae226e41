"""Traversing and firing guns, and launching missiles (HF-28, HF-30)."""

from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.text import Value, say
from gmdesk_rules.engine.views.lines import TextStyle
from gmdesk_rules.engine.views.panes import Shade
from gmdesk_rules.games.highfleet.messages.tactical import get_line_glyph
from gmdesk_rules.games.highfleet.procedures.tactical.battle_context import BattleContext
from gmdesk_rules.games.highfleet.procedures.tactical.projectiles import advance_missile, advance_salvo
from gmdesk_rules.games.highfleet.queries.tactical.armament import has_fire_control, list_missile_racks
from gmdesk_rules.games.highfleet.queries.tactical.board import BoardShip, get_occupied_hexes
from gmdesk_rules.games.highfleet.rules.tactical.deployment import MISSILE_LETTER
from gmdesk_rules.games.highfleet.rules.tactical.geometry import (
    choose_face_towards,
    compute_hour_difference,
    measure_min_distance,
)
from gmdesk_rules.games.highfleet.rules.tactical.gunnery import (
    MAX_MISSILES_PER_TURN,
    compute_artillery_points,
    compute_first_move_distance,
    compute_salvo_damage,
    resolve_hit_element,
)
from gmdesk_rules.games.highfleet.state.arsenal import Element, Weapon
from gmdesk_rules.games.highfleet.state.tactical.battles import BattleMissile, Salvo

_COURSE_SHADE = Shade("×", TextStyle.WARN)


def traverse_guns(context: BattleContext, unit: BoardShip, mount: int, hour: int) -> None:
    combatant, battery = unit.combatant, unit.batteries[mount]
    if not (hours := compute_hour_difference(combatant.bearings[mount], hour)):
        return
    reason = say(
        "{guns} of {ship} can traverse {left} more, and from {start} to {hour} is {hours}.",
        guns=battery.name,
        ship=unit.name,
        left=unit.get_remaining_traverse(mount),
        start=combatant.bearings[mount],
        hour=hour,
        hours=hours,
    )
    context.act.require(hours <= unit.get_remaining_traverse(mount), "HF-28", reason)
    main, secondary = combatant.effort.traversed
    if mount:
        combatant.aim2, combatant.effort.traversed = hour, (main, secondary + hours)
    else:
        combatant.aim, combatant.effort.traversed = hour, (main + hours, secondary)
    context.log.add_ship_action(unit.name, say("turns {guns} to {hour}", guns=battery.name, hour=hour), "HF-28")


def show_line_of_fire(context: BattleContext, unit: BoardShip, mount: int, hour: int) -> None:
    """Shade the line of fire of `mount` at `hour`, and list the objects on it as a calculation step."""
    speed = unit.batteries[mount].speed
    obstacles: dict[str, Value] = {}
    for flown, hexes in enumerate(context.board.trace_line_of_fire(unit.combatant.at, hour), start=1):
        if flown > speed and not context.lists_line_of_fire:
            return
        context.act.shade_hexes(hexes, Shade(get_line_glyph(hour), TextStyle.BAD if flown <= speed else TextStyle.DIM))
        if collision := context.board.find_collision(unit.name, hour, hexes):
            board_objects: list[BoardShip | BattleMissile] = [*collision.ships, *collision.missiles]
            for board_object in board_objects:
                name = (
                    say("FRIEND {name}", name=board_object.name)
                    if board_object.camp is unit.camp
                    else board_object.name
                )
                obstacles.setdefault(board_object.name, say("{name} in {hexes}", name=name, hexes=flown))
            if collision.salvo:
                obstacles.setdefault("", say("{name} in {hexes}", name=Salvo.noun, hexes=flown))
    if context.lists_line_of_fire:
        context.act.add_step(say("Line at {hour}", hour=hour), list(obstacles.values()) or say("nothing"), rule="HF-29")


def require_exposed_element(context: BattleContext, unit: BoardShip, element: Element, hours: list[int]) -> None:
    """Require that `element` is exposed on a ship in the lines of fire, or on any enemy if the lines are empty."""
    board = context.board
    lines = (
        position for hour in hours for hexes in board.trace_line_of_fire(unit.combatant.at, hour) for position in hexes
    )
    ships = board.list_ships_in_hexes(lines, unit.name) or board.list_camp_ships(unit.camp.other)
    if ships and not any(resolve_hit_element(ship.vessel, element) is element for ship in ships):
        vessel = ships[0].vessel
        reason = say(
            "Not yet open to hits: {element}. Hull armour is {armour}, hull {hull}.",
            element=element,
            armour=str(vessel.get_armour(Element.HULL)),
            hull=str(vessel.get_durability(Element.HULL)),
        )
        context.act.require(False, "HF-26", say("{where}: {reason}", where=ships[0].name, reason=reason))


def fire_salvos(context: BattleContext, unit: BoardShip, mount: int, salvo_count: int, element: Element) -> None:
    act, combatant, battery = context.act, unit.combatant, unit.batteries[mount]
    hour, cost, damage = (
        combatant.bearings[mount],
        salvo_count * battery.point_cost,
        compute_salvo_damage(battery, unit.vessel),
    )
    if not unit.vessel.guns.remaining:
        raise RuleViolationError(
            say("{ship} has no working guns: {guns}.", ship=unit.name, guns=str(unit.vessel.guns)), "HF-26"
        )
    reason = say(
        "{salvos} × {price} artillery points make {cost}, and {ship} has {left}.",
        salvos=salvo_count,
        price=battery.point_cost,
        cost=cost,
        ship=unit.name,
        left=unit.remaining_artillery_points,
    )
    act.require(cost <= unit.remaining_artillery_points, "HF-28", reason)
    working = f"{unit.remaining_artillery_points} − {salvo_count} × {battery.point_cost}"
    combatant.effort.points += cost
    act.add_step(
        say("Artillery points left"),
        f"{unit.remaining_artillery_points}/{compute_artillery_points(unit.size)}",
        working,
    )
    if damage != battery.damage:
        act.add_step(say("Damage"), damage, f"{battery.damage} × {unit.vessel.guns}", "HF-26")
    context.log.add_ship_action(
        unit.name, say("fires {guns} ×{salvos} at {hour}", guns=battery.name, salvos=salvo_count, hour=hour), "HF-28"
    )
    for _ in range(salvo_count):
        salvo = Salvo(
            battle=combatant.battle,
            side=combatant.side,
            camp=unit.camp,
            shooter=unit.name,
            weapon=battery.name,
            damage=damage,
            speed=battery.speed,
            origin=combatant.at,
            hour=hour,
            element=element,
        )
        context.add_projectile(salvo)
        advance_salvo(context, salvo, compute_first_move_distance(battery.speed, combatant.effort.salvos.count(hour)))
        combatant.effort.salvos.append(hour)


def find_missile_target(context: BattleContext, unit: BoardShip, name: str) -> BoardShip | BattleMissile | None:
    """Return the ship or missile called `name`, or the enemy nearest to `unit` if `name` is empty."""
    if name:
        return context.board.find_by_name(name)
    return min(
        context.board.list_camp_ships(unit.camp.other),
        key=lambda enemy: measure_min_distance(unit.combatant.at, enemy.hexes),
        default=None,
    )


def launch_missile(context: BattleContext, unit: BoardShip, weapon: Weapon, target: BoardShip | BattleMissile) -> None:
    """Launch `weapon` through the hex face nearest to `target`, and make its first move immediately."""
    combatant, battle = unit.combatant, context.battle
    _validate_launch(context, unit, weapon, target)
    combatant.effort.missiles += 1
    unit.vessel.expend_missile(weapon.id)
    battle.launched += 1
    missile = BattleMissile(
        name=f"{MISSILE_LETTER}-{battle.launched}",
        battle=battle.id,
        side=combatant.side,
        camp=unit.camp,
        shooter=unit.name,
        weapon=weapon.name,
        damage=weapon.damage,
        speed=max(1, weapon.battle_speed),
        at=combatant.at,
        hour=choose_face_towards(combatant.at, get_occupied_hexes(target)),
        manoeuvre=weapon.turn,
        durability=weapon.durability,
        target=target.name,
    )
    context.add_projectile(missile)
    context.act.shade_hexes(context.board.predict_path(missile), _COURSE_SHADE)
    description = say(
        "launches {weapon} at {target} as {missile}", weapon=weapon.name, target=target.name, missile=missile.name
    )
    context.log.add_ship_action(unit.name, description, "HF-30")
    advance_missile(context, missile)


def _validate_launch(
    context: BattleContext, unit: BoardShip, weapon: Weapon, target: BoardShip | BattleMissile
) -> None:
    act, names = context.act, {"ship": unit.name, "weapon": weapon.name}
    stock = next((rack.stock for rack in list_missile_racks(context.world, unit.vessel) if rack.weapon is weapon), None)
    if stock is None:
        raise RuleViolationError(say("{ship} carries no {weapon} for battle.", **names), "HF-30")
    if target is unit:
        raise RuleViolationError(say("{ship} cannot be its own target.", ship=unit.name), "HF-30")
    act.require(stock.remaining, "HF-30", say("{ship} has no {weapon} left: {stock}.", stock=str(stock), **names))
    limit_reason = say("{ship} may launch {most} missiles a turn.", ship=unit.name, most=MAX_MISSILES_PER_TURN)
    act.require(unit.combatant.effort.missiles < MAX_MISSILES_PER_TURN, "HF-30", limit_reason)
    if weapon.guided:
        fire_control_reason = say("{weapon} needs working fire control, and {ship} has none.", **names)
        act.require(has_fire_control(context.world, unit.vessel), "HF-30", fire_control_reason)
    elif isinstance(target, BattleMissile):
        act.require(False, "HF-30", say("{weapon} cannot be aimed at a missile.", weapon=weapon.name))
