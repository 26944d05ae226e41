"""Dealing damage to fighters directly."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Rolling
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.overlords.procedures.losses import apply_strikes
from gmdesk_rules.games.overlords.procedures.upkeep import report_losses
from gmdesk_rules.games.overlords.queries.battle import EncounterContext
from gmdesk_rules.games.overlords.rules.damage import WeaponStrike
from gmdesk_rules.games.overlords.state.encounters import Encounter, Fighter, FighterId
from gmdesk_rules.games.overlords.state.gear import DamageType
from gmdesk_rules.games.overlords.state.values import Amount


class HarmFighters(Rolling):
    """Deal damage of any type to fighters, through their shields, armour and thresholds."""

    verb = "harm"
    title = say("Deal damage")
    rules = ("OV-21", "OV-07", "OV-18")
    positional = ("who", "amount", "type")

    who: list[FighterId] = field("Fighters", min_length=1)
    amount: Amount = field("Damage", default=10)
    type: DamageType = field("Damage type", default=DamageType.KINETIC)
    energy_percent: int = field("Energy, %", "What energy damage deals to each layer.", default=50, ge=50, le=1000)
    total: int | None = field("Attack's total", "Above a squad's Defence command, it kills.", default=None)

    def apply(self, act: Act) -> None:
        battles = {encounter.id: EncounterContext(act.world, encounter) for encounter in act.world[Encounter]}
        for id in dict.fromkeys(self.who):
            unit = battles[act.world[Fighter][id].encounter].get_unit(id)
            act.add_step(
                say("Damage"), self.amount, say("threshold {threshold}", threshold=unit.mitigation.threshold), "OV-21"
            )
            losses = apply_strikes(unit, [WeaponStrike("", self.amount, self.type, self.energy_percent)])
            report_losses(act, unit, self.type, losses, "OV-21", self.total)
