"""The timed jobs that a fleet performs while it is landed."""

from typing import Annotated, Literal

from pydantic import Field

from gmdesk_rules.engine.state.models import Model
from gmdesk_rules.games.highfleet.state.arsenal import Element
from gmdesk_rules.games.highfleet.state.values import Count
from gmdesk_rules.games.highfleet.state.wrecks import SalvageWork


class _BaseJob(Model):
    """A job is paid for when it starts, and takes effect when it ends."""

    began: int
    ends: int
    gold: int


class RefuelJob(_BaseJob):
    kind: Literal["refuel"] = "refuel"
    tonnes: int


class RepairJob(_BaseJob):
    kind: Literal["repair"] = "repair"
    ship: str
    durability: dict[Element, Count]
    armour: dict[Element, Count]
    parts: Count = 0

    @property
    def points(self) -> int:
        return sum(self.durability.values()) + sum(self.armour.values())


class SalvageJob(_BaseJob):
    kind: Literal["salvage"] = "salvage"
    site: str
    work: SalvageWork


class RegroupJob(_BaseJob):
    """The time spent in a battle on the board. It is a job so that no order can cancel or precede it."""

    kind: Literal["regroup"] = "regroup"


type FleetJob = Annotated[RefuelJob | RepairJob | SalvageJob | RegroupJob, Field(discriminator="kind")]
