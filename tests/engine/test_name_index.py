import pytest

from gmdesk_rules.engine.errors import AmbiguousNameError, InputError
from gmdesk_rules.engine.name_index import NameIndex

NAMES = NameIndex(
    "ship",
    {"1": "A-1", "2": "Ёрш", "3": "Łódź", "4": "Black Gull", "5": "Negev", "6": "Negev 2", "7": "Twin", "8": "Twin"},
)


@pytest.mark.parametrize(
    ("text", "key"),
    [("А-1", "1"), ("a1", "1"), ("ЕРШ", "2"), ("lodz", "3"), ("bl", "4"), ("gull", "4"), ("negev", "5"), ("@8", "8")],
)
def test_names_match_as_people_type_them(text, key):
    assert NAMES.find_key(text) == key


def test_an_ambiguous_name_lists_its_candidates():
    with pytest.raises(AmbiguousNameError, match="Negev, Negev 2"):
        NAMES.find_key("neg")
    with pytest.raises(AmbiguousNameError, match=r"Twin \(@7\), Twin \(@8\)"):
        NAMES.find_key("twin")


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(InputError, match=r"No ship is called “Nigev”\. Did you mean “Negev”"):
        NAMES.find_key("Nigev")


def test_a_name_beats_the_id_that_another_kept_through_renaming():
    assert NameIndex("hero", {"bob": "Carl", "bob-2": "Bob"}).find_key("bob") == "bob-2"


def test_every_spelling_finds_its_key():
    assert [NAMES.find_key(NAMES.format_key(key)) for key in NAMES.names] == list(NAMES.names)


def test_roman_numerals_do_not_sound_alike():
    with pytest.raises(InputError, match="No armada is called"):
        NameIndex("armada", {"1": "Fleet I"}).find_key("Fleet II")


def test_a_name_with_the_same_words_wins_over_one_with_other_spacing():
    assert NameIndex("ship", {"1": "Sea Horse", "2": "Seahorse"}).find_key("sea horse") == "1"
