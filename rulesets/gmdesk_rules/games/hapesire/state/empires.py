"""Empires: their skills, their technology and their treasury."""

from fractions import Fraction
from typing import Annotated

from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import Named, field
from gmdesk_rules.engine.state.number_fields import Balance
from gmdesk_rules.engine.text import Choice, say
from gmdesk_rules.games.hapesire.state.values import Millions, Modifier, SmallCount


class EmpireSkill(Choice):
    WAR = "War"
    DIPLOMACY = "Diplomacy"
    ECONOMY = "Economy"


class Empire(Named):
    table = "hapesire.empires"
    noun = say("empire")
    heading = say("Empires")
    creation_verb = "found"

    side: Annotated[str, Ref("sides")] | None = field("Side", "Who gets its news.", default=None)
    war: Modifier = field("War", default=0)
    diplomacy: Modifier = field("Diplomacy", default=0)
    economy: Modifier = field("Economy", default=0)
    resources: Balance = field("PR", "Resources in the treasury.", default=100, ge=-(10**14), le=10**14)
    drive: int = field("Drive generation", default=1, ge=1, le=20)
    armour: int = field("Armour generation", default=1, ge=0, le=20)
    force_fields: int = field("Field generation", default=0, ge=0, le=20)
    captives: Millions = field("Captives", "In millions.", default=Fraction(0))
    outrage: SmallCount = field("Outrage", "Turns left of the penalty for plundering its own planet.", default=0)
    distrust: SmallCount = field("Distrust", "Turns left of the penalty for plundering its protectorate.", default=0)
    notes: str = field("Notes", default="")

    def get_skill_modifier(self, skill: EmpireSkill) -> int:
        return {EmpireSkill.WAR: self.war, EmpireSkill.DIPLOMACY: self.diplomacy, EmpireSkill.ECONOMY: self.economy}[
            skill
        ]
