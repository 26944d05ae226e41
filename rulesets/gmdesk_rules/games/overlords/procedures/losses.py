"""Applying damage to a unit, and resolving its consequences."""

from collections.abc import Mapping, Sequence

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.overlords.procedures.fate import resolve_empty_pool
from gmdesk_rules.games.overlords.procedures.notifications import _format_defeat, _list_other_sides, notify_defeat
from gmdesk_rules.games.overlords.procedures.statistics import record_casualties, record_lost_points
from gmdesk_rules.games.overlords.queries.characters import CharacterUnit
from gmdesk_rules.games.overlords.queries.checks import format_terms
from gmdesk_rules.games.overlords.queries.squads import SquadUnit
from gmdesk_rules.games.overlords.queries.units import CombatUnit
from gmdesk_rules.games.overlords.rules import checks, damage, sheet, squads
from gmdesk_rules.games.overlords.rules.damage import ProtectionPool, WeaponStrike
from gmdesk_rules.games.overlords.state.characters import Pool
from gmdesk_rules.games.overlords.state.stores import set_amount
from gmdesk_rules.games.overlords.state.values import MAX_AMOUNT

type Losses = Mapping[Pool | ProtectionPool, int]


def apply_strikes(unit: CombatUnit, strikes: Sequence[WeaponStrike]) -> Losses:
    """Deduct the damage of `strikes` after mitigation.

    The caller logs the returned losses, then calls `resolve_losses`.
    """
    burns = [min(burn, MAX_AMOUNT) for burn in map(damage.compute_burn_damage, strikes) if burn]
    unit.fighter.burns += burns
    return deduct_points(unit, damage.compute_losses(strikes, unit.mitigation))


def deduct_points(unit: CombatUnit, losses: Losses) -> Losses:
    """Deduct `losses` from `unit`, and return the amounts actually deducted."""
    deducted: dict[Pool | ProtectionPool, int] = {}
    for pool, amount in losses.items():
        if isinstance(pool, Pool):
            remaining_points = unit.compute_current_points(pool)
            amount = min(amount, remaining_points)
            if amount:
                unit.combatant.lost[pool] = unit.compute_max_points(pool) - remaining_points + amount
        elif pool is ProtectionPool.ARMOUR:
            unit.combatant.dents += amount
        else:
            unit.fighter.now.shield_lost += amount
        if amount:
            deducted[pool] = amount
    return deducted


def resolve_losses(act: Act, unit: CombatUnit, losses: Losses, attack_total: int | None = None) -> None:
    """Resolve the consequences of `losses`: a squad's casualties, a character's survival checks, or a machine's
    destruction.
    """
    pools = [pool for pool in losses if isinstance(pool, Pool)]
    hit_point_losses = {pool: losses[pool] for pool in pools if pool in sheet.HIT_POINT_SOURCES}
    record_lost_points(act, unit.side, sum(hit_point_losses.values()))
    if isinstance(unit, CharacterUnit):
        was_standing = unit.is_standing
        for pool in pools:
            resolve_empty_pool(act, unit.combatant, pool)
        if was_standing and not unit.is_standing:
            notify_defeat(act, unit)
        return
    if (
        isinstance(unit, SquadUnit)
        and attack_total is not None
        and attack_total > checks.sum_terms(unit.defence_command_terms)
    ):
        _remove_casualties(act, unit, hit_point_losses, attack_total)
    if pools and not unit.is_standing:
        record_casualties(act, unit.side, unit.headcount)
        act.event(_format_defeat(unit), "OV-18", Severity.ALERT, audience=[unit.side, *_list_other_sides(act, unit)])


def _remove_casualties(act: Act, squad_unit: SquadUnit, losses: Mapping[Pool, int], attack_total: int) -> None:
    """Remove the killed members of `squad_unit` (OV-18).

    Each pool's maximum shrinks with them, and its current points fall by no more than the damage.
    """
    casualties_by_pool = [
        squads.count_casualties(
            amount, [(sheet.compute_max_points(member, pool), count) for member, count in squad_unit.ranks]
        )
        for pool, amount in losses.items()
    ]
    casualties = max(casualties_by_pool, key=sum, default=[])
    if not any(casualties):
        return
    squad, remaining_points = squad_unit.combatant, {pool: squad_unit.compute_current_points(pool) for pool in Pool}
    for (member, count), casualty_count in zip(squad_unit.ranks, casualties, strict=True):
        set_amount(squad.members, member.id, count - casualty_count)
    squad.fallen += sum(casualties)
    record_casualties(act, squad_unit.side, sum(casualties))
    squad_unit.reload_equipment()
    squad.lost = {
        pool: squad_unit.compute_max_points(pool) - remaining_points[pool]
        for pool in Pool
        if squad_unit.compute_max_points(pool) > remaining_points[pool]
    }
    working = say(
        "attack {total} against {defence}",
        total=attack_total,
        defence=format_terms(squad_unit.defence_command_terms) or 0,
    )
    act.add_step(say("Fallen"), sum(casualties), working, "OV-18")
    act.event(
        say("{name} loses {dead}; {left} left.", name=squad_unit.name, dead=sum(casualties), left=squad_unit.headcount),
        "OV-18",
        Severity.BAD,
        audience=[squad_unit.side],
    )
