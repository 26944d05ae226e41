"""The names under which each dialog saves its draft."""

from gmdesk_rules.engine.actions.forms import FieldTexts
from gmdesk_rules.engine.name_index import create_slug
from gmdesk_rules.engine.reports.posts import format_draft_name

_ENTITY_TYPE_SEPARATOR = "+"


def format_wizard_draft_name(action_word: str, prefilled: FieldTexts) -> str:
    """Include the entity type, so that adding a side does not overwrite the draft of a new character."""
    return _ENTITY_TYPE_SEPARATOR.join(filter(None, [action_word, create_slug(prefilled.get("what", ""))]))


def parse_action_word(draft_name: str) -> str:
    """Return the `action_word` that `format_wizard_draft_name` was given."""
    return draft_name.partition(_ENTITY_TYPE_SEPARATOR)[0]


def format_orders_draft_name(side_id: str) -> str:
    return f"orders-{format_draft_name(side_id)}"


def format_prose_draft_name(reader: str) -> str:
    return f"prose-{format_draft_name(reader)}"
