"""A player's post beside the orders parsed from it, for the master to correct and accept."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from gmdesk.presenters.error_lines import format_error
from gmdesk.presenters.log_lines import format_order_preview
from gmdesk.rendering.boxes import add_margins, draw_box
from gmdesk.rendering.segments import SegmentRow
from gmdesk.tui.dialogs.command_prompt import CommandPrompt
from gmdesk.tui.dialogs.draft_names import format_orders_draft_name
from gmdesk.tui.panels.detail import DetailPanel
from gmdesk.tui.session import Session
from gmdesk.tui.toolkit.keys import KeyBinding, KeyPress, find_binding
from gmdesk.tui.toolkit.layer import ScreenLayer
from gmdesk.tui.toolkit.undo_history import REDO_KEY, UNDO_KEY
from gmdesk_rules.engine.builtins.forum import Accept
from gmdesk_rules.engine.commands.registry import FORCE
from gmdesk_rules.engine.errors import InputError, RuleViolationError
from gmdesk_rules.engine.orders.parser import OrderPreview, ParsedOrder, parse_post, preview_orders
from gmdesk_rules.engine.orders.sentences import MAX_POST_LENGTH
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.storage.drafts import Draft
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.lines import Line, Span, TextStyle
from gmdesk_rules.engine.views.panes import Item
lazy from gmdesk.tui.toolkit.text_box import TextBox

_PARSE_DELAY_SECONDS = 0.3
_POST_DRAFT_KEY = "post"


class OrderRow(NamedTuple):
    """A row of the order list. `key` identifies the master's correction after the post is parsed again."""

    key: str
    command_index: int
    order: ParsedOrder


class OrdersEditor(ScreenLayer):
    def __init__(self, session: Session, side: Side) -> None:
        self._session = session
        self._side = side
        self._draft_name = format_orders_draft_name(side.id)
        draft = session.find_draft(self._draft_name)
        self._corrections = dict(draft.typed) if draft else {}
        self._text_box = TextBox(
            self._corrections.pop(_POST_DRAFT_KEY, ""), MAX_POST_LENGTH, session.stack.host.copy_to_clipboard
        )
        self._cleared_corrections: dict[str, dict[str, str]] = {}
        """The corrections that `start afresh` discarded, by the text of their post."""
        self._order_panel = DetailPanel()
        self._is_list_focused = bool(self._text_box.text)
        self._split_column = 0
        self.reload_state()

    @property
    def accepts_text(self) -> bool:
        return not self._is_list_focused

    @property
    def has_selection(self) -> bool:
        return not self._is_list_focused and self._text_box.has_selection

    def open_dialog(self) -> None:
        self._session.stack.push_layer(self)

    def reload_state(self) -> None:
        self._needs_parsing = False
        self._rows: list[OrderRow] = []
        self._previews: list[OrderPreview] = []
        try:
            self._rows = list(self._apply_corrections(parse_post(self._session.world, self._side, self._text_box.text)))
        except InputError as error:
            self._order_panel.set_lines([format_error(error)], keep_position=False)
            return
        self._previews = list(preview_orders(self._session.codec, (row.order for row in self._rows)))
        lines: list[Line | Item] = []
        for preview in self._previews:
            first, *others = format_order_preview(preview)
            lines += [Item(first), *others]
        empty = Span(say("Paste the player's post. The orders in it will stand here."), TextStyle.DIM)
        self._order_panel.set_lines(lines or [empty], keep_position=True)

    def list_bindings(self) -> Sequence[KeyBinding]:
        list_bindings = [
            KeyBinding("a", say("accept"), self._accept_orders, rank=1),
            KeyBinding("enter e", say("correct"), partial(self._open_correction_prompt, replacing=True), rank=2),
            KeyBinding("n", say("add"), partial(self._open_correction_prompt, replacing=False), rank=3),
            KeyBinding("d delete", say("leave out"), partial(self._set_command, "", replacing=True), rank=4),
            KeyBinding("f", say("force"), self._toggle_force, rank=5),
            KeyBinding("u", say("as read"), self._discard_correction, rank=6),
            *self._order_panel.list_bindings(),
        ]
        return [
            *(list_bindings if self._is_list_focused and self._rows else ()),
            KeyBinding("ctrl+g", say("accept"), self._accept_orders, rank=not (self._is_list_focused and self._rows)),
            KeyBinding(
                "tab shift+tab",
                say("the post") if self._is_list_focused else say("the orders"),
                self._toggle_focus,
                rank=7,
            ),
            KeyBinding("ctrl+r", say("start afresh"), self._clear_post, rank=8),
            KeyBinding("escape", say("later"), self._close_with_draft, rank=9),
        ]

    def handle_key(self, key: KeyPress) -> None:
        if binding := find_binding(self.list_bindings(), key):
            binding.handler()
        elif (not self._is_list_focused or key.name in (UNDO_KEY, REDO_KEY)) and self._text_box.handle_key(key):
            if key.name == UNDO_KEY:
                self._corrections |= self._cleared_corrections.pop(self._text_box.text, {})
            # Parsing is debounced, so that typing in a long post stays fast.
            self._needs_parsing = True
            self._save_draft()
            self._session.stack.host.schedule_callback("orders", _PARSE_DELAY_SECONDS, self.reload_state)

    def handle_paste(self, text: str) -> None:
        self._text_box.insert_text(text + "\n")
        self._is_list_focused = True
        self._handle_change()

    def handle_click(self, x: int, y: int, *, is_double: bool) -> None:
        self._is_list_focused = x >= self._split_column
        if self._is_list_focused:
            self._order_panel.handle_click(x, y - 2)
        else:
            self._text_box.handle_click(x - 2, y - 2)

    def draw_frame(self, background: list[SegmentRow], width: int, height: int) -> list[SegmentRow]:
        self._split_column, box_height = width * 2 // 5, height - 2
        post = add_margins(
            self._text_box.draw_rows(self._split_column - 4, box_height - 2, active=not self._is_list_focused)
        )
        orders = self._order_panel.draw_rows(
            width - self._split_column - 2, box_height - 2, active=self._is_list_focused
        )
        signs = Counter(
            "?" if not preview.order.command else "✗" if preview.problem else "✓" for preview in self._previews
        )
        tally = Span("  ".join(f"{sign} {count}" for sign, count in sorted(signs.items(), reverse=True)), TextStyle.DIM)
        halves = (
            draw_box(
                Span(say("Post of {side}", side=self._side.name), TextStyle.STRONG),
                post,
                self._split_column,
                box_height,
                active=not self._is_list_focused,
            ),
            draw_box(
                Span(say("Orders"), TextStyle.STRONG),
                orders,
                width - self._split_column,
                box_height,
                active=self._is_list_focused,
                note=tally,
            ),
        )
        return [background[0], *(left + right for left, right in zip(*halves, strict=True)), background[-1]]

    def _apply_corrections(self, orders: Sequence[ParsedOrder]) -> Iterator[OrderRow]:
        occurrence_counts: Counter[str] = Counter()
        for order in orders:
            occurrence_counts[order.text] += 1
            key = f"{occurrence_counts[order.text]} {order.text}"
            if key not in self._corrections:
                yield OrderRow(key, 0, order)
                continue
            for command_index, command in enumerate(self._corrections[key].split("\n")):
                yield OrderRow(
                    key, command_index, ParsedOrder(order.text, command, None if command else say("left out"))
                )

    def _open_correction_prompt(self, *, replacing: bool) -> None:
        order = self._rows[self._order_panel.cursor].order
        on_submit = partial(self._set_command, replacing=replacing or not order.command)
        _CorrectionPrompt(self._session, order.text, order.command if replacing else "", on_submit).open_dialog()

    def _set_command(self, command: str, *, replacing: bool) -> None:
        key, command_index, _ = self._rows[self._order_panel.cursor]
        commands = [row.order.command for row in self._rows if row.key == key]
        commands[command_index + (not replacing) : command_index + 1] = [" ".join(command.split("\n"))]
        self._corrections[key] = "\n".join(filter(None, commands))
        self._handle_change()

    def _toggle_force(self) -> None:
        if command := self._rows[self._order_panel.cursor].order.command:
            unforced = command.removeprefix(f"{FORCE} ")
            self._set_command(f"{FORCE} {command}" if unforced == command else unforced, replacing=True)

    def _discard_correction(self) -> None:
        self._corrections.pop(self._rows[self._order_panel.cursor].key, None)
        self._handle_change()

    def _clear_post(self) -> None:
        self._cleared_corrections[self._text_box.text] = self._corrections
        self._corrections, self._is_list_focused = {}, False
        self._text_box.clear_text()
        self._handle_change()
        self._session.stack.show_message(Span(say("Cleared. ctrl+z restores the text."), TextStyle.DIM))

    def _toggle_focus(self) -> None:
        self._is_list_focused = not self._is_list_focused

    def _handle_change(self) -> None:
        self._save_draft()
        self.reload_state()

    def _save_draft(self, *, interrupted: bool = True) -> None:
        """While the editor is open, a blank post never replaces the draft: undo does not survive a disconnect."""
        if interrupted and not self._text_box.text.strip():
            return
        typed = {_POST_DRAFT_KEY: self._text_box.text} | self._corrections
        draft = Draft(word=self._draft_name, prefilled={"reader": self._side.id}, typed=typed, interrupted=interrupted)
        self._session.schedule_draft_save(draft)

    def _close_with_draft(self) -> None:
        self._session.stack.remove_layer(self)
        self._save_draft(interrupted=False)

    def _accept_orders(self) -> None:
        if self._needs_parsing:
            self.reload_state()
            return
        if any(preview.problem or preview.order.is_refused for preview in self._previews):
            raise RuleViolationError(say("Correct, force or leave out the orders marked ✗ first."))
        if self._text_box.text.strip() and not self._rows:
            parse_post(self._session.world, self._side, self._text_box.text)
        self._session.perform_action(
            Accept.from_parsed_orders(self._side.id, [row.order for row in self._rows]),
            on_committed=lambda _: self._close_without_draft(),
        )

    def _close_without_draft(self) -> None:
        self._session.stack.remove_layer(self)
        self._session.delete_draft(self._draft_name)


class _CorrectionPrompt(CommandPrompt):
    """Passes the typed command to `on_submit` without running it. It is previewed with the other orders."""

    def __init__(self, session: Session, source_text: str, command: str, on_submit: Callable[[str], None]) -> None:
        super().__init__(session, "", ":", command)
        self._source_text = source_text
        self._on_submit = on_submit

    def list_bindings(self) -> Sequence[KeyBinding]:
        return [
            KeyBinding("enter", say("set"), self._submit_correction, rank=1),
            *self._list_completion_bindings(),
            KeyBinding("escape", say("cancel"), self.cancel_input, rank=9),
        ]

    def _update_preview(self) -> None:
        self._preview_lines = [Span(self._source_text, TextStyle.DIM)]

    def _submit_correction(self) -> None:
        self.close_dialog()
        self._on_submit(self.editor.text.strip())
