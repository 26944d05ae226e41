"""The Planets pane: planets, then the relations of empires with the primitive ones."""

from collections.abc import Iterator
from functools import partial

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.details import create_dim_span
from gmdesk_rules.engine.views.lines import Line, Span, TextStyle
from gmdesk_rules.engine.views.panes import Column, Detail, Item, Listing, Shortcut, View
from gmdesk_rules.games.hapesire import messages
from gmdesk_rules.games.hapesire.queries.armies import count_defenders
from gmdesk_rules.games.hapesire.queries.economy import (
    compute_contentment,
    compute_efficiency,
    compute_income,
    compute_tribute,
)
from gmdesk_rules.games.hapesire.queries.empires import find_protectorate
from gmdesk_rules.games.hapesire.state.catalogue import BuildingType, Civilisation, TroopType
from gmdesk_rules.games.hapesire.state.empires import Empire
from gmdesk_rules.games.hapesire.state.forces import Armada, Army
from gmdesk_rules.games.hapesire.state.planets import Planet, Relation, Standing
from gmdesk_rules.games.hapesire.views.layout import (
    DETAIL_LAYOUT,
    build_notes_lines,
    build_section,
    create_warning_span,
)
from gmdesk_rules.games.hapesire.views.viewer import EmpireViewer

_CONTACT_SHORTCUT = Shortcut("o", "contact", say("contact"))
_ANNEX_SHORTCUT = Shortcut("a", "annex", say("annex"))


def build_planets_view(world: World, side: Side | None = None) -> View:
    viewer = EmpireViewer(world, side)
    planets = Listing(
        Planet,
        [
            Column(say("Planet")),
            Column(say("Owner"), 9),
            Column(say("People"), 7, right=True, spare=2),
            Column(say("WP"), 4, right=True),
            Column(say("PR"), 3, right=True),
            Column(say("Units"), 5, right=True, spare=1),
        ],
        partial(_build_planet_row, viewer),
        partial(_build_planet_detail, viewer),
        [
            _CONTACT_SHORTCUT,
            _ANNEX_SHORTCUT,
            Shortcut("i", "invade", say("invade")),
            Shortcut("b", "bombard", say("bombard")),
            Shortcut("p", "plunder", say("plunder")),
            Shortcut("g", "enlighten", say("enlighten")),
        ],
        ids=viewer.list_visible_ids(Planet, "owner"),
    )
    relations = Listing(
        Relation,
        [Column(say("Relation")), Column(say("Empire"), 9), Column(say("Standing"), 15)],
        lambda one: [
            Span(messages.format_location(world, one.planet)),
            viewer.create_empire_span(one.empire),
            Span(one.standing),
        ],
        partial(_build_relation_detail, viewer),
        [_CONTACT_SHORTCUT, _ANNEX_SHORTCUT],
        ids=viewer.list_visible_ids(Relation, "empire"),
    )
    return [planets, relations]


def _build_planet_row(viewer: EmpireViewer, planet: Planet) -> list[Line]:
    world = viewer.world
    has_warnings = any(messages.list_planet_warnings(world, planet))
    return [
        [Span(planet.name, viewer.get_empire_style(planet.owner)), Span(" !" if has_warnings else "", TextStyle.WARN)],
        viewer.create_empire_span(planet.owner),
        messages.format_millions(round(planet.population)),
        f"{compute_efficiency(planet)}%",
        compute_income(world, planet),
        count_defenders(world, planet),
    ]


def _build_planet_detail(viewer: EmpireViewer, planet: Planet) -> Detail:
    world = viewer.world
    armies = [army for army in world[Army].where(at=planet.id) if viewer.can_see_any(army.empire)]
    armadas = [armada for armada in world[Armada].where(at=planet.id) if viewer.can_see_any(armada.empire)]
    forces: list[Army | Armada] = [*armadas, *armies]
    lines = [
        *map(create_warning_span, messages.list_planet_warnings(world, planet)),
        *_build_planet_statistics(viewer, planet),
        *build_section(say("Here"), [_build_force_item(viewer, force) for force in forces]),
        *build_notes_lines(viewer, planet),
    ]
    foreign = [force for force in forces if force.empire != planet.owner]
    visitors = [world[Empire][force.empire] for force in foreign if force.empire]
    return Detail(planet.name, lines, related=[*foreign, *visitors])


def _build_planet_statistics(viewer: EmpireViewer, planet: Planet) -> Iterator[Line | Item]:
    world = viewer.world
    yield DETAIL_LAYOUT.create_setting(planet, "owner", say("Owner"), messages.format_empire_name(world, planet.owner))
    if planet.civilisation:
        yield DETAIL_LAYOUT.create_line(say("Civilisation"), world[Civilisation].get_name(planet.civilisation))
    if protectorate := find_protectorate(world, planet.id):
        yield DETAIL_LAYOUT.create_line(say("Protector"), viewer.create_empire_span(protectorate.empire))
    yield DETAIL_LAYOUT.create_setting(
        planet, "population", say("Population"), messages.format_millions(planet.population)
    )
    yield DETAIL_LAYOUT.create_setting(planet, "pp", say("PP"))
    yield DETAIL_LAYOUT.create_setting(
        planet,
        "efficiency",
        say("WP"),
        _format_penalized_percent(planet.efficiency, compute_efficiency(planet)),
    )
    contentment = _format_penalized_percent(planet.contentment, compute_contentment(world, planet))
    yield DETAIL_LAYOUT.create_setting(planet, "contentment", say("Contentment"), contentment)
    yield DETAIL_LAYOUT.create_line(say("Income"), messages.format_resources(compute_income(world, planet)))
    if planet.enlightening:
        yield DETAIL_LAYOUT.create_line(say("Next"), messages.format_pending_enlightenment(planet))
    yield DETAIL_LAYOUT.create_setting(
        planet, "garrison", say("Garrison"), messages.format_counts(world, TroopType, planet.garrison)
    )
    yield DETAIL_LAYOUT.create_setting(
        planet, "buildings", say("Buildings"), messages.format_counts(world, BuildingType, planet.buildings)
    )
    yield DETAIL_LAYOUT.create_line(say("Position"), f"{planet.x}, {planet.y}")
    if viewer.is_master and planet.unrest:
        yield DETAIL_LAYOUT.create_setting(planet, "unrest", say("Unrest"), f"{planet.unrest}%")


def _format_penalized_percent(base: int, effective: int) -> str:
    return f"{effective}%" if effective == base else f"{effective}% ({base} - {base - effective})"


def _build_force_item(viewer: EmpireViewer, force: Army | Armada) -> Item:
    counts = force.units if isinstance(force, Army) else force.ships
    state = force.posture if isinstance(force, Army) else say("in orbit")
    summary = say(" ×{count}, {state}", count=sum(counts.values()), state=state)
    return Item([Span(force.name, viewer.get_empire_style(force.empire)), create_dim_span(summary)], subjects=[force])


def _build_relation_detail(viewer: EmpireViewer, relation: Relation) -> Detail:
    world = viewer.world
    lines: list[Line | Item] = [
        DETAIL_LAYOUT.create_line(say("Empire"), viewer.create_empire_span(relation.empire)),
        DETAIL_LAYOUT.create_setting(relation, "standing", say("Standing"), relation.standing),
        DETAIL_LAYOUT.create_setting(relation, "freighters", say("Freighters")),
    ]
    if relation.standing is Standing.PROTECTORATE:
        tribute = say("{share}%: {amount} PR", share=relation.share, amount=compute_tribute(world, relation))
        lines += [
            DETAIL_LAYOUT.create_setting(relation, "share", say("Tribute"), tribute),
            DETAIL_LAYOUT.create_setting(relation, "turns", say("Turns")),
            "",
            messages.format_annexation_progress(relation),
        ]
    related = [world[Planet][relation.planet], world[Empire][relation.empire]] if viewer.is_master else []
    return Detail(messages.format_location(world, relation.planet), lines, related=related)
