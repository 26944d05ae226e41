"""An open campaign, through which every change is made."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gmdesk_rules.engine.actions.act import ProgressCallback
from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.actions.runner import EntryMark, Preview, preview_action, run_action
from gmdesk_rules.engine.errors import ConcurrentModificationError, GmdeskError, InputError, RuleViolationError
from gmdesk_rules.engine.state.changes import reverse_changes
from gmdesk_rules.engine.state.core import DiceStream
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.storage.checkpoints import CHECKPOINT_INTERVAL, write_checkpoint
from gmdesk_rules.engine.storage.entries import Entry
from gmdesk_rules.engine.storage.files import convert_disk_errors
from gmdesk_rules.engine.storage.restore_points import RestorePoints
from gmdesk_rules.engine.storage.state_file import StateFile
from gmdesk_rules.engine.storage.store import CampaignStore
from gmdesk_rules.engine.text import Message, say
lazy from gmdesk_rules.engine.builtins.inputs import ExternalInputAction
lazy from gmdesk_rules.engine.builtins.registry import create_codec, get_registry
lazy from gmdesk_rules.engine.campaign.undo import EntryFactory, plan_redo, plan_restore, plan_undo
lazy from gmdesk_rules.engine.commands.codec import CommandLine
lazy from gmdesk_rules.engine.commands.registry import HISTORY_COMMANDS
lazy from gmdesk_rules.engine.commands.tokenizer import split_tokens


class Campaign:
    """Every method that changes something returns only once the change is on disk.

    Those that take `expected_entry_number`, the last entry that the caller has shown, refuse if the journal has more.
    """

    def __init__(self, directory: Path, *, seed: str | None = None) -> None:
        self.directory = directory
        self.store = CampaignStore(directory)
        self.state_file = StateFile(self.store)
        self.drafts = self.store.drafts
        self.restore_points = RestorePoints(directory)
        self._seed = seed
        self._remove_orphaned_points()
        self.load_external_changes()
        if self.state_file.read_error:
            raise self.state_file.read_error

    @property
    def world(self) -> World:
        return self.store.world

    @property
    def last_entry_number(self) -> int:
        return self.store.journal.last_number

    def load_external_changes(self) -> None:
        """Load the entries of other writers, and any hand edit of campaign.toml."""
        self.store.read_new_entries()
        with convert_disk_errors(self.directory):
            self.state_file.check_for_edits()

    def take_notices(self) -> list[Message]:
        """Return and clear the notices of what was done outside the log, such as a repair."""
        notices, self.store.notices = self.store.notices, []
        return notices

    def execute_command(self, text: str, *, game: str = "", expected_entry_number: int | None = None) -> list[Entry]:
        """Run the command `text`. The game with the id `game` has priority for a verb that two games use."""
        return list(self.iterate_command(text, game=game, expected_entry_number=expected_entry_number))

    def iterate_command(
        self,
        text: str,
        *,
        game: str = "",
        expected_entry_number: int | None = None,
        on_progress: ProgressCallback | None = None,
    ) -> Iterator[Entry]:
        """Run the command `text` and yield each entry, as `undo all` makes many. The lock is released between them."""
        with self._lock_for_writing(expected_entry_number):
            factories = self._plan_entries(create_codec(self.world).split_line(text, game), on_progress)
            first = [self.store.append_entry(create_entry()) for create_entry in factories[:1]]
        yield from first
        for done, create_entry in enumerate(factories[1:], start=1):
            if on_progress:
                on_progress(done, len(factories))
            with self._lock_for_writing(expected_entry_number=first[0].number + done - 1):
                entry = self.store.append_entry(create_entry())
            yield entry

    def perform_action(
        self, action: Action, *, forced: bool = False, expected_entry_number: int | None = None
    ) -> Entry:
        with self._lock_for_writing(expected_entry_number):
            return self.store.append_entry(self.prepare_entry(action, forced=forced))

    def prepare_entry(
        self, action: Action, *, forced: bool = False, on_progress: ProgressCallback | None = None
    ) -> Entry:
        """Run `action` and return its entry without saving it. This takes no lock, and is safe in another thread."""
        return self._create_entry(self.world, self.bind_action(action), forced=forced, on_progress=on_progress)

    def bind_action(self, action: Action) -> Action:
        """Return `action` with all that it needs besides the state."""
        if isinstance(action, ExternalInputAction):
            return action.load_inputs(self.store)
        return get_registry(self.world.schema).bind_action(action)

    def commit_entry(self, entry: Entry, *, expected_entry_number: int) -> Entry:
        """Save an entry that was prepared when `expected_entry_number` was the last."""
        with self._lock_for_writing(expected_entry_number):
            return self.store.append_entry(entry)

    def preview_action(self, action: Action) -> Preview:
        try:
            return preview_action(self.world, self.bind_action(action))
        except GmdeskError as error:
            return Preview([], [], [], error, has_roll=False, changes=[], shades={}, strokes=[])

    @property
    def needs_flush(self) -> bool:
        return (
            self.state_file.is_outdated
            or self.last_entry_number - self.store.checkpoint_entry_number >= CHECKPOINT_INTERVAL
        )

    def flush_snapshots(self, formatted_state: tuple[int, str] | None = None) -> None:
        """Bring campaign.toml and the checkpoints up to date. `formatted_state` is an entry's number and TOML."""
        if not self.needs_flush:
            return
        entry_number, text = formatted_state or (self.last_entry_number, self.store.snapshot.format_toml())
        with self.store.lock_for_writing():
            if entry_number - self.store.checkpoint_entry_number >= CHECKPOINT_INTERVAL:
                write_checkpoint(self.directory, entry_number, text)
                self.store.checkpoint_entry_number = entry_number
            self.state_file.rewrite_if_outdated(entry_number, text)
            # These are written only under the lock, so any that is unfinished now was left by a kill.
            for pattern in (".*.tmp", "checkpoints/.*.tmp"):
                for leftover in self.directory.glob(pattern):
                    leftover.unlink()

    @contextmanager
    def _lock_for_writing(self, expected_entry_number: int | None = None) -> Iterator[None]:
        with self.store.lock_for_writing():
            self.state_file.check_for_edits()
            if expected_entry_number is not None and expected_entry_number != self.last_entry_number:
                reason = say("The campaign has just changed elsewhere. Look again, then repeat that.")
                raise ConcurrentModificationError(reason)
            yield

    def _remove_orphaned_points(self) -> None:
        """Remove the restore points of lost entries, before new entries take their numbers."""
        if not self.restore_points.list_names_after(self.last_entry_number):
            return
        with self.store.lock_for_writing():
            if names := self.restore_points.list_names_after(self.last_entry_number):
                self.restore_points.remove_points(names)
                self.store.notices.append(say("Restore points removed with their lost history: {names}.", names=names))

    def _create_entry(
        self, world: World, action: Action, *, forced: bool, on_progress: ProgressCallback | None = None
    ) -> Entry:
        result = run_action(world, action, forced=forced, seed=self._seed, on_progress=on_progress)
        return Entry(
            command=create_codec(world).format_action(action, forced=EntryMark.FORCED in result.marks),
            marks=tuple(result.marks),
            faces=tuple(result.faces),
            events=tuple(result.events),
            changes=tuple(result.changes),
        )

    def _plan_entries(self, line: CommandLine, on_progress: ProgressCallback | None) -> list[EntryFactory]:
        match line.word:
            case "undo":
                return plan_undo(self.store, line)
            case "redo":
                return plan_redo(self.store, line)
            case "restore":
                return self._plan_restore(line)
            case "point":
                self.restore_points.add_point(_parse_point_name(line), self.store.latest_entry.undo, forced=line.forced)
                self.store.notices.append(say("Made the restore point “{name}”.", name=_parse_point_name(line)))
                return []
            case word if word not in HISTORY_COMMANDS:
                action = create_codec(self.world).parse_action(line)
                return [lambda: self.prepare_entry(action, forced=line.forced, on_progress=on_progress)]
        if line.arguments:
            raise InputError(say("`{word}` takes nothing after it.", word=line.word))
        if line.word == "reroll":
            return [self._create_reroll_entry]
        self.state_file.resolve_conflict(apply_edits=line.word == "take-edits")
        return []

    def _plan_restore(self, line: CommandLine) -> list[EntryFactory]:
        """Plan the entries of `restore`. The current position gets a restore point, so that it can be returned to."""
        name, target_number = self.restore_points.find_point(_parse_point_name(line))
        if not (factories := plan_restore(self.store, target_number, forced=line.forced)):
            raise RuleViolationError(say("The campaign already stands at “{name}”.", name=name))
        if self.store.latest_entry.undo not in self.restore_points.read_points().values():
            point_name = str(say("before restoring, entry {entry}", entry=self.last_entry_number))
            self.restore_points.add_point(point_name, self.store.latest_entry.undo, forced=True)
            self.store.notices.append(say("Made the restore point “{name}”.", name=point_name))
        return factories

    def _create_reroll_entry(self) -> Entry:
        """Return one entry that reverses the last action, except its dice counters, and runs it again."""
        target = self.store.journal.read_entry(self.store.latest_entry.undo) if self.store.latest_entry.undo else None
        if not target or not target.faces:
            raise RuleViolationError(say("The last action rolled no dice."))
        own = target.changes[target.rewound :]
        reverse_of_target = reverse_changes([change for change in own if change.table != DiceStream.table])
        before = self.world.create_fork(reverse_of_target)
        line = create_codec(before).split_line(target.command)
        action = create_codec(before).parse_action(line).model_copy(update={"faces": []})
        entry = self._create_entry(before, self.bind_action(action), forced=line.forced)
        entry.target, entry.rewound = target.number, len(reverse_of_target)
        entry.marks, entry.changes = (*entry.marks, EntryMark.REROLLED), (*reverse_of_target, *entry.changes)
        return entry


def _parse_point_name(line: CommandLine) -> str:
    return " ".join(
        word.text if word.is_quoted else line.arguments[word.start : word.end] for word in split_tokens(line.arguments)
    )
