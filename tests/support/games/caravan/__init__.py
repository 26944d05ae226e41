"""A tiny game for the engine's tests. It is found as a folder, with no edit anywhere else."""

from gmdesk_rules.engine.ruleset import Ruleset
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.lines import Gauge, create_side_span
from gmdesk_rules.engine.views.panes import Column, Detail, Item, Listing, Pane, Shortcut, create_edit_cell
from gmdesk_rules.engine.views.report import Chapter

from .state import Calendar, Camel, Caravan, Ware


def build_caravans_view(world):
    def build_row(caravan):
        return [caravan.name, create_side_span(world, caravan.side), Gauge(caravan.water, 10, 5)]

    def build_detail(caravan):
        water = Item(say("Water {n}", n=caravan.water), create_edit_cell(caravan, "water", caravan.water))
        return Detail(caravan.name, [water, *(camel.name for camel in world[Camel].where(caravan=caravan.id))])

    columns = [Column(say("Caravan")), Column(say("Side"), 8), Column(say("Water"), 5)]
    return [Listing(Caravan, columns, build_row, build_detail, [Shortcut("t", "travel", say("travel"))])]


def format_day(world):
    return say("day {day}", day=world.get_singleton(Calendar).day)


def build_report(world, side):
    return [Chapter(say("Caravans"), [caravan.name for caravan in world[Caravan].where(side=side.id)])]


RULESET = Ruleset(
    id="caravan",
    title=say("Caravan"),
    prefix="cv",
    entities=(Calendar, Ware, Caravan, Camel),
    panes=(Pane("caravans", say("Caravans"), 10, build_caravans_view),),
    moment=format_day,
    status=format_day,
    report=build_report,
    turn=lambda world: 1 + world.get_singleton(Calendar).day // 100,
)
