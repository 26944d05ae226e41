"""The movement and collisions of salvos and missiles (HF-29, HF-30)."""

from fractions import Fraction
from itertools import islice

from gmdesk_rules.engine.text import Message, say
from gmdesk_rules.games.highfleet.procedures.tactical.battle_context import BattleContext
from gmdesk_rules.games.highfleet.queries.tactical.board import BoardShip, SalvoCollision, get_occupied_hexes
from gmdesk_rules.games.highfleet.rules.tactical.geometry import is_lock_lost, trace_missile_course
from gmdesk_rules.games.highfleet.rules.tactical.gunnery import resolve_hit_element
from gmdesk_rules.games.highfleet.state.arsenal import Element
from gmdesk_rules.games.highfleet.state.tactical.battles import BattleMissile, Camp, Salvo

_DAMAGE_FACTOR_AGAINST_MISSILES = Fraction(1, 2)


def advance_projectiles(context: BattleContext, camp: Camp) -> None:
    """Move the projectiles of `camp`: first its salvos, then its missiles."""
    board = context.board
    for salvo in list(board.salvos.values()):
        if salvo.camp is camp and salvo.id in board.salvos:
            advance_salvo(context, salvo, salvo.speed)
    for missile in list(board.missiles.values()):
        if missile.camp is camp and missile.id in board.missiles:
            advance_missile(context, missile)


def advance_salvo(context: BattleContext, salvo: Salvo, distance: int) -> None:
    board = context.board
    board.unindex_projectile(salvo)
    ahead = list(islice(board.trace_line_of_fire(salvo.origin, salvo.hour, salvo.flown), distance))
    for flown, crossed in enumerate(ahead, start=salvo.flown + 1):
        if collision := board.find_collision(salvo.shooter, salvo.hour, crossed):
            salvo.flown = flown
            _resolve_salvo_collision(context, salvo, collision)
            return
    salvo.flown += distance
    if len(ahead) < distance:
        context.remove_projectile(salvo)
    else:
        board.index_projectile(salvo)


def advance_missile(context: BattleContext, missile: BattleMissile) -> None:
    board = context.board
    target = board.find_by_name(missile.target)
    target_hexes = get_occupied_hexes(target) if target else ()
    board.unindex_projectile(missile)
    for position, hour in trace_missile_course(
        missile.at, missile.hour, target_hexes, missile.speed, missile.manoeuvre
    ):
        missile.at, missile.hour = position, hour
        if not context.battle.contains_position(position):
            context.remove_projectile(missile)
        elif isinstance(target, BattleMissile) and position == target.at:
            context.remove_projectile(missile)
            _hit_missile(context, missile, target, Fraction(1))
        elif ships := board.list_ships_in_hexes([position], missile.shooter):
            context.remove_projectile(missile)
            _hit_ship(
                context, missile, target if isinstance(target, BoardShip) and target in ships else ships[0], Fraction(1)
            )
        else:
            _resolve_salvo_hits_on_missile(context, missile)
        if missile.id not in board.missiles:
            return
    board.index_projectile(missile)
    if missile.target and (not target_hexes or is_lock_lost(missile.at, missile.hour, target_hexes)):
        missile.target = ""
        context.log.add_event(say("{missile} loses its target.", missile=missile.name), "HF-30")


def resolve_ship_collisions(context: BattleContext, unit: BoardShip) -> None:
    """Apply a hit from each projectile in the hexes that `unit` has moved onto."""
    for projectile in context.board.list_projectiles_in_hexes(unit.hexes):
        if projectile.shooter != unit.name and unit in context.board.units:
            crossed = get_occupied_hexes(projectile)
            context.remove_projectile(projectile)
            _hit_ship(
                context, projectile, unit, Fraction(sum(position in unit.hexes for position in crossed), len(crossed))
            )


def _resolve_salvo_hits_on_missile(context: BattleContext, missile: BattleMissile) -> None:
    for salvo in context.board.list_projectiles_in_hexes([missile.at]):
        if isinstance(salvo, Salvo) and salvo.shooter != missile.shooter and missile.id in context.board.missiles:
            context.remove_projectile(salvo)
            _hit_missile(context, salvo, missile, _DAMAGE_FACTOR_AGAINST_MISSILES / len(get_occupied_hexes(salvo)))


def _resolve_salvo_collision(context: BattleContext, salvo: Salvo, collision: SalvoCollision) -> None:
    width = len(get_occupied_hexes(salvo))
    context.remove_projectile(salvo)
    for unit, hex_count in collision.ships.items():
        _hit_ship(context, salvo, unit, Fraction(hex_count, width))
    for missile in {missile.at: missile for missile in reversed(collision.missiles)}.values():
        _hit_missile(context, salvo, missile, _DAMAGE_FACTOR_AGAINST_MISSILES / width)
    if collision.salvo and not (collision.ships or collision.missiles):
        context.remove_projectile(collision.salvo)
        context.log.add_event(
            say("Salvos of {one} and {other} collide.", one=salvo.shooter, other=collision.salvo.shooter), "HF-29"
        )


def _hit_ship(context: BattleContext, projectile: Salvo | BattleMissile, unit: BoardShip, share: Fraction) -> None:
    points = int(projectile.damage * share)
    element = resolve_hit_element(unit.vessel, projectile.element) if isinstance(projectile, Salvo) else Element.HULL
    text = say(
        "{shot} hits {ship}: {points} to {element}.",
        shot=_describe_projectile(projectile),
        ship=unit.name,
        points=points,
        element=element,
    )
    context.apply_damage(
        unit, {element: points}, text, _get_projectile_rule(projectile), _format_damage_calculation(projectile, share)
    )


def _hit_missile(
    context: BattleContext, projectile: Salvo | BattleMissile, missile: BattleMissile, share: Fraction
) -> None:
    points = int(projectile.damage * share)
    context.act.add_step(say("Damage"), points, _format_damage_calculation(projectile, share))
    context.act.add_step(say("Durability"), max(0, missile.durability - points), f"{missile.durability} − {points}")
    missile.durability -= points
    if missile.durability > 0:
        context.log.add_event(
            say("{shot} damages {missile}.", shot=_describe_projectile(projectile), missile=missile.name),
            _get_projectile_rule(projectile),
        )
        return
    context.remove_projectile(missile)
    context.log.add_event(
        say("{shot} shoots down {missile}.", shot=_describe_projectile(projectile), missile=missile.name),
        _get_projectile_rule(projectile),
    )


def _describe_projectile(projectile: Salvo | BattleMissile) -> Message:
    return say("{weapon} of {ship}", weapon=projectile.weapon, ship=projectile.shooter)


def _get_projectile_rule(projectile: Salvo | BattleMissile) -> str:
    return "HF-29" if isinstance(projectile, Salvo) else "HF-30"


def _format_damage_calculation(projectile: Salvo | BattleMissile, share: Fraction) -> str:
    return "" if share == 1 else f"{projectile.damage} × {share}"
