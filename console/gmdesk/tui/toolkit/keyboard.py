"""Routing keys to the top layer, so that typed or pasted text never runs hotkeys."""

import re
from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import Protocol

from gmdesk.tui.toolkit.host import ScreenHost
from gmdesk.tui.toolkit.keys import KeyPress, create_key_press, find_binding, is_burst
from gmdesk.tui.toolkit.layer import ScreenLayer
from gmdesk.tui.toolkit.undo_history import REDO_KEY, UNDO_KEY
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.lines import Line, Span, TextStyle

_COMMAND_KEY = KeyPress(":")
_PROMPT_CHARACTERS = (":", "/")
"""The characters that open a prompt on the main screen."""
_DISCARD_TIMEOUT_SECONDS = 1.5
_MAX_TYPE_AHEAD_LENGTH = 200
_CONTROL_KEYS = {"\n": KeyPress("enter"), "\t": KeyPress("tab")}


class KeyboardTarget(Protocol):
    """The part of `ScreenStack` that the router uses."""

    host: ScreenHost
    layers: list[ScreenLayer]

    def wrap_event(self) -> AbstractContextManager[None]: ...

    def handle_key(self, key: KeyPress) -> None: ...

    def handle_paste(self, text: str) -> None: ...

    def remove_layer(self, layer: ScreenLayer) -> None: ...

    def show_public_message(self, line: Line) -> None: ...


class KeyboardRouter:
    """Passes keys to the top layer, and discards text that is typed outside a text field.

    An unbound character in a layer without a text field means that the master is typing text. The rest of that line is
    discarded, even if the layer closes meanwhile, as a progress bar does.
    """

    def __init__(self, stack: KeyboardTarget, key_remappings: Mapping[str, str]) -> None:
        self._stack = stack
        self._key_remappings = key_remappings
        self._is_discarding = False

    def handle_key(self, key: KeyPress) -> None:
        if self._is_discarding and (key.text or key.name == "backspace"):
            self._discard_character()
            return
        was_discarding, self._is_discarding = self._is_discarding, False
        if was_discarding and key.name == "enter":
            return
        top, is_dialog = self._stack.layers[-1], len(self._stack.layers) > 1
        is_character, key = bool(key.text), self._remap_key(key)
        is_command_key = key.text == ":" if top.accepts_text else key.name == _COMMAND_KEY.name
        if is_dialog and is_command_key and self._open_command_line():
            return
        may_be_typing = is_character and not top.accepts_text and (is_dialog or is_command_key)
        if may_be_typing and not find_binding(top.list_bindings(), key):
            self._discard_character()
        else:
            top.handle_key(key)

    def handle_burst(self, text: str) -> None:
        """Replay `text` as keys where it is one line for a prompt or a field. Anything else is a paste."""
        stack, text = self._stack, re.sub("\r\n?", "\n", text)
        while is_burst(text):
            top = stack.layers[-1]
            line, line_break, rest = text.partition("\n")
            opens_prompt = text[0] in _PROMPT_CHARACTERS and (len(stack.layers) == 1 or top.is_dismissible)
            is_typed = "\t" not in line and len(line) <= _MAX_TYPE_AHEAD_LENGTH
            if not is_typed or not (opens_prompt or (top.accepts_text and not rest)):
                if opens_prompt:
                    self._replay_keys(text[0])
                    text = text[1:]
                stack.handle_paste(text)
                return
            self._replay_keys(line + line_break)
            text = rest
        self._replay_keys(text)

    def stop_discarding(self) -> None:
        self._is_discarding = False

    def _replay_keys(self, text: str) -> None:
        for character in text:
            with self._stack.wrap_event():
                self._stack.handle_key(_CONTROL_KEYS.get(character) or create_key_press(character, character))

    def _remap_key(self, key: KeyPress) -> KeyPress:
        """Characters in a text field are never remapped, nor are the undo and redo keys in a dialog."""
        layers = self._stack.layers
        is_reserved = (key.text and layers[-1].accepts_text) or (len(layers) > 1 and key.name in (UNDO_KEY, REDO_KEY))
        return key if is_reserved or key.name not in self._key_remappings else KeyPress(self._key_remappings[key.name])

    def _open_command_line(self) -> bool:
        """Close all dialogs and open the command line, unless that would lose input. Return whether it opened."""
        base, *dialogs = self._stack.layers
        binding = find_binding(base.list_bindings(), _COMMAND_KEY)
        if not binding or not all(dialog.is_dismissible for dialog in dialogs):
            return False
        for dialog in reversed(dialogs):
            dialog.cancel_work()
            self._stack.remove_layer(dialog)
        binding.handler()
        return True

    def _discard_character(self) -> None:
        self._is_discarding = True
        self._stack.host.schedule_callback("discard typing", _DISCARD_TIMEOUT_SECONDS, self.stop_discarding)
        self._stack.show_public_message(Span(say("No text field is open, so the text is ignored."), TextStyle.WARN))
