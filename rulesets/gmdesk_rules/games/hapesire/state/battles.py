"""Space battles, and the record of each exchange of fire."""

from dataclasses import dataclass
from typing import Annotated

from gmdesk_rules.engine.state.fields import OpaqueField
from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import Entity, Model, Named, SavedMessage, field
from gmdesk_rules.engine.text import Choice, say

LONG_RANGE_STAGE = 0
"""The stage number of long-range fire, which precedes stage one."""


class BattleDuty(Choice):
    """What a ship is doing in a battle."""

    FIGHTING = "fighting"
    BOARDING = "boarding"
    PRIZE = "prize"
    ADRIFT = "adrift"


class TargetClass(Choice):
    """The classes that pool damage, in the order in which Focus is distributed. All fighters form one class."""

    CUTTERS = "cutters"
    CORVETTES = "corvettes"
    FRIGATES = "frigates"
    DESTROYERS = "destroyers"
    CRUISERS = "cruisers"
    BATTLECRUISERS = "battlecruisers"
    BATTLESHIPS = "battleships"
    TITANS = "titans"
    FIGHTERS = "fighters"


class BattleForce(Model):
    """One side of a battle. The armada stores the statuses; `groups` stores the state that ends with the battle."""

    name: Annotated[str, OpaqueField()]
    started: Annotated[int, OpaqueField()]
    lost: Annotated[int, OpaqueField()] = 0
    cornered: bool = field("Cannot retreat", default=False)
    groups: Annotated[list[tuple[str, int, int, BattleDuty, int]], OpaqueField()] = field("Ships", default_factory=list)
    """Tuples of design id, remaining shields, remaining hull steps, duty, and the number of such ships."""


class SpaceBattle(Named):
    table = "hapesire.battles"
    noun = say("space battle")
    heading = say("Space battles")
    creation_verb = "clash"

    turn: int = field("Turn")
    aggressor: Annotated[str, Ref("hapesire.empires", "cascade")] = field("Attacking empire")
    opponent: Annotated[str, Ref("hapesire.empires", "cascade")] = field("Defending empire")
    attacker: Annotated[str, Ref("hapesire.armadas", "clear")] | None = field("Attacker", default=None)
    defender: Annotated[str, Ref("hapesire.armadas", "clear")] | None = field("Defender", default=None)
    attack: BattleForce = field("Attacker")
    defence: BattleForce = field("Defender")
    stage: int = field("Stages fought", default=0, ge=0, le=10**4)
    barraged: bool = field("Long-range fire is over", default=False)
    over: bool = field("Ended", default=False)
    result: Annotated[SavedMessage, OpaqueField()] | None = None
    notes: str = field("Notes", default="")


@dataclass
class DamageShare:
    """A row of the damage table: the damage and Focus that one class received, and their effect (HP-05)."""

    target: TargetClass
    units: int
    pool: int
    focus: int
    steps: int
    destroyed: int


class FireExchange(Entity):
    """The fire that one side received in one stage. It is visible to both sides."""

    table = "hapesire.exchanges"
    noun = say("exchange of fire")
    heading = say("Exchanges of fire")
    is_editable = False

    battle: Annotated[str, Ref(SpaceBattle.table, "cascade")]
    stage: int
    target: str
    damage: int
    piercing: int
    focus: int
    shares: Annotated[list[DamageShare], OpaqueField()]
