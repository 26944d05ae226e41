"""The menus for pending decisions: stops, and edits to an outdated campaign.toml."""

from functools import partial

from gmdesk.presenters.log_lines import format_rule_tag, format_steps, get_entry_verb
from gmdesk.presenters.preview_lines import format_preview
from gmdesk.tui.session import Session
from gmdesk.tui.toolkit.menu import Menu, MenuOption
from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.state.core import Stop
from gmdesk_rules.engine.storage.entries import Entry
from gmdesk_rules.engine.storage.state_file import Conflict, describe_edits
from gmdesk_rules.engine.text import say
from gmdesk_rules.engine.views.lines import Line, Span, TextStyle, create_side_span
lazy from gmdesk.tui.dialogs.draft_recovery import open_draft_menus
lazy from gmdesk.tui.dialogs.result_page import ResultPage
lazy from gmdesk.tui.dialogs.wizard import Wizard
lazy from gmdesk_rules.engine.builtins.decisions import Decide

_MAX_LISTED_EDIT_COUNT = 20


def open_pending_decision(session: Session) -> None:
    state_file, stops = session.campaign.state_file, list(session.world[Stop])
    if state_file.conflict:
        _open_conflict_menu(session, state_file.conflict)
    elif len(stops) > 1:
        options = [MenuOption(stop.question, partial(_open_answer_menu, session, stop)) for stop in stops]
        Menu(session.stack, say("Waiting"), options).open_dialog()
    elif stops:
        _open_answer_menu(session, stops[0])
    elif state_file.read_error:
        raise state_file.read_error


def open_next_stop(session: Session, entry: Entry) -> None:
    """Open the first stop that `entry` created or, if `entry` answered a stop, the next pending one."""
    stops = session.world[Stop]
    created_ids = [change.id for change in entry.changes if change.table == Stop.table and change.old is None]
    pending_ids = stops.ids if get_entry_verb(entry) == Decide.verb else []
    if stop := stops.get(next(iter(created_ids or pending_ids), None)):
        session.stack.collapse_message()
        _open_answer_menu(session, stop)


def open_recovery_menus(session: Session) -> None:
    """Open the menus for conflicting edits of campaign.toml and for interrupted drafts."""
    if conflict := session.campaign.state_file.conflict:
        _open_conflict_menu(session, conflict)
    open_draft_menus(session)


def _open_answer_menu(session: Session, stop: Stop) -> None:
    def show_result(entry: Entry) -> None:
        if len(entry.events) > 1:
            ResultPage(session, Decide, entry).open_dialog()

    def preview_answer(action: Action) -> list[Line]:
        preview = session.campaign.preview_action(action)
        return list(format_preview(preview._replace(events=preview.events[1:]), session.world))

    def perform_answer(action: Action, key: str) -> None:
        try:
            session.perform_action(action, on_committed=show_result)
        except RuleViolationError as violation:
            if not violation.forceable:
                raise
            Wizard(session, Decide, {"stop": stop.id, "answer": key}).open_dialog()

    options = []
    for answer in stop.answers:
        action = Decide(stop=stop.id, answer=answer.key)
        options.append(
            MenuOption(
                answer.label, partial(perform_answer, action, answer.key), describe=partial(preview_answer, action)
            )
        )
    decider = create_side_span(session.world, stop.side).text if stop.side else say("the master")
    question: Line = [Span(stop.question, TextStyle.WARN), *format_rule_tag(stop.rule)]
    Menu(
        session.stack,
        say("Stop {number}: for {who} to decide", number=stop.id, who=decider),
        options,
        [question, ""],
        description_height=8,
    ).open_dialog()


def _open_conflict_menu(session: Session, conflict: Conflict) -> None:
    def format_edits() -> list[Line]:
        return [*format_steps(list(describe_edits(conflict.changes[:_MAX_LISTED_EDIT_COUNT])))]

    options = [
        MenuOption(
            say("Apply these edits to today's state"),
            partial(session.execute_command, "take-edits"),
            describe=format_edits,
        ),
        MenuOption(
            say("Drop them; the file is kept as a backup"),
            partial(session.execute_command, "drop-edits"),
            describe=format_edits,
        ),
    ]
    session.stack.collapse_message()
    Menu(
        session.stack, "campaign.toml", options, [Span(conflict.reason, TextStyle.WARN), ""], description_height=8
    ).open_dialog()
