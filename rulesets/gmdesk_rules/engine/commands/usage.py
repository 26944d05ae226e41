"""The one-line synopsis of an action's command."""

from gmdesk_rules.engine.actions.action import Action, OpenAction
from gmdesk_rules.engine.actions.forms import list_form_fields


def format_usage(action_type: type[Action], word: str) -> str:
    fields = {field.name: field for field in list_form_fields(action_type)}
    parts = [
        name.upper() if name not in fields or fields[name].required else f"[{name.upper()}]"
        for name in action_type.positional
    ]
    named = [field for name, field in fields.items() if name not in action_type.positional]
    parts += [f"{field.name}=…" if field.required else f"[{field.name}=…]" for field in named]
    return " ".join([word, *parts, *["[FIELD=…]…"] * issubclass(action_type, OpenAction)])
