"""The Fleets pane: armadas, then armies."""

from collections.abc import Iterator
from functools import partial

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.details import create_dim_span, create_heading
from gmdesk_rules.engine.views.lines import Gauge, Line, Span, TextStyle
from gmdesk_rules.engine.views.panes import Column, Detail, Item, Listing, Shortcut, View
from gmdesk_rules.games.hapesire import messages
from gmdesk_rules.games.hapesire.queries.armies import build_troop_counts
from gmdesk_rules.games.hapesire.queries.fleets import build_fleet, find_active_battle
from gmdesk_rules.games.hapesire.rules import ground, ships
from gmdesk_rules.games.hapesire.rules.ships import ShipCounts, StarshipState, StarshipStatus
from gmdesk_rules.games.hapesire.state.battles import BattleDuty
from gmdesk_rules.games.hapesire.state.catalogue import SizeClass
from gmdesk_rules.games.hapesire.state.forces import Armada, Army, ArmyPosture
from gmdesk_rules.games.hapesire.views.layout import DETAIL_LAYOUT, build_notes_lines, create_warning_span
from gmdesk_rules.games.hapesire.views.viewer import EmpireViewer

_NAME_WIDTH = 14
_STATUS_STYLES = {
    StarshipStatus.SOUND: TextStyle.DIM,
    StarshipStatus.BREACHED: TextStyle.WARN,
    StarshipStatus.DAMAGED: TextStyle.BAD,
}
_POSTURE_MARKS = {
    ArmyPosture.RAISING: "+ ",
    ArmyPosture.TRAVELLING: "→ ",
    ArmyPosture.PLOTTING: "? ",
    ArmyPosture.PARTISANS: "! ",
}


def build_fleets_view(world: World, side: Side | None = None) -> View:
    viewer = EmpireViewer(world, side)
    shared_columns = [
        Column(say("Empire"), 8),
        Column(say("Planet"), 9),
        Column(say("Units"), 5, right=True, spare=1),
        Column(say("Str."), 4, right=True),
    ]
    armadas = Listing(
        Armada,
        [Column(say("Armada")), *shared_columns],
        partial(_build_armada_row, viewer),
        partial(_build_armada_detail, viewer),
        [
            Shortcut("a", "clash", say("attack")),
            Shortcut("m", "jump", say("move")),
            Shortcut("b", "bombard", say("bombard")),
            Shortcut("f", "refit", say("repair")),
        ],
        ids=viewer.list_visible_ids(Armada, "empire"),
    )
    armies = Listing(
        Army,
        [Column(say("Army")), *shared_columns],
        partial(_build_army_row, viewer),
        partial(_build_army_detail, viewer),
        [
            Shortcut("i", "invade", say("invade")),
            Shortcut("m", "dispatch", say("move")),
            Shortcut("p", "plunder", say("plunder")),
        ],
        ids=viewer.list_visible_ids(Army, "empire"),
    )
    return [armadas, armies]


def _format_name(viewer: EmpireViewer, force: Armada | Army, unit_count: int) -> Line:
    """Return the name of `force`, dimmed and marked with × if it has no units."""
    return Span(force.name, viewer.get_empire_style(force.empire)) if unit_count else create_dim_span(f"× {force.name}")


def _build_armada_row(viewer: EmpireViewer, armada: Armada) -> list[Line]:
    fleet = build_fleet(viewer.world, armada)
    location = Span(messages.format_location(viewer.world, armada.at)) if armada.at else create_dim_span("–")
    name = _format_name(viewer, armada, fleet.total())
    return [name, viewer.create_empire_span(armada.empire), location, fleet.total(), ships.compute_mean_strength(fleet)]


def _build_armada_detail(viewer: EmpireViewer, armada: Armada) -> Detail:
    world = viewer.world
    fleet, battle = build_fleet(world, armada), find_active_battle(world, armada.id)
    low, high = ships.compute_strength_range(fleet)
    lines: list[Line | Item] = [
        DETAIL_LAYOUT.create_line(say("Empire"), viewer.create_empire_span(armada.empire)),
        DETAIL_LAYOUT.create_setting(armada, "at", say("Planet"), messages.format_location(world, armada.at)),
        DETAIL_LAYOUT.create_line(
            say("Strength"), ships.compute_mean_strength(fleet), create_dim_span(f"  {low}–{high}")
        ),
        DETAIL_LAYOUT.create_line(say("Focus"), ships.compute_total_focus(fleet)),
        DETAIL_LAYOUT.create_line(say("Repairs"), messages.format_resources(ships.compute_repair_cost(fleet))),
        create_heading(say("Ships")),
        *build_roster_lines(fleet),
        *build_notes_lines(viewer, armada),
    ]
    if battle:
        lines.insert(0, create_warning_span(say("In battle: {name}", name=battle.name)))
    elif armada.busy:
        lines.insert(0, create_dim_span(say("Has fought in this slot")))
    return Detail(armada.name, lines, related=[battle] if battle else [])


def build_roster_lines(fleet: ShipCounts) -> Iterator[Line]:
    """Yield a line for each ship state in `fleet`, the largest ships first, with a gauge of its remaining steps."""
    sizes = list(SizeClass)
    for ship in sorted(fleet, key=lambda ship: (-sizes.index(ship.design.size), ship.design.name, -ship.steps)):
        state = messages.format_ship_condition(ship) if ship.duty is BattleDuty.FIGHTING else ship.duty
        yield [
            Span(fleet[ship], TextStyle.STRONG, 3, right=True),
            " ",
            Span(ship.design.name, width=_NAME_WIDTH),
            " ",
            Gauge(ship.steps, StarshipState.get_idle_instance(ship.design).steps, 5),
            " ",
            Span(state, _STATUS_STYLES[ship.status]),
        ]


def _build_army_row(viewer: EmpireViewer, army: Army) -> list[Line]:
    troops = build_troop_counts(viewer.world, [army.units])
    return [
        _format_name(viewer, army, ground.count_units(troops)),
        viewer.create_empire_span(army.empire),
        [_POSTURE_MARKS.get(army.posture, ""), Span(messages.format_location(viewer.world, army.at))],
        ground.count_units(troops),
        int(ground.sum_troop_dice(troops).mean),
    ]


def _build_army_detail(viewer: EmpireViewer, army: Army) -> Detail:
    world = viewer.world
    troops = build_troop_counts(world, [army.units])
    lines: list[Line | Item] = [
        DETAIL_LAYOUT.create_line(say("Empire"), viewer.create_empire_span(army.empire)),
        DETAIL_LAYOUT.create_setting(army, "at", say("Planet"), messages.format_location(world, army.at)),
        DETAIL_LAYOUT.create_line(say("Posture"), Span(messages.format_posture(world, army))),
        DETAIL_LAYOUT.create_line(say("Strength"), str(ground.sum_troop_dice(troops))),
        create_heading(say("Troops")),
    ]
    for troop, count in troops:
        statistics = say("{strength}, {hit_points} hp", strength=troop.strength, hit_points=troop.hit_points)
        lines.append(
            [
                Span(count, TextStyle.STRONG, 3, right=True),
                " ",
                Span(troop.name, width=_NAME_WIDTH),
                " ",
                create_dim_span(statistics),
            ]
        )
    if army.busy and army.is_present:
        lines.insert(0, create_dim_span(say("Has fought in this slot")))
    return Detail(army.name, [*lines, *build_notes_lines(viewer, army)])
