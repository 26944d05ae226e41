"""Planning undo, redo and restore. Each step appends one more entry to the journal."""

import re
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from gmdesk_rules.engine.actions.events import Event
from gmdesk_rules.engine.actions.runner import EntryMark
from gmdesk_rules.engine.commands.codec import CommandLine
from gmdesk_rules.engine.errors import InputError, IrreversibleActionError, RuleViolationError
from gmdesk_rules.engine.name_index import truncate_text
from gmdesk_rules.engine.state.changes import reverse_changes
from gmdesk_rules.engine.storage.entries import Entry
from gmdesk_rules.engine.storage.store import CampaignStore
from gmdesk_rules.engine.text import Message, say

type EntryFactory = Callable[[], Entry]
"""Creates the next entry from the state of the journal at the time of the call."""

_MAX_QUOTE_LENGTH = 200


def plan_undo(store: CampaignStore, line: CommandLine) -> list[EntryFactory]:
    entries = list(islice(_iterate_stack(store, store.latest_entry.undo), _parse_count(line)))
    if not entries:
        raise RuleViolationError(say("There is nothing to undo."))
    return _plan_undo_entries(store, entries, forced=line.forced)


def plan_redo(store: CampaignStore, line: CommandLine) -> list[EntryFactory]:
    undos = list(islice(_iterate_stack(store, store.latest_entry.redo), _parse_count(line)))
    if not undos:
        raise RuleViolationError(say("There is nothing to redo."))
    return [partial(_create_redo_entry, store, undo.target, undo.follows) for undo in undos]


def plan_restore(store: CampaignStore, target_number: int, *, forced: bool) -> list[EntryFactory]:
    """Plan the entries that make `target_number` the last effective action. It may be on an undone branch."""
    current_number, undone_entries, redone_numbers = store.latest_entry.undo, [], []
    while current_number != target_number:
        if current_number > target_number:
            undone_entries.append(store.journal.read_entry(current_number))
            current_number = undone_entries[-1].follows
        else:
            redone_numbers.append(target_number)
            target_number = store.journal.read_entry(target_number).follows
    return [
        *_plan_undo_entries(store, undone_entries, forced=forced),
        *(partial(_create_redo_entry, store, n, 0) for n in reversed(redone_numbers)),
    ]


def _iterate_stack(store: CampaignStore, number: int) -> Iterator[Entry]:
    while number:
        yield (entry := store.journal.read_entry(number))
        number = entry.follows


def _plan_undo_entries(store: CampaignStore, entries: list[Entry], *, forced: bool) -> list[EntryFactory]:
    if not forced and (final := next((entry for entry in entries if EntryMark.FINAL in entry.marks), None)):
        raise IrreversibleActionError(
            say("This takes back `{command}`, which the players have seen.", command=final.command), forceable=True
        )
    return [partial(_create_undo_entry, store, entry) for entry in entries]


def _create_undo_entry(store: CampaignStore, target: Entry) -> Entry:
    return Entry(
        kind="undo",
        command="undo",
        target=target.number,
        undo=target.follows,
        events=(
            _create_event(store, say("Undid: {command}", command=truncate_text(target.command, _MAX_QUOTE_LENGTH))),
        ),
        changes=tuple(reverse_changes(target.changes)),
    )


def _create_redo_entry(store: CampaignStore, number: int, left_to_redo: int) -> Entry:
    target = store.journal.read_entry(number)
    return Entry(
        kind="redo",
        command="redo",
        target=number,
        undo=number,
        redo=left_to_redo,
        events=(
            _create_event(store, say("Redid: {command}", command=truncate_text(target.command, _MAX_QUOTE_LENGTH))),
        ),
        changes=target.changes,
    )


def _create_event(store: CampaignStore, text: Message) -> Event:
    return Event(text=text, when=store.world.schema.rulesets[0].moment(store.world))


def _parse_count(line: CommandLine) -> int:
    times = line.arguments.lower() or "1"
    if not re.fullmatch("all|[1-9][0-9]{0,8}", times):
        raise InputError(say("`{word}` takes a number, or `all`.", word=line.word))
    return sys.maxsize if times == "all" else int(times)
