"""Rows of boxes and a ship's condition, as both panes and the report draw them."""

from collections.abc import Iterator

from gmdesk_rules.engine.text import Message, say
from gmdesk_rules.engine.views.details import create_dim_span
from gmdesk_rules.engine.views.lines import Part, Span, TextStyle
from gmdesk_rules.engine.views.panes import EditableCell, Item
from gmdesk_rules.games.airships.queries.vessels import AirshipVessel, FlightCondition
from gmdesk_rules.games.airships.rules.damage import count_working_boxes
from gmdesk_rules.games.airships.state.boxes import ARMOUR_BOX, WORKING_BOX, SheetSection
from gmdesk_rules.games.airships.state.pieces import AirshipFate

_ROW_LABEL_WIDTH = 12
_INTACT_SYMBOLS = str.maketrans({ARMOUR_BOX: "○", WORKING_BOX: "●"})
_STRUCK_SYMBOLS = str.maketrans({ARMOUR_BOX: "·", WORKING_BOX: "×"})
_CONDITION_STYLES = {
    FlightCondition.FLYING: TextStyle.PLAIN,
    FlightCondition.LANDED: TextStyle.PLAIN,
    FlightCondition.DRIFTING: TextStyle.WARN,
}

LEGEND = say("○ armour  ● working  · × struck")


def format_boxes(boxes: str, struck_count: int = 0) -> str:
    """Return the symbols of the row `boxes`, with the first `struck_count` crossed out."""
    return boxes[:struck_count].translate(_STRUCK_SYMBOLS) + boxes[struck_count:].translate(_INTACT_SYMBOLS) or "–"


def create_row_label(section: SheetSection) -> Span:
    """Return the name of `section`, preceded by the d6 face that selects it."""
    return Span(say("{face} {row}", face=list(SheetSection).index(section) + 1, row=section), width=_ROW_LABEL_WIDTH)


def build_damage_rows(vessel: AirshipVessel, *, with_effects: bool) -> Iterator[Item]:
    """Yield the six rows of `vessel`. On each, + and - change the number of crossed-out boxes."""
    width = max(map(len, vessel.design.boxes.values()))
    for section in SheetSection:
        boxes, marked_count = vessel.design.get_boxes(section), vessel.count_marked_boxes(section)
        text, committed_count = format_boxes(boxes, marked_count), min(vessel.ship.struck.get(section, 0), marked_count)
        line: list[Part] = [
            create_row_label(section),
            create_dim_span(text[:committed_count]),
            Span(text[committed_count:marked_count], TextStyle.BAD),
            text[marked_count:],
        ]
        if with_effects:
            line += [" " * (width + 2 - len(text)), create_dim_span(format_section_effect(vessel, section))]
        yield Item(
            line, EditableCell("mark", {"ship": vessel.ship.id, "section": section.value}, "boxes", marked_count)
        )


def format_section_effect(vessel: AirshipVessel, section: SheetSection) -> Message:
    """Return the current and the full value of what `section` provides, such as speed (AS-11)."""
    design, working_count = vessel.design, vessel.count_working_boxes(section)
    match section:
        case SheetSection.ENGINE:
            return say("speed {now}/{full}", now=vessel.speed, full=design.speed)
        case SheetSection.LEVITATOR:
            return say("lift {now}/{full}", now=vessel.lift, full=design.lift)
        case SheetSection.HEAVY:
            return say(
                "guns {now}/{full}", now=vessel.working_guns.total() - vessel.pending_gun_losses, full=design.gun_count
            )
        case SheetSection.FRAME:
            return say("whole {now}/{full}", now=working_count, full=count_working_boxes(design.get_boxes(section)))
        case _:
            return say("dice {now}/{full}", now=working_count, full=count_working_boxes(design.get_boxes(section)))


def create_condition_span(condition: FlightCondition | AirshipFate) -> Span:
    return Span(
        condition,
        _CONDITION_STYLES.get(condition, TextStyle.BAD) if isinstance(condition, FlightCondition) else TextStyle.BAD,
    )


def build_pending_hits_warning(vessel: AirshipVessel) -> Iterator[Span]:
    """Yield a warning if `vessel` has hits that are not committed yet (AS-01)."""
    if pending_count := sum(vessel.ship.fresh.values()):
        yield Span(say("! Hits yet to count: {hits}", hits=pending_count), TextStyle.WARN)
