import contextvars
import re
import subprocess

import pytest

from gmdesk_rules.engine.builtins.registry import get_registry
from gmdesk_rules.engine.loader import load_games
from gmdesk_rules.engine.state.models import Named
from gmdesk_rules.engine.text import detect_locale_language, say, say_plural, use_language
from scripts import messages
from tests.support.games import SHIPPED
from tests.support.terminal import GMDESK

PARTS = messages.collect_messages_by_directory()


def find_placeholders(text):
    return set(re.findall(r"\{(\w+)\}", text)) - {"n"}


def list_plural_forms(text):
    return [text] if isinstance(text, str) else list(text)


@pytest.mark.parametrize("language", messages.LANGUAGES)
@pytest.mark.parametrize("directory", PARTS, ids=lambda directory: directory.name)
def test_every_message_is_translated_and_no_other(directory, language):
    """`python scripts/messages.py update` adds what is missing to the .po file."""
    found = {
        (message.context, message.id): message for message in messages.read_catalogue(directory, language) if message.id
    }
    assert set(found) == set(PARTS[directory])
    for (_, id), message in found.items():
        translated = list_plural_forms(message.string)
        assert all(translated), id
        assert len(translated) == (1 if isinstance(id, str) else 3), id
        assert all(find_placeholders(form) == find_placeholders(list_plural_forms(id)[-1]) for form in translated), id


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("ru", ["1 запись", "2 записи", "5 записей", "21 запись"]),
        ("pl", ["1 wpis", "2 wpisy", "5 wpisów", "21 wpisów"]),
    ],
)
def test_plurals_follow_the_language(language, expected):
    with use_language(language):
        texts = [str(say_plural("All is well: {n} entry.", "All is well: {n} entries.", n)) for n in (1, 2, 5, 21)]
    assert [text.partition(": ")[2].rstrip(".") for text in texts] == expected


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "ru_RU.UTF-8"}, "ru"),
        ({"LANG": "ru_RU", "LC_ALL": "pl_PL"}, "pl"),
        ({"LANGUAGE": "de:pl"}, "pl"),
        ({"LANG": "C"}, "en"),
    ],
)
def test_the_masters_language_follows_his_locale(monkeypatch, variables, language):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert detect_locale_language() == language


@pytest.mark.parametrize("game", SHIPPED)
def test_each_foreign_word_calls_its_own_command(game):
    verbs = get_registry(load_games((game,)))
    for directory in (messages.ENGINE, messages.GAMES / game):
        for language in messages.LANGUAGES:
            commands = [
                message for message in messages.read_catalogue(directory, language) if message.context == "command"
            ]
            for message in (
                message for message in commands if directory != messages.ENGINE or message.id in verbs.name_index.names
            ):
                assert {verbs.resolve_word(word) for word in message.string.split(", ")} == {message.id}


def test_commands_take_the_books_words(caravan):
    caravan.run_commands("добавить сторона Ёж цвет=красный\nrzut 2k6\nотмена")
    assert caravan.world.tables["sides"]["ёж"]["colour"] == "red"


def test_each_side_reads_its_own_language(caravan):
    caravan.run_commands("edit side Amina language=ru\nedit side Omar language=pl\nroll 1d6 vs 1 faces=4 to=Amina,Omar")
    assert "успех" in caravan.compose_report("Amina")
    assert "sukces" in caravan.compose_report("Omar")


@pytest.mark.parametrize("language", messages.LANGUAGES)
@pytest.mark.parametrize("game", SHIPPED)
def test_a_translated_starter_catalogue_has_no_namesakes(create_driver, game, language):
    with use_language(language):
        world = create_driver(game).world
    for table in (world[kind] for kind in world.schema.entity_types.values() if issubclass(kind, Named)):
        assert [table.name_index.find_key(one.name) for one in table] == table.ids


def test_a_russian_master_gets_the_books_names_and_types_its_words(create_driver):
    with use_language("ru"):
        driver = create_driver("highfleet")
        driver.run_commands("enlist Асель Верные 3,3 Негев, Штиль\nмаршрут Асель 1 на 2 форсаж")
    assert driver.world.tables["highfleet.fleets"]["асель"]["orders"][0]["afterburner"]


def test_the_command_lines_help_is_translated():
    done = subprocess.run([GMDESK, "new", "--help"], env={"LANGUAGE": "pl"}, capture_output=True, text=True)
    assert "Utwórz kampanię." in done.stdout


@pytest.mark.parametrize("language", messages.LANGUAGES)
def test_a_message_has_the_same_translation_in_every_game(language):
    """All installed games share one catalogue, so that wording never depends on which were loaded before."""
    translations = {}
    for directory in PARTS:
        for message in messages.read_catalogue(directory, language):
            if message.id and not message.context:
                translations.setdefault(message.id, set()).add(message.string)
    assert {id: texts for id, texts in translations.items() if len(texts) > 1} == {}


def test_the_language_is_not_fixed_at_import(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "pl")
    assert contextvars.Context().run(str, say("Note")) == "Notatka"
