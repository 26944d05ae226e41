"""The constrained value types that entities and actions share."""

from fractions import Fraction
from typing import Annotated

from pydantic import Field

from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import MAX_NAME_LENGTH, Exact
from gmdesk_rules.games.overlords.state.limits import MAX_LABEL_LENGTH

MAX_AMOUNT = 10**14


type Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH)]


type Label = Annotated[str, Field(max_length=MAX_LABEL_LENGTH)]


type Amount = Annotated[int, Field(ge=0, le=MAX_AMOUNT)]


type Size = Annotated[Exact, Field(ge=Fraction(1, 1000), le=10**6)]


type OwnerId = Annotated[str, Ref("sides", "clear")]
