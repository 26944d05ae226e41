"""The manoeuvres before the first stage: long-range fire, boarding and ramming (HP-09 to HP-12)."""

from collections import Counter

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.text import Message, Value, say
from gmdesk_rules.games.hapesire.messages import format_verdict
from gmdesk_rules.games.hapesire.procedures.fleets import replace_ship
from gmdesk_rules.games.hapesire.procedures.salvos import add_strength_step
from gmdesk_rules.games.hapesire.procedures.skill_tests import (
    SkillTest,
    add_contest_steps,
    require_nonzero_chance,
    roll_contest,
)
from gmdesk_rules.games.hapesire.procedures.space_battle import SpaceBattleContext
from gmdesk_rules.games.hapesire.queries.combatants import SpaceCombatant
from gmdesk_rules.games.hapesire.rules import manoeuvres
from gmdesk_rules.games.hapesire.rules.damage import DamagePool
from gmdesk_rules.games.hapesire.rules.ships import ShipCounts, StarshipState
from gmdesk_rules.games.hapesire.state.battles import LONG_RANGE_STAGE, BattleDuty
from gmdesk_rules.games.hapesire.state.catalogue import SizeClass, SpaceConstants


def find_slowest_size_in_line(side: SpaceCombatant) -> SizeClass:
    return manoeuvres.find_slowest_size(ship.design.size for ship in side.select_ships_in_line())


def build_speed_tests(
    own: SpaceCombatant, own_size: SizeClass, enemy: SpaceCombatant, enemy_size: SizeClass
) -> tuple[SkillTest, SkillTest]:
    """Return the War tests of `own` and `enemy` for a manoeuvre that depends on speed (HP-11)."""

    def build_test(side: SpaceCombatant, size: SizeClass, other: SpaceCombatant, other_size: SizeClass) -> SkillTest:
        return (
            SkillTest.from_empire(side.empire)
            .with_modifier(say("agility"), manoeuvres.compute_agility_bonus(size, other_size))
            .with_modifier(say("drive"), manoeuvres.compute_drive_bonus(side.empire.drive, other.empire.drive))
            ._replace(extra_die=manoeuvres.get_agility_die(size))
        )

    return build_test(own, own_size, enemy, enemy_size), build_test(enemy, enemy_size, own, own_size)


def select_long_range_ships(side: SpaceCombatant, constants: SpaceConstants) -> ShipCounts:
    return side.filter_ships(
        lambda ship: ship.duty is BattleDuty.FIGHTING and manoeuvres.can_fire_at_long_range(ship.design.size, constants)
    )


def exchange_long_range_fire(
    context: SpaceBattleContext, own: SpaceCombatant, *, positioning: bool = False, bonus: int = 0
) -> None:
    """Exchange long-range salvos (HP-09). With `positioning`, a successful test by `own` prevents return fire."""
    act, enemy = context.act, context.get_enemy(own)
    fleets = {side: select_long_range_ships(side, act.world.get_singleton(SpaceConstants)) for side in (own, enemy)}
    act.require(not context.battle.barraged, "HP-09", say("This battle has had its long-range fire."))
    for side, fleet in fleets.items():
        add_strength_step(act, side.name, fleet)
        act.require(fleet, "HP-09", say("{name} has only Small ships, and they take no part.", name=side.name))
    context.battle.barraged = True
    firing_sides = [own] if positioning and _attempt_positioning(context, own, bonus) else [own, enemy]
    salvos = {side: context.roll_side_salvo(side, fleets[side], "HP-09") for side in firing_sides}
    context.act.event(
        say("Long-range fire from: {names}.", names=[side.name for side in firing_sides]),
        "HP-09",
        audience=context.audience,
    )
    for side, salvo in salvos.items():
        target = context.get_enemy(side)
        context.apply_salvo(target, fleets[target], salvo, LONG_RANGE_STAGE)


def _attempt_positioning(context: SpaceBattleContext, own: SpaceCombatant, bonus: int) -> bool:
    act, enemy = context.act, context.get_enemy(own)
    own_size, enemy_size = find_slowest_size_in_line(own), find_slowest_size_in_line(enemy)
    challenger, defender = build_speed_tests(own, own_size, enemy, enemy_size)
    challenger = challenger.with_modifier(say("situation"), bonus)
    chance = add_contest_steps(act, say("Fires unanswered"), challenger, defender, "HP-09")
    act.require(
        manoeuvres.can_take_position(own_size, enemy_size, act.world.get_singleton(SpaceConstants)),
        "HP-09",
        say(
            "Positioning takes Large ships against at most Medium ones. The largest here: {own} and {enemy}.",
            own=own_size,
            enemy=enemy_size,
        ),
    )
    require_nonzero_chance(act, chance, "HP-09")
    if _roll_manoeuvre_test(act, say("Fires unanswered"), challenger, defender, "HP-09"):
        context.act.event(
            say("{name} takes a position out of the enemy's reach.", name=own.name),
            "HP-09",
            Severity.GOOD,
            audience=context.audience,
        )
        return True
    context.act.event(
        say("{name} fails to take a position.", name=own.name), "HP-09", Severity.BAD, audience=context.audience
    )
    return False


def roll_boarding_target(context: SpaceBattleContext, own: SpaceCombatant, ships: list[StarshipState]) -> StarshipState:
    """Return a random enemy ship among the states `ships`, with equal probability for each individual ship."""
    candidates = list(Counter({ship: context.get_enemy(own).ships[ship] for ship in ships}).elements())
    return candidates[context.act.roll(f"1d{len(candidates)}", own.empire.id, "HP-10", say("Target")).total - 1]


def build_boarding_tests(
    context: SpaceBattleContext, own: SpaceCombatant, boarder: StarshipState, target: StarshipState, bonus: int
) -> tuple[SkillTest, SkillTest]:
    """Return the War tests of `boarder` and of `target` (HP-10)."""
    enemy = context.get_enemy(own)
    challenger = (
        SkillTest.from_empire(own.empire)
        .with_modifier(say("kits"), boarder.design.kits)
        .with_modifier(say("situation"), bonus)
    )
    size_bonus = manoeuvres.compute_repelling_bonus(boarder.design.size, target.design.size)
    return challenger, SkillTest.from_empire(enemy.empire).with_modifier(say("larger ship"), size_bonus)


def board_ship(
    context: SpaceBattleContext, own: SpaceCombatant, boarder: StarshipState, target: StarshipState, bonus: int
) -> None:
    enemy = context.get_enemy(own)
    challenger, defender = build_boarding_tests(context, own, boarder, target, bonus)
    add_contest_steps(context.act, say("Captures it"), challenger, defender, "HP-10")
    placeholders = {"name": own.name, "ship": boarder.design.name, "target": target.design.name}
    if _roll_manoeuvre_test(context.act, say("Captures it"), challenger, defender, "HP-10"):
        context.act.count(say("Ships captured"))
        replace_ship(enemy, target, None)
        own.ships[target.with_duty(BattleDuty.PRIZE)] += 1
        if context.act.is_narrating:
            context.act.event(
                say("{name}: {ship} boards {target} and captures it.", **placeholders),
                "HP-10",
                Severity.GOOD,
                audience=context.audience,
            )
    else:
        if context.act.is_narrating:
            context.act.event(
                say("{name}: {ship} boards {target} and is repelled.", **placeholders),
                "HP-10",
                Severity.BAD,
                audience=context.audience,
            )


def ram_ship(
    context: SpaceBattleContext, own: SpaceCombatant, rammer: StarshipState, target: StarshipState, bonus: int
) -> None:
    act, enemy, empire = context.act, context.get_enemy(own), own.empire
    challenger, defender = build_speed_tests(own, rammer.design.size, enemy, target.design.size)
    challenger = challenger.with_modifier(say("situation"), bonus)
    require_nonzero_chance(act, add_contest_steps(act, say("Rams it"), challenger, defender, "HP-12"), "HP-12")
    percents = manoeuvres.compute_ramming_percents(empire.armour, empire.force_fields)
    damages = manoeuvres.compute_ramming_damage(rammer.design.hull, empire.armour, empire.force_fields)
    ships_after = []
    for ship, percent, damage in zip((target, rammer), percents, damages, strict=True):
        ships_after.append(DamagePool(damage).apply_to_ship(ship))
        working = say(
            "hull {hull} × {percent}%: {fate}",
            hull=rammer.design.hull,
            percent=percent,
            fate=_format_ship_status(ships_after[-1]),
        )
        act.add_step(say("Damage to {ship}", ship=ship.design.name), damage, working, "HP-12")
    placeholders = {"name": own.name, "ship": rammer.design.name, "target": target.design.name}
    if not _roll_manoeuvre_test(act, say("Rams it"), challenger, defender, "HP-12"):
        replace_ship(own, rammer, rammer.with_duty(BattleDuty.ADRIFT))
        context.act.event(
            say("{name}: {ship} misses {target}, and is out of the battle.", **placeholders),
            "HP-12",
            Severity.BAD,
            audience=context.audience,
        )
        return
    replace_ship(enemy, target, ships_after[0])
    replace_ship(own, rammer, ships_after[1])
    text = say(
        "{name}: {ship} rams {target}. The target: {fate}; the rammer: {own_fate}.",
        fate=_format_ship_status(ships_after[0]),
        own_fate=_format_ship_status(ships_after[1]),
        **placeholders,
    )
    context.act.event(text, "HP-12", Severity.GOOD, audience=context.audience)


def _roll_manoeuvre_test(act: Act, question: Message, challenger: SkillTest, defender: SkillTest, rule: str) -> bool:
    """Roll an opposed test, record it as the outcome of `question`, and return whether `challenger` won."""
    is_success = roll_contest(act, challenger, defender, rule)
    act.record_outcome(question, format_verdict(is_success))
    return is_success


def _format_ship_status(ship: StarshipState) -> Value:
    return ship.status if ship.hull else say("Destroyed")
