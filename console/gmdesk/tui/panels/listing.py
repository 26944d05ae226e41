"""Tables of entities, one section under another. Only the visible rows are built."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from gmdesk.presenters.selection import Selection
from gmdesk.presenters.tabs import TabSection
from gmdesk.rendering.segments import POINTER, SPACE, SegmentRow, fit_to_width, highlight_row, render_to_width
from gmdesk.tui.panels.panel import PrimaryPanel
from gmdesk.tui.toolkit.scrolling import compute_scroll_top
from gmdesk_rules.engine.name_index import normalize_text
from gmdesk_rules.engine.state.models import Entity, Singleton
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.lines import Line, Span, TextStyle
from gmdesk_rules.engine.views.panes import Column, Detail, Listing, Shortcut

_MIN_COLUMN_WIDTH = 9


class ListingRow(NamedTuple):
    """A section's header, an entity's row, or with an empty `id` the placeholder of an empty section."""

    section_index: int
    id: str = ""
    is_header: bool = False


class ListingPanel(PrimaryPanel):
    def __init__(self, *, read_only: bool) -> None:
        self._read_only = read_only
        self._sections: Sequence[tuple[TabSection, Listing[Any]]] = []
        self._listing_rows: list[ListingRow] = []
        self._cursor = 0
        self._direction = 1
        self._prefetched_details: dict[ListingRow, Detail | None] = {}
        self._top = 0
        self._width = 0
        self._row_cache: dict[ListingRow, list[SegmentRow]] = {}

    def set_sections(self, world: World, sections: Sequence[tuple[TabSection, Listing[Any]]]) -> None:
        self._world, self._sections = world, sections
        self._row_cache, self._prefetched_details = {}, {}
        self._rebuild_rows()

    @property
    def position(self) -> ListingRow | None:
        return self._listing_rows[self._cursor] if self._listing_rows else None

    @property
    def section(self) -> TabSection | None:
        return self._sections[self.position.section_index][0] if self.position else None

    @property
    def listing(self) -> Listing[Any] | None:
        return self._sections[self.position.section_index][1] if self.position else None

    @property
    def entity(self) -> Entity | None:
        return self._world[self.listing.entity_type].get(self.position.id) if self.listing and self.position else None

    @property
    def shortcuts(self) -> Sequence[Shortcut]:
        return self.listing.shortcuts if self.listing else ()

    @property
    def note(self) -> Line:
        hidden_count = len(self._listing_rows) - self._top - self.height
        return Span(f"↓ {hidden_count}", TextStyle.DIM) if hidden_count > 0 else ""

    def build_detail(self) -> Detail | None:
        return (
            self._prefetched_details.pop(self.position, None) or self._build_row_detail(self.position)
            if self.position
            else None
        )

    def prefetch_detail(self) -> None:
        """Build the detail of the next row in the cursor's direction. It is called between key presses."""
        index = self._cursor + self._direction
        next_rows = self._listing_rows[max(index, 0) : index + 1]
        self._prefetched_details = {
            listing_row: self._prefetched_details.get(listing_row) or self._build_row_detail(listing_row)
            for listing_row in next_rows
        }

    def _build_row_detail(self, listing_row: ListingRow) -> Detail | None:
        listing = self._sections[listing_row.section_index][1]
        return listing.detail(entity) if (entity := self._world[listing.entity_type].get(listing_row.id)) else None

    def get_selection(self) -> Selection:
        return Selection([self.entity] if self.entity else [])

    def apply_query(self, query: str) -> None:
        self.query = query
        self._rebuild_rows()

    def select_first_entity(self, entities: Sequence[tuple[str, str]]) -> None:
        """Move the cursor to one of `entities`, each a table and an id, preferring the current section."""
        targets, current_row = set(entities), self.position
        matching_rows = (
            [
                listing_row
                for listing_row in self._listing_rows
                if (self._sections[listing_row.section_index][1].entity_type.table, listing_row.id) in targets
            ]
            if targets
            else []
        )
        if matching_rows and current_row:
            self._cursor = self._listing_rows.index(
                min(matching_rows, key=lambda listing_row: listing_row.section_index != current_row.section_index)
            )

    def move_cursor(self, steps: int) -> None:
        if not self._listing_rows:
            return
        cursor = min(max(self._cursor + steps, 0), len(self._listing_rows) - 1)
        if self._listing_rows[cursor].is_header:
            cursor += -1 if steps < 0 and cursor else 1
        self._cursor, self._direction = cursor, -1 if steps < 0 else 1

    def handle_click(self, x: int, y: int) -> None:
        if self._top + y < len(self._listing_rows):
            self._cursor = self._top + y
            self.move_cursor(0)

    def draw_rows(self, width: int, height: int, *, active: bool) -> list[SegmentRow]:
        if width != self._width:
            self._width, self._row_cache = width, {}
        if not self._listing_rows:
            return [
                render_to_width(
                    Span(say("Nothing fits the filter.") if self.query else say("Nothing is known."), TextStyle.DIM),
                    width,
                )
            ]
        self.height = height
        self._top = compute_scroll_top(self._top, self._cursor, height, len(self._listing_rows), margin=1)
        visible_rows = self._listing_rows[self._top : self._top + height]
        if self._top and self._cursor != self._top and self._has_header(visible_rows[0].section_index):
            visible_rows[0] = ListingRow(visible_rows[0].section_index, is_header=True)
        rows = []
        for index, listing_row in enumerate(visible_rows, start=self._top):
            first, rest = self._get_cells(listing_row)
            is_selected = index == self._cursor
            rows.append(
                [POINTER if is_selected else SPACE, *(highlight_row(first) if is_selected and active else first), *rest]
            )
        return rows

    def _rebuild_rows(self) -> None:
        """Rebuild the rows, and keep the cursor on its entity or else near it."""
        previous_row = self.position
        self._listing_rows = []
        for index, (_, listing) in enumerate(self._sections):
            ids = self._list_matching_ids(listing)
            if ids or not (self.query or self._read_only):
                self._listing_rows += [ListingRow(index, is_header=True)] * self._has_header(index)
                self._listing_rows += [ListingRow(index, id) for id in ids or [""]]
        if previous_row in self._listing_rows:
            self._cursor = self._listing_rows.index(previous_row)
            return
        section_row_indices = [
            index
            for index, listing_row in enumerate(self._listing_rows)
            if previous_row and listing_row.section_index == previous_row.section_index
        ]
        self._cursor = (
            min(max(self._cursor, section_row_indices[0]), section_row_indices[-1])
            if section_row_indices and not self.query
            else 0
        )
        self.move_cursor(0)

    def _list_matching_ids(self, listing: Listing[Any]) -> Sequence[str]:
        """Return the ids that match the query. It searches saved strings, including references, and builds no row."""
        ids, query_words = listing.list_ids(self._world), normalize_text(self.query).split()
        if not query_words:
            return ids
        rows, heading = self._world[listing.entity_type].saved_rows, str(listing.entity_type.heading)

        def matches_query(id: str) -> bool:
            text = normalize_text(
                " ".join([heading, *(value for value in rows[id].values() if isinstance(value, str))])
            )
            return all(word in text for word in query_words)

        return list(filter(matches_query, ids))

    def _has_header(self, section_index: int) -> bool:
        return not issubclass(self._sections[section_index][1].entity_type, Singleton)

    def _get_cells(self, listing_row: ListingRow) -> list[SegmentRow]:
        """Return the first cell of `listing_row`, and the rest of its row."""
        if listing_row not in self._row_cache:
            self._row_cache[listing_row] = self._draw_cells(
                listing_row, self._sections[listing_row.section_index][1], self._width - 1
            )
        return self._row_cache[listing_row]

    def _draw_cells(self, listing_row: ListingRow, listing: Listing[Any], width: int) -> list[SegmentRow]:
        lines: Sequence[Line]
        if listing_row.is_header:
            lines = [
                Span(column.title, TextStyle.DIM if index else TextStyle.HEADING)
                for index, column in enumerate(listing.columns)
            ]
        elif not listing_row.id:
            return [
                render_to_width(
                    Span(say("none; n adds one") if listing.get_creation_verb() else say("none"), TextStyle.DIM), width
                ),
                [],
            ]
        elif issubclass(listing.entity_type, Singleton) and len(listing.columns) == 1:
            lines = [Span(listing.entity_type.heading, TextStyle.HEADING)]
        else:
            lines = listing.row(self._world[listing.entity_type][listing_row.id])
        widths = _compute_column_widths(listing.columns, width)
        first, *others = [
            render_to_width(lines[index], column_width, align_right=listing.columns[index].right)
            for index, column_width in widths.items()
        ]
        return [
            first,
            fit_to_width(
                [segment for cell in others for segment in (SPACE, *cell)], width - next(iter(widths.values()))
            ),
        ]


def _compute_column_widths(columns: Sequence[Column], width: int) -> dict[int, int]:
    """Return the width of each column that fits in `width`, by its index."""
    visible_columns = dict(enumerate(columns))

    def compute_free_width() -> int:
        return width + 1 - sum((column.width or _MIN_COLUMN_WIDTH) + 1 for column in visible_columns.values())

    while len(visible_columns) > 1 and compute_free_width() < 0:
        del visible_columns[max(list(visible_columns)[1:], key=lambda index: (visible_columns[index].spare, index))]
    flexible_indices = [index for index, column in visible_columns.items() if not column.width]
    widths = {index: min(column.width or _MIN_COLUMN_WIDTH, width) for index, column in visible_columns.items()}
    share, remainder = divmod(max(compute_free_width(), 0), len(flexible_indices) or 1)
    for rank, index in enumerate(flexible_indices):
        widths[index] += share + (rank < remainder)
    return widths
