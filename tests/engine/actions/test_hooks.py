from fractions import Fraction
from typing import Annotated

import pytest

from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion, route_origin
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.fields import get_fields
from gmdesk_rules.engine.state.kinds import FixedField, Ref
from gmdesk_rules.engine.state.models import Exact, Model, field

type SideReference = Annotated[str, Ref("sides")]


class March(Action):
    verb = "march"

    start: Hex = field("Start")
    speed: Exact = field("Speed", gt=0)
    end: Hex | None = field("End", default=None)

    @classmethod
    @field_suggestion("end")
    def suggest_end(cls, world, start: Hex, speed: Fraction = Fraction(1)) -> Hex:
        return Hex(start.column + int(speed * 10), start.row)

    @classmethod
    @route_origin
    def find_start(cls, world, start: Hex) -> Hex:
        return start


def declare_action(hook):
    return type("Broken", (March,), {"__module__": __name__, "broken_hook": classmethod(hook)})


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ({"start": [1, 2], "speed": 0.3}, [4, 2]),
        ({"start": [1, 2]}, [11, 2]),
        ({"start": [1, 2], "speed": 0}, [11, 2]),
        ({"speed": 1}, None),
    ],
    ids=["typed arguments", "optional argument", "invalid argument", "missing argument"],
)
def test_a_hook_gets_typed_values_and_its_result_is_plain_data(values, expected):
    assert March.suggest_value("end", None, values) == expected


def test_a_hook_is_inherited_until_a_subclass_declares_another():
    class Halt(March):
        @classmethod
        @field_suggestion("end")
        def suggest_start_as_end(cls, world, start: Hex) -> Hex:
            return start

    assert Halt.suggest_value("end", None, {"start": [1, 2]}) == [1, 2]
    assert Halt.find_route_origin(None, {"start": [1, 2]}) == Hex(1, 2)


def test_a_hook_for_an_unknown_field_is_an_error():
    with pytest.raises(TypeError, match="Broken has no field 'pace'"):
        declare_action(field_choices("pace")(lambda cls, world: FixedField()))


def test_a_parameter_that_is_no_field_is_an_error():
    with pytest.raises(TypeError, match="Broken has no field 'origin'"):
        declare_action(field_choices("end")(lambda cls, world, origin: FixedField()))


def test_a_parameter_of_another_type_is_an_error():
    def list_ends(cls, world, start: str):
        return FixedField()

    with pytest.raises(TypeError, match=r"'start' has the type .*Hex.*declares <class 'str'>"):
        declare_action(field_choices("end")(list_ends))


def test_a_suggestion_of_another_type_is_an_error():
    def suggest_speed(cls, world) -> str:
        return "fast"

    with pytest.raises(TypeError, match="'speed' has the type"):
        declare_action(field_suggestion("speed")(suggest_speed))


def test_a_type_alias_keeps_its_reference():
    class Banner(Model):
        side: SideReference

    assert get_fields(Banner)["side"].type.get_target_tables() == {"sides"}


@pytest.mark.parametrize("annotation", [float, int | str, set[str], list[tuple[int, int]]])
def test_an_unknown_annotation_is_an_error(annotation):
    class Banner(Model):
        size: annotation

    with pytest.raises(TypeError, match="no field type is known"):
        get_fields(Banner)
