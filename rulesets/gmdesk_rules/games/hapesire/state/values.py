"""The field types that the game's entities and actions share."""

from typing import Annotated

from pydantic import AfterValidator, Field

from gmdesk_rules.engine.state.kinds import DiceField, Ref
from gmdesk_rules.engine.state.models import Exact
from gmdesk_rules.games.hapesire.state.strength import validate_strength

MAX_UNIT_COUNT = 10_000

type EmpireId = Annotated[str, Ref("hapesire.empires")]
type PlanetId = Annotated[str, Ref("hapesire.planets")]
type ArmadaId = Annotated[str, Ref("hapesire.armadas")]
type ArmyId = Annotated[str, Ref("hapesire.armies")]
type BattleId = Annotated[str, Ref("hapesire.battles")]
type DesignId = Annotated[str, Ref("hapesire.designs")]
type TroopId = Annotated[str, Ref("hapesire.troops")]
type BuildingId = Annotated[str, Ref("hapesire.buildings")]
type CivilisationId = Annotated[str, Ref("hapesire.civilisations")]

type Count = Annotated[int, Field(ge=0, le=MAX_UNIT_COUNT)]
type SmallCount = Annotated[int, Field(ge=0, le=100)]
type Modifier = Annotated[int, Field(ge=-20, le=20)]
type Price = Annotated[int, Field(ge=0, le=10**6)]
type Millions = Annotated[Exact, Field(ge=0, le=10**8)]
type StrengthDice = Annotated[str, DiceField(), AfterValidator(validate_strength)]

type CountsByDesign = dict[DesignId, Count]
type CountsByTroopType = dict[TroopId, Count]
