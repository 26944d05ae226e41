"""The Empires pane: skills, technology, treasury and holdings."""

from functools import partial

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import format_signed, say
from gmdesk_rules.engine.views.details import create_dim_span
from gmdesk_rules.engine.views.lines import Line, Span
from gmdesk_rules.engine.views.panes import Column, Detail, Item, Listing, Shortcut, View
from gmdesk_rules.games.hapesire import messages
from gmdesk_rules.games.hapesire.queries.economy import compute_income, compute_revenue
from gmdesk_rules.games.hapesire.state.empires import Empire, EmpireSkill
from gmdesk_rules.games.hapesire.state.planets import Planet, Relation
from gmdesk_rules.games.hapesire.views.layout import (
    DETAIL_LAYOUT,
    build_notes_lines,
    build_section,
    create_warning_span,
)
from gmdesk_rules.games.hapesire.views.viewer import EmpireViewer

_NAME_WIDTH = 13
_SKILL_FIELDS = {EmpireSkill.WAR: "war", EmpireSkill.DIPLOMACY: "diplomacy", EmpireSkill.ECONOMY: "economy"}


def build_empires_view(world: World, side: Side | None = None) -> View:
    viewer = EmpireViewer(world, side)
    columns = [
        Column(say("Empire")),
        Column(say("W/D/E"), 8, right=True, spare=1),
        Column(say("Planets"), 7, right=True, spare=2),
        Column(say("PR"), 6, right=True),
    ]
    shortcuts = [Shortcut("t", "test", say("test")), Shortcut("o", "contact", say("contact"))]
    return [
        Listing(
            Empire,
            columns,
            partial(_build_empire_row, viewer),
            partial(_build_empire_detail, viewer),
            shortcuts,
            ids=viewer.empire_ids,
        )
    ]


def _build_empire_row(viewer: EmpireViewer, empire: Empire) -> list[Line]:
    return [
        viewer.create_empire_span(empire.id),
        "/".join(str(empire.get_skill_modifier(skill)) for skill in EmpireSkill),
        len(viewer.world[Planet].where(owner=empire.id)),
        empire.resources,
    ]


def _build_empire_detail(viewer: EmpireViewer, empire: Empire) -> Detail:
    world = viewer.world
    planets = [
        Item(
            [Span(planet.name, width=_NAME_WIDTH), messages.format_resources(compute_income(world, planet))],
            subjects=[planet],
        )
        for planet in world[Planet].where(owner=empire.id)
    ]
    relations = [
        Item(
            [
                Span(messages.format_location(world, relation.planet), width=_NAME_WIDTH),
                Span(messages.format_standing(relation)),
            ],
            subjects=[world[Planet][relation.planet]] if viewer.is_master else [],
        )
        for relation in world[Relation].where(empire=empire.id)
    ]
    lines: list[Line | Item] = [
        *map(create_warning_span, messages.list_empire_penalties(empire)),
        DETAIL_LAYOUT.create_setting(empire, "resources", say("PR")),
        DETAIL_LAYOUT.create_line(
            say("A turn"), format_signed(sum(compute_revenue(world, empire))), create_dim_span(say(" with tribute"))
        ),
        *(_build_skill_item(empire, skill) for skill in EmpireSkill),
        DETAIL_LAYOUT.create_setting(empire, "drive", say("Drive")),
        DETAIL_LAYOUT.create_setting(empire, "armour", say("Armour")),
        DETAIL_LAYOUT.create_setting(empire, "force_fields", say("Force fields")),
        *(
            [
                DETAIL_LAYOUT.create_setting(
                    empire, "captives", say("Captives"), messages.format_millions(empire.captives)
                )
            ]
            if empire.captives
            else []
        ),
        *build_section(say("Planets"), planets),
        *build_section(say("Relations"), relations),
        *build_notes_lines(viewer, empire),
    ]
    return Detail(empire.name, lines)


def _build_skill_item(empire: Empire, skill: EmpireSkill) -> Item:
    item = DETAIL_LAYOUT.create_setting(
        empire, _SKILL_FIELDS[skill], skill, format_signed(empire.get_skill_modifier(skill))
    )
    return item._replace(roll={"empire": empire.id, "skill": skill.value})
