"""The exceptions that carry a message for the master. None of them leaves a partial change."""

from gmdesk_rules.engine.text import Message


class GmdeskError(Exception):
    """An error that the master can act on."""

    def __init__(self, reason: Message) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return str(self.reason)


class InputError(GmdeskError):
    """The input is malformed, or names nothing that exists."""


class AmbiguousNameError(InputError):
    """A name fits several things."""


class MissingValueError(InputError):
    """A command lacks a field that it needs."""


class RuleViolationError(GmdeskError):
    """The input is well formed, but a rule or the state forbids it."""

    def __init__(self, reason: Message, rule: str = "", *, forceable: bool = False) -> None:
        super().__init__(reason)
        self.rule = rule
        self.forceable = forceable

    def __str__(self) -> str:
        return f"{self.reason} [{self.rule}]" if self.rule else str(self.reason)


class IrreversibleActionError(RuleViolationError):
    """An undo would reverse an action whose effect has left the campaign, such as a sent post."""


class ConcurrentModificationError(GmdeskError):
    """Another writer has appended entries that the caller has not shown yet."""


class SaveError(GmdeskError):
    """A campaign's files cannot be read or written."""
