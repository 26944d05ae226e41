"""Shading of circular areas of the world map, for map layers and previews."""

from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.views.panes import Shade

_MAX_SHADED_RADIUS = 40
"""No screen shows a circle with a larger radius."""


def shade_circle(centre: Hex, radius: int, shade: Shade) -> dict[Hex, Shade]:
    return dict.fromkeys(centre.iterate_within(min(radius, _MAX_SHADED_RADIUS)), shade) if radius else {}
