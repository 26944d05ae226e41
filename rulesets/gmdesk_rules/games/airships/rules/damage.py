"""Rows of boxes: which row a hit strikes, and how many working boxes remain."""

from collections.abc import Mapping

from gmdesk_rules.games.airships.state.boxes import WORKING_BOX, SheetSection
from gmdesk_rules.games.airships.state.designs import AirshipDesign

RUNAWAY_THRESHOLD = 6
CONTROL_THRESHOLD = 5
CRASH_SURVIVAL_THRESHOLD = 6


def get_section_for_face(face: int) -> SheetSection:
    """Return the row that the d6 result `face` selects (AS-10)."""
    return list(SheetSection)[face - 1]


def find_section_to_strike(
    design: AirshipDesign, struck_counts: Mapping[SheetSection, int], rolled_section: SheetSection
) -> SheetSection | None:
    """Return `rolled_section`, or the frame if that row is fully struck, or None if the frame is too (AS-10)."""
    candidates = (rolled_section, SheetSection.FRAME)
    return next(
        (section for section in candidates if struck_counts.get(section, 0) < len(design.get_boxes(section))), None
    )


def count_working_boxes(boxes: str, struck_count: int = 0) -> int:
    """Return the number of working boxes in `boxes` after the first `struck_count`."""
    return boxes[struck_count:].count(WORKING_BOX)


def scale_by_working_boxes(full_value: int, boxes: str, struck_count: int) -> int:
    """Return the speed or lift `full_value` scaled by the fraction of working boxes left, rounded up (AS-11)."""
    working_count = count_working_boxes(boxes, struck_count)
    return -(-full_value * working_count // count_working_boxes(boxes)) if working_count else 0
