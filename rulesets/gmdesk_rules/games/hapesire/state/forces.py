"""Armadas and armies. Ships and troops are stored as counts, so a row's size does not grow with the force."""

from typing import Annotated, Self

from pydantic import model_validator

from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import Named, field
from gmdesk_rules.engine.text import Choice, say
from gmdesk_rules.games.hapesire.state.values import CountsByDesign, CountsByTroopType, EmpireId, PlanetId


class Armada(Named):
    table = "hapesire.armadas"
    noun = say("armada")
    heading = say("Armadas")
    owner_field = "empire"

    empire: EmpireId = field("Empire")
    at: Annotated[str, Ref("hapesire.planets", "clear")] | None = field("Planet", "Empty: deep space.", default=None)
    ships: CountsByDesign = field("Ships", "All of them by design, a squadron as one.", default_factory=dict)
    breached: CountsByDesign = field("Breached", "How many of the ships.", default_factory=dict)
    damaged: CountsByDesign = field("Damaged", "How many of the ships.", default_factory=dict)
    busy: bool = field("Has fought in this slot", default=False)
    notes: str = field("Notes", default="")

    @model_validator(mode="after")
    def _validate_damage_counts(self) -> Self:
        for design in self.breached | self.damaged:
            if self.breached.get(design, 0) + self.damaged.get(design, 0) > self.ships.get(design, 0):
                raise ValueError(str(say("more ships are breached and damaged than there are")))
        return self


class ArmyPosture(Choice):
    READY = "ready"
    RAISING = "being raised"
    TRAVELLING = "in transit"
    PLOTTING = "plotting"
    PARTISANS = "partisans"


class Army(Named):
    table = "hapesire.armies"
    noun = say("army")
    heading = say("Armies")
    creation_verb = "levy"
    owner_field = "empire"

    empire: EmpireId | None = field("Empire", "Empty: natives or rebels.", default=None)
    at: PlanetId = field("Planet", "Where it is, or is bound for.")
    units: CountsByTroopType = field("Troops", default_factory=dict)
    posture: ArmyPosture = field("Posture", default=ArmyPosture.READY)
    wait: int = field("Slots to wait", default=0, ge=0, le=10**6)
    busy: bool = field("Has fought in this slot", default=False)
    notes: str = field("Notes", default="")

    @property
    def is_present(self) -> bool:
        """Whether the army is on its planet and able to fight."""
        return self.posture in (ArmyPosture.READY, ArmyPosture.PARTISANS)
