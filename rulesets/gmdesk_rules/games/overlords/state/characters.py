"""Characters: their bought abilities, their gear and their lost points."""

from fractions import Fraction
from typing import Annotated

from pydantic import Field

from gmdesk_rules.engine.state.models import Exact, Named, field
from gmdesk_rules.engine.text import Choice, say
from gmdesk_rules.games.overlords.state.abilities import BRANCH_BY_ABILITY, Ability, Layer, Modifier, Skill, Stat
from gmdesk_rules.games.overlords.state.limits import MAX_GEAR_PIECES, BoundedListField
from gmdesk_rules.games.overlords.state.references import DEAD_MARK, OwnedRef
from gmdesk_rules.games.overlords.state.values import Amount, OwnerId, Size

type CharacterId = Annotated[str, OwnedRef("overlords.characters")]
type ParticipantId = Annotated[str, OwnedRef("overlords.characters", "clear")]


class Pool(Choice):
    """Points that are lost and regained."""

    BODY = "Body"
    AURA = "Aura"
    PSYCHOFORM = "Psychoform"
    SANITY = "Sanity"
    MANA = "Mana"


class Fate(Choice):
    ALIVE = "alive"
    TRAPPED = "in the soul trap"
    DEAD = "dead"
    ERASED = "gone for good"


class MadnessFit(Choice):
    """The one-turn effect of a failed madness check (OV-08)."""

    RAVING = "raving"
    INSPIRED = "inspired"


class OwnedEntity(Named):
    side: OwnerId | None = field("Side", "Empty: the master's own.", default=None)


class AbilitySheet(Named):
    """The sizes, stats and skills bought for a being."""

    body_size: Size = field("Body size", default=Fraction(1))
    aura_size: Size = field("Aura size", default=Fraction(1))
    psychoform_size: Size = field("Psychoform size", default=Fraction(1))
    streams: int = field("Streams of thought", "Mental actions a turn.", default=1, ge=1, le=1000)
    controller: bool = field("Controller", "An automaton: it produces only with skills that it bought.", default=False)
    stats: dict[Stat, Modifier] = field("Stat", "A modifier. Empty is 0.", default_factory=dict)
    skills: dict[Skill, Modifier] = field("Skill", "A modifier. Empty is not bought: 0 and free.", default_factory=dict)

    def get_bought_modifier(self, ability: Ability) -> int | None:
        """Return the modifier paid for, or None for a skill that is not bought. Every being has all the stats."""
        return self.stats.get(ability, 0) if isinstance(ability, Stat) else self.skills.get(ability)

    def get_modifier(self, ability: Ability) -> int:
        """Return the effective modifier of `ability`, without gear."""
        return self.get_bought_modifier(ability) or 0

    def get_layer_size(self, layer: Layer) -> Fraction:
        if layer is Layer.BODY:
            return self.body_size
        return self.aura_size if layer is Layer.AURA else self.psychoform_size


class CombatantEntity(OwnedEntity):
    """An entity that can fight.

    It stores lost points, not current ones, so raising a stat raises the current points too.
    """

    notes: str = field("Notes", "For the master only.", default="")
    gear: Annotated[list[str], BoundedListField(OwnedRef("overlords.products"), MAX_GEAR_PIECES)] = field(
        "Gear", default_factory=list
    )
    throttled: bool = field("Throttled", "Powered armour is held to what its wearer can bear.", default=False)
    dents: Amount = field("Damage to armour", default=0)
    wear: dict[Annotated[str, OwnedRef("overlords.products", "clear")], Annotated[Exact, Field(ge=0)]] = field(
        "Damage to weapons", default_factory=dict
    )
    lost: dict[Pool, Amount] = field("Lost", "Points below the maximum.", default_factory=dict)


class Character(CombatantEntity, AbilitySheet, OwnedEntity):
    table = "overlords.characters"
    noun = say("character")
    heading = say("Characters")

    budget: Amount = field("Budget", "The souls that may be spent on the sheet.", default=5000)
    bound: bool = field("Bound", "Death returns him to the soul trap.", default=True)
    fate: Fate = field("Fate", default=Fate.ALIVE)
    without: list[Layer] = field("Lost layers", "Their stats count as 0.", default_factory=list)
    fit: MadnessFit | None = field("Madness", default=None)
    lucid: int = field("Lucid turns", "Each makes the next madness check harder.", default=0, ge=0, le=10**6)

    @property
    def is_alive(self) -> bool:
        return self.fate is Fate.ALIVE

    @property
    def marked_name(self) -> str:
        """The name, prefixed with `DEAD_MARK` if the character is not alive."""
        return self.name if self.is_alive else f"{DEAD_MARK} {self.name}"

    def get_modifier(self, ability: Ability) -> int:
        return (
            0 if self.without and BRANCH_BY_ABILITY[ability] in self.without else self.get_bought_modifier(ability) or 0
        )
