"""The menus of actions: those for the selection, the command palette, and entity creation."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from gmdesk.presenters.selection import Selection
from gmdesk.tui.panels.pane_view import PaneView
from gmdesk.tui.session import Session
from gmdesk.tui.toolkit.keys import KeyBinding
from gmdesk.tui.toolkit.menu import Menu, MenuOption
from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.actions.forms import fill_form
from gmdesk_rules.engine.builtins.editing import Add
from gmdesk_rules.engine.commands.registry import HISTORY_COMMANDS
from gmdesk_rules.engine.commands.usage import format_usage
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.state.fields import get_fields
from gmdesk_rules.engine.state.kinds import HexField
from gmdesk_rules.engine.state.models import Entity, Row, Singleton
from gmdesk_rules.engine.text import Value, say
from gmdesk_rules.engine.views.lines import Line, Span, TextStyle

# They need a name as an argument, so they have their own menu and are not in the palette.
_RESTORE_POINT_COMMANDS = ("point", "restore")


class WizardOpener(Protocol):
    def __call__(self, verb: str, given: Row | None = None) -> None: ...


def open_action_menu(
    session: Session, pane: PaneView, open_wizard: WizardOpener, generic_bindings: Sequence[KeyBinding]
) -> None:
    """List the actions for the selection. A refused action shows why, and still opens: other values may be legal."""
    selection, game = pane.get_selection(), pane.section.game
    keys = {
        session.registry.resolve_word(shortcut.verb, game): shortcut.key for shortcut in pane.primary_panel.shortcuts
    }
    applicable_words = [
        word
        for word, action_type in session.registry.action_types.items()
        if selection.is_subject_of_action(action_type)
    ]
    options = []
    for word in dict.fromkeys([*keys, *applicable_words]):
        action_type = session.registry.action_types[word]
        violation = _find_violation(action_type, selection, session)
        remark = Span(f"✗ {violation}" if violation else word, TextStyle.DIM)
        describe = partial(_describe_action, action_type, word, violation)
        options.append(MenuOption(action_type.title, partial(open_wizard, word), remark, describe, keys.get(word, "")))
    options += [
        MenuOption(str(binding.label).capitalize(), binding.handler, key=session.stack.format_binding_key(binding))
        for binding in generic_bindings
    ]
    title: Value = selection.subjects[0].display_name if selection.subjects else pane.tab.title
    Menu(session.stack, title, options, description_height=4).open_dialog()


def open_command_palette(
    session: Session, open_wizard: WizardOpener, list_bindings: Callable[[], Sequence[KeyBinding]]
) -> None:
    options = [
        MenuOption(
            action_type.title,
            partial(open_wizard, word),
            Span(word, TextStyle.DIM),
            partial(_describe_action, action_type, word, None),
        )
        for word, action_type in session.registry.action_types.items()
    ]
    options += [
        MenuOption(
            word.capitalize(), partial(session.execute_command, word), Span(word, TextStyle.DIM), partial(list, [help])
        )
        for word, help in HISTORY_COMMANDS.items()
        if word not in _RESTORE_POINT_COMMANDS
    ]
    options += [
        MenuOption(binding.label, binding.handler, Span(session.stack.format_binding_key(binding), TextStyle.CYAN))
        for binding in list_bindings()
    ]
    Menu(session.stack, say("All actions"), options, description_height=4).open_dialog()


def open_creation_menu(session: Session, pane: PaneView, open_wizard: WizardOpener) -> None:
    """List the entity types that can be created. If a hex is selected, list only those with a hex field."""
    entity_types = [
        entity_type
        for entity_type in session.world.schema.entity_types.values()
        if entity_type.is_editable and not issubclass(entity_type, Singleton)
    ]
    if pane.get_selection().position is not None:
        entity_types = [
            entity_type
            for entity_type in entity_types
            if any(isinstance(field.type, HexField) for field in get_fields(entity_type).values())
        ]
    options = [
        MenuOption(
            entity_type.noun,
            partial(
                open_wizard, entity_type.creation_verb, get_creation_values(entity_type.creation_verb, entity_type)
            ),
        )
        for entity_type in entity_types
    ]
    Menu(session.stack, say("New"), options).open_dialog()


def get_creation_values(verb: str, entity_type: type[Entity]) -> Row | None:
    """Return the values that the action `verb` needs to create an `entity_type`. Only the generic `Add` needs any."""
    return {"what": entity_type.table} if verb == Add.verb else None


def _find_violation(action_type: type[Action], selection: Selection, session: Session) -> RuleViolationError | None:
    world = session.world
    action = fill_form(action_type, selection.prefill_fields(action_type, world), world, suggesting=True).action
    problem = session.campaign.preview_action(action).problem if action and not action_type.is_slow else None
    return problem if isinstance(problem, RuleViolationError) else None


def _describe_action(action_type: type[Action], word: str, violation: RuleViolationError | None) -> list[Line]:
    return [
        Span(str(violation), TextStyle.WARN) if violation else action_type.get_help(),
        Span(f": {format_usage(action_type, word)}", TextStyle.DIM),
    ]
