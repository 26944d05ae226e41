"""The Forum pane: each reader's order and post status, and a preview of the post."""

from collections.abc import Sequence

from gmdesk.presenters.selection import Selection
from gmdesk.publishing.exports import format_post_file_name, save_post
from gmdesk.rendering.segments import POINTER, SPACE, SegmentRow, highlight_row, render_to_width
from gmdesk.tui.panels.panel import PrimaryPanel
from gmdesk.tui.panels.text_maps import render_text_maps
from gmdesk.tui.session import Session
from gmdesk.tui.toolkit.keys import KeyBinding
from gmdesk.tui.toolkit.scrolling import compute_scroll_top
from gmdesk_rules.engine.builtins.forum import Sent
from gmdesk_rules.engine.name_index import NameIndex
from gmdesk_rules.engine.orders.submissions import get_submission_status
from gmdesk_rules.engine.reports import posts
from gmdesk_rules.engine.reports.copies import remember_copy
from gmdesk_rules.engine.reports.markup import MARKUPS
from gmdesk_rules.engine.reports.readers import get_reader_name, list_readers, list_unsent_readers
from gmdesk_rules.engine.state.core import CampaignSettings, MarkupFormat, Side
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.lines import Line, Span, TextStyle, get_side_style
from gmdesk_rules.engine.views.panes import Detail
lazy from gmdesk.tui.dialogs.orders_editor import OrdersEditor
lazy from gmdesk.tui.dialogs.prose_editor import ProseEditor

_STATUS_WIDTH = 8
_MAX_PREVIEW_LINE_COUNT = 300


class ForumPanel(PrimaryPanel):
    def __init__(self, session: Session) -> None:
        self._session = session
        self._cursor = self._top = 0
        self._format = session.world.get_singleton(CampaignSettings).format
        self.reload_state()

    def reload_state(self) -> None:
        world = self._session.world
        self._readers, self._submission_status, self._unsent_readers = (
            list_readers(world),
            get_submission_status(world),
            list_unsent_readers(world),
        )
        self.move_cursor(0)

    @property
    def position(self) -> tuple[str, MarkupFormat]:
        return self._readers[self._cursor], self._format

    def build_detail(self) -> Detail:
        reader, format = self.position
        first_lines = posts.compose_first_lines(
            self._session.campaign.store, reader, format, _MAX_PREVIEW_LINE_COUNT + 1
        )
        lines: list[Line] = [row for line in first_lines[:_MAX_PREVIEW_LINE_COUNT] for row in line.split("\n")]
        if len(first_lines) > _MAX_PREVIEW_LINE_COUNT:
            lines.append(Span(say("The post goes on. Copying and saving take all of it."), TextStyle.WARN))
        title = say("{reader} · {format}", reader=get_reader_name(self._session.world, reader), format=format)
        return Detail(title, lines)

    def get_selection(self) -> Selection:
        return Selection(related=[self._side] if self._side else [])

    def apply_query(self, query: str) -> None:
        names = NameIndex("", {reader: get_reader_name(self._session.world, reader) for reader in self._readers})
        for reader in names.find_matching_keys(query)[:1]:
            self._cursor = self._readers.index(reader)

    def move_cursor(self, steps: int) -> None:
        self._cursor = min(max(self._cursor + steps, 0), len(self._readers) - 1)

    def handle_click(self, x: int, y: int) -> None:
        self.move_cursor(self._top + y - 1 - self._cursor)

    def list_pane_bindings(self) -> Sequence[KeyBinding]:
        side, session = self._side, self._session
        side_bindings = [
            KeyBinding("o enter", say("paste orders"), self._open_orders_editor, rank=1),
            KeyBinding("t", say("copy the map as text"), self._copy_map, rank=7),
        ]
        return [
            *(side_bindings if side else ()),
            KeyBinding("y", say("copy"), self._copy_post, rank=2),
            KeyBinding("s", say("save with maps"), self._save_post, rank=3),
            KeyBinding("m", say("mark as sent"), lambda: session.perform_action(Sent(to=self.position[0])), rank=4),
            KeyBinding("p", say("your prose"), lambda: ProseEditor(session, self.position[0]).open_dialog(), rank=5),
            KeyBinding("f", say("format"), self._select_next_format, rank=6),
        ]

    def draw_rows(self, width: int, height: int, *, active: bool) -> list[SegmentRow]:
        self.height, name_width = height - 1, width - 1 - 2 * _STATUS_WIDTH
        self._top = compute_scroll_top(self._top, self._cursor, self.height, len(self._readers))
        titles = [
            Span(say("Reader"), TextStyle.HEADING, name_width),
            *(Span(title, TextStyle.DIM, _STATUS_WIDTH, True) for title in (say("Orders"), say("Post"))),
        ]
        rows = [render_to_width([" ", *titles], width)]
        for index, reader in enumerate(self._readers[self._top : self._top + self.height], start=self._top):
            world, is_selected = self._session.world, index == self._cursor
            name = render_to_width(
                Span(
                    get_reader_name(world, reader),
                    get_side_style(world, reader) if reader in world[Side] else TextStyle.PLAIN,
                ),
                name_width,
            )
            rows.append(
                [
                    POINTER if is_selected else SPACE,
                    *(highlight_row(name) if is_selected and active else name),
                    *render_to_width(self._format_status(reader), 2 * _STATUS_WIDTH),
                ]
            )
        binding_rows = [
            render_to_width(
                [
                    Span(f" {self._session.stack.format_binding_key(binding)} ", TextStyle.HEADING),
                    Span(binding.label, TextStyle.DIM),
                ],
                width,
            )
            for binding in self.list_pane_bindings()
        ]
        return [*rows, render_to_width("", width), *binding_rows]

    @property
    def _side(self) -> Side | None:
        return self._session.world[Side].get(self.position[0])

    def _format_status(self, reader: str) -> Line:
        orders = {True: Span(say("in"), TextStyle.GOOD), False: Span(say("due"), TextStyle.WARN), None: Span("")}[
            self._submission_status.get(reader)
        ]
        post = Span(say("unsent"), TextStyle.WARN) if reader in self._unsent_readers else Span("–", TextStyle.DIM)
        return [span._replace(width=_STATUS_WIDTH, right=True) for span in (orders, post)]

    def _compose_post(self) -> posts.Post:
        return posts.compose_post(self._session.campaign.store, *self.position)

    def _open_orders_editor(self) -> None:
        if side := self._side:
            OrdersEditor(self._session, side).open_dialog()

    def _copy_post(self) -> None:
        post = self._compose_post()
        self._session.copy_text(post.text, format_post_file_name(self._session.world, post, self._format))
        remember_copy(self._session.campaign.store, post)

    def _save_post(self) -> None:
        post = self._compose_post()
        self._session.show_scp_commands(save_post(self._session.campaign, post, self._format))
        remember_copy(self._session.campaign.store, post)

    def _copy_map(self) -> None:
        if side := self._side:
            self._session.copy_text(
                MARKUPS[self._format].format_preformatted(render_text_maps(self._session.world, side))
            )

    def _select_next_format(self) -> None:
        formats = list(MarkupFormat)
        self._format = formats[(formats.index(self._format) + 1) % len(formats)]
