"""References to entities whose names are unique only within a side."""

from collections.abc import Iterator

from gmdesk_rules.engine.errors import AmbiguousNameError
from gmdesk_rules.engine.name_index import NameIndex, NameMatch, truncate_text
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import Row
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Value, say

DEAD_MARK = "†"

_MAX_CANDIDATES = 12


class OwnedRef(Ref):
    """A reference that qualifies equal names by side, as `Marine (Umbra)`, and marks dead characters in its
    completions.
    """

    def parse_text(self, text: str, world: World) -> str:
        text = self._strip_dead_mark(text, world)
        if len(qualified := self._find_qualified_ids(text, world)) == 1:
            return qualified[0]
        try:
            return str(super().parse_text(text, world))
        except AmbiguousNameError:
            ids = self.get_name_index(world).find_matching_keys(text)
            candidates = [self._format_candidate(id, world) for id in ids[:_MAX_CANDIDATES]]
            candidates += ["…"] * (len(ids) > _MAX_CANDIDATES)
            reason = say("“{text}” could mean: {candidates}.", text=truncate_text(text), candidates=candidates)
            raise AmbiguousNameError(reason) from None

    def format_value(self, value: str, world: World) -> str:
        spelling = super().format_value(value, world)
        if spelling != f"@{value}":
            return spelling
        qualified = self._format_qualified_name(value, world)
        is_list_safe = not any(separator in qualified for separator in ",:\n")
        return qualified if is_list_safe and self._find_qualified_ids(qualified, world) == [value] else spelling

    def get_completions(self, text: str, world: World) -> Iterator[str]:
        ids = self._get_preferred_index(world).list_completions(self._strip_dead_mark(text, world))
        for id in sorted(ids, key=lambda id: self._is_dead(id, world)):
            yield (
                f"{self.format_value(id, world)} {DEAD_MARK}"
                if self._is_dead(id, world)
                else self.format_value(id, world)
            )

    def rate_name(self, text: str, world: World) -> NameMatch:
        text = self._strip_dead_mark(text, world)
        return NameMatch.EXACT if self._find_qualified_ids(text, world) else super().rate_name(text, world)

    def _strip_dead_mark(self, text: str, world: World) -> str:
        text = text.strip()
        has_mark = text.endswith(DEAD_MARK) and not self.get_name_index(world).find_exact_keys(text)
        return text.removesuffix(DEAD_MARK).strip() if has_mark else text

    def _find_qualified_ids(self, text: str, world: World) -> list[str]:
        """Return the ids that `text` names as `name (side)`. An entity whose own name is `text` takes precedence."""
        name, separator, qualifier = text.removesuffix(")").rpartition(" (")
        names = self.get_name_index(world)
        if not (separator and text.endswith(")")) or names.find_exact_keys(text):
            return []
        sides = _get_side_names(world).find_matching_keys(qualifier)
        return [id for id in names.find_exact_keys(name) if self._get_owner_row(id, world).get("side", "") in sides]

    def _format_qualified_name(self, id: str, world: World) -> str:
        side = _get_side_names(world).names[self._get_owner_row(id, world).get("side", "")]
        return f"{self.get_name_index(world).names[id]} ({side})"

    def _format_candidate(self, id: str, world: World) -> str:
        spelling = self.format_value(id, world)
        return f"{self.get_name_index(world).names[id]} ({spelling})" if spelling == f"@{id}" else spelling

    def _is_dead(self, id: str, world: World) -> bool:
        return bool(self._get_owner_row(id, world).get("fate", "alive") != "alive")

    def _get_owner_row(self, id: str, world: World) -> Row:
        """Return the saved row that has the side of `id`: the unit's row for a fighter, and the leader's for a failed
        ritual.
        """
        row = world.get_table(self.table).saved_rows[id]
        if "unit" in row:
            table, _, unit_id = row["unit"].partition("/")
            return world.get_table(table).saved_rows[unit_id]
        return world.get_table("overlords.characters").saved_rows[row["leader"]] if "leader" in row else row


def _get_side_names(world: World) -> NameIndex:
    labels: dict[str, Value] = {"": say("no side"), **world[Side].name_index.names}
    return NameIndex(Side.noun, labels)
