"""Running an action against a state, for real or as a preview. Neither changes the state that it is given."""

from typing import NamedTuple

from gmdesk_rules.engine.actions.act import Act, ProgressCallback, RollInPreviewError
from gmdesk_rules.engine.actions.action import Action, Rolling
from gmdesk_rules.engine.actions.events import Event
from gmdesk_rules.engine.calculation import CalculationStep
from gmdesk_rules.engine.dice.sources import TypedFaces
from gmdesk_rules.engine.errors import GmdeskError, RuleViolationError
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.changes import Change
from gmdesk_rules.engine.state.references import apply_delete_rules
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Choice
from gmdesk_rules.engine.views.panes import Shade, Stroke


class EntryMark(Choice):
    """A label on a journal entry that was not made by the rules and the campaign's dice alone."""

    FORCED = "forced"
    OVERRIDE = "override"
    TYPED = "typed faces"
    REROLLED = "rerolled"
    FINAL = "cannot be unsaid"


class ActionResult(NamedTuple):
    events: list[Event]
    faces: list[int]
    changes: list[Change]
    marks: list[EntryMark]


class Preview(NamedTuple):
    """The effects of an action up to its first roll.

    `violations` are the broken rules that force would override. `error` is a failure that it would not.
    """

    events: list[Event]
    steps: list[CalculationStep]
    violations: list[RuleViolationError]
    error: GmdeskError | None
    has_roll: bool
    changes: list[Change]
    shades: dict[Hex, Shade]
    strokes: list[Stroke]

    @property
    def problem(self) -> GmdeskError | None:
        return self.error or next(iter(self.violations), None)


def run_action(
    world: World,
    action: Action,
    *,
    forced: bool = False,
    seed: str | None = None,
    on_progress: ProgressCallback | None = None,
) -> ActionResult:
    """Apply `action` to a fork of `world`. `seed` replaces the campaign's seed."""
    typed = TypedFaces(action.faces) if isinstance(action, Rolling) and action.faces else None
    act = Act(
        world.create_fork(),
        forced=forced,
        roll_die=typed.roll_die if typed else None,
        seed=seed,
        on_progress=on_progress,
    )
    changes = _apply_action(act, action)
    if typed:
        typed.check_all_used()
    marks = {
        EntryMark.FORCED: bool(act.overridden_violations),
        EntryMark.OVERRIDE: action.is_override,
        EntryMark.TYPED: bool(typed),
    }
    marks[EntryMark.FINAL] = action.is_irreversible
    return ActionResult(act.events, act.faces, changes, [mark for mark, applies in marks.items() if applies])


def preview_action(world: World, action: Action) -> Preview:
    act = Act(world.create_fork(), previewing=True)
    changes: list[Change] = []
    error, has_roll = None, False
    try:
        changes = _apply_action(act, action)
    except RollInPreviewError:
        has_roll = True
    except GmdeskError as failure:
        error = failure
    return Preview(
        act.events, act.pending_steps, act.overridden_violations, error, has_roll, changes, act.shades, act.strokes
    )


def _apply_action(act: Act, action: Action) -> list[Change]:
    act.run_action(action)
    return collect_changes(act)


def collect_changes(act: Act) -> list[Change]:
    """Return the changes that `act` has made, including those that its deletions cause."""
    return apply_delete_rules(act.world.tables, act.world.list_changes(), act.world.schema)
