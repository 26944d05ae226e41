"""The editor for the master's own text in a post."""

from collections.abc import Sequence
from functools import partial

from gmdesk.rendering.boxes import add_margins, draw_box, overlay_centred
from gmdesk.rendering.segments import SegmentRow
from gmdesk.tui.dialogs.draft_names import format_prose_draft_name
from gmdesk.tui.dialogs.pages import MAX_DIALOG_WIDTH
from gmdesk.tui.session import Session
from gmdesk.tui.toolkit.keys import KeyBinding, KeyPress, find_binding
from gmdesk.tui.toolkit.layer import ScreenLayer
from gmdesk.tui.toolkit.undo_history import REDO_KEY, UNDO_KEY
from gmdesk_rules.engine.builtins.forum import Prose
from gmdesk_rules.engine.commands.codec import MAX_LINE_LENGTH
from gmdesk_rules.engine.reports.readers import get_reader_name
from gmdesk_rules.engine.state.core import Correspondence
from gmdesk_rules.engine.storage.drafts import Draft
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.lines import Span, TextStyle
lazy from gmdesk.tui.toolkit.text_box import TextBox


class ProseEditor(ScreenLayer):
    accepts_text = True

    def __init__(self, session: Session, reader: str) -> None:
        self._session = session
        self._reader = reader
        self._draft_name = format_prose_draft_name(reader)
        self._saved_prose = (
            correspondence.prose if (correspondence := session.world[Correspondence].get(reader)) else ""
        )
        draft = session.find_draft(self._draft_name)
        self._text_box = TextBox(
            draft.typed["text"] if draft else self._saved_prose, MAX_LINE_LENGTH, session.stack.host.copy_to_clipboard
        )
        self._text_origin = 0, 0

    @property
    def has_selection(self) -> bool:
        return self._text_box.has_selection

    def open_dialog(self) -> None:
        self._session.stack.push_layer(self)

    def list_bindings(self) -> Sequence[KeyBinding]:
        return [
            KeyBinding(UNDO_KEY, say("undo"), partial(self._edit_text, KeyPress(UNDO_KEY)), rank=2),
            KeyBinding(REDO_KEY, say("redo"), partial(self._edit_text, KeyPress(REDO_KEY)), rank=3),
            KeyBinding("escape ctrl+g", say("done"), self._commit_and_close, rank=9),
        ]

    def handle_key(self, key: KeyPress) -> None:
        if binding := find_binding(self.list_bindings(), key):
            binding.handler()
        else:
            self._edit_text(key)

    def handle_click(self, x: int, y: int, *, is_double: bool) -> None:
        self._text_box.handle_click(x - self._text_origin[0], y - self._text_origin[1])

    def handle_paste(self, text: str) -> None:
        self._text_box.insert_text(text)
        self._save_draft()

    def draw_frame(self, background: list[SegmentRow], width: int, height: int) -> list[SegmentRow]:
        box_width, box_height = min(width - 2, MAX_DIALOG_WIDTH), height - 3
        title = say("Your words for {reader}", reader=get_reader_name(self._session.world, self._reader))
        rows = add_margins(self._text_box.draw_rows(box_width - 4, box_height - 2, active=True))
        frame, left, top = overlay_centred(
            background, draw_box(Span(title, TextStyle.STRONG), rows, box_width, box_height), width
        )
        self._text_origin = left + 2, top + 1
        return frame

    def _edit_text(self, key: KeyPress) -> None:
        if self._text_box.handle_key(key):
            self._save_draft()

    def _save_draft(self) -> None:
        """Save the draft. Blank text never replaces it, because the undo history does not survive a disconnect."""
        if not self._text_box.text.strip():
            return
        self._session.schedule_draft_save(
            Draft(word=self._draft_name, prefilled={"reader": self._reader}, typed={"text": self._text_box.text})
        )

    def _commit_and_close(self) -> None:
        if self._text_box.text != self._saved_prose:
            self._session.perform_action(Prose(to=self._reader, text=self._text_box.text))
        self._session.stack.remove_layer(self)
        self._session.delete_draft(self._draft_name)
