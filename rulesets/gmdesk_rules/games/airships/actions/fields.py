"""The field types of the skirmish's actions."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from gmdesk_rules.engine.state.kinds import ChoiceField, FieldType
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.airships.queries.vessels import AirshipVessel
from gmdesk_rules.games.airships.rules.paths import parse_path
from gmdesk_rules.games.airships.state.designs import MAX_ALTITUDE, FiringArc


def create_mount_field(vessel: AirshipVessel) -> ChoiceField:
    return ChoiceField({name: name for name in sorted(vessel.design.mounts)}, say("mount"))


class ArcField(ChoiceField):
    """A choice of arc that completes to `bearing_arcs`. Any other arc can still be typed and forced."""

    def __init__(self, bearing_arcs: Sequence[FiringArc]) -> None:
        super().__init__({arc.value: arc.label for arc in FiringArc}, say("arc"))
        self._bearing_arcs = bearing_arcs

    def get_completions(self, text: str, world: World) -> Iterator[str]:
        return (
            super().get_completions(text, world)
            if text
            else (self.format_value(arc.value, world) for arc in self._bearing_arcs)
        )


class FlightPathField(FieldType):
    hint = say("path, such as 3 r45 2")

    def parse_text(self, text: str, world: World) -> str:
        parse_path(text)
        return " ".join(text.split())


PathText = Annotated[str, FlightPathField(), field("Path", "3 ahead, b2 astern, r45 or l45 turn")]


TargetAltitude = Annotated[int | None, field("Altitude", "The level to end on.", ge=0, le=MAX_ALTITUDE)]
