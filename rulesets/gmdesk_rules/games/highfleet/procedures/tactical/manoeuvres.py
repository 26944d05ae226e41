"""Rotating, moving, ramming and retreating (HF-27, HF-31, HF-35)."""

from collections.abc import Sequence

from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.hexes import Hex, Leg, describe_route, walk_route
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.lines import TextStyle, get_side_style
from gmdesk_rules.engine.views.panes import Shade
from gmdesk_rules.games.highfleet.procedures.tactical.battle_context import BattleContext
from gmdesk_rules.games.highfleet.procedures.tactical.projectiles import resolve_ship_collisions
from gmdesk_rules.games.highfleet.queries.tactical.board import RETREAT_TURN_COUNT, BoardShip
from gmdesk_rules.games.highfleet.rules.tactical.damage import RAMMING_DAMAGE_FRACTION, compute_ramming_damage
from gmdesk_rules.games.highfleet.rules.tactical.geometry import (
    HOURS_PER_FACE,
    compute_hour_difference,
    compute_hull_hexes,
)

_PATH_SHADE = Shade("▫", TextStyle.STRONG)


def rotate_ship(context: BattleContext, unit: BoardShip, facing: int) -> None:
    act, combatant = context.act, unit.combatant
    if facing == combatant.facing:
        return
    act.require(unit.size > 1, "HF-27", say("{ship} covers one hex, and does not rotate.", ship=unit.name))
    act.require(not combatant.effort.rotated, "HF-27", say("{ship} has rotated once in this turn.", ship=unit.name))
    reason = say(
        "{ship} faces {hour} and can rotate by 2 hours, not to {to}.", ship=unit.name, hour=combatant.facing, to=facing
    )
    act.require(compute_hour_difference(combatant.facing, facing) <= HOURS_PER_FACE, "HF-27", reason)
    if other := context.board.find_blocking_ship(unit, _require_hull_on_board(context, unit, combatant.at, facing)):
        raise RuleViolationError(
            say("{ship} cannot rotate: {other} is in the way.", ship=unit.name, other=other.name), "HF-27"
        )
    combatant.effort.rotated = True
    context.move_ship(unit, combatant.at, facing)
    context.log.add_ship_action(unit.name, say("rotates to {hour}", hour=facing), "HF-27")
    resolve_ship_collisions(context, unit)


def move_ship(context: BattleContext, unit: BoardShip, route: Sequence[Leg], *, ram: bool) -> None:
    """Move `unit` along `route`. A ram ends the move, and the ship stays in the hex before the collision."""
    act, board, combatant = context.act, context.board, unit.combatant
    hex_count, remaining_movement = sum(leg.hexes for leg in route), unit.remaining_movement
    reason = say(
        "{ship} can move {left} of its {speed} hexes, not {hexes}.",
        ship=unit.name,
        left=remaining_movement,
        speed=unit.vessel.battle_speed,
        hexes=hex_count,
    )
    act.require(hex_count <= remaining_movement, "HF-27", reason)
    act.shade_hexes(walk_route(combatant.at, route), _PATH_SHADE)
    context.log.add_ship_action(unit.name, say("moves {route}", route=describe_route(route)), "HF-27")
    combatant.effort.hexes += hex_count
    for position in walk_route(combatant.at, route):
        if other := board.find_blocking_ship(unit, _require_hull_on_board(context, unit, position, combatant.facing)):
            reason = say("{ship} would ram {other}. Add `ram` to do so.", ship=unit.name, other=other.name)
            act.require(ram, "HF-31", reason)
            combatant.effort.hexes = max(combatant.effort.hexes, unit.vessel.battle_speed)
            _resolve_ramming(context, unit, other)
            return
        context.move_ship(unit, position, combatant.facing)
        resolve_ship_collisions(context, unit)
        if unit not in board.units:
            return
    act.shade_hexes(unit.hexes, Shade("□", get_side_style(context.world, combatant.side)))


def declare_retreat(context: BattleContext, unit: BoardShip) -> None:
    act, board, combatant = context.act, context.board, unit.combatant
    if combatant.retreating:
        return
    if not board.is_on_edge(unit.hexes):
        raise RuleViolationError(
            say("{ship} is at {hex}, not on the edge of the board.", ship=unit.name, hex=str(combatant.at)), "HF-35"
        )
    speeds = {"speed": unit.vessel.speed, "enemy": board.get_max_enemy_speed(unit)}
    if not board.can_outrun_enemies(unit):
        reason = say("{ship} makes {speed} km/h, and the fastest enemy {enemy}.", ship=unit.name, **speeds)
        raise RuleViolationError(reason, "HF-35")
    act.add_step(say("Speed"), unit.vessel.speed, say("against {enemy}", enemy=speeds["enemy"]))
    combatant.retreating = 1
    context.log.add_event(say("{ship} begins to retreat.", ship=unit.name), "HF-35", Severity.ALERT)


def cancel_retreat_off_edge(context: BattleContext, unit: BoardShip) -> None:
    if unit.combatant.retreating and not context.board.is_on_edge(unit.hexes):
        unit.combatant.retreating = 0
        context.log.add_event(say("{ship} leaves the edge, and its retreat is off.", ship=unit.name), "HF-35")


def advance_retreat(context: BattleContext, unit: BoardShip) -> None:
    """Count one turn of the retreat of `unit`. After the third it escapes as soon as it is faster than all enemies."""
    combatant = unit.combatant
    if combatant.retreating < RETREAT_TURN_COUNT:
        combatant.retreating += 1
    elif context.board.can_outrun_enemies(unit):
        combatant.escaped = True
        context.board.remove_ship(unit)
        context.log.add_event(say("{ship} escapes.", ship=unit.name), "HF-35", Severity.GOOD)
    else:
        context.log.add_event(say("{ship} is too slow to get away.", ship=unit.name), "HF-35", Severity.BAD)


def _require_hull_on_board(context: BattleContext, unit: BoardShip, position: Hex, facing: int) -> tuple[Hex, ...]:
    hexes = compute_hull_hexes(position, facing, unit.size)
    if not context.board.contains_hexes(hexes):
        corner = Hex(context.battle.columns - 1, context.battle.rows - 1)
        reason = say(
            "{ship} would leave the board, which runs from 0,0 to {corner}.", ship=unit.name, corner=str(corner)
        )
        raise RuleViolationError(reason, "HF-27")
    return hexes


def _resolve_ramming(context: BattleContext, unit: BoardShip, other: BoardShip) -> None:
    context.log.add_event(say("{ship} rams {other}.", ship=unit.name, other=other.name), "HF-31", Severity.ALERT)
    for participant in (other, unit):
        damage = compute_ramming_damage(participant.vessel)
        text = say(
            "{ship} takes {points} damage: {element}.",
            ship=participant.name,
            points=sum(damage.values()),
            element=list(damage),
        )
        context.apply_damage(
            participant, damage, text, "HF-31", say("{share} of its maximum", share=str(RAMMING_DAMAGE_FRACTION))
        )
