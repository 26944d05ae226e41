"""The Characters pane: the sheet editor."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache, partial

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.models import serialize_exact
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, Value, format_signed, say
from gmdesk_rules.engine.views.details import EMPTY_MARK, DetailLayout, create_dim_span, create_heading
from gmdesk_rules.engine.views.lines import Gauge, Line, Part, Span, TextStyle, create_side_span, get_side_style
from gmdesk_rules.engine.views.panes import (
    Column,
    Detail,
    EditableCell,
    Item,
    Listing,
    Shortcut,
    View,
    create_edit_cell,
)
from gmdesk_rules.games.overlords.queries.characters import CharacterUnit
from gmdesk_rules.games.overlords.queries.holdings import list_owned_ids
from gmdesk_rules.games.overlords.rules import scale, sheet, sizes
from gmdesk_rules.games.overlords.state.abilities import SKILL_TREE, STAT_TREE, Ability, Layer
from gmdesk_rules.games.overlords.state.characters import Character, Pool
from gmdesk_rules.games.overlords.state.projects import PowerStat
from gmdesk_rules.games.overlords.views.condition import format_gear, list_character_conditions, list_combat_lines
from gmdesk_rules.games.overlords.views.forces import ENGAGE_SHORTCUT
from gmdesk_rules.games.overlords.views.numbers import format_compact_number
from gmdesk_rules.games.overlords.views.shortcuts import PROJECT_SHORTCUTS

_NAME_WIDTH, _MODIFIER_WIDTH, _VALUE_WIDTH, _PRICE_WIDTH = 14, 3, 5, 6
_LABEL_WIDTH, _GAUGE_WIDTH, _POINTS_WIDTH = 11, 5, 10

_SIZE_FIELDS = {
    Layer.BODY: ("body_size", say("Body")),
    Layer.AURA: ("aura_size", say("Aura")),
    Layer.PSYCHOFORM: ("psychoform_size", say("Psychoform")),
}
_ATTACK_LABELS = {
    PowerStat.MIGHT: say("Melee"),
    PowerStat.CONDUCTIVITY: say("Magic"),
    PowerStat.SUPPRESSION: say("Psionic"),
}


def build_characters_view(world: World, side: Side | None = None) -> View:
    """Return the pane for the master, or for `side` if it is given."""

    def build_row(character: Character) -> list[Line]:
        body = Gauge(
            sheet.compute_current_points(character, Pool.BODY), sheet.compute_max_points(character, Pool.BODY), 4
        )
        return [
            Span(character.marked_name, _get_name_style(world, character)),
            create_side_span(world, character.side),
            body,
        ]

    columns = [Column(say("Character")), Column(say("Side"), 8, spare=2), Column(say("Body"), 4, spare=1)]
    shortcuts = [
        *PROJECT_SHORTCUTS,
        Shortcut("o", "rest", say("rest")),
        Shortcut("i", "equip", say("equip")),
        ENGAGE_SHORTCUT,
    ]
    ids = list_owned_ids(world, Character, side.id) if side else None
    return [Listing(Character, columns, build_row, partial(_build_detail, world, side is None), shortcuts, ids=ids)]


def _get_name_style(world: World, character: Character) -> TextStyle:
    if not character.is_alive:
        return TextStyle.DIM
    return get_side_style(world, character.side) if character.side else TextStyle.PLAIN


def _build_detail(world: World, is_for_master: bool, character: Character) -> Detail:
    character_unit = CharacterUnit.from_character(world, character)
    lines = [
        *_list_ability_lines(character),
        *_list_gear_lines(character_unit),
        *_list_resistance_lines(character_unit),
        *_list_size_lines(character),
        *_list_general_lines(world, character),
    ]
    if is_for_master:
        lines.append(
            _build_editable_item(
                character, "notes", say("Notes"), character.notes, character.notes or create_dim_span(EMPTY_MARK)
            )
        )
    aside = [
        *_list_budget_lines(character),
        _build_armour_line(character_unit),
        *_list_pool_items(character),
        *_list_derived_lines(character_unit),
    ]
    conditions = list_character_conditions(character)
    return Detail(
        say("{name} · {what}", name=character.name, what=conditions) if conditions else character.name, lines, aside
    )


def _list_gear_lines(character_unit: CharacterUnit) -> Iterator[Line | Item]:
    if not character_unit.gear:
        return
    yield ""
    yield create_heading(say("Gear"))
    for piece, text in zip(character_unit.gear, format_gear(character_unit), strict=True):
        yield Item([" ", Span(text)], subjects=[piece])
    yield from list_combat_lines(character_unit)
    if any(piece.powered for piece in character_unit.armour):
        throttled = character_unit.combatant.throttled
        yield _build_editable_item(
            character_unit.combatant, "throttled", say("Throttled"), throttled, say("yes") if throttled else say("no")
        )


def _build_armour_line(character_unit: CharacterUnit) -> Line:
    return (
        _build_gauge_line(say("Armour"), character_unit.armour_points, character_unit.max_armour_points)
        if character_unit.armour
        else ""
    )


def _build_gauge_line(label: Value, current_points: int, max_points: int) -> Line:
    points = Span(
        f"{format_compact_number(current_points, 4)}/{format_compact_number(max_points, 4)}",
        TextStyle.STRONG,
        _POINTS_WIDTH,
        True,
    )
    return [Span(label, width=_LABEL_WIDTH), Gauge(current_points, max_points, _GAUGE_WIDTH), points]


def _list_ability_lines(character: Character) -> Iterator[Line | Item]:
    for index, (branch, stats) in enumerate(STAT_TREE.items()):
        factor = sheet.get_price_factor(character, branch)
        title: Value = branch if factor == 1 else say("{branch} ×{factor}", branch=branch, factor=factor)
        yield create_heading(title) if index else _build_column_header(title)
        yield from (_build_ability_item(character, stat) for stat in stats)
    for trunk, branches in SKILL_TREE.items():
        yield ""
        yield _build_column_header(trunk)
        for branch, skills in branches.items():
            yield create_heading(branch)
            yield from (_build_ability_item(character, skill) for skill in skills)


def _build_column_header(heading: Value) -> Line:
    titles = ((say("mod"), _MODIFIER_WIDTH), (say("val"), _VALUE_WIDTH), (say("price"), _PRICE_WIDTH))
    return [
        Span(heading, TextStyle.HEADING, _NAME_WIDTH),
        *(Span(title, TextStyle.DIM, width, True) for title, width in titles),
    ]


def _build_ability_item(character: Character, ability: Ability) -> Item:
    modifier = character.get_bought_modifier(ability)
    if modifier is None:
        line = _build_unbought_line(ability)
    else:
        line = _build_bought_line(
            ability, modifier, format_compact_number(sheet.compute_ability_price(character, ability), _PRICE_WIDTH - 1)
        )
    cell = EditableCell("set", {"who": character.id, "ability": ability.value}, "modifier", modifier)
    return Item(line, cell, roll={"who": [character.id], "skill": ability.value})


@cache
def _build_unbought_line(skill: Ability) -> list[Part]:
    return [" ", Span(skill, TextStyle.DIM, _NAME_WIDTH - 1), Span(EMPTY_MARK, TextStyle.DIM, _MODIFIER_WIDTH, True)]


@lru_cache(maxsize=2000)
def _build_bought_line(ability: Ability, modifier: int, price: str) -> list[Part]:
    return [
        " ",
        Span(ability, TextStyle.PLAIN, _NAME_WIDTH - 1),
        Span(_format_modifier(modifier), TextStyle.STRONG, _MODIFIER_WIDTH, True),
        Span(
            format_compact_number(scale.compute_value(modifier), _VALUE_WIDTH - 1), TextStyle.PLAIN, _VALUE_WIDTH, True
        ),
        Span(price, TextStyle.DIM, _PRICE_WIDTH, True),
    ]


def _format_modifier(modifier: int) -> str:
    """Return `modifier` with its sign, or without a plus sign if that would not fit the column."""
    return format_signed(modifier) if len(format_signed(modifier)) <= _MODIFIER_WIDTH else str(modifier)


def _list_resistance_lines(character_unit: CharacterUnit) -> Iterator[Line | Item]:
    character = character_unit.combatant
    yield ""
    yield create_heading(say("Resistance"))
    for threat, stat in sheet.RESISTING_STAT_BY_THREAT.items():
        bonus = Span(_format_modifier(character_unit.compute_modifier(stat)), TextStyle.PLAIN, _MODIFIER_WIDTH, True)
        yield Item(
            [" ", Span(threat, width=_NAME_WIDTH - 1), bonus], roll={"who": [character.id], "skill": threat.value}
        )


def _list_size_lines(character: Character) -> Iterator[Line | Item]:
    yield ""
    yield create_heading(say("Sizes and streams"))
    for layer, (name, label) in _SIZE_FIELDS.items():
        size = character.get_layer_size(layer)
        modifier = create_dim_span(say("  mod {modifier}", modifier=format_signed(sizes.compute_size_modifier(size))))
        yield _build_editable_item(character, name, label, serialize_exact(size), str(serialize_exact(size)), modifier)
    yield _build_editable_item(character, "streams", say("Streams"), character.streams, character.streams)


def _list_general_lines(world: World, character: Character) -> Iterator[Line | Item]:
    yield ""
    yield create_heading(say("Particulars"))
    yield _build_editable_item(character, "name", say("Name"), character.name, character.name)
    yield _build_editable_item(character, "side", say("Side"), character.side, create_side_span(world, character.side))
    yield _build_editable_item(character, "budget", say("Budget"), character.budget, character.budget)
    controller = say("yes") if character.controller else say("no")
    yield _build_editable_item(character, "controller", say("Controller"), character.controller, controller)
    yield _build_editable_item(
        character, "bound", say("Bound"), character.bound, say("yes") if character.bound else say("no")
    )


def _build_editable_item(character: Character, field_name: str, label: Message, value: object, *parts: Part) -> Item:
    """Return an indented line that shows `parts` and edits `field_name`, whose plain value is `value`."""
    line = DetailLayout(_NAME_WIDTH).create_line(label, *parts)
    return Item([" ", *line], create_edit_cell(character, field_name, value))


def _list_budget_lines(character: Character) -> Iterator[Line | Item]:
    spent = sheet.compute_total_price(character)
    remaining_souls = character.budget - spent
    style = TextStyle.GOOD if remaining_souls >= 0 else TextStyle.BAD
    souls = Span(
        f"{format_compact_number(spent, 7)}/{format_compact_number(character.budget, 7)}",
        TextStyle.STRONG,
        _GAUGE_WIDTH + _POINTS_WIDTH,
        True,
    )
    yield Item(
        [Span(say("Souls"), TextStyle.HEADING, _LABEL_WIDTH), souls],
        create_edit_cell(character, "budget", character.budget),
    )
    yield [
        Span(
            say("unspent") if remaining_souls >= 0 else say("over budget"),
            TextStyle.DIM if remaining_souls >= 0 else style,
            _LABEL_WIDTH,
        ),
        Gauge(remaining_souls, character.budget, _GAUGE_WIDTH, style),
        Span(format_compact_number(abs(remaining_souls), _POINTS_WIDTH - 1), style, _POINTS_WIDTH, True),
    ]


def _list_pool_items(character: Character) -> Iterator[Item]:
    for pool in Pool:
        current_points, max_points = (
            sheet.compute_current_points(character, pool),
            sheet.compute_max_points(character, pool),
        )
        cell = EditableCell("points", {"who": character.id, "pool": pool.value}, "points", current_points)
        yield Item(_build_gauge_line(pool, current_points, max_points), cell)


def _list_derived_lines(character_unit: CharacterUnit) -> Iterator[Line]:
    character = character_unit.combatant
    yield _build_two_value_line(say("Attack"), say("damage"), say("reach"), TextStyle.DIM)
    for power, label in _ATTACK_LABELS.items():
        attack = character_unit.build_attack(power)
        damage = format_compact_number(sum(strike.amount for strike in attack.strikes), 6)
        yield _build_two_value_line(
            attack.weapons[0].name if attack.weapons else label, damage, _format_metres(attack.reach)
        )
    yield _build_two_value_line(say("Thrown"), "", _format_metres(character_unit.throwing_reach))
    yield _build_one_value_line(say("Initiative"), format_signed(character_unit.initiative))
    yield _build_one_value_line(say("Mental actions"), character.streams)
    yield _build_one_value_line(say("Damage threshold"), format_compact_number(character_unit.mitigation.threshold, 8))
    yield _build_one_value_line(say("Load, kg"), format_compact_number(sheet.compute_load_kg(character), 8))
    yield _build_one_value_line(say("Struck first"), sizes.get_outer_layer(character))


def _format_metres(distance: Fraction | int) -> Message:
    return say("{distance} m", distance=format_compact_number(distance, 5))


def _build_two_value_line(label: Value, first: Value, second: Value, style: TextStyle = TextStyle.PLAIN) -> Line:
    return [Span(label, TextStyle.DIM, _LABEL_WIDTH), Span(first, style, 7, True), Span(second, style, 8, True)]


def _build_one_value_line(label: Message, value: Value) -> Line:
    return [Span(label, TextStyle.DIM, 17), Span(value, TextStyle.PLAIN, 9, True)]
