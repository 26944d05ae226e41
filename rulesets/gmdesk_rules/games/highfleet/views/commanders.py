"""The commanders' section of the Characters pane."""

from functools import partial

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.details import create_dim_span, create_heading
from gmdesk_rules.engine.views.lines import Gauge, Line, Part, Span, TextStyle, create_side_span, get_side_style
from gmdesk_rules.engine.views.panes import Column, Detail, EditableCell, Item, Listing, Shortcut, create_edit_cell
from gmdesk_rules.games.highfleet.messages.commanders import describe_afflictions, describe_class_bonuses
from gmdesk_rules.games.highfleet.queries.sides import list_loyal_fleets
from gmdesk_rules.games.highfleet.rules.morale import get_strain_threshold
from gmdesk_rules.games.highfleet.state.commanders import MAX_STANDING, Commander, CommanderClass, Trait
from gmdesk_rules.games.highfleet.state.fleets import MAX_MORALE, Ship
from gmdesk_rules.games.highfleet.views.layout import EMPTY_SPAN, LAYOUT, build_notes_lines

_POLE_WIDTH = 12
_SHORTCUTS = (Shortcut("m", "deed", say("decision")), Shortcut("g", "gold", say("gold")))


def build_commander_listings(world: World, viewer: Side | None = None) -> list[Listing[Commander]]:
    def build_row(commander: Commander) -> list[Line]:
        return [Span(commander.name, get_side_style(world, commander.side))]

    ids = [commander.id for commander in world[Commander].where(side=viewer.id)] if viewer else None
    detail = partial(_build_commander_detail, world, viewer)
    return [Listing(Commander, [Column(say("Commander"))], build_row, detail, _SHORTCUTS, "enlist", ids)]


def _build_commander_detail(world: World, viewer: Side | None, commander: Commander) -> Detail:
    commander_class, flagship = (
        world[CommanderClass].get(commander.commander_class),
        world[Ship].get(commander.flagship),
    )
    lines: list[Line | Item] = [
        LAYOUT.create_line(say("Side"), create_side_span(world, commander.side)),
        *(LAYOUT.create_line(say("State"), Span(state, TextStyle.BAD)) for state in describe_afflictions(commander)),
        Item(
            LAYOUT.create_line(say("Class"), commander_class.name if commander_class else EMPTY_SPAN),
            create_edit_cell(commander, "commander_class", commander.commander_class),
        ),
        *(
            LAYOUT.create_line("", create_dim_span(bonus))
            for bonus in (describe_class_bonuses(commander_class) if commander_class else ())
        ),
        Item(
            LAYOUT.create_line(say("Gold"), Span(commander.gold, TextStyle.STRONG)),
            create_edit_cell(commander, "gold", commander.gold),
        ),
        Item(
            LAYOUT.create_line(say("Flagship"), flagship.name if flagship else EMPTY_SPAN),
            create_edit_cell(commander, "flagship", commander.flagship),
        ),
        "",
        create_heading(say("Traits")),
        *(_build_trait_item(commander, trait) for trait in world[Trait]),
        "",
        create_heading(say("Morale")),
    ]
    for fleet in list_loyal_fleets(world, commander.side):
        line: list[Part] = [Span(fleet.name, width=20), Gauge(fleet.morale, MAX_MORALE, 10), f" {fleet.morale}"]
        lines.append(Item(line, create_edit_cell(fleet, "morale", fleet.morale), subjects=[fleet]))
    return Detail(commander.name, [*lines, "", *build_notes_lines(commander, commander.notes, viewer)])


def _build_trait_item(commander: Commander, trait: Trait) -> Item:
    standing, strain = commander.traits.get(trait.id, 0), commander.strain.get(trait.id, 0)
    scale = "─".join(
        "●" if step == standing else "┼" if step == 0 else "○" for step in range(-MAX_STANDING, MAX_STANDING + 1)
    )
    line: list[Part] = [
        Span(trait.low, TextStyle.STRONG if standing < 0 else TextStyle.DIM, _POLE_WIDTH),
        f"{scale}  ",
        Span(trait.high, TextStyle.STRONG if standing > 0 else TextStyle.DIM, _POLE_WIDTH),
    ]
    if strain:
        line.append(
            Span(say("{points}/{needed} against", points=strain, needed=get_strain_threshold(standing)), TextStyle.WARN)
        )
    return Item(line, EditableCell("reputation", {"commander": commander.id, "trait": trait.id}, "standing", standing))
