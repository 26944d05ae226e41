"""Undo and redo for typed input."""

from collections import deque

UNDO_KEY, REDO_KEY = "ctrl+z", "ctrl+y"
_MAX_STATE_COUNT = 200


class UndoHistory[State]:
    """Two stacks of immutable snapshots."""

    def __init__(self) -> None:
        self._undo_stack: deque[State] = deque(maxlen=_MAX_STATE_COUNT)
        self._redo_stack: list[State] = []
        self._group: str | None = None

    def record_state(self, previous: State, group: str | None = None) -> None:
        """Record the state before an edit. Consecutive edits with the same `group` are undone together."""
        if group is None or group != self._group:
            self._undo_stack.append(previous)
        self._group = group
        self._redo_stack.clear()

    def end_group(self) -> None:
        self._group = None

    def restore_state(self, key_name: str, current: State) -> State:
        """Return the state that `UNDO_KEY` or `REDO_KEY` leads to, or `current` if its stack is empty."""
        stacks = self._undo_stack, self._redo_stack
        source, target = stacks if key_name == UNDO_KEY else stacks[::-1]
        self._group = None
        if not source:
            return current
        target.append(current)
        return source.pop()
