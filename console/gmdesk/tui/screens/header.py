"""The two header rows: the status and the tabs."""

from collections.abc import Iterator, Sequence

from gmdesk.presenters.tabs import TAB_HOTKEYS, Tab
from gmdesk.rendering.segments import SegmentRow, fit_to_width, highlight_row, measure_row, render_line
from gmdesk_rules.engine.campaign.core import Campaign
from gmdesk_rules.engine.loader import get_games
from gmdesk_rules.engine.orders.submissions import get_submission_status
from gmdesk_rules.engine.reports.readers import get_reader_name
from gmdesk_rules.engine.state.core import CampaignSettings, Side, Stop
from gmdesk_rules.engine.text import Message, Value, say
from gmdesk_rules.engine.views.lines import Span, TextStyle, get_side_style

_MIN_NAME_WIDTH = 4


def draw_status_row(campaign: Campaign, viewer: Side | None, game: str, width: int) -> SegmentRow:
    """Return each game's time, that of `game` first, and at the right the pending items or the name of `viewer`."""
    world = campaign.world
    if viewer:
        right = highlight_row(
            render_line(Span(say(" view: {side} ", side=viewer.name), get_side_style(world, viewer.id)))
        )
    else:
        right = render_line(Span(" " + " · ".join(map(str, _list_pending_items(campaign))) + " ", TextStyle.WARN))
    right = fit_to_width(right, min(measure_row(right), width * 3 // 5))
    left_width = width - measure_row(right)
    first, *others = sorted(get_games(world).rulesets, key=lambda ruleset: ruleset.id != game)
    name, left = (
        render_line(Span(f" {world.get_singleton(CampaignSettings).name}", TextStyle.STRONG)),
        render_line(f" · {first.status(world)}"),
    )
    name = fit_to_width(name, min(measure_row(name), max(left_width - measure_row(left), _MIN_NAME_WIDTH + 1)))
    for status in (render_line(f" · {other.status(world)}") for other in others):
        left += status if measure_row(name + left + status) <= left_width else []
    return fit_to_width(name + left, left_width) + right


def _list_pending_items(campaign: Campaign) -> Iterator[Message]:
    world = campaign.world
    sides = dict.fromkeys(stop.side for stop in world[Stop])
    pending_names: list[Value] = [world[Side].get_name(side) if side else say("master") for side in sides]
    pending_names += (
        [campaign.state_file.path.name] if campaign.state_file.conflict or campaign.state_file.read_error else []
    )
    if pending_names:
        yield say("waiting: {who}", who=pending_names)
    orders = get_submission_status(world)
    if missing := [get_reader_name(world, side) for side, has_submitted in orders.items() if not has_submitted]:
        yield say("orders due: {who}", who=missing)


def draw_tab_labels(tabs: Sequence[Tab], current_index: int, width: int) -> list[SegmentRow]:
    """Return one label for each tab. If the titles do not fit in `width`, the last tabs show only their keys."""
    keys = [str((index + 1) % 10) if index < 10 else TAB_HOTKEYS.get(tab.id, "·") for index, tab in enumerate(tabs)]
    key_labels = [render_line(Span(f" {key}", TextStyle.CYAN)) for key in keys]
    for gap in (" ", ""):
        labels = [key + render_line(f" {tab.title}{gap}") for key, tab in zip(key_labels, tabs, strict=True)]
        labels[current_index] = render_line("" if gap else " ") + highlight_row(
            render_line(Span(f"{gap}{keys[current_index]} {tabs[current_index].title}{gap}", TextStyle.CYAN))
        )
        if sum(map(measure_row, labels)) <= width:
            return labels
    for index in reversed(range(len(tabs))):
        if index != current_index and sum(map(measure_row, labels)) > width:
            labels[index] = key_labels[index]
    return labels
