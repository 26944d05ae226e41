"""The base classes of actions. One declaration yields the wizard, the command, the help and the journal record."""

from collections.abc import Iterable, Iterator, Mapping
from inspect import cleandoc
from typing import Annotated, Any, ClassVar, NamedTuple, cast, final

from pydantic import ConfigDict

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.hooks import FormHook, HookKey, HookRole, collect_hooks
from gmdesk_rules.engine.dice.sources import parse_faces
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.core import Answer
from gmdesk_rules.engine.state.fields import FieldSpec, ModelField, convert_to_plain_data
from gmdesk_rules.engine.state.kinds import FieldType, Ref
from gmdesk_rules.engine.state.models import Model, Row, field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, say


class WizardPage(NamedTuple):
    """A page of a wizard, and the fields on it."""

    title: Message
    fields: tuple[str, ...]


class Action(Model):
    """A change to a campaign. A subclass's docstring is its help, and its fields are its form.

    Its form hooks adapt that form. The methods that call them take `known_values`: as plain data, the earlier
    fields that have a valid value or a default so far.
    """

    model_config = ConfigDict(frozen=True)

    verb: ClassVar[str]
    title: ClassVar[Message]
    rules: ClassVar[tuple[str, ...]] = ()
    """The ids of the rules that the action applies."""
    positional: ClassVar[tuple[str, ...]] = ()
    """The fields typed without `name=`, in order. The last takes the rest of the line."""
    wizard_pages: ClassVar[tuple[WizardPage, ...]] = ()
    """Pages of the wizard, if it needs more than one. A field on none of them goes on the last."""
    is_override: ClassVar[bool] = False
    """True if the action sets values directly, bypassing the rules. The log marks such an entry."""
    is_slow: ClassVar[bool] = False
    """True if the action may take longer than a key press should, as running a clock can. It has no live preview."""
    preview_pane: ClassVar[str] = ""
    """The id of a pane whose board or plot shows the preview beside the wizard. A board's cursor then draws a
    route field, or picks a hex field."""
    is_irreversible: ClassVar[bool] = False
    """True if the action records something done outside the campaign, so that undoing it needs confirmation."""

    _hooks: ClassVar[Mapping[HookKey, FormHook]] = {}

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        # A base class without a verb may declare hooks for the fields of its subclasses.
        if hasattr(cls, "verb"):
            cls._hooks = collect_hooks(cls)

    def apply(self, act: Act) -> None:
        raise NotImplementedError

    def list_references(self) -> Iterator[tuple[Ref, str]]:
        return ModelField(type(self)).list_references(self.dump_row())

    @classmethod
    def get_help(cls) -> Message:
        return Message(" ".join(cleandoc(cls.__doc__ or "").split()))

    @final
    @classmethod
    def suggest_value(cls, name: str, world: World, known_values: Row) -> Any:
        """Return, as plain data, the value with which a wizard prefills the field `name`, or None."""
        return convert_to_plain_data(cls._call_hook(HookRole.SUGGESTION, name, world, known_values))

    @final
    @classmethod
    def vetoes_prefill(cls, name: str, world: World, selected_values: Row) -> bool:
        """Return whether a wizard must not prefill the field `name`, given the values that the selection offers."""
        return bool(cls._call_hook(HookRole.PREFILL_VETO, name, world, selected_values))

    @final
    @classmethod
    def find_route_origin(cls, world: World, known_values: Row) -> Hex | None:
        return cast(Hex | None, cls._call_hook(HookRole.ROUTE_ORIGIN, "", world, known_values))

    @final
    @classmethod
    def narrow_field(cls, name: str, world: World, known_values: Row) -> FieldType | None:
        """Return a narrower type for the field `name`, or None to keep the declared one."""
        return cast(FieldType | None, cls._call_hook(HookRole.CHOICES, name, world, known_values))

    @classmethod
    def _call_hook(cls, role: HookRole, name: str, world: World, known_values: Row) -> Any:
        hook = cls._hooks.get((role, name))
        return hook.call_with_values(world, known_values) if hook else None


class OpenAction(Action):
    """An action with extra fields that depend on its declared ones. `values` holds those that are given."""

    values: Row = field("Values", default_factory=dict)

    @final
    @classmethod
    def list_extra_fields(cls, world: World, known_values: Row) -> Iterable[FieldSpec]:
        return cls._call_hook(HookRole.EXTRA_FIELDS, "", world, known_values) or ()


class FacesField(FieldType):
    hint = say("faces, such as 6,4,2")

    def parse_text(self, text: str, world: World) -> list[int]:
        return parse_faces(text)

    def format_value(self, value: Any, world: World) -> str:
        return ",".join(map(str, value))


class Rolling(Action):
    """An action that rolls dice, and so can take faces thrown elsewhere."""

    faces: Annotated[list[int], FacesField()] = field(
        "Faces", "Dice thrown elsewhere, in order. Leave empty to roll.", default_factory=list
    )


def create_answer(key: str, label: Message, action: Action | None = None) -> Answer:
    """Return an answer to a stop that runs `action`, if any. `key` is the word typed after `decide`."""
    if action is None:
        return Answer(key=key, label=label)
    return Answer(key=key, label=label, verb=action.verb, values=action.dump_row())
