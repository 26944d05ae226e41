"""The entities that every campaign has, whatever its games."""

from collections.abc import Iterable
from typing import Annotated, Self

from gmdesk_rules.engine.state.fields import OpaqueField
from gmdesk_rules.engine.state.kinds import AnyRef, Ref
from gmdesk_rules.engine.state.models import Entity, Model, Named, Row, SavedMessage, Singleton, field
from gmdesk_rules.engine.text import Choice, get_current_language, say

SideId = Annotated[str, Ref("sides")]

EVERYONE = "*"
"""In an audience, stands for the public post, which every side reads."""


class Language(Choice):
    ENGLISH = "en"
    RUSSIAN = "ru"
    POLISH = "pl"


class Colour(Choice):
    CYAN = "cyan"
    GREEN = "green"
    YELLOW = "yellow"
    MAGENTA = "magenta"
    BLUE = "blue"
    RED = "red"


class MarkupFormat(Choice):
    BBCODE = "BBCode"
    MARKDOWN = "Markdown"
    TEXT = "text"


class CampaignSettings(Singleton):
    table = "campaign"
    noun = say("campaign")
    heading = say("Campaign")
    is_in_setup = True

    name: str = field("Name", default="", max_length=200)
    format: MarkupFormat = field(
        "Forum's format", "How posts and copied sheets are marked up.", default=MarkupFormat.BBCODE
    )
    language: Language = field(
        "Language",
        "Of the public post, and of each side that has none of its own.",
        default_factory=lambda: Language(get_current_language()),
    )
    rulesets: Annotated[list[str], OpaqueField()] = field("Games", default_factory=list)
    seed: Annotated[str, OpaqueField()] = field("Secret seed of the dice", default="")


class Side(Named):
    """A player, or one of the master's own factions."""

    table = "sides"
    noun = say("side")
    heading = say("Sides")
    is_in_setup = True

    player: bool = field("Played by a player", "No for the master's own factions.", default=True)
    language: Language | None = field("Language", "Of this side's posts. Empty: the campaign's.", default=None)
    colour: Colour = field("Colour", default=Colour.CYAN)

    @classmethod
    def get_initial_values(cls, others: Iterable[Self]) -> Row:
        """Return the colour that the fewest of `others` use."""
        return {"colour": min(Colour, key=[side.colour for side in others].count).value}


class Answer(Model):
    """One answer to a stop: an action's verb and field values, or no action."""

    key: str
    label: SavedMessage
    verb: str = ""
    values: Row = field("Values", default_factory=dict)


class Stop(Entity):
    """A question that must be answered before play continues. It is deleted with the entity that it is about.

    `question` is for the master. Only `asked` goes into the side's post.
    """

    table = "stops"
    noun = say("stop")
    heading = say("Stops")
    is_editable = False

    game: str
    topic: str
    about: Annotated[str, AnyRef()]
    side: Annotated[str, Ref("sides", "clear")] | None = None
    question: SavedMessage
    asked: SavedMessage | None = None
    answers: list[Answer]
    rule: str = ""


class Correspondence(Entity):
    """The state of the posts to one side, or to everyone. Its id is the reader's."""

    table = "posts"
    noun = say("post")
    heading = say("Correspondence")
    is_editable = False

    side: Annotated[str, Ref("sides", "cascade")] | None = None
    news: int = 0
    """The number of this reader's newest news events that no post has contained yet."""
    prose: str = ""
    sent: int = 0
    ordered: dict[str, int] = field("Orders", default_factory=dict)
    """For each game, the last turn for which this side's orders were accepted."""


class DiceStream(Entity):
    """The number of dice rolled from the stream that its id names."""

    table = "dice"
    noun = say("dice stream")
    heading = say("Dice streams")
    is_editable = False

    drawn: int = 0


CORE_ENTITIES = (CampaignSettings, Side, Stop, Correspondence, DiceStream)
