"""Encounters, their fighters, declared orders and per-turn state."""

from typing import Annotated

from pydantic import AfterValidator, Field

from gmdesk_rules.engine.state.fields import OpaqueField
from gmdesk_rules.engine.state.kinds import AnyRef, Ref
from gmdesk_rules.engine.state.models import Entity, Model, Named, field
from gmdesk_rules.engine.text import Choice, say
from gmdesk_rules.games.overlords.state.abilities import Skill
from gmdesk_rules.games.overlords.state.characters import Character
from gmdesk_rules.games.overlords.state.projects import PowerStat
from gmdesk_rules.games.overlords.state.references import OwnedRef
from gmdesk_rules.games.overlords.state.ships import CompartmentId
from gmdesk_rules.games.overlords.state.units import Machine, MachineId, Squad
from gmdesk_rules.games.overlords.state.values import Amount

MAX_COORDINATE = 10**9

type EncounterId = Annotated[str, Ref("overlords.encounters", "cascade")]
type FighterId = Annotated[str, OwnedRef("overlords.fighters", "clear")]
type Metres = Annotated[int, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]


class OrderType(Choice):
    DUEL = "duel"
    SHOOT = "shoot"
    EVADE = "evade"
    SUPPORT = "support"
    BOMBARD = "bombard"
    INTERCEPT = "intercept"
    JAM = "jam"
    MOVE = "move"
    BREACH = "breach"
    SEIZE = "seize"
    WAIT = "wait"


class Encounter(Named):
    table = "overlords.encounters"
    noun = say("encounter")
    heading = say("Encounters")
    creation_verb = "encounter"

    turn: int = field("Turn", default=1, ge=1, le=10**6)
    aboard: MachineId | None = field("Aboard", "The ship in which it is fought. Empty: in the open.", default=None)
    notes: str = field("Notes", "For the master only.", default="")
    begun: Annotated[bool, OpaqueField()] = field("Begun", default=False)
    """Whether the current turn is partly resolved."""


class TurnState(Model):
    """A fighter's state that resets at the end of the turn. Its fighter ids may refer to removed fighters."""

    acted: bool = False
    hit: bool = False
    evasion: int = 0
    shield_lost: int = 0
    in_hand: bool | None = None
    """Whether the squad's commander passed the command check. None until it is rolled."""
    supports: dict[str, int] = Field(default_factory=dict)
    """The modifier that each supporter, by id, adds to this fighter's attacks."""
    lent_damage: bool = False
    interceptors: list[str] = Field(default_factory=list)
    met: list[str] = Field(default_factory=list)
    """The ids of the fighters with whom the opposed roll is already made."""
    used: list[str] | None = None
    """The ids of the weapons whose ammunition and wear are due at the end of the turn. None before any attack."""


def _validate_combatant_address(address: str) -> str:
    if address.partition("/")[0] not in (Character.table, Squad.table, Machine.table):
        raise ValueError(str(say("must be a character, a squad or a machine")))
    return address


class Fighter(Named):
    """The participation of a character, a squad or a machine in an encounter. Wounds are stored on the `Combatant`."""

    table = "overlords.fighters"
    noun = say("fighter")
    heading = say("Fighters")
    creation_verb = "engage"

    unit: Annotated[str, AnyRef(), AfterValidator(_validate_combatant_address)] = field("Record")
    encounter: EncounterId = field("Encounter")
    x: Metres = field("East, m", default=0)
    y: Metres = field("North, m", default=0)
    compartment: CompartmentId | None = field("Compartment", default=None)
    shield: Amount = field("Shield", default=0)
    shield_from: PowerStat = field("Fed by", default=PowerStat.MIGHT)
    burns: list[Amount] = field("Burning", "Thermal damage that is due next turn.", default_factory=list)
    jammed: bool = field("Jammed", "It loses its next action.", default=False)
    shots: dict[Annotated[str, OwnedRef("overlords.products", "clear")], Amount] = field(
        "Shots fired", default_factory=dict
    )
    drawn: Amount = field("Mana drawn from weapons", default=0)
    now: Annotated[TurnState, OpaqueField()] = field("Turn", default_factory=TurnState)


class CombatOrder(Entity):
    """A fighter's declared action, under the fighter's id. It persists until it is changed or has no target left."""

    table = "overlords.orders"
    noun = say("order")
    heading = say("Orders")
    is_editable = False

    who: Annotated[str, OwnedRef("overlords.fighters", "cascade")]
    deed: OrderType
    targets: list[FighterId] = Field(default_factory=list)
    compartment: CompartmentId | None = None
    x: Metres | None = None
    y: Metres | None = None
    radius: int = 5
    skill: Skill | None = None
    power: PowerStat | None = None
    modifier: int = 0
    mana: Amount = 0
    forced: bool = False
