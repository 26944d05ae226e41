"""Completion of a partly typed command."""

from collections.abc import Iterator

from gmdesk_rules.engine.actions.action import Action, OpenAction
from gmdesk_rules.engine.actions.forms import FormField, fill_form, find_field, index_field_names
from gmdesk_rules.engine.builtins.registry import create_codec, get_registry
from gmdesk_rules.engine.commands.arguments import parse_arguments
from gmdesk_rules.engine.commands.registry import FORCE, HISTORY_COMMANDS
from gmdesk_rules.engine.commands.tokenizer import quote_text, split_tokens
from gmdesk_rules.engine.errors import InputError
from gmdesk_rules.engine.state.kinds import TextField
from gmdesk_rules.engine.state.world import World

_MAX_COMPLETED_LINE_LENGTH = 500


def generate_completions(line: str, world: World, game: str = "") -> Iterator[tuple[str, str]]:
    """Yield each completion of the last word of `line`, as its label and the whole completed line."""
    if len(line) > _MAX_COMPLETED_LINE_LENGTH:
        return
    verb = line.lstrip().removeprefix(f"{FORCE} ").lstrip()
    if " " not in verb:
        for word in get_registry(world.schema).name_index.list_completions(verb):
            yield word, f"{line.removesuffix(verb)}{word} "
        return
    try:
        parsed = create_codec(world).split_line(line, game)
        if parsed.word not in HISTORY_COMMANDS:
            arguments = parsed.arguments + line[len(line.rstrip()) :] if parsed.arguments else ""
            action_type = get_registry(world.schema).find_action_type(parsed.word)
            yield from _complete_arguments(action_type, line.removesuffix(arguments), arguments, world)
    except InputError:
        return


def _complete_arguments(
    action_type: type[Action], line_prefix: str, arguments: str, world: World
) -> Iterator[tuple[str, str]]:
    tokens = list(split_tokens(arguments))
    last_token = tokens[-1] if tokens and tokens[-1].end == len(arguments) else None
    finished_arguments = arguments[: last_token.start] if last_token else arguments
    typed = last_token.text.lstrip('"') if last_token else ""
    texts = parse_arguments(action_type, finished_arguments, world)
    form_fields = {form_field.field.name: form_field for form_field in fill_form(action_type, texts, world).fields}
    if last_token and last_token.key:
        name = find_field([form_field.field for form_field in form_fields.values()], last_token.key)
        yield from _complete_value(
            form_fields[name], typed, f"{line_prefix}{finished_arguments}{last_token.key}=", world
        )
        return
    missing_positionals = [
        form_fields[name] for name in action_type.positional if name in form_fields and name not in texts
    ]
    for form_field in missing_positionals[:1]:
        yield from _complete_value(form_field, typed, line_prefix + finished_arguments, world)
    ends_with_free_text = any(
        isinstance(form_fields[name].field.type, TextField)
        for name in action_type.positional[-1:]
        if name in form_fields
    )
    if not any(form_field.field.required for form_field in missing_positionals) and (
        typed or not ends_with_free_text or issubclass(action_type, OpenAction)
    ):
        unused_names = [name for name in form_fields if name not in texts and name not in action_type.positional]
        for name in index_field_names(unused_names).list_completions(typed):
            yield f"{name}=", f"{line_prefix}{finished_arguments}{name.replace(' ', '_')}="


def _complete_value(form_field: FormField, typed: str, line_prefix: str, world: World) -> Iterator[tuple[str, str]]:
    for completion in form_field.field.type.get_completions(typed, world):
        is_partial = completion.endswith(": ")
        yield (
            completion.rpartition(",")[2].strip(),
            line_prefix
            + (completion.rstrip() if is_partial and " " not in completion.rstrip() else quote_text(completion) + " "),
        )
