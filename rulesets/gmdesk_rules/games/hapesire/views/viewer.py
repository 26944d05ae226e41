"""Which empires' entities a view may show."""

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.models import Entity
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.views.lines import Span, TextStyle, get_side_style
from gmdesk_rules.games.hapesire import messages
from gmdesk_rules.games.hapesire.state.empires import Empire


class EmpireViewer:
    """The reader of a view. The master (`side` is None) sees everything; a side sees only its own empires' entities."""

    def __init__(self, world: World, side: Side | None) -> None:
        self.world = world
        self.is_master = side is None
        self.empire_ids = (
            world[Empire].ids if side is None else [empire.id for empire in world[Empire].where(side=side.id)]
        )

    def can_see_any(self, *empire_ids: str | None) -> bool:
        return self.is_master or any(empire in self.empire_ids for empire in empire_ids)

    def list_visible_ids(self, entity_type: type[Entity], owner_field: str) -> list[str] | None:
        """Return the ids of the entities whose `owner_field` is a visible empire, or None for all of them."""
        if self.is_master:
            return None
        entities = [
            entity for empire in self.empire_ids for entity in self.world[entity_type].where(**{owner_field: empire})
        ]
        return [entity.id for entity in sorted(entities, key=lambda entity: entity.display_name)]

    def get_empire_style(self, empire_id: str | None) -> TextStyle:
        side = self.world[Empire][empire_id].side if empire_id else None
        return get_side_style(self.world, side) if side else TextStyle.PLAIN

    def create_empire_span(self, empire_id: str | None) -> Span:
        return Span(
            messages.format_empire_name(self.world, empire_id),
            self.get_empire_style(empire_id) if empire_id else TextStyle.DIM,
        )
