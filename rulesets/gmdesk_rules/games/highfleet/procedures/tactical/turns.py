"""The turn sequence of a battle, and its automatic play (HF-25, HF-29, HF-32)."""

from collections.abc import Collection

from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.messages.tactical import describe_turn
from gmdesk_rules.games.highfleet.procedures.tactical import projectiles
from gmdesk_rules.games.highfleet.procedures.tactical.aftermath import end_battle
from gmdesk_rules.games.highfleet.procedures.tactical.battle_context import BattleContext
from gmdesk_rules.games.highfleet.procedures.tactical.helm import execute_helm_orders
from gmdesk_rules.games.highfleet.procedures.tactical.manoeuvres import advance_retreat, cancel_retreat_off_edge
from gmdesk_rules.games.highfleet.procedures.tactical.summary import BattleSummary
from gmdesk_rules.games.highfleet.queries.tactical.board import BoardShip
from gmdesk_rules.games.highfleet.queries.tactical.proposals import propose_orders
from gmdesk_rules.games.highfleet.rules.tactical.damage import FIRE_DAMAGE_FRACTION, compute_fire_damage
from gmdesk_rules.games.highfleet.state.tactical.battles import Camp, TurnUsage
from gmdesk_rules.games.highfleet.state.tactical.settings import FireDamageRule

MAX_BATTLE_ROUND_COUNT = 60
"""The number of turns of each camp after which an automatic battle is a draw."""


def execute_proposed_orders(context: BattleContext, sides: Collection[str]) -> None:
    """Execute the proposal of each ship of `sides` that is in the acting camp and has had no orders."""
    waiting = [
        unit for unit in context.board.list_camp_ships(context.battle.acting) if not unit.combatant.effort.ordered
    ]
    for unit in waiting:
        if unit.combatant.side in sides and unit in context.board.units and not is_battle_decided(context):
            execute_helm_orders(context, unit, propose_orders(context.board, unit))


def end_turn(context: BattleContext) -> None:
    """End the acting camp's turn, and start the other camp's by moving its salvos and missiles."""
    board, battle = context.board, context.battle
    context.roll_flares()
    for unit in list(board.units):
        if unit.vessel.is_destroyed:
            context.destroy_ship(unit)
        elif unit.combatant.blaze.burning and unit.combatant.blaze.camp is battle.acting:
            _apply_fire_damage(context, unit)
    for unit in board.list_camp_ships(battle.acting):
        unit.combatant.effort = TurnUsage()
        cancel_retreat_off_edge(context, unit)
        if unit.combatant.retreating and not is_battle_decided(context):
            advance_retreat(context, unit)
    if not is_battle_decided(context):
        battle.acting = battle.acting.other
        battle.round += battle.acting is Camp.ATTACKERS
        context.log.add_event(describe_turn(battle), "HF-25")
        projectiles.advance_projectiles(context, battle.acting)


def autoplay_rounds(context: BattleContext, round_count: int) -> None:
    _play_rounds(context, round_count)
    finish_action(context)


def autoplay_battle(context: BattleContext) -> None:
    """Play the battle by proposals to a win or a draw. The players get a summary, and not each shot."""
    summary = BattleSummary(context)
    with context.suppress_side_reports():
        _play_rounds(context, MAX_BATTLE_ROUND_COUNT)
        context.roll_deferred_dice()
    summary.report_to_players()
    if not finish_action(context):
        end_battle(context, None)


def _play_rounds(context: BattleContext, round_count: int) -> None:
    sides, turn_count = {unit.combatant.side for unit in context.board.units}, len(Camp) * round_count
    for turn in range(turn_count):
        execute_proposed_orders(context, sides)
        end_turn(context)
        if is_battle_decided(context):
            break
        context.roll_deferred_dice()
        context.act.report_progress(turn, turn_count)


def is_battle_decided(context: BattleContext) -> bool:
    return not all(map(context.board.list_camp_ships, Camp))


def finish_action(context: BattleContext) -> bool:
    """Roll the deferred dice, and end the battle if a camp has no ship on the board. Return whether it ended."""
    context.roll_deferred_dice()
    if is_over := is_battle_decided(context):
        end_battle(context, next((camp for camp in Camp if context.board.list_camp_ships(camp)), None))
    return is_over


def _apply_fire_damage(context: BattleContext, unit: BoardShip) -> None:
    fire, rule = unit.combatant.blaze, context.board.rules.fire_damage
    base = fire.greatest if rule is FireDamageRule.FUEL else say("its maximum")
    working = say("{share} × {base}", share=FIRE_DAMAGE_FRACTION, base=base)
    context.apply_damage(
        unit,
        compute_fire_damage(unit.vessel, fire, rule),
        say("{ship} burns.", ship=unit.name),
        "HF-32",
        working,
        can_ignite=False,
    )
