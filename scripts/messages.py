"""The translations. The argument `update` aligns each .po file with the source, and `compile` makes the .mo files.

The engine's catalogue also serves the console. Each game has its own, without the messages that the engine has.

Saved history refers to messages by their English text. A message that leaves the source is therefore kept in its .po
file as an obsolete entry (`#~`), and is still compiled.
"""

import ast
import re
import sys
import tomllib
from pathlib import Path

from babel.messages import Catalog, mofile, pofile

ROOT = Path(__file__).parent.parent
ENGINE = ROOT / "rulesets/gmdesk_rules/engine"
GAMES = ROOT / "rulesets/gmdesk_rules/games"
LANGUAGES = ("ru", "pl")

_COMMAND = re.compile(r"[\w.]*(command|group)\(")


def collect_messages_by_directory():
    """Each folder that has a `locale/`, with the messages that belong in it."""
    shared = collect_engine_messages()
    games = sorted(path.parent for path in GAMES.glob("*/__init__.py"))
    return {ENGINE: shared} | {game: [key for key in extract_messages(game) if key not in shared] for game in games}


def collect_engine_messages():
    desk_commands = [("command", word) for word in ("undo", "redo", "reroll", "point", "restore")]
    return extract_messages(ENGINE, ROOT / "console") + desk_commands


def extract_messages(*directories):
    """Each message as its context and its id; the id of a plural is a pair."""
    found = []
    for directory in directories:
        for path in sorted(directory.rglob("*.py")):
            for node in sorted(
                ast.walk(ast.parse(path.read_text("utf-8"))), key=lambda node: getattr(node, "lineno", 0)
            ):
                found += _extract_from_call(node) if isinstance(node, ast.Call) else _extract_from_declaration(node)
        for path in directory.glob("data/rules.toml"):
            found += [
                (None, text) for page in tomllib.loads(path.read_text("utf-8")).values() for text in page.values()
            ]
        for path in directory.glob("data/catalogue.toml"):
            found += [("name", name) for name in _extract_names(tomllib.loads(path.read_text("utf-8")))]
    return list(dict.fromkeys(key for key in found if has_words(key[1])))


def read_catalogue(directory, language):
    path = directory / "locale" / f"{language}.po"
    if not path.exists():
        return Catalog(language)
    with path.open("rb") as file:
        return pofile.read_po(file, language)


def build_updated_catalogue(directory, language, keys):
    old, new = read_catalogue(directory, language), Catalog(language, project="gmdesk", fuzzy=False)
    previous = {(message.context, message.id): message for message in (*old.obsolete.values(), *old) if message.id}
    for context, id in keys:
        known = previous.pop((context, id), None)
        new.add(id, known.string if known else None, context=context).flags.clear()
    for (context, id), message in sorted(previous.items(), key=lambda item: str(item[0])):
        if context is None and message.string and all(message.string) and new.get(id) is None:
            message.flags.clear()
            new.obsolete[id] = message
    return new


def write_catalogue(directory, language, messages):
    """A .po file with a header that holds no dates, so that it changes only with its messages."""
    header = (
        "# Model-made translation.\n"
        'msgid ""\nmsgstr ""\n'
        f'"Language: {language}\\n"\n'
        '"Content-Type: text/plain; charset=utf-8\\n"\n'
        f'"Plural-Forms: {messages.plural_forms}\\n"\n\n'
    )
    (directory / "locale").mkdir(exist_ok=True)
    with (directory / "locale" / f"{language}.po").open("wb") as file:
        file.write(header.encode())
        pofile.write_po(file, messages, width=0, omit_header=True)


def update_catalogues():
    for directory, keys in collect_messages_by_directory().items():
        for language in LANGUAGES:
            write_catalogue(directory, language, build_updated_catalogue(directory, language, keys))


def compile_all():
    for source in ROOT.glob("rulesets/**/locale/*.po"):
        target = source.with_suffix(".mo")
        if not target.exists() or target.stat().st_mtime < source.stat().st_mtime:
            compile_catalogue(source.parent.parent, source.stem)


def compile_catalogue(directory, language):
    messages = read_catalogue(directory, language)
    for message in messages.obsolete.values():
        messages[message.id] = message
    with (directory / "locale" / f"{language}.mo").open("wb") as file:
        mofile.write_mo(file, messages)


def _extract_from_call(call):
    name = getattr(call.func, "id", "")
    if helps := [
        word.value.value for word in call.keywords if word.arg == "help" and isinstance(word.value, ast.Constant)
    ]:
        return [(None, helps[0])]
    texts = [argument.value for argument in call.args[:2] if isinstance(argument, ast.Constant)]
    if name == "say_plural" and len(texts) == 2:
        return [(None, tuple(texts))]
    return [(None, text) for text in texts] if name in ("say", "field") else []


def _extract_from_declaration(node):
    """The words of a choice; the help and the verb of an action; the help of a command of the command line."""
    if isinstance(node, ast.FunctionDef) and any(_COMMAND.match(ast.unparse(one)) for one in node.decorator_list):
        return [(None, " ".join(paragraph.split())) for paragraph in ast.get_docstring(node).split("\n\n")]
    if not isinstance(node, ast.ClassDef):
        return []
    assignments = [line for line in node.body if isinstance(line, ast.Assign) and isinstance(line.value, ast.Constant)]
    values = {line.targets[0].id: line.value.value for line in assignments}
    if any(getattr(base, "id", "") == "Choice" for base in node.bases):
        return [(None, value) for value in values.values()]
    if "verb" in values:
        return [(None, " ".join((ast.get_docstring(node) or "").split())), ("command", values["verb"])]
    return []


def _extract_names(table):
    """What the things of a starter catalogue are called, and the two ends of a trait."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _extract_names(value)
        elif key in ("name", "high", "low") and isinstance(value, str):
            yield value


def has_words(id):
    """A message made of placeholders and signs alone reads the same in every language."""
    pieces = "".join(id).replace("}", "{").split("{")
    return any(character.isalpha() for character in "".join(pieces[::2]))


if __name__ == "__main__":
    {"update": update_catalogues, "compile": compile_all}[sys.argv[1]]()
