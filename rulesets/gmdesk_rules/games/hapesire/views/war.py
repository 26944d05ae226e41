"""The War pane: space battles with their tables, and the six slots of the war phase."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, Value, say
from gmdesk_rules.engine.views.details import create_dim_span, create_heading
from gmdesk_rules.engine.views.lines import Line, Span, TextStyle
from gmdesk_rules.engine.views.panes import Column, Detail, Item, Listing, Shortcut, View
from gmdesk_rules.games.hapesire import messages
from gmdesk_rules.games.hapesire.queries.combatants import SpaceCombatant, build_combatants
from gmdesk_rules.games.hapesire.state.battles import FireExchange, SpaceBattle
from gmdesk_rules.games.hapesire.state.calendar import Engagement, SpaceCalendar, WarSlot
from gmdesk_rules.games.hapesire.state.forces import Army
from gmdesk_rules.games.hapesire.views.fleets import build_roster_lines
from gmdesk_rules.games.hapesire.views.layout import build_notes_lines, create_warning_span
from gmdesk_rules.games.hapesire.views.viewer import EmpireViewer

_NEXT_SLOT_SHORTCUT = Shortcut("s", "slot", say("next slot"), at_once=True)
_DAMAGE_COLUMNS = (
    (say("Class"), 15),
    (say("Units"), 6),
    (say("Pool"), 5),
    (say("Focus"), 6),
    (say("Steps"), 6),
    (say("Lost"), 6),
)


def build_war_view(world: World, side: Side | None = None) -> View:
    viewer = EmpireViewer(world, side)
    battles = Listing(
        SpaceBattle,
        [Column(say("Space battle")), Column(say("Stage"), 5, right=True)],
        _build_battle_row,
        partial(_build_battle_detail, viewer),
        [
            Shortcut("f", "stage", say("fight")),
            Shortcut("g", "barrage", say("long range")),
            Shortcut("b", "boarding", say("board")),
            Shortcut("m", "ramming", say("ram")),
            _NEXT_SLOT_SHORTCUT,
        ],
        ids=[battle.id for battle in list_visible_battles(viewer)],
    )
    slots = Listing(
        WarSlot,
        [Column(say("Slot"), 4), Column(say("War phase"))],
        partial(_build_slot_row, viewer),
        partial(_build_slot_detail, viewer),
        [_NEXT_SLOT_SHORTCUT, Shortcut("a", "clash", say("attack")), Shortcut("i", "invade", say("invade"))],
        creation_verb="clash",
    )
    return [battles, slots]


def list_visible_battles(viewer: EmpireViewer) -> list[SpaceBattle]:
    """Return the battles that `viewer` can see: the active ones first, then the most recent."""
    battles = [battle for battle in viewer.world[SpaceBattle] if viewer.can_see_any(battle.aggressor, battle.opponent)]
    return sorted(battles, key=lambda battle: (battle.over, -battle.turn, battle.name))


def _build_battle_row(battle: SpaceBattle) -> list[Line]:
    if battle.over:
        return [create_dim_span(battle.name), create_dim_span(say("over"))]
    return [Span(battle.name, TextStyle.WARN), battle.stage + 1]


def _build_battle_detail(viewer: EmpireViewer, battle: SpaceBattle) -> Detail:
    world = viewer.world
    lines: list[Line | Item] = [Span(messages.format_battle_state(battle), TextStyle.STRONG)]
    sides = () if battle.over else build_combatants(world, battle)
    if battle.over:
        lines += [messages.format_force_losses(force) for force in (battle.attack, battle.defence)]
    for side in sides:
        if viewer.can_see_any(side.empire.id):
            lines += _build_combatant_lines(viewer, side)
    for exchange in sorted(world[FireExchange].where(battle=battle.id), key=lambda exchange: -exchange.stage):
        lines += _build_damage_table(exchange)
    armadas = [side.armada for side in sides if side.armada and viewer.is_master]
    return Detail(battle.name, [*lines, *build_notes_lines(viewer, battle)], related=armadas)


def _build_combatant_lines(viewer: EmpireViewer, side: SpaceCombatant) -> Iterator[Line | Item]:
    heading = Span(messages.format_force_losses(side.force), viewer.get_empire_style(side.empire.id))
    yield Item(heading, subjects=[side.armada] if side.armada else [])
    if side.force.cornered:
        yield create_warning_span(say("Cannot retreat"))
    yield from build_roster_lines(side.ships)


def _build_damage_table(exchange: FireExchange) -> Iterator[Line]:
    """Yield the table of how the damage and Focus of `exchange` were distributed (HP-05, HP-06)."""

    def build_row(cells: list[Value], style: TextStyle) -> Line:
        columns = enumerate(zip(cells, _DAMAGE_COLUMNS, strict=True))
        return [Span(cell, style, width, right=index > 0) for index, (cell, (_, width)) in columns]

    yield ""
    yield create_heading(messages.format_exchange_title(exchange))
    yield messages.format_exchange_totals(exchange)
    yield build_row([title for title, _ in _DAMAGE_COLUMNS], TextStyle.DIM)
    for share in exchange.shares:
        yield build_row(
            [share.target, share.units, share.pool, share.focus, share.steps, share.destroyed], TextStyle.PLAIN
        )


def _list_engagement_texts(viewer: EmpireViewer, slot: WarSlot) -> list[Message]:
    return [
        engagement.text
        for engagement in viewer.world[Engagement].where(slot=slot.number)
        if viewer.can_see_any(*engagement.empires)
    ]


def _list_armies_due(viewer: EmpireViewer, slot: WarSlot) -> list[Army]:
    wait = slot.number - viewer.world.get_singleton(SpaceCalendar).slot
    armies = viewer.world[Army].where(wait=wait) if wait > 0 else []
    return [army for army in armies if not army.is_present and viewer.can_see_any(army.empire)]


def _build_slot_row(viewer: EmpireViewer, slot: WarSlot) -> list[Line]:
    current_slot = viewer.world.get_singleton(SpaceCalendar).slot
    events: Iterator[Value] = chain(
        reversed(_list_engagement_texts(viewer, slot)), (f"→ {army.name}" for army in _list_armies_due(viewer, slot))
    )
    if slot.number == current_slot:
        return [Span(f"{slot.number} ●", TextStyle.STRONG), Span(next(events, say("now")))]
    style = TextStyle.DIM if slot.number < current_slot else TextStyle.PLAIN
    return [Span(slot.number, style), Span(next(events, "·"), style)]


def _build_slot_detail(viewer: EmpireViewer, slot: WarSlot) -> Detail:
    world = viewer.world
    lines: list[Line | Item] = [["• ", text] for text in _list_engagement_texts(viewer, slot)]
    lines += [
        Item(["→ ", messages.format_army_summary(world, army)], subjects=[army])
        for army in _list_armies_due(viewer, slot)
    ]
    title = messages.format_game_time(world.get_singleton(SpaceCalendar).turn, slot.number)
    return Detail(title, lines or [create_dim_span(say("Nothing is fought or due in this slot."))])
