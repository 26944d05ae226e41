"""Payments from a side's gold, which is stored on its commander."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.calculation import RuleViolation
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, Value, say
from gmdesk_rules.games.highfleet.messages.quantities import describe_gold
from gmdesk_rules.games.highfleet.queries.sides import find_commander, get_available_gold, is_player


def list_payment_violations(
    world: World, side: str, price: int, rule: str, committed_gold: int = 0
) -> list[RuleViolation]:
    """Return a violation if `side` cannot pay `price` in addition to `committed_gold`."""
    gold = get_available_gold(world, side)
    if gold is None or price <= max(gold - committed_gold, 0):
        return []
    name = world[Side].get_name(side)
    if committed_gold:
        reason = say(
            "That costs {price} gold, and earlier orders leave {side} {gold}.",
            price=price,
            side=name,
            gold=gold - committed_gold,
        )
        return [RuleViolation(rule, reason)]
    if find_commander(world, side):
        return [
            RuleViolation(
                rule, say("That costs {price} gold, and {side} has {gold}.", price=price, side=name, gold=gold)
            )
        ]
    return [RuleViolation(rule, _describe_missing_commander(world, side))]


def add_cost_step(act: Act, side: str, price: int, working: Value, rule: str, committed_gold: int = 0) -> None:
    gold = get_available_gold(act.world, side)
    if gold is not None:
        working = say("{working}; {gold} left", working=working, gold=gold - committed_gold - price)
    act.add_step(say("Cost"), describe_gold(price), working, rule)


def deduct_gold(world: World, side: str, price: int) -> None:
    if commander := find_commander(world, side):
        commander.gold -= price


def charge_side(act: Act, side: str, price: int, working: Value, rule: str) -> None:
    add_cost_step(act, side, price, working, rule)
    act.require_no_violations(list_payment_violations(act.world, side, price, rule))
    deduct_gold(act.world, side, price)


def list_income_violations(world: World, side: str, rule: str) -> list[RuleViolation]:
    can_hold_gold = find_commander(world, side) or not is_player(world, side)
    return [] if can_hold_gold else [RuleViolation(rule, _describe_missing_commander(world, side))]


def record_payment(act: Act, side: str, cost: int) -> None:
    """Pay `cost`, which is negative for income, and add it to the totals that a forecast reports."""
    deduct_gold(act.world, side, cost)
    side_name = act.world[Side].get_name(side)
    if cost > 0:
        act.count(say("{side}: gold spent", side=side_name), cost)
    elif cost < 0:
        act.count(say("{side}: gold earned", side=side_name), -cost)


def _describe_missing_commander(world: World, side: str) -> Message:
    return say("{side} can hold no gold until `commander` gives it a commander.", side=world[Side].get_name(side))
