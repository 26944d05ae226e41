"""The condition of a unit: its point pools, its gear and its status effects."""

from collections.abc import Iterator

from gmdesk_rules.engine.text import Value, format_signed, say
from gmdesk_rules.engine.views.lines import Gauge, Line, Span, TextStyle
from gmdesk_rules.engine.views.panes import EditableCell, Item
from gmdesk_rules.games.overlords.messages import LOST_LAYER_LABELS
from gmdesk_rules.games.overlords.queries.battle import EncounterContext
from gmdesk_rules.games.overlords.queries.characters import CharacterUnit
from gmdesk_rules.games.overlords.queries.checks import format_terms
from gmdesk_rules.games.overlords.queries.order_estimates import format_strikes
from gmdesk_rules.games.overlords.queries.orders import list_supporters
from gmdesk_rules.games.overlords.queries.units import CombatUnit
from gmdesk_rules.games.overlords.rules import fate, gear
from gmdesk_rules.games.overlords.rules.damage import ProtectionPool
from gmdesk_rules.games.overlords.state.abilities import Stat
from gmdesk_rules.games.overlords.state.characters import Character, Fate, Pool
from gmdesk_rules.games.overlords.state.settings import HouseRules
from gmdesk_rules.games.overlords.views.details import DETAIL_LAYOUT, LABEL_WIDTH
from gmdesk_rules.games.overlords.views.numbers import format_compact_number


def list_pools(unit: CombatUnit) -> list[tuple[Value, int, int]]:
    """Return the label, current points and maximum of each pool that `unit` has, outermost first."""
    pools: list[tuple[Value, int, int]] = [
        (ProtectionPool.SHIELD, max(0, unit.max_shield_points - unit.fighter.now.shield_lost), unit.max_shield_points),
        (ProtectionPool.ARMOUR, unit.armour_points, unit.max_armour_points),
        *((pool, unit.compute_current_points(pool), unit.compute_max_points(pool)) for pool in Pool),
    ]
    return [(name, current_points, max_points) for name, current_points, max_points in pools if max_points]


def list_gauge_items(unit: CombatUnit) -> Iterator[Item]:
    for name, current_points, max_points in list_pools(unit):
        line: Line = [
            Span(name, width=LABEL_WIDTH),
            Gauge(current_points, max_points, 8),
            Span(
                f" {format_compact_number(current_points, 5)}/{format_compact_number(max_points, 5)}", TextStyle.STRONG
            ),
        ]
        cell = EditableCell("points", {"who": unit.combatant.id, "pool": str(name)}, "points", current_points)
        yield Item(line, cell if isinstance(unit, CharacterUnit) and isinstance(name, Pool) else None, [unit.combatant])


def list_character_conditions(character: Character) -> list[Value]:
    if character.fate is not Fate.ALIVE:
        return [character.fate]
    labels: list[Value] = [LOST_LAYER_LABELS.get(layer, layer) for layer in character.without]
    if character.fit or fate.is_mad(character):
        labels.append(character.fit or say("mad"))
    return labels


def list_status_effects(unit: CombatUnit) -> list[Value]:
    """Return the lasting effects on `unit`. None of them is secret from its side."""
    fighter = unit.fighter
    labels = list_character_conditions(unit.combatant) if isinstance(unit, CharacterUnit) else []
    if not unit.is_standing:
        return labels or [say("out of the fight")]
    if fighter.burns:
        labels.append(say("burning"))
    if fighter.jammed:
        labels.append(say("jammed"))
    if fighter.now.evasion:
        labels.append(say("evading {bonus}", bonus=format_signed(fighter.now.evasion)))
    if fighter.now.in_hand is False:
        labels.append(say("a rabble"))
    if unit.controlling_armour:
        labels.append(say("run by {gear}", gear=unit.controlling_armour.name))
    if unit.strain:
        labels.append(say("strain {amount}", amount=unit.strain))
    return labels


def list_external_effects(battle: EncounterContext, unit: CombatUnit) -> Iterator[Value]:
    """Yield the support and interception that affect `unit` this turn.

    They are for the master only, because they disclose other sheets.
    """
    for other in list_supporters(battle, unit):
        fire = say("fire of {name}", name=other.name)
        yield say("{source} {amount}", source=fire, amount=format_signed(unit.fighter.now.supports[other.id]))
    for other in battle.list_standing_units(unit.fighter.now.interceptors):
        yield (
            say("guarded by {name}", name=other.name)
            if other.side == unit.side
            else say("dogged by {name}", name=other.name)
        )


def format_gear(unit: CombatUnit) -> list[Value]:
    """Return the name of each piece of gear, with its ammunition and its wear."""
    texts: list[Value] = []
    for piece in unit.gear:
        text: Value = piece.name
        if (shots := unit.count_remaining_shots(piece)) is not None:
            text = say("{gear} (shots: {shots})", gear=text, shots=shots)
        if wear := unit.combatant.wear.get(piece.id):
            max_points = gear.compute_hit_points(piece)
            text = say("{pool} {now}/{most}", pool=text, now=max_points - wear, most=max_points)
        texts.append(text)
    return texts


def list_combat_lines(unit: CombatUnit) -> Iterator[Line]:
    """Yield the combat values that gear affects, each with its source."""
    attack, mitigation = unit.build_attack(), unit.mitigation
    yield DETAIL_LAYOUT.create_line(say("Damage"), Span(format_strikes(attack.strikes)))
    yield DETAIL_LAYOUT.create_line(
        say("Reach"), Span(say("{reach} m, shot {shot} m", reach=attack.reach, shot=attack.shot_reach))
    )
    yield DETAIL_LAYOUT.create_line(
        say("Threshold"),
        Span([mitigation.armour_threshold, mitigation.threshold] if mitigation.armour else mitigation.threshold),
    )
    for stat in (Stat.TOUGHNESS, Stat.MOBILITY):
        if len(terms := unit.list_terms(stat)) > 1:
            yield DETAIL_LAYOUT.create_line(stat, Span(format_terms(terms)))
    if size_penalties := unit.list_size_penalties(
        attack.layers, None, unit.world.get_singleton(HouseRules).size_penalty
    ):
        yield DETAIL_LAYOUT.create_line(say("Combat checks"), Span(format_terms(size_penalties)))
