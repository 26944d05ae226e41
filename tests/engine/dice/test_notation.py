from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmdesk_rules.engine.dice.notation import parse_expression
from gmdesk_rules.engine.dice.rolls import roll_expression
from gmdesk_rules.engine.dice.sources import TypedFaces, derive_face
from gmdesk_rules.engine.errors import InputError


def roll_with_faces(text, *faces):
    typed = TypedFaces(faces)
    result = roll_expression(parse_expression(text), typed.roll_die)
    typed.check_all_used()
    return result


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        *[(f"3{letter}6+12", (6, 4, 2), 24) for letter in "dDдДкКkK"],
        ("d20", (17,), 17),
        ("4d6kh3", (1, 5, 3, 6), 14),
        ("4k6kl1", (4, 5, 3, 6), 3),
        ("4d6dl1", (1, 5, 3, 6), 14),
        ("4d6dh1", (1, 5, 3, 6), 9),
        ("2d20kh", (3, 18), 18),
        ("2+3*4", (), 14),
        ("(2+3)*4", (), 20),
        ("10-3-2", (), 5),
        ("1d6/2", (5,), 2),
        ("-1d6/2", (5,), -3),
        ("2d6+1-2", (3, 3), 5),
        ("1-6", (4,), 4),
        ("1 - 30", (30,), 30),
        ("1-0", (), 0),
        ("(" * 50 + "1d6" + ")" * 50, (2,), 2),
    ],
)
def test_totals(text, faces, total):
    assert roll_with_faces(text, *faces).total == total


def test_a_check_succeeds_on_reaching_its_target():
    assert [roll_with_faces("3d6 vs 12", *faces).success for faces in [(6, 4, 2), (6, 4, 1)]] == [True, False]
    assert roll_with_faces("1-6 VS 1-4 # parry", 2, 4).margin == -2


def test_the_working_shows_each_die_and_each_bracket():
    assert roll_with_faces("(2d6kh1+1)*2", 3, 5).working == "(2d6kh1 [(3), 5] + 1) * 2 = 12"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "ends where"),
        ("3d6+", "ends where"),
        ("3d6 vs", "ends where"),
        ("3d", "Cannot read “d”"),
        ("3d0", "at least one"),
        ("4d6kh5", "from 1 to 4"),
        ("(1d6", "never closed"),
        ("1d6)", "Unexpected “\\)”"),
        ("1 vs 2 vs 3", "Unexpected “vs”"),
        ("1-6+2", "Write 1d6\\+2"),
        ("2*(1-6)", "Write 2\\*\\(1d6\\)"),
        ("100001d6", "at most 100000 dice"),
        ("60000d6+60000d6", "at most 100000 dice"),
        ("(" * 51 + "1" + ")" * 51, "at most 50 levels"),
        ("1d" + "9" * 13, "at most 12 digits"),
        ("1+" * 2000 + "1", "at most 2000 characters"),
        ("6/0", "divides by zero"),
    ],
)
def test_bad_notation_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        roll_with_faces(text)


@pytest.mark.parametrize(("faces", "cause"), [((1,), "Only 1 face"), ((1, 2, 3), "Too many"), ((1, 7), "no face 7")])
def test_typed_faces_must_fit_the_dice(faces, cause):
    with pytest.raises(InputError, match=cause):
        roll_with_faces("2d6", *faces)


@given(st.text("0123456789dkhl+-*/()vs #", max_size=14))
def test_any_text_is_read_or_refused(text):
    with suppress(InputError):
        assert set(roll_expression(parse_expression(text), lambda sides: 1).faces) <= {1}


def test_keyed_faces_are_fair():
    faces = [derive_face("seed", "stream", counter, 6) for counter in range(6000)]
    assert all(900 < faces.count(face) < 1100 for face in range(1, 7))
