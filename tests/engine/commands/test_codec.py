from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gmdesk.presenters.completion import generate_completions
from gmdesk_rules.engine.builtins.registry import create_codec
from gmdesk_rules.engine.errors import AmbiguousNameError, GmdeskError, InputError, MissingValueError
from gmdesk_rules.engine.state.core import Side

reads_only = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
awkward = st.text("ab =\"'«»,:[/]\\#\n\x1b", min_size=1, max_size=12).filter(str.strip)


@pytest.mark.parametrize(
    "line",
    [
        'travel "Blue Tents" 3 hurry=yes',
        "travel Blue Tents 3 hurry",
        "TRAV blue days=3 hur=y",
        "cv.travel hurry days=3 'blue tents'",
        "travel «Blue Tents» 3 hurry=on",
    ],
)
def test_one_action_can_be_typed_in_many_ways(caravan, line):
    assert caravan.parse_action(line).dump_row() == {"caravan": "blue-tents", "days": 3, "hurry": True}


@pytest.mark.parametrize("text", ["O'Neil said \"no", "a=b  and  text=c", "[b]bold[/b] # not a comment", "force undo"])
def test_a_note_is_taken_as_typed(caravan, text):
    assert caravan.parse_action(f"note {text}").text == text


@pytest.mark.parametrize(
    ("line", "error", "cause"),
    [
        ("travle Blue", InputError, "Did you mean “travel”"),
        ("travel Green", InputError, "No caravan is called “Green”"),
        ("travel tents", AmbiguousNameError, "Blue Tents, Red Tents"),
        ("travel", MissingValueError, "Caravan: a value is needed"),
        ("travel Blue many", InputError, "“many” is not a whole number"),
        ("travel Blue 58.000", InputError, "ambiguous.*Write 58000 or 58"),
        ("travel Blue 0", InputError, "Days: must be at least 1"),
        ("travel Blue 1 days=2", InputError, "given twice"),
        ("travel Blue speed=2", InputError, "No field is called “speed”"),
        ("travel Blue 1 hurry extra", InputError, "Unexpected “extra”"),
        ('travel "Blue 1', InputError, "never closed"),
        ("undo some", InputError, "takes a number"),
        ("note " + "x" * 200_000, InputError, "at most 200000"),
        ("note \udcff", InputError, "Unicode"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_bad_command_names_its_cause_and_changes_nothing(caravan, line, error, cause):
    before = caravan.campaign.store.snapshot
    with pytest.raises(error, match=cause):
        caravan.campaign.execute_command(line)
    assert caravan.campaign.store.snapshot == before


@reads_only
@given(awkward)
def test_any_text_survives_its_command(caravan, text):
    for line, update in [
        ("note x", {"text": text}),
        ("tell Omar x", {"text": text}),
        ("add side x", {"values": {"name": text}}),
    ]:
        action = caravan.parse_action(line).model_copy(update=update)
        assert caravan.parse_action(create_codec(caravan.world).format_action(action)) == action


@reads_only
@given(
    st.lists(st.sampled_from(["travel", "edit", "roll", "caravan", "Blue", "2", "=", "load=", '"', ",", ":", " ", " "]))
)
def test_any_line_is_previewed_or_refused(caravan, parts):
    line = "".join(parts)
    assert all(label for label, _ in generate_completions(line, caravan.world))
    with suppress(GmdeskError):
        caravan.preview_command(line)


def test_a_name_that_lists_cannot_hold_is_written_by_id(caravan):
    caravan.run_commands('add side "Smith, John"')
    assert caravan.campaign.execute_command("tell Smith hello")[0].command == "tell @smith-john hello"
    assert caravan.find_entity(Side, "@smith-john").name == "Smith, John"


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("trav", "travel "),
        ("travel b", 'travel "Blue Tents" '),
        ("travel Blue 2 h", "travel Blue 2 hurry="),
        ("edit caravan Red side=a", "edit caravan Red side=Amina "),
        ("edit caravan Red load=s", "edit caravan Red load=Salt:"),
    ],
)
def test_completion(caravan, line, first):
    assert next(generate_completions(line, caravan.world))[1] == first


@pytest.mark.parametrize(
    ("line", "forms"),
    [
        ("tell Amina, Omar is a traitor", ['tell "Amina" Omar is a traitor', 'tell "Amina, Omar" is a traitor']),
        ("tell Red Fleet commander flees", ['tell "Red" Fleet commander flees', 'tell "Red Fleet" commander flees']),
        ("tell Omar,Red Fleet sails", ['tell "Omar,Red" Fleet sails', 'tell "Omar,Red Fleet" sails']),
        ("tell Red fl sails", ['tell "Red" fl sails', 'tell "Red fl" sails']),
        ("prose Red Fleet sails", ['prose "Red" Fleet sails', 'prose "Red Fleet" sails']),
    ],
)
def test_a_doubtful_split_into_readers_and_text_is_refused_with_both_forms(caravan, line, forms):
    caravan.run_commands("add side Red\nadd side Red Fleet")
    with pytest.raises(AmbiguousNameError) as raised:
        caravan.run_commands(line)
    assert str(raised.value).split("`")[1::2] == forms
    assert caravan.parse_action(forms[0]) != caravan.parse_action(forms[1])


@pytest.mark.parametrize(
    ("line", "sides", "text"),
    [
        ("tell Amina,Omar Rain, at last", ["amina", "omar"], "Rain, at last"),
        ("tell Amina Omar is a traitor", ["amina"], "Omar is a traitor"),
        ("tell Amina a secret", ["amina"], "a secret"),
        ("tell Амина a secret", ["amina"], "a secret"),
        ("tell Blue Fleet sails", ["blue-fleet"], "sails"),
    ],
)
def test_a_clear_split_into_readers_and_text_is_accepted(caravan, line, sides, text):
    caravan.run_commands("add side Blue Fleet")
    assert caravan.parse_action(line).dump_row() == {"sides": sides, "text": text}


def test_the_logged_command_of_several_readers_reads_back(caravan):
    [entry] = caravan.campaign.execute_command("tell Amina,Omar Rain")
    assert caravan.parse_action(entry.command).sides == ["amina", "omar"]


@pytest.mark.parametrize("name", ["I", "II", "III"])
def test_an_exact_name_wins_over_a_longer_approximate_one(caravan, name):
    caravan.run_commands("add side I\nadd side II\nadd side III")
    assert caravan.parse_action(f'tell {name} "II"').sides == [name.lower()]
    assert caravan.parse_action(f"reveal 1 {name}").sides == [name.lower()]


def test_a_flag_is_not_taken_for_part_of_a_new_name(caravan):
    assert caravan.parse_action("add side Dune Riders player").values == {"name": "Dune Riders", "player": True}
    assert caravan.parse_action('add side "Best player"').values == {"name": "Best player"}


@pytest.mark.parametrize("word", ["Free", "FREE", "бесплатно", "Бесплатно"])
def test_a_lone_flag_in_any_case_or_language_is_no_name(create_driver, word):
    driver = create_driver("overlords")
    driver.run_commands("add side Player")
    action = driver.parse_action(f"recruit Marine {word} side=Player")
    assert action.free
    assert action.name is None
    assert driver.parse_action(f"recruit Marine {word.title()} Bird side=Player").name == f"{word.title()} Bird"
