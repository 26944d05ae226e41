"""Damage types (OV-21), and damage reduction by a shield (OV-20), armour (OV-29) and the threshold (OV-06)."""

from collections.abc import Iterable
from typing import NamedTuple

from gmdesk_rules.engine.text import Choice, Value
from gmdesk_rules.games.overlords.state.abilities import Layer
from gmdesk_rules.games.overlords.state.characters import Pool
from gmdesk_rules.games.overlords.state.gear import DamageType

DEFAULT_TYPE_BY_LAYER = {Layer.BODY: DamageType.KINETIC, Layer.AURA: DamageType.MANA, Layer.PSYCHOFORM: DamageType.PSI}
MIN_ENERGY_PERCENT = 50

_BURN_PERCENT = 50
_POOL_PERCENTS_BY_TYPE = {
    DamageType.KINETIC: {Pool.BODY: 100},
    DamageType.THERMAL: {Pool.BODY: 70},
    DamageType.SPACE_TIME: {Pool.BODY: 33, Pool.AURA: 33, Pool.PSYCHOFORM: 33},
    DamageType.MANA: {Pool.AURA: 100},
    DamageType.PSI: {Pool.PSYCHOFORM: 100},
    DamageType.EMP: {Pool.BODY: 100, Pool.MANA: 500},
    DamageType.NEUTRON: {Pool.AURA: 50, Pool.MANA: 500},
    DamageType.BLACK_LIGHT: {Pool.MANA: 1000},
}


class ProtectionPool(Choice):
    """Hit points that absorb damage before a fighter's own."""

    SHIELD = "Shield"
    ARMOUR = "Armour"


class WeaponStrike(NamedTuple):
    """The damage from one source, before any reduction."""

    source: Value
    amount: int
    type: DamageType
    energy_percent: int = MIN_ENERGY_PERCENT


class DamageMitigation(NamedTuple):
    """The properties of a target that reduce or redirect damage."""

    threshold: int
    shield: int = 0
    armour: int = 0
    armour_threshold: int = 0
    is_mechanical: bool = False
    is_aura_first: bool = False


def split_damage(strike: WeaponStrike, mitigation: DamageMitigation) -> list[tuple[Pool, int]]:
    """Return the damage of `strike` to each pool, in the order in which the pools are hit (OV-03)."""
    percents = _POOL_PERCENTS_BY_TYPE.get(strike.type) or dict.fromkeys((Pool.BODY, Pool.AURA), strike.energy_percent)
    dealt = [(pool, strike.amount * percent // 100) for pool, percent in percents.items()]
    if strike.type is DamageType.EMP and not mitigation.is_mechanical:
        dealt = [(pool, amount) for pool, amount in dealt if pool is Pool.MANA]
    return sorted(dealt, key=lambda share: share[0] is not Pool.AURA) if mitigation.is_aura_first else dealt


def compute_burn_damage(strike: WeaponStrike) -> int:
    return strike.amount * _BURN_PERCENT // 100 if strike.type is DamageType.THERMAL else 0


def compute_losses(strikes: Iterable[WeaponStrike], mitigation: DamageMitigation) -> dict[Pool | ProtectionPool, int]:
    """Return the loss of each pool. A shield protects all hit points; armour and thresholds protect only the body."""
    lost: dict[Pool | ProtectionPool, int] = {}

    def absorb_damage(protection: ProtectionPool, capacity: int, amount: int) -> int:
        absorbed = min(amount, capacity - lost.get(protection, 0))
        lost[protection] = lost.get(protection, 0) + absorbed
        return amount - absorbed

    for strike in strikes:
        for pool, amount in split_damage(strike, mitigation):
            if mitigation.shield and pool is not Pool.MANA:
                amount = absorb_damage(ProtectionPool.SHIELD, mitigation.shield, amount)
            if pool is Pool.BODY:
                if mitigation.armour > lost.get(ProtectionPool.ARMOUR, 0):
                    amount = absorb_damage(
                        ProtectionPool.ARMOUR, mitigation.armour, max(0, amount - mitigation.armour_threshold)
                    )
                amount = max(0, amount - mitigation.threshold)
            lost[pool] = lost.get(pool, 0) + amount
    return {pool: amount for pool, amount in lost.items() if amount}
